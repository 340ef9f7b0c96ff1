package asm

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/life/life/internal/kernel/circuit"
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/internal/testkit"
)

// A known value has its bits worked out plainly, with a byte for each.
type known struct {
	Value
	bits []uint8
}

// A randomBlock writes random operations on some vectors in memory, and works out what they must leave there.
type randomBlock struct {
	*Block
	*rand.Rand
	before, after []uint64
	values        []known
}

func (r *randomBlock) know(v Value, bit func(i int) uint8) known {
	k := known{v, make([]uint8, 64*r.program.Lanes)}
	for i := range k.bits {
		k.bits[i] = bit(i)
	}
	r.values = append(r.values, k)
	return k
}

func bitOf(words []uint64, i int) uint8 { return uint8(words[i/64] >> (i % 64) & 1) }

// pick returns a value, which is as often recent as it is from anywhere.
func (r *randomBlock) pick() known {
	back := []int{len(r.values), min(4, len(r.values))}[r.IntN(2)]
	return r.values[len(r.values)-1-r.IntN(back)]
}

func (r *randomBlock) shift(x known, laneBits, distance int) known {
	return r.know(r.Shift(x.Value, laneBits, distance), func(i int) uint8 {
		if from := i%laneBits - distance; from < 0 || from >= laneBits {
			return 0
		}
		return x.bits[i-distance]
	})
}

func (r *randomBlock) or(x, y known) {
	r.know(r.Or(x.Value, y.Value), func(i int) uint8 { return x.bits[i] | y.bits[i] })
}

// The vectors in memory: some are loaded and stored in place, and then come one for splats and one for a mask.
const inPlace, forSplats, forMask, inAll = 80, 80, 81, 82

const vectors Pointer = 8

func (r *randomBlock) operate() {
	x, y, z := r.pick(), r.pick(), r.pick()
	lanes, laneBits := r.program.Lanes, 32<<r.IntN(2)
	switch r.IntN(14) {
	case 0, 1, 2:
		j := r.IntN(inPlace)
		r.know(r.Load(vectors.At(8*lanes*j)), func(i int) uint8 { return bitOf(r.before[lanes*j:], i) })
	case 3:
		offset := 8*lanes*forSplats + laneBits/8*r.IntN(2)
		r.know(r.Splat(vectors.At(offset), laneBits/8), func(i int) uint8 { return bitOf(r.before, 8*offset+i%laneBits) })
	case 4:
		v := Vector{r.Uint64(), 0, r.Uint64(), 1, 2, r.Uint64(), 3, r.Uint64()}
		r.know(r.Constant(v), func(i int) uint8 { return bitOf(v[:], i) })
	case 5:
		r.shift(x, laneBits, r.IntN(2*laneBits-1)-laneBits+1)
	case 6:
		distance := 1 + r.IntN(63)
		r.or(r.shift(x, 64, distance), r.shift(y, 64, distance-64))
	case 7:
		r.or(x, y)
	case 8:
		source := r.Perm(64 * lanes / laneBits)
		r.know(r.Permute(x.Value, laneBits, func(lane int) int { return source[lane] }), func(i int) uint8 {
			return x.bits[source[i/laneBits]*laneBits+i%laneBits]
		})
	case 9:
		taken := r.IntN(1 << (2 * lanes))
		r.know(r.Blend(x.Value, y.Value, uint16(taken)), func(i int) uint8 { return [2]known{x, y}[taken>>(i/32)&1].bits[i] })
	default:
		t := circuit.Table(r.Uint32())
		if !r.program.Ternary || r.IntN(2) == 0 {
			t, z = []circuit.Table{circuit.And, circuit.AndNot, circuit.Or, circuit.Xor, circuit.Not}[r.IntN(5)], r.values[0]
		}
		r.know(r.Gate(t, x.Value, y.Value, z.Value), func(i int) uint8 { return uint8(t) >> (4*x.bits[i] + 2*y.bits[i] + z.bits[i]) & 1 })
	}
}

