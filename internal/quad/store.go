// Package quad holds cells as a quadtree in which equal squares are stored once.
//
// A square of 32×32 cells is a [Leaf]. A larger one, of 2^level cells on a side, is a [Node] of four quarters. Each
// is looked up by its content before it is made, so two squares are equal exactly if their IDs are, and a regular
// pattern of 10^57 cells takes a few thousand nodes. Macrocell files have this shape, and HashLife runs on it.
//
// Nodes and leaves lie in flat arrays and name each other by 32-bit indices. Go's collector has nothing to scan, and
// the store's own, [Store.Collect], can pack what it keeps.
package quad

import (
	"math/bits"
	"sync/atomic"
	"unsafe"

	"github.com/life/life/internal/mem"
)

// An ID names a square.
type ID uint32

const (
	// Empty is the dead square of every size.
	Empty ID = 0
	// Unknown stands for a result that has not been computed.
	Unknown ID = 1<<32 - 1

	leafFlag ID = 1 << 31

	// LeafLevel is the level of a leaf.
	LeafLevel = 5
	// LeafSide is its side in cells.
	LeafSide = 1 << LeafLevel

	// MaxLevel bounds a tree, and with it the depth of every recursion: 2^40000 has about 12,000 digits.
	MaxLevel = 40000
)

// A Leaf is rows of cells, with the leftmost in the lowest bit.
type Leaf [LeafSide]uint32

// A Pair is two squares side by side.
type Pair uint64

// PairOf returns the pair of two squares.
func PairOf(west, east ID) Pair { return Pair(west) | Pair(east)<<32 }

// West returns the left square.
func (p Pair) West() ID { return ID(p) }

// East returns the right square.
func (p Pair) East() ID { return ID(p >> 32) }

// Kids are the four quarters of a square.
type Kids struct{ North, South Pair }

// KidsOf returns the quarters, given in reading order.
func KidsOf(q [4]ID) Kids { return Kids{PairOf(q[0], q[1]), PairOf(q[2], q[3])} }

// All returns the quarters in reading order.
func (k Kids) All() [4]ID {
	return [4]ID{k.North.West(), k.North.East(), k.South.West(), k.South.East()}
}

// A Node is a square above the leaves, with what is remembered about it. It fills half a cache line.
type Node struct {
	Kids
	Partial uint64 // a tag, which the stepper chooses, above the ID of a result
	Full    uint32 // the ID of a result, or Unknown
	note    uint32 // the density as a float32 if it is known, and in the lowest bit whether a result was reused
}

// Touch notes that one of the node's results was of use, which the collector takes as a reason to keep it.
func (n *Node) Touch() {
	if atomic.LoadUint32(&n.note)&1 == 0 {
		atomic.OrUint32(&n.note, 1)
	}
}

// A Store holds squares. Its own [Hand] serves one goroutine; see [Store.Share] for more.
//
// Making a square may move the arrays, and panics if the budget is spent: see [Catch].
type Store struct {
	Hand
	nodes                mem.Array[Node]
	leaves               mem.Array[Leaf]
	nodeIndex, leafIndex index
	budget               *mem.Budget
	shared               bool
	others               []*Hand
}

