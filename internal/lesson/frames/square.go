package frames

import (
	"math/bits"

	"github.com/life/life/rule"
)

// A square is a set of places among a cell and its eight neighbours, most often the live ones. The bits are
//
//	0 1 2
//	3 4 5
//	6 7 8
type square uint16

const (
	centre     square = 0b000_010_000
	rowAbove   square = 0b000_000_111
	rowBelow   square = 0b111_000_000
	leftSide   square = 0b001_001_001
	rightSide  square = 0b100_100_100
	everywhere square = 0b111_101_111 // all eight neighbours
)

// offsets returns how far below the cell and how far to its right the place of a bit lies.
func offsets(bit int) (dy, dx int) { return bit/3 - 1, bit%3 - 1 }

func (s square) cell() uint      { return uint(s >> 4 & 1) }
func (s square) neighbours() int { return bits.OnesCount16(uint16(s &^ centre)) }

// A law is a rule and a board's edges, for working out single cells.
type law struct {
	next  [512]uint8 // for each square of live cells
	wraps bool       // the board is a torus; otherwise cells outside it are dead
}

func newLaw(r rule.Rule, wraps bool) *law {
	l := &law{wraps: wraps}
	for live := range l.next {
		var cells [3][3]uint8
		for bit := range 9 {
			cells[bit/3][bit%3] = uint8(live >> bit & 1)
		}
		l.next[live] = r.Next(cells)
	}
	return l
}

// after returns the next state of the cell in the middle of some live cells.
func (l *law) after(live square) uint { return uint(l.next[live]) }

// allows reports whether a cell can get a state, if the neighbours in unknown may be alive or dead.
func (l *law) allows(live, unknown square, state uint) bool {
	for flipped := unknown; l.after(live^flipped) != state; flipped = (flipped - 1) & unknown {
		if flipped == 0 {
			return false
		}
	}
	return true
}

// at returns a cell of b, which may lie beyond the edges by one or two cells.
func (l *law) at(b *bitmap, y, x int) uint {
	switch {
	case 0 <= y && y < b.height && 0 <= x && x < b.width:
		return b.at(y, x)
	case l.wraps:
		return b.at((y+2*b.height)%b.height, (x+2*b.width)%b.width)
	}
	return 0
}

// around returns the live cells of b around one of them.
func (l *law) around(b *bitmap, y, x int) (live square) {
	if shift := (x - 1) & 63; shift < 62 && 0 < y && y < b.height-1 && x < b.width-1 { // each row's three share a word
		i := y*b.stride + x>>6
		return square(b.words[i-b.stride]>>shift&7 | b.words[i]>>shift&7<<3 | b.words[i+b.stride]>>shift&7<<6)
	}
	for dy := range 3 {
		live |= square(l.at(b, y+dy-1, x-1)|l.at(b, y+dy-1, x)<<1|l.at(b, y+dy-1, x+1)<<2) << (3 * dy)
	}
	return live
}
