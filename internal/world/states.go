package world

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/seal"
	"github.com/life/life/rule"
)

// Cells that come under another rule keep their states, with two exceptions. The markings of History and Super go if the
// new rule has only two states. And under a rule with B0, empty space can be alive: a finite board holds its live cells as
// always, but an unbounded grid holds the dead ones then. So cells that go from one kind of grid to the other are flipped
// all over the board, and stay the same universe.

// readStates settles the rule, but for its grid, and gives the cells its planes. It leaves them in their file if they
// may stream from there.
func (p *placement) readStates(o Options, streams bool) error {
	asked := func() rule.Rule {
		r := cmp.Or(o.Rule, p.Rule)
		if marked, ok := automaton.Of(r).Annotated(); ok && o.DropMarkings {
			seal.Set(&r, marked.Plain())
		}
		return r
	}
	written := p.Rule // the rule that gives the states their meaning
	if p.File != nil {
		if !dropsMarkings(written, o.Rule) {
			written = cmp.Or(o.Rule, written)
		}
		p.rule = written
		if streams && written == asked() {
			return nil
		}
		if err := p.readFile(); err != nil {
			return err
		}
	}
	p.rule = asked() // which may have been named among the cells
	if p.cells == nil || p.cells == (field.Nothing{}) {
		return nil
	}
	if p.File != nil && dropsMarkings(written, p.rule) && slices.Max(append(field.StatesOf(p.cells), 1)) > 1 {
		p.LeaveOut("markings")
	}
	if err := checkStates(p.Label, p.cells, written, p.rule); err != nil || p.cells.Planes() == automaton.Of(p.rule).Planes() {
		return err
	}
	return p.rebuild(func(store *quad.Store) (*quad.Tree, error) { return store.Copy(p.cells) }) // the first plane is the live cells
}

// dropsMarkings reports whether only the live cells of the rule from are left under the rule to.
func dropsMarkings(from, to rule.Rule) bool {
	_, isMarked := automaton.Of(from).Annotated()
	return isMarked && to.States() == 2
}

// checkStates returns an error if one of some cells of the rule from is in a state that the rule to lacks.
func checkStates(label string, f field.Field, from, to rule.Rule) error {
	if from.States() <= to.States() || dropsMarkings(from, to) {
		return nil
	}
	for _, cell := range field.StatesOf(f) {
		if int(cell) >= to.States() {
			return fmt.Errorf("%s: %w", label, state.Lacking(automaton.Of(to), int(cell)))
		}
	}
	return nil
}

// flipsBackground reports whether the cells go to the other kind of grid while empty space is alive.
func (p *placement) flipsBackground() bool {
	isAlive := func(r rule.Rule) bool { return automaton.Of(r).Background(p.Generation.Bit(0) == 1) }
	return field.Finite(p.Rule.Grid()) != field.Finite(p.rule.Grid()) && isAlive(p.Rule) && isAlive(p.rule)
}

// placeFlipped centres the cells as usual, and flips them on the board that they come from or go to.
func (p *placement) placeFlipped() error {
	if p.cells == nil {
		if err := p.readFile(); err != nil {
			return err
		}
	}
	if board, wasFinite := field.Board(p.Rule.Grid()); wasFinite {
		if err := p.flip(board); err != nil {
			return err
		}
		p.box = p.cells.Bounds()
		p.centre()
		return nil
	}
	p.centre()
	if err := p.moveIntoPlace(); err != nil {
		return err
	}
	return p.flip(field.Centred(p.rule.Grid().Size()))
}

// flip kills the live cells of a board, and brings the dead ones to life.
func (p *placement) flip(board field.Rect) error {
	return p.rebuild(func(store *quad.Store) (*quad.Tree, error) {
		before, err := store.Copy(p.cells)
		if err != nil {
			return nil, err
		}
		solid, err := store.Solid(board.Box())
		if err != nil {
			return nil, err
		}
		return store.Mixed(context.Background(), quad.Xor, before, solid)
	})
}
