// Package asm turns vector operations into machine code in this process's memory, with no outside tool.
//
// A [Program] is loops around blocks. A [Block] is straight-line code on any number of values, which never outlive it.
// That is all that stepping cells needs, and it keeps each stage small:
//
//	Block ──schedule.go, allocate.go──▶ instructions ──x86.go, neon.go, wasm.go──▶ bytes ──executable*.go──▶ Routine
//	                                         └─────────interpret.go────────────────────────────────────────▶ Routine
//
// Go cannot interrupt such code, so each call must be short.
package asm

import (
	"slices"

	"github.com/life/life/internal/kernel/circuit"
)

// A Machine describes an instruction set.
type Machine struct {
	Name    string
	Lanes   int  // 64-bit words in a vector
	Ternary bool // it has every gate of three inputs, and shifts that take in bits from a second vector
	Abreast int  // the most turns of a loop that run at once, if more than one do: see [Program.RepeatAbreast]

	registers      int
	memoryOperands bool // the last operand of an instruction may be in memory
	blends         bool // it can choose lanes by a constant in one instruction
	byteIndices    bool // it permutes bytes, and not lanes
	maskOperand    Vector
	encoder        func(*Program) encoder // nil if it is interpreted
}

// Interpreter returns the machine that runs anywhere.
func Interpreter() Machine {
	return Machine{Name: "go", Lanes: maxLanes, registers: 255, Abreast: maxAbreast}
}

// Interpreted returns a machine whose programs are those of m, but run anywhere.
func (m Machine) Interpreted() Machine {
	m.encoder = nil
	return m
}

// Bytes returns the size of a vector.
func (m Machine) Bytes() int { return 8 * m.Lanes }

const maxLanes = 8

// A Vector is a constant. A machine uses as many of its words as it has lanes.
type Vector [maxLanes]uint64

// Filled returns the vector with the same word in every lane.
func Filled(word uint64) (v Vector) {
	for i := range v {
		v[i] = word
	}
	return v
}

// A Pointer is one of a program's registers for addresses.
type Pointer uint8

// Pointers is how many a program has.
const Pointers = 11

// These two are the package's own.
const (
	inFrame Pointer = Pointers + iota
	inConstants
)

// An Address is some bytes on from a pointer.
type Address struct {
	Pointer Pointer
	Offset  int32
}

// At returns the address that is some bytes on from p.
func (p Pointer) At(offset int) Address { return Address{p, int32(offset)} }

// A Number is known when the program is written, or else is an argument.
type Number struct {
	value      int32
	isArgument bool
}

// Fixed returns a number that is known now.
func Fixed(n int) Number { return Number{value: int32(n)} }

// Argument returns the number that is given as [Arguments].Numbers[i].
func Argument(i int) Number { return Number{int32(i), true} }

type operation uint8

// The operations. Those on vectors write register to, and read registers from, or memory in place of the last.
const (
	opLoad       operation = iota // or copy a register
	opStore                       // from[0] to memory
	opSplat                       // the n bytes in memory, repeated
	opGate                        // by table n. On a ternary machine, a gate of three inputs has to = from[0]
	opShiftLeft                   // each lane of width bits, by n
	opShiftRight                  // the same, downwards
	opFunnel                      // each word of from[0] left by n, taking in the top of from[1]
	opPermute                     // the 32-bit lanes of from[1], by the indices in from[0]
	opBlend                       // the 32-bit lanes of from[1] where n has a 1, and else of from[0]
	opMask                        // to memory, a bit for each byte of from[0] that is not 0; from[1] is Machine.maskOperand
	opArgument                    // from[1] is argument n of the next call
	opCall                        // of function n
	opResult                      // n of the last call

	opPoint   // pointer = buffer
	opFollow  // pointer = buffer + n × the 32-bit number in memory
	opAdvance // pointer += number
	opRepeat  // number times, counting in memory; it is Program.loops[n]
	opEnd     // of the loop that counts in memory
)

