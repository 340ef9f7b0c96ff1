package hashlife

import (
	"context"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/sys/crew"
)

// A share is some squares whose results one worker leaves to another.
type share struct {
	squares []quad.ID
	level   int
	how     round
	done    atomic.Bool
}

// shareWork is the least work, in seconds, that is worth offering to another thread.
const shareWork = 10e-6

// stopped is the value of the panic that unwinds a worker.
type stopped struct{}

// halt ends the step, unless something else has.
func (s *step) halt(err error) { s.stop.CompareAndSwap(nil, &err) }

// attempt tries to finish the present step in the room that the store has. If it cannot, it returns the squares that the
// workers had in hand, which a collection must keep for the next attempt to get further.
func (e *Engine) attempt(ctx context.Context) (inHand []quad.ID, err error) {
	padded, err := e.padded()
	if err != nil {
		return nil, err
	}
	e.stop.Store(nil)
	for len(e.workers) < e.threads {
		e.workers = append(e.workers, newWorker(e))
	}
	workers := e.workers[:e.threads]
	for i, hand := range e.tree.Share(e.threads) {
		workers[i].begin(ctx, e.tree.Store, hand, padded.Level)
	}
	e.crew = workers
	root := []quad.ID{padded.Root, quad.Unknown}
	var done atomic.Bool
	crew.Run(e.threads, func(i int) {
		if w := workers[i]; i > 0 {
			w.helpUntil(padded.Level, done.Load)
		} else {
			w.guarded(func() { w.resolve(root[:1], root[1:], padded.Level, partial) })
			done.Store(true)
		}
	})
	e.tree.Unshare()

	busy := 0
	for _, w := range workers {
		e.status.Work += w.work
		if w.work > 0 {
			busy++
		}
	}
	e.status.Threads = max(e.status.Threads, busy)
	if root[1] != quad.Unknown {
		e.tree.Root, e.tree.Level = root[1], padded.Level-1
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
func (w *worker) worthSharing(squares, level int) bool {
	return len(w.crew) > 1 && float64(squares/2)*w.workPerSquare[level] >= shareWork && w.offered.Load() == nil &&
		slices.ContainsFunc(w.crew, func(other *worker) bool { return int(other.hunger.Load()) >= level })
}

// computeShared does one half of some squares, and the other too unless another worker has taken it meanwhile.
func (w *worker) computeShared(squares []quad.ID, level int, how round) {
	half := &share{squares: squares[len(squares)/2:], level: level, how: how}
	w.offered.Store(half)
	w.guarded(func() { w.computeAll(squares[:len(squares)/2], level, how) })
	if w.offered.CompareAndSwap(half, nil) {
		w.check()
		w.computeAll(half.squares, level, how)
		return
	}
	w.helpUntil(level, half.done.Load)
	w.check()
}

// await returns a result that another worker has claimed.
func (w *worker) await(square quad.ID, level int, tag uint32) quad.ID {
	w.helpUntil(level, func() bool { return w.store.Result(square, tag) != quad.Claimed || w.stop.Load() != nil })
	w.check()
	return w.store.Result(square, tag)
}

// helpUntil takes the offers of other workers until something is done. It takes none above the level at which it waits:
// those might need a square that it has claimed itself, further up.
//
// It spins, because waking a thread takes longer than most shares do, but naps when there has been nothing for long.
func (w *worker) helpUntil(level int, done func() bool) {
	w.hunger.Store(int32(level))
	for idle := 0; !done(); idle++ {
		for _, other := range w.crew {
			if s := other.offered.Load(); s != nil && s.level <= level && other.offered.CompareAndSwap(s, nil) {
				w.hunger.Store(0)
				w.guarded(func() { w.computeAll(s.squares, s.level, s.how) })
				s.done.Store(true)
				w.hunger.Store(int32(level))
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
