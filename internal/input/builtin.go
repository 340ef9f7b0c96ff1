package input

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// A Classic is a well-known pattern.
type Classic struct {
	Name, About, Discoverer string
	rle                     string
}

// Classics returns the built-in patterns.
func Classics() []Classic {
	const conway = "John Conway, 1970"
	return []Classic{
		{"block", "the commonest still life", "John Conway, 1969", "2o$2o!"},
		{"beehive", "the second commonest still life", "John Conway's group, 1970", "b2o$o2bo$b2o!"},
		{"eater", "a still life that swallows gliders", "Bill Gosper's group, 1971", "2o$obo$2bo$2b2o!"},
		{"blinker", "the smallest oscillator, period 2", "John Conway, 1969", "3o!"},
		{"toad", "an oscillator of period 2", "Simon Norton, 1970", "b3o$3o!"},
		{"beacon", "an oscillator of period 2", conway, "2o$o$3bo$2b2o!"},
		{"pulsar", "an oscillator of period 3", conway,
			"2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!"},
		{"pentadecathlon", "an oscillator of period 15", conway, "2bo4bo$2ob4ob2o$2bo4bo!"},
		{"queen-bee-shuttle", "an oscillator of period 30", "Bill Gosper, 1970", "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!"},
		{"glider", "the smallest spaceship, c/4 diagonal", "Richard Guy, 1969", "bo$2bo$3o!"},
		{"lwss", "the lightweight spaceship, c/2", conway, "bo2bo$o$o3bo$4o!"},
		{"mwss", "the middleweight spaceship, c/2", conway, "3bo$bo3bo$o$o4bo$5o!"},
		{"hwss", "the heavyweight spaceship, c/2", conway, "3b2o$bo4bo$o$o5bo$6o!"},
		{"copperhead", "a slow spaceship, c/10", "zdr, 2016", "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!"},
		{"r-pentomino", "five cells that settle after 1,103 generations", "John Conway, 1969", "b2o$2o$bo!"},
		{"pi-heptomino", "seven cells that settle after 173 generations", conway, "3o$obo$obo!"},
		{"diehard", "seven cells that vanish after 130 generations", "", "6bo$2o$bo3b3o!"},
		{"acorn", "seven cells that settle after 5,206 generations", "Charles Corderman, 1971", "bo$3bo$2o2b3o!"},
		{"rabbits", "nine cells that settle after 17,331 generations", "Andrew Trevorrow, 1986", "o3b3o$3o2bo$bo!"},
		{"gosper-gun", "the first gun: a glider every 30 generations", "Bill Gosper, 1970",
			"24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"},
		{"simkin-gun", "a gun of period 120", "Michael Simkin, 2015",
			"2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$23bo!"},
		{"puffer-train", "a spaceship that leaves a wide trail", "Bill Gosper, 1971", "3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!"},
		{"infinite-growth", "5x5 cells that lay blocks for ever", "Paul Callahan, 1997", "3obo$o$3b2o$b2obo$obobo!"},
		{"brians-brain", "four cells that fill a diamond with ships, in Brian Silverman's rule", "", "#r BriansBrain\n2o$2o!"},
		{"star-wars", "four cells that build fortresses, in Mirek Wójtowicz's rule", "", "#r StarWars\n2o$2o!"},
		{"wireworld-diodes", "a clock that feeds two diodes, in Brian Silverman's WireWorld", "",
			"#r WireWorld\n15.2C$10.6C.6C$.BA4C2.C5.2C$C6.2C$.6C2.C5.2C$10.5C.7C$15.2C!"},
		{"bosco", "an oscillator of period 166, in a rule of range 5", "Kellie Evans",
			"#r Bosco\n6bo$4b5o$2b5ob2o$b5o3b2o$b4o5bo$4o5b3o$b4o3b3o$b5ob4o$2b8o$3b7o$4b5o!"},
	}
}

// Builtin returns the built-in pattern of a name, in any case, or nil if there is none.
func Builtin(name string) *Document {
	for _, c := range Classics() {
		if strings.EqualFold(c.Name, name) {
			d := readOurs(c.rle, c.Name)
			d.Author = c.Discoverer
			return d
		}
	}
	return nil
}

// readOurs returns the pattern of a name, from a text that is known to be sound.
func readOurs(text, name string) *Document {
	d, err := Read(strings.NewReader(text), name, Options{})
	if err != nil {
		panic(err)
	}
	d.Name = name
	return d
}

// suggestion is the end of the message about a name that is not known.
func suggestion(name string) string {
	name = strings.ToLower(name)
	for _, c := range Classics() {
		if len(name) >= 4 && len(name) < 40 && (strings.Contains(c.Name, name) || levenshtein.ComputeDistance(c.Name, name) <= 2) {
			return fmt.Sprintf("; did you mean %s?", c.Name)
		}
	}
	return "; `life patterns` lists the built-in ones"
}
