package dense

import (
	"iter"
	"math/big"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/sys/crew"
	"github.com/life/life/internal/sys/mem"
)

// fewCells is the number of cells up to which a span is written one by one.
const fewCells = 8

// Write implements [engine.Engine]. It may write to the halo too.
func (b *Board) Write(op field.Op, x, y *big.Int, spans iter.Seq[field.Span]) error {
	b.write(op, x.Int64(), y.Int64(), spans)
	return nil
}

// A batch is neighbouring rows of one plane, in plain order, that wait to be written.
type batch struct {
	top, rows int64
	words     []uint64
}

func (b *Board) write(op field.Op, x, y int64, spans iter.Seq[field.Span]) {
	t := b.newTurner()
	across, most := field.Words(b.Held.W), b.batchRows(b.Held.W, smallBatchWords)
	flush := func(plane int) {
		waiting := &t.waiting[plane]
		t.write(op, waiting.top, waiting.rows, plane, waiting.words)
		waiting.rows, waiting.words = 0, waiting.words[:0]
	}
	for span := range spans {
		span = span.Moved(x, y)
		if span.Len() <= 64 && span.Population() <= fewCells {
			for x := range span.Cells() {
				at := uint(b.bit(x, span.Y) + 64*span.Plane*b.planeWords())
				b.cells.S[at/64] = field.Apply(op, b.cells.S[at/64], 1<<(at%64))
			}
			continue
		}
		waiting := &t.waiting[span.Plane]
		if waiting.rows == 0 || span.Y < waiting.top || span.Y >= waiting.top+most {
			flush(span.Plane)
			waiting.top = span.Y
		}
		if more := span.Y + 1 - waiting.top - waiting.rows; more > 0 {
			waiting.rows, waiting.words = waiting.rows+more, append(waiting.words, make([]uint64, more*across)...)
		}
		span.Moved(-b.Held.X, 0).OrInto(waiting.words[(span.Y-waiting.top)*across:][:across])
	}
	for plane := range b.planes {
		flush(plane)
	}
	t.close() // but not after a panic, which may leave rows waiting
}

// The sizes of batches of rows, for all planes together. One that has several bands of a folded board turns each row in
// memory only once for all of them. A small one is for work that all threads do at once.
const largeBatchWords, smallBatchWords = 1 << 18, 1 << 13

// batchRows returns how many rows of some width go into a batch of a size.
func (b *Board) batchRows(width, words int64) int64 {
	if b.bands == 1 { // there is nothing to gain, so it may as well stay in the cache
		words = min(words, smallBatchWords)
	}
	return max(words/int64(b.planes)/field.Words(width), 1)
}

// Sow implements [engine.Sower] for the board's own part of a soup. Each thread takes the same rows of every band.
func (b *Board) Sow(soup field.Soup) error {
	threads := b.turningThreads(turnerPlanes)
	crew.Run(threads, func(worker int) {
		first, end := worker*b.bandRows/threads, (worker+1)*b.bandRows/threads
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
		for y, row := range b.rows(r, w.Layer, largeBatchWords) {
			if !yield(field.Span{X: r.X - window.X, Y: r.Y + y - window.Y, Bits: row}) {
				return
			}
		}
	}
}

// Rows implements [field.RowHolder].
func (b *Board) Rows(w field.Window) iter.Seq2[int64, []uint64] {
	r := w.Near()
	if r.Empty() || r.Intersect(b.Owned) != r {
		return nil
	}
	return b.rows(r, w.Layer, largeBatchWords)
}

// rows yields a layer of each row of a rectangle on the board, and its number in the rectangle.
func (b *Board) rows(r field.Rect, layer field.Layer, batchWords int64) iter.Seq2[int64, []uint64] {
	isNarrow := r.W <= min(64, int64(b.planeWords())) // to pick out so few cells costs less than to turn their row
	if isNarrow && !layer.OfOneState() {
		return b.narrowRows(r, layer)
	}
	return func(yield func(int64, []uint64) bool) {
		t := b.newTurner()
		defer t.close()
		across, most := field.Words(r.W), min(b.batchRows(r.W, batchWords), r.H)
		t.words = mem.Resized(t.words, int(most*across))
		for top := int64(0); top < r.H; top += most {
			part := field.Rect{X: r.X, Y: r.Y + top, W: r.W, H: min(most, r.H-top)}
			t.read(part, layer, t.words)
			for i := range part.H {
				if !yield(top+i, t.words[i*across:][:across:across]) {
					return
				}
			}
		}
	}
}

// narrowRows is [Board.rows] for up to 64 columns.
func (b *Board) narrowRows(r field.Rect, layer field.Layer) iter.Seq2[int64, []uint64] {
	return func(yield func(int64, []uint64) bool) {
		const narrowBatch = 256 // rows
		words := make([]uint64, min(r.H, narrowBatch))
		first, end := layer.Among(b.planes)
		for top := int64(0); top < r.H; top += narrowBatch {
			some := field.Rect{X: r.X, Y: r.Y + top, W: r.W, H: min(narrowBatch, r.H-top)}
			clear(words)
			for plane := first; plane < end; plane++ {
				b.eachComb(some, plane, words, comb.read)
			}
			for i := range some.H {
				if !yield(top+i, words[i:i+1:i+1]) {
					return
				}
			}
		}
	}
}
