package gpu

import (
	"iter"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/sys/opencl"
)

// parcelWords is the most words that go to the device or come from it at once.
const parcelWords = 1 << 18

// bandRows returns how many rows of some words fit the parcel, or 1 if none does.
func bandRows(words int64) int64 { return max(parcelWords/max(words, 1), 1) }

// batches cuts a table of some columns and rows into rectangles that fit the parcel, if an entry is a word. They come
// in reading order, and each is whole rows or a part of one.
func batches(columns, rows int64) iter.Seq[field.Rect] {
	return func(yield func(field.Rect) bool) {
		table, height := field.Rect{W: columns, H: rows}, bandRows(columns)
		for y := int64(0); y < rows; y += height {
			for x := int64(0); x < columns; x += parcelWords {
				if !yield(field.Rect{X: x, Y: y, W: parcelWords, H: height}.Intersect(table)) {
					return
				}
			}
		}
	}
}

// parts cuts a rectangle of cells into [batches]. It is given the words of the whole, in which each row starts a new
// one, and yields each part with its own.
func parts(r field.Rect, words []uint64) iter.Seq2[field.Rect, []uint64] {
	return func(yield func(field.Rect, []uint64) bool) {
		across := field.Words(r.W)
		for b := range batches(across, r.H) {
			part := field.Rect{X: r.X + 64*b.X, Y: r.Y + b.Y, W: 64 * b.W, H: b.H}.Intersect(r)
			if !yield(part, words[b.Y*across+b.X:][:b.W*b.H]) {
				return
			}
		}
	}
}

// fetch launches a kernel that reads the cells and fills the parcel, and brings back as many words as there is room for.
func (c *bitmap) fetch(words []uint64, kernel string, items, pieceGroups int64, numbers ...int64) {
	d := c.device
	d.use(func(q *opencl.Queue) {
		c.launch(kernel, items, pieceGroups, []opencl.Buffer{c.buffer, d.parcel}, numbers...)
		q.Read(words, d.parcel)
	})
}
