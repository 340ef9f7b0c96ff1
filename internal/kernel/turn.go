package kernel

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/life/life/internal/kernel/asm"
)

// A Turn takes a plane of a row between its [Layout] and plain order, in all lanes at once.
//
// One lane of V vectors is V words, which hold 64·V neighbouring cells: bit k of word j is cell k·V + j. Turned, the
// same lane has cell n in bit n mod 64 of word n / 64. With V = 64 that is to transpose a matrix of bits. A longer row
// is taken 64 vectors at a time, and a shorter one is filled up to a power of two with vectors that cost nothing.
type Turn struct {
	vectors, lanes     int
	toPlain, fromPlain func() transform
}

// A shape is what a transform is compiled for: a machine, and the vectors in a plane of a row.
type shape struct {
	machine string
	vectors int
}

var turns cache[shape, *Turn]

// TurnFor returns the turn of rows that have some vectors.
func TurnFor(m asm.Machine, vectors int) *Turn {
	return turns.get(shape{m.Name, vectors}, func() *Turn {
		t := &Turn{vectors: vectors, lanes: m.Lanes}
		t.toPlain = sync.OnceValue(func() transform { return t.compile(m, true) })
		t.fromPlain = sync.OnceValue(func() transform { return t.compile(m, false) })
		return t
	})
}

// ToPlain fills plain with the turned vectors of row.
func (t *Turn) ToPlain(f *asm.Frame, plain, row []uint64) { t.run(t.toPlain(), f, plain, row) }

// FromPlain is the reverse of [Turn.ToPlain].
func (t *Turn) FromPlain(f *asm.Frame, row, plain []uint64) { t.run(t.fromPlain(), f, row, plain) }

func (t *Turn) run(routine transform, f *asm.Frame, to, from []uint64) {
	words := t.vectors * t.lanes
	if t.groupsShareWords() {
		clear(to[:words])
	}
	routine.run(f, asm.Buffer(to[:words]), asm.Buffer(from[:words]), 0)
}

// groupsShareWords reports whether a plain word can have cells from two groups of 64 vectors.
func (t *Turn) groupsShareWords() bool { return t.vectors > 64 && t.vectors%64 != 0 }

func (t *Turn) compile(m asm.Machine, toPlain bool) transform {
	inRow, inPlain, writeGroup := source, target, t.writeToPlain
	if !toPlain {
		inRow, inPlain, writeGroup = target, source, t.writeFromPlain
	}
	return newTransform(m, func(p *asm.Program) {
		if groups := t.vectors / 64; groups > 0 {
			p.Repeat(asm.Fixed(groups), func() {
				p.Block(func(b *asm.Block) { writeGroup(b, 64) })
				p.Advance(asm.Fixed(64*p.Bytes()), inRow)
				p.Advance(asm.Fixed(p.Bytes()), inPlain)
			})
		}
		if rest := t.vectors % 64; rest > 0 {
			p.Block(func(b *asm.Block) { writeGroup(b, rest) })
		}
	}, func(routine transform) bool { return t.passes(routine, toPlain) })
}

// An exchange swaps bits between two vectors: in each word, those of the first whose number has the bit of distance
// set, with those of the second that lie that much lower.
type exchange struct{ first, second, distance int }

// exchanges returns the steps that interleave 2^n vectors, of which there are at most 64.
//
// A cell's address is the number of its vector and then that of its bit, and to interleave is to rotate that address.
// Each of six rounds puts one more digit of the bit's number right, by trading it for a digit of the vector's. Three
// rounds touch only eight vectors, which can stay in registers, so those are done together.
func exchanges(n int) (steps []exchange) {
	for round := 0; round < 6 && n > 0; round += 3 {
		digit := func(i int) int { return 1 << ((round + i) % n) }
		traded := digit(0) | digit(1) | digit(2)
		for others := range 1 << n {
			for i := 0; i < 3 && others&traded == 0; i++ {
				for first := range 1 << n {
					if first&^traded == others && first&digit(i) == 0 {
						steps = append(steps, exchange{first, first | digit(i), 1 << (round + i)})
					}
				}
			}
		}
	}
	return steps
}

