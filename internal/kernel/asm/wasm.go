package asm

import (
	"encoding/binary"
	"slices"

	"github.com/life/life/internal/kernel/circuit"
)

// Wasm returns the machine of WebAssembly, with its vectors of 128 bits.
func Wasm() Machine {
	// Our registers are local variables, which the browser assigns to real ones. x86 has room for this many, and the browser's own.
	const registers = 14
	return Machine{Name: "wasm", Lanes: 2, registers: registers, byteIndices: true, encoder: newWasm}
}

// wasm encodes a program as a module. That imports the memory of Go, and exports one function, whose arguments are the
// addresses of the frame and of the module itself. The "WebAssembly Core Specification" has the forms.
type wasm struct {
	*Program
	body []byte
}

func newWasm(p *Program) encoder { return &wasm{Program: p} }

// The local variables, after the two arguments.
const (
	frameLocal, constantsLocal = 0, 1

	pointerLocals  = 2
	counterLocals  = pointerLocals + Pointers
	registerLocals = counterLocals + spillsAt - countersAt
)

// The instructions that are not on vectors.
const (
	wasmLoop, wasmEnd, wasmBranchIf      = 0x03, 0x0b, 0x0d
	localGet, localSet, localTee         = 0x20, 0x21, 0x22
	i32Load, i64Store, i32Const          = 0x28, 0x37, 0x41
	i32Greater, i32Add, i32Mul, i32Widen = 0x4a, 0x6a, 0x6c, 0xad
)

// put writes an instruction with its operands, which are not negative.
func (e *wasm) put(code byte, operands ...int) {
	e.body = append(e.body, code)
	for _, n := range operands {
		e.body = binary.AppendUvarint(e.body, uint64(n))
	}
}

// putVector is [wasm.put] for an instruction on vectors.
func (e *wasm) putVector(code int, operands ...int) { e.put(0xfd, append([]int{code}, operands...)...) }

// push puts a constant on the stack. It has seven bits to a byte, the last of which gives the sign.
func (e *wasm) push(n int32) {
	e.put(i32Const)
	for ; n < -64 || n >= 64; n >>= 7 {
		e.body = append(e.body, byte(n)|0x80)
	}
	e.body = append(e.body, byte(n)&0x7f)
}

func (e *wasm) pushRegisters(registers ...uint8) {
	for _, r := range registers {
		e.put(localGet, registerLocals+int(r))
	}
}

func pointerLocal(p Pointer) int {
	switch p {
	case inFrame:
		return frameLocal
	case inConstants:
		return constantsLocal
	}
	return pointerLocals + int(p)
}

// pushAddress puts the base of an address on the stack. It returns the two operands that a load or a store then takes:
// a hint at the alignment, and an offset, which cannot be negative.
func (e *wasm) pushAddress(at Address) []int {
	e.put(localGet, pointerLocal(at.Pointer))
	if at.Offset < 0 {
		e.push(at.Offset)
		e.put(i32Add)
	}
	return []int{0, int(max(at.Offset, 0))}
}

// pushWord puts the low half of a word in memory on the stack, which is all that an address or a count has here.
func (e *wasm) pushWord(at Address) { e.put(i32Load, e.pushAddress(at)...) }

func (e *wasm) pushNumber(n Number) {
	if n.isArgument {
		e.pushWord(n.address())
	} else {
		e.push(n.value)
	}
}

