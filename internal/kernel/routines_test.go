package kernel_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/life/life/internal/engine/enginetest"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/kernel/asm"
	"github.com/life/life/internal/naive"
	"github.com/life/life/internal/sys/mem"
)

// A subject is a kernel, and the oracle's rule that it was compiled from.
type subject struct {
	*testing.T
	*kernel.Kernel
	rule   naive.Rule
	random *rand.Rand
}

// rules returns some of every family.
func rules() []naive.Rule {
	all := []naive.Rule{
		naive.Life(), naive.JustFriends(), naive.Counting("2", "34", "H"), naive.Counting("13", "024", "V"),
		naive.Counting("0123", "56", ""), naive.Generations("2", "345", 5),
		enginetest.Tables()[0], enginetest.Tables()[2], enginetest.Tables()[3],
	}
	random, tables := rand.New(rand.NewPCG(1, 2)), 0
	for tables == 0 || len(all) < 20 && !testing.Short() {
		r := naive.RandomRule(random)
		if r.Spelling[:3] == "MAP" {
			tables++
		} else if testing.Short() {
			continue
		}
		all = append(all, r)
	}
	return all
}

// forEach runs a test for each rule and instruction set.
func forEach(t *testing.T, g naive.Grid, test func(subject)) {
	for _, m := range enginetest.Machines() {
		for i, r := range rules() {
			t.Run(fmt.Sprintf("%s/%.16s", m.Name, r.Spelling), func(t *testing.T) {
				test(subject{t, enginetest.Kernel(t, m, r, g), r, rand.New(rand.NewPCG(uint64(i), 3))})
			})
		}
	}
}

// eachBit visits each plane of each cell of a rectangle.
func (s subject) eachBit(r field.Rect, visit func(c naive.Cell, plane int)) {
	for i := range r.W * r.H {
		for plane := range s.Planes {
			visit(naive.Cell{X: r.X + i%r.W, Y: r.Y + i/r.W}, plane)
		}
	}
}

func (s subject) compare(what string, r field.Rect, want naive.Cells, bit func(c naive.Cell, plane int) uint8) {
	s.Helper()
	s.eachBit(r, func(c naive.Cell, plane int) {
		if got := bit(c, plane); got != want[c]>>plane&1 {
			s.Fatalf("%s: plane %d of %v is %d", what, plane, c, got)
		}
	})
}

func TestRows(t *testing.T) {
	forEach(t, naive.Box(1, 1), func(s subject) {
		bits := 64 * s.Machine.Lanes
		span := bits >> s.random.IntN(6)
		s.rows(kernel.Layout{Width: int64(bits), Span: bits, Wrap: true})
		s.rows(kernel.Layout{Width: 1 + s.random.Int64N(int64(4*span)), Span: span, Wrap: s.random.IntN(2) == 0})
		s.rows(kernel.Layout{Width: 400 + s.random.Int64N(800), Span: 4, Wrap: s.random.IntN(2) == 0}) // it has loops
	})
}

// rows steps one of the boards that lie side by side, in each direction. All the other bits are noise.
func (s subject) rows(l kernel.Layout) {
	height := int64(3 + s.random.IntN(2)*s.Machine.Abreast)
	board, grid := field.Centred(l.Width, height+4), naive.Box
	if l.Wrap {
		grid = naive.Torus
	}
	rowWords, firstBit := s.Planes*l.Vectors()*s.Machine.Lanes, s.random.IntN(64*s.Machine.Lanes)/l.Span*l.Span
	routine := s.Rows(l, guarded[uint64](s, (s.Drift(l)+3)*rowWords, true))
	want := naive.Soup(s.random, board, s.States)
	for _, direction := range []int{1, -1} {
		count, first := int(board.H)-2, s.Drift(l)
		top := first - 1 // the row in memory of the board's first
		if direction < 0 {
			top, first = 0, count
		}
		cells := guarded[uint64](s, (int(board.H)+s.Drift(l)-1)*rowWords, s.random.IntN(2) == 0)
		for i := range cells {
			cells[i] = s.random.Uint64()
		}
		place := func(c naive.Cell, plane int) (*uint64, int) {
			j, k := int(c.X-board.X)%l.Vectors(), firstBit+int(c.X-board.X)/l.Vectors()
			return &cells[(top+int(c.Y-board.Y))*rowWords+(plane*l.Vectors()+j)*s.Machine.Lanes+k/64], k % 64
		}
		s.eachBit(board, func(c naive.Cell, plane int) {
			word, bit := place(c, plane)
			*word = *word&^(1<<bit) | uint64(want[c]>>plane&1)<<bit
		})
		routine.Step(new(asm.Frame), cells, first, count, direction)
		want, top = want.Step(s.rule, grid(board.W, board.H), 0, 1), top-direction*s.Drift(l)
		inner := field.Rect{X: board.X, Y: board.Y + 1, W: board.W, H: int64(count)}
		s.compare(fmt.Sprintf("%+v, direction %d", l, direction), inner, want, func(c naive.Cell, plane int) uint8 {
			word, bit := place(c, plane)
			return uint8(*word >> bit & 1)
		})
	}
}

