package circuit

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/life/life/internal/automaton"
)

// A circuit of more gates than this takes long to compile, and is hardly faster than looking each cell up.
const mostGates = 4000

// lookUpGates is what it costs to look a vector of cells up, in gates of the interpreter.
const lookUpGates = 400

// OfDiagram returns the circuit of a decision diagram. If it would have too many gates it has none, and is looked up.
func OfDiagram(d *automaton.Diagram, transposed bool, set GateSet) *Circuit {
	if d.List != nil {
		return LookingUp(d, transposed)
	}
	c := byEdges(d, transposed, set)
	if other := ofTwoKinds(d, transposed, set); other != nil && (c.LooksUp() || other.Cost() < c.Cost()) {
		c = other
	}
	c.Diagram = d
	return c
}

// LookingUp returns the circuit that has no gates, and leaves the work to d.
func LookingUp(d *automaton.Diagram, transposed bool) *Circuit {
	c := &Circuit{Diagram: d}
	for _, cell := range d.Cells {
		dx, dy := cell%3-1, cell/3-1
		if transposed {
			dx, dy = dy, dx
		}
		c.Inputs = append(c.Inputs, planesOf(At(0, dx, dy), d.Planes())...)
	}
	return c
}

// byEdges makes a wire of each node, which is 1 for the cells whose answers lead there. So each edge takes one gate of
// three inputs.
func byEdges(d *automaton.Diagram, transposed bool, set GateSet) *Circuit {
	lookedUp := LookingUp(d, transposed)
	inputs, planes := lookedUp.Inputs, d.Planes()
	b, reached := NewBuilder(set, inputs), []Signal{True}
	for i, level := range d.Levels {
		cell := question{b, inputs[i*planes:][:planes], d.States, map[string]Signal{}}
		last := i == len(d.Levels)-1
		next := make([]Signal, planes)
		if !last {
			next = make([]Signal, len(d.Levels[i+1])/d.States)
		}
		for node, here := range reached {
			edges := level[node*d.States:][:d.States]
			follow := func(to int, leads func(edge uint32) bool) {
				next[to] = b.Or(next[to], b.And(here, cell.among(func(state int) bool { return leads(edges[state]) })))
			}
			if last {
				for plane := range next {
					follow(plane, func(state uint32) bool { return state>>plane&1 != 0 })
				}
			} else {
				for _, to := range slices.Compact(slices.Sorted(slices.Values(edges))) {
					follow(int(to), func(edge uint32) bool { return edge == to })
				}
			}
			if len(b.Gates) > 2*mostGates { // packing halves them at best
				return lookedUp
			}
		}
		reached = next
	}
	c := b.Finish(reached...)
	if len(c.Gates) > mostGates {
		return lookedUp
	}
	return c
}

// A question is about the state of one cell.
type question struct {
	*Builder
	bits   []Input
	states int
	known  map[string]Signal
}

// among returns whether the cell is in one of some states.
func (q question) among(chosen func(state int) bool) Signal {
	answers := make([]byte, q.states)
	for state := range answers {
		if chosen(state) {
			answers[state] = 1
		}
	}
	return q.decode(string(answers))
}

// decode returns the answer that the lowest bits of the state choose, each answer being a byte of 0 or 1. It parts them
// by the highest bit. States that the rule lacks are free.
func (q question) decode(answers string) Signal {
	if len(answers) == 1 {
		return Signal(answers[0])
	}
	s, ok := q.known[answers]
	if ok {
		return s
	}
	bit := bits.Len(uint(len(answers)-1)) - 1
	zero, one := answers[:1<<bit], answers[1<<bit:]
	s = q.decode(zero)
	if !strings.HasPrefix(zero, one) {
		s = q.Choose(q.Input(q.bits[bit]), q.decode(one), s)
	}
	q.known[answers] = s
	return s
}
