package world

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/life/life/cells"
	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/rule"
)

// An Edit is one operation in a chain: a function, or else a motion. The zero Edit only copies.
type Edit struct {
	motion quad.Motion
	apply  func(context.Context, Pattern) (Pattern, error)
	other  *Pattern // that the function holds
	name   string
}

// Named returns the edit with a name, with which its errors start.
func (e Edit) Named(name string) Edit {
	e.name = name
	return e
}

// Move is [Pattern.Moved] as an edit.
func Move(m quad.Motion) Edit { return Edit{motion: m} }

// Crop is [Pattern.Cropped] as an edit.
func Crop(box cells.Box) Edit {
	return Edit{apply: func(ctx context.Context, p Pattern) (Pattern, error) { return p.Cropped(ctx, box) }}
}

// Mix combines a pattern with the cells of another, where they lie. Its rule must have their states.
func Mix(m quad.Mix, other Pattern) Edit {
	return Edit{other: &other, apply: func(ctx context.Context, p Pattern) (Pattern, error) { return p.mixed(ctx, m, other) }}
}

// Under puts the same cells under another rule, and on its grid.
func Under(r rule.Rule) Edit {
	return Edit{apply: func(ctx context.Context, p Pattern) (Pattern, error) { return p.under(ctx, r) }}
}

// A Run says how an edit advances a pattern.
type Run struct {
	Kinds   []engine.Kind // these three are as in [Options]
	Engine  string
	Threads int
	Step    func(context.Context, *World) error
	// Sweep, if set, is called when the engine may be about to need memory that is garbage on Go's heap. The collector
	// does not know of the engine's.
	Sweep func()
}

// Advance puts a pattern in a world, and takes it out again after a run.
func Advance(r Run) Edit {
	if r.Sweep == nil {
		r.Sweep = func() {}
	}
	return Edit{apply: func(ctx context.Context, p Pattern) (Pattern, error) { return p.advanced(ctx, r) }}
}

// Fail is an edit that cannot be done.
func Fail(err error) Edit {
	return Edit{apply: func(context.Context, Pattern) (Pattern, error) { return Pattern{}, err }}
}

func (e Edit) onlyOrients() bool { return e.apply == nil && e.motion.DX == nil && e.motion.DY == nil }
func (e Edit) onlyMoves() bool   { return e.apply == nil && e.motion.Orientation == 0 }

// Edited returns the pattern after some edits, from the first to the last. A turn or a flip is one motion with a move
// that follows it: a board whose sides are even has no cell in its middle, and could not be flipped otherwise.
//
// The patterns that the edits hold count against the memory limit throughout.
func (p Pattern) Edited(ctx context.Context, edits []Edit) (_ Pattern, err error) {
	held := map[*quad.Tree]bool{}
	for _, e := range edits {
		if e.other != nil && e.other.tree != nil {
			held[e.other.tree] = true
		}
	}
	var bytes int64
	for tree := range held {
		bytes += tree.Bytes()
	}
	warnings := slices.Clip(p.Warnings)
	for i := 0; i < len(edits); i++ {
		e := edits[i]
		if e.onlyOrients() && i+1 < len(edits) && edits[i+1].onlyMoves() {
			i++
			e.name, e.motion.DX, e.motion.DY = e.name+" "+edits[i].name, edits[i].motion.DX, edits[i].motion.DY
		}
		if doubt := e.doubt(p.meta.Rule); doubt != "" {
			warnings = append(warnings, e.name+": "+doubt)
		}
		p.othersBytes = bytes
		if held[p.tree] {
			p.othersBytes -= p.tree.Bytes()
		}
		if e.apply != nil {
			p, err = e.apply(ctx, p)
		} else {
			p, err = p.Moved(ctx, e.motion)
		}
		if err != nil {
			return Pattern{}, fmt.Errorf("%s: %w", e.name, err)
		}
	}
	p.Warnings = warnings
	return p, nil
}

// doubt returns how the edit does not suit rule r of the pattern that is edited, or "".
func (e Edit) doubt(r rule.Rule) string {
	a := automaton.Of(r)
	switch m := e.motion; {
	case e.other != nil:
		b := automaton.Of(e.other.meta.Rule)
		if dropsMarkings(e.other.meta.Rule, r) {
			return fmt.Sprintf("its markings are dropped, since the rule %.120v has only two states", a)
		} else if a != b && b.States() > 2 {
			return fmt.Sprintf("its states are those of the rule %.120v, and keep their numbers under %.120v", b, a)
		}
	case m.Orientation != 0 && !a.SymmetricUnder(m.Apply):
		return fmt.Sprintf("the rule %.120v is not known to have this symmetry, so the pattern may behave differently now", a)
	case m.DX != nil && m.DY != nil && a.Triangular() && m.DX.Bit(0) != m.DY.Bit(0):
		return fmt.Sprintf("under the rule %.120v, a move with an odd sum puts each cell on a triangle that points the other way", a)
	}
	return ""
}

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
	w, err := New(p.Source(), Options{Kinds: r.Kinds, Engine: r.Engine, Threads: r.Threads, Memory: p.limit, Budget: budget})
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
