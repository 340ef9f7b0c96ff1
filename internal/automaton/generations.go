package automaton

import (
	"errors"
	"fmt"
	"image/color"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// Generations is a two-state rule whose cells die slowly. A cell that does not survive goes from state 1 through all
// the others in turn, and then to 0. Only state 1 counts as a live neighbour, and only state 0 can be born.
type Generations struct {
	Living Table
	Count  int // of states
}

// States implements [Family].
func (g Generations) States() int { return g.Count }

// Reach implements [Family].
func (Generations) Reach() int { return 1 }

// Isotropic implements [Family].
func (g Generations) Isotropic() bool { return g.Living.Isotropic() }

// Colours implements [Family].
func (Generations) Colours() []color.RGBA { return nil }

// Next implements [Family].
func (g Generations) Next(square []uint8) uint8 {
	return decay(square[middle], g.Living.Lives(living(square)), g.Count)
}

// living returns the neighbourhood of the cells in state 1.
func living(square []uint8) (n Neighbourhood) {
	for _, state := range square {
		n <<= 1
		if state == 1 {
			n++
		}
	}
	return n
}

// decay returns the next state of a cell that dies slowly, given whether it would live under the two-state rule.
func decay(state uint8, lives bool, states int) uint8 {
	switch {
	case state <= 1 && lives:
		return 1
	case state == 0 || int(state)+1 >= states:
		return 0
	}
	return state + 1
}

// Decays reports whether the states after 1 are those of dying cells, as under [Generations] and [Wide] rules.
func (a Automaton) Decays() bool {
	switch a.family.(type) {
	case Generations, Wide:
		return a.States() > 2
	}
	return false
}

// statesSpellings match the ways to give the number of states: 345/2/4, B2/S345/C4, B2S345C4, g4b2s345 and MAP…/4.
// The letter of a neighbourhood may come before it or after.
var statesSpellings = sync.OnceValue(func() []*regexp.Regexp {
	return []*regexp.Regexp{
		regexp.MustCompile(`(?i)^(?P<rule>map(?:[\w+/]{86}|[\w+/]{22}|[\w+/]{6})=*)/(?P<states>\d{1,3})$`),
		regexp.MustCompile(`(?i)^(?P<rule>[bs]?(?:\d[\da-z-]*)?[/_][bs]?[\da-z-]*)[/_][cg]?(?P<states>\d+)(?P<around>[hv]?)$`),
		regexp.MustCompile(`(?i)^[cg](?P<states>\d+)[/_]?(?P<rule>[bs].*)$`),
		regexp.MustCompile(`^(?P<rule>(?i:b\d*s\d*|s\d*b\d*))(?:[CGg]|/[CcGg])(?P<states>\d+)(?P<around>[HhVv]?)$`),
	}
})

// cutStates takes the number of states out of a Generations rule.
func cutStates(name string) (living, states string, ok bool) {
	if strings.Count(name, "/")+strings.Count(name, "_") < 2 && !strings.ContainsAny(name, "CcGg") && !strings.HasPrefix(strings.ToLower(name), "map") {
		return "", "", false // which spares most runs the making of the expressions
	}
	for _, spelling := range statesSpellings() {
		if match := spelling.FindStringSubmatchIndex(name); match != nil {
			part := func(template string) string { return string(spelling.ExpandString(nil, template, name, match)) }
			return part("${rule}${around}"), part("${states}"), true
		}
	}
	return "", "", false
}

func parseGenerations(living, states string) (Automaton, error) {
	a, err := Parse(otherHexagonalOrder(living))
	if err != nil {
		return Automaton{}, err
	}
	count, _ := strconv.Atoi(states) // too many digits give the greatest number
	table, ok := a.Table()
	switch {
	case !ok:
		return Automaton{}, errors.New("it gives the number of states twice")
	case count < 2 || count > MaxStates:
		return Automaton{}, fmt.Errorf("a Generations rule has 2 to %d states, not %.20s", MaxStates, states)
	case count == 2:
		return a, nil
	}
	name := fmt.Sprint(otherHexagonalOrder(a.name), "/", count)
	if birth, survival, isCounts := strings.Cut(a.name, "/S"); isCounts && a.name[0] == 'B' {
		counts := strings.TrimRight(survival, "HV")
		name = fmt.Sprint(counts, "/", birth[1:], "/", count, survival[len(counts):])
	}
	return Automaton{name, Generations{table, count}}, nil
}
