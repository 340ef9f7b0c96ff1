// Package naive is the oracle of the tests: Life in the plainest possible way, too short to be wrong.
package naive

import (
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/life/life/internal/field"
	"github.com/life/life/rule"
)

// A Cell is a place.
type Cell struct{ X, Y int64 }

// Cells is a set of live cells. On an unbounded grid it holds the cells that differ from the background.
type Cells map[Cell]bool

// Step returns the cells n generations after the given one.
func (c Cells) Step(r rule.Rule, generation, n int) Cells {
	for g := generation; g < generation+n; g++ {
		if w, h := r.Grid().Size(); w > 0 && h > 0 {
			c = c.stepBoard(r, field.Centred(w, h))
		} else {
			c = c.stepUnbounded(r, g)
		}
	}
	return c
}

func (c Cells) next(r rule.Rule, at Cell, background uint8) uint8 {
	var square [3][3]uint8
	for i := range int64(9) {
		square[i/3][i%3] = background
		if x, y, ok := r.Grid().Locate(at.X+i%3-1, at.Y+i/3-1); ok && c[Cell{x, y}] {
			square[i/3][i%3] ^= 1
		}
	}
	return r.Next(square)
}

func (c Cells) stepBoard(r rule.Rule, board field.Rect) Cells {
	next := Cells{}
	for y := board.Y; y < board.Y+board.H; y++ {
		for x := board.X; x < board.X+board.W; x++ {
			if c.next(r, Cell{x, y}, 0) == 1 {
				next[Cell{x, y}] = true
			}
		}
	}
	return next
}

func (c Cells) stepUnbounded(r rule.Rule, generation int) Cells {
	// Empty space is whatever an empty plane has become, except that space which stays alive always was.
	background := func(g int) uint8 { return Cells{}.next(r, Cell{}, 0) & (uint8(g%2) | Cells{}.next(r, Cell{}, 1)) }
	candidates, next := Cells{}, Cells{}
	for cell := range c {
		for i := range int64(9) {
			if x, y, ok := r.Grid().Locate(cell.X+i%3-1, cell.Y+i/3-1); ok {
				candidates[Cell{x, y}] = true
			}
		}
	}
	now, then := background(generation), background(generation+1)
	for cell := range candidates {
		if c.next(r, cell, now) != then {
			next[cell] = true
		}
	}
	return next
}

// Soup returns random cells inside r.
func Soup(random *rand.Rand, r field.Rect) Cells {
	c := Cells{}
	for i := range r.W * r.H {
		if random.IntN(5) < 2 {
			c[Cell{r.X + i%r.W, r.Y + i/r.W}] = true
		}
	}
	return c
}

// Spans yields each cell as a span, in reading order.
func (c Cells) Spans(yield func(field.Span) bool) {
	for _, cell := range slices.SortedFunc(maps.Keys(c), func(a, b Cell) int {
		if a.Y != b.Y {
			return int(min(max(a.Y-b.Y, -1), 1))
		}
		return int(min(max(a.X-b.X, -1), 1))
	}) {
		if !yield(field.Span{X: cell.X, Y: cell.Y, Bits: []uint64{1}}) {
			return
		}
	}
}

// Of returns the live cells of a field.
func Of(f field.Field) Cells {
	c := Cells{}
	bounds, _ := field.RectOf(f.Bounds())
	for span := range f.Scan(bounds.Window()) {
		for x := range span.Cells() {
			c[Cell{bounds.X + x, bounds.Y + span.Y}] = true
		}
	}
	return c
}

// Check fails the test unless every way of reading f gives these cells.
func (c Cells) Check(t testing.TB, f field.Field) {
	t.Helper()
	if got := Of(f); !maps.Equal(got, c) {
		t.Fatalf("got %d cells in %v, want %d others", len(got), f.Bounds(), len(c))
	}
	var bounds field.Rect
	var sum field.Sum
	for cell := range c {
		bounds = bounds.Union(field.Rect{X: cell.X, Y: cell.Y, W: 1, H: 1})
		sum = sum.Plus(field.Weight(big.NewInt(cell.X), big.NewInt(cell.Y)))
	}
	if f.Population().Int64() != int64(len(c)) || f.Bounds().String() != bounds.Box().String() || f.Checksum() != sum {
		t.Fatalf("population %v, bounds %v, checksum %v; want %d, %v, %v", f.Population(), f.Bounds(), f.Checksum(), len(c), bounds.Box(), sum)
	}
	c.checkWindow(t, f, field.Rect{X: bounds.X + bounds.W/3, Y: bounds.Y + bounds.H/4, W: bounds.W/2 + 1, H: bounds.H/2 + 1})
	for _, unit := range []uint{0, 5, 6} {
		c.checkCount(t, f, unit)
	}
}

func (c Cells) checkWindow(t testing.TB, f field.Field, window field.Rect) {
	t.Helper()
	left := maps.Clone(c)
	maps.DeleteFunc(left, func(cell Cell, _ bool) bool { return !window.Holds(cell.X, cell.Y) })
	for span := range f.Scan(window.Window()) {
		for x := range span.Cells() {
			cell := Cell{window.X + x, window.Y + span.Y}
			if !left[cell] {
				t.Fatalf("a scan of %v gave %v, which is dead, outside or repeated", window, cell)
			}
			delete(left, cell)
		}
	}
	if len(left) > 0 {
		t.Fatalf("a scan of %v missed %d cells", window, len(left))
	}
}

func (c Cells) checkCount(t testing.TB, f field.Field, unit uint) {
	t.Helper()
	edges := []int64{0, 3, 7, 10, 14, 17, 90}
	mesh := field.Mesh{Unit: unit, X: big.NewInt(-10), Y: big.NewInt(-7), Cols: edges, Rows: edges, Bins: make([]float32, 36)}
	f.Count(&mesh)
	want := make([]float32, len(mesh.Bins))
	for cell := range c {
		if x, y := cell.X>>unit+10, (cell.Y-1)>>unit+7; mesh.Extent().Holds(x, y) {
			want[6*field.Bin(edges, y)+field.Bin(edges, x)] += field.Share(1, int(unit))
		}
	}
	if !slices.Equal(mesh.Bins, want) {
		t.Fatalf("counted %v in blocks of 2^%d, want %v", mesh.Bins, unit, want)
	}
}
