package quad

import (
	"cmp"
	"iter"
	"math/big"
	"slices"

	"github.com/life/life/internal/field"
)

// A Stacker builds a quadtree from the bottom up, out of rows that come from the top down. It holds one strip of
// squares for each level, never the pattern. What a square is, a node in a store or a line in a file, is up to the two
// functions, which it does not call for empty squares.
type Stacker struct {
	Level  int // of the root
	Intern func(*Leaf) ID
	Join   func(level int, k Kids) ID

	band     int64 // the strip of leaves that is being filled
	pairs    []leafPair
	pairAt   map[int64]int
	lastPair int
	waiting  [64]strip // in units of a square's side
	quarters [4]ID
}

// A leafPair is two leaves side by side, as wide as a word.
type leafPair struct {
	x    int64
	rows [LeafSide]uint64
}

// Add takes a span of bits, in absolute coordinates, from a row no higher than the last one's.
func (s *Stacker) Add(span field.Span) {
	y := span.Y - 1
	if y>>LeafLevel != s.band {
		s.finishBand()
		s.band = y >> LeafLevel
	}
	for i := range int64(len(span.Bits) + 1) {
		if word := field.WordAt(span.Bits, 64*i-span.X&63); word != 0 {
			s.pair(span.X>>6 + i).rows[y&(LeafSide-1)] |= word
		}
	}
}

func (s *Stacker) pair(x int64) *leafPair {
	if s.lastPair++; s.lastPair >= len(s.pairs) || s.pairs[s.lastPair].x != x { // in a soup it is the next one
		at, ok := s.pairAt[x]
		if !ok {
			if s.pairAt == nil {
				s.pairAt = map[int64]int{}
			}
			at, s.pairs = len(s.pairs), append(s.pairs, leafPair{x: x})
			s.pairAt[x] = at
		}
		s.lastPair = at
	}
	return &s.pairs[s.lastPair]
}

func (s *Stacker) finishBand() {
	leaves, leaf := strip{y: s.band}, new(Leaf)
	for i := range s.pairs {
		for side := range int64(2) {
			for y, row := range &s.pairs[i].rows {
				leaf[y] = uint32(row >> (LeafSide * side))
			}
			if *leaf != (Leaf{}) {
				leaves.squares = append(leaves.squares, placed{2*s.pairs[i].x + side, s.Intern(leaf)})
			}
		}
		delete(s.pairAt, s.pairs[i].x)
	}
	s.pairs = s.pairs[:0]
	slices.SortFunc(leaves.squares, func(a, b placed) int { return cmp.Compare(a.x, b.x) })
	s.push(LeafLevel, leaves)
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
	for level := LeafLevel; level < s.Level-1; level++ {
		s.finishLevel(level)
	}
	return s.quarters
}

// longRun is the length from which a run is drawn into the tree and not spelt out in bits.
const longRun = 4096

// Build returns the tree of some spans, which come by rows from the top down and lie within [field.Reach] of (x, y).
// They are placed relative to that point.
func (s *Store) Build(x, y *big.Int, spans iter.Seq[field.Span]) (t *Tree, err error) {
	defer Catch(&err)
	// The work is done in ordinary integers, around the nearest point where squares of this level meet.
	const level = 62
	split := func(at *big.Int) (*big.Int, int64) {
		base := field.Plus(at, 1<<(level-1))
		base.Lsh(base.Rsh(base, level), level)
		return base, new(big.Int).Sub(at, base).Int64()
	}
	baseX, dx := split(x)
	baseY, dy := split(y)

	stacker := Stacker{Level: level + 1, Intern: s.Intern, Join: func(_ int, k Kids) ID { return s.Join(k) }}
	var runs []field.Rect
	var spelt [longRun / 64]uint64
	for span := range spans {
		switch span = span.Moved(dx, dy); {
		case span.Run >= longRun:
			runs = append(runs, span.Bounds().Moved(0, -1))
		case span.Run > 0:
			clear(spelt[:])
			field.Fill(spelt[:], 0, span.Run)
			stacker.Add(field.Span{X: span.X, Y: span.Y, Bits: spelt[:field.Words(span.Run)]})
		default:
			stacker.Add(span)
		}
	}

	t = s.NewTree()
	for i, id := range stacker.Finish() {
		left, top := int64(i%2-1)<<level, int64(i/2-1)<<level
		for _, run := range runs {
			id = s.draw(id, level, left, top, run, map[[2]ID]ID{})
		}
		if id != Empty {
			t.replace(field.Plus(baseX, left), field.Plus(baseY, top), level, id)
		}
	}
	t.Shrink()
	return t, nil
}

// draw adds a run to the square whose corner is (x, y). Its cost is by the levels, not by the length of the run:
// known remembers the squares that the run crosses from side to side.
func (s *Store) draw(id ID, level int, x, y int64, run field.Rect, known map[[2]ID]ID) ID {
	size := int64(1) << level
	part := run.Intersect(field.Rect{X: x, Y: y, W: size, H: size})
	if part.Empty() {
		return id
	}
	key := [2]ID{id, ID(level)}
	if drawn, ok := known[key]; ok && part.W == size {
		return drawn
	}
	if level == LeafLevel {
		leaf := *s.Leaf(id)
		leaf[part.Y-y] |= ^uint32(0) >> (size - part.W) << (part.X - x)
		id = s.Intern(&leaf)
	} else {
		kids := s.Node(id).All()
		for i, kid := range kids {
			kids[i] = s.draw(kid, level-1, x+int64(i%2)*(size/2), y+int64(i/2)*(size/2), run, known)
		}
		id = s.Join(KidsOf(kids))
	}
	if part.W == size {
		known[key] = id
	}
	return id
}
