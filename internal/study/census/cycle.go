package census

import (
	"slices"

	"github.com/life/life/internal/study/objects"
)

// A cycle is the search for a period in an arena that does not fall asleep, such as one with a pulsar. Fingerprints
// suggest a period, and the cells then prove it.
type cycle struct {
	seen [256]struct{ fingerprint, generation uint32 }

	since, period int64 // as suggested
	due           int64 // the generation that must be like the saved one
	saved         []objects.Cell
	flights       int // the worker's, when it was saved
}

// repeats takes a fingerprint of the arena, and reports whether that has come back by itself: with no ship lifted or
// put back on the way.
func (w *worker) repeats(fingerprint uint64) bool {
	c := &w.cycle
	if w.generation == c.due && w.flights == c.flights {
		w.list = w.cellsIn(w.list, w.extent(w.now(), everywhere()))
		if slices.Equal(w.list, c.saved) {
			c.due += c.period
			return true
		}
	}
	last, short := &c.seen[fingerprint>>56], uint32(fingerprint>>24)
	if then := int64(last.generation); last.fingerprint == short && then > 0 && w.generation >= c.due {
		if w.generation > c.due {
			c.since = then
		}
		c.period, c.due, c.flights = w.generation-then, 2*w.generation-then, w.flights
		c.saved = w.cellsIn(c.saved, w.extent(w.now(), everywhere()))
	}
	last.fingerprint, last.generation = short, uint32(w.generation)
	return false
}
