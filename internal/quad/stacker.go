package quad

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/life/life/internal/field"
)

// A Stacker builds a quadtree from the bottom up, out of rows that come from the top down. It holds one strip of
// squares for each level, never the pattern. What a square is, a node in a store or a line in a file, is up to the two
// functions, which it does not call for empty squares.
type Stacker struct {
	Planes int
	Level  int // of the root. If it is 0, the stacker chooses: a low one for a small pattern, and else [TopLevel]
	Intern func(Leaf) ID
	Join   func(level int, k Kids) ID
	Widen  func(bytes int64) // optional; it is told of the memory that each wider strip takes

	band     int64              // the strip of leaves that is being filled
	pairs    []int64            // the columns of its pairs of leaves, which are as wide as a word
	rows     [][LeafSide]uint64 // by pair and plane
	pairAt   map[int64]int
	lastPair int
	widest   int
	early    []strip // of leaves, until the level is chosen
	waiting  []strip // by level, in units of a square's side
	quarters [4]ID
}

// TopLevel is that of a root that holds all that ordinary integers reach.
const TopLevel = 63

// smallStrips is the most strips of leaves that a small pattern has.
const smallStrips = 16

// Add takes a span of bits, in absolute coordinates, from a row no higher than the last one's.
func (s *Stacker) Add(span field.Span) {
	y := span.Y - 1
	if y>>LeafLevel != s.band {
		s.finishBand()
		s.band = y >> LeafLevel
	}
	for i := range int64(len(span.Bits) + 1) {
		if word := field.WordAt(span.Bits, 64*i-span.X&63); word != 0 {
			at := s.pair(span.X>>6+i)*s.Planes + span.Plane
			s.rows[at][y&(LeafSide-1)] |= word
		}
	}
}

func (s *Stacker) pair(x int64) int {
	s.lastPair++
	if s.lastPair < len(s.pairs) && s.pairs[s.lastPair] == x { // in a soup it is the next one
		return s.lastPair
	}
	at, ok := s.pairAt[x]
	if !ok {
		if s.pairAt == nil {
			s.pairAt = map[int64]int{}
		}
		if len(s.pairs) == s.widest && s.Widen != nil {
			s.widest++
			s.Widen(2 * int64(8*LeafSide*s.Planes+64)) // slices grow by copying
		}
		at, s.pairs, s.rows = len(s.pairs), append(s.pairs, x), append(s.rows, make([][LeafSide]uint64, s.Planes)...)
		s.pairAt[x] = at
	}
	s.lastPair = at
	return at
}

func (s *Stacker) finishBand() {
	if len(s.pairs) == 0 {
		return
	}
	leaves, leaf := strip{y: s.band}, make(Leaf, s.Planes)
	for i, x := range s.pairs {
		for side := range int64(2) {
			var live uint32
			for p := range leaf {
				for y, row := range &s.rows[i*s.Planes+p] {
					leaf[p][y] = uint32(row >> (LeafSide * side))
					live |= leaf[p][y]
				}
			}
			if live != 0 {
				leaves.squares = append(leaves.squares, placed{2*x + side, s.Intern(leaf)})
			}
		}
		delete(s.pairAt, x)
	}
	s.pairs, s.rows = s.pairs[:0], s.rows[:0]
	slices.SortFunc(leaves.squares, func(a, b placed) int { return cmp.Compare(a.x, b.x) })
	s.early = append(s.early, leaves)
	if s.Level != 0 || len(s.early) > smallStrips {
		s.pushEarly(TopLevel)
	}
}

// pushEarly settles the level, if that is still open, and pushes the strips that have waited for it.
func (s *Stacker) pushEarly(level int) {
	s.Level = cmp.Or(s.Level, level)
	if s.waiting == nil {
		s.waiting = make([]strip, s.Level)
	}
	for _, leaves := range s.early {
		s.push(LeafLevel, leaves)
	}
	s.early = s.early[:0]
}

// push takes the next strip of a level. An upper strip waits for the one below it.
func (s *Stacker) push(level int, next strip) {
	if len(next.squares) == 0 {
		return
	}
	if level == s.Level-1 {
		for _, square := range next.squares {
			s.quarters[2*(next.y+1)+square.x+1] = square.id
		}
		return
	}
	if s.waiting[level].y != next.y-1 || next.y&1 == 0 {
		s.finishLevel(level)
	}
	if next.y&1 == 0 {
		s.waiting[level] = next
		return
	}
	upper := s.waiting[level].squares
	s.waiting[level] = strip{}
	s.stack(level, next.y>>1, upper, next.squares)
}

func (s *Stacker) finishLevel(level int) {
	upper := s.waiting[level]
	s.waiting[level] = strip{}
	s.stack(level, upper.y>>1, upper.squares, nil)
}

// stack joins two strips into strip y of the next level.
func (s *Stacker) stack(level int, y int64, upper, lower []placed) {
	joined := strip{y: y}
	for len(upper)+len(lower) > 0 {
		first := upper
		if len(upper) == 0 || len(lower) > 0 && lower[0].x < upper[0].x {
			first = lower
		}
		x := first[0].x >> 1
		var kids [4]ID
		for half, rest := range []*[]placed{&upper, &lower} {
			for ; len(*rest) > 0 && (*rest)[0].x>>1 == x; *rest = (*rest)[1:] {
				kids[2*half+int((*rest)[0].x&1)] = (*rest)[0].id
			}
		}
		joined.squares = append(joined.squares, placed{x, s.Join(level+1, KidsOf(kids))})
	}
	s.push(level+1, joined)
}

// Finish returns the four quarters of the root.
func (s *Stacker) Finish() [4]ID {
	s.finishBand()
	var furthest int64
	for _, leaves := range s.early {
		furthest = max(furthest, leaves.y, ^leaves.y, ^leaves.squares[0].x, leaves.squares[len(leaves.squares)-1].x)
	}
	s.pushEarly(LeafLevel + 1 + bits.Len64(uint64(furthest)))
	for level := LeafLevel; level < s.Level-1; level++ {
		s.finishLevel(level)
	}
	return s.quarters
}
