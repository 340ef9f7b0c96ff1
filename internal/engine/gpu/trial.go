package gpu

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"

	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/engine/dense"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/internal/sys/opencl"
)

// try holds each kernel of a program against the dense engine, whose own code is tried against the rule. The boards have
// the edges of a shape. One has a seam, and a patch that touches no edge. The other fills its words.
func (p *program) try(like dense.Shape, s engine.Spec) error {
	const ample = 1 << 30
	s.Threads, s.Budget = 1, mem.NewBudget(ample)
	for _, width := range []int64{2*64*p.dialect.lanes - 77, 192} {
		board := field.Centred(width, 3*trialRows+1)
		if err := p.tryBoard(dense.Shape{Held: board, Owned: board, WrapX: like.WrapX, WrapY: like.WrapY}, s); err != nil {
			return err
		}
	}
	return nil
}

// trialRows is the height of a patch in a trial.
const trialRows = deepest

var errWrong = errors.New("in a trial its driver's code gave wrong cells")

func (p *program) tryBoard(shape dense.Shape, s engine.Spec) error {
	machine, err := kernel.Choose()
	if err != nil {
		return err
	}
	want, err := dense.New(shape, kernel.For(machine, s.Rule), s)
	if err != nil {
		return err
	}
	defer want.Close()
	got, err := p.newBoard(shape, s.Budget)
	if err != nil {
		return err
	}
	defer got.Close()

	r, random := shape.Held, rand.New(rand.NewPCG(1, 1))
	soup := field.Soup{Rect: r.Grown(-2), Density: 0.37, Seed: 1}
	if err := cmp.Or(want.Sow(soup), got.Sow(soup), compare(got, want)); err != nil {
		return err
	}
	if err := cmp.Or(edit(want, r), edit(got, r), compare(got, want)); err != nil {
		return err
	}
	for _, depth := range p.depths {
		states := make([]uint8, r.W*r.H)
		for i := range states {
			// The density swings from empty to full along a row, to give all counts of neighbours.
			if percent := (i%int(r.W) + 30) % 98; random.IntN(100) < percent {
				states[i] = uint8(1 + random.IntN(s.States()-1))
			}
		}
		spans := field.SpansOfBytes(states, int(r.W), p.planes, false)
		err := cmp.Or(want.Restore(field.Nothing{}), want.Write(field.Set, big.NewInt(r.X), big.NewInt(r.Y), spans), got.Restore(want))
		want.Step(depth)
		p.device.use(func(*opencl.Queue) { got.stepBy(depth, trialRows) })
		if err := cmp.Or(err, compare(got, want)); err != nil {
			return err
		}
	}
	return nil
}

// edit changes the cells of a board r as a neighbouring rank and a player would: in places that cut through words.
func edit(board engine.BlockCopier, r field.Rect) error {
	block := field.Rect{X: r.X + 13, Y: r.Y + 3, W: 101, H: 5}
	words := make([]uint64, field.Words(block.W)*block.H)
	board.ReadBlock(block, 0, words)
	board.WriteBlock(block.Moved(30, 7), 0, words)
	erased := field.Soup{Rect: block, Density: 0.5, Seed: 2}
	return board.Write(field.Clear, new(big.Int), new(big.Int), erased.Spans(block))
}

// compare fails unless each way of reading gives the same for a board, for a copy of it, and for the dense one.
func compare(got *Board, want *dense.Board) error {
	got.spare.copy(got.bitmap)
	r := want.Owned
	readings := func(f field.Field) string {
		m := field.Mesh{
			X: big.NewInt(r.X), Y: big.NewInt(r.Y), Cols: []int64{0, 37, r.W}, Rows: []int64{0, 5, r.H}, Bins: make([]float32, 4),
			Layer: field.InState(1),
		}
		f.Count(&m)
		return fmt.Sprint(field.SumOf(f, r), f.Checksum(), f.Population(), f.Bounds(), m.Bins)
	}
	if readings(got) != readings(want) || got.spare.Checksum() != want.Checksum() {
		return cmp.Or(got.Err(), errWrong)
	}
	return nil
}
