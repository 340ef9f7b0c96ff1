package frames

import (
	"cmp"
	"context"
	"math/big"

	"github.com/life/life/internal/engine/dense"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

// A stepper gives the right answers for boards of one size, by the dense engine. It must be closed.
//
// It keeps its first error, which may be that of its context, and from then on its answers are empty boards. So
// whoever draws a conclusion from them looks at err afterwards.
type stepper struct {
	ctx   context.Context
	world *world.World
	board field.Rect
	held  *bitmap // the cells that the world has
	err   error
}

// newStepper returns a stepper for a rule that names a finite grid.
func newStepper(ctx context.Context, r rule.Rule) (*stepper, error) {
	empty := &state.Source{Label: "a frame", Meta: state.Meta{Rule: r, Generation: new(big.Int)}, Cells: field.Nothing{}}
	w, err := world.New(empty, world.Options{Engine: dense.Name})
	if err != nil {
		return nil, err
	}
	board, _ := field.Board(r.Grid())
	return &stepper{ctx: ctx, world: w, board: board, held: newBitmap(int(board.W), int(board.H))}, nil
}

func (s *stepper) close() { s.world.Close() }

// after returns a board some generations later. Neither may be changed afterwards.
// It is fastest for the board that it returned last.
func (s *stepper) after(from *bitmap, generations int64) *bitmap {
	if from != s.held && s.err == nil {
		x, y := big.NewInt(s.board.X), big.NewInt(s.board.Y)
		s.err = cmp.Or(s.world.Write(field.Clear, x, y, s.held.spans), s.world.Write(field.Set, x, y, from.spans))
	}
	if s.err == nil {
		s.err = s.world.Jump(s.ctx, big.NewInt(generations))
	}
	s.held = newBitmap(from.width, from.height)
	if s.err == nil {
		s.held.words = field.AppendRows(s.held.words[:0], s.world.Cells(), s.board.Window())
		s.err = s.world.Cells().Err()
	}
	return s.held
}

// distance returns the fewest generations that turn one board into another. It reports false if that is above most.
func (s *stepper) distance(from, to *bitmap, most int64) (generations int64, ok bool) {
	for ; !from.equal(to); generations++ {
		if generations >= most || s.err != nil {
			return 0, false
		}
		from = s.after(from, 1)
	}
	return generations, true
}
