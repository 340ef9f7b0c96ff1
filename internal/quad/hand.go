package quad

import (
	"math/bits"
	"slices"
	"sync/atomic"
	"unsafe"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/sys/mem"
)

// A Hand makes squares. It takes indices from the store a batch at a time, so that threads seldom meet.
type Hand struct {
	store                   *Store
	spareNodes, spareLeaves spare
	batch                   lookups
	_                       [64]byte // keeps two hands off one cache line
}

// Share returns n hands that may work at the same time, until [Store.Unshare]. The store cannot grow meanwhile.
func (s *Store) Share(n int) []*Hand {
	for len(s.others) < n-1 {
		s.others = append(s.others, &Hand{store: s})
	}
	s.shared = n > 1
	return append([]*Hand{&s.Hand}, s.others[:n-1]...)
}

// Unshare ends what [Store.Share] began.
func (s *Store) Unshare() { s.shared = false }

func (k Kids) hash() uint64 {
	high, low := bits.Mul64(uint64(k.North)^0x9e3779b97f4a7c15, uint64(k.South)^0xd1b54a32d192ed03)
	return high ^ low
}

// Join returns the square with the given quarters.
func (h *Hand) Join(k Kids) ID {
	if k.North|k.South == 0 {
		return Empty
	}
	s, hash := h.store, k.hash()
	x := &s.nodeIndex
	for slot, tag := x.start(hash); ; {
		entry := atomic.LoadUint32(&x.slots.S[slot])
		if entry != 0 {
			if id := entry ^ tag; id <= x.idMask && s.nodes.S[id].Kids == k {
				return id
			}
			slot = x.after(slot)
			continue
		}
		if h.spareNodes.empty() {
			h.spareNodes = s.nextBatch(x)
			return h.Join(k) // the index may have been rebuilt
		}
		id := h.spareNodes.next
		node := &s.nodes.S[id]
		node.Kids, node.Partial, node.Full, node.note = k, 0, Unknown, 0
		if x.publish(slot, tag|id, s.shared) {
			h.spareNodes.next++
			return id
		}
		node.Kids = Kids{}
	}
}

// Group is the most squares that [Hand.JoinAll] and [Hand.InternAll] take.
const Group = 128

// JoinAll is [Hand.Join] for many squares, and several times as fast. A look-up waits for memory twice, for the slot and
// then for the node. Here all the slots are asked for at once, and then all the nodes, in loops that count and do not
// branch. Only the few squares that are new, or not where they were expected, then go one by one.
func (h *Hand) JoinAll(kids []Kids, ids []ID) {
	h.guessNodes(kids[:len(kids):min(cap(kids), Group)], ids) // panics on more than Group, which assembly would not notice
	for at := 0; at < len(kids); at += 64 {
		for i := range field.SetBits(h.store.wrongGuesses(kids[at:min(at+64, len(kids))], ids[at:])) {
			ids[at+i] = h.Join(kids[at+i])
		}
	}
}

// guessNodesInGo fills in the nodes that probably have some kids, or else Empty, and starts to fetch them.
func (h *Hand) guessNodesInGo(kids []Kids, ids []ID) {
	x, b := &h.store.nodeIndex, &h.batch
	for i := range kids {
		b.slots[i%Group], b.tags[i%Group] = x.start(kids[i].hash())
	}
	x.guess(b, ids[:len(kids)])
	h.store.Fetch(ids[:len(kids)])
}

// wrongGuesses returns a bit for each of up to 64 nodes that does not have the kids beside it. A list of their places
// would be slower: the processor cannot tell where its stores go, and holds back the loads after them.
//
//go:noinline
func (s *Store) wrongGuesses(kids []Kids, ids []ID) (wrong uint64) {
	nodes, ids := s.nodes.S, ids[:len(kids)]
	for i := len(kids) - 1; i >= 0; i-- {
		node := &nodes[ids[i]]
		wrong = 2*wrong + nonzero(uint64((node.North^kids[i].North)|(node.South^kids[i].South)))
	}
	return wrong
}

// Fetch brings some nodes into the cache, all at once.
func (s *Store) Fetch(ids []ID) {
	mem.Prefetch(&s.nodes.S[0], ids, 1)
}

// FetchLeaves brings some leaves into the cache, all at once.
func (s *Store) FetchLeaves(ids []ID) {
	var indices [Group]uint32
	for i, id := range ids {
		indices[i] = id &^ leafFlag
	}
	for line := range 2 * s.planes { // a plane is two cache lines
		mem.Prefetch(&s.leaves.S[line/2][line%2*LeafSide/2], indices[:len(ids)], s.planes*LeafSide)
	}
}

// words returns the plane two rows at a time, in the processor's byte order.
func (p *Plane) words() *[LeafSide / 2]uint64 { return (*[LeafSide / 2]uint64)(unsafe.Pointer(p)) }

// hash returns the leaf's hash, which is 0 only if it has no live cell.
func (l Leaf) hash() (hash uint64) {
	all, key := uint64(0), uint64(0x9e3779b97f4a7c15)
	for p := range l {
		for words, i := l[p].words(), 0; i < len(words); i += 2 {
			high, low := bits.Mul64(words[i]^key, words[i+1]^bits.RotateLeft64(key, 29))
			hash, all, key = hash+(high^low), all|words[i]|words[i+1], key+0xd1b54a32d192ed03
		}
	}
	if all == 0 {
		return 0
	}
	return (hash^hash>>32)*0xbf58476d1ce4e5b9 | 1
}

// Intern returns the ID of a leaf with these cells.
func (h *Hand) Intern(l Leaf) ID { return h.intern(l, l.hash()) }

// InternAll is [Hand.Intern] for many leaves, whose planes follow one another.
func (h *Hand) InternAll(planes []Plane, ids []ID) {
	var hashes [Group]uint64
	leaf := func(i int) Leaf { return planes[i*h.store.planes:][:h.store.planes] }
	for i := range ids {
		hashes[i] = leaf(i).hash()
		h.batch.slots[i], h.batch.tags[i] = h.store.leafIndex.start(hashes[i])
	}
	guesses := h.batch.slots[:len(ids)] // not in ids, which must hold nothing but squares if the store fills up
	h.store.leafIndex.guess(&h.batch, guesses)
	h.store.FetchLeaves(guesses)
	for i := range ids {
		ids[i] = h.intern(leaf(i), hashes[i])
	}
}

func (h *Hand) intern(l Leaf, hash uint64) ID {
	if hash == 0 {
		return Empty
	}
	s := h.store
	x := &s.leafIndex
	for slot, tag := x.start(hash); ; {
		entry := atomic.LoadUint32(&x.slots.S[slot])
		if entry != 0 {
			if id := entry ^ tag; id <= x.idMask && slices.Equal(s.Leaf(id), l) {
				return id | leafFlag
			}
			slot = x.after(slot)
			continue
		}
		if h.spareLeaves.empty() {
			h.spareLeaves = s.nextBatch(x)
			return h.intern(l, hash)
		}
		id := h.spareLeaves.next
		copy(s.Leaf(id), l)
		if x.publish(slot, tag|id, s.shared) {
			h.spareLeaves.next++
			return id | leafFlag
		}
		clear(s.Leaf(id))
	}
}
