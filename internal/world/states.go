package world

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/engine/quad"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/internal/sys/seal"
	"github.com/life/life/rule"
)

// StateCounts returns the number of cells in each state from 1 on, or nil if the rule has only two states.
func (w *World) StateCounts() []*big.Int {
	states := automaton.Of(w.Rule).States()
	if states == 2 {
		return nil
	}
	return field.StateCounts(w.Cells())[1:states]
}

// readStates settles the rule, but for its grid, and gives the cells its planes. It leaves them in their document if
// they may stream from there.
func (s *source) readStates(o Options, streams bool, budget *mem.Budget) error {
	asked := func() rule.Rule {
		r := cmp.Or(o.Rule, s.own.Rule)
		if m, ok := automaton.Of(r).Annotated(); ok && o.DropMarkings && s.doc != nil {
			seal.Set(&r, m.Plain())
		}
		return r
	}
	written := s.own.Rule // the rule that gives the states their meaning
	if s.cells == nil && s.soup == nil {
		if !hasMarkings(written) || o.Rule.States() > 2 {
			written = cmp.Or(o.Rule, written)
		}
		s.doc.Expect(written)
		s.rule = written
		if streams && written == asked() {
			return nil
		}
		if err := s.build(budget, s.doc.Tree); err != nil {
			return err
		}
	}
	s.rule = asked() // which may have been named among the cells
	if s.doc != nil && dropsMarkings(written, s.rule.States()) && slices.Max(append(s.states(), 1)) > 1 {
		s.doc.LeaveOut("markings")
	}
	return s.fitStates(written, budget)
}

// hasMarkings reports whether a rule's extra states are mostly for show.
func hasMarkings(r rule.Rule) bool {
	_, ok := automaton.Of(r).Annotated()
	return ok
}

// dropsMarkings reports whether only the live cells of a rule are left under one of some number of states.
func dropsMarkings(written rule.Rule, states int) bool { return hasMarkings(written) && states == 2 }

// states returns those of the live cells. A soup has none but 1.
func (s *source) states() []uint8 {
	if s.cells == nil {
		return nil
	}
	return field.StatesOf(s.cells)
}

// fitStates takes the cells from the states of another rule to those of the source's. Under two states, markings go:
// the live cells among them are those of the first plane.
func (s *source) fitStates(written rule.Rule, budget *mem.Budget) error {
	a := automaton.Of(s.rule)
	if automaton.Of(written).States() > a.States() {
		states := s.states()
		if at := slices.IndexFunc(states, lackedBy(s.rule, written)); at >= 0 {
			return fmt.Errorf("%s: %w", s.name, state.Lacking(a, int(states[at])))
		}
	}
	if s.cells == nil || s.cells == (field.Nothing{}) || s.cells.Planes() == a.Planes() {
		return nil
	}
	return s.build(budget, func(store *quad.Store) (*quad.Tree, error) { return store.Copy(s.cells) })
}
