package circuit

import (
	"math/bits"
	"slices"

	"github.com/life/life/internal/automaton"
)

// A Filter is the circuits of a wide rule. They take a board row by row, and pass numbers to each other as bit planes.
//
// A sum over a neighbourhood is the same sum for the cell above, plus what comes in and less what goes out. That leaves
// only the outline to add. Of Moore's neighbourhood it leaves two rows, and those come first as one difference:
//
//	               − − − − −
//	1 1 1 1 1      · · · · ·
//	1 1 1 1 1  =   · · · · ·  + the sum for the cell above
//	1 1 1 1 1      + + + + +
//
// A long run of equal weights is two runs of half the length, of which only one is computed, so its cost grows with the
// logarithm of its length. Other shapes cost as much as the runs in their outline. See wide_plan.go.
type Filter struct {
	Planes []Plane     // that the Plane of an [Input], and the To of a [Stage], stand for
	Counts [Stores]int // of the planes in each store

	Weigh  Stage   // from Cells to the Window
	Ahead  []Stage // to Partial sums; they can do any rows at once, and must reach past the two ends
	ByRows []Stage // to Running sums, and at last to Cells; they must take the rows in turn

	Lag    int // the rows between a sum and the one that it is made from, or 0 if it is made from none
	Parity int // the Running plane that has a 1 for each odd cell of the coming row, or −1
}

// A Stage is a circuit, and the planes that its outputs go to.
type Stage struct {
	*Circuit
	To []int
}

// A Plane is a bit for each cell.
type Plane struct {
	Store
	Index int // among those of its store
}

// A Store is a kind of plane.
type Store int

// The stores.
const (
	Cells   Store = iota // the states, which are read only where they are then written
	Window               // the weights of the states, in the rows within reach and Lag more above. Dead cells have 0
	Partial              // sums over a part of the neighbourhood
	Running              // one row, which is kept for the next. It starts at 0, with a Window that is all dead
	Stores
)

// Cost returns about the number of instructions for each cell.
func (f *Filter) Cost() (cost float64) {
	for _, s := range slices.Concat([]Stage{f.Weigh}, f.Ahead, f.ByRows) {
		cost += float64(len(s.Inputs) + len(s.Gates) + len(s.To))
	}
	return cost
}

// A filterMaker gives the gates to a plan.
type filterMaker struct {
	*plan
	set GateSet
}

// OfWide returns the circuits of a wide rule.
func OfWide(w automaton.Wide, set GateSet) *Filter {
	m := filterMaker{bestPlan(w), set}
	m.Weigh = m.stage([]number{m.state}, m.weigh)
	for _, s := range m.ahead {
		m.Ahead = append(m.Ahead, m.store(s.number, s.to))
	}
	m.finish()
	m.sharePartials()
	return &m.Filter
}

// sharePartials lets a partial sum take the planes of those that are no longer needed, so that all stay in the cache.
func (f *Filter) sharePartials() {
	lastReader := map[int]int{}
	for i, s := range slices.Concat(f.Ahead, f.ByRows) {
		for _, in := range s.Inputs {
			lastReader[in.Plane] = i
		}
	}
	var takenUntil []int // by index
	for i, s := range f.Ahead {
		for _, plane := range s.To {
			index := slices.IndexFunc(takenUntil, func(reader int) bool { return reader < i })
			if index < 0 {
				index, takenUntil = len(takenUntil), append(takenUntil, 0)
			}
			f.Planes[plane].Index, takenUntil[index] = index, max(lastReader[plane], i)
		}
	}
	f.Counts[Partial] = len(takenUntil)
}

// stage makes a circuit that reads the terms of some numbers.
func (m filterMaker) stage(reads []number, build func(*Builder) (outputs []Signal, to []int)) Stage {
	var inputs []Input
	for _, n := range reads {
		for _, t := range n.terms {
			inputs = append(inputs, t.Input)
		}
	}
	b := NewBuilder(m.set, inputs)
	outputs, to := build(b)
	return Stage{b.Finish(outputs...), to}
}

