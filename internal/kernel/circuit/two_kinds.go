package circuit

import (
	"slices"

	"github.com/life/life/internal/automaton"
)

// mostTests bounds the two-state rules in one circuit. Each takes a search, and more seldom beat the diagram's gates.
const mostTests = 3

// ofTwoKinds returns the circuit of a diagram that tells only two kinds of neighbour apart, as WireWorld sees heads and
// the rest. Each bit of the next state is then chosen by the cell's own state from a few two-state rules, whose circuits
// are far smaller than the diagram. For any other diagram it returns nil.
func ofTwoKinds(d *automaton.Diagram, transposed bool, set GateSet) *Circuit {
	if d.States == 2 {
		return nil
	}
	noticed := noticedStates(d)
	if noticed == nil {
		return nil
	}
	planes, someNoticed := d.Planes(), uint8(slices.Index(noticed, true))
	b := NewBuilder(set, inputsOfPlanes(planes))
	cells := map[Input]question{}
	cell := func(in Input) question {
		if _, known := cells[in]; !known {
			cells[in] = question{b, planesOf(in, planes), d.States, map[string]Signal{}}
		}
		return cells[in]
	}

	// A plane is a constant for each state of the cell, which is inverted where some test of the neighbours holds.
	type testOfPlane struct {
		test  automaton.Table
		plane int
	}
	var tests []automaton.Table
	users, alone := map[testOfPlane][]int{}, make([]uint8, d.States)
	for state := range d.States {
		next := nextByNeighbours(d, uint8(state), someNoticed)
		alone[state] = next[0]
		for plane := range planes {
			test := automaton.Tabulate(func(n automaton.Neighbourhood) bool { return (next[n]^next[0])>>plane&1 != 0 })
			if test != (automaton.Table{}) && !slices.Contains(tests, test) {
				tests = append(tests, test)
			}
			users[testOfPlane{test, plane}] = append(users[testOfPlane{test, plane}], state)
		}
		if len(tests) > mostTests {
			return nil
		}
	}

	own, next := cell(At(0, 0, 0)), make([]Signal, planes)
	for plane := range next {
		next[plane] = own.among(func(state int) bool { return alone[state]>>plane&1 != 0 })
	}
	for _, test := range tests {
		isNoticed := func(in Input) Signal { return cell(in).among(func(state int) bool { return noticed[state] }) }
		holds := b.Include(For(test, transposed, set), isNoticed)[0]
		for plane := range next {
			usesTest := own.among(func(state int) bool { return slices.Contains(users[testOfPlane{test, plane}], state) })
			next[plane] = b.Xor(next[plane], b.And(usesTest, holds))
		}
	}
	return b.Finish(next...)
}

// noticedStates returns which states of a neighbour act otherwise than state 0. It returns nil unless there are some, and
// they all act alike.
func noticedStates(d *automaton.Diagram) []bool {
	actAlike := func(one, other int) bool {
		for i, level := range d.Levels {
			for at := 0; at < len(level) && d.Cells[i] != middle; at += d.States {
				if level[at+one] != level[at+other] {
					return false
				}
			}
		}
		return true
	}
	noticed := make([]bool, d.States)
	for state := range noticed {
		noticed[state] = !actAlike(state, 0)
		if noticed[state] && !actAlike(state, slices.Index(noticed, true)) {
			return nil
		}
	}
	if !slices.Contains(noticed, true) {
		return nil
	}
	return noticed
}

// middle is the place of the cell itself, among nine in reading order.
const middle = 4

// nextByNeighbours returns the next state of a cell, by which of its neighbours have a noticed state. The others are dead.
func nextByNeighbours(d *automaton.Diagram, state, noticed uint8) (next [automaton.Neighbourhoods]uint8) {
	for n := range automaton.Neighbourhood(automaton.Neighbourhoods) {
		var square [9]uint8
		for i := range square {
			if n&automaton.Cell(i%3-1, i/3-1) != 0 {
				square[i] = noticed
			}
		}
		square[middle] = state
		next[n] = d.Next(square[:])
	}
	return next
}
