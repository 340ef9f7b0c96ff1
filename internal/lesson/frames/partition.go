package frames

import (
	"slices"

	"github.com/life/life/internal/field"
)

// An axis is one direction of a board, with the borders across it at which something goes wrong.
type axis struct {
	length int
	cuts   []int // the first line after each border, ascending. 0 is the border of the last line with the first
}

func (a axis) hasCut(line int) bool {
	_, found := slices.BinarySearch(a.cuts, line%a.length)
	return found
}

// innerCuts returns the cuts other than the board's edge.
func (a axis) innerCuts() []int {
	if a.hasCut(0) {
		return a.cuts[1:]
	}
	return a.cuts
}

// partOf returns the first and the last line of the part that holds a line.
func (a axis) partOf(line int) (first, last int) {
	next, _ := slices.BinarySearch(a.cuts, line+1)
	first, last = 0, a.length-1
	if next > 0 {
		first = a.cuts[next-1]
	}
	if next < len(a.cuts) {
		last = a.cuts[next] - 1
	}
	return first, last
}

// near returns the lines that are within some reach of a cut, on either side, as a bitmap of one row.
func (a axis) near(reach int64) *bitmap {
	lines, side := newBitmap(a.length, 1), int(min(reach, int64(a.length)))
	for _, cut := range a.cuts {
		first := (cut - side + a.length) % a.length
		beforeEnd := min(2*side, a.length-first)
		field.Fill(lines.words, int64(first), int64(beforeEnd))
		field.Fill(lines.words, 0, int64(min(2*side-beforeEnd, a.length)))
	}
	return lines
}

// A partition divides a board into parts, by borders that run right across it.
type partition struct{ rows, columns axis }

func (p partition) innerCutCount() int { return len(p.rows.innerCuts()) + len(p.columns.innerCuts()) }

// foreign returns the neighbours of a cell that lie across a border: those across one between rows, and those across
// one between columns. A place in both is a corner of the halo.
func (p partition) foreign(y, x int) (acrossRows, acrossColumns square) {
	if p.rows.hasCut(y) {
		acrossRows |= rowAbove
	}
	if p.rows.hasCut(y + 1) {
		acrossRows |= rowBelow
	}
	if p.columns.hasCut(x) {
		acrossColumns |= leftSide
	}
	if p.columns.hasCut(x + 1) {
		acrossColumns |= rightSide
	}
	return acrossRows, acrossColumns
}

// A zone is the cells within some reach of a partition's borders, or of the places where two of them cross.
type zone struct {
	rows, columns *bitmap // the lines that are near a border
	isCorners     bool
}

func (p partition) zone(reach int64, isCorners bool) zone {
	return zone{p.rows.near(reach), p.columns.near(reach), isCorners}
}

// holdsRow reports whether the live cells of one row of b lie in the zone. It must have some.
func (z zone) holdsRow(b *bitmap, y int) bool {
	isNear := z.rows.at(0, y) == 1
	if z.isCorners {
		return isNear && b.rowIsWithin(y, z.columns.words)
	}
	return isNear || b.rowIsWithin(y, z.columns.words)
}

// cells yields the row and the column of each cell in the zone.
func (z zone) cells(yield func(y, x int) bool) {
	nearColumns := slices.Collect(field.SetBits(z.columns.words...))
	for y := range z.rows.width {
		switch isNear := z.rows.at(0, y) == 1; {
		case isNear && !z.isCorners:
			for x := range z.columns.width {
				if !yield(y, x) {
					return
				}
			}
		case isNear || !z.isCorners:
			for _, x := range nearColumns {
				if !yield(y, x) {
					return
				}
			}
		}
	}
}

// occupied returns the rows and the columns in which a bitmap has a live cell, each as a bitmap of one row.
func occupied(b *bitmap) (rows, columns *bitmap) {
	rows, columns = newBitmap(b.height, 1), newBitmap(b.width, 1)
	for y := range b.height {
		for i, word := range b.row(y) {
			if word != 0 {
				rows.set(0, y, 1)
				columns.words[i] |= word
			}
		}
	}
	return rows, columns
}
