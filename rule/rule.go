// Package rule reads and prints the rules of cellular automata, and the grids that they run on.
//
// A [Rule] says what becomes of a cell, given the cells around it. A [Grid] says what lies past the edge.
// They are written together, as in Golly: "B36/S23:T100,80" is HighLife on a torus of 100×80 cells.
package rule

import (
	"fmt"
	"image/color"
	"strings"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/sys/seal"
)

// A Rule gives the next state of a cell from its neighbourhood. It may also name a grid.
// The zero Rule runs as Conway's Life; where a rule is optional, it means that none was given.
type Rule struct {
	sealed //nolint:unused // see below
	grid   Grid
}

type sealed = seal.Box[automaton.Automaton] //nolint:unused // package seal reaches it through its promoted methods

// Parse reads a rule in any common spelling: "B3/S23", "23/3", "HighLife", "B2/S34H", "B2-a/S12", "W110" or "MAP…",
// "345/2/4", "R5,C0,M1,S34..58,B34..45,NM", "LifeHistory" or "WireWorld", with or without a grid such as ":T100,80".
// It reads no file.
func Parse(text string) (Rule, error) { return parse(text, automaton.Parse) }

func parse(text string, named func(string) (automaton.Automaton, error)) (Rule, error) {
	name, suffix, hasGrid := strings.Cut(strings.Join(strings.Fields(text), ""), ":")
	var r Rule
	a, err := named(name)
	seal.Set(&r, a)
	if err == nil && hasGrid {
		r.grid, err = parseGrid(suffix)
	}
	if err != nil {
		return Rule{}, fmt.Errorf("rule %.120q: %w", text, err)
	}
	return r, nil
}

// MustParse is [Parse] for a rule that is known to be right. It panics on any other.
func MustParse(text string) Rule {
	r, err := Parse(text)
	if err != nil {
		panic(err)
	}
	return r
}

// String returns the canonical spelling, with the grid.
func (r Rule) String() string { return automaton.Of(r).String() + r.grid.String() }

// Grid returns the grid that the rule names, or the zero Grid.
func (r Rule) Grid() Grid { return r.grid }

// On returns the same rule on another grid.
func (r Rule) On(g Grid) Rule {
	r.grid = g
	return r
}

// States returns the number of states that a cell can be in, from 2 to 256. State 0 is dead.
func (r Rule) States() int { return automaton.Of(r).States() }

// Reach returns the distance, in rows or columns, of a cell's furthest neighbour.
func (r Rule) Reach() int { return automaton.Of(r).Reach() }

// Colours returns the colour of each state, or nil if the rule gives none. A state that it leaves out is transparent.
func (r Rule) Colours() []color.RGBA { return automaton.Of(r).Colours() }

// Next returns the next state of the cell in the middle of square, which is indexed by row and then column.
// A state that the rule lacks counts as 1, so with two states any but 0 is alive. Cells beyond the square are dead:
// for a wider reach, see [Rule.NextAmong].
func (r Rule) Next(square [3][3]uint8) uint8 {
	if t, ok := automaton.Of(r).Table(); ok { // which takes no memory
		var cells [9]uint8
		for y, row := range square {
			copy(cells[3*y:], row[:])
		}
		return t.Next(cells[:])
	}
	return r.NextAmong(func(dx, dy int) uint8 {
		if max(dx, -dx, dy, -dy) > 1 {
			return 0
		}
		return square[1+dy][1+dx]
	})
}

// NextAmong returns the next state of a cell, given the state of each cell within its reach, dx to the right and dy
// below. A state that the rule lacks counts as 1.
func (r Rule) NextAmong(at func(dx, dy int) uint8) uint8 {
	f := automaton.Of(r).Family()
	reach, states := f.Reach(), f.States()
	square := make([]uint8, 0, (2*reach+1)*(2*reach+1))
	for dy := -reach; dy <= reach; dy++ {
		for dx := -reach; dx <= reach; dx++ {
			state := at(dx, dy)
			if int(state) >= states {
				state = 1
			}
			square = append(square, state)
		}
	}
	return f.Next(square)
}
