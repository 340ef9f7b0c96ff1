package player

import (
	"image"
	"math/big"

	"github.com/life/life/cells"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/quad"
	"github.com/life/life/rule"
)

// A Screen is what a viewer draws on.
type Screen struct {
	Size    image.Point // in pixels
	Grain   image.Point // the view moves by multiples of this, so that cells line up with a terminal's characters
	FitZoom int         // the closest that fitting goes
}

const maxZoom = 6

// A viewport is a screen over the plane. A cell is a power of two pixels, so that panning never changes how cells
// fall into pixels.
type viewport struct {
	Screen
	x, y *big.Rat // the middle, in cells. It is exact, so zooming out and in again comes back to the same place
	zoom int      // the log2 of the pixels a cell
}

// scaled returns a·2^shift.
func scaled(a *big.Rat, shift int) *big.Rat {
	factor := new(big.Rat).SetInt(field.Pow2(max(shift, -shift)))
	if shift < 0 {
		factor.Inv(factor)
	}
	return factor.Mul(factor, a)
}

// shifted returns ⌊a·2^shift⌋.
func shifted(a *big.Int, shift int) *big.Int {
	if shift < 0 {
		return new(big.Int).Rsh(a, uint(-shift))
	}
	return new(big.Int).Lsh(a, uint(shift))
}

// corner returns the screen's top-left pixel, counted from the origin.
func (v *viewport) corner() (left, top *big.Int) {
	along := func(middle *big.Rat, size, grain int) *big.Int {
		at, unit := scaled(middle, v.zoom), big.NewInt(int64(max(grain, 1)))
		pixel := field.Plus(new(big.Int).Div(at.Num(), at.Denom()), -int64(size/2))
		return pixel.Mul(pixel.Div(pixel, unit), unit)
	}
	return along(v.x, v.Size.X, v.Grain.X), along(v.y, v.Size.Y, v.Grain.Y)
}

// rowOffset lines the pixels of a distant view up with the squares of a quadtree, which start one row down.
func (v *viewport) rowOffset() int64 {
	if v.zoom < 0 {
		return 1
	}
	return 0
}

// cellAt returns the cell at the top left of a pixel.
func (v *viewport) cellAt(pixel image.Point) (x, y *big.Int) {
	left, top := v.corner()
	return shifted(field.Plus(left, int64(pixel.X)), -v.zoom), field.Plus(shifted(field.Plus(top, int64(pixel.Y)), -v.zoom), v.rowOffset())
}

// pixelOf returns the pixel at the top left of a cell, or if that is far off the screen, a nearer one on the same side.
func (v *viewport) pixelOf(x, y *big.Int) image.Point {
	along := func(cell, corner *big.Int) int {
		pixel := shifted(cell, v.zoom)
		if pixel.Sub(pixel, corner); pixel.BitLen() > 20 {
			return pixel.Sign() << 20
		}
		return int(pixel.Int64())
	}
	left, top := v.corner()
	return image.Pt(along(x, left), along(field.Plus(y, -v.rowOffset()), top))
}

// pixels returns the pixels that show a box.
func (v *viewport) pixels(b cells.Box) image.Rectangle {
	last, side := v.pixelOf(field.Plus(new(big.Int).Add(b.X, b.Width), -1), field.Plus(new(big.Int).Add(b.Y, b.Height), -1)), 1<<max(v.zoom, 0)
	return image.Rectangle{Min: v.pixelOf(b.X, b.Y), Max: last.Add(image.Pt(side, side))}
}

// board returns the pixels of a grid, which reach off the screen where it is unbounded.
func (v *viewport) board(g rule.Grid) image.Rectangle {
	width, height := g.Size()
	r := v.pixels(field.Centred(max(width, 1), max(height, 1)).Box())
	if width == 0 {
		r.Min.X, r.Max.X = -1<<20, 1<<20
	}
	if height == 0 {
		r.Min.Y, r.Max.Y = -1<<20, 1<<20
	}
	return r
}

// samples returns the view that has one pixel for each sample of a frame, and where on the screen it starts.
func (v *viewport) samples() (picture.View, image.Point) {
	x, y := v.cellAt(image.Point{})
	corner, side := v.pixelOf(x, y), 1<<max(v.zoom, 0)
	size := v.Size.Sub(corner).Add(image.Pt(side-1, side-1)).Div(side)
	step := scaled(big.NewRat(1, 1), max(-v.zoom, 0))
	return picture.View{X: new(big.Rat).SetInt(x), Y: new(big.Rat).SetInt(y), Step: step, Width: size.X, Height: size.Y}, corner
}

func (v *viewport) pan(by image.Point) {
	v.x.Add(v.x, scaled(big.NewRat(int64(by.X), 1), -v.zoom))
	v.y.Add(v.y, scaled(big.NewRat(int64(by.Y), 1), -v.zoom))
}

func (v *viewport) zoomAt(doublings int, at image.Point) {
	offset := at.Sub(v.Size.Div(2))
	v.pan(offset)
	v.zoom = min(max(v.zoom+doublings, -quad.MaxLevel), maxZoom)
	v.pan(offset.Mul(-1))
}

// show fits a box into the screen.
func (v *viewport) show(b cells.Box) {
	if b.Empty() {
		b = cells.Rect(0, 0, 1, 1)
	}
	v.x, v.y = picture.Middle(b)
	step := picture.FittingStep(b, max(v.Size.X-2*v.Grain.X, 1), max(v.Size.Y-2*v.Grain.Y, 1))
	v.zoom = min(step.Denom().BitLen()-step.Num().BitLen(), v.FitZoom)
	if scaled(step, v.zoom).Cmp(big.NewRat(1, 1)) > 0 {
		v.zoom--
	}
}

// keepInSight shows a box if some of it is off the screen, with room for it to grow.
func (v *viewport) keepInSight(b cells.Box) {
	if b.Empty() || v.pixels(b).In(image.Rectangle{Max: v.Size}) {
		return
	}
	zoom := v.zoom
	v.show(b)
	v.zoom = min(v.zoom, zoom)
	if size := v.pixels(b).Size(); size.X > v.Size.X*7/8 || size.Y > v.Size.Y*7/8 {
		v.zoom--
	}
}
