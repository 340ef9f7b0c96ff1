package asm

import (
	"unsafe"

	"github.com/life/life/internal/sys/mem"
)

// An interpreter runs instructions as a processor would, but for one thing. To decode an instruction takes longer than
// a vector does, so the turns of a loop that are independent run abreast: each instruction is done for all of them.
type interpreter struct {
	*Program
	frame *Frame
	turns int // that run abreast now

	// Each turn has its own pointers, and each register is a vector for each turn.
	pointers  [inConstants + 1][maxAbreast]cursor
	registers []Vector
}

// maxAbreast is the most turns that run abreast.
const maxAbreast = 32

// A cursor is a pointer as a buffer and an offset, because a pointer of Go's may not stray outside its buffer even when
// it is not used.
type cursor struct {
	buffer unsafe.Pointer
	offset int
}

func (c cursor) plus(offset int32) unsafe.Pointer { return unsafe.Add(c.buffer, c.offset+int(offset)) }

func (m *interpreter) at(a Address, turn int) unsafe.Pointer {
	return m.pointers[a.Pointer][turn].plus(a.Offset)
}

func (m *interpreter) number(n Number) int {
	if n.isArgument {
		return int(m.frame.words[numbersAt+int(n.value)])
	}
	return int(n.value)
}

// register returns the vectors of a register, by turn. An odd distance between registers spreads them over the cache.
func (m *interpreter) register(r uint8) []Vector { return m.registers[int(r)*(m.turns|1):][:m.turns] }

func (p *Program) interpret(f *Frame, buffers *[4]unsafe.Pointer) {
	if f.interpreter == nil {
		f.interpreter = new(interpreter)
	}
	m := f.interpreter
	m.Program, m.frame, m.turns = p, f, 1
	if need := (p.usedRegisters + 1) * (p.mostTurns() | 1); len(m.registers) < need { // one is for an operand from memory
		m.registers = mem.Aligned[Vector](need)
	}
	m.pointers[inFrame][0], m.pointers[inConstants][0] = cursor{buffer: Buffer(f.words)}, cursor{buffer: Buffer(p.constants)}
	m.run(p.code, buffers)
}

// mostTurns returns how many turns of a loop may run abreast. A function is called for one at a time.
func (p *Program) mostTurns() int {
	if len(p.callees) > 0 || !p.hasIndependentLoop {
		return 1
	}
	return max(p.Abreast, 1)
}

func (m *interpreter) run(code []instruction, buffers *[4]unsafe.Pointer) {
	for next := 0; next < len(code); next++ {
		in := &code[next]
		if in.op == opGate && in.operands == 2 && !in.inMemory { // the commonest by far
			gate(in.table(), m.register(in.to), m.register(in.from[0]), m.register(in.from[1]))
			continue
		}
		if in.op < opPoint {
			m.compute(in)
			continue
		}
		switch cursors := m.pointers[in.pointer][:m.turns]; in.op {
		case opPoint:
			for turn := range cursors {
				cursors[turn] = cursor{buffers[in.buffer], 0}
			}
		case opFollow:
			for turn := range cursors {
				cursors[turn] = cursor{buffers[in.buffer], int(*(*uint32)(m.at(in.memory, turn))) * int(in.n)}
			}
		case opAdvance:
			distance := m.number(in.number)
			for turn := range cursors {
				cursors[turn].offset += distance
			}
		case opRepeat:
			l := &m.loops[in.n]
			m.repeat(l, m.number(in.number), code[next+1:][:l.length], buffers)
			next += l.length
		}
	}
}

// repeat runs the body of a loop some times.
func (m *interpreter) repeat(l *loop, times int, body []instruction, buffers *[4]unsafe.Pointer) {
	if l.moved == nil || m.turns > 1 || m.mostTurns() == 1 {
		for range times {
			m.run(body, buffers)
		}
		return
	}
	stride := m.number(l.stride)
	for ; times > 0; times -= m.turns {
		m.turns = min(times, m.mostTurns())
		for turn := 1; turn < m.turns; turn++ {
			for p := range m.pointers {
				m.pointers[p][turn] = m.pointers[p][0]
			}
			m.pointers[inFrame][turn].offset = 8 * m.frameWords() * turn // for its own spills
			for _, p := range l.moved {
				m.pointers[p][turn].offset += stride * turn
			}
		}
		m.run(body, buffers)
		for p := range Pointers {
			m.pointers[p][0] = m.pointers[p][m.turns-1]
		}
	}
	m.turns = 1
}
