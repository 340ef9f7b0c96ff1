package dense

import (
	"slices"

	"github.com/life/life/internal/field"
)

// ReadBlock fills words with a plane of a rectangle, which may reach into the halo. Each row starts a new word. It is
// fast for whole rows, and for a few columns.
func (b *Board) ReadBlock(r field.Rect, plane int, words []uint64) {
	if r.W < b.Held.W {
		clear(words[:field.Words(r.W)*r.H])
		b.eachComb(r, plane, words, comb.read)
		return
	}
	t := b.newTurner()
	defer t.close()
	t.read(r, field.Plane(plane), words)
}

// WriteBlock is the reverse of [Board.ReadBlock].
func (b *Board) WriteBlock(r field.Rect, plane int, words []uint64) {
	if r.W < b.Held.W {
		b.eachComb(r, plane, words, comb.write)
		return
	}
	for y := r.Y; y < r.Y+r.H; y++ {
		row, firstBit := b.row(y)
		cells := row[plane*b.planeWords():][:b.planeWords()]
		b.applyToBand(field.Clear, cells, cells, firstBit)
	}
	t := b.newTurner()
	defer t.close()
	t.write(field.Set, r.Y, r.H, plane, words)
}

// Span returns the [kernel.Layout].Span of the board. Two boards that have the same width and the same span can trade rows
// as they lie, which is several times as fast as through plain order.
func (b *Board) Span() int { return b.layout.Span }

// RawWords returns the words that a row takes as it lies, with all its planes.
func (b *Board) RawWords() int { return b.planes * b.vectors * b.bandLanes() }

// ReadRaw fills words with whole rows as they lie, from row top on.
func (b *Board) ReadRaw(top int64, words []uint64) {
	for raw := range slices.Chunk(words, b.RawWords()) {
		row, firstBit := b.row(top)
		b.copyBandOf(raw, 0, b.bandLanes(), row, firstBit/b.layout.Span, b.lanes)
		top++
	}
}

// WriteRaw is the reverse of [Board.ReadRaw].
func (b *Board) WriteRaw(top int64, words []uint64) {
	for raw := range slices.Chunk(words, b.RawWords()) {
		row, firstBit := b.row(top)
		b.copyBandOf(row, firstBit/b.layout.Span, b.lanes, raw, 0, b.bandLanes())
		top++
	}
}
