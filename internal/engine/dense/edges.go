package dense

import (
	"math/bits"

	"github.com/life/life/internal/field"
	"github.com/life/life/rule"
)

// fillHalos copies the rows above and below a stripe, before any stripe changes. Above the first stripe lies the last,
// one band back, and below the last lies the first, one band on.
func (b *Board) fillHalos(s int, p pass) {
	halo := b.haloRows(p.generations)
	at, rows := b.stripe(s)
	before, beforeRows := b.stripe((s + b.stripes - 1) % b.stripes)
	after, _ := b.stripe((s + 1) % b.stripes)
	above, below := b.storedRange(at-halo, halo), b.storedRange(at+rows, halo)
	if from := b.storedRange(before+beforeRows-halo, halo); s > 0 {
		copy(above, from)
	} else if b.bands > 1 {
		copyShifted(above, from, -b.layout.Span)
	}
	if from := b.storedRange(after, halo); s < b.stripes-1 {
		copy(below, from)
	} else if b.bands > 1 {
		copyShifted(below, from, b.layout.Span)
	}
}

// copyShifted copies words from a distance in bits further on. What comes from beyond their ends is not defined.
func copyShifted(to, from []uint64, distance int) {
	switch {
	case distance%64 != 0:
		field.Extract(to, from, int64(distance))
	case distance < 0:
		copy(to[-distance/64:], from)
	default:
		copy(to, from[distance/64:])
	}
}

// joinEnds fills the halos above the first band and below the last, which have no neighbouring band.
func (b *Board) joinEnds(p pass) {
	halo, last := b.haloRows(p.generations), b.bands-1
	top, end := b.offset, b.offset+b.lastBandRows()+(b.stripes-1)*b.spareRows()
	if b.WrapY {
		b.copyBand(top-halo, 0, end-halo, last, halo)
		b.copyBand(end, last, top, 0, halo)
	} else {
		b.clearBand(top-halo, halo, 0)
		b.clearBand(end, halo, last)
	}
}

// bandLanes returns the words that a band has of each vector.
func (b *Board) bandLanes() int { return max(b.layout.Span/64, 1) }

// bandWords returns where a band lies in a vector: its first word, its number of words, and its bits in each.
func (b *Board) bandWords(band int) (first, count int, shift uint, mask uint64) {
	span := b.layout.Span
	return band * span / 64, b.bandLanes(), uint(band*span) % 64, ^uint64(0) >> max(64-span, 0)
}

// copyBand copies one band of some rows in memory to another.
func (b *Board) copyBand(toRow, toBand, fromRow, fromBand, rows int) {
	b.copyBandOf(b.storedRange(toRow, rows), toBand, b.lanes, b.storedRange(fromRow, rows), fromBand, b.lanes)
}

// copyBandOf copies a band of some vectors to a band of others. Each side has its own number of words to a vector.
func (b *Board) copyBandOf(to []uint64, toBand, toLanes int, from []uint64, fromBand, fromLanes int) {
	if b.layout.Span == 64*b.lanes {
		copy(to, from)
		return
	}
	toWord, count, toShift, mask := b.bandWords(toBand)
	fromWord, _, fromShift, _ := b.bandWords(fromBand)
	for lane := range count {
		copyBits(to[toWord+lane:], from[fromWord+lane:], uint(toLanes), uint(fromLanes), mask<<(toShift%64), int(toShift-fromShift))
	}
}

// copyBits sets the bits of mask, in words that are some way apart, to those of others that it first turns to the left.
// In line, its loop would run out of registers.
//
//go:noinline
func copyBits(to, from []uint64, toStride, fromStride uint, mask uint64, turn int) {
	for i, k := uint(0), uint(0); i < uint(len(to)) && k < uint(len(from)); i, k = i+toStride, k+fromStride {
		to[i] ^= (to[i] ^ bits.RotateLeft64(from[k], turn)) & mask
	}
}

// clearBand clears one band of some rows in memory.
func (b *Board) clearBand(row, rows, band int) {
	words := b.storedRange(row, rows)
	if b.layout.Span == 64*b.lanes {
		clear(words)
		return
	}
	first, count, shift, mask := b.bandWords(band)
	for lane := first; lane < first+count; lane++ {
		for i := lane; i < len(words); i += b.lanes {
			words[i] &^= mask << (shift % 64)
		}
	}
}

// A stitch makes a cell of the frame around a twisted grid a copy of the cell that it stands for. Both are places in
// memory, in bits from the first stripe.
type stitch struct{ to, from int }

func (g *geometry) stitchCount() int64 {
	if g.seams == (rule.Grid{}) {
		return 0
	}
	return 2 * int64(g.reach) * (g.Held.W + g.Owned.H)
}

func (b *Board) stitch() error {
	if err := b.stitches.Resize(b.spec.Budget, int(b.stitchCount())); err != nil || len(b.stitches.S) == 0 {
		return err
	}
	stitches, start, frame := b.stitches.S[:0], 64*b.offset*b.rowWords, b.Held
	join := func(x, y int64) {
		fromX, fromY, _ := b.seams.Locate(x, y)
		stitches = append(stitches, stitch{b.bit(x, y) - start, b.bit(fromX, fromY) - start})
	}
	for y := frame.Y; y < frame.Y+frame.H; y++ {
		for x := frame.X; x < frame.X+frame.W; x++ {
			if b.Owned.Holds(x, y) {
				x += b.Owned.W
			}
			join(x, y)
		}
	}
	return nil
}

// joinSeams fills the frame around a twisted grid.
func (b *Board) joinSeams() {
	for plane := 0; plane < b.planes && len(b.stitches.S) > 0; plane++ {
		words := b.cells.S[b.offset*b.rowWords+plane*b.vectors*b.lanes:]
		for _, s := range b.stitches.S {
			to, from := uint(s.to), uint(s.from)
			words[to/64] = words[to/64]&^(1<<(to%64)) | words[from/64]>>(from%64)&1<<(to%64)
		}
	}
}
