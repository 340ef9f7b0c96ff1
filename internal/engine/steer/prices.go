package steer

import "github.com/life/life/internal/engine"

const (
	millisecond     = 1e-3     // in seconds; too short for anybody to notice
	negligibleBytes = 10 << 20 // memory that nobody notices
	never           = 1e300    // more than any time or any memory

	workPerOverhead = 16               // trials and surveys may take one part in this many of a run
	lateAfter       = 16 * millisecond // by then a designed pattern has had its first trial
	treeHandicap    = 1.1              // a tree takes far more memory, so it must be faster by this much

	moveSecondsPerByte = 3e-9 // of a move to a tree and back, for each byte of the pattern on a steady kind
	walkSecondsPerByte = 2e-9 // of a walk over a tree
)

// absent stands in for a pricing that no candidate has. Nothing changes it, since the pattern never goes there.
var absent = candidate{cost: engine.Cost{Seconds: never, Bytes: never}, barredUntil: never}

// sparsePrice returns the cost of a generation on the sparse kind: as measured, or else as surveyed.
func (p *policy) sparsePrice() float64 {
	if p.measuredPrice > 0 {
		return p.measuredPrice
	}
	return p.survey.activity * p.sparse().cost.Seconds
}

// steadyPrice returns the cost of a generation on the cheapest steady kind from which the pattern could come back.
func (p *policy) steadyPrice() float64 {
	if p.hasEdges || !p.isOpen(p.dense()) {
		return p.sparsePrice()
	}
	return min(p.sparsePrice(), p.dense().cost.Seconds)
}

// moveCost returns the time that it takes to move the pattern to a tree and back.
func (p *policy) moveCost() float64 {
	if p.sparse() == &absent {
		return moveSecondsPerByte * p.dense().cost.Bytes
	}
	return moveSecondsPerByte * p.sparse().cost.Bytes
}

// horizon guesses how long the rest of the run would take at the steady price. A run that comes in many short calls
// does not say where it ends, and is taken to last as long again.
func (p *policy) horizon() float64 {
	if p.hasManyCalls {
		return max(p.generationsLeft*p.steadyPrice(), p.spent)
	}
	return p.generationsLeft * p.steadyPrice()
}

// credit returns the debt that a tree may run up before it loses the pattern.
func (p *policy) credit() float64 {
	const (
		learning     = 1000 // generations in which a tree learns a designed pattern
		seedLifespan = 1e5  // generations in which nearly every small seed settles
	)
	horizon, price := p.horizon(), p.steadyPrice()

	// A trial may take its share of the time so far, and a millisecond at least.
	allowance, headStart := p.spent/workPerOverhead+millisecond, 0.0
	if p.spent >= p.nextFullTrial {
		// A full trial has ten milliseconds to fill an empty cache. It may also borrow from the time ahead, but little, since
		// the user may stop the run.
		allowance += 9*millisecond + min(horizon/(workPerOverhead*workPerOverhead), 100*millisecond)
		if p.isTable { // a table's patterns take longest to learn
			headStart = 200 * millisecond
		}
		if !p.cameLate { // it is probably designed, or a seed that will settle
			allowance += learning * price
			headStart = max(headStart, min(seedLifespan*price, 20*millisecond))
		}
	}
	allowance = max(min(allowance, 2*horizon/workPerOverhead), millisecond) // near the end there is little to win
	headStart = min(headStart, horizon/3)
	wayBack := p.moveCost() / 2 // which is saved by staying
	return allowance + headStart + wayBack
}

// trialIsDue reports whether to leave a steady kind for a tree.
func (p *policy) trialIsDue() bool {
	horizon, moveCost := p.horizon(), p.moveCost()
	overhead := workPerOverhead * moveCost // the run that it takes to pay for the move
	if p.isMostlySettled() {               // as behind a puffer, whose move grows as fast as the run, so waiting gains nothing
		overhead = 2 * moveCost
	}
	// A large pattern is on a steady kind for being chaotic. Chaos dies down, so only a little of its horizon counts.
	runTime := max(p.spent, horizon/(4*workPerOverhead))
	isAffordable := moveCost < millisecond || runTime > overhead
	isWorthWinning := horizon > overhead+workPerOverhead*millisecond
	return isWorthWinning && isAffordable && p.isOpen(p.tree())
}

// isMostlySettled reports whether cells change in only a small part of a pattern that is on a sparse kind.
func (p *policy) isMostlySettled() bool {
	const oneIn = 16
	return p.measuredPrice > 0 && oneIn*p.measuredPrice < p.on.cost.Seconds
}

// waitAfter returns how long to run after a trial has lost some time, before risking that again. The run doubles at least.
func (p *policy) waitAfter(loss float64) float64 {
	if p.horizon() > 4*workPerOverhead*loss { // there is much to win, if the pattern settles
		return max(loss, p.spent)
	}
	return max(workPerOverhead*loss, p.spent)
}

// denseWouldHaveWon reports whether the recent steps would have been faster on a dense kind that has room. It waits
// until they have taken longer than the move would, and then starts to count anew.
func (p *policy) denseWouldHaveWon() bool {
	const moveGenerations = 20 // that take as long as the move
	const margin = 1.5         // on the plane, where the pattern may have to move back
	price := p.dense().cost.Seconds
	if p.recent.work < max(5*millisecond, moveGenerations*price) {
		return false
	}
	if !p.hasEdges {
		price *= margin
	}
	isFaster := price*p.recent.generations < p.recent.work
	p.recent = outcome{}
	return isFaster && p.denseFits()
}

// sparseWouldWin reports whether a sparse kind would save more than the move to it from a dense one costs.
func (p *policy) sparseWouldWin() bool {
	saving := p.horizon() * (p.on.cost.Seconds/p.sparsePrice() - 1)
	return saving > p.moveCost()/2
}

// sparseFits reports whether the pattern may go to the sparse kind, and would take less than room bytes there.
func (p *policy) sparseFits(room float64) bool {
	return p.isOpen(p.sparse()) && p.sparse().cost.Bytes < room
}

// denseFits reports whether the pattern may go to the dense kind, and has room there. On the plane that includes room
// for a larger box beside the first, and the box must be no waste of memory.
func (p *policy) denseFits() bool {
	room := p.memory.free
	if !p.hasEdges {
		room = min(room/2, negligibleBytes+p.sparse().cost.Bytes)
	}
	return p.isOpen(p.dense()) && p.dense().cost.Bytes < room
}
