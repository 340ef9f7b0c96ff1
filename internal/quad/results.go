package quad

import (
	"math/big"
	"sync/atomic"
)

// Recall fills in the results that up to 64 nodes remember, and returns a bit for each of the others. A tag of 0 asks for
// full results, and any other for partial ones.
func (s *Store) Recall(ids, results []ID, tag uint32) (unknown uint64) {
	nodes, results := s.nodes.S, results[:len(ids)]
	for i := len(ids) - 1; i >= 0; i-- {
		id := ids[i]
		result := atomic.LoadUint32(&nodes[id].Full)
		if tag != 0 {
			result = nodes[id].partial(tag) * uint32(nonzero(uint64(id)))
		}
		results[i] = result
		unknown = 2*unknown + (uint64(result)+2)>>32 // Claimed and Unknown carry
	}
	return unknown
}

// Result returns one result, as [Store.Recall] does.
func (s *Store) Result(id ID, tag uint32) ID {
	if tag != 0 {
		return s.Node(id).partial(tag)
	}
	return atomic.LoadUint32(&s.Node(id).Full)
}

func (n *Node) partial(tag uint32) ID {
	known := atomic.LoadUint64(&n.Partial)
	if uint32(known>>32) != tag {
		return Unknown
	}
	return ID(known)
}

// Claim reports whether a result is Unknown, and if so makes it Claimed. The caller must then remember it, or give it up.
func (s *Store) Claim(id ID, tag uint32) bool {
	n := s.Node(id)
	if tag != 0 {
		known := atomic.LoadUint64(&n.Partial)
		return uint32(known>>32) != tag && atomic.CompareAndSwapUint64(&n.Partial, known, uint64(tag)<<32|uint64(Claimed))
	}
	if atomic.LoadUint32(&n.Full) != Unknown {
		return false
	} else if s.shared {
		return atomic.CompareAndSwapUint32(&n.Full, Unknown, Claimed)
	}
	n.Full = Claimed
	return true
}

// GiveUp drops whatever claims there are on the results of a square.
func (s *Store) GiveUp(id ID) {
	if id&leafFlag != 0 {
		return
	}
	n := s.Node(id)
	if n.Full == Claimed {
		n.Full = Unknown
	}
	if ID(n.Partial) == Claimed {
		n.Partial = 0
	}
}

// Remember stores the results of some nodes.
func (s *Store) Remember(ids, results []ID, tag uint32) {
	for i, id := range ids {
		switch node := s.Node(id); {
		case tag != 0 && s.shared:
			atomic.StoreUint64(&node.Partial, uint64(tag)<<32|uint64(results[i]))
		case tag != 0:
			node.Partial = uint64(tag)<<32 | uint64(results[i])
		case s.shared:
			atomic.StoreUint32(&node.Full, results[i])
		default:
			node.Full = results[i]
		}
	}
}

// Touch notes that a result of some nodes was of use, which the collector takes as a reason to keep them.
func (s *Store) Touch(ids []ID) {
	for _, id := range ids {
		switch n := s.Node(id); {
		case !s.shared:
			n.note |= 1
		case atomic.LoadUint32(&n.note)&1 == 0:
			atomic.OrUint32(&n.note, 1)
		}
	}
}

// An Aim says what the results in a store's nodes are for.
type Aim struct {
	Rule any      // equal for equal rules
	Step *big.Int // of partial results
	Odd  bool     // the generation that they start from
}

// Aim forgets the results that do not serve an aim, and returns the tag for partial ones. It reports whether the aim is
// the same as the last. Engines that share a store share its results for as long as they agree.
func (s *Store) Aim(a Aim) (tag uint32, same bool) {
	if s.aim.Rule == a.Rule && s.aim.Odd == a.Odd && s.aim.Step.Cmp(a.Step) == 0 {
		return s.tag, true
	}
	s.tag++
	if s.aim.Rule != a.Rule && s.aim.Rule != nil || s.tag == 0 {
		for id := range s.nodeIndex.count() {
			s.nodes.S[id].Full, s.nodes.S[id].Partial = Unknown, 0
		}
		s.nodes.S[Empty].Full, s.tag = Empty, 1
	}
	s.aim = a
	return s.tag, false
}
