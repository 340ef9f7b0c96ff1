package circuit

import (
	"cmp"
	"slices"

	"github.com/life/life/internal/automaton"
)

// Of returns a small circuit for a two-state rule, for a processor with a set of gates.
// It takes a few milliseconds at most.
func Of(t automaton.Table, set GateSet) *Circuit {
	if t == automaton.Conway() {
		return life(set)
	}
	rule, neighbours := truth(t), neighboursOf(t)
	candidates := []*Circuit{byCounts(rule, neighbours, set)}
	if exceptions := exceptionsOf(rule, neighbours); !exceptions.on.empty() || neighbours.Count() <= 4 {
		s := newSearcher(set, inputs())
		candidates = append(candidates, s.Finish(s.find(goal{rule, rule.not()}, s.cells(automaton.Moore|automaton.Centre), cellsEffort)))
	}
	return slices.MinFunc(candidates, func(a, b *Circuit) int { return cmp.Compare(a.Cost(), b.Cost()) })
}

// The efforts of the searches. More finds a gate or two fewer, and is felt in a short run.
const cellsEffort, exceptionsEffort, countsEffort = 600, 1500, 20000

// The rows of a sum. A cell in an even row and the one below it have two in common.
func commonRows() [2][2]int { return [2][2]int{{0, -1}, {1, 0}} }
func outerRow() [2]int      { return [2]int{-1, 1} }

// inputs lists the nine cells of a neighbourhood, and the same nine as the terms of a sum.
func inputs() (all []Input) {
	for dx := -1; dx <= 1; dx++ {
		for _, dy := range [][2]int{{-1, -1}, {0, 0}, {1, 1}, commonRows()[0], commonRows()[1], outerRow()} {
			all = append(all, Input{DX: dx, DY: dy})
		}
	}
	return all
}

// cells returns the signals of some cells, in reading order.
func (b *Builder) cells(some automaton.Neighbourhood) (signals []Signal) {
	for i := range 9 {
		if dx, dy := i%3-1, i/3-1; some&automaton.Cell(dx, dy) != 0 {
			signals = append(signals, b.Input(At(0, dx, dy)))
		}
	}
	return signals
}

// A row is the sum of three cells side by side.
type row struct{ ones, twos Signal }

func (b *Builder) row(dy [2]int) (r row) {
	r.ones, r.twos = b.Add(b.Input(Input{DX: -1, DY: dy}), b.Input(Input{DX: 1, DY: dy}), b.Input(Input{DY: dy}))
	return r
}

// life is B3/S23 in the fewest gates known: with the rows shared, 17 of two inputs, 11 of [SomeOfThree], or 8 of
// three. Each came out of a long search by simulated annealing.
func life(set GateSet) *Circuit {
	b := NewBuilder(set, inputs())
	p, q, outer, alive := b.row(commonRows()[0]), b.row(commonRows()[1]), b.row(outerRow()), b.Input(At(0, 0, 0))
	odd := b.Xor(p.ones, q.ones)
	switch set {
	case SomeOfThree:
		two := b.Xor(p.twos, q.twos)
		twos := b.gate(Xor3, outer.twos, b.gate(Select, odd, outer.ones, p.ones), two)
		mayLive := b.gate(Select, twos, b.gate(OrNot, two, q.twos, False), alive)
		dies := b.gate(AndOr, outer.twos, b.gate(Select, two, p.ones, q.twos), b.gate(Xor3, outer.ones, odd, twos))
		return b.Finish(b.And(mayLive, dies.Not()))
	case AllOfThree:
		t := b.gate(0xa6, odd, p.ones, p.twos)
		u := b.gate(0x47, p.twos, t, q.twos)
		v := b.gate(0x6d, q.twos, t, u)
		w := b.gate(0x4b, odd, outer.ones, alive)
		return b.Finish(b.gate(0xd0, b.gate(0x86, outer.twos, b.gate(0x19, outer.ones, v, w), u), alive, w))
	}
	two, four := b.Xor(p.twos, q.twos), b.And(p.twos, q.twos)
	mixed := b.Xor(p.ones, two)
	twos, ones := b.Xor(two, outer.twos), b.Xor(odd, outer.ones)
	parity := b.Xor(twos, b.Or(odd, b.Xor(ones, q.ones)))
	return b.Finish(b.And(b.And(parity.Not(), b.Or(ones, alive)), b.Xor(four, b.Or(twos, mixed))))
}

// neighboursOf returns the cells around the centre that can change the outcome.
func neighboursOf(t automaton.Table) (neighbours automaton.Neighbourhood) {
	for cell := automaton.Neighbourhood(1); cell < automaton.Neighbourhoods; cell <<= 1 {
		if t != automaton.Tabulate(func(n automaton.Neighbourhood) bool { return t.Lives(n ^ cell) }) {
			neighbours |= cell
		}
	}
	return neighbours &^ automaton.Centre
}

// sum returns a few signals that between them tell how many of some neighbours are alive, once the centre is known.
func (b *Builder) sum(neighbours automaton.Neighbourhood) (digits []Signal) {
	if neighbours == automaton.Moore {
		p, q, outer := b.row(commonRows()[0]), b.row(commonRows()[1]), b.row(outerRow())
		ones, carry := b.Add(p.ones, q.ones, outer.ones)
		twos, fours := b.Add(p.twos, q.twos, outer.twos)
		return []Signal{ones, carry, twos, fours}
	}
	cells := b.cells(neighbours)
	for ; len(cells) >= 3; cells = cells[3:] {
		ones, twos := b.Add(cells[0], cells[1], cells[2])
		digits = append(digits, ones, twos)
	}
	return append(digits, cells...)
}

// exceptionsOf returns the goal of telling the neighbourhoods that do not go the way of most others with the same
// centre and count. It cares only about the counts that have such exceptions, which under a B/S rule are none.
func exceptionsOf(rule truth, neighbours automaton.Neighbourhood) (exceptions goal) {
	var classes [2 * 9]truth
	for n := range automaton.Neighbourhood(automaton.Neighbourhoods) {
		classes[2*(n&neighbours).Count()+(n&automaton.Centre).Count()].add(n)
	}
	for _, class := range classes {
		g := goal{rule, rule.not()}.where(class)
		if g.on.count() > g.off.count() {
			g = g.not()
		}
		if !g.on.empty() {
			exceptions = goal{exceptions.on.or(g.on), exceptions.off.or(g.off)}
		}
	}
	return exceptions
}

// byCounts builds a rule from the centre, the count of its neighbours, and one more signal for the exceptions.
func byCounts(rule truth, neighbours automaton.Neighbourhood, set GateSet) *Circuit {
	s := newSearcher(set, inputs())
	basis := append(s.sum(neighbours), s.Input(At(0, 0, 0)))
	if exceptions := exceptionsOf(rule, neighbours); !exceptions.on.empty() {
		basis = append(basis, s.find(exceptions, slices.Concat(basis, s.cells(neighbours)), exceptionsEffort))
	}
	s.learn(False)

	// One neighbourhood stands for all that look the same. Looks that cannot occur are left out, and so are free.
	var examples truth
	seen := map[int]bool{}
	for n := range automaton.Neighbourhood(automaton.Neighbourhoods) {
		look := 0
		for i, x := range basis {
			if s.truths[x].has(n) {
				look |= 1 << i
			}
		}
		if !seen[look] {
			seen[look] = true
			examples.add(n)
		}
	}
	return s.Finish(s.find(goal{rule, rule.not()}.where(examples), basis, countsEffort))
}
