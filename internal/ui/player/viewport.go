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

const maxZoom = 6

// A viewport is a screen over the plane. A cell is a power of two pixels, so that panning never changes how cells
// fall into pixels.
type viewport struct {
	Size    image.Point // in pixels
	Grain   image.Point // the view moves by multiples of this, so that cells line up with a terminal's characters
	FitZoom int         // the closest that fitting goes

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

func floor(a *big.Rat) *big.Int { return new(big.Int).Div(a.Num(), a.Denom()) }

// shifted returns ⌊a·2^shift⌋.
func shifted(a *big.Int, shift int) *big.Int {
	if shift < 0 {
		return new(big.Int).Rsh(a, uint(-shift))
	}
	return new(big.Int).Lsh(a, uint(shift))
}

func (v *viewport) rectangle() image.Rectangle { return image.Rectangle{Max: v.Size} }

// corner returns the screen's top-left pixel, counted from the origin.
func (v *viewport) corner() (left, top *big.Int) {
	along := func(middle *big.Rat, size, grain int) *big.Int {
		unit := big.NewInt(int64(max(grain, 1)))
		pixel := field.Plus(floor(scaled(middle, v.zoom)), -int64(size/2))
		return pixel.Mul(pixel.Div(pixel, unit), unit)
	}
	return along(v.x, v.Size.X, v.Grain.X), along(v.y, v.Size.Y, v.Grain.Y)
}

// cellAt returns the cell at the top left of a pixel.
func (v *viewport) cellAt(pixel image.Point) (x, y *big.Int) {
	left, top := v.corner()
	return shifted(field.Plus(left, int64(pixel.X)), -v.zoom), shifted(field.Plus(top, int64(pixel.Y)), -v.zoom)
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
	return image.Pt(along(x, left), along(y, top))
}

// pixels returns the pixels that show a box.
func (v *viewport) pixels(b cells.Box) image.Rectangle {
	if b.Empty() {
		return image.Rectangle{}
	}
	last, side := v.pixelOf(field.Plus(new(big.Int).Add(b.X, b.Width), -1), field.Plus(new(big.Int).Add(b.Y, b.Height), -1)), 1<<max(v.zoom, 0)
	return image.Rectangle{Min: v.pixelOf(b.X, b.Y), Max: last.Add(image.Pt(side, side))}
}

// holds reports whether all of a box is on the screen.
func (v *viewport) holds(b cells.Box) bool { return !b.Empty() && v.pixels(b).In(v.rectangle()) }

// isWithin reports whether a box would cover no more than some pixels, wherever it lies.
func (v *viewport) isWithin(b cells.Box, size image.Point) bool {
	fits := func(side *big.Int, pixels int) bool { return shifted(side, v.zoom).Cmp(big.NewInt(int64(pixels))) <= 0 }
	return !b.Empty() && fits(b.Width, size.X) && fits(b.Height, size.Y)
}

func (v *viewport) couldHold(b cells.Box) bool { return v.isWithin(b, v.Size) }

// isSpeck reports whether a box is small because the view is distant.
func (v *viewport) isSpeck(b cells.Box, side int) bool {
	return v.zoom < 0 && v.isWithin(b, image.Pt(side, side))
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

// samples returns the view that has one pixel for each sample of a part of the screen, and where it starts.
func (v *viewport) samples(part image.Rectangle) (picture.View, image.Point) {
	x, y := v.cellAt(part.Min)
	corner, side := v.pixelOf(x, y), 1<<max(v.zoom, 0)
	size := part.Max.Sub(corner).Add(image.Pt(side-1, side-1)).Div(side)
	step := scaled(big.NewRat(1, 1), max(-v.zoom, 0))
	return picture.View{X: new(big.Rat).SetInt(x), Y: new(big.Rat).SetInt(y), Step: step, Width: max(size.X, 1), Height: max(size.Y, 1)}, corner
}

func (v *viewport) pan(by image.Point) {
	v.x.Add(v.x, scaled(big.NewRat(int64(by.X), 1), -v.zoom))
	v.y.Add(v.y, scaled(big.NewRat(int64(by.Y), 1), -v.zoom))
}

func (v *viewport) zoomAt(doublings int, at image.Point) {
	offset := at.Sub(v.Size.Div(2))
	v.pan(offset)
	v.zoom = limitedZoom(v.zoom + doublings)
	v.pan(offset.Mul(-1))
}

func limitedZoom(zoom int) int { return min(max(zoom, -quad.MaxLevel), maxZoom) }

// zoomAround keeps the very middle of a box where it is on the screen.
func (v *viewport) zoomAround(doublings int, b cells.Box) {
	zoom := limitedZoom(v.zoom + doublings)
	x, y := picture.Middle(b)
	v.x.Add(x, scaled(new(big.Rat).Sub(v.x, x), v.zoom-zoom))
	v.y.Add(y, scaled(new(big.Rat).Sub(v.y, y), v.zoom-zoom))
	v.zoom = zoom
}

func (v *viewport) centre(b cells.Box) { v.x, v.y = picture.Middle(b) }

// show fits a box into the screen.
func (v *viewport) show(b cells.Box) {
	if b.Empty() {
		b = cells.Rect(0, 0, 1, 1)
	}
	v.centre(b)
	step := picture.FittingStep(b, max(v.Size.X-2*v.Grain.X, 1), max(v.Size.Y-2*v.Grain.Y, 1))
	v.zoom = min(step.Denom().BitLen()-step.Num().BitLen(), v.FitZoom)
	if scaled(step, v.zoom).Cmp(big.NewRat(1, 1)) > 0 {
		v.zoom--
	}
}

// follow keeps a box on the screen, with room for it to grow. Unless it keeps the zoom, it also keeps the box large.
func (v *viewport) follow(b cells.Box, keepsZoom bool) {
	switch small := v.zoom < v.FitZoom && v.isWithin(b, v.Size.Div(4)); {
	case b.Empty(), v.holds(b) && (keepsZoom || !small):
	case keepsZoom:
		pixels := v.pixels(b)
		middle := pixels.Min.Add(pixels.Max).Div(2)
		if v.couldHold(b) || !middle.In(image.Rectangle{Min: v.Size.Div(4), Max: v.Size.Mul(3).Div(4)}) {
			v.centre(b)
		}
	default:
		v.show(b)
		if !v.isWithin(b, v.Size.Mul(7).Div(8)) {
			v.zoom--
		}
	}
}
