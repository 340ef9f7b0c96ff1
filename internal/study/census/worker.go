package census

import (
	"context"
	"strconv"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/input"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/study/objects"
)

const (
	lookEvery = 4 * guardEvery // generations between looks for ships and for a cycle
	// A look is thorough at these intervals, and whenever so few windows are awake that it costs little.
	thoroughEvery, quietWindows = 4 * lookEvery, 4

	// Beyond these a soup is left to the slow path.
	maxArenaGenerations = 1 << 16
	maxArenaWork        = 1 << 18 // windows stepped, counted in one round of each look
	maxFliers           = 256
)

// A worker runs one soup after another, on one goroutine. What it remembers saves time and changes no result.
type worker struct {
	Search
	*arena            // nil under a rule that reaches beyond the next cell
	envelope []uint32 // a layer of the places that are alive at some time in the ash; empty between soups
	fliers   []flier
	flights  int // counts each ship that is lifted or put back
	sights   sights
	cycle    cycle

	alternates, isLife bool  // of the rule
	remembered         int64 // about how many bytes the kinds take
	finder             *objects.Finder
	islands            map[island][]*kind // nil for one that needs its neighbours
	kinds              map[string]*kind   // by code
	memory             int64              // its share

	text  []byte // the id
	rows  []input.SoupRow
	list  []objects.Cell
	ash   []piece
	found []*kind // in the last soup, one for each object
}

// newWorker returns a worker for a search. It has an arena if layout is not nil.
func newWorker(s Search, layout *kernel.Strips, memory int64) *worker {
	w := &worker{Search: s, memory: memory, islands: map[island][]*kind{}, kinds: map[string]*kind{}}
	a := automaton.Of(s.plainRule())
	w.finder, w.alternates, w.isLife = objects.NewFinder(a), a.Alternates(), a.Family() == automaton.Conway()
	if layout != nil {
		w.arena = newArena(layout)
		w.envelope = make([]uint32, len(w.Cells))
	}
	return w
}

// run finds the objects of a soup, and returns a generation by which it has settled, or 0 if it never does.
func (w *worker) run(ctx context.Context, soup int64) (settledBy int64, err error) {
	if w.arena == nil {
		return w.runSlow(ctx, soup, youth)
	}
	w.text = strconv.AppendInt(append(w.text[:0], w.Seed...), soup, 10)
	w.rows = w.Symmetry.AppendSoup(w.rows[:0], w.text)
	w.sow(w.rows)
	settledBy, period := w.settle(ctx)
	if period > 0 && w.classify(ctx, period) && !w.mayBeRecord(settledBy) {
		return settledBy, ctx.Err()
	}
	return w.runSlow(ctx, soup, settledBy)
}

// sow starts the arena again, with some rows of cells in state 1.
func (w *worker) sow(rows []input.SoupRow) {
	w.reset()
	w.fliers, w.cycle.due = w.fliers[:0], 0
	clear(w.sights[:])
	clear(w.cycle.seen[:])
	var box field.Rect
	for _, row := range rows {
		x, y := startX+int64(row.X), startY+int64(row.Y)
		w.set(0, x, y, uint32(row.Bits))
		box = box.Union(field.Rect{X: x, Y: y, W: 16, H: 1})
	}
	w.wake(box)
}

// settle runs the arena until it is proved to repeat, with all fliers gone for good. It returns a multiple of the
// period, or 0 if it gives up.
func (w *worker) settle(ctx context.Context) (settledBy, period int64) {
	for work := 0; !w.overflowed && w.generation < maxArenaGenerations && work < maxArenaWork && len(w.fliers) < maxFliers; {
		period = round
		if !w.isAsleep() {
			settledBy, period = w.generation+guardEvery, 0
		}
		if period == 0 && w.generation > 0 && w.generation%lookEvery == 0 {
			work += len(w.windows)
			thorough := len(w.windows) <= quietWindows || w.generation%thoroughEvery == 0
			if fingerprint := w.look(ctx, thorough); thorough && w.repeats(fingerprint) {
				settledBy, period = w.cycle.since, w.cycle.period
			}
		}
		if period > 0 && w.allHaveLeft() {
			return settledBy, period
		}
		w.guard()
		for range guardEvery / round {
			w.stepRound()
		}
	}
	return 0, 0
}
