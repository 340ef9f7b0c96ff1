package main

// The inputs of a ternary gate, as truth tables. An expression over them is the table of that expression.
const first, second, third = 0xf0, 0xcc, 0xaa

// A line is three cells side by side: their sum, in two bits, and the middle one.
type line struct{ low, high, middle *value }

// line adds three cells. It leaves the middle one as it was.
func (b *block) line(before, middle, after *value) line {
	low, high := b.fullAdd(before, middle, after)
	return line{low, high, middle}
}

func (b *block) fullAdd(x, y, z *value) (sum, carry *value) {
	x, y, z = b.load(x), b.load(y), b.load(z)
	if b.ternary {
		// The carry is taken from the sum and two inputs, so that each gate can overwrite an input.
		sum = b.gate(first^second^third, x, y, z)
		return sum, b.gate(first&second|(first|second)&^third, z, y, sum)
	}
	odd := b.xor(x, z)
	return b.xor(odd, y), b.or(b.and(x, z), b.and(odd, y))
}

// xorAnd returns x ^ (y & z).
func (b *block) xorAnd(x, y, z *value) *value {
	if b.ternary {
		return b.gate(first^second&third, x, y, z)
	}
	return b.xor(b.and(y, z), x)
}

// A circuit computes the next state of two cells that are neighbours. Their squares have two lines in common, which
// it takes first. The function that it returns finishes one cell, given the square's third line.
type circuit struct {
	build      func(b *block, terms []*value, p, q line) func(outer line, alive *value) *value
	readsTerms bool
}

// life is B3/S23. Both versions came out of a search by simulated annealing, and the tests try them on every
// neighbourhood. With the line's own adder they come to 8 ternary or 17 binary gates a cell.
var life = circuit{build: func(b *block, _ []*value, p, q line) func(line, *value) *value {
	odd := b.xor(p.low, q.low)
	if b.ternary {
		t := b.gate(0xa6, odd, p.low, p.high)
		u := b.gate(0x47, p.high, t, q.high)
		v := b.gate(0x6d, q.high, t, u)
		return func(outer line, alive *value) *value {
			w := b.gate(0x4b, odd, outer.low, alive)
			return b.gate(0xd0, b.gate(0x86, outer.high, b.gate(0x19, outer.low, v, w), u), alive, w)
		}
	}
	two, four := b.xor(p.high, q.high), b.and(p.high, q.high)
	mixed := b.xor(p.low, two)
	return func(outer line, alive *value) *value {
		twos, ones := b.xor(two, outer.high), b.xor(odd, outer.low)
		parity := b.xor(twos, b.or(odd, b.xor(ones, q.low)))
		return b.and(b.andNot(parity, b.or(ones, alive)), b.xor(four, b.or(twos, mixed)))
	}
}}

// The layout of kernel.constants, in bytes.
const (
	constantBytes = 64
	edgeUpAt      = 0
	edgeDownAt    = constantBytes
	termsAt       = 2 * constantBytes
	termCount     = 5 * 4
)

// counts is any rule that only counts neighbours. It adds up the square and evaluates a polynomial over GF(2) in the
// bits of the sum and the cell itself. The rule is in the terms, each all ones or all zeros: see kernel.polynomial.
var counts = circuit{readsTerms: true, build: func(b *block, terms []*value, p, q line) func(line, *value) *value {
	return func(outer line, alive *value) *value {
		ones, carry := b.fullAdd(outer.low, p.low, q.low)
		pairs, quads := b.fullAdd(outer.high, p.high, q.high)
		twos := b.xor(carry, pairs)
		fours := b.xorAnd(quads, carry, pairs)
		eights := b.andNot(fours, quads)
		both := b.and(ones, alive)
		group := func(g int) *value {
			sum := b.xorAnd(b.xorAnd(terms[4*g], alive, terms[4*g+1]), ones, terms[4*g+2])
			if usesTerm(4*g + 3) {
				sum = b.xorAnd(sum, both, terms[4*g+3])
			}
			return sum
		}
		result := b.xorAnd(b.xorAnd(group(0), eights, group(4)), twos, group(1))
		return b.xorAnd(result, fours, b.xorAnd(group(2), twos, group(3)))
	}
}}

// usesTerm is false for the two terms that kernel.polynomial always leaves zero.
func usesTerm(i int) bool { return i != 3 && i != termCount-1 }
