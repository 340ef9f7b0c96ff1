package quad

import (
	"math/bits"
	"sync/atomic"

	"github.com/life/life/fault"
	"github.com/life/life/internal/sys/mem"
)

const (
	slotsPerItem = 2   // so the index is at most half full, and a search seldom leaves its first cache line
	batch        = 128 // indices that a hand takes at once
	maxItems     = 1<<31 - 2*constants
)

// An index finds a node or a leaf by its hash, with linear probing. A slot holds an ID in its low bits. The bits that
// IDs do not need hold more of the hash, so that a wrong item is seldom fetched.
type index struct {
	slots     mem.Array[uint32]
	idMask    uint32
	_         [64]byte // what follows changes; what precedes is read all the time
	handedOut atomic.Uint32
	_         [64]byte
}

func (x *index) capacity() int { return len(x.slots.S) / slotsPerItem }
func (x *index) count() int    { return min(int(x.handedOut.Load()), x.capacity()) }

// start returns the first slot to search for a hash, which is never the last of all. The lowest bit plays no part.
func (x *index) start(hash uint64) (slot, tag uint32) {
	return uint32(hash >> 32 * uint64(len(x.slots.S)-1) >> 32), uint32(hash) &^ x.idMask
}

func (x *index) after(slot uint32) uint32 {
	if slot++; int(slot) == len(x.slots.S) {
		return 0
	}
	return slot
}

// lookups are some that are under way together.
type lookups struct{ slots, tags [Group]uint32 }

func nonzero(word uint64) uint64 {
	if word != 0 {
		return 1
	}
	return 0
}

// guess fills in, for the first look-ups, the item that probably has its hash, or else Empty. Most items are in one of
// their first two slots.
func (x *index) guess(b *lookups, ids []ID) {
	slots, mask := x.slots.S, x.idMask
	mem.Prefetch(&slots[0], b.slots[:len(ids)], 1)
	for i := range ids {
		slot, tag := b.slots[i%Group], b.tags[i%Group]
		id := min(atomic.LoadUint32(&slots[slot])^tag, atomic.LoadUint32(&slots[slot+1])^tag)
		ids[i] = id & uint32((int64(id)-int64(mask)-1)>>63)
	}
}

// publish fills a slot that was empty, unless another thread was quicker.
func (x *index) publish(slot, entry uint32, shared bool) bool {
	if shared {
		return atomic.CompareAndSwapUint32(&x.slots.S[slot], 0, entry)
	}
	x.slots.S[slot] = entry
	return true
}

// rebuild fills the index anew. hashAll fills in the hashes of the items from first on. That of an item which was handed
// out but not used must be 0.
func (x *index) rebuild(hashAll func(first int, hashes []uint64)) {
	clear(x.slots.S)
	x.idMask = 1<<bits.Len(uint(x.capacity())) - 1
	var hashes [Group]uint64
	var b lookups
	slots := x.slots.S
	for first, count := 1, x.count(); first < count; first += Group {
		some := hashes[:min(Group, count-first)]
		hashAll(first, some)
		for i, hash := range some {
			b.slots[i%Group], b.tags[i%Group] = x.start(hash)
		}
		mem.Prefetch(&slots[0], b.slots[:len(some)], 1)
		for i, hash := range some {
			if hash == 0 {
				continue
			}
			slot := b.slots[i%Group]
			for slots[slot] != 0 {
				slot = x.after(slot)
			}
			slots[slot] = b.tags[i%Group] | uint32(first+i)
		}
	}
}

func (s *Store) rebuildNodes() {
	s.nodeIndex.rebuild(func(first int, hashes []uint64) {
		for i, node := range s.nodes.S[first:][:len(hashes)] {
			hashes[i] = (node.hash() | 1) * nonzero(uint64(node.North|node.South))
		}
	})
}

func (s *Store) rebuildLeaves() {
	s.leafIndex.rebuild(func(first int, hashes []uint64) {
		for i := range hashes {
			hashes[i] = s.Leaf(ID(first + i)).hash()
		}
	})
}

// A spare is a range of indices that a hand has not used yet.
type spare struct{ next, end uint32 }

func (s spare) empty() bool { return s.next == s.end }

// full is the value of the panic of a store that has no room.
type full struct{ err error }

// Catch turns the panic of a full store into an error, if it is deferred. The store is then still sound.
func Catch(err *error) {
	switch cause := recover().(type) {
	case nil:
	case full:
		*err = cause.err
	default:
		panic(cause)
	}
}

func (s *Store) nextBatch(x *index) spare {
	for {
		next := x.handedOut.Load()
		end := uint32(min(int(next)+batch, x.capacity()))
		if next == end && (s.shared || !s.Grow()) {
			panic(full{&fault.Memory{Limit: s.budget.Limit()}})
		}
		if next < end && x.handedOut.CompareAndSwap(next, end) {
			return spare{next, end}
		}
	}
}

// Grow enlarges whichever of the arrays is full. It reports false if there is no room for a useful step.
func (s *Store) Grow() bool {
	left := s.budget.Left()
	grown := func(x *index, itemBytes int64) (capacity int, ok bool) {
		capacity = x.capacity()
		if x.count() < capacity {
			return capacity, true
		}
		more := int64(capacity)
		if more*itemBytes < min(max(left/32, 4<<20), 32<<20) {
			more *= 3 // while rebuilding the index costs more than the memory
		}
		more = min(more, left/itemBytes*3/4, maxItems-int64(capacity))
		left -= more * itemBytes
		return capacity + int(more), more > int64(capacity/16)
	}
	nodes, nodesOK := grown(&s.nodeIndex, nodeBytes)
	leaves, leavesOK := grown(&s.leafIndex, s.leafBytes())
	return nodesOK && leavesOK && s.resize(nodes, leaves) == nil
}

// resize sets the capacities, and rebuilds an index that has changed. On failure one of them may be as it was.
func (s *Store) resize(nodes, leaves int) error {
	resizeNodes := func() error { return resizePool(&s.nodes, &s.nodeIndex, s.budget, nodes, 1, s.rebuildNodes) }
	resizeLeaves := func() error { return resizePool(&s.leaves, &s.leafIndex, s.budget, leaves, s.planes, s.rebuildLeaves) }
	if leaves < s.leafIndex.capacity() { // shrink first, to make room
		resizeNodes, resizeLeaves = resizeLeaves, resizeNodes
	}
	if err := resizeNodes(); err != nil {
		return err
	}
	return resizeLeaves()
}

func resizePool[T Node | Plane](items *mem.Array[T], x *index, budget *mem.Budget, capacity, perItem int, rebuild func()) error {
	if capacity == x.capacity() {
		return nil
	}
	if err := items.Resize(budget, capacity*perItem); err != nil {
		return err
	}
	if err := x.slots.Resize(budget, capacity*slotsPerItem); err != nil {
		return err
	}
	rebuild()
	return nil
}