// store returns the stage that writes the lowest digits of a number.
func (m filterMaker) store(n number, to []int) Stage {
	return m.stage([]number{n}, func(b *Builder) ([]Signal, []int) { return b.digits(n, len(to)), to })
}

// weigh finds the bits in which the weight of a cell's state differs from that of state 0.
func (m filterMaker) weigh(b *Builder) (outputs []Signal, to []int) {
	states := make([]int, m.rule.States()+1)
	for i := range states {
		states[i] = i
	}
	for _, t := range m.source.terms {
		has := func(state int) bool {
			return (m.rule.StateWeight(state)^m.rule.StateWeight(0))&max(t.weight, -t.weight) != 0
		}
		outputs, to = append(outputs, b.function(b.signals(m.state), 0, states, has)), append(to, t.Plane)
	}
	return outputs, to
}

// stageTerms bounds the terms of a stage, so that the time and the memory to compile it stay small.
const stageTerms = 256

// finish makes the stages that go by rows.
func (m filterMaker) finish() {
	length := bits.Len(uint(m.most - m.least))
	reads := []number{m.state}
	var totals []number
	var histories [][]int // for each total, the planes of the rows above, from the nearest on
	for _, total := range m.totals {
		history := m.allot(Running, m.Lag*length)
		total.add(digitsAt(history[max(m.Lag-1, 0)*length:]), 1, 0, 0)
		total = m.shortened(total, length)
		reads, totals, histories = append(reads, total, digitsAt(history)), append(totals, total), append(histories, history)
	}
	m.Parity = -1
	if m.rule.Triangular() {
		parity := m.allot(Running, 1)
		m.Parity, reads = m.Planes[parity[0]].Index, append(reads, digitsAt(parity))
	}
	m.ByRows = append(m.ByRows, m.stage(reads, func(b *Builder) (outputs []Signal, to []int) {
		var sums [][]Signal
		for i, total := range totals {
			sums = append(sums, b.digits(total, length))
			outputs = append(outputs, slices.Concat(sums[i], b.signals(digitsAt(histories[i])))[:len(histories[i])]...)
			to = append(to, histories[i]...)
		}
		if m.rule.Triangular() {
			parity := reads[len(reads)-1]
			odd := b.signals(parity)[0]
			for i := range sums[0] {
				sums[0][i] = b.either(odd, sums[1][i], sums[0][i])
			}
			outputs, to = append(outputs, odd.Not()), append(to, parity.terms[0].Plane)
		}
		state := b.signals(m.state)
		lives := b.either(state[0], m.lives(b, true, sums[0]), m.lives(b, false, sums[0]))
		for i, bit := range b.Decay(state, lives, m.rule.States()) {
			outputs, to = append(outputs, bit), append(to, m.state.terms[i].Plane)
		}
		return outputs, to
	}))
}

// shortened returns a number with the same lowest digits and few terms. New stages add up the rest.
func (m filterMaker) shortened(n number, length int) number {
	if len(n.terms) <= stageTerms {
		return n
	}
	room := m.allot(Running, length)
	var soFar []term
	for ; len(n.terms) > stageTerms; n.terms = n.terms[stageTerms:] {
		m.ByRows = append(m.ByRows, m.store(number{terms: slices.Concat(n.terms[:stageTerms], soFar)}, room))
		soFar = digitsAt(room).terms
	}
	n.terms = slices.Concat(n.terms, soFar)
	return n
}

// lives returns whether a cell lives, given the lowest digits of its sum. Negative sums have come round to the top.
func (m filterMaker) lives(b *Builder, alive bool, digits []Signal) Signal {
	size := 1 << len(digits)
	var steps []int
	for _, at := range append(m.rule.Thresholds(alive), m.least) {
		if m.least <= at && at <= m.most {
			steps = append(steps, at&(size-1))
		}
	}
	slices.Sort(steps)
	return b.function(digits, 0, steps, func(n int) bool { return m.rule.Lives(alive, min((n-m.least)&(size-1)+m.least, m.most)) })
}