func (e exchange) write(b *asm.Block, vectors []asm.Value) {
	lower := b.Constant(lowerBits(e.distance))
	x, y := vectors[e.first], vectors[e.second]
	differ := b.And(b.Xor(b.Shift(x, 64, -e.distance), y), lower)
	vectors[e.first], vectors[e.second] = b.Xor(x, b.Shift(differ, 64, e.distance)), b.Xor(y, differ)
}

// A piece is neighbouring cells in an interleaved vector, and their place in plain order.
type piece struct {
	vector, bit, length int
	cell                int // the first one's number, from the first plain word of the group
}

// pieces returns where the cells of count vectors lie, when they have been interleaved as 2^n.
func (t *Turn) pieces(count, n int) (all []piece) {
	length, stride, apart := count, 1<<n, t.vectors
	if t.vectors == 1<<n { // nothing lies between them
		length, stride, apart = 64, 64, 64
	}
	for at := 0; at < 64<<n; at += stride {
		word := at / 64
		if n > 0 { // six rounds leave the digits of the vector's number rotated
			word = (word<<(6%n) | word>>(n-6%n)) % (1 << n)
		}
		all = append(all, piece{word, at % 64, length, at / stride * apart})
	}
	return all
}

// take returns length bits of each word of v from one bit on, moved to another. Any that pass the top are lost.
func take(b *asm.Block, v asm.Value, from, length, to int) asm.Value {
	length = min(length, 64-from, 64-to)
	if length < 64 {
		v = b.And(v, b.Constant(asm.Filled((1<<length-1)<<from)))
	}
	return b.Shift(v, 64, to-from)
}

// writeToPlain turns a group of count vectors.
func (t *Turn) writeToPlain(b *asm.Block, count int) {
	n := bits.Len(uint(count - 1))
	vectors := make([]asm.Value, 1<<n)
	for j := range count {
		vectors[j] = b.Load(source.At(8 * t.lanes * j))
	}
	for _, e := range exchanges(n) {
		e.write(b, vectors)
	}

	word, cells := 0, asm.Value(0) // the plain vector that is being filled
	moveTo := func(next int) {
		if next == word {
			return
		}
		at := target.At(8 * t.lanes * word)
		if t.groupsShareWords() {
			cells = b.Or(cells, b.Load(at))
		}
		b.Store(at, cells)
		word, cells = next, 0
	}
	for _, p := range t.pieces(count, n) {
		moveTo(p.cell / 64)
		cells = b.Or(cells, take(b, vectors[p.vector], p.bit, p.length, p.cell%64))
		if fitted := 64 - p.cell%64; fitted < p.length {
			moveTo(word + 1)
			cells = take(b, vectors[p.vector], p.bit+fitted, p.length-fitted, 0)
		}
	}
	moveTo(word + 1)
}

// writeFromPlain is the reverse of [Turn.writeToPlain].
func (t *Turn) writeFromPlain(b *asm.Block, count int) {
	n := bits.Len(uint(count - 1))
	vectors := make([]asm.Value, 1<<n)
	plain := func(word int) asm.Value { return b.Load(source.At(8 * t.lanes * word)) }
	for _, p := range t.pieces(count, n) {
		cells := take(b, plain(p.cell/64), p.cell%64, p.length, p.bit)
		if fitted := 64 - p.cell%64; fitted < p.length {
			cells = b.Or(cells, take(b, plain(p.cell/64+1), 0, p.length-fitted, p.bit+fitted))
		}
		vectors[p.vector] = b.Or(vectors[p.vector], cells)
	}
	for _, e := range slices.Backward(exchanges(n)) {
		e.write(b, vectors)
	}
	for j := range count {
		b.Store(target.At(8*t.lanes*j), vectors[j])
	}
}

// passes turns a random row, and looks for some of its cells in their new places.
func (t *Turn) passes(routine transform, toPlain bool) bool {
	row, plain := randomWords(t.vectors*t.lanes), make([]uint64, t.vectors*t.lanes)
	t.run(routine, new(asm.Frame), plain, row)
	if !toPlain {
		row, plain = plain, row
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 1024 {
		lane, cell := random.IntN(t.lanes), random.IntN(64*t.vectors)
		if row[cell%t.vectors*t.lanes+lane]>>(cell/t.vectors)&1 != plain[cell/64*t.lanes+lane]>>(cell%64)&1 {
			return false
		}
	}
	return true
}
