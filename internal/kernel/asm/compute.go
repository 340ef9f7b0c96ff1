package asm

// The interpreter's operations on vectors.

import (
	"math/bits"
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/life/life/internal/kernel/circuit"
)

// compute runs an instruction on vectors, for each turn.
func (m *interpreter) compute(in *instruction) {
	if in.inMemory && in.op != opLoad {
		loaded, spare := *in, uint8(m.usedRegisters)
		m.load(m.register(spare), in.memory)
		loaded.inMemory, loaded.from[in.operands-1] = false, spare
		m.compute(&loaded)
		return
	}
	to := m.register(in.to)
	if in.inMemory {
		m.load(to, in.memory)
		return
	}
	a, b := m.register(in.from[0]), m.register(in.from[1])
	switch in.op {
	case opGate:
		if in.operands == 3 {
			ternary(in.table(), to, a, b, m.register(in.from[2]))
		} else {
			gate(in.table(), to, a, b)
		}
	case opLoad:
		copy(to, a)
	case opStore:
		m.store(in.memory, a)
	case opShiftLeft, opShiftRight:
		shift(in, to, a)
	default:
		for turn := range to {
			m.computeOne(in, turn, &to[turn], &a[turn], &b[turn])
		}
	}
}

// load fills a register. A machine with short vectors has only one turn at a time.
func (m *interpreter) load(to []Vector, at Address) {
	cursors := m.pointers[at.Pointer][:len(to)]
	if m.Lanes < maxLanes {
		copy(to[0][:], unsafe.Slice((*uint64)(cursors[0].plus(at.Offset)), m.Lanes))
		return
	}
	for turn := range to {
		move(&to[turn], (*Vector)(cursors[turn].plus(at.Offset)))
	}
}

func (m *interpreter) store(at Address, from []Vector) {
	cursors := m.pointers[at.Pointer][:len(from)]
	if m.Lanes < maxLanes {
		copy(unsafe.Slice((*uint64)(cursors[0].plus(at.Offset)), m.Lanes), from[0][:])
		return
	}
	for turn := range from {
		move((*Vector)(cursors[turn].plus(at.Offset)), &from[turn])
	}
}

// move copies a vector in pieces of 16 bytes, which Go does in line. For the whole it would call a function.
func move(to, from *Vector) {
	t, f := (*[4][2]uint64)(unsafe.Pointer(to)), (*[4][2]uint64)(unsafe.Pointer(from))
	t[0] = f[0]
	t[1] = f[1]
	t[2] = f[2]
	t[3] = f[3]
}

// gateInGo applies a gate of two inputs. It is where the interpreter spends its time, so its loops are written out.
func gateInGo(table circuit.Table, to, first, second []Vector) {
	first, second = first[:len(to)], second[:len(to)]
	switch table {
	case circuit.Xor:
		for i := range to {
			t, a, b := &to[i], &first[i], &second[i]
			t[0], t[1], t[2], t[3] = a[0]^b[0], a[1]^b[1], a[2]^b[2], a[3]^b[3]
			t[4], t[5], t[6], t[7] = a[4]^b[4], a[5]^b[5], a[6]^b[6], a[7]^b[7]
		}
	case circuit.And:
		for i := range to {
			t, a, b := &to[i], &first[i], &second[i]
			t[0], t[1], t[2], t[3] = a[0]&b[0], a[1]&b[1], a[2]&b[2], a[3]&b[3]
			t[4], t[5], t[6], t[7] = a[4]&b[4], a[5]&b[5], a[6]&b[6], a[7]&b[7]
		}
	case circuit.Or:
		for i := range to {
			t, a, b := &to[i], &first[i], &second[i]
			t[0], t[1], t[2], t[3] = a[0]|b[0], a[1]|b[1], a[2]|b[2], a[3]|b[3]
			t[4], t[5], t[6], t[7] = a[4]|b[4], a[5]|b[5], a[6]|b[6], a[7]|b[7]
		}
	default:
		for i := range to {
			t, a, b := &to[i], &first[i], &second[i]
			t[0], t[1], t[2], t[3] = b[0]&^a[0], b[1]&^a[1], b[2]&^a[2], b[3]&^a[3]
			t[4], t[5], t[6], t[7] = b[4]&^a[4], b[5]&^a[5], b[6]&^a[6], b[7]&^a[7]
		}
	}
}

