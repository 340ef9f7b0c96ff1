package circuit

import (
	"cmp"
	"math"
	"slices"

	"github.com/life/life/internal/automaton"
)

// A searcher finds gates that meet a goal, knowing the truth of every wire so far.
//
// First it looks for a wire, or one new gate, that happens to be right wherever the goal cares. Failing that it splits
// the cases by some signal s. It meets the goal where s is 0, and then corrects that answer where s is 1:
//
//	goal = rest xor (s and fix)
//
// Each half cares about fewer cases than the whole, and can reuse all that was built before it, so lucky matches soon
// become common. The splits that sort the cases best are tried first, and as many of them as the effort allows.
type searcher struct {
	*Builder
	truths    []truth  // by signal
	pool      []Signal // those that new gates may read, not inverted
	splitters int      // how many at the start of the pool may split a goal
}

func newSearcher(set GateSet, inputs []Input) *searcher {
	s := &searcher{Builder: NewBuilder(set, inputs), truths: []truth{{}, truth{}.not()}}
	for _, in := range inputs {
		t := truthOf(func(n automaton.Neighbourhood) bool { return n&automaton.Cell(in.DX, in.DY[0]) != 0 })
		s.truths = append(s.truths, t, t.not())
	}
	return s
}

// learn works out the truths of the gates that are new, and returns a signal that was made with them.
func (s *searcher) learn(made Signal) Signal {
	for w := Wire(len(s.truths) / 2); int(w) < s.Wires(); w++ {
		g := s.Gate(w)
		a, b, c := &s.truths[signalOf(g.In[0])], &s.truths[signalOf(g.In[1])], &s.truths[signalOf(g.In[2])]
		var t truth
		for i := range t {
			t[i] = Apply(g.Table, a[i], b[i], c[i])
		}
		s.truths, s.pool = append(s.truths, t, t.not()), append(s.pool, signalOf(w))
	}
	return made
}

// find meets a goal with gates that read the given signals, which must be enough to tell its cases apart.
// The effort is about the number of goals that it may look at.
func (s *searcher) find(g goal, from []Signal, effort int) Signal {
	s.learn(False)
	s.pool, s.splitters = slices.Clone(from), len(from)
	found, _ := s.solve(g, math.MaxInt32, effort)
	return found
}

// solve meets a goal with limit new gates at most. If it fails it leaves none.
func (s *searcher) solve(g goal, limit, effort int) (Signal, bool) {
	switch {
	case limit < 0:
		return False, false
	case g.on.empty():
		return False, true
	case g.off.empty():
		return True, true
	}
	if found, ok := s.match(&g, limit > 0); ok || limit < 2 {
		return s.learn(found), ok
	}

	splits := s.splits(&g)
	plainEffort := min(g.on.count(), g.off.count()) + 1 // that of taking the first split every time
	splits = splits[:min(max(int(math.Sqrt(float64(effort/plainEffort))), 1), len(splits))]
	start := len(s.Gates)
	var best []Gate
	var bestSignal Signal
	for _, by := range splits {
		found, ok := s.split(g, by, limit, effort/len(splits)/2)
		if used := len(s.Gates) - start; ok && used <= limit {
			best, bestSignal, limit = slices.Clone(s.Gates[start:]), found, used-1
		}
		added := len(s.Gates) - start
		s.Gates, s.truths, s.pool = s.Gates[:start], s.truths[:len(s.truths)-2*added], s.pool[:len(s.pool)-added]
	}
	s.Gates = append(s.Gates, best...)
	return s.learn(bestSignal), best != nil
}

