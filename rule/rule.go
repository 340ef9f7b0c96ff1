// Package rule reads and prints the rules of two-state cellular automata, and the grids that they run on.
//
// A [Rule] says what becomes of a cell, given the 3×3 square around it. A [Grid] says what lies past the edge.
// They are written together, as in Golly: "B36/S23:T100,80" is HighLife on a torus of 100×80 cells.
package rule

import (
	"fmt"
	"strings"
)

// A Rule gives the next state of a cell from its neighbourhood. It may also name a grid.
// The zero Rule runs as Conway's Life; where a rule is optional, it means that none was given.
type Rule struct {
	name  string // canonical, without the grid
	table table
	grid  Grid
}

const conway = "B3/S23"

// Parse reads a rule in any common spelling: "B3/S23", "23/3", "HighLife", "B2/S34H", "B2-a/S12", "W110" or "MAP…",
// with or without a grid such as ":T100,80".
func Parse(text string) (Rule, error) {
	name, suffix, hasGrid := strings.Cut(strings.Join(strings.Fields(text), ""), ":")
	r, err := parseName(name)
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
func (r Rule) String() string {
	if r.name == "" {
		return conway + r.grid.String()
	}
	return r.name + r.grid.String()
}

// Grid returns the grid that the rule names, or the zero Grid.
func (r Rule) Grid() Grid { return r.grid }

// On returns the same rule on another grid.
func (r Rule) On(g Grid) Rule {
	r.grid = g
	return r
}

// Next returns the next state of the cell in the middle of square, which is indexed by row and then column.
// Any state but 0 counts as alive.
func (r Rule) Next(square [3][3]uint8) uint8 {
	var n neighbourhood
	for _, row := range square {
		for _, state := range row {
			n = n<<1 | neighbourhood(min(state, 1))
		}
	}
	alive := r.table.lives(n)
	if r.name == "" {
		count := (n & moore).count()
		alive = count == 3 || count == 2 && n&centre != 0
	}
	if alive {
		return 1
	}
	return 0
}