func ternary(table circuit.Table, to, a, b, c []Vector) {
	for turn := range to {
		for i := range maxLanes {
			to[turn][i] = circuit.Apply(table, a[turn][i], b[turn][i], c[turn][i])
		}
	}
}

func shift(in *instruction, to, from []Vector) {
	n, kept := uint(in.n)%64, ^uint64(0)
	if in.width == 32 { // the bits that cross from one half of a word to the other are dropped
		kept = (1<<32 - 1) >> n * (1<<32 + 1)
	} else {
		kept >>= n
	}
	rotation := int(n) // serves both ways, and leaves no test in the loop
	if in.op == opShiftLeft {
		kept <<= n
	} else {
		rotation = -rotation
	}
	from = from[:len(to)]
	for i := range to {
		t, a := &to[i], &from[i]
		for lane := 0; lane < maxLanes; lane += 2 {
			t[lane], t[lane+1] = bits.RotateLeft64(a[lane], rotation)&kept, bits.RotateLeft64(a[lane+1], rotation)&kept
		}
	}
}

// computeOne runs one of the rarer instructions, for one turn.
func (m *interpreter) computeOne(in *instruction, turn int, to, a, b *Vector) {
	switch in.op {
	case opSplat:
		if in.n == 4 { // as a half of its word, which is the same lane in either byte order
			half := in.memory.Offset & 4
			word := *(*uint64)(m.at(Address{in.memory.Pointer, in.memory.Offset - half}, turn))
			*to = Filled(uint64(uint32(word>>(8*half))) * (1<<32 + 1))
		} else {
			*to = Filled(*(*uint64)(m.at(in.memory, turn)))
		}
	case opFunnel:
		for i := range to {
			to[i] = a[i]<<in.n | b[i]>>(64-in.n)
		}
	case opPermute:
		if m.byteIndices {
			permute[uint8](to, a, *b)
		} else {
			permute[uint32](to, a, *b)
		}
	case opBlend:
		for i := range to {
			taken := uint64(in.n>>(2*i)&1)*(1<<32-1) | uint64(in.n>>(2*i+1)&1)*(1<<32-1)<<32
			to[i] = a[i]&^taken | b[i]&taken
		}
	case opMask:
		var mask uint64
		for i, word := range a[:m.Lanes] {
			mask |= nonzeroBytes(word) << (8 * i)
		}
		*(*uint64)(m.at(in.memory, turn)) = mask
	default:
		m.call(in, to, b)
	}
}

// permute sets each piece of to, a byte or a lane of 32 bits, to the piece of source that the same piece of indices names.
func permute[Piece uint8 | uint32](to, indices *Vector, source Vector) {
	perWord := 8 / int(unsafe.Sizeof(Piece(0)))
	pieces := func(v *Vector) []Piece { return unsafe.Slice((*Piece)(unsafe.Pointer(v)), maxLanes*perWord) }
	reversed := 0 // pieces count from the low end of a word
	if cpu.IsBigEndian {
		reversed = perWord - 1
	}
	results, from := pieces(to), pieces(&source)
	for i, index := range pieces(indices) {
		results[i] = from[(int(index)^reversed)&(maxLanes*perWord-1)]
	}
}

// nonzeroBytes returns a bit for each byte of a word that is not 0.
func nonzeroBytes(word uint64) uint64 {
	const low = 0x7f7f7f7f7f7f7f7f
	return (word&low + low | word) &^ low >> 7 * 0x0102040810204080 >> 56
}
