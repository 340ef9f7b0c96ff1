package picture

import (
	"iter"

	"github.com/life/life/internal/field"
)

// isEnlarged reports whether samples and pixels differ.
func (g grid) isEnlarged() bool { return g.cols.sampleOf != nil || g.rows.sampleOf != nil }

// sample returns the sample that a pixel shows.
func (a axis) sample(pixel int) int {
	if a.sampleOf == nil {
		return pixel
	}
	return int(a.sampleOf[pixel])
}

// endsSample reports whether the next pixel shows another sample.
func (a axis) endsSample(pixel int) bool {
	return pixel+1 < len(a.sampleOf) && a.sampleOf[pixel+1] != a.sampleOf[pixel]
}

// enlarged turns rows of shades for cells into rows of pixels. With gaps, the last pixel of each cell is left dead.
func (g grid) enlarged(samples iter.Seq[[]uint8], v View, gaps bool) iter.Seq[[]uint8] {
	sampleOf, kept := make([]int32, v.Width), make([]uint8, v.Width)
	for x := range sampleOf {
		sampleOf[x] = int32(g.cols.sample(x))
		if !gaps || !g.cols.endsSample(x) {
			kept[x] = 0xff
		}
	}
	return stretched(samples, g.rows, v.Height, v.Width, gaps, func(pixels, row []uint8) {
		for x, sample := range sampleOf {
			pixels[x] = row[sample] & kept[x]
		}
	})
}

// enlargedBits is [grid.enlarged] for rows of bits.
func (g grid) enlargedBits(samples iter.Seq[[]uint64], v View, gaps bool) iter.Seq[[]uint64] {
	pixelsBefore, kept := make([]int32, g.cols.samples+1), make([]uint64, field.Words(v.Width)) // each sample
	for x := range v.Width {
		pixelsBefore[g.cols.sample(x)+1] = int32(x + 1)
		if !gaps || !g.cols.endsSample(x) {
			kept[x/64] |= 1 << (x % 64)
		}
	}
	for i := range g.cols.samples { // a cell at the picture's edge may have no pixel
		pixelsBefore[i+1] = max(pixelsBefore[i+1], pixelsBefore[i])
	}
	return stretched(samples, g.rows, v.Height, len(kept), gaps, func(pixels, row []uint64) {
		clear(pixels)
		for x, length := range (field.Span{Bits: row}).Runs() {
			field.Fill(pixels, int64(pixelsBefore[x]), int64(pixelsBefore[x+length]-pixelsBefore[x]))
		}
		for i := range pixels {
			pixels[i] &= kept[i]
		}
	})
}

// stretched has widen make a row of pixels, of some length, from each row of samples. It yields that as often as the
// sample is high.
func stretched[T any](samples iter.Seq[[]T], rows axis, height, length int, gaps bool, widen func(pixels, row []T)) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		pixels, blank := make([]T, length), make([]T, length)
		y, sample := 0, 0
		for row := range samples {
			widen(pixels, row)
			for ; y < height && rows.sample(y) == sample; y++ {
				line := pixels
				if gaps && rows.endsSample(y) {
					line = blank
				}
				if !yield(line) {
					return
				}
			}
			sample++
		}
	}
}
