package world

import (
	"fmt"
	"math/big"
	"math/bits"

	"github.com/life/life/internal/engine/quad"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/rule"
)

// lackedBy returns the test for those states of one rule that have no counterpart in another. Under two states,
// markings have one: alive or dead.
func lackedBy(r, written rule.Rule) func(cell uint8) bool {
	if dropsMarkings(written, r.States()) {
		return func(uint8) bool { return false }
	}
	return func(cell uint8) bool { return int(cell) >= r.States() }
}

// KeptUnder returns the present pattern without the cells whose states another rule lacks.
func (w *World) KeptUnder(r rule.Rule) (Pattern, error) {
	const mostCells = 1 << 28 // it looks at each
	window, near := field.WindowOf(w.Cells().Bounds())
	if !near || w.Cells().Population().Cmp(big.NewInt(mostCells)) > 0 {
		return Pattern{}, fmt.Errorf("%s cells are too many, or too far apart, to clear those", spell.Count(w.Cells().Population()))
	}
	lacks := lackedBy(r, w.Rule)
	spans := func(yield func(field.Span) bool) {
		for run := range field.StateRuns(w.Cells(), window) {
			for plane := range bits.Len8(run.State) {
				if run.State>>plane&1 == 1 && !lacks(run.State) && !yield(field.Span{X: run.X, Y: run.Y, Run: run.Length, Plane: plane}) {
					return
				}
			}
		}
	}
	empty := Pattern{meta: w.Meta, limit: w.options.Memory}
	return empty.edited(func(s *quad.Store) (*quad.Tree, error) { return s.Build(window.X, window.Y, spans) })
}
