package field

import (
	"math/big"

	"github.com/life/life/cells"
	"github.com/life/life/rule"
)

// Reach bounds the coordinates that are kept in an int64, leaving room to add and subtract them.
const Reach = 1 << 60

// A Rect is a rectangle of cells in ordinary integers.
type Rect struct{ X, Y, W, H int64 }

// Centred returns the rectangle of a w×h board.
func Centred(w, h int64) Rect { return Rect{-(w / 2), -(h / 2), w, h} }

// Board returns the cells of a grid that is finite both ways.
func Board(g rule.Grid) (r Rect, finite bool) {
	r = Centred(g.Size())
	return r, !r.Empty()
}

// Finite reports whether grid g ends in both directions.
func Finite(g rule.Grid) bool { return !Centred(g.Size()).Empty() }

// TorusOrBox reports whether a grid is a plain torus or a box, and none of the others that Golly has.
func TorusOrBox(g rule.Grid) bool { return g == rule.Torus(g.Size()) || g == rule.Box(g.Size()) }

// Bounded reports whether a grid has an edge.
func Bounded(g rule.Grid) bool {
	width, height := g.Size()
	return width != 0 || height != 0
}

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
func (r Rect) Window() Window { return Window{X: big.NewInt(r.X), Y: big.NewInt(r.Y), W: r.W, H: r.H} }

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
	X, Y  *big.Int
	W, H  int64
	Layer Layer
}

// On returns the same rectangle on another layer.
func (w Window) On(l Layer) Window {
	w.Layer = l
	return w
}

// WindowOf returns b as a window, if it is small enough.
func WindowOf(b cells.Box) (Window, bool) {
	if b.Empty() {
		return Rect{}.Window(), true
	}
	if b.Width.Cmp(big.NewInt(2*Reach)) > 0 || b.Height.Cmp(big.NewInt(2*Reach)) > 0 {
		return Window{}, false
	}
	return Window{X: b.X, Y: b.Y, W: b.Width.Int64(), H: b.Height.Int64()}, true
}

// Near returns w in ordinary integers, or an empty rectangle if it is too far out to hold a cell within [Reach].
func (w Window) Near() Rect {
	if w.X.BitLen() > 62 || w.Y.BitLen() > 62 {
		return Rect{}
	}
	return Rect{w.X.Int64(), w.Y.Int64(), w.W, w.H}
}
