// Package hashlife runs patterns on the plane by Bill Gosper's HashLife, which is fast when they repeat themselves
// in space and time.
//
// The idea. Nothing travels faster than one cell a generation, so a square of side 4s fixes its central square of side
// 2s for s generations ahead. Call that its result. The result follows from results of half the size, in two rounds:
//
//	┌──┬──┬──┬──┐
//	│  │  │  │  │     nine overlapping squares     four overlapping squares
//	├──┼──┼──┼──┤     give a 3×3 block,            of that block give the
//	│  │  │  │  │ ──▶ s/2 generations on       ──▶ centre, s generations on
//	├──┼──┼──┼──┤
//	│  │  │  │  │
//	├──┼──┼──┼──┤
//	│  │  │  │  │
//	└──┴──┴──┴──┘
//
// Equal squares are one node (package quad) and each node remembers its result, so whatever has been seen before
// costs one look-up, however large. The recursion ends at 64×64 cells, which the kernel runs for 16 generations.
// Under a costly rule table it goes further down: see fine.go.
//
// Batches. A result takes ten look-ups, each of which misses the cache, and most must wait for the one before. So the
// recursion is not over one square but over a list of them: all their first rounds make one list for the level below,
// and then all their second rounds make another. The look-ups of a list do not depend on each other, and overlap.
//
// Any number of generations. A node also remembers one partial result: after n mod s generations, for the present step
// n. Each binary digit of n decides whether one round of one level runs in full or only takes the centres.
//
// Interruptions. A step that is cancelled, or that fills the store, unwinds. Finished results stay and unfinished ones
// were never written, so starting again soon gets back to the same place. In between the store can grow or be
// collected, with nothing on any stack to keep right.
//
// Streams. Where the work goes to gliders that pass each other, they are stepped in two layers: see streams.go.
//
// Threads. A worker whose list promises enough work offers half of it to any that is idle. They share all results.
// Where that is slower than one thread, it is found out: see roster.go.
//
// It loses on chaos, where little repeats and every node is paid for in full.
package hashlife

import (
	"context"
	"errors"
	"iter"
	"math"
	"math/big"
	"sync/atomic"

	"github.com/life/life/fault"
	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/kernel/asm"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/sys/spell"
)

// Name is the engine's.
const Name = "hashlife"

// Kind returns the engine's kind, with code for machine m.
func Kind(m asm.Machine) engine.Kind {
	return engine.Kind{
		Name:    Name,
		Pricing: engine.PerNovelty,
		Check: func(s engine.Spec) error {
			if s.Automaton().Reach() > 1 {
				return errors.New("the hashlife engine runs rules of range one only; tiles and dense run wider ones, and triangular ones")
			}
			return s.CheckSparse(Name)
		},
		New: func(s engine.Spec) (engine.Engine, error) {
			k := kernel.For(m, s.Rule)
			if k.IsCostlyTable() {
				return newMagnified(k, s, fineBase{k.Diagram()})
			}
			return New(k, s)
		},
	}
}

// An Engine steps a tree. It shares the tree's store, and so its results, with its snapshots and their engines.
type Engine struct {
	spec    engine.Spec
	kernel  *kernel.Kernel
	tree    *quad.Tree // pinned
	zoom    uint       // how much the tree is magnified, as log2: see fine.go
	newBase func() base
	pace    pace
	lookout lookout
	status  engine.Status
	workers []*worker
	threads int // that the next step can keep busy
	roster  roster

	depthBytes int64 // that it has taken from the budget for the recursion
	sweepFrom  int64 // the size at which to collect between equal steps
	step
}

// A step is what the workers share while they run.
type step struct {
	generations                *big.Int
	lowBit                     int // their lowest binary digit that is 1
	odd                        bool
	tag                        uint32   // of its partial results
	listLength, tallListLength int      // at most: see depth.go
	mostStrain                 int      // how often it may fill the store
	patience                   float64  // the work that each worker may still do
	shift                      float64  // the same, before the number of threads is settled anew
	touchFrom                  int64    // the size from which a collection is near, and it is noted which results are of use
	axes                       headings // southward, along which it keeps streams apart: see streams.go
	crew                       []*worker
	stop                       atomic.Pointer[error] // why it must end
}

const (
	// A run of equal steps, as for a film, leaves garbage at a steady rate. It is collected long before the budget is spent.
	firstSweep = 96 << 20
	// A step needs this much work, in seconds, for each further thread to be of use.
	threadWork = 500e-6
	// A step that fills the store this often may be losing its work as fast as it does it. It counts as too large.
	maxStrain = 256
	// The same for a step that must go on doubling, which it cannot once its results outgrow the store. See [isVital].
	vitalStrain = 8
	// The same for a step with layers, which gains nothing once it loses the results of its streams.
	layersStrain = 12
)

// New returns an empty plane.
func New(k *kernel.Kernel, s engine.Spec) (*Engine, error) {
	return newEngine(k, s, k.Planes, 0, func() base { return newKernelBase(k) })
}

func newEngine(k *kernel.Kernel, s engine.Spec, planes int, zoom uint, newBase func() base) (*Engine, error) {
	store, err := quad.NewStore(planes, s.Budget)
	if err != nil {
		return nil, err
	}
	return &Engine{
		spec: s, kernel: k, tree: store.NewTree().Pin(), zoom: zoom, newBase: newBase,
		threads: 1, status: engine.Status{Name: Name, Pricing: engine.PerNovelty, Threads: 1}, sweepFrom: firstSweep,
	}, nil
}

