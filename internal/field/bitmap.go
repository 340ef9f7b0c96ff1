package field

import (
	"iter"
	"math/big"
	"slices"

	"github.com/life/life/cells"
)

// A Bitmap is a copy of the cells in a rectangle, as plain rows. Another goroutine can read it while the engine that it
// was taken from steps on. The zero Bitmap is ready for [Bitmap.Copy].
type Bitmap struct {
	rect   Rect
	planes int
	words  []uint64 // by plane, and then by row. Each row starts a new word
}

// BitmapBytes returns the memory of a bitmap.
func BitmapBytes(r Rect, planes int) int64 { return 8 * Words(r.W) * r.H * int64(planes) }

// Copy takes the cells of f inside r, in the memory that the bitmap has if that is enough.
func (b *Bitmap) Copy(f Field, r Rect) error {
	b.rect, b.planes = r, f.Planes()
	b.words = slices.Grow(b.words[:0], int(BitmapBytes(r, b.planes)/8))
	for plane := range b.planes {
		b.words = AppendRows(b.words, f, r.Window().On(Plane(plane)))
	}
	return f.Err()
}

// row returns one plane of a row, which counts from the bitmap's top.
func (b *Bitmap) row(plane int, y int64) []uint64 {
	across := Words(b.rect.W)
	return b.words[(int64(plane)*b.rect.H+y)*across:][:across]
}

// Rows implements [RowHolder], for one plane of the whole bitmap.
func (b *Bitmap) Rows(w Window) iter.Seq2[int64, []uint64] {
	first, end := w.Layer.Among(b.planes)
	if w.Near() != b.rect || end != first+1 {
		return nil
	}
	return func(yield func(int64, []uint64) bool) {
		for y := range b.rect.H {
			if !yield(y, b.row(first, y)) {
				return
			}
		}
	}
}

// Scan implements [Field].
func (b *Bitmap) Scan(w Window) iter.Seq[Span] {
	window := w.Near()
	r := window.Intersect(b.rect)
	return func(yield func(Span) bool) {
		row, planes := make([]uint64, Words(b.rect.W)), make(Row, b.planes)
		for y := r.Y; y < r.Y+r.H; y++ {
			for plane := range planes {
				planes[plane] = b.row(plane, y-b.rect.Y)
			}
			planes.Merge(w.Layer, row)
			if !yield(Span{X: b.rect.X, Y: y, Bits: row}.Clipped(r).Moved(-window.X, -window.Y)) {
				return
			}
		}
	}
}

// Count implements [Field].
func (b *Bitmap) Count(m *Mesh) {
	tally := NewTally(m)
	for span := range b.Scan(b.rect.Window().On(m.Layer)) {
		tally.AddRows(b.rect.X, b.rect.Y+span.Y, span.Bits, len(span.Bits))
	}
}

// Population implements [Field].
func (b *Bitmap) Population() *big.Int {
	var count int64
	for span := range b.Scan(b.rect.Window()) {
		count += span.Population()
	}
	return big.NewInt(count)
}

// Bounds implements [Field].
func (b *Bitmap) Bounds() cells.Box {
	var bounds Rect
	for span := range b.Scan(b.rect.Window()) {
		bounds = bounds.Union(span.Bounds())
	}
	return bounds.Moved(b.rect.X, b.rect.Y).Box()
}

// Planes implements [Field].
func (b *Bitmap) Planes() int { return b.planes }

// Checksum implements [Field].
func (b *Bitmap) Checksum() Sum { return SumOf(b, b.rect) }

// Err implements [Field].
func (b *Bitmap) Err() error { return nil }
