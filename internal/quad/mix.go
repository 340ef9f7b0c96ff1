package quad

import (
	"context"

	"github.com/life/life/internal/field"
)

// A Mix is a way to combine a pattern with another. Each cell of the result is dead, or has the state that it has in
// one of the two.
type Mix uint8

// The ways to combine.
const (
	Or    Mix = iota // the live cells of both, with the other's on top
	And              // those of the first where the other is alive
	Xor              // as Or, but dead where the two are equal
	Minus            // those of the first where the other is dead
)

// choose returns which cells of a row come from the first pattern and which from the other.
func (m Mix) choose(otherLive, differ uint32) (first, other uint32) {
	switch m {
	case Or:
		return ^otherLive, otherLive
	case And:
		return otherLive, 0
	case Xor:
		return ^otherLive, differ
	}
	return ^otherLive, 0
}

// Mixed returns the combination of two trees of any stores.
func (s *Store) Mixed(ctx context.Context, m Mix, first, other *Tree) (*Tree, error) {
	return operate(ctx, s, func(o *operation[Pair], mixed *Tree) {
		mixer := mixer{o, m, first, other}
		mixed.Level = max(first.Level, other.Level)
		var quarters [4]ID
		for i := range quarters {
			quarters[i] = mixer.mixInner(first.Node(first.Root).All()[i], other.Node(other.Root).All()[i], mixed.Level-1, 3-i)
		}
		mixed.Root = s.Join(KidsOf(quarters))
	})
}

type mixer struct {
	*operation[Pair]
	way          Mix
	first, other *Tree
}

// mixInner combines two squares that have the origin at one of their corners. If one tree is too small to have a square
// of that level, its root's quarter stands for it.
func (m *mixer) mixInner(a, b ID, level, corner int) ID {
	if level < min(m.first.Level, m.other.Level) {
		return m.mix(a, b)
	}
	quartersOf := func(t *Tree, id ID) (quarters [4]ID) {
		if level < t.Level {
			return t.Node(id).All()
		}
		quarters[corner] = id
		return quarters
	}
	quarters, others := quartersOf(m.first, a), quartersOf(m.other, b)
	for i := range quarters {
		if i == corner {
			quarters[i] = m.mixInner(quarters[i], others[i], level-1, corner)
		} else {
			quarters[i] = m.mix(quarters[i], others[i])
		}
	}
	return m.Join(KidsOf(quarters))
}

// mix combines two squares of one level.
func (m *mixer) mix(a, b ID) ID {
	if a == Empty && (b == Empty || m.way == And || m.way == Minus) || b == Empty && m.way == And {
		return Empty
	}
	if id, ok := m.known[PairOf(a, b)]; ok {
		return id
	}
	if (a|b)&leafFlag != 0 {
		return m.remember(PairOf(a, b), m.mixLeaves(a, b))
	}
	quarters := m.first.Node(a).All()
	for i, kid := range m.other.Node(b).All() {
		quarters[i] = m.mix(quarters[i], kid)
	}
	return m.remember(PairOf(a, b), m.Join(KidsOf(quarters)))
}

func (m *mixer) mixLeaves(a, b ID) ID {
	var differ, room Plane
	for p := range m.leaf {
		first := m.first.plane(a, p)
		for y, row := range m.other.plane(b, p) {
			differ[y] |= first[y] ^ row
		}
	}
	otherLive := m.other.Leaf(b).Layer(field.Live, &room)
	for p := range m.leaf {
		first := m.first.plane(a, p)
		for y, row := range m.other.plane(b, p) {
			fromFirst, fromOther := m.way.choose(otherLive[y], differ[y])
			m.leaf[p][y] = first[y]&fromFirst | row&fromOther
		}
	}
	return m.Intern(m.leaf)
}
