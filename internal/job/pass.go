package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/life/life/cells"
	"github.com/life/life/fate"
	"github.com/life/life/fault"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/study/identify"
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/internal/sys/progress"
	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/internal/sys/stopwatch"
	"github.com/life/life/internal/world"
)

// A pass takes one world to the last generation, for some of a job's outputs. It has its own copy of the options, and
// changes nothing in the job.
type pass struct {
	Options
	outputs
	world       *world.World
	origin      *world.World // see Job
	last        *big.Int
	isEndless   bool // it has so many samples that the user must mean to interrupt it
	findsCanvas bool // it widens the canvas at each sample

	canvas    cells.Box      // on an unbounded grid, a box that holds the pattern at every sample
	ending    *fate.Identity // if it has stopped because the pattern is stable
	failures  error          // of single outputs
	untouched []series       // that have left an old file as it was
	isStarted bool           // every series was opened
	isStopped bool           // it has ended before its last generation
	isSaved   bool           // an output holds the whole last state

	room         *mem.Room // the memory of the series
	sampled      *big.Int  // the generation of the latest sample
	checkpointed time.Time // when the latest checkpoint was written
}

func (p *pass) needsCanvas(s series) bool { return s.needsCanvas(p.Picture) }

// note keeps the failure of an output, unless that is only the loss of the cells, which the run reports once.
func (p *pass) note(failure error) {
	if !p.isLoss(failure) {
		p.failures = errors.Join(p.failures, failure)
	}
}

// isLoss reports whether an error says that the cells are lost, with their device or with a rank.
func (p *pass) isLoss(err error) bool { return err != nil && errors.Is(err, p.world.Cells().Err()) }

// An OutgrownError says that a run stopped for lack of memory.
type OutgrownError struct {
	Cause      error
	Generation *big.Int
	Saved      bool // one of the outputs holds that generation whole
}

func (e *OutgrownError) Error() string {
	return fmt.Sprintf("%v at generation %s", e.Cause, spell.Rough(e.Generation))
}

func (e *OutgrownError) Unwrap() error { return e.Cause }

// check does the checks that need the pattern.
func (p *pass) check() error {
	for _, name := range append([]string{p.Checkpoint}, p.Outputs...) {
		if err := p.world.Partial.Protect(name); err != nil {
			return err
		}
	}
	if p.checkpoint != nil {
		if err := p.checkpoint.format.CheckRule(p.world.Rule); err != nil {
			return named(p.checkpoint.name, err)
		}
	}
	for _, f := range p.finals {
		if err := f.check(p); err != nil {
			return err
		}
	}
	p.room = p.world.Budget().NewRoom()
	defer p.room.Close()
	for _, s := range p.series {
		if err := s.check(p); err != nil {
			return err
		}
	}
	return nil
}

// run returns what stopped it early. The failures of single outputs are not among that.
func (p *pass) run(ctx context.Context) error {
	watch := stopwatch.Of(ctx)
	defer watch.Enter(watch.Enter(stopwatch.Encoding)) // that is what outputs do, unless they say otherwise
	p.room, p.checkpointed = p.world.Budget().NewRoom(), time.Now()
	defer p.room.Close()
	for i, s := range p.series {
		if err := s.open(ctx, p); err != nil {
			for _, opened := range p.series[:i] {
				_ = opened.close(ctx, p) // nothing was written
			}
			return err
		}
	}
	p.isStarted = true
	first := p.world.Generation
	stopped := p.travel(ctx)
	if p.UntilStable && p.origin != nil && p.ending != nil && p.ending.Generation.Cmp(first) == 0 {
		stopped = p.redate(ctx)
	}
	p.isStopped = stopped != nil || ctx.Err() != nil
	if errors.Is(stopped, fault.ErrMemory) {
		stopped = &OutgrownError{Cause: stopped, Generation: p.world.Generation}
	}
	p.finish(ctx, first, stopped)
	watch.Enter(stopwatch.Other)
	if p.Reached != nil {
		p.Reached(p.world, p.ending)
	}
	return cmp.Or(stopped, p.world.Cells().Err())
}

// finish writes the outputs' last generation. The state comes first, since any other output may be slow or stuck.
func (p *pass) finish(ctx context.Context, first *big.Int, stopped error) {
	finals := slices.Clone(p.finals)
	if p.checkpoint != nil {
		p.secure(ctx)
		finals = slices.Insert(finals, 0, final(p.checkpoint))
	}
	slices.SortStableFunc(finals, func(a, b final) int { return cmp.Compare(a.urgency(), b.urgency()) })
	atRisk := false
	writeUpTo := func(turn urgency) {
		for ; len(finals) > 0 && finals[0].urgency() <= turn && p.world.Cells().Err() == nil; finals = finals[1:] {
			err := finals[0].write(ctx, p)
			p.note(err)
			p.isSaved = p.isSaved || err == nil && finals[0].isWhole()
			// A reader such as head may have had all that it wants. That is a loss only after some work.
			wasSpurned := finals[0].urgency() == stdoutTurn && !errors.Is(err, format.ErrTooLarge) && p.world.Stepping < time.Second
			atRisk = atRisk || err != nil && !wasSpurned
		}
	}
	writeUpTo(pictureTurn)
	p.sample(ctx)
	for _, s := range p.series {
		p.note(s.close(ctx, p))
	}
	writeUpTo(stdoutTurn)

	if outgrown, ok := errors.AsType[*OutgrownError](stopped); ok {
		outgrown.Saved = p.isSaved
		atRisk = atRisk || p.world.Generation.Cmp(first) > 0
	}
	if p.Rescue && atRisk && !p.isSaved {
		var err error
		p.isSaved, err = Rescue(append(slices.Clip(p.Outputs), p.Checkpoint)[0], p.world.State())
		p.note(err)
	}
}

