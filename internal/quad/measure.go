package quad

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/life/life/cells"
	"github.com/life/life/internal/field"
)

func (p *Plane) population() (n uint64) {
	for _, word := range p.words() {
		n += uint64(bits.OnesCount64(word))
	}
	return n
}

// Population implements [field.Field].
//
// A square up to wordLevel has a count that fits a word. Above that it works out how often each square occurs.
func (t *Tree) Population() *big.Int {
	const wordLevel = 31
	level := min(t.Level, wordLevel)
	var room Plane
	count := folder(t.Store, func(l Leaf) uint64 { return l.Layer(field.Live, &room).population() },
		func(_ int, q [4]uint64) uint64 { return q[0] + q[1] + q[2] + q[3] })
	total := new(big.Int)
	for id, times := range t.occurrences(level) {
		total.Add(total, times.Mul(times, new(big.Int).SetUint64(count(id, level))))
	}
	return total
}

// Leaves returns how many leaves with live cells the pattern would have if none were shared, and how many it has.
func (t *Tree) Leaves() (expanded, distinct float64) {
	expanded, distinct, _ = t.Sample(0, nil)
	return expanded, distinct
}

// Checksum implements [field.Field].
func (t *Tree) Checksum() field.Sum {
	right, down := make([]field.Sum, t.Level), make([]field.Sum, t.Level) // the weights of a move by 2^i
	right[0], down[0] = field.Weight(big.NewInt(1), new(big.Int)), field.Weight(new(big.Int), big.NewInt(1))
	for i := 1; i < t.Level; i++ {
		right[i], down[i] = right[i-1].Times(right[i-1]), down[i-1].Times(down[i-1])
	}
	corner := new(big.Int).Neg(field.Pow2(t.Level - 1))
	return Fold(t, func(l Leaf) (total field.Sum) {
		for p := range l {
			var sum field.Sum
			for _, row := range slices.Backward(l[p][:]) {
				sum = sum.Times(down[0]).Plus(field.Sum(row))
			}
			total = total.Plus(sum.Times(field.PlaneWeight(p)))
		}
		return total
	}, func(level int, q [4]field.Sum) field.Sum {
		north, south := q[0].Plus(q[1].Times(right[level-1])), q[2].Plus(q[3].Times(right[level-1]))
		return north.Plus(south.Times(down[level-1]))
	}).Times(field.Weight(corner, field.Plus(corner, 1)))
}

// Bounds implements [field.Field].
func (t *Tree) Bounds() cells.Box {
	if t.Root == Empty {
		return cells.Box{}
	}
	columns := func(l *Plane) (live uint32) {
		for _, row := range l {
			live |= row
		}
		return live
	}
	rows := func(l *Plane) (live uint32) {
		for y, row := range l {
			live |= min(row, 1) << y
		}
		return live
	}
	extent := func(low, high [2]int, lines func(*Plane) uint32) (start, length *big.Int) {
		start, length = t.margin(low, high, lines, bits.TrailingZeros32), field.Pow2(t.Level)
		length.Sub(length, start).Sub(length, t.margin(high, low, lines, bits.LeadingZeros32))
		return start.Sub(start, field.Pow2(t.Level-1)), length
	}
	x, width := extent([2]int{0, 2}, [2]int{1, 3}, columns)
	y, height := extent([2]int{0, 1}, [2]int{2, 3}, rows)
	return cells.Box{X: x, Y: field.Plus(y, 1), Width: width, Height: height}
}

// margin returns the number of dead lines along the side of the root that the near quarters lie on.
// It follows, level by level, the distinct squares that are nearest to that side.
func (t *Tree) margin(near, far [2]int, lines func(*Plane) uint32, dead func(uint32) int) *big.Int {
	margin, front := new(big.Int), []ID{t.Root}
	halves := func(side [2]int) (ids []ID) {
		for _, id := range front {
			kids := t.Node(id).All()
			ids = append(ids, kids[side[0]], kids[side[1]])
		}
		slices.Sort(ids)
		return slices.DeleteFunc(slices.Compact(ids), func(id ID) bool { return id == Empty })
	}
	for level := t.Level; level > LeafLevel; level-- {
		next := halves(near)
		if len(next) == 0 {
			next = halves(far)
			margin.SetBit(margin, level-1, 1)
		}
		front = next
	}
	var live uint32
	for _, id := range front {
		live |= lines(t.Leaf(id).Layer(field.Live, new(Plane)))
	}
	return field.Plus(margin, int64(dead(live)))
}
