package asm

// A Function is Go code that makes some vectors from others, for work that gates are bad at. Each has some lanes.
type Function func(results, arguments []Vector, lanes int)

// A callee is a function, with its numbers of vectors.
type callee struct {
	Function
	arguments, results int
}

// Call returns the results of a function. Machine code cannot call Go, so a program that has a call is interpreted.
//
// An instruction has few operands, so there is one for each argument and for each result. Each of them also reads the
// one before, which keeps all those of a block in their order.
func (b *Block) Call(f Function, arguments []Value, results int) (values []Value) {
	p := b.program
	p.callees, p.encoder = append(p.callees, callee{f, len(arguments), results}), nil
	chain := func(op operation, n int, operand Value) Value {
		b.lastCall = b.make(node{op: op, n: int32(n), in: [3]Value{b.held(b.lastCall), operand}})
		return b.lastCall
	}
	for i, v := range arguments {
		chain(opArgument, i, b.held(v))
	}
	chain(opCall, len(p.callees)-1, 0)
	for i := range results {
		values = append(values, chain(opResult, i, 0))
	}
	return values
}

// maxVectors is the most arguments, and the most results, that a function can have.
const maxVectors = 9 * 8

// A passage is where the vectors of a call wait.
type passage struct{ arguments, results [maxVectors]Vector }

// call runs an instruction of a call, with the registers that it writes and reads.
func (m *interpreter) call(in *instruction, to, argument *Vector) {
	if m.frame.passage == nil {
		m.frame.passage = new(passage)
	}
	switch p := m.frame.passage; in.op {
	case opArgument:
		p.arguments[in.n] = *argument
	case opCall:
		c := &m.callees[in.n]
		c.Function(p.results[:c.results], p.arguments[:c.arguments], m.Lanes)
	case opResult:
		*to = p.results[in.n]
	}
}