func TestSquares(t *testing.T) {
	forEach(t, naive.Grid{}, func(s subject) {
		routine, square := s.Squares(), field.Rect{W: 64, H: 64}
		for generation := range 2 {
			soup, planes := naive.Soup(s.random, square, s.States), guarded[kernel.Square](s, s.Planes, generation == 0)
			s.eachBit(square, func(c naive.Cell, plane int) { planes[plane][routine.Order[c.Y]] |= uint64(soup[c]>>plane&1) << c.X })
			generations := 1 + 2*generation
			routine.Step(new(asm.Frame), planes, generations, generation == 1)
			spoilt := int64(generations)
			inner := field.Rect{X: spoilt, Y: spoilt, W: 64 - 2*spoilt, H: 64 - 2*spoilt}
			s.compare(fmt.Sprint("from generation ", generation), inner, soup.Step(s.rule, naive.Grid{}, generation, generations), func(c naive.Cell, plane int) uint8 {
				return uint8(planes[plane][routine.Order[c.Y]] >> c.X & 1)
			})
		}
	})
}

func TestTiles(t *testing.T) {
	forEach(t, naive.Grid{}, func(s subject) {
		most := kernel.TileMargin
		s.tiles(most, 0, field.Rect{X: 18, Y: 18, W: 36, H: 36})
		s.tiles(1+s.random.IntN(most), 1, field.Rect{X: 16 + s.random.Int64N(32), Y: 16 + s.random.Int64N(32), W: 8, H: 8})
	})
}

// tiles steps the middle one of nine tiles, which lie in memory in any order, from a generation that is 0 or 1.
func (s subject) tiles(generations, from int, r field.Rect) {
	const side, margin = kernel.TileSide, kernel.TileMargin
	cells, around := guarded[kernel.Tile](s, 9*2*s.Planes, from == 0), guarded[kernel.Around](s, 9, from == 0)
	jobs, numbers, order := guarded[kernel.Job](s, 1, from == 0), s.random.Perm(9), s.TileOrder()
	jobs[0] = kernel.Job{Tile: uint32(numbers[4]), Changed: 1<<64 - 1}
	for i, number := range numbers {
		around[numbers[4]][i] = uint32(number)
	}
	row := func(c naive.Cell, plane, which int) *uint32 {
		return &cells[(2*numbers[c.Y/side*3+c.X/side]+which)*s.Planes+plane][order[margin+c.Y%side]]
	}
	soup := naive.Soup(s.random, r, s.States)
	s.eachBit(r, func(c naive.Cell, plane int) { *row(c, plane, from) |= uint32(soup[c]>>plane&1) << (margin + c.X%side) })
	s.Tiles(generations, from == 1).Step(new(asm.Frame), jobs, around, cells, from)

	want, middle := soup.Step(s.rule, naive.Grid{}, from, generations), field.Rect{X: side, Y: side, W: side, H: side}
	s.compare(fmt.Sprint(generations, " generations"), middle, want, func(c naive.Cell, plane int) uint8 {
		return uint8(*row(c, plane, 1-from) >> (margin + c.X%side) & 1)
	})

	// A tile must be woken if a cell within its margin has changed.
	woken, reported := map[int]bool{}, map[int]bool{}
	for i, border := range s.TileBorders() {
		x, y := int64(i%3*side), int64(i/3*side)
		s.eachBit(middle, func(c naive.Cell, _ int) {
			if soup[c] != want[c] && x-margin <= c.X && c.X < x+side+margin && y-margin <= c.Y && c.Y < y+side+margin {
				woken[i] = true
			}
		})
		if jobs[0].Changed&border != 0 {
			reported[i] = true
		}
	}
	if !maps.Equal(reported, woken) {
		s.Errorf("changes are reported for tiles %v, want %v", reported, woken)
	}
}

func BenchmarkKernel(b *testing.B) {
	const width, height = 4096, 32 // for the first-level cache
	for _, m := range kernel.Machines() {
		for _, r := range rules()[:5] {
			b.Run(m.Name+"/"+r.Spelling, func(b *testing.B) {
				k, l := enginetest.Kernel(b, m, r, naive.Torus(width, height)), kernel.Layout{Width: width, Span: 64 * m.Lanes, Wrap: true}
				cells, frame := guarded[uint64](b, (height+k.Drift(l)+1)*width/64, false), new(asm.Frame)
				routine := k.Rows(l, cells)
				for b.Loop() {
					routine.Step(frame, cells, k.Drift(l), height, 1)
				}
				b.ReportMetric(float64(b.N)*width*height/b.Elapsed().Seconds()/1e9, "Gcells/s")
			})
		}
	}
}

func BenchmarkTiles(b *testing.B) {
	const count = 64 // for the first-level cache
	for _, m := range kernel.Machines() {
		b.Run(m.Name, func(b *testing.B) {
			routine, frame := enginetest.Kernel(b, m, naive.Life(), naive.Grid{}).Tiles(kernel.TileMargin, false), new(asm.Frame)
			jobs, around, cells := make([]kernel.Job, count), make([]kernel.Around, count), mem.Aligned[kernel.Tile](2*count)
			for i := range jobs {
				jobs[i].Tile = uint32(i)
			}
			for b.Loop() {
				routine.Step(frame, jobs, around, cells, 0)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/tile")
		})
	}
}
