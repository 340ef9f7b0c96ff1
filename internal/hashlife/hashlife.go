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
// costs one look-up, however large. The recursion ends at 64×64 cells, which the vector kernel runs for 16 generations
// in about the time of one cache miss.
//
// Any number of generations. A node also remembers one partial result: after n mod s generations, for the present step
// n. Each binary digit of n decides whether one round of one level runs in full or only takes the centres.
//
// Interruptions. A step that is cancelled, or that fills the store, unwinds. Finished results stay and unfinished ones
// were never written, so starting again soon gets back to the same place. In between the store can grow or be
// collected, with nothing on any stack to keep right.
//
// Threads. They all compute the same root and share the results, but visit the parts of a square in different orders.
// So they split the work wherever they meet, with no queue and no lock.
//
// It loses on chaos, where little repeats and every node is paid for in full.
package hashlife

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"sync/atomic"
	"time"

	"github.com/life/life/internal/crew"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/mem"
	"github.com/life/life/internal/quad"
)

// An Engine steps a tree. It owns the tree's store.
type Engine struct {
	*quad.Tree
	Odd bool // whether the generation is odd

	circuit *kernel.Circuit
	workers []*worker
	threads int // for the next step
	pace    pace

	step      *big.Int // what partial results with the present tag are for
	stepOdd   bool
	tag       uint32
	stop      atomic.Bool
	sweepFrom int64 // the size at which to collect between equal steps
}

const (
	// A run of equal steps, as for a film, leaves garbage at a steady rate. It is collected long before the budget is spent.
	firstSweep = 96 << 20
	// A step that makes less than this is over before a second thread is of use.
	threadBytes = 256 << 10
	// A step that fills the store this often may be losing its work as fast as it does it. It counts as too large.
	maxStrain = 256
)

// New returns an engine for a tree at an even or odd generation.
func New(tree *quad.Tree, circuit *kernel.Circuit, threads int, odd bool) *Engine {
	e := &Engine{Tree: tree, Odd: odd, circuit: circuit, threads: 1, step: new(big.Int), sweepFrom: firstSweep}
	for i := range threads {
		e.workers = append(e.workers, newWorker(e, i))
	}
	return e
}

// Next returns the length of the step that Advance would make.
func (e *Engine) Next(limit *big.Int) *big.Int {
	if e.Odd && e.circuit.Alternates() { // results are remembered for even generations
		return big.NewInt(1)
	}
	return e.pace.next(limit)
}

// Advance makes one step, of limit generations at most, and returns its length. Steps start short and grow.
// After an error the pattern is as it was.
func (e *Engine) Advance(ctx context.Context, limit *big.Int) (*big.Int, error) {
	for {
		n, start := e.Next(limit), time.Now()
		err := e.jump(ctx, n)
		if err == nil {
			e.pace.took(n, time.Since(start))
			return n, nil
		}
		if !errors.Is(err, mem.ErrLimit) || n.BitLen() == 1 {
			return nil, err
		}
		e.pace.failed(n) // a shorter step may still fit
	}
}

// jump advances exactly n generations, or not at all.
func (e *Engine) jump(ctx context.Context, n *big.Int) error {
	if odd := e.Odd && e.circuit.Alternates(); n.Cmp(e.step) != 0 || odd != e.stepOdd {
		e.step, e.stepOdd = n, odd
		if e.tag++; e.tag == 0 { // the tags have run out: forget the old ones
			e.collect(0)
			e.tag++
		}
	} else if e.Bytes() > e.sweepFrom {
		e.collect(e.sweepFrom / 4)
		e.sweepFrom = max(4*e.Bytes(), firstSweep)
	}
	defer func() {
		for _, w := range e.workers {
			clear(w.frames)
		}
	}()
	before := e.Bytes()
	for strain := 0; ; {
		err := e.attempt(ctx)
		if err == nil {
			break
		}
		if !errors.Is(err, mem.ErrLimit) {
			return err
		}
		if !e.Grow() {
			needed := e.collect(e.Room() / 2)
			if before, strain = 0, strain+1; needed > e.Room()/2 { // there was no room to keep a cache
				strain += maxStrain / 8
			}
			if needed > e.Room()/8*7 || strain > maxStrain {
				return err
			}
		}
	}
	if e.threads = 1; e.Bytes()-before > threadBytes {
		e.threads = len(e.workers)
	}
	e.Odd = e.Odd != (n.Bit(0) == 1)
	return nil
}

// attempt tries to finish the present step in the room that the store has.
func (e *Engine) attempt(ctx context.Context) error {
	padded, err := e.padded()
	if err != nil {
		return err
	}
	e.stop.Store(ctx.Err() != nil)
	defer context.AfterFunc(ctx, func() { e.stop.Store(true) })()
	hands := e.Share(e.threads)
	results, errs := make([]quad.ID, e.threads), make([]error, e.threads)
	crew.Run(e.threads, func(i int) {
		results[i], errs[i] = e.workers[i].run(hands[i], padded)
		e.stop.Store(true)
	})
	e.Unshare()
	for i, result := range results {
		if errs[i] == nil && result != quad.Unknown {
			e.Root, e.Level = result, padded.Level-1
			return nil
		}
	}
	if err := cmp.Or(ctx.Err(), cmp.Or(errs...)); err != nil {
		return err
	}
	return e.attempt(ctx) // stopped by the late cancellation of an earlier step
}

// padded returns the pattern in a root so large that the step cannot take any cell out of its centre.
func (e *Engine) padded() (t quad.Tree, err error) {
	defer quad.Catch(&err)
	t = *e.Tree
	t.Shrink()
	for level := max(t.Level+2, new(big.Int).Sub(e.step, big.NewInt(1)).BitLen()+3); t.Level < level; {
		t.Expand()
	}
	return t, nil
}

// collect keeps the pattern, the work in progress and some cache. It returns the bytes of the first two.
func (e *Engine) collect(cacheBytes int64) int64 {
	roots := []*quad.ID{&e.Root}
	for _, w := range e.workers {
		for i := range w.frames {
			for j := range w.frames[i] {
				roots = append(roots, &w.frames[i][j])
			}
		}
	}
	return e.Collect(roots, e.tag, cacheBytes)
}

// Set changes one cell.
func (e *Engine) Set(x, y *big.Int, alive bool) error {
	if e.Tree.Set(x, y, alive) == nil {
		return nil
	}
	e.collect(0)
	return e.Tree.Set(x, y, alive)
}
