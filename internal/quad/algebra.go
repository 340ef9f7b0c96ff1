package quad

import "context"

// An operation makes a tree in one store out of trees in any others, which it only reads. It goes down its operands and
// remembers each answer, so its cost is by their distinct squares, however many cells those stand for.
//
// The operands may have fewer planes than the store. If they have more, those are left out of
// a motion or a crop, and must be empty in a mix.
type operation[K comparable] struct {
	*Store
	ctx   context.Context
	known map[K]ID
	taken int64 // from the budget, for known
	leaf  Leaf  // room for the one that is being made
}

// operate returns the tree that fill makes out of an empty one, unless the memory runs out or the context ends.
func operate[K comparable](ctx context.Context, s *Store, fill func(*operation[K], *Tree)) (t *Tree, err error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	o := &operation[K]{Store: s, ctx: ctx, known: map[K]ID{}, leaf: make(Leaf, s.planes)}
	defer func() { s.budget.Give(o.taken) }()
	defer Catch(&err)
	result := s.NewTree()
	fill(o, result)
	result.Shrink()
	return result, nil
}

// expect makes room for a result that is about as large as another store, if the budget allows. To grow step by step
// would rebuild the index each time, and on Go's heap would leave the old arrays as garbage.
func (o *operation[K]) expect(like *Store) {
	nodes, leaves := like.Counts()
	if leaves > 1<<10 && o.nodeIndex.capacity() < nodes && o.leafIndex.capacity() < leaves {
		_ = o.resize(nodes+nodes/8, leaves+leaves/8) // or else it grows as far as it can
	}
}

// Trim gives up the spare room of a large store that is finished, so that it holds little more than [Store.Bytes].
func (s *Store) Trim() {
	nodes, leaves := s.Counts()
	spare := int64(s.nodeIndex.capacity()-nodes)*nodeBytes + int64(s.leafIndex.capacity()-leaves)*s.leafBytes()
	if spare > max(s.Bytes()/4, 1<<20) {
		_ = s.resize(nodes, leaves) // to shrink takes no memory
	}
}

// remember notes an answer, and returns it.
func (o *operation[K]) remember(question K, answer ID) ID {
	const answers, bytesEach = 1024, 48 // a map is half empty when it has just grown
	o.known[question] = answer
	if len(o.known)%answers == 0 {
		if err := o.ctx.Err(); err != nil {
			panic(full{err})
		}
		if err := o.budget.Take(answers * bytesEach); err != nil {
			panic(full{err})
		}
		o.taken += answers * bytesEach
	}
	return answer
}

// plane returns a plane of a leaf, which is empty if the store has none of that number.
func (s *Store) plane(id ID, p int) *Plane {
	if p >= s.planes {
		id, p = Empty, 0
	}
	return &s.Leaf(id)[p]
}
