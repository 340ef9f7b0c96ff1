// Package job carries out a run: it steps a world to its last generation and writes what was asked for on the way.
//
// A run is one pass from the first generation to the last, or two if a film of the plane needs a frame that holds the
// pattern throughout. The first pass then finds the frame and writes all that can do without it, so none of its work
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

	"github.com/life/life/cells"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/study/identify"
	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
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

	Stdout   io.Writer
	Warn     func(message string)               // optional
	Progress func(stage string, w *world.World) // optional; called after each step
	Reached  func(w *world.World)               // optional; called once, with the state that the outputs end on
}

// A Job is a run whose outputs have been checked.
type Job struct {
	Options
	// Ending is set when the run has stopped because the pattern became stable.
	Ending *identify.Ending

	outputs
	origin   *world.World // the start of a run that goes on from its checkpoint until it is stable
	frame    cells.Box    // on an unbounded grid, a box that holds the pattern at every sample
	endless  bool         // it has so many samples that the user must mean to interrupt it
	saved    bool         // some output holds the whole last state
	failures []error
}

// Close frees what [Job.Resume] has kept.
func (j *Job) Close() {
	if j.origin != nil {
		j.origin.Close()
	}
}

// manySamples is the length from which a series is probably a mistake.
const manySamples = 1_000_000

// Run takes a world to generation last, or as far as it gets, and then writes every output.
func (j *Job) Run(ctx context.Context, w *world.World, last *big.Int) error {
	p := &pass{Job: j, outputs: j.outputs, world: w, last: last, watches: j.UntilStable, reports: true}
	_, finite := field.Board(w.Rule.Grid())
	samples := new(big.Int).Sub(last, w.Generation)
	samples.Div(samples, j.Every)
	j.endless = samples.Cmp(big.NewInt(manySamples)) >= 0 && !j.UntilStable
	if j.endless && len(j.series) > 0 {
		j.Warn(fmt.Sprintf("this run writes %s frames or rows; use --every K to sample every K-th generation", spell.Rough(samples)))
	}
	needsFrame := !finite && slices.ContainsFunc(j.series, j.isFramed)
	if needsFrame && j.endless {
		j.Picture.Follow, needsFrame = true, false // there is no telling where it will all go
	}
	if err := p.check(); err != nil {
		return err
	}
	run := p.run
	if needsFrame {
		run = p.frameAndRun
	}
	stopped := run(ctx)
	return errors.Join(append([]error{stopped}, j.failures...)...)
}

func (j *Job) isFramed(s series) bool { return s.framed(j) }

func (j *Job) note(err error) {
	if err != nil {
		j.failures = append(j.failures, err)
	}
}

// frameAndRun hands all outputs that need no frame to a first pass, on a copy of the world, and then films as far as
// that got.
func (p *pass) frameAndRun(ctx context.Context) error {
	copied, err := p.world.Clone(rule.Rule{})
	if err != nil {
		return err
	}
	first := *p
	first.world, first.stage = copied, "framing"
	first.series = slices.DeleteFunc(slices.Clone(p.series), p.isFramed)
	first.reports = len(first.series) > 0 || len(first.finals) > 0 || first.checkpoint != nil
	first.series = append(first.series, framer{})
	stopped := first.run(ctx)
	reached := copied.Generation
	copied.Close()
	if !first.started {
		return stopped
	}

	framed := slices.DeleteFunc(slices.Clone(p.series), func(s series) bool { return !p.isFramed(s) })
	second := &pass{Job: p.Job, outputs: outputs{series: framed}, world: p.world, last: reached, reports: !first.reports}
	filming := second.run(ctx)
	if filmed := p.world.Generation; first.reports && second.started && filmed.Cmp(reached) < 0 {
		for _, s := range second.series {
			if slices.Contains(second.untouched, s) {
				continue
			}
			p.Warn(fmt.Sprintf("%s ends at generation %s and the other outputs at %s, because its frame is found first; with --view or --follow they keep in step",
				s, spell.Exactly(filmed), spell.Exactly(reached)))
		}
	}
	if stopped != nil && second.started {
		return stopped
	}
	p.note(stopped)
	return filming
}
