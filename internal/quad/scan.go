package quad

import (
	"iter"
	"math/big"

	"github.com/life/life/internal/field"
)

// A placed square has its left edge at x.
type placed struct {
	x  int64
	id ID
}

// A strip is squares of one level, from left to right, with their top edge at y.
type strip struct {
	y       int64
	squares []placed
}

// cover returns up to two strips of up to two squares that hold all the cells of a window. They are small enough for
// ordinary integers, however large the tree. The window and the strips are measured in blocks of 2^unit cells.
func (t *Tree) cover(w field.Window, unit int) (strips []strip, level int) {
	level = min(t.Level-1, unit+61)
	shift := uint(max(level-unit, 0))
	type edge struct {
		cell *big.Int
		at   int64
	}
	edges := func(start *big.Int, length int64) (found []edge) {
		first := big.NewInt(-1)
		if level < t.Level-1 {
			first.Rsh(start, shift)
		}
		for _, i := range []*big.Int{first, field.Plus(first, 1)} {
			at := new(big.Int).Lsh(i, shift)
			if at.Sub(at, start); at.IsInt64() && at.Int64() < length && at.Int64() > -1<<shift {
				found = append(found, edge{new(big.Int).Lsh(i, uint(level)), at.Int64()})
			}
		}
		return found
	}
	for _, top := range edges(w.Y, w.H) {
		s := strip{y: top.at}
		for _, left := range edges(w.X, w.W) {
			s.squares = append(s.squares, placed{left.at, t.at(left.cell, top.cell, level)})
		}
		strips = append(strips, s)
	}
	return strips, level
}

// Scan implements [field.Field].
func (t *Tree) Scan(w field.Window) iter.Seq[field.Span] {
	return func(yield func(field.Span) bool) {
		strips, level := t.cover(field.Window{X: w.X, Y: field.Plus(w.Y, -1), W: w.W, H: w.H}, 0)
		s := scanner{Store: t.Store, window: field.Rect{W: w.W, H: w.H}, layer: w.Layer, yield: yield, halves: make([][]placed, level)}
		for _, each := range strips {
			if !s.scan(each, level) {
				return
			}
		}
	}
}

type scanner struct {
	*Store
	window field.Rect
	layer  field.Layer
	yield  func(field.Span) bool
	halves [][]placed // a buffer for each level
	words  []uint64
}

// scan splits a strip into its upper and its lower half, down to the leaves.
func (s *scanner) scan(whole strip, level int) bool {
	if len(whole.squares) == 0 || whole.y >= s.window.H || whole.y+1<<level <= 0 {
		return true
	}
	if level == LeafLevel {
		return s.scanLeaves(whole)
	}
	size := int64(1) << (level - 1)
	for half := range int64(2) {
		squares := s.halves[level-1][:0]
		for _, square := range whole.squares {
			kids := s.Node(square.id).All()
			for side := range int64(2) {
				if kid := (placed{square.x + side*size, kids[2*half+side]}); kid.id != Empty && kid.x < s.window.W && kid.x+size > 0 {
					squares = append(squares, kid)
				}
			}
		}
		s.halves[level-1] = squares
		if !s.scan(strip{whole.y + half*size, squares}, level-1) {
			return false
		}
	}
	return true
}

// scanLeaves yields one span for each row of each run of leaves that touch.
func (s *scanner) scanLeaves(leaves strip) bool {
	first, end := s.layer.Among(s.planes)
	for y := max(leaves.y, 0); y < min(leaves.y+LeafSide, s.window.H); y++ {
		for rest := leaves.squares; len(rest) > 0; {
			x, n, live := rest[0].x, 0, uint64(0)
			for s.words = s.words[:0]; n < len(rest) && rest[n].x == x+int64(n)*LeafSide; n++ {
				var row uint64
				for leaf, p := s.Leaf(rest[n].id), first; p < end; p++ {
					row |= uint64(leaf[p][y-leaves.y])
				}
				live |= row
				if n%2 == 0 {
					s.words = append(s.words, row)
				} else {
					s.words[n/2] |= row << LeafSide
				}
			}
			rest = rest[n:]
			if live != 0 && !s.yield(field.Span{X: x, Y: y, Bits: s.words}.Clipped(s.window)) {
				return false
			}
		}
	}
	return true
}
