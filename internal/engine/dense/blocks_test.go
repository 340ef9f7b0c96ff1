package dense

import (
	"math/rand/v2"
	"testing"

	"github.com/life/life/internal/engine/enginetest"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/naive"
)

// Some columns are moved by way of a block, and then some rows as they lie.
func TestBlocksAndRawRowsMoveTheirCellsAlone(t *testing.T) {
	random, r := rand.New(rand.NewPCG(1, 1)), naive.Generations("2", "345", 4)
	for i := range 60 {
		m := enginetest.Machines()[i%len(enginetest.Machines())]
		grid := field.Centred(2+random.Int64N([]int64{80, 700, 2500}[i%3]), 2+random.Int64N(40))
		want := naive.Soup(random, grid, 4)
		b := enginetest.Start(t, Kind(m), enginetest.Spec(t, m, r, naive.Box(grid.W, grid.H)), want).Engine.(*Board)
		anywhere := func(w, h int64) field.Rect {
			return field.Rect{X: grid.X + random.Int64N(grid.W-w+1), Y: grid.Y + random.Int64N(grid.H-h+1), W: w, H: h}
		}
		move := func(to, from field.Rect) {
			before := want.Moved(to.X-from.X, to.Y-from.Y)
			for i := range to.W * to.H {
				c := naive.Cell{X: to.X + i%to.W, Y: to.Y + i/to.W}
				delete(want, c)
				if before[c] != 0 {
					want[c] = before[c]
				}
			}
		}

		w, h := 1+random.Int64N(min(grid.W-1, 140)), 1+random.Int64N(grid.H)
		from, to, words := anywhere(w, h), anywhere(w, h), make([]uint64, field.Words(w)*h)
		for plane := range b.planes {
			b.ReadBlock(from, plane, words)
			b.WriteBlock(to, plane, words)
		}
		move(to, from)

		from, to, words = anywhere(grid.W, h), anywhere(grid.W, h), make([]uint64, int(h)*b.RawWords())
		b.ReadRaw(from.Y, words)
		b.WriteRaw(to.Y, words)
		move(to, from)
		want.Check(t, b.Cells())
	}
}

func BenchmarkColumns(b *testing.B) {
	m := enginetest.Fastest()
	board := enginetest.Start(b, Kind(m), enginetest.Spec(b, m, naive.Life(), naive.Box(1088, 2048)), nil).Engine.(*Board)
	r := field.Rect{X: 0, Y: board.Held.Y, W: 32, H: board.Held.H}
	words := make([]uint64, r.H)
	for b.Loop() {
		board.ReadBlock(r, 0, words)
		board.WriteBlock(r, 0, words)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(r.W*r.H), "ns/cell")
}