type instruction struct {
	op       operation
	to       uint8
	from     [3]uint8
	operands uint8
	inMemory bool // the last operand is at memory
	width    uint8
	n        int32
	memory   Address

	pointer Pointer
	buffer  uint8
	number  Number
}

// last returns the register of the last operand.
func (in *instruction) last() uint8 { return in.from[in.operands-1] }

func (in *instruction) table() circuit.Table { return circuit.Table(in.n) }

// A Program is a routine that is being written.
type Program struct {
	Machine
	// IsNarrow says that its blocks work on so few values at a time that waiting costs more than spilling does.
	// Instructions are then placed further from those that they wait for.
	IsNarrow bool

	code      []instruction
	constants []Vector
	callees   []callee
	spills    int // the most vectors that a block keeps in the frame
	depth     int // of the loops that are open

	// What the interpreter needs to know.
	loops              []loop
	hasIndependentLoop bool
	usedRegisters      int
}

// A loop is what the interpreter knows about one.
type loop struct {
	length int       // in instructions, after the first
	moved  []Pointer // by stride in each turn, if the turns are independent
	stride Number
}

// NewProgram starts a routine.
func NewProgram(m Machine) *Program { return &Program{Machine: m} }

func (p *Program) emit(in instruction) {
	p.code, p.usedRegisters = append(p.code, in), max(p.usedRegisters, int(in.to)+1)
}

// Point sets a pointer to the start of [Arguments].Buffers[buffer].
func (p *Program) Point(pointer Pointer, buffer int) {
	p.emit(instruction{op: opPoint, pointer: pointer, buffer: uint8(buffer)})
}

// Follow sets a pointer to an element of a buffer, whose index is the uint32 at an address.
func (p *Program) Follow(pointer Pointer, buffer int, index Address, elementBytes int) {
	p.emit(instruction{op: opFollow, pointer: pointer, buffer: uint8(buffer), memory: index, n: int32(elementBytes)})
}

// Advance moves pointers by some bytes.
func (p *Program) Advance(bytes Number, pointers ...Pointer) {
	for _, pointer := range pointers {
		if bytes != Fixed(0) {
			p.emit(instruction{op: opAdvance, pointer: pointer, number: bytes})
		}
	}
}

// Repeat writes a loop, which must run at least once.
func (p *Program) Repeat(times Number, body func()) {
	counter := inFrame.At(8 * (countersAt + p.depth))
	start, number := len(p.code), len(p.loops)
	p.loops = append(p.loops, loop{})
	p.emit(instruction{op: opRepeat, number: times, memory: counter, n: int32(number)})
	p.depth++
	body()
	p.depth--
	p.emit(instruction{op: opEnd, memory: counter})
	p.loops[number].length = len(p.code) - start - 1
}

// RepeatAbreast writes a loop in which each turn ends by moving some pointers on by stride bytes. Otherwise the body must
// leave those as it found them, and set any other that it changes before it reads it.
//
// Up to Abreast turns in a row may run at once, so none of those may write what another reads or writes.
func (p *Program) RepeatAbreast(times, stride Number, moved []Pointer, body func()) {
	number := len(p.loops)
	p.Repeat(times, func() {
		body()
		p.Advance(stride, moved...)
	})
	p.loops[number].moved, p.loops[number].stride, p.hasIndependentLoop = moved, stride, true
}

// Block writes straight-line code.
func (p *Program) Block(body func(*Block)) {
	b := &Block{program: p, nodes: make([]node, 1, 256), known: make(map[[6]int32]Value, 256)}
	body(b)
	allocate(p, schedule(p, b.nodes))
}

func (p *Program) constant(v Vector) Address {
	i := slices.Index(p.constants, v)
	if i < 0 {
		i, p.constants = len(p.constants), append(p.constants, v)
	}
	return inConstants.At(i * 8 * maxLanes)
}
