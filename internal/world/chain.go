package world

import (
	"context"
	"fmt"
	"slices"

	"github.com/life/life/cells"
	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/quad"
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
