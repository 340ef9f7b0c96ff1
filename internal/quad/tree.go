package quad

import (
	"fmt"
	"iter"
	"math/big"
	"slices"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/sys/mem"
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

// Make returns the tree that build makes in a new store of some planes. It is pinned, so to close it frees the store.
func Make(planes int, budget *mem.Budget, build func(*Store) (*Tree, error)) (*Tree, error) {
	store, err := NewStore(planes, budget)
	if err != nil {
		return nil, err
	}
	tree, err := build(store)
	if err != nil {
		store.Free()
		return nil, err
	}
	return tree.Pin(), nil
}

// Pin returns a copy of the tree that every collection keeps and keeps right, until it is closed. Pinned trees own their
// store between them: it is freed with the last.
func (t Tree) Pin() *Tree {
	if len(t.pins) == 0 {
		t.budget.Attach(t.Store)
	}
	t.pins = append(t.pins, &t)
	return &t
}

// Close gives up a pinned tree.
func (t *Tree) Close() {
	t.pins = slices.DeleteFunc(t.pins, func(other *Tree) bool { return other == t })
	if len(t.pins) == 0 {
		t.Free()
	}
}

// Cells returns the tree itself, which makes a pinned tree an engine's snapshot.
func (t *Tree) Cells() field.Field { return t }

// A Holder is a field that can give its cells as a tree at no cost. Work on that tree goes by its distinct squares, and
// reaches cells that are too many or too far out for a scan.
type Holder interface{ Tree() *Tree }

// Tree implements [Holder].
func (t *Tree) Tree() *Tree { return t }

// TreeOf returns the tree of f, if f is a [Holder].
func TreeOf(f field.Field) (*Tree, bool) {
	if holder, ok := f.(Holder); ok {
		return holder.Tree(), true
	}
	return nil, false
}

// Expand doubles the root's side, with dead cells around the old root.
func (t *Tree) Expand() {
	if t.Level >= MaxLevel {
		panic(full{fmt.Errorf("the pattern reaches further than 2^%d cells from the origin", MaxLevel)})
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
	quarters, level := t.core()
	t.Root, t.Level = t.Join(KidsOf(quarters)), level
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

// Write changes the cells of some spans, which are as [Store.Build] takes them.
func (t *Tree) Write(op field.Op, x, y *big.Int, spans iter.Seq[field.Span]) (err error) {
	defer Catch(&err)
	written, err := t.Build(x, y, spans)
	if err != nil {
		return err
	}
	for t.Level < written.Level {
		t.Expand()
	}
	for written.Level < t.Level {
		written.Expand()
	}
	t.Root = t.Combine(op, t.Root, written.Root)
	return nil
}

// Fold computes a value for the root from those of its quarters, visiting each distinct square once.
// It calls neither function for Empty, whose value is the zero V.
//
// Only the first foldedLeaves leaves are remembered, and others may be visited again. A pattern with so many is
// chaotic, and to remember them all would add a quarter to its memory.
func Fold[V any](t *Tree, leaf func(Leaf) V, join func(level int, quarters [4]V) V) V {
	return folder(t.Store, leaf, join)(t.Root, t.Level)
}

// folder is [Fold] for any squares of a store.
func folder[V any](t *Store, leaf func(Leaf) V, join func(level int, quarters [4]V) V) func(id ID, level int) V {
	const foldedLeaves = 1 << 17
	known, leaves := map[ID]V{}, 0
	var visit func(id ID, level int) V
	visit = func(id ID, level int) V {
		value, ok := known[id]
		if ok || id == Empty {
			return value
		}
		if level == LeafLevel {
			value, leaves = leaf(t.Leaf(id)), leaves+1
			if leaves > foldedLeaves {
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
	return visit
}
