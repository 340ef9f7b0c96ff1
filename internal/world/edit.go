package world

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math/big"
	"slices"

	"github.com/life/life/cells"
	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/engine/quad"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/rule"
)

// Moved returns the pattern after a motion. It must still fit its grid.
//
// Like all edits it works on the tree, keeps the rule, the generation and the notes, and stays within the pattern's
// memory limit, operands included.
func (p Pattern) Moved(ctx context.Context, m quad.Motion) (Pattern, error) {
	return p.edited(func(s *quad.Store) (*quad.Tree, error) { return s.Moved(ctx, p.cells(), m) })
}

// Cropped returns the part of the pattern that lies in a box.
func (p Pattern) Cropped(ctx context.Context, box cells.Box) (Pattern, error) {
	return p.edited(func(s *quad.Store) (*quad.Tree, error) { return s.Cropped(ctx, p.cells(), box) })
}

// mixed leaves it to its caller to count the other's memory.
func (p Pattern) mixed(ctx context.Context, m quad.Mix, other Pattern) (Pattern, error) {
	other, err := other.withStatesOf(ctx, p.meta.Rule)
	if err != nil {
		return Pattern{}, err
	}
	return p.edited(func(s *quad.Store) (*quad.Tree, error) { return s.Mixed(ctx, m, p.cells(), other.cells()) })
}

func (p Pattern) under(ctx context.Context, r rule.Rule) (Pattern, error) {
	if err := cmp.Or(checkGrid(r), p.hasStatesOf(r)); err != nil {
		return Pattern{}, err
	}
	s := p.source()
	if s.rule = r; s.flipsBackground() {
		budget, err := heapBudget(p.limit, p.beside+p.Bytes())
		if err != nil {
			return Pattern{}, err
		}
		*s.frame = positioned()
		s.dx, s.dy = new(big.Int), new(big.Int)
		if err := s.placeFlipped(budget); err != nil {
			return Pattern{}, err
		}
		p.tree = s.tree
	}
	p.meta.Rule = r
	return p.Moved(ctx, quad.Motion{})
}

// advanced counts the pattern's memory until an engine has its cells. It then lets go of it.
func (p Pattern) advanced(ctx context.Context, r Run) (Pattern, error) {
	o, err := Options{Engine: r.Engine, Threads: r.Threads, Memory: p.limit}.settled()
	if err != nil {
		return Pattern{}, err
	}
	budget, own := mem.NewBudget(o.Memory), p.Bytes()
	if err := budget.Take(p.beside + own); err != nil {
		return Pattern{}, err
	}
	result := Pattern{limit: p.limit, beside: p.beside}
	r.Sweep()
	w, err := open(p.source(), o, budget)
	if err != nil {
		return Pattern{}, err
	}
	defer w.Close()
	budget.Give(own)
	r.Sweep()
	if err := r.Step(ctx, w); err != nil {
		return Pattern{}, err
	}
	// The tree grows beside the engine, where that leaves no garbage, and goes to the heap once its size is known.
	end := fromCells(w.Meta, nil, "")
	end.rule = w.Rule
	defer end.close()
	if err := budget.Retry(func() error {
		return end.build(budget, func(s *quad.Store) (*quad.Tree, error) { return s.Copy(w.Cells()) })
	}); err != nil {
		return Pattern{}, err
	}
	w.Close()
	result.meta, result.tree = w.Meta, end.tree
	return result.Moved(ctx, quad.Motion{})
}

// Equal reports whether two patterns have the same state in every cell.
func (p Pattern) Equal(other Pattern) bool { return p.cells().Equal(other.cells()) }

// cells returns the tree, which the zero Pattern lacks.
func (p Pattern) cells() *quad.Tree {
	if p.tree != nil {
		return p.tree
	}
	store, _ := quad.NewStore(1, mem.HeapBudget(1<<20)) // which is plenty
	return store.NewTree()
}

// Bytes returns the memory of the cells.
func (p Pattern) Bytes() int64 {
	if p.tree == nil {
		return 0
	}
	return p.tree.Bytes()
}

// edited returns the pattern with other cells, which are made in a new store and must fit its grid.
func (p Pattern) edited(build func(*quad.Store) (*quad.Tree, error)) (Pattern, error) {
	meta := p.State().Meta
	budget, err := heapBudget(p.limit, p.beside+p.Bytes())
	if err != nil {
		return Pattern{}, err
	}
	store, err := quad.NewStore(automaton.Of(meta.Rule).Planes(), budget)
	if err != nil {
		return Pattern{}, err
	}
	tree, err := build(store)
	if err != nil {
		return Pattern{}, err
	}
	tree.Trim()
	p = Pattern{name: "the pattern", meta: meta, frame: positioned(), tree: tree, limit: p.limit}
	return p, p.fits(meta.Rule)
}