func (r *randomBlock) write() {
	lanes, most := r.program.Lanes, 1+r.IntN(20)
	r.know(0, func(int) uint8 { return 0 })
	for _, j := range r.Perm(inPlace)[:1+r.IntN(inPlace)] {
		for range r.IntN(most + 1) {
			r.operate()
		}
		x := r.pick()
		r.Store(vectors.At(8*lanes*j), x.Value)
		clear(r.after[lanes*j:][:lanes])
		for i, bit := range x.bits {
			r.after[lanes*j+i/64] |= uint64(bit) << (i % 64)
		}
	}
	x := r.pick()
	r.StoreMask(vectors.At(8*lanes*forMask), x.Value)
	r.after[lanes*forMask] = 0
	for i, bit := range x.bits {
		r.after[lanes*forMask] |= uint64(bit) << (i / 8)
	}
}

func TestRandomBlocksComputeWhatTheySay(t *testing.T) {
	machines := map[string]Machine{}
	for _, m := range Native() {
		machines[m.Name] = m
	}
	for _, m := range []Machine{AVX512(), AVX2(), NEON(), Wasm(), Interpreter()} {
		machines[m.Name+" interpreted"] = m.Interpreted()
	}
	for name, m := range machines {
		t.Run(name, func(t *testing.T) {
			spilled := false
			for seed := range uint64(blocksTried()) {
				r := &randomBlock{Rand: rand.New(rand.NewPCG(seed, 0))}
				for range inAll * m.Lanes {
					r.before = append(r.before, r.Uint64()>>r.IntN(16))
				}
				r.after = slices.Clone(r.before)
				p := NewProgram(m)
				if seed%2 == 1 {
					p.registers = 5 // so that nearly all is spilled
				}
				p.Point(vectors, 2)
				p.Block(func(b *Block) {
					r.Block = b
					r.write()
				})
				got, arguments := slices.Clone(r.before), Arguments{}
				arguments.Buffers[2] = Buffer(got)
				testkit.Must(p.Finish())(t).Run(new(Frame), &arguments)
				if !slices.Equal(got, r.after) {
					t.Fatalf("the block of seed %d is wrong", seed)
				}
				spilled = spilled || p.spills > 0
			}
			if !spilled {
				t.Error("no block spilled")
			}
		})
	}
}

func blocksTried() int {
	if testing.Short() {
		return 20
	}
	return 200
}

func TestGatesAreThoseOfThePortableCode(t *testing.T) {
	random, vectors := rand.New(rand.NewPCG(1, 1)), mem.Aligned[Vector](12)
	for i := range 6 * maxLanes {
		vectors[i/maxLanes][i%maxLanes] = random.Uint64()
	}
	first, second, got, want := vectors[:3], vectors[3:6], vectors[6:9], vectors[9:]
	for _, table := range []circuit.Table{circuit.And, circuit.Or, circuit.Xor, circuit.AndNot} {
		gate(table, got, first, second)
		gateInGo(table, want, first, second)
		if !slices.Equal(got, want) {
			t.Errorf("table %#x differs", table)
		}
	}
}

// Each turn has its own spills, and the pointers go on from where the last turn left them.
func TestTurnsAbreastGiveWhatTheyGiveOneByOne(t *testing.T) {
	const turns = 2*maxAbreast + 5
	var results [2][]uint64
	for i, abreast := range []int{1, maxAbreast} {
		r, p := &randomBlock{Rand: rand.New(rand.NewPCG(7, 0))}, NewProgram(Interpreter())
		for range (turns + 1) * inAll * maxLanes {
			r.before = append(r.before, r.Uint64())
		}
		r.after, results[i] = slices.Clone(r.before), slices.Clone(r.before)
		p.Abreast, p.registers = abreast, 5
		write := func() {
			p.Block(func(b *Block) {
				r.Block, r.values = b, nil
				r.write()
			})
		}
		p.Point(vectors, 0)
		p.RepeatAbreast(Argument(0), Fixed(inAll*p.Bytes()), []Pointer{vectors}, write)
		write()
		arguments := Arguments{Numbers: [2]int{turns}}
		arguments.Buffers[0] = Buffer(results[i])
		testkit.Must(p.Finish())(t).Run(new(Frame), &arguments)
		if p.spills == 0 || slices.Equal(results[i], r.before) {
			t.Fatal("the block spills nothing, or does nothing")
		}
	}
	if !slices.Equal(results[0], results[1]) {
		t.Error("they differ")
	}
}
