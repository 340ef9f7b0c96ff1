package dense

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/engine/enginetest"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/kernel/asm"
	"github.com/life/life/internal/naive"
	. "github.com/life/life/internal/testkit"
)

func soupBoard(t testing.TB, m asm.Machine, r naive.Rule, g naive.Grid, threads int) *Board {
	s := enginetest.Spec(t, m, r, g)
	s.Threads = threads
	b := Must(New(Whole(s), kernel.For(m, s.Rule), s))(t)
	t.Cleanup(b.Close)
	NoError(t, b.Sow(field.Soup{Rect: b.Owned, Density: 0.37, Seed: 1}))
	return b
}

func TestConformance(t *testing.T) { enginetest.Conform(t, Kind, enginetest.Grids()) }

func TestAwkwardSizes(t *testing.T) {
	var grids []naive.Grid
	for i, size := range [][2]int64{{1, 9}, {1, 700}, {2, 70}, {3, 333}, {63, 5}, {64, 17}, {65, 3}, {40, 41}, {256, 4}, {511, 2}, {1030, 1}} {
		grids = append(grids, []func(w, h int64) naive.Grid{naive.Torus, naive.Box}[i%2](size[0], size[1]))
	}
	enginetest.Conform(t, Kind, grids)
}

// stepPlainly returns the checksum of a board after some generations of Life or of a rule with B0, by whole rows.
func stepPlainly(b *Board, r naive.Rule, g naive.Grid, generations int) field.Sum {
	w, h := int(g.Width)+2, int(g.Height)+2
	now, next := make([]uint8, w*h), make([]uint8, w*h)
	for span := range b.Scan(b.Owned.Window()) {
		for x := range span.Cells() {
			now[int(span.Y+1)*w+int(x+1)] = 1
		}
	}
	var table [512]uint8
	for n := range table {
		table[n] = r.Next(func(dx, dy int) uint8 { return uint8(n >> (4 - 3*dx - dy) & 1) })
	}
	for range generations {
		for i := range now {
			if x, y := i%w, i/w; x == 0 || y == 0 || x == w-1 || y == h-1 {
				if c, ok := g.Locate(naive.Cell{X: b.Owned.X + int64(x-1), Y: b.Owned.Y + int64(y-1)}); ok {
					now[i] = now[int(c.Y-b.Owned.Y+1)*w+int(c.X-b.Owned.X+1)]
				}
			}
		}
		for y := 1; y < h-1; y++ {
			for x, n := 0, 0; x < w; x++ {
				n = n<<3&511 | int(now[(y-1)*w+x]<<2|now[y*w+x]<<1|now[(y+1)*w+x])
				if x >= 2 {
					next[y*w+x-1] = table[n]
				}
			}
		}
		now, next = next, now
	}
	var sum field.Summer
	for y := 1; y < h-1; y++ {
		row := make([]uint64, field.Words(w))
		for x, state := range now[y*w+1 : (y+1)*w-1] {
			row[x/64] |= uint64(state) << (x % 64)
		}
		sum.Add(field.Span{Y: int64(y - 1), Bits: row})
	}
	return sum.Sum().Times(field.Weight(b.Owned.Window().X, b.Owned.Window().Y))
}

// These boards are large enough for deep passes, folding, loops within a row, and threads.
func TestLargeBoards(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, g := range []naive.Grid{
		naive.Torus(2051, 531), naive.Box(1024, 1101), naive.Torus(100, 100), naive.Torus(70011, 23), naive.Box(5, 250001), naive.Torus(17, 70001), naive.Twisted(1500, 900)[2],
	} {
		r, want := naive.RandomRule(random), field.Sum(0)
		for _, m := range enginetest.Machines() {
			t.Run(m.Name+"/"+g.Spelling, func(t *testing.T) {
				for _, threads := range []int{1, 3} {
					b := soupBoard(t, m, r, g, threads)
					if want == 0 {
						want = stepPlainly(b, r, g, 37)
					}
					for _, n := range []int64{1, 30, 6} {
						b.Step(n)
					}
					if b.Checksum() != want {
						t.Errorf("%.30s%s differs with %s on %d threads", r.Spelling, g.Spelling, m.Name, threads)
					}
				}
			})
		}
	}
}

func TestMemoryIsAboutOneBitACell(t *testing.T) {
	for _, m := range enginetest.Machines() {
		for g, most := range map[[2]int64]float64{{65536, 65536}: 1.04, {1, 1e8}: 1.04, {7, 1e8}: 1.04, {1000, 1e6}: 1.15, {1e8, 1}: 5.1} {
			s := enginetest.Spec(t, m, naive.Life(), naive.Torus(g[0], g[1]))
			if bits := 8 * Kind(m).Estimate(s, engine.Size{}).Bytes / float64(g[0]*g[1]); bits > most {
				t.Errorf("%s: a board of %v takes %.2f bits a cell", m.Name, g, bits)
			}
		}
	}
}

func BenchmarkBoard(b *testing.B) {
	for _, m := range kernel.Machines() {
		for _, g := range []naive.Grid{
			naive.Torus(100, 100), naive.Torus(256, 256), naive.Torus(500, 500), naive.Torus(1000, 1000), naive.Torus(4096, 4096),
			naive.Torus(4099, 4093), naive.Box(4096, 4096), naive.Torus(32768, 32768),
		} {
			b.Run(fmt.Sprint(m.Name, "/", g.Spelling), func(b *testing.B) {
				board := soupBoard(b, m, naive.Life(), g, 1)
				n := max(int64(board.depth), 1<<28/(g.Width*g.Height))
				for b.Loop() {
					board.Step(n)
				}
				b.ReportMetric(float64(n*g.Width*g.Height)*float64(b.N)/b.Elapsed().Seconds()/1e9, "Gcells/s")
			})
		}
	}
}
