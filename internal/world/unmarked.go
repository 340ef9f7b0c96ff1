package world

import (
	"context"
	"math/big"
	"slices"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/seal"
	"github.com/life/life/rule"
)

// Unmarked returns a world in which the live cells of a History or Super pattern run as they do in this one, but leave
// no trails. Of the markings it has only the walls. It shares the budget, as a clone does. For any other rule it is nil.
//
// Under Super, a label beside a wall can prevent one birth before it is wiped out. If one does, the world that is
// returned starts a generation later.
func (w *World) Unmarked(ctx context.Context) (*World, error) {
	m, ok := automaton.Of(w.Rule).Annotated()
	if !ok {
		return nil, nil
	}
	r := w.Rule
	// On a board, a plain rule with B0 runs otherwise than a marked one.
	if !slices.Contains(field.StatesOf(w.Cells()), automaton.Wall) && !m.Plain().B0() {
		seal.Set(&r, m.Plain())
		o := w.Options()
		o.Rule, o.origin = r, w.Status().Pricing
		return New(w.State().Source(), o)
	}
	seal.Set(&r, m.OnlyWalls())
	if m.Kind == automaton.Super {
		if later, err := w.afterLabels(ctx, r); later != nil || err != nil {
			return later, err
		}
	}
	return w.withOnlyWalls(r)
}

// afterLabels returns the next generation with only its walls, if labels have had a part in it, and else nil.
func (w *World) afterLabels(ctx context.Context, onlyWalls rule.Rule) (*World, error) {
	marked, err := w.Clone(w.Budget())
	if err != nil {
		return nil, err
	}
	defer marked.Close()
	bare, err := w.withOnlyWalls(onlyWalls)
	if err != nil {
		return nil, err
	}
	defer bare.Close()
	for _, each := range []*World{marked, bare} {
		if err := each.Jump(ctx, big.NewInt(1)); err != nil {
			return nil, err
		}
	}
	later, err := marked.withOnlyWalls(onlyWalls)
	if err != nil || later.Cells().Population().Cmp(bare.Cells().Population()) != 0 {
		return later, err
	}
	later.Close()
	return nil, nil
}

// withOnlyWalls returns the live cells and the walls under a rule that [automaton.Marked.OnlyWalls] has made.
func (w *World) withOnlyWalls(r rule.Rule) (*World, error) {
	all, err := w.newTree(w.Rule, func(s *quad.Store) (*quad.Tree, error) { return s.Copy(w.Cells()) })
	if err != nil {
		return nil, err
	}
	bare, err := w.newTree(r, func(s *quad.Store) (*quad.Tree, error) { return s.Mapped(all, keepWalls) })
	all.Close()
	if err != nil {
		return nil, err
	}
	defer bare.Close()
	s, o := state.State{Meta: w.Meta, Cells: bare}.Source(), w.Options()
	s.Rule, o.Kinds = r, nil // it runs here: other ranks know a rule by its spelling, and this one has none
	if !slices.Contains(o.Engines(), o.Engine) {
		o.Engine = Auto
	}
	return New(s, o)
}

// keepWalls gives live cells state 1, keeps the walls, and clears all else.
func keepWalls(to, from quad.Leaf) {
	var room quad.Plane
	walls := from.Layer(field.InState(automaton.Wall), &room)
	to[0], to[1], to[2] = from[0], *walls, *walls // a wall is 110 in binary
}
