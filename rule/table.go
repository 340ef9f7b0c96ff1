package rule

import "math/bits"

// A neighbourhood is a 3×3 square of cells, one bit each, in reading order from the highest bit.
type neighbourhood uint16

const (
	se neighbourhood = 1 << iota
	south
	sw
	east
	centre
	west
	ne
	north
	nw

	neighbourhoods = 1 << iota

	vonNeumann = north | east | south | west
	hexagonal  = vonNeumann | nw | se
	moore      = hexagonal | ne | sw
)

func (n neighbourhood) count() int { return bits.OnesCount16(uint16(n)) }

// turned returns n after a quarter turn.
func (n neighbourhood) turned() neighbourhood { return n.permuted([9]int{2, 5, 8, 1, 4, 7, 0, 3, 6}) }

// mirrored returns n with left and right exchanged.
func (n neighbourhood) mirrored() neighbourhood { return n.permuted([9]int{2, 1, 0, 5, 4, 3, 8, 7, 6}) }

func (n neighbourhood) permuted(to [9]int) (moved neighbourhood) {
	for from, bit := range to {
		moved |= n >> from & 1 << bit
	}
	return moved
}

// among packs the cells of n that mask chooses into the low bits, in their order.
func (n neighbourhood) among(mask neighbourhood) (packed int) {
	for bit := nw; bit != 0; bit >>= 1 {
		if mask&bit != 0 {
			packed = packed<<1 | (n & bit).count()
		}
	}
	return packed
}

// A table has one bit for each neighbourhood: whether its centre is alive next.
type table [neighbourhoods / 64]uint64

func tabulate(lives func(neighbourhood) bool) (t table) {
	for n := range neighbourhood(neighbourhoods) {
		if lives(n) {
			t[n/64] |= 1 << (n % 64)
		}
	}
	return t
}

func (t *table) lives(n neighbourhood) bool { return t[n/64]>>(n%64)&1 != 0 }
