package circuit

import "github.com/life/life/internal/automaton"

// generations puts the circuit of a two-state rule between a test for state 1 and a counter for the dying states.
func generations(living *Circuit, g automaton.Generations, set GateSet) *Circuit {
	planes := automaton.Planes(g)
	b := NewBuilder(set, inputsOfPlanes(planes))
	stateOf := func(in Input) (state []Signal) {
		for _, bit := range planesOf(in, planes) {
			state = append(state, b.Input(bit))
		}
		return state
	}
	lives := b.Include(living, func(in Input) Signal {
		state := stateOf(in)
		return b.And(state[0], b.Any(state[1:]).Not())
	})
	return b.Finish(b.Decay(stateOf(At(0, 0, 0)), lives[0], g.Count)...)
}

// inputsOfPlanes lists the inputs of a two-state rule, for each of some planes.
func inputsOfPlanes(planes int) (all []Input) {
	for _, in := range inputs() {
		all = append(all, planesOf(in, planes)...)
	}
	return all
}

// planesOf lists the inputs for each plane of the cell that in is for.
func planesOf(in Input, planes int) (bits []Input) {
	for in.Plane = 0; in.Plane < planes; in.Plane++ {
		bits = append(bits, in)
	}
	return bits
}

// Decay returns the bits of the next state of a cell that dies slowly, given whether it would live under the two-state
// rule. The lowest bit comes first.
func (b *Builder) Decay(state []Signal, lives Signal, states int) (next []Signal) {
	dying := b.Any(state[1:])
	alive := b.And(lives, dying.Not())
	last := False // with a power of two, the counter comes round to 0 by itself
	if states < 1<<len(state) {
		last = True
		for i, bit := range state {
			if (states-1)>>i&1 != 0 {
				last = b.And(last, bit)
			}
		}
	}
	next = []Signal{b.Or(alive, b.And(b.And(dying, state[0].Not()), last.Not()))}
	carry := b.And(state[0], alive.Not())
	for _, bit := range state[1:] {
		next = append(next, b.And(b.Xor(bit, carry), last.Not()))
		carry = b.And(carry, bit)
	}
	return next
}
