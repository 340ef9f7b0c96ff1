package hashlife

import (
	"sync/atomic"

	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/mem"
	"github.com/life/life/internal/quad"
)

// A round says how far to take the centre of a square.
type round uint8

const (
	still   round = iota // not at all
	full                 // by a quarter of the square's side
	partial              // by the step, modulo that
)

const (
	baseLevel       = quad.LeafLevel + 1
	baseGenerations = 1 << (baseLevel - 2)
	inset           = quad.LeafSide / 2 // from the edge of a base square to its centre
)

// A frame holds the squares that one level of the recursion has in hand, where the collector can find them: the nine
// of the first round, their results, the four of the second round and theirs.
type frame [9 + 9 + 4 + 4]quad.ID

// A worker is one thread's share of the engine.
type worker struct {
	engine *Engine
	store  *quad.Store
	hand   *quad.Hand
	kernel *kernel.Kernel
	square *kernel.Square
	leaf   *quad.Leaf
	frames []frame // by level
	nine   [9]uint8
	four   [4]uint8 // the orders in which this worker takes the squares of the two rounds
	shared bool
	lowBit int // the step's lowest binary digit that is 1
}

func newWorker(e *Engine, number int) *worker {
	w := &worker{engine: e, kernel: e.circuit.NewKernel(), square: &mem.Aligned[kernel.Square](1)[0], leaf: &mem.Aligned[quad.Leaf](1)[0]}
	// Workers come in pairs that start from the two ends of a sequence, and each pair turns the sequence further.
	for _, order := range [][]uint8{w.nine[:], w.four[:]} {
		for i := range order {
			place := i
			if number%2 == 1 {
				place = len(order) - 1 - i
			}
			order[i] = uint8((place + number/2*(len(order)/2+number/4)) % len(order))
		}
	}
	return w
}

// stopped is the value of the panic that unwinds a worker.
type stopped struct{}

// run returns the centre of the tree after the step, or Unknown if the worker was told to stop.
func (w *worker) run(hand *quad.Hand, t quad.Tree) (result quad.ID, err error) {
	defer quad.Catch(&err)
	defer func() {
		if cause := recover(); cause == (stopped{}) {
			result = quad.Unknown
		} else if cause != nil {
			panic(cause)
		}
	}()
	w.store, w.hand, w.shared, w.lowBit = t.Store, hand, w.engine.threads > 1, int(w.engine.step.TrailingZeroBits())
	if len(w.frames) <= t.Level {
		w.frames = append(w.frames, make([]frame, t.Level+1-len(w.frames))...)
	}
	return w.result(t.Root, t.Level, partial), nil
}

// result returns the centre of a square after a full or a partial round.
func (w *worker) result(id quad.ID, level int, how round) quad.ID {
	if id == quad.Empty {
		return quad.Empty
	}
	node := w.store.Node(id)
	if how == full {
		if known := quad.ID(atomic.LoadUint32(&node.Full)); known != quad.Unknown {
			node.Touch()
			return known
		}
	} else if known := atomic.LoadUint64(&node.Partial); uint32(known>>32) == w.engine.tag {
		node.Touch()
		return quad.ID(known)
	}

	var centre quad.ID
	if level == baseLevel {
		centre = w.base(node.Kids, how)
	} else {
		centre = w.compute(node.Kids, level, how)
	}

	switch node = w.store.Node(id); { // it may have moved
	case how == partial:
		atomic.StoreUint64(&node.Partial, uint64(w.engine.tag)<<32|uint64(centre))
	case w.shared:
		atomic.StoreUint32(&node.Full, uint32(centre))
	default:
		node.Full = uint32(centre)
	}
	return centre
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
	case w.engine.step.Bit(digit) == 1:
		return full, partial
	}
	return still, partial
}

// across returns the pair that straddles two others.
func across(west, east quad.Pair) quad.Pair { return west>>32 | east<<32 }

