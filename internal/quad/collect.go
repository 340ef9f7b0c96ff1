package quad

import "math/bits"

// A marking is the set of nodes, or of leaves, that survive a collection.
type marking struct {
	words  []uint64
	before []uint32 // the number of survivors before each word
	count  int64
}

func newMarking(items int) *marking {
	m := &marking{words: make([]uint64, items/64+1)}
	m.add(Empty)
	return m
}

func (m *marking) has(i ID) bool { return m.words[i/64]>>(i%64)&1 != 0 }

func (m *marking) add(i ID) {
	m.words[i/64] |= 1 << (i % 64)
	m.count++
}

func (m *marking) number() {
	m.before = make([]uint32, len(m.words))
	for i := 1; i < len(m.words); i++ {
		m.before[i] = m.before[i-1] + uint32(bits.OnesCount64(m.words[i-1]))
	}
}

// rank returns the new index of a survivor.
func (m *marking) rank(i ID) ID {
	return m.before[i/64] + ID(bits.OnesCount64(m.words[i/64]&(1<<(i%64)-1)))
}

type collector struct {
	*Store
	keptNodes, keptLeaves *marking
}

func (c *collector) keptBytes() int64 {
	return c.keptNodes.count*nodeBytes + c.keptLeaves.count*c.leafBytes()
}

func (c *collector) marking(id ID) (*marking, ID) {
	if id&leafFlag != 0 {
		return c.keptLeaves, id &^ leafFlag
	}
	return c.keptNodes, id
}

// keep marks a square and its parts.
func (c *collector) keep(id ID) {
	m, i := c.marking(id)
	if id >= firstConstant || m.has(i) {
		return
	}
	m.add(i)
	if m == c.keptNodes {
		for _, kid := range c.Node(id).All() {
			c.keep(kid)
		}
	}
}

func (c *collector) keepWithResults(id ID) {
	c.keep(id)
	if id&leafFlag == 0 {
		c.keep(c.Node(id).Full)
		c.keep(c.partial(c.Node(id)))
	}
}

func (c *collector) partial(n *Node) ID {
	if c.tag == 0 {
		return Unknown
	}
	return n.partial(c.tag)
}

// moved returns the new ID of a square, or Unknown if it does not survive.
func (c *collector) moved(id ID) ID {
	if id >= firstConstant {
		return id
	}
	if m, i := c.marking(id); m.has(i) {
		return m.rank(i) | id&leafFlag
	}
	return Unknown
}

// Collect drops squares to make room, and renumbers the rest. It keeps the pinned trees, which it updates, and some
// more squares with their results, whose IDs are then no longer good. Until it has kept about cacheBytes, it goes on to keep nodes for the
// sake of their results: first those that were of use since the last collection, then the newest. It returns the bytes
// that are needed without those.
func (s *Store) Collect(more []ID, cacheBytes int64) (neededBytes int64) {
	nodes, leaves := s.Counts()
	neededBytes = s.collect(more, cacheBytes)
	s.rebalance(int64(nodes), int64(leaves))
	return neededBytes
}

// Shed implements [mem.Cache]. It keeps the pinned trees alone, in little more memory than they need.
func (s *Store) Shed() {
	s.collect(nil, 0)
	nodes, leaves := s.Counts()
	snug := func(x *index, count, least int) int { return min(count+count/16+least, x.capacity()) }
	_ = s.resize(snug(&s.nodeIndex, nodes, firstNodes), snug(&s.leafIndex, leaves, firstLeaves)) // to shrink takes no memory
}

func (s *Store) collect(more []ID, cacheBytes int64) (neededBytes int64) {
	nodes, leaves := s.Counts()
	c := &collector{s, newMarking(nodes), newMarking(leaves)}
	for _, t := range s.pins {
		c.keep(t.Root)
	}
	for _, id := range more {
		c.keepWithResults(id)
	}
	neededBytes = c.keptBytes()
	for _, touched := range []uint32{1, 0} {
		for id := ID(nodes - 1); id > 0 && c.keptBytes() < cacheBytes; id-- {
			if n := s.Node(id); n.note&1 == touched && n.Kids != (Kids{}) {
				c.keepWithResults(id)
			}
		}
	}

	s.collections++
	c.keptNodes.number()
	c.keptLeaves.number()
	for _, t := range s.pins {
		t.Root = c.moved(t.Root)
	}
	c.pack(nodes, leaves)
	return neededBytes
}

// pack moves the survivors to the start of their arrays.
func (c *collector) pack(nodes, leaves int) {
	for id := ID(1); id < ID(nodes); id++ {
		if !c.keptNodes.has(id) {
			continue
		}
		old := c.Node(id)
		kids := old.All()
		for i, kid := range kids {
			kids[i] = c.moved(kid)
		}
		packed := Node{Kids: KidsOf(kids), Full: c.moved(old.Full), note: old.note &^ 1}
		if partial := c.moved(c.partial(old)); partial != Unknown {
			packed.Partial = uint64(c.tag)<<32 | uint64(partial)
		}
		*c.Node(c.keptNodes.rank(id)) = packed
	}
	for id := ID(1); id < ID(leaves); id++ {
		if c.keptLeaves.has(id) {
			copy(c.Leaf(c.keptLeaves.rank(id)), c.Leaf(id))
		}
	}
	clear(c.nodes.S[c.keptNodes.count:nodes])
	clear(c.leaves.S[int(c.keptLeaves.count)*c.planes : leaves*c.planes])
	c.nodeIndex.handedOut.Store(uint32(c.keptNodes.count))
	c.leafIndex.handedOut.Store(uint32(c.keptLeaves.count))
	for _, h := range append([]*Hand{&c.Hand}, c.others...) {
		h.spareNodes, h.spareLeaves = spare{}, spare{}
	}
	c.rebuildNodes()
	c.rebuildLeaves()
}

// Room returns the memory that the store has and that it could still get.
func (s *Store) Room() int64 { return s.capacityBytes() + s.budget.Left() }

func (s *Store) capacityBytes() int64 {
	return int64(s.nodeIndex.capacity())*nodeBytes + int64(s.leafIndex.capacity())*s.leafBytes()
}

// rebalance divides the free memory between nodes and leaves in the proportion in which they were just used,
// if the store has nearly all of the budget, and the present division is far from that or leaves one of them no room.
func (s *Store) rebalance(nodesUsed, leavesUsed int64) {
	used := nodesUsed*nodeBytes + leavesUsed*s.leafBytes()
	roomy := func(x *index) bool { return x.count() < x.capacity()/8*7 }
	if s.budget.Left() > s.capacityBytes()/2 || used > s.Room()/10*9 && roomy(&s.nodeIndex) && roomy(&s.leafIndex) {
		return
	}
	share := float64(s.Room()-s.Bytes()) / float64(used) * 0.99
	capacity := func(x *index, used int64) int { return min(x.count()+int(share*float64(used)), maxItems) }
	_ = s.resize(capacity(&s.nodeIndex, nodesUsed), capacity(&s.leafIndex, leavesUsed)) // the old division works too
}
