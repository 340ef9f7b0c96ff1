// Package job carries out a run: it steps a world to its last generation and writes what was asked for on the way.
//
// A run is one pass from the first generation to the last, or two if a film of the plane needs a canvas: a box that holds
// the pattern throughout. The first pass then finds the canvas and writes all that can do without it, so none of its work
// can be lost. The second only films.
package job

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"slices"
	"time"

	"github.com/life/life/fate"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/sys/progress"
	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/internal/world"
)

// Options say what to write, and when to stop early.
type Options struct {
	Outputs         []string // names, whose endings say what they are
	Every           *big.Int // series sample the multiples of this
	Checkpoint      string
	CheckpointEvery time.Duration
	Continues       bool // the pattern was read from the checkpoint
	KeepsFilms      bool // a film that starts after generation 0 is a new part, and replaces no earlier one
	UntilStable     bool
	Rescue          bool // save the last state under a new name, if it would otherwise be lost
	Picture         picture.Options
	FPS             float64
	Quality         string // of videos: one of [film.Qualities], or empty

	Stdout io.Writer
	Warn   func(message string)
	// Reached, if set, is called once, with the state that the outputs end on. The ending is nil unless the run has
	// stopped because the pattern became stable.
	Reached func(w *world.World, ending *fate.Identity)
}

// A Job is a run whose outputs have been checked. [Job.FindLoop] and [Job.Resume] may adjust it before it runs.
type Job struct {
	Options
	outputs
	origin *world.World // the start of a run that goes on from its checkpoint until it is stable
}

// Close frees what [Job.Resume] has kept.
func (j *Job) Close() {
	if j.origin != nil {
		j.origin.Close()
	}
}

// Run takes w to generation last, or as far as it gets, and then writes every output.
func (j *Job) Run(ctx context.Context, w *world.World, last *big.Int) error {
	const manySamples = 1_000_000 // a series that is as long is probably a mistake
	p := &pass{Options: j.Options, outputs: j.outputs, world: w, origin: j.origin, last: last}
	samples := new(big.Int).Sub(last, w.Generation)
	samples.Div(samples, j.Every)
	p.isEndless = samples.Cmp(big.NewInt(manySamples)) >= 0 && !j.UntilStable
	if p.isEndless && len(j.series) > 0 {
		j.Warn(fmt.Sprintf("this run writes %s frames or rows; use --every K to sample every K-th generation", spell.Rough(samples)))
	}
	needsCanvas := !field.Finite(w.Rule.Grid()) && slices.ContainsFunc(j.series, p.needsCanvas)
	if needsCanvas && p.isEndless {
		p.Picture.Follow, needsCanvas = true, false // there is no telling where it will all go
	}
	if err := p.check(); err != nil {
		return err
	}
	if needsCanvas {
		return runTwice(ctx, *p)
	}
	stopped := p.run(ctx)
	return errors.Join(stopped, p.failures)
}

// runTwice splits a pass in two. The first runs a clone of the world, finds the canvas, and writes the outputs that can
// do without it. The second writes the rest, as far as the first got.
func runTwice(ctx context.Context, whole pass) (err error) {
	first, second := whole, whole
	first.world, err = whole.world.Clone(whole.world.Budget())
	if err != nil {
		return err
	}
	first.findsCanvas = true
	first.series = slices.DeleteFunc(slices.Clone(whole.series), whole.needsCanvas)
	second.outputs = outputs{series: slices.DeleteFunc(slices.Clone(whole.series), func(s series) bool { return !whole.needsCanvas(s) })}
	firstWrites := len(first.series) > 0 || len(first.finals) > 0 || first.checkpoint != nil
	if firstWrites {
		second.Reached = nil
	} else {
		first.Reached = nil
	}
	stopped := first.run(progress.InStage(ctx, "framing"))
	first.world.Close()
	if !first.isStarted {
		return stopped
	}

	second.last, second.UntilStable = first.world.Generation, false
	second.canvas, second.ending, second.isSaved = first.canvas, first.ending, first.isSaved
	filming := second.run(ctx)
	if filmed := second.world.Generation; firstWrites && second.isStarted && filmed.Cmp(second.last) < 0 {
		for _, s := range second.series {
			if !slices.Contains(second.untouched, s) {
				whole.Warn(fmt.Sprintf("%s ends at generation %s and the other outputs at %s, because its frame is found first; with --view or --follow they keep in step",
					s, spell.Exactly(filmed), spell.Exactly(second.last)))
			}
		}
	}
	if stopped != nil && second.isStarted { // what stopped the second pass is then no news
		filming = nil
	}
	return errors.Join(filming, stopped, first.failures, second.failures)
}
