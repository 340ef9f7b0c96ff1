package field

import (
	"encoding/binary"
	"iter"
)

// The largest bins that [Tally.AddFine] can count: a row of one is a word of bytes, whose sum fits a byte.
const fineWidth, fineHeight = 8, 31

// IsFine reports whether the bins are so small that [Tally.AddFine] can count them.
func (t *Tally) IsFine() bool {
	areWithin := func(edges []int64, most int64) bool {
		for i := range edges[1:] {
			if edges[i+1]-edges[i] > most {
				return false
			}
		}
		return true
	}
	return t.mesh.Unit == 0 && areWithin(t.Cols, fineWidth) && areWithin(t.Rows, fineHeight)
}

// AddFine counts the rows of a rectangle, which lies within the mesh. It adds up each column of a row of bins in a byte,
// eight columns at a time, and then the columns of each bin with one multiplication.
func (t *Tally) AddFine(r Rect, rows iter.Seq2[int64, []uint64]) {
	const lowBits = 0x0101010101010101
	var spread [256]uint64
	for cells := range spread {
		spread[cells] = Spread(uint8(cells))
	}
	type piece struct {
		start int    // among the columns
		mask  uint64 // for their bytes from there on
	}
	var pieces []piece
	firstBin := binOf(t.Cols, r.X)
	for bin := firstBin; bin < t.mesh.Width() && t.Cols[bin] < r.X+r.W; bin++ {
		from, to := max(t.Cols[bin], r.X), min(t.Cols[bin+1], r.X+r.W)
		pieces = append(pieces, piece{int(from - r.X), 1<<(8*(to-from)) - 1})
	}

	columns, binRow := make([]byte, 64*Words(r.W)+fineWidth), binOf(t.Rows, r.Y)
	for i, row := range rows {
		for at, word := range row {
			sums := (*[64]byte)(columns[64*at:])
			for x := 0; x < 64; x, word = x+8, word>>8 {
				binary.LittleEndian.PutUint64(sums[x:], binary.LittleEndian.Uint64(sums[x:])+spread[uint8(word)])
			}
		}
		for t.Rows[binRow+1] <= r.Y+i {
			binRow++
		}
		if r.Y+i+1 < t.Rows[binRow+1] && i+1 < r.H {
			continue
		}
		bins := t.mesh.Bins[binRow*t.mesh.Width()+firstBin:][:len(pieces)]
		for bin, p := range pieces {
			bins[bin] += float32(int32(binary.LittleEndian.Uint64(columns[p.start:]) & p.mask * lowBits >> 56))
		}
		clear(columns)
	}
}
