package dense

import (
	"iter"

	"github.com/life/life/internal/crew"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/mem"
)

// bandRows is the number of rows that change layout together: one for each bit of a word.
const bandRows = 64

// A band turns 64 rows between the strided layout and the plain one.
//
// Transposing the same vector of 64 strided rows gives whole columns, one in each word. Those are put in order and
// transposed back, 64 at a time. Lane l of vector 64·i + y of blocks is then word l·V + i of plain row y.
type band struct {
	*Board
	blocks []uint64 // 64·V vectors
	matrix []uint64 // 64 vectors
	plain  []uint64 // one row
}

func (b *Board) newBand(blocks []uint64) *band {
	return &band{b, blocks, mem.Aligned[uint64](bandRows * b.lanes), make([]uint64, b.rowWords)}
}

func (b *band) vector(words []uint64, i int) []uint64 { return words[i*b.lanes:][:b.lanes] }

func (b *band) transposeBlocks() {
	for i := range b.vectors {
		b.circuit.Set.Transpose(b.blocks[i*bandRows*b.lanes:])
	}
}

// load fills the band from count rows of the board.
func (b *band) load(first, count int) {
	for j := range b.vectors {
		for y := range count {
			copy(b.vector(b.matrix, y), b.vector(b.row(first+y), j))
		}
		b.circuit.Set.Transpose(b.matrix)
		for k := range bandRows {
			copy(b.vector(b.blocks, k*b.vectors+j), b.vector(b.matrix, k))
		}
	}
	b.transposeBlocks()
}

// merge adds the band's live cells to the board's rows from first on, and empties the band.
func (b *band) merge(first int) {
	b.transposeBlocks()
	for j := range b.vectors {
		for k := range bandRows {
			copy(b.vector(b.matrix, k), b.vector(b.blocks, k*b.vectors+j))
		}
		b.circuit.Set.Transpose(b.matrix)
		for y := range min(bandRows, int(b.Held.H)-first) {
			to := b.vector(b.row(first+y), j)
			for lane, word := range b.vector(b.matrix, y) {
				to[lane] |= word
			}
		}
	}
	clear(b.blocks)
}

// readRow returns one of the band's rows in plain order.
func (b *band) readRow(y int) []uint64 {
	for i := range b.vectors {
		for lane, word := range b.vector(b.blocks, bandRows*i+y) {
			b.plain[lane*b.vectors+i] = word
		}
	}
	return b.plain
}

// writeRow moves the plain row into the band.
func (b *band) writeRow(y int) {
	for i := range b.vectors {
		to := b.vector(b.blocks, bandRows*i+y)
		for lane := range to {
			to[lane] |= b.plain[lane*b.vectors+i]
		}
	}
	clear(b.plain)
}

// add brings spans, in absolute coordinates and inside the board, to life.
func (b *band) add(spans iter.Seq[field.Span]) {
	clear(b.blocks)
	current := -1
	moveTo := func(y int) {
		if current >= 0 && y != current {
			b.writeRow(current % bandRows)
			if y < 0 || y/bandRows != current/bandRows {
				b.merge(current - current%bandRows)
			}
		}
		current = y
	}
	for span := range spans {
		moveTo(int(span.Y - b.Held.Y))
		span.Moved(-b.Held.X, 0).OrInto(b.plain)
	}
	moveTo(-1)
}

// Add brings the cells of the spans to life, before the first step. They must be the board's own.
func (b *Board) Add(spans iter.Seq[field.Span]) { b.newBand(b.workers[0].band).add(spans) }

// Sow brings the board's part of a soup to life, on all threads.
func (b *Board) Sow(soup field.Soup) {
	share := (field.Words(b.Held.H) + int64(b.threads) - 1) / int64(b.threads) * bandRows
	crew.Run(b.threads, func(worker int) {
		part := field.Rect{X: b.Held.X, Y: b.Held.Y + int64(worker)*share, W: b.Held.W, H: share}
		b.newBand(b.workers[worker].band).add(soup.Spans(part.Intersect(b.Owned)))
	})
}

// Scan implements [field.Field].
func (b *Board) Scan(w field.Window) iter.Seq[field.Span] {
	window := w.Near()
	r := window.Intersect(b.Owned)
	return func(yield func(field.Span) bool) {
		if r.W <= 64 { // not worth a band
			for y := r.Y; y < r.Y+r.H; y++ {
				var word uint64
				for i := range r.W {
					word |= b.get(r.X+i, y) << i
				}
				if !yield(field.Span{X: r.X - window.X, Y: y - window.Y, Bits: []uint64{word}}) {
					return
				}
			}
			return
		}
		band := b.newBand(b.workers[0].band)
		for i := range r.H {
			if i%bandRows == 0 {
				band.load(int(r.Y+i-b.Held.Y), int(min(bandRows, r.H-i)))
			}
			span := field.Span{X: b.Held.X, Y: r.Y + i, Bits: band.readRow(int(i % bandRows))}
			if !yield(span.Clipped(r).Moved(-window.X, -window.Y)) {
				return
			}
		}
	}
}
