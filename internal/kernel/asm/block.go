package asm

import "github.com/life/life/internal/kernel/circuit"

// A Value is a vector in a block. The zero Value is all zeros.
type Value int32

// A node says how a value is made, or else stores one.
type node struct {
	op     operation
	width  uint8
	n      int32
	in     [3]Value
	memory Address
}

// key returns the node without any padding, which Go's maps hash several times as fast.
func (n node) key() [6]int32 {
	bytes := int32(n.op) | int32(n.width)<<8 | int32(n.memory.Pointer)<<16
	return [6]int32{bytes, n.n, int32(n.in[0]), int32(n.in[1]), int32(n.in[2]), n.memory.Offset}
}

// A Block is straight-line code. It makes equal values once, and leaves out those that nothing stores.
//
// A load means the memory as it was when the block began. Two addresses must be the same or not overlap, and are the
// same only if they are equal. Stores may change places, so none may be to the address of another, or of a splat.
type Block struct {
	program  *Program
	nodes    []node
	known    map[[6]int32]Value
	lastCall Value // see [Block.Call]
}

func (b *Block) make(n node) Value {
	key := n.key()
	v, ok := b.known[key]
	if !ok {
		v = Value(len(b.nodes))
		b.nodes, b.known[key] = append(b.nodes, n), v
	}
	return v
}

// held returns a value that an instruction can read, which the zero Value is not.
func (b *Block) held(v Value) Value {
	if v == 0 {
		return b.Load(b.program.constant(Vector{}))
	}
	return v
}

// Load returns the vector at an address.
func (b *Block) Load(at Address) Value { return b.make(node{op: opLoad, memory: at}) }

// Splat returns the 4 or 8 bytes at an address, over and over.
func (b *Block) Splat(at Address, bytes int) Value {
	return b.make(node{op: opSplat, memory: at, n: int32(bytes)})
}

// Constant returns a constant.
func (b *Block) Constant(v Vector) Value {
	clear(v[b.program.Lanes:])
	if v == (Vector{}) {
		return 0
	}
	return b.Load(b.program.constant(v))
}

// Store writes a vector.
func (b *Block) Store(at Address, v Value) {
	b.nodes = append(b.nodes, node{op: opStore, memory: at, in: [3]Value{b.held(v)}})
}

// StoreMask writes a uint64 that has a bit for each byte of a vector that is not 0.
func (b *Block) StoreMask(at Address, v Value) {
	b.nodes = append(b.nodes, node{op: opMask, memory: at, in: [3]Value{b.held(v), b.held(b.Constant(b.program.maskOperand))}})
}

// Gate returns a function of three values, bit by bit. Unless the machine is ternary, it must be one of the five that
// package circuit names.
func (b *Block) Gate(t circuit.Table, x, y, z Value) Value {
	// Drop the inputs that are 0 or repeat.
	var in [3]Value
	var tables [3]circuit.Table
	count := 0
	for i, v := range [3]Value{x, y, z} {
		place := 0
		for place < count && in[place] != v {
			place++
		}
		if v != 0 {
			in[place], tables[i], count = v, [3]circuit.Table{circuit.A, circuit.B, circuit.C}[place], max(count, place+1)
		}
	}
	t = circuit.Apply(t, tables[0], tables[1], tables[2])
	ones := Filled(^uint64(0))
	switch t {
	case 0:
		return 0
	case 0xff:
		return b.Constant(ones)
	case circuit.A:
		return in[0]
	case circuit.Not:
		return b.Xor(in[0], b.Constant(ones))
	case circuit.And, circuit.Or, circuit.Xor:
		in = [3]Value{min(in[0], in[1]), max(in[0], in[1])}
	case circuit.AndNot:
		in[2] = 0
	default:
		for i := count; i < len(in); i++ {
			in[i] = in[0]
		}
	}
	return b.make(node{op: opGate, n: int32(t), in: in})
}

// And returns x & y.
func (b *Block) And(x, y Value) Value { return b.Gate(circuit.And, x, y, 0) }

// Xor returns x ^ y.
func (b *Block) Xor(x, y Value) Value { return b.Gate(circuit.Xor, x, y, 0) }

// Or returns x | y. On a ternary machine it takes in the operations that made them, if one instruction can do all.
func (b *Block) Or(x, y Value) Value {
	for _, pair := range [2][2]Value{{x, y}, {y, x}} {
		first, second := &b.nodes[pair[0]], &b.nodes[pair[1]]
		switch {
		case !b.program.Ternary || x == 0 || y == 0:
		case first.op == opShiftLeft && second.op == opShiftRight && first.width == 64 && second.width == 64 && first.n+second.n == 64:
			return b.make(node{op: opFunnel, n: first.n, in: [3]Value{first.in[0], second.in[0]}})
		case first.op == opGate && first.in[2] == 0:
			return b.Gate(circuit.Table(first.n)|circuit.C, first.in[0], first.in[1], pair[1])
		}
	}
	return b.Gate(circuit.Or, x, y, 0)
}

// Shift moves the bits in each lane of 32 or 64 bits up, or down if the distance is negative. Zeros come in.
func (b *Block) Shift(x Value, laneBits, distance int) Value {
	switch {
	case distance == 0 || x == 0:
		return x
	case distance < 0:
		return b.make(node{op: opShiftRight, width: uint8(laneBits), n: int32(-distance), in: [3]Value{x}})
	}
	return b.make(node{op: opShiftLeft, width: uint8(laneBits), n: int32(distance), in: [3]Value{x}})
}

// Permute returns the vector whose lane i, of 32 or 64 bits, is lane source(i) of x.
func (b *Block) Permute(x Value, laneBits int, source func(lane int) int) Value {
	unit := 32 // the bits that an index moves
	if b.program.byteIndices {
		unit = 8
	}
	var indices Vector
	moves, perLane := false, laneBits/unit
	for i := range 64 * b.program.Lanes / unit {
		index := source(i/perLane)*perLane + i%perLane
		indices[i*unit/64] |= uint64(index) << (i * unit % 64)
		moves = moves || index != i
	}
	if !moves || x == 0 {
		return x
	}
	return b.make(node{op: opPermute, in: [3]Value{b.held(b.Constant(indices)), x}})
}

// Blend returns x with some of its 32-bit lanes, one for each bit of lanes, taken from y.
func (b *Block) Blend(x, y Value, lanes uint16) Value {
	if lanes == 0 {
		return x
	} else if b.program.blends {
		return b.make(node{op: opBlend, n: int32(lanes), in: [3]Value{b.held(x), b.held(y)}})
	}
	var bits Vector
	for lane := range 2 * maxLanes {
		bits[lane/2] |= uint64(lanes>>lane&1) * (1<<32 - 1) << (lane % 2 * 32)
	}
	if b.program.Ternary {
		return b.Gate(circuit.A&^circuit.C|circuit.B&circuit.C, x, y, b.Constant(bits))
	}
	return b.Xor(x, b.And(b.Xor(x, y), b.Constant(bits)))
}
