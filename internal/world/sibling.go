package world

import (
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/life/life/cells"
	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/engine/quad"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/rule"
)

// Sibling returns a world of any cells that shares the budget, as a clone does. Under a rule that names another grid,
// the cells go to its middle.
func (w *World) Sibling(s state.State, r rule.Rule) (sibling *World, err error) {
	err = w.spec.Budget.Retry(func() error {
		sibling, err = w.openLike(s, r, w.spec.Budget)
		return err
	})
	return sibling, err
}

// openLike opens some cells with the world's options. An engine that was named gives way if it cannot run them.
func (w *World) openLike(s state.State, r rule.Rule, budget *mem.Budget) (*World, error) {
	o := w.optionsUnder(r)
	try := func() (*World, error) {
		from := fromCells(s.Meta, s.Cells, "")
		if e, ok := s.Cells.(engine.Engine); ok {
			from.engine = e.Status().Name
		}
		if grid := r.Grid(); grid != (rule.Grid{}) && grid != s.Rule.Grid() {
			from.frame = new(format.Frame)
		}
		return open(from, o, budget)
	}
	opened, err := try()
	if err != nil && o.Engine != Auto && !errors.Is(err, mem.ErrLimit) {
		o.Engine = Auto
		return try()
	}
	return opened, err
}

// Apart returns a world of any cells for another goroutine. Its budget is taken out of this world's, with some room
// to grow, until release is called on this world's goroutine.
func (w *World) Apart(s state.State) (apart *World, release func(), err error) {
	const leastRoom = 512 << 20
	budget := w.spec.Budget
	if budget.Left() < min(budget.Limit()/4, leastRoom) {
		budget.Reclaim()
	}
	own := mem.NewBudget(budget.Left())
	apart, err = w.openLike(s, rule.Rule{}, own)
	if err != nil {
		return nil, nil, err
	}
	used := own.Limit() - own.Left()
	share := used + min(own.Left()/2, max(4*used, leastRoom))
	_, _ = own.Take(own.Limit()-share), budget.Take(share) // both have that much left
	return apart, func() { budget.Give(share) }, nil
}

// Part returns the cells in a box, where they lie but on the plane, at generation 0 and without the notes.
func (w *World) Part(ctx context.Context, box cells.Box) (Pattern, error) {
	blank := Pattern{meta: state.Meta{Rule: w.Rule.On(rule.Plane()), Generation: new(big.Int)}, limit: w.options.Memory}
	store, err := quad.NewStore(w.Cells().Planes(), mem.HeapBudget(w.options.Memory))
	if err != nil {
		return Pattern{}, err
	}
	blank.tree = store.NewTree()
	return blank.edited(func(s *quad.Store) (*quad.Tree, error) {
		if tree, isTree := w.Cells().(*quad.Tree); isTree {
			return s.Cropped(ctx, tree, box)
		}
		window, _ := field.WindowOf(overlap(box, w.Cells().Bounds())) // only a tree can be larger
		return s.Build(window.X, window.Y, field.Spans(w.Cells(), window))
	})
}

// overlap returns the cells that lie in both boxes.
func overlap(a, b cells.Box) cells.Box {
	if a.Empty() || b.Empty() {
		return cells.Box{}
	}
	along := func(startA, sideA, startB, sideB *big.Int) (start, side *big.Int) {
		start = slices.MaxFunc([]*big.Int{startA, startB}, (*big.Int).Cmp)
		end := slices.MinFunc([]*big.Int{new(big.Int).Add(startA, sideA), new(big.Int).Add(startB, sideB)}, (*big.Int).Cmp)
		return start, end.Sub(end, start)
	}
	a.X, a.Width = along(a.X, a.Width, b.X, b.Width)
	a.Y, a.Height = along(a.Y, a.Height, b.Y, b.Height)
	return a
}

// MemoryLimit returns the bytes that the world may use, together with its siblings and its snapshots.
func (w *World) MemoryLimit() int64 { return w.spec.Budget.Limit() }
