package frames

import (
	"slices"

	"github.com/life/life/internal/field"
)

// A bitmap is the cells of one board, with a bit for each.
type bitmap struct {
	width, height int
	stride        int      // the words of a row
	words         []uint64 // by rows, from the lowest bit; those beyond the width are 0
}

func newBitmap(width, height int) *bitmap {
	stride := field.Words(width)
	return &bitmap{width, height, stride, make([]uint64, stride*height)}
}

// bitmapOf returns the bitmap whose cells a function gives.
func bitmapOf(width, height int, cell func(y, x int) uint) *bitmap {
	b := newBitmap(width, height)
	for y := range height {
		for x := range width {
			b.set(y, x, cell(y, x))
		}
	}
	return b
}

func (b *bitmap) area() int64        { return int64(b.width) * int64(b.height) }
func (b *bitmap) row(y int) []uint64 { return b.words[y*b.stride:][:b.stride] }

// at returns 1 for a live cell and 0 for a dead one.
func (b *bitmap) at(y, x int) uint { return uint(b.words[y*b.stride+x>>6]>>(x&63)) & 1 }

func (b *bitmap) set(y, x int, cell uint) {
	word := &b.words[y*b.stride+x>>6]
	*word = *word&^(1<<(x&63)) | uint64(cell)<<(x&63)
}

func (b *bitmap) equal(other *bitmap) bool { return slices.Equal(b.words, other.words) }

func (b *bitmap) clone() *bitmap {
	return &bitmap{b.width, b.height, b.stride, slices.Clone(b.words)}
}

// inverted returns the bitmap with live and dead cells exchanged.
func (b *bitmap) inverted() *bitmap {
	result := b.clone()
	for i := range result.words {
		result.words[i] = ^result.words[i]
	}
	for y := range b.height {
		field.Trim(result.row(y), int64(b.width))
	}
	return result
}

// differences returns the cells in which two bitmaps differ.
func (b *bitmap) differences(other *bitmap) *bitmap {
	result := b.clone()
	for i, word := range other.words {
		result.words[i] ^= word
	}
	return result
}

// add brings the live cells of another bitmap to life.
func (b *bitmap) add(other *bitmap) {
	for i, word := range other.words {
		b.words[i] |= word
	}
}

// rowIsWithin reports whether all the live cells of a row are among some columns.
func (b *bitmap) rowIsWithin(y int, columns []uint64) bool {
	for i, word := range b.row(y) {
		if word&^columns[i] != 0 {
			return false
		}
	}
	return true
}

func (b *bitmap) population() int64 { return countBits(b.words) }

func countBits(words []uint64) int64 { return field.Span{Bits: words}.Population() }

// live yields the row and the column of each live cell, in reading order.
func (b *bitmap) live(yield func(y, x int) bool) {
	for y := range b.height {
		for x := range field.SetBits(b.row(y)...) {
			if !yield(y, x) {
				return
			}
		}
	}
}

// spans yields the rows, for an engine.
func (b *bitmap) spans(yield func(field.Span) bool) {
	for y := range b.height {
		if !yield(field.Span{Y: int64(y), Bits: b.row(y)}) {
			return
		}
	}
}
