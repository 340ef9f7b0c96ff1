package dense

import (
	"fmt"
	"iter"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/life/life/internal/engine/enginetest"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/naive"
	. "github.com/life/life/internal/testkit"
)

// scattered returns cells in a random rectangle of a board, which is sometimes all of it.
func scattered(random *rand.Rand, board field.Rect, states int) naive.Cells {
	r := board
	if random.IntN(3) > 0 {
		r.W, r.H = 1+random.Int64N(board.W), 1+random.Int64N(board.H)
		r.X, r.Y = r.X+random.Int64N(board.W-r.W+1), r.Y+random.Int64N(board.H-r.H+1)
	}
	cells := naive.Cells{}
	for range min(r.W*r.H, 4000) {
		cells[naive.Cell{X: r.X + random.Int64N(r.W), Y: r.Y + random.Int64N(r.H)}] = uint8(1 + random.IntN(states-1))
	}
	return cells
}

// asRows yields whole rows, which a board does not write cell by cell.
func asRows(cells naive.Cells, board field.Rect, planes int) iter.Seq[field.Span] {
	across := field.Words(board.W)
	words := make([]uint64, int64(planes)*board.H*across)
	for cell, state := range cells {
		for plane := range planes {
			x := cell.X - board.X
			words[((cell.Y-board.Y)*int64(planes)+int64(plane))*across+x/64] |= uint64(state>>plane&1) << (x % 64)
		}
	}
	return func(yield func(field.Span) bool) {
		for i := range int64(planes) * board.H {
			if !yield(field.Span{X: board.X, Y: board.Y + i/int64(planes), Plane: int(i) % planes, Bits: words[i*across:][:across]}) {
				return
			}
		}
	}
}

// These boards are large enough to be turned and counted in vector code, and have bands, stripes or a halo.
func TestLargeBoardsGiveBackTheirCells(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	rules := []naive.Rule{naive.Life(), naive.Generations("2", "345", 6), naive.RandomWide(random, 'M', 2, false)}
	for _, g := range []naive.Grid{
		naive.Torus(4096, 300), naive.Box(4099, 307), naive.Torus(320, 900), naive.Torus(70, 9001), naive.Box(9, 20000),
		naive.Torus(33001, 70), naive.Twisted(1500, 900)[2],
	} {
		for _, m := range enginetest.Machines() {
			r := rules[random.IntN(len(rules))]
			t.Run(m.Name+"/"+r.Spelling+g.Spelling, func(t *testing.T) {
				s := enginetest.Spec(t, m, r, g)
				b := Must(New(Whole(s), kernel.For(m, s.Rule), s))(t)
				defer b.Close()
				cells, zero := scattered(random, b.Owned, r.States), new(big.Int)
				NoError(t, b.Write(field.Set, zero, zero, asRows(cells, b.Owned, b.planes)))
				cells.Check(t, b)

				counts := make([]int64, 1<<b.planes)
				for cell, state := range cells {
					counts[state]++
					if got := field.StateAt(b, big.NewInt(cell.X), big.NewInt(cell.Y)); got != state { // which turns no row
						t.Fatalf("%v is in state %d, want %d", cell, got, state)
					}
				}
				if got := b.StateCounts(); fmt.Sprint(got) != fmt.Sprint(counts) {
					t.Errorf("the states have %v cells, want %v", got, counts)
				}
				var copied field.Bitmap
				NoError(t, copied.Copy(b, b.Owned))
				cells.Check(t, &copied)

				NoError(t, b.Write(field.Clear, zero, zero, asRows(cells, b.Owned, b.planes)))
				naive.Cells{}.Check(t, b)
			})
		}
	}
}

func BenchmarkAccess(b *testing.B) {
	for _, g := range []naive.Grid{naive.Torus(512, 512), naive.Torus(1000, 1000), naive.Torus(4096, 4096), naive.Torus(4099, 4093), naive.Torus(32768, 32768)} {
		board, copied := soupBoard(b, enginetest.Fastest(), naive.Life(), g, 1), new(field.Bitmap)
		for _, c := range []struct {
			name string
			do   func()
		}{
			{"step", func() { board.Step(1) }},
			{"population", func() { board.Population() }},
			{"copy", func() { _ = copied.Copy(board, board.Owned) }},
			{"checksum", func() { copied.Checksum() }},
			{"restore", func() { _ = board.Restore(copied) }},
		} {
			b.Run(c.name+g.Spelling, func(b *testing.B) {
				b.SetBytes(g.Width * g.Height / 8)
				for b.Loop() {
					c.do()
				}
			})
		}
	}
}
