// Package kernel steps cells, many at a time, by treating the rule as a boolean circuit.
//
// A cell is a bit, and one instruction applies a gate to a whole vector of cells. What costs time, then, is getting
// each cell's neighbours into the same bit of other registers. Both layouts here are strided, so that along one axis
// the neighbours of a whole vector are simply the vectors before and after it, and only the two ends need a shuffle:
//
//	Rows     a row is V vectors; bit k of vector j is column k·V + j       for finite boards
//	Square   64×64 cells in V vectors; lane k of vector j is row k·V + j   for tiles and HashLife's leaves
//
// A rule takes one of three circuits. B3/S23 has its own. A rule that only counts neighbours is a polynomial in the
// bits of the count, about three times the work. Any other is a decision diagram, run by a small interpreter,
// or for a Square on x86, a look-up in the rule's table.
//
// The assembly for the circuits is written by ./gen, from one description for all instruction sets. portable.go is its twin in Go.
package kernel

//go:generate go run ./gen

import (
	"github.com/life/life/internal/mem"
	"github.com/life/life/rule"
)

// A Square is 64 rows of 64 cells, with the leftmost in the lowest bit. Row y is the word at [Kernel.Order][y].
type Square [64]uint64

// A vector is as wide as those of the widest instruction set.
type vector [8]uint64

// constants are read by the assembly: gen/circuits.go has the same layout.
type constants struct {
	edgeUp, edgeDown vector // which lanes may take a bit from their neighbour, when a row is rotated
	terms            [20]vector
}

// A Circuit is a rule, compiled for an instruction set.
type Circuit struct {
	Set    *Set
	phases []phase // for even generations, and for odd ones if they differ
	order  [64]uint8
}

// A phase is a truth table in the form that suits it.
type phase struct {
	routines      // or else:
	diagram       *diagram
	tables        *lookupTables // with a diagram, if the set can use them
	open, wrapped *constants
}

// Literal compiles a rule as it is written. That suits a finite board.
func Literal(set *Set, r rule.Rule) *Circuit { return compile(set, tableOf(r, false, false)) }

// Relative compiles a rule for the cells that differ from the [Background], so that empty space stays empty even
// under a rule with B0. That suits an unbounded grid.
func Relative(set *Set, r rule.Rule) *Circuit {
	even, odd := Background(r, false), Background(r, true)
	if even == odd {
		return compile(set, tableOf(r, even, even))
	}
	return compile(set, tableOf(r, even, odd), tableOf(r, odd, even))
}

// Background reports whether empty space is alive at even or at odd generations.
func Background(r rule.Rule, odd bool) bool {
	full := [3]uint8{1, 1, 1}
	return r.Next([3][3]uint8{}) != 0 && (odd || r.Next([3][3]uint8{full, full, full}) != 0)
}

func compile(set *Set, tables ...table) *Circuit {
	c := &Circuit{Set: set}
	life := tableOf(rule.Rule{}, false, false)
	lanes := set.Lanes
	for _, t := range tables {
		both := mem.Aligned[constants](2)
		p := phase{open: &both[0], wrapped: &both[1]}
		if terms, ok := t.polynomial(); t == life {
			p.routines = set.life
		} else if ok && set.counts.rows != nil {
			p.routines, p.open.terms, p.wrapped.terms = set.counts, terms, terms
		} else {
			p.diagram, lanes = newDiagram(&t), 1 // its squares are in plain order
			if set.lookUp != nil {
				p.tables = newLookupTables(&t)
			}
		}
		ones := filled(^uint64(0))
		p.wrapped.edgeUp, p.wrapped.edgeDown, p.open.edgeUp, p.open.edgeDown = ones, ones, ones, ones
		p.open.edgeUp[0], p.open.edgeDown[set.Lanes-1] = 0, 0
		c.phases = append(c.phases, p)
	}
	for y := range c.order {
		c.order[y] = uint8(y%(64/lanes)*lanes + y/(64/lanes))
	}
	return c
}

func filled(word uint64) (v vector) {
	for i := range v {
		v[i] = word
	}
	return v
}

func (c *Circuit) phase(odd bool) *phase {
	if odd {
		return &c.phases[len(c.phases)-1]
	}
	return &c.phases[0]
}

// Alternates reports whether even and odd generations follow different tables.
func (c *Circuit) Alternates() bool { return len(c.phases) > 1 }

// CellsPerSecond returns a rough speed on one core, for sizing work before it can be measured.
func (c *Circuit) CellsPerSecond() float64 {
	if c.phases[0].diagram != nil {
		return 1.5e9 * float64(c.Set.Lanes)
	}
	return 25e9 * float64(c.Set.Lanes)
}

// A Kernel runs a circuit. Each goroutine needs its own.
type Kernel struct {
	*Circuit
	Order *[64]uint8 // where each row of a Square lies

	slots   []Square        // for a diagram
	framed  [3][]uint64     // for a diagram: three rows, each with a vector from beyond either end
	buffers [2]paddedSquare // for look-ups
}

// NewKernel returns a kernel for the circuit.
func (c *Circuit) NewKernel() *Kernel {
	slots := 0
	for _, p := range c.phases {
		if p.diagram != nil {
			slots = max(slots, p.diagram.slots)
		}
	}
	k := &Kernel{Circuit: c, Order: &c.order, slots: mem.Aligned[Square](slots)}
	for i := 0; slots > 0 && i < len(Square{}); i++ {
		k.slots[slotAlive][i] = ^uint64(0)
	}
	return k
}

// Rows steps a band of strided rows, of rowWords words each, by one generation and in place. It reads all the rows
// of cells and writes two fewer: the next state of each row replaces the row above it. With wrap the ends of a row are
// neighbours; without, dead cells lie beyond them.
func (k *Kernel) Rows(cells []uint64, rowWords int, wrap bool) {
	p, rows := &k.phases[0], len(cells)/rowWords-2
	switch {
	case rows < 1:
	case p.diagram != nil:
		k.diagramRows(p.diagram, cells, rowWords, wrap)
	case wrap:
		p.rows(&cells[0], 8*rowWords, rows, p.wrapped)
	default:
		p.rows(&cells[0], 8*rowWords, rows, p.open)
	}
}

// Square advances src into dst, which may be the same square. Each generation spoils one more cell on every side.
// odd says whether src is at an odd generation.
func (k *Kernel) Square(dst, src *Square, generations int, odd bool) {
	if p := &k.phases[0]; generations > 0 && len(k.phases) == 1 && p.diagram == nil {
		p.square(dst, src, generations, p.open)
		return
	} else if p.tables != nil {
		_, latest := k.lookUp(src, nil, generations, odd)
		*dst = *latest
		return
	}
	*dst = *src
	for range generations {
		if p := k.phase(odd); p.diagram != nil {
			k.diagramSquare(p.diagram, dst)
		} else {
			p.square(dst, dst, 1, p.open)
		}
		odd = !odd
	}
}

// Trail advances the first of three squares by two generations or more, and leaves the last three in them, in order.
func (k *Kernel) Trail(squares *[3]Square, generations int, odd bool) {
	if k.phases[0].tables != nil {
		old, latest := k.lookUp(&squares[0], &squares[0], generations, odd)
		squares[1], squares[2] = *old, *latest
		return
	}
	k.Square(&squares[0], &squares[0], generations-2, odd)
	k.Square(&squares[1], &squares[0], 1, odd != (generations%2 == 1))
	k.Square(&squares[2], &squares[1], 1, odd != (generations%2 == 0))
}