// match looks for a signal that meets a goal, and then, if it may, for one gate.
func (s *searcher) match(g *goal, mayAdd bool) (Signal, bool) {
	var supersets [2][]Signal // the signals that are 1 wherever the goal is 1, and wherever it is 0
	sides := [2]*truth{&g.on, &g.off}
	for _, positive := range slices.Backward(s.pool) { // the latest are likeliest to be in a register
		for _, x := range [2]Signal{positive, positive.Not()} {
			inverse := &s.truths[x.Not()]
			coversOn, coversOff := !g.on.meets(inverse, inverse), !g.off.meets(inverse, inverse)
			switch {
			case coversOn && !g.off.meets(&s.truths[x], &s.truths[x]):
				return x, true
			case coversOn && !coversOff:
				supersets[0] = append(supersets[0], x)
			case coversOff && !coversOn:
				supersets[1] = append(supersets[1], x)
			}
		}
	}
	if !mayAdd {
		return False, false
	}
	for side, signals := range supersets {
		for i, x := range signals {
			for _, y := range signals[:i] {
				if !sides[1-side].meets(&s.truths[x], &s.truths[y]) {
					return s.And(x, y) ^ Signal(side), true
				}
			}
		}
	}
	return s.matchXor(g)
}

func (s *searcher) matchXor(g *goal) (Signal, bool) {
	cares := g.on.or(g.off)
	on, off := g.on.digest(&cares), g.off.digest(&cares)
	digests := make([]uint64, 0, 64)
	for i, x := range s.pool {
		digest := s.truths[x].digest(&cares)
		for k, other := range digests[:i] {
			if other != digest^on && other != digest^off {
				continue
			}
			left := g.xor(s.truths[x]).xor(s.truths[s.pool[k]])
			if left.on.empty() {
				return s.Xor(x, s.pool[k]), true
			} else if left.off.empty() {
				return s.Xor(x, s.pool[k]).Not(), true
			}
		}
		digests = append(digests, digest)
	}
	return False, false
}

// splits returns the signals that divide a goal's cases, those that leave the purest halves first.
func (s *searcher) splits(g *goal) []Signal {
	type split struct {
		by       Signal
		impurity float64
	}
	var ranked []split
	allOn, allOff := g.on.count(), g.off.count()
	for _, x := range s.pool[:s.splitters] {
		on, off := g.on.within(&s.truths[x]), g.off.within(&s.truths[x])
		if on+off == 0 || on+off == allOn+allOff {
			continue
		}
		inside, outside := math.Sqrt(float64(on*off)), math.Sqrt(float64((allOn-on)*(allOff-off)))
		if inside < outside { // the purer half goes first, so that there is less to correct
			x = x.Not()
		}
		ranked = append(ranked, split{x, inside + outside})
		if inside > 0 && outside > 0 {
			ranked = append(ranked, split{x.Not(), 1.1 * (inside + outside)})
		}
	}
	slices.SortStableFunc(ranked, func(a, b split) int { return cmp.Compare(a.impurity, b.impurity) })
	signals := make([]Signal, len(ranked))
	for i, each := range ranked {
		signals[i] = each.by
	}
	return signals
}

// split meets a goal in two halves. If it fails it may leave gates.
func (s *searcher) split(g goal, by Signal, limit, effort int) (Signal, bool) {
	start := len(s.Gates)
	rest, ok := s.solve(g.where(s.truths[by.Not()]), limit-1, effort)
	if !ok {
		return False, false
	}
	// If the first answer errs in one direction only, an or can correct it, and the fix is free wherever that is 1 anyway.
	inside, join := g.where(s.truths[by]), s.Xor
	wanted := inside.xor(s.truths[rest])
	switch is, isNot := &s.truths[rest], &s.truths[rest.Not()]; {
	case !inside.off.meets(is, is):
		wanted, join = inside.where(*isNot), s.Or
	case !inside.on.meets(isNot, isNot):
		wanted, join = inside.where(*is).not(), func(x, y Signal) Signal { return s.And(x, y.Not()) }
	}
	joining := 2
	if rest.wire() == 0 || wanted.off.empty() {
		joining = 1
	}
	fix, ok := s.solve(wanted, limit-(len(s.Gates)-start)-joining, effort)
	if !ok {
		return False, false
	}
	return s.learn(join(rest, s.And(by, fix))), true
}
