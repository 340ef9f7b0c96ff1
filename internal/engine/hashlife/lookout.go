package hashlife

import "github.com/life/life/internal/quad"

// Layers cost two or three times as much as plain squares where there are no streams, and to sort a pattern into them
// takes a while. So the engine starts without them, and this file finds out when they pay.

// A tally is what workers have noticed about streams.
type tally struct {
	looks   int                    // at squares whose results were worked out
	opposed [southwardHeadings]int // those of them that held only ships, going both ways on a heading
	pairs   int                    // of layers whose results were worked out
	parted  int                    // those of them that had ships in both layers, and were stepped apart
}

func (t *tally) add(other tally) {
	t.looks, t.pairs, t.parted = t.looks+other.looks, t.pairs+other.pairs, t.parted+other.parted
	for h, count := range other.opposed {
		t.opposed[h] += count
	}
}

// lookInterval is the least work between two looks, in seconds.
const lookInterval = 200e-6

// look examines one of some squares that have just been worked out. Looks are spread evenly over the work, so they show
// what share of it goes to streams. They take a hundredth of it at most.
func (w *worker) look(squares []quad.ID, level int) {
	before := w.work
	for h := range w.traffic(squares[w.tally.looks%len(squares)], level).opposed().all() {
		w.tally.opposed[h]++
	}
	w.tally.looks++
	w.nextLook = w.work + lookInterval + 100*(w.work-before)
}

// A lookout decides whether steps have layers.
type lookout struct {
	tally             // since the last decision
	leastWork float64 // that a plain step must take, before layers are tried
	plainRate float64 // the work of a generation just before they were
	isSorted  bool    // a step with layers has ended since then, so the streams' own results are known

	// The steps after that one, of which each counts half as much as the next. So one that was cut short decides nothing.
	lateWork, lateGenerations float64
}

// weighStreams follows a step of some generations, which took some work. It decides on the axes of the next.
func (e *Engine) weighStreams(generations, work float64) {
	const (
		enoughLooks  = 32
		enoughPairs  = 1024
		pairsPerPart = 64    // with more, the streams are gone
		sortSeconds  = 20e-6 // for each node of the pattern, in the first step with layers
	)
	l := &e.lookout
	if e.axes != 0 {
		if l.isSorted {
			l.lateWork, l.lateGenerations = l.lateWork/2+work, l.lateGenerations/2+generations
		}
		isSlower := l.lateWork > l.plainRate*l.lateGenerations
		l.isSorted = true
		switch {
		case isSlower, l.pairs >= enoughPairs && l.parted*pairsPerPart < l.pairs:
			e.dropLayers(work)
		case l.pairs >= enoughPairs:
			l.tally = tally{}
		}
		return
	}
	if l.looks < enoughLooks {
		return
	}
	axes, share := l.streams()
	l.tally = tally{}
	if share < 0.4 || work < l.leastWork {
		return
	}
	// Steps double, so one that wastes a third of the sorting's cost is soon followed by others that waste more than all.
	nodes := 0
	quad.Fold(e.tree, func(quad.Leaf) bool { return true }, func(int, [4]bool) bool {
		nodes++
		return true
	})
	l.leastWork = max(l.leastWork, sortSeconds*float64(nodes)/3)
	if work >= l.leastWork {
		e.axes, l.plainRate = axes, work/generations
	}
}

// streams returns the southward headings on which streams take much of the work, and their share of it.
func (t *tally) streams() (axes headings, share float64) {
	for h, count := range t.opposed {
		if 8*count > t.looks {
			axes, share = axes|1<<h, share+float64(count)/float64(t.looks)
		}
	}
	return axes, share
}

// dropLayers goes back to plain steps, after one with layers that took some work. The next try needs far more at stake.
func (e *Engine) dropLayers(work float64) {
	e.axes, e.lookout = 0, lookout{leastWork: 4 * max(work, e.lookout.leastWork)}
}
