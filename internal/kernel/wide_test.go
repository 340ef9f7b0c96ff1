package kernel_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/life/life/internal/engine/enginetest"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/kernel/asm"
	"github.com/life/life/internal/naive"
	"github.com/life/life/internal/sys/mem"
)

// The engines' tests try every shape. This one has the memory end where the system would notice a stray read.
func TestSweepStaysInItsMemory(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for _, m := range enginetest.Machines() {
		for _, letter := range "MBL" {
			r := naive.RandomWide(random, letter, []int{2, 7, 13}[random.IntN(3)], false)
			t.Run(fmt.Sprintf("%s/N%c", m.Name, letter), func(t *testing.T) {
				s := subject{t, enginetest.Kernel(t, m, r, naive.Box(1, 1)), r, random}
				s.sweep(int64(64*m.Lanes), true, true, 0)
				s.sweep(int64(s.Reach+random.IntN(100)), random.IntN(2) == 0, false, 0)
			})
		}
	}
}

// A sweep starts at the first live row. Under some of these rules it has no running sum, and steps no row before its own.
func TestSweepKeepsCountOfTriangles(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	for i := range 12 {
		r := naive.RandomWide(random, 'L', 1+i%3, false)
		subject{t, enginetest.Kernel(t, enginetest.Fastest(), r, naive.Grid{}), r, random}.sweep(70, false, true, int64(i/3))
	}
}

// sweep steps two rows, of a board that starts with some dead ones. The bits beyond the ends of the rest are noise.
func (s subject) sweep(width int64, wrap, guardsEnd bool, deadRows int64) {
	const count = 2
	board, grid := field.Centred(width, int64(2*s.Reach+count)), naive.Box
	if wrap {
		grid = naive.Torus
	}
	words := s.PlainWords(width)
	work, cells := guarded[uint64](s, s.SweepWords(width, wrap), guardsEnd), guarded[uint64](s, int(board.H)*s.Planes*words, guardsEnd)
	routine := s.Sweep(width, wrap, false, work, cells)
	for i := int(deadRows) * s.Planes * words; i < len(cells); i++ {
		cells[i] = s.random.Uint64()
	}
	place := func(c naive.Cell, plane int) (*uint64, int64) {
		return &cells[(int(c.Y-board.Y)*s.Planes+plane)*words+int(c.X-board.X)/64], (c.X - board.X) % 64
	}
	before := naive.Soup(s.random, board.Intersect(board.Moved(0, deadRows)), min(s.States, 3))
	s.eachBit(board, func(c naive.Cell, plane int) {
		word, bit := place(c, plane)
		*word = *word&^(1<<bit) | uint64(before[c]>>plane&1)<<bit
	})
	routine.Step(new(asm.Frame), work, cells, s.Reach, count, s.Reach%2 == 1)

	inner, want := field.Rect{X: board.X, Y: board.Y + int64(s.Reach), W: width, H: count}, naive.Cells{}
	s.eachBit(inner, func(c naive.Cell, plane int) {
		if plane == 0 {
			want[c] = s.rule.NextAt(c, grid(board.W, board.H), func(c naive.Cell) uint8 { return before[c] }, 0)
		}
	})
	s.compare(fmt.Sprint("a width of ", width), inner, want, func(c naive.Cell, plane int) uint8 {
		word, bit := place(c, plane)
		return uint8(*word >> bit & 1)
	})
}

func BenchmarkSweep(b *testing.B) {
	const side = 2048
	for _, spelling := range []string{"R2,C0,S6-9,B7-8", "Bosco", "R10,C0,S122-211,B123-170", "R50,C0,S3333-5192,B3025-6154", "R500,C0,S256693-390373,B231893-306545", "R50,C0,S1400-2400,B1400-1900,NN"} {
		b.Run(spelling, func(b *testing.B) {
			k, frame := enginetest.Kernel(b, enginetest.Fastest(), naive.Rule{Spelling: spelling}, naive.Grid{}), new(asm.Frame)
			work, cells := mem.Aligned[uint64](k.SweepWords(side, true)), mem.Aligned[uint64]((side+2*k.Reach)*k.PlainWords(side))
			routine := k.Sweep(side, true, false, work, cells)
			cells[0], cells[len(cells)-1] = 1, 1 // so that no row is left out
			for b.Loop() {
				routine.Step(frame, work, cells, k.Reach, side, false)
			}
			b.ReportMetric(side*side*float64(b.N)/float64(b.Elapsed()), "Gcells/s")
		})
	}
}
