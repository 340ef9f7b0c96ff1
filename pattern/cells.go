package pattern

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"math/big"
	"slices"

	"github.com/life/life/board"
	"github.com/life/life/cells"
	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

// FromCells returns the pattern of some cells under a rule. They may come in any order, and of those in one place the
// last counts. They must lie on the rule's grid, and have its states.
func FromCells(r rule.Rule, all iter.Seq[cells.Cell]) (*Pattern, error) {
	return wrap(world.PatternOf(r, state.Frame{X: new(big.Int), Y: new(big.Int)}, slices.Collect(all)))
}

// FromMatrix returns the pattern of some rows of states, all of one length, under a rule. On the plane its top-left
// cell is (0, 0). On a board it is centred, so a matrix of the board's size fills it.
func FromMatrix[C board.Cell](r rule.Rule, rows [][]C) (*Pattern, error) {
	var live []cells.Cell
	frame := state.Frame{Height: int64(len(rows))}
	for y, row := range rows {
		if len(row) != len(rows[0]) {
			return nil, fmt.Errorf("row %d has %d cells, and row 0 has %d", y, len(row), len(rows[0]))
		}
		frame.Width = int64(len(row))
		for x, cell := range row {
			if uint64(cell) > math.MaxUint8 {
				return nil, state.Lacking(automaton.Of(r), int(cell))
			} else if cell != 0 {
				live = append(live, cells.Cell{X: x, Y: y, State: uint8(cell)})
			}
		}
	}
	return wrap(world.PatternOf(r, frame, live))
}

// Cells returns the live cells, by rows from the top down and from left to right. Empty space costs nothing, however wide.
//
// It fails if a cell is too far out for an int, or if one row might have hundreds of millions. [Crop] and [MoveFar]
// bring any part within reach.
func (p *Pattern) Cells() (iter.Seq[cells.Cell], error) {
	const mostLeaves = 1 << 24 // side by side: a scan holds a list of them
	all := p.value().Tree()
	bounds := all.Bounds()
	r, near := field.RectOf(bounds)
	if _, fits := bounds.Rectangle(); !fits || !near {
		return nil, errors.New("the pattern lies too far from the origin to list its cells; crop it, or move it nearer")
	}
	if r.W/quad.LeafSide > mostLeaves {
		if leaves, _ := all.Leaves(); leaves > mostLeaves {
			return nil, errors.New("the pattern is too large to list its cells; crop it")
		}
	}
	return func(yield func(cells.Cell) bool) {
		for run := range field.StateRuns(all, r.Window()) {
			for i := range run.Length {
				if !yield(cells.Cell{X: int(r.X + run.X + i), Y: int(r.Y + run.Y), State: run.State}) {
					return
				}
			}
		}
	}, nil
}
