package automaton

import (
	"image/color"
	"math/bits"
	"sync"
)

// A Neighbourhood is a 3×3 square of cells, one bit each, in reading order from the highest bit, as in a MAP rule.
type Neighbourhood uint16

// The cells of a neighbourhood, and the usual sets of neighbours.
const (
	se Neighbourhood = 1 << iota
	south
	sw
	east
	Centre
	west
	ne
	north
	nw

	Neighbourhoods = 1 << iota // how many there are

	vonNeumann = north | east | south | west
	hexagonal  = vonNeumann | nw | se
	Moore      = hexagonal | ne | sw
)

// Cell returns the neighbourhood of one live cell, dx to the right of the centre and dy below it.
func Cell(dx, dy int) Neighbourhood { return 1 << (4 - 3*dy - dx) }

// Pack returns the neighbourhood of nine states in reading order. Any state but 0 counts as alive.
func Pack(square []uint8) (n Neighbourhood) {
	for _, state := range square {
		n = n<<1 | Neighbourhood(min(state, 1))
	}
	return n
}

// Count returns the number of live cells.
func (n Neighbourhood) Count() int { return bits.OnesCount16(uint16(n)) }

// mirrored returns n with left and right exchanged.
func (n Neighbourhood) mirrored() Neighbourhood {
	const left, right = nw | west | sw, ne | east | se
	return n&left>>2 | n&right<<2 | n&^(left|right)
}

// transposed returns n with rows and columns exchanged.
func (n Neighbourhood) transposed() Neighbourhood {
	return n&(nw|Centre|se) | n&(north|east)>>2 | n&(west|south)<<2 | n&ne>>4 | n&sw<<4
}

// turned returns n after a quarter turn.
func (n Neighbourhood) turned() Neighbourhood { return n.transposed().mirrored() }

// among packs the cells of n that mask chooses into the low bits, in their order.
func (n Neighbourhood) among(mask Neighbourhood) (packed int) {
	for bit := nw; bit != 0; bit >>= 1 {
		if mask&bit != 0 {
			packed = packed<<1 | (n & bit).Count()
		}
	}
	return packed
}

// A Table is a two-state rule. It has one bit for each neighbourhood: whether its centre is alive next.
type Table [Neighbourhoods / 64]uint64

// Tabulate returns the table of a function.
func Tabulate(lives func(Neighbourhood) bool) (t Table) {
	for n := range Neighbourhood(Neighbourhoods) {
		if lives(n) {
			t[n/64] |= 1 << (n % 64)
		}
	}
	return t
}

// Lives reports whether the centre of n is alive next.
func (t Table) Lives(n Neighbourhood) bool { return t[n/64]>>(n%64)&1 != 0 }

// States implements [Family].
func (Table) States() int { return 2 }

// Reach implements [Family].
func (Table) Reach() int { return 1 }

// Colours implements [Family].
func (Table) Colours() []color.RGBA { return nil }

// Next implements [Family]. Any state but 0 counts as alive.
func (t Table) Next(square []uint8) uint8 {
	if t.Lives(Pack(square)) {
		return 1
	}
	return 0
}

// Isotropic implements [Family].
func (t Table) Isotropic() bool {
	return t == t.Transposed() && t == Tabulate(func(n Neighbourhood) bool { return t.Lives(n.mirrored()) })
}

// Relative returns the rule for the cells that differ from the [Automaton.Background], from an even or an odd
// generation. Under it empty space stays empty, even with B0. That suits an unbounded grid.
func (t Table) Relative(odd bool) Table {
	if !t.Lives(0) {
		return t
	}
	a := Automaton{family: t}
	var inverted Neighbourhood
	if a.Background(odd) {
		inverted = Moore | Centre
	}
	next := a.Background(!odd)
	return Tabulate(func(n Neighbourhood) bool { return t.Lives(n^inverted) != next })
}

// Transposed returns the rule with rows and columns exchanged.
func (t Table) Transposed() Table {
	return Tabulate(func(n Neighbourhood) bool { return t.Lives(n.transposed()) })
}

// Conway returns the table of B3/S23.
func Conway() Table { return conway().(Table) }

var conway = sync.OnceValue(func() Family {
	return Tabulate(func(n Neighbourhood) bool {
		count := (n & Moore).Count()
		return count == 3 || count == 2 && n&Centre != 0
	})
})