// NewStore returns an empty store.
func NewStore(budget *mem.Budget) (*Store, error) {
	s := &Store{budget: budget}
	s.store = s
	s.nodeIndex.handedOut.Store(1) // index 0 is Empty
	s.leafIndex.handedOut.Store(1)
	if err := s.resize(4*batch, batch); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Close gives the store's memory back.
func (s *Store) Close() {
	s.nodes.Free(s.budget)
	s.leaves.Free(s.budget)
	s.nodeIndex.slots.Free(s.budget)
	s.leafIndex.slots.Free(s.budget)
}

// Budget returns what the store draws its memory from.
func (s *Store) Budget() *mem.Budget { return s.budget }

// Node returns a node. That of Empty has empty kids.
func (s *Store) Node(id ID) *Node { return &s.nodes.S[id] }

// Leaf returns a leaf, which must not be changed.
func (s *Store) Leaf(id ID) *Leaf { return &s.leaves.S[id&^leafFlag] }

// The memory of a node and of a leaf, with their share of the index.
const (
	nodeBytes = int64(unsafe.Sizeof(Node{})) + 4*slotsPerItem
	leafBytes = int64(unsafe.Sizeof(Leaf{})) + 4*slotsPerItem
)

// Bytes returns the memory of the squares that have been made, garbage included.
func (s *Store) Bytes() int64 {
	return int64(s.nodeIndex.count())*nodeBytes + int64(s.leafIndex.count())*leafBytes
}

// A Hand makes squares. It takes indices from the store a batch at a time, so that threads seldom meet.
type Hand struct {
	store                   *Store
	spareNodes, spareLeaves spare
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
	return (high ^ low) * 0xbf58476d1ce4e5b9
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
				return ID(id)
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
		node.Kids, node.Partial, node.Full, node.note = k, 0, uint32(Unknown), 0
		if x.publish(slot, tag|id, s.shared) {
			h.spareNodes.next++
			return ID(id)
		}
		node.Kids = Kids{}
	}
}

// JoinAll joins up to five squares. It is faster than one at a time, because its first two loops have no branch to
// mispredict and so their cache misses overlap. Most squares exist, and are in one of their first two slots.
func (h *Hand) JoinAll(kids []Kids, ids []ID) {
	x, nodes := &h.store.nodeIndex, h.store.nodes.S
	slots, mask := x.slots.S, x.idMask
	ids = ids[:len(kids)]
	for i := range kids {
		slot, tag := x.start(kids[i].hash())
		id := min(atomic.LoadUint32(&slots[slot])^tag, atomic.LoadUint32(&slots[min(int(slot)+1, len(slots)-1)])^tag)
		ids[i] = ID(id & uint32((int64(id)-int64(mask)-1)>>63)) // Empty, unless a tag matched
	}
	var differ [5]Pair
	for i := range kids {
		n := &nodes[ids[i]]
		differ[i] = (n.North ^ kids[i].North) | (n.South ^ kids[i].South)
	}
	for i := range kids {
		if differ[i] != 0 {
			ids[i] = h.Join(kids[i])
		}
	}
}

// words returns the leaf two rows at a time, in the processor's byte order.
func (l *Leaf) words() *[LeafSide / 2]uint64 { return (*[LeafSide / 2]uint64)(unsafe.Pointer(l)) }

// hash returns the leaf's hash, and whether it has a live cell.
func (l *Leaf) hash() (hash uint64, live bool) {
	words, all, key := l.words(), uint64(0), uint64(0x9e3779b97f4a7c15)
	for i := 0; i < len(words); i += 2 {
		high, low := bits.Mul64(words[i]^key, words[i+1]^bits.RotateLeft64(key, 29))
		hash, all, key = hash+(high^low), all|words[i]|words[i+1], key+0xd1b54a32d192ed03
	}
	return (hash ^ hash>>32) * 0xbf58476d1ce4e5b9, all != 0
}

// Intern returns the ID of a leaf with these cells.
func (h *Hand) Intern(l *Leaf) ID {
	hash, live := l.hash()
	if !live {
		return Empty
	}
	s := h.store
	x := &s.leafIndex
	for slot, tag := x.start(hash); ; {
		entry := atomic.LoadUint32(&x.slots.S[slot])
		if entry != 0 {
			if id := entry ^ tag; id <= x.idMask && s.leaves.S[id] == *l {
				return ID(id) | leafFlag
			}
			slot = x.after(slot)
			continue
		}
		if h.spareLeaves.empty() {
			h.spareLeaves = s.nextBatch(x)
			return h.Intern(l)
		}
		id := h.spareLeaves.next
		s.leaves.S[id] = *l
		if x.publish(slot, tag|id, s.shared) {
			h.spareLeaves.next++
			return ID(id) | leafFlag
		}
		s.leaves.S[id] = Leaf{}
	}
}
