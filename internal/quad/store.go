// Package quad holds cells as a quadtree in which equal squares are stored once.
//
// A square of 32×32 cells is a [Leaf], with a [Plane] for each bit of a state. A larger one, of 2^level cells on a side, is a [Node] of four quarters. Each
// is looked up by its content before it is made, so two squares are equal exactly if their IDs are, and a regular
// pattern of 10^57 cells takes a few thousand nodes. Macrocell files have this shape, and HashLife runs on it.
//
// Nodes and leaves lie in flat arrays and name each other by 32-bit indices. Go's collector has nothing to scan, and
// the store's own, [Store.Collect], can pack what it keeps.
package quad

import (
	"unsafe"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/sys/mem"
)

// An ID names a square.
type ID = uint32

const (
	// Empty is the dead square of every size.
	Empty ID = 0
	// Unknown stands for a result that has not been computed.
	Unknown ID = 1<<32 - 1
	// Claimed stands for one that is being computed.
	Claimed = Unknown - 1

	leafFlag ID = 1 << 31

	// LeafLevel is the level of a leaf.
	LeafLevel = 5
	// LeafSide is its side in cells.
	LeafSide = 1 << LeafLevel
)

// A Plane is rows of bits, with the leftmost in the lowest.
type Plane [LeafSide]uint32

// A Leaf is the planes of the smallest square.
type Leaf []Plane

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

// A Store holds squares. Its own [Hand] serves one goroutine; see [Store.Share] for more.
//
// Making a square may move the arrays, and panics if the budget is spent: see [Catch].
type Store struct {
	Hand
	planes               int
	nodes                mem.Array[Node]
	leaves               mem.Array[Plane]
	nodeIndex, leafIndex index
	budget               *mem.Budget
	shared               bool
	others               []*Hand
	pins                 []*Tree
	aim                  Aim
	tag                  uint32
	collections          int
}

// The room that a store starts with, which is enough for a small pattern.
const firstNodes, firstLeaves = 32, 16

// NewStore returns an empty store, for cells that have some planes.
func NewStore(planes int, budget *mem.Budget) (*Store, error) {
	s := &Store{planes: planes, budget: budget}
	s.store = s
	s.nodeIndex.handedOut.Store(1) // index 0 is Empty
	s.leafIndex.handedOut.Store(1)
	if err := s.resize(firstNodes, firstLeaves); err != nil {
		s.Free()
		return nil, err
	}
	return s, nil
}

// Free gives the memory back of a store that has no pinned tree. See [Tree.Pin] for one that has.
func (s *Store) Free() {
	s.budget.Detach(s)
	s.nodes.Free(s.budget)
	s.leaves.Free(s.budget)
	s.nodeIndex.slots.Free(s.budget)
	s.leafIndex.slots.Free(s.budget)
}

// Budget returns what the store draws its memory from.
func (s *Store) Budget() *mem.Budget { return s.budget }

// An Edition is a store between two collections. An ID means the same square for as long as the edition is the same.
type Edition struct {
	store       *Store
	collections int
}

// Edition returns the store's present one.
func (s *Store) Edition() Edition { return Edition{s, s.collections} }

// Planes returns the number of planes in a leaf.
func (s *Store) Planes() int { return s.planes }

// Node returns a node. That of Empty has empty kids.
func (s *Store) Node(id ID) *Node { return &s.nodes.S[id] }

// Leaf returns a leaf, which must not be changed.
func (s *Store) Leaf(id ID) Leaf { return s.leaves.S[int(id&^leafFlag)*s.planes:][:s.planes] }

// Layer returns a layer of a leaf, where it lies or else merged into room.
func (l Leaf) Layer(layer field.Layer, room *Plane) *Plane {
	first, end := layer.Among(len(l))
	if end == first+1 {
		return &l[first]
	}
	*room = Plane{}
	for _, plane := range l[first:end] {
		for y, row := range plane {
			room[y] |= row
		}
	}
	for p := 0; p < len(l) && layer.OfOneState(); p++ {
		for y, row := range l[p] {
			room[y] &= row ^ uint32(layer.Flip(p))
		}
	}
	return room
}

// nodeBytes is the memory of a node, with its share of the index.
const nodeBytes = int64(unsafe.Sizeof(Node{})) + 4*slotsPerItem

func (s *Store) leafBytes() int64 {
	return int64(s.planes)*int64(unsafe.Sizeof(Plane{})) + 4*slotsPerItem
}

// Counts returns the numbers of nodes and of leaves that have been made, garbage included.
func (s *Store) Counts() (nodes, leaves int) { return s.nodeIndex.count(), s.leafIndex.count() }

// Bytes returns their memory.
func (s *Store) Bytes() int64 {
	return int64(s.nodeIndex.count())*nodeBytes + int64(s.leafIndex.count())*s.leafBytes()
}

// Spread lays four leaves out as a square for the kernel, whose rows lie in some order.
func (s *Store) Spread(planes [][64]uint64, leaves []ID, order *[64]uint8) {
	for p := range planes {
		square := &planes[p]
		nw, ne, sw, se := &s.Leaf(leaves[0])[p], &s.Leaf(leaves[1])[p], &s.Leaf(leaves[2])[p], &s.Leaf(leaves[3])[p]
		for y := range LeafSide {
			square[order[y]%64] = uint64(nw[y]) | uint64(ne[y])<<LeafSide
			square[order[LeafSide+y]%64] = uint64(sw[y]) | uint64(se[y])<<LeafSide
		}
	}
}
