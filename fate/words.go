package fate

import (
	"cmp"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/rule"
)

// headline says in a few words what the pattern is. It has number spell its numbers.
func (id Identity) headline(number func(*big.Int) string) string {
	switch id.Kind {
	case Unknown:
		return fmt.Sprintf("%s: %s", id.Kind, id.Reason)
	case Dies, Settles:
		return fmt.Sprintf("%s at generation %s", id.Kind, number(id.Generation))
	case Spaceship, Puffer:
		return fmt.Sprintf("%s, %s, period %s", id.Kind, id.Speed, number(id.Period))
	case Oscillator, Gun:
		return fmt.Sprintf("%s, period %s", id.Kind, number(id.Period))
	}
	return string(id.Kind)
}

func (id Identity) isSource() bool { return id.Kind == Gun || id.Kind == Puffer }

// String says in a line what the pattern is.
func (id Identity) String() string {
	details := cmp.Or(id.Name, id.Apgcode)
	if details == "" || id.isSource() {
		var objects []string
		for _, o := range id.Objects {
			objects = append(objects, o.String())
		}
		details = strings.Join(objects, ", ")
	}
	return strings.TrimSuffix(id.headline((*big.Int).String)+": "+details, ": ")
}

// Lines says all that is known, as labels and texts. A text that goes on from the one before has no label.
func (id Identity) Lines() (lines [][2]string) {
	add := func(label, format string, values ...any) {
		if text := fmt.Sprintf(format, values...); text != "" {
			lines = append(lines, [2]string{label, text})
		}
	}
	if headline := id.headline(spell.Exactly); id.Kind == Settles {
		add("kind", "%s, with population %s and period %s", headline, spell.Exactly(id.Population), spell.Exactly(id.Period))
	} else {
		add("kind", "%s", headline)
	}
	if id.Speed != "" {
		add("moves", "(%s, %s) in each period", spell.Exactly(id.DX), spell.Exactly(id.DY))
	}
	add("known as", "%s", id.Name)
	add("apgcode", "%s", id.Apgcode)
	if p := id.Profile; p != nil {
		if p.Mod != 0 {
			add("mod", "%s", humanize.Comma(p.Mod))
		}
		add("cells", "%s to %s", humanize.Comma(p.MinPopulation), humanize.Comma(p.MaxPopulation))
		add("heat", "%.2f", p.Heat)
		if id.Kind == Oscillator {
			add("volatility", "%.2f", p.Volatility)
		}
		if p.MinRule != (rule.Rule{}) {
			add("min rule", "%v", p.MinRule)
			add("max rule", "%v", p.MaxRule)
		}
	}
	label := "objects"
	if id.isSource() {
		label = "each period"
	}
	for _, o := range id.Objects {
		isWholePattern := len(id.Objects) == 1 && o.Count == 1 && id.Kind != Settles && !id.isSource()
		if !isWholePattern {
			add(label, "%*s × %s", len(humanize.Comma(id.Objects[0].Count)), humanize.Comma(o.Count), o.describe())
		}
		label = ""
	}
	proved, inferred := id.Evidence()
	add("proved", "%s", proved)
	add("inferred", "%s", inferred)
	return lines
}

// Evidence says which part of an inferred identity is proved, and which is not. For any other both are empty.
func (id Identity) Evidence() (proved, inferred string) {
	switch {
	case !id.Inferred:
		return "", ""
	case id.isSource():
		const format = "the %s of generation %s is back after one period, cell for cell, and so it is some periods later; " +
			"nothing that it has made is on course to meet anything"
		return fmt.Sprintf(format, id.Kind, spell.Exactly(id.Generation)), "that all it makes later keeps clear too"
	}
	return "the population, the bounds and the checksum come back", "that every cell does; they are too many to compare one by one"
}

// String returns the object's name, or else its apgcode, after its count if there are several.
func (o Object) String() string {
	if o.Count == 1 {
		return cmp.Or(o.Name, o.Apgcode)
	}
	return fmt.Sprint(o.Count, " × ", cmp.Or(o.Name, o.Apgcode))
}

// describe returns the object's name and its apgcode, and the ways that it goes, commonest first.
func (o Object) describe() string {
	text := o.Apgcode
	if o.Name != "" {
		text = fmt.Sprintf("%s (%s)", o.Name, o.Apgcode)
	}
	directions := slices.SortedFunc(maps.Keys(o.Directions), func(a, b string) int {
		return cmp.Or(cmp.Compare(o.Directions[b], o.Directions[a]), cmp.Compare(a, b))
	})
	if len(directions) == 1 {
		return text + " going " + directions[0]
	}
	joint := ", going "
	for _, d := range directions {
		text += joint + humanize.Comma(o.Directions[d]) + " " + d
		joint = ", "
	}
	return text
}
