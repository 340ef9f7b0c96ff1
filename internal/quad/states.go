package quad

import (
	"cmp"
	"math/big"

	"github.com/life/life/internal/field"
)

// StateCounts implements [field.StateCounter]. It counts each distinct square of four leaves once: to remember the
// leaves themselves would add a third to the memory of a chaotic pattern.
func (t *Tree) StateCounts() []*big.Int {
	totals, counts := make([]*big.Int, 1<<t.planes), make([]int64, 1<<t.planes)
	for state := range totals {
		totals[state] = new(big.Int)
	}
	var product big.Int
	for id, times := range t.occurrences(LeafLevel + 1) {
		clear(counts)
		for _, kid := range t.Node(id).All() {
			if kid != Empty {
				t.Leaf(kid).countStates(counts)
			}
		}
		for state, count := range counts {
			if count > 0 {
				totals[state].Add(totals[state], product.Mul(product.SetInt64(count), times))
			}
		}
	}
	return totals
}

func (l Leaf) countStates(counts []int64) {
	var chunk field.Chunk
	for i := range l[0].words() {
		for p := range l {
			chunk.Planes[p] = l[p].words()[i]
		}
		chunk.CountStates(counts)
	}
}

// occurrences returns how often each square of a level occurs, or the root if that is no larger. It goes from the top
// down, and so holds the big numbers of one level at a time.
func (t *Tree) occurrences(level int) map[ID]*big.Int {
	occurs := map[ID]*big.Int{t.Root: big.NewInt(1)}
	for range t.Level - level {
		below := map[ID]*big.Int{}
		for id, times := range occurs {
			for _, kid := range t.Node(id).All() {
				if sum, ok := below[kid]; ok {
					sum.Add(sum, times)
				} else if kid != Empty {
					below[kid] = new(big.Int).Set(times)
				}
			}
		}
		occurs = below
	}
	return occurs
}

// Copy returns the cells of any field as a tree. Planes that the store lacks are left out.
func (s *Store) Copy(f field.Field) (*Tree, error) {
	if t, isTree := TreeOf(f); isTree {
		return s.Mapped(t, func(to, from Leaf) { copy(to, from) })
	}
	w, _ := field.WindowOf(f.Bounds()) // only a tree can be larger
	t, err := s.Build(w.X, w.Y, func(yield func(field.Span) bool) {
		field.Spans(f, w)(func(span field.Span) bool { return span.Plane < s.planes && yield(span) })
	})
	return t, cmp.Or(f.Err(), err)
}

// Mapped returns a tree of any store with each leaf that has a live cell replaced by what convert makes of it.
func (s *Store) Mapped(t *Tree, convert func(to, from Leaf)) (mapped *Tree, err error) {
	defer Catch(&err)
	leaf := make(Leaf, s.planes)
	root := Fold(t, func(l Leaf) ID {
		convert(leaf, l)
		return s.Intern(leaf)
	}, func(_ int, q [4]ID) ID { return s.Join(KidsOf(q)) })
	return &Tree{s, root, t.Level}, nil
}
