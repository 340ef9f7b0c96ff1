package frames

import (
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"

	"github.com/life/life/internal/sys/tint"
)

const (
	// A small board is enlarged to about leastPixels on its longer side, and a large one reduced to mostPixels.
	leastPixels, mostPixels = 800, 2048
	// A few wrong cells each get a ring, which is this many pixels from them, so that they can be found.
	mostRings, ringMargin, ringWidth = 20, 12, 2
	ringInk                          = 4 // in the palette, after the marks
)

// writePicture draws the last frame that was compared, in greys. A cell that should be dead is red, and one that
// should be alive is blue. Where cells share a pixel, a wrong one shows.
func (v *Verdict) writePicture(w io.Writer) error {
	var inks color.Palette
	for _, ink := range tint.Hexes(0xffffff, 0xc4c4c4, 0x0060df, 0xe0301e, 0x000000) { // by [Verdict.markAt]
		inks = append(inks, ink)
	}
	side := max(v.got.width, v.got.height)
	pixelsPerCell, cellsPerPixel := ceilDiv(leastPixels, side), ceilDiv(side, mostPixels)
	picture := image.NewPaletted(image.Rect(0, 0, ceilDiv(v.got.width*pixelsPerCell, cellsPerPixel), ceilDiv(v.got.height*pixelsPerCell, cellsPerPixel)), inks)
	pixelsOf := func(y, x int) image.Rectangle {
		return image.Rect(0, 0, pixelsPerCell, pixelsPerCell).Add(image.Pt(x, y).Mul(pixelsPerCell).Div(cellsPerPixel))
	}
	paint := func(y, x int) {
		pixels, mark := pixelsOf(y, x), v.markAt(y, x)
		for i := range pixelsPerCell * pixelsPerCell {
			picture.SetColorIndex(pixels.Min.X+i%pixelsPerCell, pixels.Min.Y+i/pixelsPerCell, mark)
		}
	}
	for y := 0; y < v.got.height; y += cellsPerPixel {
		for x := 0; x < v.got.width; x += cellsPerPixel {
			paint(y, x)
		}
	}
	if v.WrongCells <= mostRings {
		for _, cell := range v.Cells {
			drawRing(picture, pixelsOf(cell[0], cell[1]).Inset(-ringMargin))
		}
	}
	if v.wrong != nil {
		for y, x := range v.wrong.live {
			paint(y, x)
		}
	}
	return png.Encode(w, picture)
}

// drawRing draws the outline of a rectangle.
func drawRing(picture *image.Paletted, outer image.Rectangle) {
	inner, ink := outer.Inset(ringWidth), image.NewUniform(picture.Palette[ringInk])
	for _, side := range []image.Rectangle{
		image.Rect(outer.Min.X, outer.Min.Y, outer.Max.X, inner.Min.Y), image.Rect(outer.Min.X, inner.Max.Y, outer.Max.X, outer.Max.Y),
		image.Rect(outer.Min.X, outer.Min.Y, inner.Min.X, outer.Max.Y), image.Rect(inner.Max.X, outer.Min.Y, outer.Max.X, outer.Max.Y),
	} {
		draw.Draw(picture, side, ink, image.Point{}, draw.Src)
	}
}
