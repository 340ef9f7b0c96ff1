package main

import (
	"fmt"
	"slices"
)

type opcode int

const (
	opMove opcode = iota // from a register or from memory
	opStore
	opAnd
	opOr
	opXor
	opAndNot  // ^first & second
	opTernary // bit (first<<2 | second<<1 | third) of the constant
	opShiftUp // each word, towards its high bit
	opShiftDown
	opLanesUp // each word into the next lane, and the last into the first
	opLanesDown
	opRotateUp // the whole vector by one bit, keeping the bit that wraps only where the edge mask says so
	opRotateDown
)

// An address is a place in memory.
type address struct {
	base   string
	offset int
}

func (a address) String() string { return fmt.Sprintf("%d(%s)", a.offset, a.base) }

// A value is a vector that is assigned once: one in a register, or one that waits in memory.
type value struct {
	register int
	memory   *address
}

func inMemory(base string, offset int) *value { return &value{memory: &address{base, offset}} }

type instruction struct {
	op       opcode
	constant int
	operands []*value
	result   *value
}

// A block is straight-line code. It is written as if registers were endless, and gets real ones when it ends.
type block struct {
	*assembler
	instructions []instruction
}

func (a *assembler) block() *block { return &block{assembler: a} }

// variables returns values in registers of their own, from first on, which can carry data from block to block.
func variables(first, count int) []*value {
	vars := make([]*value, count)
	for i := range vars {
		vars[i] = &value{register: first + i}
	}
	return vars
}

func (b *block) do(op opcode, constant int, operands ...*value) *value {
	for i, operand := range operands {
		foldable := op == opMove || i == 1 && op == opStore || b.memory && i == len(operands)-1 && opAnd <= op && op <= opTernary
		if operand.memory != nil && !foldable {
			operands[i] = b.load(operand)
		}
	}
	result := &value{}
	b.instructions = append(b.instructions, instruction{op, constant, operands, result})
	return result
}

func (b *block) load(v *value) *value {
	if v.memory == nil {
		return v
	}
	return b.do(opMove, 0, v)
}

func (b *block) store(to, v *value)                { b.do(opStore, 0, v, to) }
func (b *block) and(x, y *value) *value            { return b.do(opAnd, 0, x, y) }
func (b *block) or(x, y *value) *value             { return b.do(opOr, 0, x, y) }
func (b *block) xor(x, y *value) *value            { return b.do(opXor, 0, x, y) }
func (b *block) andNot(not, y *value) *value       { return b.do(opAndNot, 0, not, y) }
func (b *block) gate(t int, x, y, z *value) *value { return b.do(opTernary, t, x, y, z) }

// end allocates registers and emits the block. Afterwards each of vars holds the matching one of results.
func (b *block) end(vars, results []*value) {
	lastUse, defined := map[*value]int{}, map[*value]bool{}
	for i, in := range b.instructions {
		defined[in.result] = true
		for _, operand := range in.operands {
			lastUse[operand] = i
		}
	}
	home := map[*value]int{}
	for i, result := range results {
		lastUse[result], home[result] = len(b.instructions), vars[i].register
	}
	busy := make([]bool, b.registers)
	for v := range lastUse {
		if !defined[v] && v.memory == nil {
			busy[v.register] = true
		}
	}
	for i, in := range b.instructions {
		dies := func(v *value) bool { return v.memory == nil && lastUse[v] == i }
		if in.op == opTernary {
			in = b.overwritable(in, dies, busy)
		}
		for _, operand := range in.operands {
			if dies(operand) {
				busy[operand.register] = false
			}
		}
		if in.op != opStore {
			register, hasHome := home[in.result]
			if in.op == opTernary {
				register = in.operands[0].register
			} else if !hasHome || busy[register] {
				register = spare(busy)
			}
			in.result.register, busy[register] = register, true
		}
		b.emit(b.vector(in, in.result.register)...)
	}
	b.sendHome(vars, results)
}

// spare returns the highest free register; the variables have the low ones.
func spare(busy []bool) int {
	for register, taken := range slices.Backward(busy) {
		if !taken {
			return register
		}
	}
	panic("out of vector registers")
}

// overwritable rearranges a ternary instruction, which destroys its first operand, so that nothing of use is lost.
func (b *block) overwritable(in instruction, dies func(*value) bool, busy []bool) instruction {
	victim := slices.IndexFunc(in.operands, dies)
	if victim < 0 {
		victim = 2 // the operand that may be in memory: loading it is the copy
		duplicate := &value{register: spare(busy)}
		b.move(duplicate.register, in.operands[victim])
		in.operands[victim] = duplicate
	}
	in.operands[0], in.operands[victim] = in.operands[victim], in.operands[0]
	table, swapped := in.constant, 4|4>>victim
	for row := range 8 {
		if victim != 0 && row&swapped != 0 && row&swapped != swapped {
			in.constant = in.constant&^(1<<row) | table>>(row^swapped)&1<<row
		}
	}
	return in
}

func (a *assembler) move(to int, from *value) {
	a.emit(a.vector(instruction{op: opMove, operands: []*value{from}}, to)...)
}

// sendHome moves every result into its variable, as if all at once.
func (b *block) sendHome(vars, results []*value) {
	type move struct{ to, from int }
	var moves []move
	for i, result := range results {
		if result.memory == nil && result.register != vars[i].register {
			moves = append(moves, move{vars[i].register, result.register})
		}
	}
	for len(moves) > 0 {
		safe := slices.IndexFunc(moves, func(m move) bool {
			return !slices.ContainsFunc(moves, func(other move) bool { return other.from == m.to })
		})
		if safe < 0 { // a cycle: break it through the scratch register
			b.move(b.registers, &value{register: moves[0].from})
			moves[0].from = b.registers
			continue
		}
		b.move(moves[safe].to, &value{register: moves[safe].from})
		moves = slices.Delete(moves, safe, safe+1)
	}
}