// travel steps the world to the last generation, and samples the multiples of Every on the way.
func (p *pass) travel(ctx context.Context) (err error) {
	w, watch := p.world, stopwatch.Of(ctx)
	defer watch.Enter(watch.Enter(stopwatch.Stepping))
	var watcher *identify.Watcher
	if p.UntilStable {
		watcher, err = identify.Watch(ctx, w)
		if err != nil {
			return err
		}
		defer watcher.Close()
	}
	for {
		if look := nextLook(watcher); look != nil && look.Cmp(w.Generation) == 0 {
			p.ending, err = watcher.Look(progress.With(ctx, nil)) // it runs copies forth and back
			if p.ending != nil || err != nil {
				return err
			}
		}
		if w.Generation.Cmp(p.last) >= 0 {
			return nil
		}
		stop := p.last
		if len(p.series) > 0 || p.findsCanvas {
			past := new(big.Int).Mod(w.Generation, p.Every)
			if past.Sign() == 0 {
				p.sample(ctx)
			}
			stop = field.Min(stop, past.Add(past.Sub(p.Every, past), w.Generation))
		}
		if p.hasNothingLeft() {
			return nil
		}
		if look := nextLook(watcher); look != nil {
			stop = field.Min(stop, look)
		}
		if _, err := w.Advance(ctx, new(big.Int).Sub(stop, w.Generation)); err != nil {
			return err
		}
		if p.checkpoint != nil && time.Since(p.checkpointed) >= p.CheckpointEvery {
			p.saveCheckpoint(ctx)
		}
	}
}

// nextLook returns the generation at which a watcher, if there is one, wants to look. It is nil for never.
func nextLook(watcher *identify.Watcher) *big.Int {
	if watcher == nil {
		return nil
	}
	return watcher.Next()
}

// hasNothingLeft reports whether every output that could make it worth going on has failed.
func (p *pass) hasNothingLeft() bool {
	return p.failures != nil && len(p.series) == 0 && !p.findsCanvas && (p.isEndless || len(p.finals) == 0 && p.checkpoint == nil)
}

func (p *pass) saveCheckpoint(ctx context.Context) {
	watch := stopwatch.Of(ctx)
	defer watch.Enter(watch.Enter(stopwatch.Encoding))
	p.secure(ctx)
	if err := p.checkpoint.write(ctx, p); err != nil && !p.isLoss(err) {
		p.Warn(fmt.Sprintf("no checkpoint at generation %s: %v", spell.Rough(p.world.Generation), err))
	}
	p.checkpointed = time.Now()
}

// secure comes before each checkpoint, so that the checkpoint is never ahead of the series.
func (p *pass) secure(ctx context.Context) {
	p.eachSeries(ctx, func(s series) error { return s.secure(ctx) })
}

// sample gives the present generation to every series, unless they have it.
func (p *pass) sample(ctx context.Context) {
	if now := p.world.Generation; (p.sampled == nil || p.sampled.Cmp(now) != 0) && !p.closesLoop() {
		p.sampled = now
		watch := stopwatch.Of(ctx)
		defer watch.Enter(watch.Enter(stopwatch.Drawing))
		if p.findsCanvas {
			p.canvas = p.canvas.Union(p.world.Cells().Bounds())
		}
		watch.Enter(stopwatch.Encoding)
		p.eachSeries(ctx, func(s series) error { return s.sample(ctx, p) })
	}
}

// eachSeries closes and drops a series for which do fails. The run goes on for the others. If the cells are lost, the
// run is about to end, and the series is closed then.
func (p *pass) eachSeries(ctx context.Context, do func(series) error) {
	others := len(p.series) > 1 || len(p.finals) > 0 || p.findsCanvas
	p.series = slices.DeleteFunc(slices.Clone(p.series), func(s series) bool {
		err := do(s)
		if err == nil || p.isLoss(err) {
			return false
		}
		p.note(cmp.Or(s.close(ctx, p), err))
		if others && !p.isEndless {
			p.Warn(fmt.Sprintf("%s has failed; going on for the other outputs", s))
		}
		return true
	})
}

// state returns what there is to write now.
func (p *pass) state() state.State {
	s := p.world.State()
	s.Frame = p.canvas
	return s
}
