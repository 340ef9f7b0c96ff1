package world

import (
	"context"

	"github.com/life/life/cells"
	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/engine/quad"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/rule"
)

// Under a rule with B0, empty space can be alive. A finite board holds its live cells as always, but an unbounded grid
// holds the dead ones then. So cells that go from one kind of grid to the other are flipped all over the board, and
// stay the same universe.

// flipsBackground reports whether the source goes to the other kind of grid while empty space is alive.
func (s *source) flipsBackground() bool {
	_, wasFinite := field.Board(s.own.Rule.Grid())
	_, finite := field.Board(s.rule.Grid())
	alive := func(r rule.Rule) bool { return automaton.Of(r).Background(s.own.Generation.Bit(0) == 1) }
	return wasFinite != finite && alive(s.own.Rule) && alive(s.rule)
}

// placeFlipped centres the cells as usual, and flips them on the board that they come from or go to.
func (s *source) placeFlipped(budget *mem.Budget) error {
	if s.cells == nil {
		if err := s.build(budget, s.doc.Tree); err != nil {
			return err
		}
	}
	if board, finite := field.Board(s.own.Rule.Grid()); finite {
		if err := s.flip(board.Box(), budget); err != nil {
			return err
		}
		s.box = s.cells.Bounds()
		s.centre()
		return nil
	}
	s.centre()
	if _, err := s.placed(budget); err != nil {
		return err
	}
	board, _ := field.Board(s.rule.Grid())
	return s.flip(board.Box(), budget)
}

// flip kills the live cells in a box, and brings the dead ones to life.
func (s *source) flip(box cells.Box, budget *mem.Budget) error {
	return s.build(budget, func(store *quad.Store) (*quad.Tree, error) {
		before, err := store.Copy(s.cells)
		if err != nil {
			return nil, err
		}
		solid, err := store.Solid(box)
		if err != nil {
			return nil, err
		}
		return store.Mixed(context.Background(), quad.Xor, before, solid)
	})
}
