package cluster

import (
	"fmt"
	"math"

	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/field"
	"github.com/life/life/rule"
)

// MaxHalo is the deepest halo, in generations.
const MaxHalo = 64

// A Layout is how a board is cut. Rank r has the part in column r mod Columns of row r / Columns.
type Layout struct {
	Board         field.Rect
	Torus         bool // or else a box
	Columns, Rows int
	Halo          int // in generations, each of which uses up as many cells as the rule reaches
}

// newLayout cuts the board of s for some ranks. It fills in the shape and the depth that the options leave open.
func newLayout(s engine.Spec, ranks int, o Options) (Layout, error) {
	board, reach := field.Centred(s.Grid().Size()), s.Automaton().Reach()
	torus := s.Grid() == rule.Torus(board.W, board.H)
	if s.Automaton().Triangular() && torus && (board.W|board.H)%2 == 1 {
		o.Halo = 1 // the triangles of a halo across the seam point the wrong way, so it can be read but not stepped
	}
	// A halo comes from the next part alone, so none may be thinner than that.
	mostColumns, mostRows := max(board.W/int64(reach), 1), max(board.H/int64(reach), 1)
	l := Layout{Board: board, Torus: torus, Columns: o.Columns, Rows: o.Rows}
	switch {
	case l.Columns == 0:
		l.Columns, l.Rows = bestShape(board, ranks, mostColumns, mostRows)
	case l.Columns*l.Rows != ranks:
		return l, fmt.Errorf("a process grid of %dx%d needs %d ranks, and there are %d", l.Columns, l.Rows, l.Columns*l.Rows, ranks)
	default: // ranks that the board has no room for stay idle
		l.Columns, l.Rows = int(min(int64(l.Columns), mostColumns)), int(min(int64(l.Rows), mostRows))
	}

	narrowest := int64(math.MaxInt64)
	if l.Columns > 1 {
		narrowest = board.W / int64(l.Columns)
	}
	if l.Rows > 1 {
		narrowest = min(narrowest, board.H/int64(l.Rows))
	}
	narrowest /= int64(reach)
	l.Halo = int(min(int64(o.Halo), narrowest))
	if o.Halo == 0 {
		// Stepping the halos adds a sixteenth. A small part has deeper ones, since an exchange takes many of its generations.
		const leastCells = 32
		l.Halo = int(min(max(narrowest/32, min(leastCells/int64(reach), narrowest/4), 1), MaxHalo))
	}
	return l, nil
}

// bestShape returns the grid that uses the most ranks, and of those the one that sends the fewest cells.
// Between equals it takes the fewest columns, because rows are sent as they lie.
func bestShape(board field.Rect, ranks int, mostColumns, mostRows int64) (columns, rows int) {
	for used := ranks; ; used-- {
		least := math.Inf(1)
		for c := 1; c <= used && int64(c) <= mostColumns; c++ {
			r := used / c
			sent := float64(min(c-1, 1))*float64(board.H)/float64(r) + float64(min(r-1, 1))*float64(board.W)/float64(c)
			if c*r == used && int64(r) <= mostRows && sent < least {
				columns, rows, least = c, r, sent
			}
		}
		if columns > 0 {
			return columns, rows
		}
	}
}

// cut returns where the i-th of n pieces of a length starts. The first pieces take the remainder.
func cut(length int64, i, n int) int64 {
	return length/int64(n)*int64(i) + min(int64(i), length%int64(n))
}

// part returns the cells of a rank.
func (l Layout) part(rank int) field.Rect {
	column, row := rank%l.Columns, rank/l.Columns
	left, top := cut(l.Board.W, column, l.Columns), cut(l.Board.H, row, l.Rows)
	return field.Rect{X: l.Board.X + left, Y: l.Board.Y + top, W: cut(l.Board.W, column+1, l.Columns) - left, H: cut(l.Board.H, row+1, l.Rows) - top}
}

// ranks returns the number of ranks that hold a part. They are the first ones.
func (l Layout) ranks() int { return l.Columns * l.Rows }

// Parts returns the cells of each rank that holds any.
func (l Layout) Parts() (parts []field.Rect) {
	for rank := range l.ranks() {
		parts = append(parts, l.part(rank))
	}
	return parts
}

// nobody is the neighbour of a part on a side where it needs no halo.
const nobody = -1

// neighbour returns the rank that lies some columns to the right of a rank, and some rows below it. It is nobody beyond
// the edge of a box, and where the rank would be its own neighbour: its board then wraps by itself.
func (l Layout) neighbour(rank, right, below int) int {
	column, row := rank%l.Columns+right, rank/l.Columns+below
	other := (row+l.Rows)%l.Rows*l.Columns + (column+l.Columns)%l.Columns
	isOutside := column < 0 || column == l.Columns || row < 0 || row == l.Rows
	if other == rank || isOutside && !l.Torus {
		return nobody
	}
	return other
}
