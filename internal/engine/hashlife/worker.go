package hashlife

import (
	"context"
	"math"
	"sync/atomic"

	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/quad"
)

// A round says how far to take the centre of a square.
type round uint8

const (
	still   round = iota // not at all
	full                 // by a quarter of the square's side
	partial              // by the step, modulo that
)

// A task says which results are wanted of a list of squares.
type task struct {
	level  int
	how    round
	paired bool // the list holds pairs of layers: see streams.go
}

// rank puts tasks in order, so that each waits only for those of a lower rank. It is never 0.
func (t task) rank() int {
	if t.paired {
		return 2*t.level + 1
	}
	return 2 * t.level
}

const (
	longestList = 512      // of squares whose results are worked out together
	listBytes   = 64 << 10 // of memory for each, since a collection must keep all that they have in hand

	group       = quad.Group / 9 // squares whose look-ups are made together
	nodeSeconds = 280e-9         // the work of one result, above the base
)

// A worker is one thread's share of the engine.
type worker struct {
	*step
	base   base
	made   []quad.Plane // the leaves of a group of base squares
	ctx    context.Context
	store  *quad.Store
	hand   *quad.Hand
	stack  stack // of squares
	places stack // in their lists
	kids   [quad.Group]quad.Kids
	ids    [quad.Group]quad.ID

	ships    *shipFinder // nil under a rule whose ships cannot be told
	nextLook float64     // as a value of work
	tally    tally       // in this attempt

	work          float64      // in this attempt
	workPerSquare []float64    // by rank, lately
	_             [64]byte     // others read what follows all the time
	hunger        atomic.Int32 // if it is idle, the highest rank at which it can help
	offered       atomic.Pointer[share]
	_             [64]byte
}

func newWorker(e *Engine) *worker {
	w := &worker{step: &e.step, base: e.newBase(), made: make([]quad.Plane, baseGroup*e.tree.Planes())}
	w.nextLook = math.Inf(1)
	if e.zoom == 0 && e.kernel.Planes == 1 && !e.kernel.Alternates() {
		w.ships, w.nextLook = newShipFinder(e.kernel), lookInterval
	}
	return w
}

func (w *worker) begin(ctx context.Context, store *quad.Store, hand *quad.Hand, level int) {
	w.nextLook, w.tally = w.nextLook-w.work, tally{}
	w.ctx, w.store, w.hand, w.stack.mark, w.places.mark, w.work = ctx, store, hand, mark{}, mark{}, 0
	for len(w.workPerSquare) <= (task{level: level, paired: true}).rank() {
		w.workPerSquare = append(w.workPerSquare, 0)
	}
}

// tagFor returns the tag that results are remembered under.
func (w *worker) tagFor(how round) uint32 {
	if how == partial {
		return w.tag
	}
	return 0
}

// resolve fills in the results of some squares, for one task.
func (w *worker) resolve(squares, results []quad.ID, t task) {
	tag, height, placesHeight := w.tagFor(t.how), w.stack.mark, w.places.mark
	if w.store.Bytes() > w.touchFrom {
		w.store.Touch(squares)
	}
	unknown := w.places.push(len(squares))[:0]
	for at := 0; at < len(squares); at += 64 {
		for i := range field.SetBits(w.store.Recall(squares[at:min(at+64, len(squares))], results[at:], tag)) {
			unknown = append(unknown, uint32(at+i))
		}
	}
	claimed := w.stack.push(len(unknown))[:0]
	for _, i := range unknown {
		if w.store.Claim(squares[i], tag) { // so a square is listed once, and by one worker
			claimed = append(claimed, squares[i])
		}
	}
	w.computeAll(claimed, t)
	for _, i := range unknown {
		results[i] = w.store.Result(squares[i], tag)
		if results[i] == quad.Claimed {
			results[i] = w.await(squares[i], t, tag)
		}
	}
	w.stack.mark, w.places.mark = height, placesHeight
}

// computeAll works out and remembers the results of some squares.
func (w *worker) computeAll(squares []quad.ID, t task) {
	for len(squares) > 0 {
		w.check()
		if w.worthSharing(len(squares), t) {
			w.computeShared(squares, t)
			return
		}
		list, before := squares[:min(len(squares), w.listLengthAt(t.level))], w.work
		switch {
		case t.paired:
			w.computePairs(list, t)
		case t.level == baseLevel:
			w.stepAll(list, t.how)
		default:
			w.compute(list, t)
		}
		perSquare := &w.workPerSquare[t.rank()]
		*perSquare = (*perSquare + (w.work-before)/float64(len(list))) / 2
		if w.work > w.nextLook && w.axes == 0 && t.level <= shallowLevels {
			w.look(list, t.level)
		}
		squares = squares[len(list):]
	}
}

// check unwinds the worker if the step must end.
func (w *worker) check() {
	select {
	case <-w.ctx.Done():
		w.halt(w.ctx.Err())
	default:
	}
	if w.work > w.patience {
		w.halt(engine.ErrImpatient)
	} else if w.work > w.shift {
		w.halt(errShiftOver)
	}
	if w.stop.Load() != nil {
		panic(stopped{})
	}
}

// rounds divides the generations of a square between its two rounds. The first round has nine squares and the second
// four, so any idle round comes first.
func (w *worker) rounds(level int, how round) (first, second round) {
	digit := level - 3 // the step's binary digit that is worth a full round of the next level down
	switch {
	case how == full:
		return full, full
	case digit == w.lowBit:
		return still, full
	case w.generations.Bit(digit) == 1:
		return full, partial
	}
	return still, partial
}

// across returns the pair that straddles two others.
func across(west, east quad.Pair) quad.Pair { return west>>32 | east<<32 }

