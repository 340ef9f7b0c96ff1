// Package job carries out a run: it steps a world to its last generation and writes what was asked for on the way.
package job

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"slices"
	"time"

	"github.com/life/life/cells"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/identify"
	"github.com/life/life/internal/mem"
	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/spell"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

// Options say what to write, and when to stop early.
type Options struct {
	Outputs         []string // names, whose endings say what they are
	Every           *big.Int // series sample the multiples of this
	Checkpoint      string
	CheckpointEvery time.Duration
	UntilStable     bool
	Rescue          bool // save the last state under a new name, if it would otherwise be lost
	Picture         picture.Options
	FPS             float64

	Stdout   io.Writer
	Warn     func(message string)               // optional
	Progress func(stage string, w *world.World) // optional; called after each step
}

// A Job is a run whose outputs have been checked.
type Job struct {
	Options
	// Ending is set when the run has stopped because the pattern became stable.
	Ending *identify.Ending

	world      *world.World
	last       *big.Int
	frame      cells.Box // on an unbounded grid, a box that holds the pattern at every sample
	endless    bool      // it has so many samples that the user must mean to interrupt it
	series     []series
	finals     []final
	checkpoint *stateFile
	savedAt    time.Time
	saved      bool // some output holds the whole last state
	failures   []error
}

// manySamples is the length from which a series is probably a mistake.
const manySamples = 1_000_000

// Run takes a world to generation last, or as far as it gets, and then writes every output.
func (j *Job) Run(ctx context.Context, w *world.World, last *big.Int) error {
	j.world, j.last, j.savedAt = w, last, time.Now()
	first := w.Generation
	if err := j.start(ctx); err != nil {
		for _, s := range j.series {
			_ = s.close() // nothing was written
		}
		return err
	}

	var sampled *big.Int
	sample := func() {
		if sampled != w.Generation {
			sampled = w.Generation
			j.sample()
		}
	}
	var stopped error
	if j.Ending, stopped = j.travel(ctx, w, "", sample); errors.Is(stopped, errNothingLeft) {
		stopped = nil
	}
	sample()
	for _, s := range j.series {
		j.note(s.close())
	}

	if j.checkpoint != nil {
		j.finals = slices.Insert(j.finals, 0, final(j.checkpoint))
	}
	tooLarge, failed := false, false
	for _, f := range j.finals {
		err := f.write(j)
		j.note(err)
		tooLarge, failed = tooLarge || errors.Is(err, format.ErrTooLarge), failed || err != nil
	}
	outgrown := errors.Is(stopped, mem.ErrLimit)
	if outgrown {
		stopped = fmt.Errorf("%w at generation %s; raise --memory to go on", stopped, spell.Rough(w.Generation))
	}
	// Work that took any time is not lost to a bad choice of format, a full disk or a lack of memory.
	if j.Rescue && !j.saved && w.Generation.Cmp(first) > 0 && (tooLarge || outgrown || failed && w.Stepping > time.Second) {
		j.note(j.rescue())
	} else if outgrown && j.saved {
		stopped = fmt.Errorf("%w from the saved state", stopped)
	}
	return errors.Join(append([]error{stopped}, j.failures...)...)
}

func (j *Job) note(err error) {
	if err != nil {
		j.failures = append(j.failures, err)
	}
}

// start does the checks that need the pattern, and opens the series.
func (j *Job) start(ctx context.Context) error {
	w := j.world
	samples := new(big.Int).Sub(j.last, w.Generation)
	j.endless = samples.Div(samples, j.Every).Cmp(big.NewInt(manySamples)) >= 0
	framed := slices.ContainsFunc(j.series, func(s series) bool { return s.framed(j) })
	if j.endless = j.endless && !j.UntilStable; j.endless && len(j.series) > 0 {
		j.Warn(fmt.Sprintf("this run writes %s frames or rows; use --every K to sample every K-th generation", spell.Rough(samples)))
	}
	for _, f := range j.finals {
		if err := f.check(j); err != nil {
			return err
		}
	}
	if _, finite := format.Board(w.Rule.Grid()); framed && !finite {
		if j.endless {
			j.Picture.Follow = true // there is no telling where it will all go
		} else if err := j.rehearse(ctx); err != nil {
			return err
		}
	}
	for _, s := range j.series {
		if err := s.open(j); err != nil {
			return err
		}
	}
	return nil
}

// rehearse runs a copy of the world, to find a frame that holds the pattern for the whole run.
func (j *Job) rehearse(ctx context.Context) error {
	copied, err := j.world.Clone(rule.Rule{})
	if err != nil {
		return err
	}
	defer copied.Close()
	look := func() { j.frame = j.frame.Union(copied.Cells().Bounds()) }
	_, _ = j.travel(ctx, copied, "framing", look) // what stops it will stop the real run too, and is reported then
	look()
	return nil
}

var errNothingLeft = errors.New("every output has failed")

// travel steps a world to the last generation, and calls sample at the multiples of Every if there is a series.
func (j *Job) travel(ctx context.Context, w *world.World, stage string, sample func()) (ending *identify.Ending, err error) {
	var watcher *identify.Watcher
	if j.UntilStable {
		if watcher, err = identify.Watch(w); err != nil {
			return nil, err
		}
		defer watcher.Close()
	}
	for {
		stop := j.last
		if len(j.series) > 0 {
			past := new(big.Int).Mod(w.Generation, j.Every)
			if past.Sign() == 0 {
				sample()
			}
			stop = earlier(stop, past.Add(past.Sub(j.Every, past), w.Generation))
		}
		if len(j.failures) > 0 && len(j.series) == 0 && (j.endless || len(j.finals) == 0 && j.checkpoint == nil) {
			return nil, errNothingLeft
		}
		if watcher != nil {
			if watcher.Next().Cmp(w.Generation) == 0 {
				if ending, err = watcher.Look(ctx); ending != nil || err != nil {
					return ending, err
				}
			}
			stop = earlier(stop, watcher.Next())
		}
		if w.Generation.Cmp(j.last) >= 0 {
			return nil, nil
		}
		if _, err := w.Advance(ctx, new(big.Int).Sub(stop, w.Generation)); err != nil {
			return nil, err
		}
		if j.Progress != nil {
			j.Progress(stage, w)
		}
		if w == j.world && j.checkpoint != nil && time.Since(j.savedAt) >= j.CheckpointEvery {
			if err := j.checkpoint.write(j); err != nil {
				j.Warn(fmt.Sprintf("no checkpoint at generation %s: %v", spell.Rough(w.Generation), err))
			}
			j.savedAt, j.saved = time.Now(), false
		}
	}
}

func earlier(a, b *big.Int) *big.Int {
	if a.Cmp(b) < 0 {
		return a
	}
	return b
}

// sample gives the present generation to every series. One that fails is closed, and the run goes on for the others.
func (j *Job) sample() {
	j.series = slices.DeleteFunc(j.series, func(s series) bool {
		err := s.sample(j)
		if err != nil {
			if closeErr := s.close(); closeErr != nil {
				err = closeErr
			}
			j.note(err)
			if !j.endless && (len(j.series) > 1 || len(j.finals) > 0) {
				j.Warn(fmt.Sprintf("%s has failed; going on for the other outputs", s))
			}
		}
		return err != nil
	})
}

// state returns what there is to write now.
func (j *Job) state() format.State {
	s := j.world.State()
	s.Frame = j.frame
	return s
}
