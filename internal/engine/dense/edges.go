package dense

import (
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

// copyShifted copies words from some bits further on. What comes from beyond their ends is not defined.
func copyShifted(to, from []uint64, bits int) {
	switch {
	case bits%64 != 0:
		field.Extract(to, from, int64(bits))
	case bits < 0:
		copy(to[-bits/64:], from)
	default:
		copy(to, from[bits/64:])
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

// A band is a view of one, in some vectors.
type band struct {
	words         []uint64 // from the first of the band
	stride, count int      // the words of a vector, and those of them that the band has
	shift         uint     // of its first bit in each
	mask          uint64   // its bits, before that shift
}

// band returns band i of some vectors.
func (b *Board) band(vectors []uint64, i int) band {
	span := b.layout.Span
	return band{vectors[i*span/64:], b.lanes, max(span/64, 1), uint(i*span) % 64, ^uint64(0) >> max(64-span, 0)}
}

// isWhole reports whether the band has every bit of its vectors.
func (b band) isWhole() bool { return b.count == b.stride && b.mask == ^uint64(0) }

// copy sets the cells of b to those of another band, which has the same span.
func (b band) copy(other band) {
	if b.isWhole() && other.isWhole() {
		copy(b.words, other.words)
		return
	}
	kept := ^(b.mask << b.shift)
	for lane := range b.count {
		to, from := b.words[lane:], other.words[lane:]
		if kept == 0 {
			for i, k := 0, 0; i < len(to) && k < len(from); i, k = i+b.stride, k+other.stride {
				to[i] = from[k]
			}
			continue
		}
		for i, k := 0, 0; i < len(to) && k < len(from); i, k = i+b.stride, k+other.stride {
			to[i] = to[i]&kept | from[k]>>(other.shift%64)&b.mask<<(b.shift%64)
		}
	}
}

// clear kills the cells of the band.
func (b band) clear() {
	if b.isWhole() {
		clear(b.words)
		return
	}
	for lane := range b.count {
		for i := lane; i < len(b.words); i += b.stride {
			b.words[i] &^= b.mask << (b.shift % 64)
		}
	}
}

// copyBand copies one band of some rows in memory to another.
func (b *Board) copyBand(toRow, toBand, fromRow, fromBand, rows int) {
	b.band(b.storedRange(toRow, rows), toBand).copy(b.band(b.storedRange(fromRow, rows), fromBand))
}

// clearBand clears one band of some rows in memory.
func (b *Board) clearBand(row, rows, band int) { b.band(b.storedRange(row, rows), band).clear() }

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
