package dense

import (
	"math/bits"
	"slices"

	"github.com/life/life/rule"
)

// A move copies some bits of one word of a row into another, turned left by shift.
type move struct {
	from, to, shift int
	mask            uint64
}

// ghostMoves returns the moves that copy the columns at each side of a torus into the spare ones beyond the other.
func (b *Board) ghostMoves() (moves []move) {
	width, capacity := b.Held.W, 64*int64(b.rowWords)
	if !b.WrapX || width == capacity {
		return nil
	}
	for i := range int64(b.depth) {
		for _, pair := range [][2]int64{{i % width, width + i}, {width - 1 - i%width, capacity - 1 - i}} {
			from, fromBit := b.place(pair[0])
			to, toBit := b.place(pair[1])
			m := move{from: from, to: to, shift: int(toBit-fromBit) & 63}
			at := slices.IndexFunc(moves, func(o move) bool { return o.from == m.from && o.to == m.to && o.shift == m.shift })
			if at < 0 {
				at, moves = len(moves), append(moves, m)
			}
			moves[at].mask |= 1 << toBit
		}
	}
	return moves
}

func (b *Board) fillGhosts(rows []uint64) {
	for _, m := range b.ghosts {
		for at := 0; at < len(rows); at += b.rowWords {
			rows[at+m.to] = rows[at+m.to]&^m.mask | bits.RotateLeft64(rows[at+m.from], m.shift)&m.mask
		}
	}
}

// joinSeams fills the frame around a twisted grid with the cells that it stands for.
func (b *Board) joinSeams() {
	if b.seams == (rule.Grid{}) {
		return
	}
	join := func(x, y int64) {
		fromX, fromY, _ := b.seams.Locate(x, y)
		b.put(x, y, b.get(fromX, fromY))
	}
	frame := b.Held
	for x := frame.X; x < frame.X+frame.W; x++ {
		join(x, frame.Y)
		join(x, frame.Y+frame.H-1)
	}
	for y := frame.Y + 1; y < frame.Y+frame.H-1; y++ {
		join(frame.X, y)
		join(frame.X+frame.W-1, y)
	}
}

// RawRows returns count rows from row y on, in the board's own layout. Boards that hold the same columns and use the
// same instruction set can exchange them as they are.
func (b *Board) RawRows(y int64, count int) []uint64 {
	return b.cells.S[int(y-b.Held.Y)*b.rowWords:][:count*b.rowWords]
}

// ReadColumns packs up to 64 columns, from column x on, into one word for each owned row.
func (b *Board) ReadColumns(x int64, count int, packed []uint64) {
	clear(packed)
	b.eachColumn(x, count, func(rows []uint64, first int, bit, i uint) {
		for y := 0; y*b.rowWords < len(rows); y++ {
			packed[first+y] |= rows[y*b.rowWords] >> (bit & 63) & 1 << (i & 63)
		}
	})
}

// WriteColumns is the reverse of [Board.ReadColumns].
func (b *Board) WriteColumns(x int64, count int, packed []uint64) {
	b.eachColumn(x, count, func(rows []uint64, first int, bit, i uint) {
		for y := 0; y*b.rowWords < len(rows); y++ {
			word := &rows[y*b.rowWords]
			*word = *word&^(1<<(bit&63)) | packed[first+y]>>(i&63)&1<<(bit&63)
		}
	})
}

// eachColumn visits the columns of the owned rows, a few rows at a time so that they stay in the cache.
// rows reaches from the column's word in row first to its word in the last of those rows.
func (b *Board) eachColumn(x int64, count int, visit func(rows []uint64, first int, bit, i uint)) {
	const group = 8
	var words [64]int
	var bits [64]uint
	for i := range count {
		words[i], bits[i] = b.place(x + int64(i) - b.Held.X)
	}
	for first := 0; first < int(b.Owned.H); first += group {
		n := min(group, int(b.Owned.H)-first)
		rows := b.RawRows(b.Owned.Y+int64(first), n)
		for i := range count {
			visit(rows[words[i]:][:(n-1)*b.rowWords+1], first, bits[i], uint(i))
		}
	}
}
