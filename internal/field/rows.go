package field

import (
	"encoding/binary"
	"iter"
	"slices"
)

// A RowHolder is a field that keeps whole rows, and so need not cut them into spans.
type RowHolder interface {
	// Rows is [Rows]. It returns nil for a window that reaches beyond the rows that it keeps.
	Rows(Window) iter.Seq2[int64, []uint64]
}

// heldRows returns nil unless f keeps the rows of a window.
func heldRows(f Field, w Window) iter.Seq2[int64, []uint64] {
	if holder, ok := f.(RowHolder); ok {
		return holder.Rows(w)
	}
	return nil
}

// Rows yields every row of a window, dead ones too, as its number and its bits. Each is valid until the next one
// comes, and must not be changed.
func Rows(f Field, w Window) iter.Seq2[int64, []uint64] {
	if rows := heldRows(f, w); rows != nil {
		return rows
	}
	return func(yield func(int64, []uint64) bool) {
		row, y := make([]uint64, Words(w.W)), int64(0)
		finish := func(until int64) bool {
			for ; y < until; y++ {
				if !yield(y, row) {
					return false
				}
				clear(row)
			}
			return true
		}
		for span := range f.Scan(w) {
			if !finish(span.Y) {
				return
			}
			span.OrInto(row)
		}
		finish(w.H)
	}
}

// AppendRows appends all the [Rows] of a window to words.
func AppendRows(words []uint64, f Field, w Window) []uint64 {
	words = slices.Grow(words, int(Words(w.W)*w.H))
	for _, row := range Rows(f, w) {
		words = append(words, row...)
	}
	return words
}

// A Row has the bits of each plane of a row of cells.
type Row [][]uint64

// PlaneRows is [Rows] for all planes at once.
func PlaneRows(f Field, w Window) iter.Seq2[int64, Row] {
	return func(yield func(int64, Row) bool) {
		row := make(Row, f.Planes())
		nextOf := make([]func() (int64, []uint64, bool), len(row))
		for plane := 1; plane < len(row); plane++ {
			next, stop := iter.Pull2(Rows(f, w.On(Plane(plane))))
			defer stop()
			nextOf[plane] = next
		}
		for y, first := range Rows(f, w.On(Plane(0))) {
			row[0] = first
			for plane := 1; plane < len(row); plane++ {
				_, row[plane], _ = nextOf[plane]()
			}
			if !yield(y, row) {
				return
			}
		}
	}
}

// States fills states with those of the 64 cells of one word of the row.
func (r Row) States(word int, states *[64]uint8) {
	*states = [64]uint8{}
	for plane := range r {
		for cells, at := r[plane][word], 0; cells != 0; cells, at = cells>>8, at+8 {
			eight := states[at&56:][:8]
			binary.LittleEndian.PutUint64(eight, binary.LittleEndian.Uint64(eight)|Spread(uint8(cells))<<(plane&7))
		}
	}
}

// Spread returns a word whose byte k, from the lowest, is bit k of eight cells.
func Spread(cells uint8) uint64 {
	const lowBits = 0x0101010101010101
	return (uint64(cells)*lowBits&0x8040201008040201 + 0x7f*lowBits) >> 7 & lowBits
}

// Merge fills to with the cells of a layer.
func (r Row) Merge(layer Layer, to []uint64) {
	first, end := layer.Among(len(r))
	copy(to, r[first])
	for _, plane := range r[first+1 : end] {
		for i, word := range plane[:len(to)] {
			to[i] |= word
		}
	}
	for plane := 0; plane < len(r) && layer.OfOneState(); plane++ {
		flip := layer.Flip(plane)
		for i, word := range r[plane][:len(to)] {
			to[i] &= word ^ flip
		}
	}
}
