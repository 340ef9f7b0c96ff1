// Package steer moves a pattern to whichever of some kinds of engine is fastest for it now.
//
// It knows a kind only by its [engine.Pricing] and its estimates, and calls it after that pricing:
//
//	sparse  pays for the cells that change, as the tiles do
//	dense   pays for every cell of a board, or of a box around the pattern
//	tree    pays for the squares that it has not met before, as HashLife does
//
// Sparse and dense kinds are steady: a survey of the pattern tells what a generation will cost. A tree's cost cannot be
// told. It starts slow, and may or may not become thousands of times faster. It wins on a designed pattern, which was
// built of parts that repeat, and on one that has settled. So the steady kinds set the price of a generation, and a
// tree gets trials. The time that it takes beyond that price, with a handicap for its memory, is its debt. It loses the
// pattern when the debt passes its credit, which is small beside the whole run, or at once if the pattern is a fresh soup.
//
// A full trial has credit enough to learn a designed pattern. After a lost one, the next waits for many times as long as
// that cost. Meanwhile the tree gets a brief trial each time that the run has doubled, to win a pattern that has settled.
//
// On the plane, a dense kind stands in for a sparse one whenever it is the cheaper. On a grid with edges, a pattern that
// goes to a dense kind stays there.
//
// All times are in seconds of the work that the engines count, and not of a clock. So a busy machine does not make
// one kind look slower than another.
//
// policy.go makes the choices, prices.go has the sums that they rest on, and steer.go carries them out.
package steer

import "github.com/life/life/internal/engine"

// A candidate is a kind of engine that can run the rule.
type candidate struct {
	engine.Kind
	cost        engine.Cost // estimated at the last survey, as if cells changed all over the pattern
	barredUntil float64     // the pattern does not go there before the run has spent this much
}

// A policy decides where a pattern runs.
type policy struct {
	candidates []*candidate
	on         *candidate // the one that has the pattern
	hasEdges   bool       // the grid is a board, a tube or a strip
	isTable    bool       // the rule is from a rule file, whose patterns are nearly all designed, however chaotic they look

	survey        survey
	memory        memory
	spent         float64 // on all engines
	nextSurvey    float64 // as a value of spent
	nextFullTrial float64 // also as a value of spent

	generationsLeft float64 // at least as many as the caller's present request has left
	hasManyCalls    bool    // the caller has made a second request, so no request tells where the run ends

	// These start again at each move.
	outOfMemory   bool
	cameLate      bool    // the pattern came here well into the run; a designed one would have come at once
	measuredPrice float64 // of a generation, on a sparse kind
	debt          float64 // on a tree
	recent        outcome // the steps since a move to a dense kind was last weighed
}

// An outcome is what came of a step. It has no generations if the engine's patience or its memory ran out.
type outcome struct {
	generations, work float64
	outOfMemory       bool
}

// memory is the state of the budget, in bytes. What a cache would give back counts as free.
type memory struct{ free, limit float64 }

// cheapest returns the candidate of a pricing that is fastest by the last survey, and not barred unless all are.
// If there is none, it returns one that is barred for ever.
func (p *policy) cheapest(pricing engine.Pricing) *candidate {
	best := &absent
	for _, c := range p.candidates {
		switch {
		case c.Pricing != pricing:
		case best == &absent, p.isOpen(c) && !p.isOpen(best), p.isOpen(c) == p.isOpen(best) && c.cost.Seconds < best.cost.Seconds:
			best = c
		}
	}
	return best
}

func (p *policy) sparse() *candidate { return p.cheapest(engine.PerChange) }
func (p *policy) dense() *candidate  { return p.cheapest(engine.PerCell) }
func (p *policy) tree() *candidate   { return p.cheapest(engine.PerNovelty) }

// isOpen reports whether the pattern may go to c now.
func (p *policy) isOpen(c *candidate) bool { return p.spent >= c.barredUntil }

// isFinal reports whether the pattern stays where it is for good.
func (p *policy) isFinal() bool { return p.hasEdges && p.on.Pricing == engine.PerCell }

// wantsSurvey reports whether [policy.noteSurvey] must be called before [policy.next].
func (p *policy) wantsSurvey() bool {
	const leniency = 4 // a tree that is far ahead is asked less often whether it still is
	if p.on.Pricing == engine.PerNovelty && p.debt < -p.spent/4 {
		return p.spent >= leniency*p.nextSurvey
	}
	return !p.isFinal() && p.spent >= p.nextSurvey
}

// next returns where to take the next step of a run that has some generations left, and how long to wait for that step.
func (p *policy) next(left float64, m memory) (to *candidate, patience engine.Patience) {
	p.hasManyCalls = p.hasManyCalls || p.spent > 0 && left > p.generationsLeft
	p.generationsLeft, p.memory = left, m
	to = p.choose()
	if to.Pricing == engine.PerNovelty && p.fallBack() != nil {
		credit := p.credit()
		patience = engine.Patience{Seconds: max(credit-p.debt, credit/2), PerGeneration: p.steadyPrice()}
	}
	return to, patience
}

// choose returns the candidate for the first reason to move that holds, or else the present one.
func (p *policy) choose() *candidate {
	onDense, onTree := p.on.Pricing == engine.PerCell, p.on.Pricing == engine.PerNovelty
	switch {
	case p.isFinal():
	case !onDense && (p.hasEdges || !onTree) && p.denseWouldHaveWon(): // on the plane, only fallBack leads from a tree
		return p.dense()
	case onDense && (p.outOfMemory || p.sparseWouldWin()) && p.sparseFits(p.memory.free/2): // half is for growth
		return p.sparse()
	case !onTree && (p.needsLessMemory() || p.trialIsDue()):
		return p.tree()
	case onTree && p.trialIsLost() && p.fallBack() != nil:
		return p.fallBack()
	}
	return p.on
}