func (e *wasm) encode() []byte {
	const i32, v128 = 0x7f, 0x7b
	e.body = []byte{2, byte(registerLocals - pointerLocals), i32, byte(e.registers), v128} // two runs of local variables
	e.put(localGet, constantsLocal)
	e.push(int32(-e.constantBytes()))
	e.put(i32Add)
	e.put(localSet, constantsLocal)
	for i := range e.code {
		if in := &e.code[i]; in.op < opPoint {
			e.compute(in)
		} else {
			e.control(in)
		}
	}
	e.put(wasmEnd)

	sized := func(content []byte) []byte {
		return append(binary.AppendUvarint(nil, uint64(len(content))), content...)
	}
	section := func(id byte, onlyEntry []byte) []byte {
		return append([]byte{id}, sized(append([]byte{1}, onlyEntry...))...)
	}
	const types, imports, functions, exports, code = 1, 2, 3, 7, 10
	return slices.Concat(
		[]byte("\x00asm\x01\x00\x00\x00"),
		section(types, []byte{0x60, 2, i32, i32, 0}),
		section(imports, []byte("\x02go\x03mem\x02\x00\x00")), // a memory of any size
		section(functions, []byte{0}),                         // of that type
		section(exports, []byte("\x03run\x00\x00")),           // that function
		section(code, sized(e.body)),
	)
}

func (e *wasm) compute(in *instruction) {
	const load, splat32, splat64, store, swizzle, bytesDiffer, bitmask = 0x00, 0x09, 0x0a, 0x0b, 0x0e, 0x24, 0x64
	const and, andNot, or, xor = 0x4e, 0x4f, 0x50, 0x51
	const shiftLeft32, shiftRight32, shiftLeft64, shiftRight64 = 0xab, 0xad, 0xcb, 0xcd
	a, b := in.from[0], in.from[1]
	switch in.op {
	case opStore:
		at := e.pushAddress(in.memory)
		e.pushRegisters(a)
		e.putVector(store, at...)
		return
	case opMask: // its second operand is zeros
		at := e.pushAddress(in.memory)
		e.pushRegisters(a, b)
		e.putVector(bytesDiffer)
		e.putVector(bitmask)
		e.put(i32Widen)
		e.put(i64Store, at...)
		return
	case opLoad:
		e.putVector(load, e.pushAddress(in.memory)...)
	case opSplat:
		e.putVector([]int{4: splat32, 8: splat64}[in.n], e.pushAddress(in.memory)...)
	case opGate:
		e.pushRegisters(b, a) // unlike a processor, WebAssembly inverts the second
		e.putVector([]int{circuit.And: and, circuit.AndNot: andNot, circuit.Or: or, circuit.Xor: xor}[in.table()])
	case opShiftLeft:
		e.pushRegisters(a)
		e.push(in.n)
		e.putVector([]int{32: shiftLeft32, 64: shiftLeft64}[in.width])
	case opShiftRight:
		e.pushRegisters(a)
		e.push(in.n)
		e.putVector([]int{32: shiftRight32, 64: shiftRight64}[in.width])
	case opPermute:
		e.pushRegisters(b, a)
		e.putVector(swizzle)
	}
	e.put(localSet, registerLocals+int(in.to))
}

func (e *wasm) control(in *instruction) {
	const noResult = 0x40
	pointer := pointerLocal(in.pointer)
	counter := counterLocals + int(in.memory.Offset)/8 - countersAt // in place of the loop's word in the frame
	switch in.op {
	case opPoint:
		e.pushWord(bufferAddress(in.buffer))
		e.put(localSet, pointer)
	case opFollow:
		e.pushWord(in.memory)
		e.push(in.n)
		e.put(i32Mul)
		e.pushWord(bufferAddress(in.buffer))
		e.put(i32Add)
		e.put(localSet, pointer)
	case opAdvance:
		e.put(localGet, pointer)
		e.pushNumber(in.number)
		e.put(i32Add)
		e.put(localSet, pointer)
	case opRepeat:
		e.pushNumber(in.number)
		e.put(localSet, counter)
		e.put(wasmLoop, noResult)
	case opEnd:
		e.put(localGet, counter)
		e.push(-1)
		e.put(i32Add)
		e.put(localTee, counter)
		e.push(0)
		e.put(i32Greater)
		e.put(wasmBranchIf, 0)
		e.put(wasmEnd)
	}
}
