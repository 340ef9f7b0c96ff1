package frames

import (
	"fmt"
	"slices"

	"github.com/life/life/internal/field"
	"github.com/life/life/rule"
)

// findOtherSize looks for a board that is not the whole of each image.
func (e *evidence) findOtherSize() findings {
	const leastWrong = 8 // a stray cell in an empty margin is no halo
	if e.wrongCount < leastWrong {
		return nil
	}
	width, height := e.start.width, e.start.height
	if scale := blockSide(e.frames[e.firstWrong]); scale > 1 &&
		e.areRightWithSize(width/scale, height/scale, func(b *bitmap, y, x int) uint { return b.at(y*scale, x*scale) }) {
		return findings{{name: scaled, what: fmt.Sprintf("the frames are right, but each cell is a block of %dx%d", scale, scale),
			cure: fmt.Sprintf("Add --scale %d.", scale*e.reader.scale)}}
	}
	if 4*e.wrongCount > e.changes && width != height && e.areRightWithSize(height, width, func(b *bitmap, y, x int) uint {
		index := int64(y)*int64(height) + int64(x)
		return b.at(int(index/int64(width)), int(index%int64(width)))
	}) {
		return findings{{name: headerSwapped, what: fmt.Sprintf("the cells are right for a board of %dx%d, so the header has its two sizes swapped", height, width)}}
	}
	for _, ring := range [][2]int{{1, 1}, {1, 0}, {0, 1}} { // rows and columns on each side
		if e.isWrongOnlyAtEdges() &&
			e.areRightWithSize(width-2*ring[1], height-2*ring[0], func(b *bitmap, y, x int) uint { return b.at(y+ring[0], x+ring[1]) }) {
			return findings{{name: haloWritten, what: "the cells inside are right, but the frames also show the halo around them"}}
		}
	}
	return e.findRemainder()
}

// isWrongOnlyAtEdges reports whether all wrong cells could come from the two outermost rings of the board.
func (e *evidence) isWrongOnlyAtEdges() bool {
	edges := partition{axis{e.start.height, []int{0}}, axis{e.start.width, []int{0}}}
	return e.isWrongOnlyIn(edges.zone(e.widestApart+1, false))
}

// findRemainder looks for last rows or columns that never change, because no part has them.
func (e *evidence) findRemainder() findings {
	const mostLeftOver = 16
	width, height := e.start.width, e.start.height
	changing := newBitmap(width, height)
	for i := 2; i < len(e.frames); i++ { // the start may show those cells, and the later frames not
		changing.add(e.frames[i].differences(e.frames[1]))
	}
	rows, columns := occupied(changing)
	leftOver := func(lines *bitmap) (count int) {
		for count < lines.width && lines.at(0, lines.width-1-count) == 0 {
			count++
		}
		return count
	}
	lostRows, lostColumns := leftOver(rows), leftOver(columns)
	if lostRows+lostColumns == 0 || max(lostRows, lostColumns) > mostLeftOver ||
		!e.areRightWithSize(width-lostColumns, height-lostRows, (*bitmap).at) {
		return nil
	}
	return findings{{name: remainderLost, what: fmt.Sprintf("only the first %d rows and %d columns are run, as a board of their own", height-lostRows, width-lostColumns)}}
}

// blockSide returns the side of the largest square blocks of which a bitmap is made.
func blockSide(b *bitmap) int {
	side := field.GCD(b.width, b.height)
	for y := 0; y < b.height && side > 1; y++ {
		if y > 0 && slices.Equal(b.row(y), b.row(y-1)) {
			continue
		}
		side = field.GCD(side, y)
		for x := 1; x < b.width; x++ {
			if b.at(y, x) != b.at(y, x-1) {
				side = field.GCD(side, x)
			}
		}
	}
	return side
}

// areRightWithSize is [evidence.areRightAs] for a board of some size, whose cells a function finds in a frame.
func (e *evidence) areRightWithSize(width, height int, cell func(frame *bitmap, y, x int) uint) bool {
	grid := rule.Box
	if e.law.wraps {
		grid = rule.Torus
	}
	return width > 2 && height > 2 && e.areRightAs(e.rule.On(grid(int64(width), int64(height))), func(frame *bitmap) *bitmap {
		return bitmapOf(width, height, func(y, x int) uint { return cell(frame, y, x) })
	})
}
