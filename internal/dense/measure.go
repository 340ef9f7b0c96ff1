package dense

import (
	"math/big"
	"math/bits"

	"github.com/life/life/cells"
	"github.com/life/life/internal/field"
)

func (b *Board) ownedRow(y int64) []uint64 { return b.row(int(b.Owned.Y - b.Held.Y + y)) }

// Population implements [field.Field].
func (b *Board) Population() *big.Int {
	var n int64
	for y := range b.Owned.H {
		for i, word := range b.ownedRow(y) {
			n += int64(bits.OnesCount64(word & b.ownedColumns[i]))
		}
	}
	return big.NewInt(n)
}

// Bounds implements [field.Field].
func (b *Board) Bounds() cells.Box {
	columns := make([]uint64, b.rowWords)
	var rows, bounds field.Rect
	for y := range b.Owned.H {
		var live uint64
		for i, word := range b.ownedRow(y) {
			word &= b.ownedColumns[i]
			columns[i] |= word
			live |= word
		}
		if live != 0 {
			rows = rows.Union(field.Rect{Y: b.Owned.Y + y, W: 1, H: 1})
		}
	}
	for i, word := range columns {
		column := func(bit int) int64 { return int64(i%b.lanes*64+bit)*int64(b.vectors) + int64(i/b.lanes) }
		if word != 0 {
			first, last := column(bits.TrailingZeros64(word)), column(bits.Len64(word)-1)
			bounds = bounds.Union(field.Rect{X: b.Held.X + first, Y: rows.Y, W: last - first + 1, H: rows.H})
		}
	}
	return bounds.Box()
}

// Checksum implements [field.Field].
func (b *Board) Checksum() field.Sum { return field.SumOf(b, b.Owned) }