// compute works out and remembers the results of some squares above the base.
func (w *worker) compute(squares []quad.ID, t task) {
	height := w.stack.mark
	results := w.stack.push(len(squares))
	w.descend(squares, results, t, (*worker).resolve)
	w.store.Remember(squares, results, w.tagFor(t.how))
	w.stack.mark = height
}

// descend fills in the results of some squares from those of the next level down, which it gets from resolve.
//
// Here and below, lists are filled one item at a time. An array that is built and then copied would be read in wider pieces
// than it was written in, which stalls the processor.
func (w *worker) descend(squares, results []quad.ID, t task, resolve func(w *worker, squares, results []quad.ID, t task)) {
	n, height := len(squares), w.stack.mark
	first, second := w.rounds(t.level, t.how)
	lists := w.stack.push((9 + 9 + 4 + 4) * n)
	nine, block, four, quarters := lists[:9*n], lists[9*n:18*n], lists[18*n:22*n], lists[22*n:]

	for at := 0; at < n; at += group {
		some := squares[at:min(at+group, n)]
		if first == still {
			w.centres(some, block[9*at:], t.level)
		} else {
			w.overlapping(some, nine[9*at:])
		}
	}
	if first != still {
		resolve(w, nine, block, task{level: t.level - 1, how: first})
	}

	for at := 0; at < n; at += quad.Group / 4 {
		kids := w.kids[:4*min(quad.Group/4, n-at)]
		for i := range len(kids) / 4 {
			b := (*[9]quad.ID)(block[9*(at+i):])
			k := (*[4]quad.Kids)(kids[4*i:])
			k[0].North, k[1].North = quad.PairOf(b[0], b[1]), quad.PairOf(b[1], b[2])
			k[0].South, k[1].South = quad.PairOf(b[3], b[4]), quad.PairOf(b[4], b[5])
			k[2].North, k[3].North = k[0].South, k[1].South
			k[2].South, k[3].South = quad.PairOf(b[6], b[7]), quad.PairOf(b[7], b[8])
		}
		w.hand.JoinAll(kids, four[4*at:])
	}
	resolve(w, four, quarters, task{level: t.level - 1, how: second})

	for at := 0; at < n; at += quad.Group {
		kids := w.kids[:min(quad.Group, n-at)]
		for i := range kids {
			q := (*[4]quad.ID)(quarters[4*(at+i):])
			kids[i] = quad.Kids{North: quad.PairOf(q[0], q[1]), South: quad.PairOf(q[2], q[3])}
		}
		w.hand.JoinAll(kids, results[at:])
	}
	w.work += float64(n) * nodeSeconds
	w.stack.mark = height
}

// quartersOf lists the quarters of some squares.
func (w *worker) quartersOf(squares []quad.ID) []quad.ID {
	for i, id := range squares {
		k, q := w.store.Node(id).Kids, (*[4]quad.ID)(w.ids[4*i:])
		q[0], q[1], q[2], q[3] = k.North.West(), k.North.East(), k.South.West(), k.South.East()
	}
	return w.ids[:4*len(squares)]
}

// between returns the five squares that straddle the quarters of another: north, west, centre, east and south.
func (w *worker) between(quarters []quad.ID, five *[5]quad.Kids) {
	nw, ne, sw, se := w.store.Node(quarters[0]).Kids, w.store.Node(quarters[1]).Kids, w.store.Node(quarters[2]).Kids, w.store.Node(quarters[3]).Kids
	five[0] = quad.Kids{North: across(nw.North, ne.North), South: across(nw.South, ne.South)}
	five[1] = quad.Kids{North: nw.South, South: sw.North}
	five[2] = quad.Kids{North: across(nw.South, ne.South), South: across(sw.North, se.North)}
	five[3] = quad.Kids{North: ne.South, South: se.North}
	five[4] = quad.Kids{North: across(sw.North, se.North), South: across(sw.South, se.South)}
}

// overlapping lists the nine squares of the first round of each of some squares, in reading order.
func (w *worker) overlapping(squares, nine []quad.ID) {
	quarters := w.quartersOf(squares)
	w.store.Fetch(quarters)
	for i := range squares {
		w.between(quarters[4*i:], (*[5]quad.Kids)(w.kids[5*i:]))
	}
	made := w.ids[len(quarters):]
	w.hand.JoinAll(w.kids[:5*len(squares)], made)
	for i := range squares {
		q, m := (*[4]quad.ID)(quarters[4*i:]), (*[5]quad.ID)(made[5*i:])
		n := (*[9]quad.ID)(nine[9*i:])
		n[0], n[1], n[2] = q[0], m[0], q[1]
		n[3], n[4], n[5] = m[1], m[2], m[3]
		n[6], n[7], n[8] = q[2], m[4], q[3]
	}
}

// centres lists the central quarters, as they are now, of the nine squares of the first round of each of some squares.
func (w *worker) centres(squares, block []quad.ID, level int) {
	s, quarters := w.store, w.quartersOf(squares)
	s.Fetch(quarters)
	kids := w.kids[:9*len(squares)]
	for i := range squares {
		var m [5]quad.Kids
		w.between(quarters[4*i:], &m)
		q := func(k int) quad.Kids { return s.Node(quarters[4*i+k]).Kids }
		*(*[9]quad.Kids)(kids[9*i:]) = [9]quad.Kids{q(0), m[0], q(1), m[1], m[2], m[3], q(2), m[4], q(3)}
	}
	if level-1 == baseLevel {
		w.leafCentres(kids, block[:len(kids)])
		return
	}
	for i, k := range kids {
		kids[i] = quad.Kids{
			North: across(s.Node(k.North.West()).South, s.Node(k.North.East()).South),
			South: across(s.Node(k.South.West()).North, s.Node(k.South.East()).North),
		}
	}
	w.hand.JoinAll(kids, block)
}
