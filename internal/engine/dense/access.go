package dense

import (
	"iter"
	"math/big"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/sys/crew"
)

// fewCells is the number of cells up to which a span is written one by one.
const fewCells = 8

// Write implements [engine.Engine]. It may write to the halo too.
func (b *Board) Write(op field.Op, x, y *big.Int, spans iter.Seq[field.Span]) error {
	b.write(op, x.Int64(), y.Int64(), spans)
	return nil
}

func (b *Board) write(op field.Op, x, y int64, spans iter.Seq[field.Span]) {
	var t *batch
	var top int64 // of the batch
	rows, plane := 0, 0
	flush := func() {
		if rows == 0 {
			return
		}
		t.toLines(rows)
		for i := range rows {
			b.writeLine(op, top+int64(i), plane, t.lineAt(i))
			clear(t.plainAt(i))
		}
		rows = 0
	}
	for span := range spans {
		span = span.Moved(x, y)
		if span.Len() <= 64 && span.Population() <= fewCells {
			for x := range span.Cells() {
				at := uint(b.bit(x, span.Y) + 64*span.Plane*b.vectors*b.lanes)
				b.cells.S[at/64] = field.Apply(op, b.cells.S[at/64], 1<<(at%64))
			}
			continue
		}
		if t == nil {
			t = b.newBatch(b.Held.H)
		}
		if rows == 0 || span.Plane != plane || span.Y >= top+int64(t.rows) {
			flush()
			top, plane = span.Y, span.Plane
		}
		rows = int(span.Y-top) + 1
		span.Moved(-b.Held.X, 0).OrInto(t.plainAt(rows - 1))
	}
	flush()
}

// Sow implements [engine.Sower] for the board's own part of a soup. Each thread takes the same rows of every band.
func (b *Board) Sow(soup field.Soup) error {
	crew.Run(b.threads, func(worker int) {
		first, end := worker*b.bandRows/b.threads, (worker+1)*b.bandRows/b.threads
		for band := range b.bands {
			part := field.Rect{X: b.Held.X, Y: b.Held.Y + int64(band*b.bandRows+first), W: b.Held.W, H: int64(end - first)}
			b.write(field.Set, 0, 0, soup.Spans(part.Intersect(b.Owned)))
		}
	})
	return nil
}

// Scan implements [field.Field].
func (b *Board) Scan(w field.Window) iter.Seq[field.Span] {
	window := w.Near()
	r := window.Intersect(b.Owned)
	return func(yield func(field.Span) bool) {
		if r.W <= min(64, int64(4*b.lineWords())) { // not worth a batch
			columns, word := b.columnsAt(r.X, int(r.W)), make([]uint64, 1)
			first, end := w.Layer.Among(b.planes)
			for y := r.Y; y < r.Y+r.H; y++ {
				word[0] = 0
				for plane := first; plane < end; plane++ {
					word[0] |= columns.read(y, plane)
				}
				if !yield(field.Span{X: r.X - window.X, Y: y - window.Y, Bits: word}) {
					return
				}
			}
			return
		}
		t := b.newBatch(r.H)
		for top := r.Y; top < r.Y+r.H; top += int64(t.rows) {
			rows := int(min(int64(t.rows), r.Y+r.H-top))
			t.read(top, rows, w.Layer)
			for i := range rows {
				span := field.Span{X: b.Held.X, Y: top + int64(i), Bits: t.plainAt(i)}
				if !yield(span.Clipped(r).Moved(-window.X, -window.Y)) {
					return
				}
			}
		}
	}
}
