// Package field is the common language of engines, file formats and pictures.
//
// Whatever holds cells is a [Field]. Cells travel as [Span]s, pieces of one row, in reading order. Nothing here needs
// more than a row in memory, so a board can pass from file to engine to file without a second copy of it.
package field

import (
	"iter"
	"math/big"

	"github.com/life/life/cells"
)

// A Field is a set of live cells that can be read.
type Field interface {
	// Population returns the number of live cells.
	Population() *big.Int
	// Bounds returns the smallest box around the live cells.
	Bounds() cells.Box
	// Checksum returns the [Sum] of the live cells.
	Checksum() Sum
	// Scan yields the live cells inside the window in reading order, placed relative to its top-left cell.
	// The spans do not overlap, and each is valid until the next one comes.
	Scan(Window) iter.Seq[Span]
	// Count adds the live cells to the bins of the mesh that they lie in.
	Count(*Mesh)
}

// Reach bounds the coordinates that are kept in an int64, leaving room to add and subtract them.
const Reach = 1 << 60

// A Rect is a rectangle of cells in ordinary integers.
type Rect struct{ X, Y, W, H int64 }

// Centred returns the rectangle of a w×h board.
func Centred(w, h int64) Rect { return Rect{-(w / 2), -(h / 2), w, h} }

// Empty reports whether r holds no cell.
func (r Rect) Empty() bool { return r.W <= 0 || r.H <= 0 }

// Holds reports whether the cell lies in r.
func (r Rect) Holds(x, y int64) bool { return r.X <= x && x < r.X+r.W && r.Y <= y && y < r.Y+r.H }

// Intersect returns the cells that lie in both rectangles.
func (r Rect) Intersect(s Rect) Rect {
	x, y := max(r.X, s.X), max(r.Y, s.Y)
	right, bottom := min(r.X+r.W, s.X+s.W), min(r.Y+r.H, s.Y+s.H)
	if right <= x || bottom <= y {
		return Rect{}
	}
	return Rect{x, y, right - x, bottom - y}
}

// Union returns the smallest rectangle that holds both.
func (r Rect) Union(s Rect) Rect {
	if r.Empty() {
		return s
	}
	if s.Empty() {
		return r
	}
	x, y := min(r.X, s.X), min(r.Y, s.Y)
	return Rect{x, y, max(r.X+r.W, s.X+s.W) - x, max(r.Y+r.H, s.Y+s.H) - y}
}

// Moved returns r shifted right by dx and down by dy.
func (r Rect) Moved(dx, dy int64) Rect { return Rect{r.X + dx, r.Y + dy, r.W, r.H} }

// Grown returns r with a margin on every side.
func (r Rect) Grown(margin int64) Rect {
	return Rect{r.X - margin, r.Y - margin, r.W + 2*margin, r.H + 2*margin}
}

// Box returns r in big numbers.
func (r Rect) Box() cells.Box {
	if r.Empty() {
		return cells.Box{}
	}
	return cells.Rect(r.X, r.Y, r.W, r.H)
}

// Window returns r as a window.
func (r Rect) Window() Window { return Window{big.NewInt(r.X), big.NewInt(r.Y), r.W, r.H} }

// RectOf returns b in ordinary integers, if it lies within [Reach] of the origin.
func RectOf(b cells.Box) (Rect, bool) {
	w, ok := WindowOf(b)
	if !ok {
		return Rect{}, false
	}
	r := w.Near()
	return r, b.Empty() || !r.Empty() && r.Intersect(Centred(2*Reach, 2*Reach)) == r
}

// A Window is a rectangle with sides of up to 2·[Reach] cells, at any distance from the origin.
type Window struct {
	X, Y *big.Int
	W, H int64
}

// WindowOf returns b as a window, if it is small enough.
func WindowOf(b cells.Box) (Window, bool) {
	if b.Empty() {
		return Rect{}.Window(), true
	}
	if b.Width.Cmp(big.NewInt(2*Reach)) > 0 || b.Height.Cmp(big.NewInt(2*Reach)) > 0 {
		return Window{}, false
	}
	return Window{b.X, b.Y, b.Width.Int64(), b.Height.Int64()}, true
}

// Near returns w in ordinary integers, or an empty rectangle if it is too far out to hold a cell within [Reach].
func (w Window) Near() Rect {
	if w.X.BitLen() > 62 || w.Y.BitLen() > 62 {
		return Rect{}
	}
	return Rect{w.X.Int64(), w.Y.Int64(), w.W, w.H}
}

// Plus returns a + b.
func Plus(a *big.Int, b int64) *big.Int {
	sum := big.NewInt(b)
	return sum.Add(sum, a)
}

// Pow2 returns 2^exponent, which must not be negative.
func Pow2(exponent int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(exponent)) }

// AtMost returns the smaller of n and limit.
func AtMost(n *big.Int, limit int64) int64 {
	if n.IsInt64() {
		return min(n.Int64(), limit)
	}
	return limit
}

// Alive reports whether one cell of f is alive.
func Alive(f Field, x, y *big.Int) bool {
	for span := range f.Scan(Window{x, y, 1, 1}) {
		if span.Population() > 0 {
			return true
		}
	}
	return false
}