// compute works out a result from those of the next level down.
func (w *worker) compute(k quad.Kids, level int, how round) quad.ID {
	if w.engine.stop.Load() {
		panic(stopped{})
	}
	first, second := w.rounds(level, how)
	f := &w.frames[level]
	nine, block, four, quarters := (*[9]quad.ID)(f[:]), (*[9]quad.ID)(f[9:]), (*[4]quad.ID)(f[18:]), (*[4]quad.ID)(f[22:])

	s := w.store
	nw, ne := s.Node(k.North.West()).Kids, s.Node(k.North.East()).Kids
	sw, se := s.Node(k.South.West()).Kids, s.Node(k.South.East()).Kids
	north := quad.Kids{North: across(nw.North, ne.North), South: across(nw.South, ne.South)}
	south := quad.Kids{North: across(sw.North, se.North), South: across(sw.South, se.South)}
	between := [5]quad.Kids{north, {North: nw.South, South: sw.North}, {North: north.South, South: south.North}, {North: ne.South, South: se.North}, south}
	if first == still {
		for i, kids := range [9]quad.Kids{nw, north, ne, between[1], between[2], between[3], sw, south, se} {
			block[i] = w.centre(kids, level-1)
		}
	} else {
		var made [5]quad.ID
		w.hand.JoinAll(between[:], made[:])
		nine[0], nine[1], nine[2] = k.North.West(), made[0], k.North.East()
		nine[3], nine[4], nine[5] = made[1], made[2], made[3]
		nine[6], nine[7], nine[8] = k.South.West(), made[4], k.South.East()
		for _, i := range &w.nine {
			block[i] = w.result(nine[i], level-1, first)
		}
	}

	row := func(i int) quad.Pair { return quad.PairOf(block[i], block[i+1]) }
	overlapping := [4]quad.Kids{{North: row(0), South: row(3)}, {North: row(1), South: row(4)}, {North: row(3), South: row(6)}, {North: row(4), South: row(7)}}
	w.hand.JoinAll(overlapping[:], four[:])
	for _, i := range &w.four {
		quarters[i] = w.result(four[i], level-1, second)
	}
	return w.hand.Join(quad.Kids{North: quad.PairOf(quarters[0], quarters[1]), South: quad.PairOf(quarters[2], quarters[3])})
}

// centre returns the central quarter of a square, as it is now.
func (w *worker) centre(k quad.Kids, level int) quad.ID {
	s := w.store
	if k == (quad.Kids{}) {
		return quad.Empty
	}
	if level > baseLevel {
		return w.hand.Join(quad.Kids{
			North: across(s.Node(k.North.West()).South, s.Node(k.North.East()).South),
			South: across(s.Node(k.South.West()).North, s.Node(k.South.East()).North),
		})
	}
	nw, ne, sw, se := s.Leaf(k.North.West()), s.Leaf(k.North.East()), s.Leaf(k.South.West()), s.Leaf(k.South.East())
	for y := range inset {
		w.leaf[y] = nw[inset+y]>>inset | ne[inset+y]<<inset
		w.leaf[inset+y] = sw[y]>>inset | se[y]<<inset
	}
	return w.hand.Intern(w.leaf)
}

// base steps a square of four leaves by brute force.
func (w *worker) base(k quad.Kids, how round) quad.ID {
	generations, odd := baseGenerations, false
	if how == partial {
		generations, odd = int(w.engine.step.Bits()[0]%baseGenerations), w.engine.stepOdd
	}
	s, square, order, leaf := w.store, w.square, w.kernel.Order, w.leaf
	nw, ne, sw, se := s.Leaf(k.North.West()), s.Leaf(k.North.East()), s.Leaf(k.South.West()), s.Leaf(k.South.East())
	for y := range quad.LeafSide {
		square[order[y]%64] = uint64(nw[y]) | uint64(ne[y])<<quad.LeafSide
		square[order[quad.LeafSide+y]%64] = uint64(sw[y]) | uint64(se[y])<<quad.LeafSide
	}
	w.kernel.Square(square, square, generations, odd)
	for y := range leaf {
		leaf[y] = uint32(square[order[inset+y]%64] >> inset)
	}
	return w.hand.Intern(leaf)
}
