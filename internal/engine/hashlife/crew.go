package hashlife

import (
	"context"
	"errors"
	"math"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/sys/crew"
)

// A share is some squares whose results one worker leaves to another.
type share struct {
	squares []quad.ID
	task    task
	done    atomic.Bool
}

// shareWork is the least work, in seconds, that is worth offering to another thread.
const shareWork = 10e-6

// stopped is the value of the panic that unwinds a worker.
type stopped struct{}

// halt ends the step, unless something else has.
func (s *step) halt(err error) { s.stop.CompareAndSwap(nil, &err) }

// workShift makes an attempt that may do some work, with the threads that are best for now.
func (e *Engine) workShift(ctx context.Context, workLeft float64) (inHand []quad.ID, err error) {
	threads, canShare := e.threads, e.threads > 1
	e.shift = math.Inf(1)
	if canShare {
		e.shift = e.roster.left()
		if e.roster.isAlone {
			threads = 1
		}
	}
	isStartingUp := e.threads < e.spec.Threads && e.shift > 2*threadWork
	if isStartingUp { // a step that outlasts this can keep more threads busy
		e.shift = 2 * threadWork
	}
	e.patience = max(workLeft, 0) / float64(threads)
	start, before := time.Now(), e.status.Work
	inHand, err = e.attempt(ctx, threads)
	if canShare {
		e.roster.note(e.status.Work-before, time.Since(start).Seconds(), errors.Is(err, errShiftOver) && !isStartingUp)
	}
	return inHand, err
}

// attempt tries to finish the present step in the room that the store has. If it cannot, it returns the squares that the
// workers had in hand, which a collection must keep for the next attempt to get further.
func (e *Engine) attempt(ctx context.Context, threads int) (inHand []quad.ID, err error) {
	padded, err := e.padded()
	if err != nil {
		return nil, err
	}
	e.stop.Store(nil)
	for len(e.workers) < threads {
		e.workers = append(e.workers, newWorker(e))
	}
	workers := e.workers[:threads]
	for i, hand := range e.tree.Share(threads) {
		workers[i].begin(ctx, e.tree.Store, hand, padded.Level)
	}
	e.crew = workers
	result := quad.Unknown
	var done atomic.Bool
	crew.Run(threads, func(i int) {
		if w := workers[i]; i > 0 {
			w.helpUntil(math.MaxInt32, done.Load)
		} else {
			w.guarded(func() { result = w.resultOf(padded) })
			done.Store(true)
		}
	})
	e.tree.Unshare()

	busy := 0
	for _, w := range workers {
		e.status.Work += w.work
		e.lookout.add(w.tally)
		if w.work > 0 {
			busy++
		}
	}
	e.status.Threads = max(e.status.Threads, busy)
	if result != quad.Unknown {
		e.tree.Root, e.tree.Level = result, padded.Level-1
		return nil, nil
	}
	for _, w := range workers {
		inHand = w.stack.appendAll(inHand)
	}
	for _, id := range inHand {
		e.tree.GiveUp(id)
	}
	return inHand, *e.stop.Load()
}

// resultOf returns the result of a tree's root.
func (w *worker) resultOf(t quad.Tree) quad.ID {
	layers, results, whole := w.stack.push(2), w.stack.push(2), task{level: t.Level, how: partial}
	layers[0] = t.Root
	if w.axes != 0 && t.Level <= shallowLevels {
		w.resolveLayers(layers, results, whole)
	} else {
		w.resolve(layers, results, whole)
	}
	return w.hand.Combine(field.Set, results[0], results[1])
}

// guarded calls work, and returns early if the step ends.
func (w *worker) guarded(work func()) {
	var err error
	defer func() {
		if err != nil {
			w.halt(err)
		}
	}()
	defer quad.Catch(&err)
	defer func() {
		if cause := recover(); cause != nil && cause != (stopped{}) {
			panic(cause)
		}
	}()
	work()
}

// worthSharing reports whether to offer half of some squares to another worker.
func (w *worker) worthSharing(squares int, t task) bool {
	return len(w.crew) > 1 && float64(squares/2)*w.workPerSquare[t.rank()] >= shareWork && w.offered.Load() == nil &&
		slices.ContainsFunc(w.crew, func(other *worker) bool { return int(other.hunger.Load()) >= t.rank() })
}

// computeShared does one half of some squares, and the other too unless another worker has taken it meanwhile.
func (w *worker) computeShared(squares []quad.ID, t task) {
	half := &share{squares: squares[len(squares)/2:], task: t}
	w.offered.Store(half)
	w.guarded(func() { w.computeAll(squares[:len(squares)/2], t) })
	if w.offered.CompareAndSwap(half, nil) {
		w.check()
		w.computeAll(half.squares, t)
		return
	}
	w.helpUntil(t.rank(), half.done.Load)
	w.check()
}

// await returns a result that another worker has claimed.
func (w *worker) await(square quad.ID, t task, tag uint32) quad.ID {
	w.helpUntil(t.rank(), func() bool { return w.store.Result(square, tag) != quad.Claimed || w.stop.Load() != nil })
	w.check()
	return w.store.Result(square, tag)
}

// helpUntil takes the offers of other workers until something is done. It takes none above the rank at which it waits:
// those might need a square that it has claimed itself, further up.
//
// It spins, because waking a thread takes longer than most shares do, but naps when there has been nothing for long.
func (w *worker) helpUntil(rank int, done func() bool) {
	w.hunger.Store(int32(rank))
	for idle := 0; !done(); idle++ {
		for _, other := range w.crew {
			if s := other.offered.Load(); s != nil && s.task.rank() <= rank && other.offered.CompareAndSwap(s, nil) {
				w.hunger.Store(0)
				w.guarded(func() { w.computeAll(s.squares, s.task) })
				s.done.Store(true)
				w.hunger.Store(int32(rank))
				idle = 0
				break
			}
		}
		switch {
		case idle > 1<<17:
			time.Sleep(100 * time.Microsecond)
		case idle%1024 == 1023: // there may be more workers than cores
			runtime.Gosched()
		}
	}
	w.hunger.Store(0)
}