// needsLessMemory reports whether to leave a steady kind for a tree, which is smaller. The tree is built beside the
// present engine, so a pattern that fills the memory with tiles must go while there is still room for that.
func (p *policy) needsLessMemory() bool {
	quarter := p.memory.limit / 4
	isCramped := p.on.Pricing == engine.PerChange && p.memory.free < quarter && p.on.cost.Bytes > quarter
	return (p.outOfMemory || isCramped) && p.tree().barredUntil != never
}

// trialIsLost reports whether the pattern should leave the tree that it is on.
func (p *policy) trialIsLost() bool {
	isHopeless := p.survey.isChaotic && !p.isTable && p.debt >= 0
	return p.outOfMemory || isHopeless || p.debt > p.credit()
}

// fallBack returns the candidate that the pattern would go to from a tree, or nil if none has room for it.
func (p *policy) fallBack() *candidate {
	const maxExpansion = 8 // a pattern stays on a tree if a sparse kind would take more than this many times its memory
	room := min(p.memory.free/2, negligibleBytes+maxExpansion*p.survey.treeBytes)
	switch {
	case !p.hasEdges && p.dense().cost.Seconds < p.sparsePrice() && p.denseFits():
		return p.dense()
	case p.sparseFits(room), p.outOfMemory && p.isOpen(p.sparse()):
		return p.sparse()
	}
	return nil
}

// forSoup returns the candidate on which to make a soup that has been surveyed.
func (p *policy) forSoup(s survey, m memory) *candidate {
	const fill = 0.7 // of the memory, since a soup spreads before it thins out
	p.survey, p.memory, p.measuredPrice = s, m, 0
	isBigEnoughForDense := p.moveCost() > millisecond/2 // a smaller soup is over before a box has paid for itself
	switch {
	case p.isFinal():
		return p.on
	case isBigEnoughForDense && p.dense().cost.Seconds < p.sparsePrice() && p.denseFits():
		return p.dense()
	case p.sparse().cost.Bytes < fill*m.free:
		return p.sparse()
	case p.dense().cost.Bytes < m.free:
		return p.dense()
	case p.tree() != &absent:
		return p.tree()
	}
	return p.on
}

// noteSurvey takes a survey, and puts off the next so that surveys stay a small part of the run. Each wait is many times
// what a survey costs on that kind, and some milliseconds at least.
func (p *policy) noteSurvey(s survey) {
	p.survey = s
	switch p.on.Pricing {
	case engine.PerNovelty: // it walks over the whole tree
		p.nextSurvey = 2*p.spent + 4*millisecond + workPerOverhead*walkSecondsPerByte*s.treeBytes
	case engine.PerChange: // it looks at every tile, for far less than a move costs
		p.nextSurvey = p.spent + 2*millisecond + p.moveCost()/2
	case engine.PerCell: // it finds the bounds, which costs a few generations
		p.nextSurvey = p.spent + 10*millisecond + 200*p.on.cost.Seconds
	}
}

// noteMove follows a move of the pattern. Where two kinds could hand it back and forth, it bars the one that was left.
func (p *policy) noteMove(to *candidate) {
	switch from := p.on; {
	case p.outOfMemory: // it would run out again
		from.barredUntil = never
	case from.Pricing == engine.PerNovelty:
		from.barredUntil = p.spent + p.waitAfter(p.moveCost())
		if p.spent >= p.nextFullTrial {
			p.nextFullTrial = p.spent + p.waitAfter(p.debt+p.moveCost())
		}
	case from.Pricing == engine.PerCell && to.Pricing == engine.PerChange:
		from.barredUntil = 2 * p.spent
	}
	p.cameLate = p.spent > lateAfter
	p.spent += p.moveCost() / 2 // one way of the two
	p.on, p.nextSurvey = to, 0
	p.outOfMemory, p.measuredPrice, p.debt, p.recent = false, 0, 0, outcome{}
}

// noteFailedMove follows a move that lacked memory. It reports whether the pattern can go on where it is.
func (p *policy) noteFailedMove(to *candidate) (goOn bool) {
	to.barredUntil = 2*p.spent + millisecond
	if to.Pricing == engine.PerNovelty { // no other is smaller, and to try costs much
		to.barredUntil = never
	}
	return !p.outOfMemory
}

// noteStep takes the outcome of a step. It reports whether another is worth trying.
func (p *policy) noteStep(o outcome) (goOn bool) {
	p.spent += o.work
	if o.generations > 0 { // a step that was given up tells nothing of the others
		p.recent.work += o.work
		p.recent.generations += o.generations
	}
	// next knows a new request by its having more left than this. Half the step is kept, so that rounding cannot fake one.
	p.generationsLeft -= o.generations / 2
	switch {
	case o.outOfMemory:
		isFirst := !p.outOfMemory // the next choice moves the pattern, if any kind can take it
		p.outOfMemory = true
		return isFirst
	case o.generations > 0 && p.outOfMemory: // memory has been freed
		p.outOfMemory = false
	case p.on.Pricing == engine.PerNovelty:
		overrun := treeHandicap*o.work - o.generations*p.steadyPrice()
		p.debt = max(p.debt+overrun, -p.spent/2) // old savings do not excuse a slow tree for ever
	case p.on.Pricing == engine.PerChange: // which never gives a step up
		p.measuredPrice = o.work / o.generations
	}
	return true
}
