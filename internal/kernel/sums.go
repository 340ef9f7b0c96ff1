package kernel

import (
	"math/bits"
	"slices"

	"github.com/life/life/internal/kernel/asm"
	"github.com/life/life/internal/kernel/circuit"
)

// The size of a sum: it takes in SumRows rows at a time, and has SumDigits binary digits.
const (
	SumRows   = 8 // the first cache keeps no more that are a power of two apart
	SumDigits = 8
)

// A Choice says which cells a sum counts: those in State, or with 0 all that are alive.
type Choice struct {
	Planes int
	State  uint8
}

// Sums counts the cells in each column of some rows, which follow each other in memory.
//
// The counts are bit-sliced: row d of them has binary digit d of each. To count some hundred rows, plain Go then has
// only [SumDigits] to look at.
type Sums struct {
	Choice
	routine        transform
	vectors, lanes int
}

type sumsKey struct {
	shape
	Choice
}

var sums cache[sumsKey, *Sums]

// SumsFor returns the routine for rows whose planes have some vectors. [SumRows] rows must be within
// [MaxWindowBytes].
func SumsFor(m asm.Machine, vectors int, c Choice) *Sums {
	return sums.get(sumsKey{shape{m.Name, vectors}, c}, func() *Sums {
		s := &Sums{Choice: c, vectors: vectors, lanes: m.Lanes}
		s.routine = newTransform(m, s.write, s.passes)
		return s
	})
}

// Stride returns the words from one row of counts to the next. It leaves a gap, for the sake of the cache.
func (s *Sums) Stride() int { return s.vectors*s.lanes + 8 }

// Add adds the cells of [SumRows] rows to counts, none of which may outgrow [SumDigits].
func (s *Sums) Add(f *asm.Frame, counts, rows []uint64) {
	rows = rows[:SumRows*s.Planes*s.vectors*s.lanes]
	s.routine.run(f, asm.Buffer(counts[:SumDigits*s.Stride()]), asm.Buffer(rows), s.vectors)
}

func (s *Sums) write(p *asm.Program) {
	p.Repeat(asm.Argument(0), func() {
		p.Block(func(b *asm.Block) {
			var terms []asm.Value // that are to be added to the present digit
			for row := range SumRows {
				terms = append(terms, s.chosen(b, func(plane int) asm.Value {
					return b.Load(source.At((row*s.Planes + plane) * s.vectors * p.Bytes()))
				}))
			}
			for d := range SumDigits {
				at := target.At(8 * d * s.Stride())
				digit, carries := b.Load(at), []asm.Value(nil)
				for pair := range slices.Chunk(terms, 2) {
					var carry asm.Value
					digit, carry = addBits(b, p.Ternary, digit, pair)
					carries = append(carries, carry)
				}
				b.Store(at, digit)
				terms = carries
			}
		})
		p.Advance(asm.Fixed(p.Bytes()), source, target)
	})
}

// chosen returns the cells that count, given the planes of their states.
func (c Choice) chosen(b *asm.Block, plane func(int) asm.Value) (cells asm.Value) {
	if c.State == 0 {
		for p := range c.Planes {
			cells = b.Or(cells, plane(p))
		}
		return cells
	}
	cells = plane(bits.TrailingZeros8(c.State))
	for p := range c.Planes {
		if c.State>>p&1 == 1 {
			cells = b.And(cells, plane(p))
		} else {
			cells = b.Gate(circuit.AndNot, cells, plane(p), 0)
		}
	}
	return cells
}

// addBits adds one bit or two to x.
func addBits(b *asm.Block, ternary bool, x asm.Value, terms []asm.Value) (sum, carry asm.Value) {
	switch y := terms[0]; {
	case len(terms) == 1:
		return b.Xor(x, y), b.And(x, y)
	case ternary:
		const A, B, C = circuit.A, circuit.B, circuit.C
		return b.Gate(A^B^C, x, y, terms[1]), b.Gate(A&B|A&C|B&C, x, y, terms[1])
	default:
		odd := b.Xor(y, terms[1])
		return b.Xor(odd, x), b.Or(b.And(y, terms[1]), b.And(odd, x))
	}
}

// passes adds the first vector of some random rows to random counts.
func (s *Sums) passes(routine transform) bool {
	words := s.vectors * s.lanes
	rows, before := randomWords(SumRows*s.Planes*words), randomWords(SumDigits*s.Stride())
	slices.Reverse(before)
	after := slices.Clone(before)
	routine.run(new(asm.Frame), asm.Buffer(after), asm.Buffer(rows), 1)
	for column := range 64 * s.lanes {
		number := func(sliced []uint64, digits, stride int) (n uint8) {
			for d := range digits {
				n |= uint8(sliced[d*stride+column/64]>>(column%64)&1) << d
			}
			return n
		}
		want := number(before, SumDigits, s.Stride())
		for row := range SumRows {
			if state := number(rows[row*s.Planes*words:], s.Planes, words); state != 0 && (s.State == 0 || state == s.State) {
				want++
			}
		}
		if number(after, SumDigits, s.Stride()) != want {
			return false
		}
	}
	return true
}