// Close implements [engine.Engine].
func (e *Engine) Close() {
	e.tree.Close()
	e.spec.Budget.Give(e.depthBytes)
}

// Cells implements [engine.Engine].
func (e *Engine) Cells() field.Field { return e.tree }

// Status implements [engine.Engine].
func (e *Engine) Status() engine.Status {
	e.status.Kernel = e.kernel.Name()
	return e.status
}

// Snapshot implements [engine.Engine].
func (e *Engine) Snapshot() (engine.Snapshot, error) { return e.tree.Pin(), nil }

// Restore implements [engine.Engine].
func (e *Engine) Restore(from field.Field) error {
	tree, isTree := quad.TreeOf(from)
	e.pace, e.lookout, e.axes = pace{}, lookout{}, 0
	if !isTree {
		e.tree.Root = quad.Empty
		return engine.Pour(e, from)
	}
	if tree.Budget() != e.spec.Budget { // it may belong to another goroutine
		var err error
		if tree, err = e.tree.Copy(tree); err != nil {
			return err
		}
	}
	old := e.tree
	e.tree = tree.Pin()
	old.Close()
	return nil
}

// Write implements [engine.Engine].
func (e *Engine) Write(op field.Op, x, y *big.Int, spans iter.Seq[field.Span]) error {
	return e.tree.Write(op, x, y, spans)
}

// Advance implements [engine.Engine]. It makes one step. Steps start short and grow.
func (e *Engine) Advance(ctx context.Context, r engine.Request) (*big.Int, error) {
	for {
		n, odd, before := e.pace.next(r.Limit, e.tree), r.Odd && e.kernel.Alternates(), e.status.Work
		if odd { // full results are remembered for even generations
			n = big.NewInt(1)
		}
		e.mostStrain = maxStrain
		switch {
		case isVital(n, r.Limit):
			e.mostStrain = vitalStrain
		case e.axes != 0:
			e.mostStrain = layersStrain
		}
		err := e.jump(ctx, new(big.Int).Lsh(n, e.zoom), odd, r.Patience.Seconds+r.Patience.PerGeneration*spell.Approximately(n))
		if err == nil {
			e.pace.took(n, e.status.Work-before)
			e.weighStreams(spell.Approximately(n), e.status.Work-before)
			return n, nil
		}
		shorten := mayShorten(err, n, r.Limit)
		keepsLayers := ctx.Err() != nil || shorten && e.lookout.isSorted
		if e.axes != 0 && !keepsLayers { // a plain step may do better
			e.dropLayers(e.status.Work - before)
			continue
		}
		if !shorten {
			return nil, err
		}
		e.pace.failed(n) // a shorter step may still fit
	}
}

// jump advances exactly n generations, or not at all.
func (e *Engine) jump(ctx context.Context, n *big.Int, odd bool, patience float64) error {
	store, start := e.tree.Store, e.status.Work
	tag, again := store.Aim(quad.Aim{Rule: e.kernel, Step: n, Odd: odd})
	e.generations, e.lowBit, e.odd, e.tag = n, int(n.TrailingZeroBits()), odd, tag
	if again && store.Bytes() > e.sweepFrom {
		e.collect(nil, e.sweepFrom/4)
		e.sweepFrom = max(4*store.Bytes(), firstSweep)
	}
	e.touchFrom = store.Room() / 4
	if again {
		e.touchFrom = min(e.touchFrom, e.sweepFrom/2)
	}
	for strain := 0; ; {
		if err := e.prepareDepth(max(e.tree.Level, n.BitLen())); err != nil {
			return err
		}
		workLeft := math.Inf(1)
		if patience > 0 {
			workLeft = patience - (e.status.Work - start)
		}
		inHand, err := e.workShift(ctx, workLeft)
		if useful := int(min(1+(e.status.Work-start)/threadWork, float64(e.spec.Threads))); useful > e.threads || err == nil {
			e.threads = useful
		}
		if errors.Is(err, errShiftOver) {
			continue
		}
		if !errors.Is(err, fault.ErrMemory) {
			return err
		}
		if store.Grow() {
			continue
		}
		needed := e.collect(inHand, store.Room()/2)
		strain++
		if needed > store.Room()/2 { // there was no room to keep a cache
			strain += maxStrain / 8
		}
		if needed > store.Room()/8*7 || strain > e.mostStrain {
			return err
		}
	}
}

func (e *Engine) collect(inHand []quad.ID, cacheBytes int64) (neededBytes int64) {
	const secondsPerByte = 0.6e-9
	e.status.Work += secondsPerByte * float64(e.tree.Bytes())
	return e.tree.Collect(inHand, cacheBytes)
}

// padded returns the pattern in a root so large that the step cannot take any cell out of its centre.
func (e *Engine) padded() (t quad.Tree, err error) {
	defer quad.Catch(&err)
	t = *e.tree
	t.Shrink()
	for level := max(t.Level+2, field.Plus(e.generations, -1).BitLen()+3); t.Level < level; {
		t.Expand()
	}
	return t, nil
}
