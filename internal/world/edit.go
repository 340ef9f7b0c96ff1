package world

import (
	"cmp"
	"context"
	"math/big"

	"github.com/life/life/cells"
	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/rule"
)

// Each edit of a pattern returns another. It works on the tree, keeps the rule, the generation and the notes, and stays
// within the pattern's memory limit. Its cells must still fit the grid.

// Moved returns the pattern after motion m.
func (p Pattern) Moved(ctx context.Context, m quad.Motion) (Pattern, error) {
	return p.edited(func(s *quad.Store) (*quad.Tree, error) { return s.Moved(ctx, p.Tree(), m) })
}

// Cropped returns the part of the pattern that lies in box.
func (p Pattern) Cropped(ctx context.Context, box cells.Box) (Pattern, error) {
	return p.edited(func(s *quad.Store) (*quad.Tree, error) { return s.Cropped(ctx, p.Tree(), box) })
}

// mixed returns the pattern combined with other, whose memory the caller has counted in othersBytes.
func (p Pattern) mixed(ctx context.Context, m quad.Mix, other Pattern) (Pattern, error) {
	other, err := other.withStatesOf(ctx, p.meta.Rule)
	if err != nil {
		return Pattern{}, err
	}
	return p.edited(func(s *quad.Store) (*quad.Tree, error) { return s.Mixed(ctx, m, p.Tree(), other.Tree()) })
}

// under returns the same cells under rule r, and on its grid.
func (p Pattern) under(ctx context.Context, r rule.Rule) (Pattern, error) {
	if err := cmp.Or(checkGrid(r, rule.Grid{}), checkStates(p.label, p.Tree(), p.meta.Rule, r)); err != nil {
		return Pattern{}, err
	}
	placed := placement{Source: p.State().Source(), rule: r, cells: p.Tree(), dx: new(big.Int), dy: new(big.Int)}
	if placed.flipsBackground() {
		var err error
		placed.budget, err = p.budget()
		if err == nil {
			err = placed.placeFlipped()
		}
		if err != nil {
			return Pattern{}, err
		}
		p.tree = placed.tree
	}
	p.meta.Rule = r
	return p.Moved(ctx, quad.Motion{})
}

// withStatesOf returns the pattern with cells that rule r can take. Under two states, markings go.
func (p Pattern) withStatesOf(ctx context.Context, r rule.Rule) (Pattern, error) {
	if dropsMarkings(p.meta.Rule, r) {
		return p.under(ctx, r.On(p.meta.Rule.Grid()))
	}
	return p, checkStates(p.label, p.Tree(), p.meta.Rule, r)
}

// advanced returns the pattern after a run. Its own memory counts only until an engine has its cells.
func (p Pattern) advanced(ctx context.Context, r Run) (Pattern, error) {
	budget, own := mem.NewBudget(cmp.Or(p.limit, mem.Default())), p.Tree().Bytes()
	if err := budget.Take(p.othersBytes + own); err != nil {
		return Pattern{}, err
	}
	result := Pattern{limit: p.limit, othersBytes: p.othersBytes} // so that p's tree can become garbage
	r.Sweep()
	w, err := New(p.Source(), Options{Engine: r.Engine, Threads: r.Threads, Memory: p.limit, Budget: budget})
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
	result.meta = w.Meta
	result.tree, err = w.newTree(w.Rule, func(s *quad.Store) (*quad.Tree, error) { return s.Copy(w.Cells()) })
	if err != nil {
		return Pattern{}, err
	}
	defer result.tree.Close()
	w.Close()
	return result.Moved(ctx, quad.Motion{})
}

// newTree is [quad.Make] for the cells of rule r, within the world's budget.
func (w *World) newTree(r rule.Rule, build func(*quad.Store) (*quad.Tree, error)) (tree *quad.Tree, err error) {
	err = w.Budget().Retry(func() error {
		tree, err = quad.Make(automaton.Of(r).Planes(), w.Budget(), build)
		return err
	})
	return tree, err
}

// budget returns the memory for an edit.
func (p Pattern) budget() (*mem.Budget, error) {
	return heapBudget(p.limit, p.othersBytes+p.Tree().Bytes())
}

// edited returns the pattern with the cells that build makes in a new store.
func (p Pattern) edited(build func(*quad.Store) (*quad.Tree, error)) (Pattern, error) {
	budget, err := p.budget()
	if err != nil {
		return Pattern{}, err
	}
	tree, err := quad.Make(automaton.Of(p.meta.Rule).Planes(), budget, build)
	if err != nil {
		return Pattern{}, err
	}
	tree.Trim()
	p = Pattern{label: "the pattern", meta: p.State().Meta, frame: atOrigin(), tree: tree, limit: p.limit}
	return p, p.checkFit(p.meta.Rule.Grid())
}

// checkFit returns an error unless the cells lie on grid g.
func (p Pattern) checkFit(g rule.Grid) error {
	if field.Bounded(g) && !field.Fits(g, p.Tree().Bounds()) {
		return misfit(p.label, p.Tree().Bounds(), g)
	}
	return nil
}
