package circuit

import "slices"

// A Table is a function of three bits: bit 4a + 2b + c is its value. An expression of A, B and C is its own table.
type Table uint8

// The inputs of a gate, and the gates that every processor has.
const (
	A Table = 0xf0
	B Table = 0xcc
	C Table = 0xaa

	And    = A & B
	Or     = A | B
	Xor    = A ^ B
	AndNot = A &^ B
	Not    = ^A
)

// The further gates of [SomeOfThree].
const (
	OrNot  = A | ^B
	Select = A&B | C&^A
	Xor3   = A ^ B ^ C
	Or3    = A | B | C
	AndOr  = A&B | C
)

// Apply returns the function of three words, bit by bit.
func Apply[W ~uint8 | ~uint64](t Table, a, b, c W) W {
	choose := func(by, one, zero W) W { return by&one | zero&^by }
	row := func(i int) W { return choose(c, -W(t>>(i+1)&1), -W(t>>i&1)) }
	return choose(a, choose(b, row(6), row(4)), choose(b, row(2), row(0)))
}

// A Gate is a function of earlier wires. Inputs that it does not need are wire 0, and come last.
type Gate struct {
	Table Table
	In    [3]Wire
}

// A GateSet is the gates that a processor has as single instructions.
type GateSet int

// The sets, each of which holds those before it.
const (
	TwoInputs   GateSet = iota // as in AVX2 and NEON
	SomeOfThree                // as in most of AMD's GPUs
	AllOfThree                 // as in AVX-512 and NVIDIA's GPUs
)

// has reports whether a gate is in the set.
func (s GateSet) has(t Table) bool {
	switch t {
	case And, Or, Xor, AndNot, Not:
		return true
	case OrNot, Select, Xor3, Or3, AndOr:
		return s >= SomeOfThree
	}
	return s == AllOfThree
}

// equivalent returns a gate of the set that does the same as g, if need be with its inputs in another order.
func (s GateSet) equivalent(g Gate) (same Gate, found bool) {
	for _, places := range [][3]int{{0, 1, 2}, {1, 0, 2}, {0, 2, 1}, {2, 0, 1}, {1, 2, 0}, {2, 1, 0}} {
		var inputs [3]Table
		for i, place := range places {
			same.In[place], inputs[i] = g.In[i], [3]Table{A, B, C}[place]
		}
		same.Table = Apply(g.Table, inputs[0], inputs[1], inputs[2])
		if s.has(same.Table) && slices.Index(same.In[:], 0) == slices.Index(g.In[:], 0) {
			return same, true
		}
	}
	return g, false
}