// heapBudget returns a limit, or the default for 0, of which some bytes are in use.
func heapBudget(limit, inUse int64) (*mem.Budget, error) {
	if limit < 0 {
		return nil, errors.New("memory cannot be negative")
	}
	budget := mem.HeapBudget(cmp.Or(limit, mem.Default()))
	return budget, budget.Take(inUse)
}

// checkGrid returns an error if no pattern can lie on a rule's grid, or run there.
func checkGrid(r rule.Rule) error {
	s := fromCells(state.Meta{}, nil, "")
	s.rule = r
	return s.chooseGrid(Options{Rule: r})
}

// fits returns an error unless the cells lie on a rule's grid.
func (p Pattern) fits(r rule.Rule) error {
	if !field.Bounded(r.Grid()) {
		return nil
	}
	if bounds := p.cells().Bounds(); !field.Fits(r.Grid(), bounds) {
		return misfit(p.name, bounds, r.Grid())
	}
	return nil
}

// hasStatesOf returns an error if a cell is in a state that a rule lacks.
func (p Pattern) hasStatesOf(r rule.Rule) error {
	if p.meta.Rule.States() <= r.States() {
		return nil
	}
	states := field.StatesOf(p.cells())
	if at := slices.IndexFunc(states, lackedBy(r, p.meta.Rule)); at >= 0 {
		return fmt.Errorf("%s: %w", p.name, state.Lacking(automaton.Of(r), int(states[at])))
	}
	return nil
}

// withStatesOf returns the pattern with cells that another rule can take. Under two states, markings go.
func (p Pattern) withStatesOf(ctx context.Context, r rule.Rule) (Pattern, error) {
	if dropsMarkings(p.meta.Rule, r.States()) {
		return p.under(ctx, r.On(p.meta.Rule.Grid()))
	}
	return p, p.hasStatesOf(r)
}

// Place combines the world's cells with those of a pattern, as [Mix] does. If the memory runs out, some of
// the pattern may have been placed.
func (w *World) Place(ctx context.Context, m quad.Mix, p Pattern) error {
	p, err := p.withStatesOf(ctx, w.Rule)
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return err
	}
	// To write spans costs by the pattern's cells, and to mix trees by the distinct squares of both.
	const fewLeaves = 1 << 12
	tree := p.cells()
	bounds, near := field.RectOf(field.OnGrid(w.Rule.Grid(), tree.Bounds()))
	leaves, distinct := tree.Leaves()
	if !near || leaves > fewLeaves+4*distinct || m != quad.Or && m != quad.Minus {
		return w.mixTrees(ctx, m, p)
	}
	if m == quad.Or {
		if err := p.fits(w.Rule); err != nil {
			return err
		}
	}
	window, planes := bounds.Window(), w.Cells().Planes()
	return w.spec.Budget.Retry(func() error {
		if m == quad.Minus || planes > 1 {
			err := w.engine.Write(field.Clear, window.X, window.Y, onPlanes(planes, tree, window, func(int) field.Layer { return field.Live }))
			if m == quad.Minus || err != nil {
				return err
			}
		}
		return w.engine.Write(field.Set, window.X, window.Y, onPlanes(min(planes, tree.Planes()), tree, window, field.Plane))
	})
}

func (w *World) mixTrees(ctx context.Context, m quad.Mix, p Pattern) error {
	before, err := w.Pattern()
	if err != nil {
		return err
	}
	before.beside = p.Bytes()
	after, err := before.mixed(ctx, m, p)
	if err != nil {
		return err
	}
	err = w.refill(w.Meta, func() error { return w.engine.Restore(after.tree) })
	if err != nil {
		_ = w.refill(w.Meta, func() error { return w.engine.Restore(before.tree) }) // there was room for that
	}
	return err
}

// onPlanes yields, for each of some planes, the spans of a layer of a field.
func onPlanes(planes int, from field.Field, window field.Window, layer func(plane int) field.Layer) iter.Seq[field.Span] {
	return func(yield func(field.Span) bool) {
		for plane := range planes {
			for span := range from.Scan(window.On(layer(plane))) {
				span.Plane = plane
				if !yield(span) {
					return
				}
			}
		}
	}
}
