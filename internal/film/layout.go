package film

import (
	"bufio"
	"bytes"
	"image/color"
	"io"
	"iter"
	"math"
	"slices"

	"github.com/life/life/internal/picture"
)

// A layout is the form in which pixels go to FFmpeg. It is that of the film, with even sides, so that FFmpeg has
// nothing to pad and next to nothing to convert.
type layout int

const (
	televisionYUV layout = iota // planar 4:2:0, in the range that every player expects
	fullYUV                     // the same from 0 to 255, which holds every grey
	packedRGB                   // which holds every colour
)

// layoutFor returns the layout for a film of some quality in a theme.
func layoutFor(q Quality, t *picture.Theme) layout {
	switch {
	case q != Lossless:
		return televisionYUV
	case isGrey(t):
		return fullYUV
	}
	return packedRGB
}

func isGrey(t *picture.Theme) bool {
	return !slices.ContainsFunc(t.Palette[:], func(c color.RGBA) bool { return c.R != c.G || c.G != c.B })
}

// flags returns what FFmpeg calls the layout, and its options for the colours.
func (l layout) flags() (pixelFormat, colours string) {
	const lights = "-color_primaries bt709 -color_trc bt709"
	switch l {
	case televisionYUV:
		return "yuv420p", "-colorspace bt709 -color_range tv " + lights
	case fullYUV:
		return "yuv420p", "-colorspace bt709 -color_range pc " + lights
	}
	return "rgb24", "-colorspace rgb -color_range pc " + lights
}

func even(n int) int { return n + n%2 }

// write writes one frame. The pixels that an odd side gains have shade 0.
func (l layout) write(w io.Writer, f Frame) error {
	out := bufio.NewWriterSize(w, 64<<10) // it keeps the first error for Flush
	switch luma, blue, red := l.yuv(f.Theme); {
	case l == packedRGB:
		writeRGB(out, f)
	case isGrey(f.Theme):
		for row := range evenRows(f.translated(&luma), f, luma[0]) {
			_, _ = out.Write(row)
		}
		noColour := slices.Repeat([]byte{128}, even(f.Width))
		for range even(f.Height) / 2 {
			_, _ = out.Write(noColour)
		}
	default:
		writeColouredYUV(out, f, &luma, &blue, &red)
	}
	return out.Flush()
}

// evenRows fills up the rows of a frame to even sides, with a byte.
func evenRows(rows iter.Seq[[]uint8], f Frame, filler uint8) iter.Seq[[]uint8] {
	return func(yield func([]uint8) bool) {
		line := slices.Repeat([]uint8{filler}, even(f.Width))
		for row := range rows {
			if len(row) < len(line) {
				copy(line, row)
				row = line
			}
			if !yield(row) {
				return
			}
		}
		if f.Height%2 == 1 {
			yield(slices.Repeat([]uint8{filler}, len(line)))
		}
	}
}

// yuv returns a theme's colours by the BT.709 standard.
func (l layout) yuv(t *picture.Theme) (luma, blue, red [256]uint8) {
	black, white := 16.0, 235.0
	if l == fullYUV { // which is only for greys
		black, white = 0, 255
	}
	for shade, c := range t.Palette {
		r, g, b := float64(c.R)/255, float64(c.G)/255, float64(c.B)/255
		y := 0.2126*r + 0.7152*g + 0.0722*b
		luma[shade] = uint8(math.Round(black + (white-black)*y))
		blue[shade], red[shade] = uint8(math.Round(128+224*(b-y)/1.8556)), uint8(math.Round(128+224*(r-y)/1.5748))
	}
	return luma, blue, red
}

// writeColouredYUV gives each square of four pixels the mean of their colours.
func writeColouredYUV(out *bufio.Writer, f Frame, luma, blue, red *[256]uint8) {
	var both [256]uint32 // side by side, so that one sum serves for the two
	for shade := range both {
		both[shade] = uint32(blue[shade])<<16 | uint32(red[shade])
	}
	width, height := even(f.Width), even(f.Height)
	colours := make([]byte, width*height/2)
	blues, reds := colours[:len(colours)/2], colours[len(colours)/2:]
	lumas, above, y := make([]byte, width), make([]uint8, width), 0
	alike := 0 // the rows just above that are the same as this one: a large cell has many
	for row := range evenRows(f.Shades, f, 0) {
		alike++
		if y == 0 || !bytes.Equal(row, above) {
			alike = 0
			translate(lumas, row, luma)
		}
		_, _ = out.Write(lumas)
		switch at := y / 2 * (width / 2); {
		case y%2 == 0:
		case alike >= 3:
			copy(blues[at:], blues[at-width/2:at])
			copy(reds[at:], reds[at-width/2:at])
		default:
			for x := 0; x < width; x, at = x+2, at+1 {
				mean := (both[above[x]] + both[above[x+1]] + both[row[x]] + both[row[x+1]] + 2<<16 + 2) / 4
				blues[at], reds[at] = uint8(mean>>16), uint8(mean)
			}
		}
		copy(above, row)
		y++
	}
	_, _ = out.Write(colours)
}

func writeRGB(out *bufio.Writer, f Frame) {
	line := make([]byte, 3*even(f.Width))
	for row := range evenRows(f.Shades, f, 0) {
		for x, shade := range row {
			c := f.Theme.Palette[shade]
			line[3*x], line[3*x+1], line[3*x+2] = c.R, c.G, c.B
		}
		_, _ = out.Write(line) // the writer keeps its error
	}
}
