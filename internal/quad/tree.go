package quad

import (
	"errors"
	"math/big"

	"github.com/life/life/internal/field"
)

// A Tree is a pattern: a root in a store, centred on the origin. As in a macrocell file, a root of level L spans x from
// −2^(L−1) and y from −2^(L−1)+1. Inside this package y is one less, so that the two axes are alike.
type Tree struct {
	*Store
	Root  ID
	Level int // above LeafLevel
}

// NewTree returns an empty pattern.
func (s *Store) NewTree() *Tree { return &Tree{s, Empty, LeafLevel + 1} }

// Expand doubles the root's side, with dead cells around the old root.
func (t *Tree) Expand() {
	if t.Level >= MaxLevel {
		panic(full{errors.New("the pattern reaches further than 2^40000 cells from the origin")})
	}
	old := t.Node(t.Root).All()
	var quarters [4]ID
	for i, kid := range old {
		var inner [4]ID
		inner[3-i] = kid
		quarters[i] = t.Join(KidsOf(inner))
	}
	t.Root, t.Level = t.Join(KidsOf(quarters)), t.Level+1
}

// Shrink halves the root's side for as long as that loses no cell.
func (t *Tree) Shrink() {
	for t.Level > LeafLevel+1 {
		var inner [4]ID
		for i, kid := range t.Node(t.Root).All() {
			rest := t.Node(kid).All()
			inner[i], rest[3-i] = rest[3-i], Empty
			if rest != [4]ID{} {
				return
			}
		}
		t.Root, t.Level = t.Join(KidsOf(inner)), t.Level-1
	}
}

// fromCorner returns a coordinate measured from the root's corner, and whether it lies inside the root.
func (t *Tree) fromCorner(at *big.Int) (*big.Int, bool) {
	offset := field.Pow2(t.Level - 1)
	offset.Add(offset, at)
	return offset, offset.Sign() >= 0 && offset.BitLen() <= t.Level
}

// quarter returns the quarter of a square of the given level in which a place lies.
func quarter(x, y *big.Int, level int) uint { return y.Bit(level-1)<<1 | x.Bit(level-1) }

// at returns the square of the given level that holds (x, y).
func (t *Tree) at(x, y *big.Int, level int) ID {
	x, insideX := t.fromCorner(x)
	y, insideY := t.fromCorner(y)
	if !insideX || !insideY {
		return Empty
	}
	id := t.Root
	for l := t.Level; l > level; l-- {
		id = t.Node(id).All()[quarter(x, y, l)]
	}
	return id
}

// replace exchanges the square of the given level that holds (x, y), growing the tree to reach it.
func (t *Tree) replace(x, y *big.Int, level int, square ID) {
	for t.Level <= max(x.BitLen(), y.BitLen(), level) {
		t.Expand()
	}
	x, _ = t.fromCorner(x)
	y, _ = t.fromCorner(y)
	var descend func(id ID, l int) ID
	descend = func(id ID, l int) ID {
		if l == level {
			return square
		}
		kids, i := t.Node(id).All(), quarter(x, y, l)
		kids[i] = descend(kids[i], l-1)
		return t.Join(KidsOf(kids))
	}
	t.Root = descend(t.Root, t.Level)
}

// Set changes one cell.
func (t *Tree) Set(x, y *big.Int, alive bool) (err error) {
	defer Catch(&err)
	y = field.Plus(y, -1)
	inLeaf := func(at *big.Int) int64 { return new(big.Int).And(at, big.NewInt(LeafSide-1)).Int64() }
	leaf := *t.Leaf(t.at(x, y, LeafLevel))
	if leaf[inLeaf(y)] &^= 1 << inLeaf(x); alive {
		leaf[inLeaf(y)] |= 1 << inLeaf(x)
	}
	t.replace(x, y, LeafLevel, t.Intern(&leaf))
	return nil
}

// Fold computes a value for the root from those of its quarters, visiting each distinct square once.
// It calls neither function for Empty, whose value is the zero V.
//
// Only the first foldedLeaves leaves are remembered, and others may be visited again. A pattern with so many is
// chaotic, and to remember them all would add a quarter to its memory.
func Fold[V any](t *Tree, leaf func(*Leaf) V, join func(level int, quarters [4]V) V) V {
	const foldedLeaves = 1 << 17
	known, leaves := map[ID]V{}, 0
	var visit func(id ID, level int) V
	visit = func(id ID, level int) V {
		value, ok := known[id]
		if ok || id == Empty {
			return value
		}
		if level == LeafLevel {
			if value, leaves = leaf(t.Leaf(id)), leaves+1; leaves > foldedLeaves {
				return value
			}
		} else {
			var quarters [4]V
			for i, kid := range t.Node(id).All() {
				quarters[i] = visit(kid, level-1)
			}
			value = join(level, quarters)
		}
		known[id] = value
		return value
	}
	return visit(t.Root, t.Level)
}

// CopyTo returns the same pattern in another store.
func (t *Tree) CopyTo(s *Store) (tree *Tree, err error) {
	defer Catch(&err)
	return &Tree{s, Fold(t, s.Intern, func(_ int, q [4]ID) ID { return s.Join(KidsOf(q)) }), t.Level}, nil
}
