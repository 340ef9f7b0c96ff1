package circuit

import (
	"math/bits"
	"slices"
)

// A number is a constant plus some bits, each with a weight.
type number struct {
	terms       []term
	constant    int
	least, most int // of its values
}

type term struct {
	Input
	weight int
}

// digitsAt returns the number whose binary digits are a cell's own in some planes.
func digitsAt(planes []int) (n number) {
	for i, plane := range planes {
		n.terms = append(n.terms, term{At(plane, 0, 0), 1 << i})
	}
	return n
}

// add adds a multiple of the value that another number has for the cell dx to the right and dy below.
func (n *number) add(other number, factor, dx, dy int) {
	for _, t := range other.terms {
		n.terms = append(n.terms, term{At(t.Plane, t.DX+dx, t.DY[0]+dy), t.weight * factor})
	}
	n.constant += other.constant * factor
	n.least += min(other.least*factor, other.most*factor)
	n.most += max(other.least*factor, other.most*factor)
}

// adders returns about how many it takes to compute the number.
func (n *number) adders() (count int) {
	for _, t := range n.terms {
		count += bits.OnesCount(uint(max(t.weight, -t.weight)))
	}
	return count
}

// signals returns the bits of a number's terms.
func (b *Builder) signals(n number) (signals []Signal) {
	for _, t := range n.terms {
		signals = append(signals, b.Input(t.Input))
	}
	return signals
}

// digits returns the lowest digits of a number. Whenever three bits of one weight wait, an adder makes two of them.
func (b *Builder) digits(n number, length int) (digits []Signal) {
	waiting := make([][]Signal, length)
	var put func(s Signal, digit int)
	put = func(s Signal, digit int) {
		if digit >= length {
			return
		}
		waiting[digit] = append(waiting[digit], s)
		if three := waiting[digit]; len(three) == 3 {
			ones, twos := b.addAny(three[0], three[1], three[2])
			waiting[digit] = append(three[:0], ones)
			put(twos, digit+1)
		}
	}
	putTimes := func(s Signal, weight uint) {
		for ; weight != 0; weight &= weight - 1 {
			put(s, bits.TrailingZeros(weight))
		}
	}
	for i, s := range b.signals(n) {
		weight := n.terms[i].weight
		if weight < 0 { // −x is the inverse of x, less 1
			s, weight, n.constant = s.Not(), -weight, n.constant+weight
		}
		putTimes(s, uint(weight))
	}
	putTimes(True, uint(n.constant))
	for digit := range waiting {
		for len(waiting[digit]) != 1 {
			put(False, digit)
		}
		digits = append(digits, waiting[digit][0])
	}
	return digits
}

// addAny is [Builder.Add] for signals that may be inverted or constant.
func (b *Builder) addAny(x, y, z Signal) (ones, twos Signal) {
	in := []Signal{x, y, z}
	if slices.Sort(in); in[0] == False {
		return b.Xor(in[1], in[2]), b.And(in[1], in[2])
	} else if in[0] == True {
		return b.Xor(in[1], in[2]).Not(), b.Or(in[1], in[2])
	} else if b.set != AllOfThree {
		return b.Add(x, y, z)
	}
	of := func(t Table, s Signal) Table { return t ^ -Table(s&1) }
	ones = b.gate(of(A, x)^of(B, y)^of(C, z), x, y, z)
	return ones, b.gate(Apply(A&B|(A|B)&^C, of(A, z), of(B, y), C), z, y, ones)
}

// either returns one signal where a third is 1, and another where it is 0.
func (b *Builder) either(by, one, zero Signal) Signal {
	switch {
	case one == zero:
		return one
	case one == True:
		return b.Or(by, zero)
	case zero == True:
		return b.Or(by.Not(), one)
	}
	return b.Or(b.And(by, one), b.And(by.Not(), zero))
}

// function returns a function of base plus some digits. Only at the steps, which are in order, may it differ from what
// it is for one less. So a comparison takes a gate for each digit.
func (b *Builder) function(digits []Signal, base int, steps []int, f func(int) bool) Signal {
	first, _ := slices.BinarySearch(steps, base+1)
	end, _ := slices.BinarySearch(steps, base+1<<len(digits))
	if top := len(digits) - 1; first < end {
		return b.either(digits[top], b.function(digits[:top], base+1<<top, steps, f), b.function(digits[:top], base, steps, f))
	} else if f(base) {
		return True
	}
	return False
}
