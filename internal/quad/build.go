package quad

import (
	"iter"
	"math"
	"math/big"
	"slices"
	"unsafe"

	"github.com/life/life/internal/field"
)

// longRun is the length from which a run is drawn into the tree and not spelt out in bits.
const longRun = 4096

// Build returns the tree of some spans, which lie within [field.Reach] of (x, y) and are placed relative to that point.
// Those of each plane come by rows from the top down.
func (s *Store) Build(x, y *big.Int, spans iter.Seq[field.Span]) (t *Tree, err error) {
	defer Catch(&err)
	// The work is done in ordinary integers, around the nearest point where the quarters of a top-level square meet.
	split := func(at *big.Int) (*big.Int, int64) {
		base := field.Plus(at, 1<<(TopLevel-2))
		base.Lsh(base.Rsh(base, TopLevel-1), TopLevel-1)
		return base, new(big.Int).Sub(at, base).Int64()
	}
	baseX, dx := split(x)
	baseY, dy := split(y)

	var taken int64
	defer func() { s.budget.Give(taken) }()
	take := func(bytes int64) {
		if err := s.budget.Take(bytes); err != nil {
			panic(full{err})
		}
		taken += bytes
	}
	t = s.NewTree()
	var stacker *Stacker
	finish := func() {
		if stacker != nil {
			t.add(baseX, baseY, stacker.Finish(), stacker.Level)
		}
	}
	var runs []field.Span
	var spelt [longRun / 64]uint64
	lastY := int64(math.MaxInt64)
	for span := range spans {
		span = span.Moved(dx, dy)
		if span.Y < lastY { // the first span of a plane
			finish()
			stacker = &Stacker{Planes: s.planes, Intern: s.Intern, Join: func(_ int, k Kids) ID { return s.Join(k) }, Widen: take}
		}
		lastY = span.Y
		switch {
		case span.Run >= longRun:
			take(2 * int64(unsafe.Sizeof(span)))
			runs = append(runs, span)
		case span.Run > 0:
			span.Bits = spelt[:field.Words(span.Run)]
			clear(span.Bits)
			field.Fill(span.Bits, 0, span.Run)
			span.Run = 0
			fallthrough
		default:
			stacker.Add(span)
		}
	}
	finish()

	var drawn [4]ID
	for _, run := range runs {
		for i, id := range drawn {
			const level = TopLevel - 1
			drawn[i] = s.draw(id, level, int64(i%2-1)<<level, int64(i/2-1)<<level, run.Bounds().Moved(0, -1), run.Plane, map[[2]ID]ID{})
		}
	}
	t.add(baseX, baseY, drawn, TopLevel)
	t.Shrink()
	return t, nil
}

// add brings to life the cells of a square of some level, whose quarters meet at (x, y).
func (t *Tree) add(x, y *big.Int, quarters [4]ID, level int) {
	if t.Root == Empty && x.Sign() == 0 && y.Sign() == 0 {
		t.Root, t.Level = t.Join(KidsOf(quarters)), level
		return
	}
	for i, id := range quarters {
		if id == Empty {
			continue
		}
		left, top := field.Plus(x, int64(i%2-1)<<(level-1)), field.Plus(y, int64(i/2-1)<<(level-1))
		for t.Level < level {
			t.Expand()
		}
		t.replace(left, top, level-1, t.Combine(field.Set, t.at(left, top, level-1), id))
	}
}

// draw adds a run to the square whose corner is (x, y). Its cost is by the levels, not by the length of the run:
// known remembers the squares that the run crosses from side to side.
func (s *Store) draw(id ID, level int, x, y int64, run field.Rect, plane int, known map[[2]ID]ID) ID {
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
		leaf := slices.Clone(s.Leaf(id))
		leaf[plane][part.Y-y] |= ^uint32(0) >> (size - part.W) << (part.X - x)
		id = s.Intern(leaf)
	} else {
		kids := s.Node(id).All()
		for i, kid := range kids {
			kids[i] = s.draw(kid, level-1, x+int64(i%2)*(size/2), y+int64(i/2)*(size/2), run, plane, known)
		}
		id = s.Join(KidsOf(kids))
	}
	if part.W == size {
		known[key] = id
	}
	return id
}
