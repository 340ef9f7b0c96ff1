package film

import (
	"bytes"
	"iter"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/sys/stopwatch"
)

// A Frame is a picture whose rows can be read once, in one of two forms.
type Frame struct {
	Width, Height int
	Theme         *picture.Theme
	// Bits has one bit for each pixel. It is nil unless every shade is 0 or 255.
	Bits iter.Seq[[]uint64]
	// Shades has one byte for each pixel.
	Shades iter.Seq[[]uint8]
	// Err tells, after the rows, why the cells could not be read.
	Err func() error
}

// Paint returns a painter's picture of some cells. It is good until those change.
func Paint(p *picture.Painter, cells field.Field, v picture.View) Frame {
	return Frame{v.Width, v.Height, p.Theme, p.Bits(cells, v), p.Rows(cells, v), cells.Err}
}

// Pixels returns the whole picture, by rows.
func (f Frame) Pixels() []uint8 { return picture.Gather(nil, f.Shades, f.Width*f.Height) }

// palette returns the frame's colours as red, green and blue bytes: only the two ends, if it has two tones.
func (f Frame) palette() (rgb []byte) {
	for shade, c := range f.Theme.Palette {
		if f.Bits == nil || shade == 0 || shade == 255 {
			rgb = append(rgb, c.R, c.G, c.B)
		}
	}
	return rgb
}

// translated yields rows that have the byte of a table in place of each shade.
func (f Frame) translated(table *[256]uint8) iter.Seq[[]uint8] {
	if f.Bits != nil {
		return picture.Shades(f.Bits, f.Width, table[0], table[255])
	}
	return func(yield func([]uint8) bool) {
		line, above := make([]uint8, f.Width), []uint8(nil)
		for row := range f.Shades {
			if !bytes.Equal(row, above) { // a large cell has many rows that are alike
				translate(line, row, table)
				above = append(above[:0], row...)
			}
			if !yield(line) {
				return
			}
		}
	}
}

func translate(to, shades []uint8, table *[256]uint8) {
	to = to[:len(shades)]
	for x, shade := range shades {
		to[x] = table[shade]
	}
}

// timed returns the frame with the time that it takes to make its rows put down to drawing.
func (f Frame) timed(watch *stopwatch.Watch) Frame {
	if f.Bits != nil {
		f.Bits = drawn(f.Bits, watch)
	}
	f.Shades = drawn(f.Shades, watch)
	return f
}

func drawn[Row any](rows iter.Seq[Row], watch *stopwatch.Watch) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		stage := watch.Enter(stopwatch.Drawing)
		defer watch.Enter(stage)
		for row := range rows {
			watch.Enter(stage)
			if !yield(row) {
				return
			}
			watch.Enter(stopwatch.Drawing)
		}
	}
}
