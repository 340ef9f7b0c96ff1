// Package stopwatch tells where the time of a run has gone. A watch travels in a context, so that whatever does a
// stage of the work can say so.
package stopwatch

import (
	"context"
	"time"
)

// A Stage is a kind of work.
type Stage int

// The stages.
const (
	Other    Stage = iota
	Loading        // reading a pattern, or making a soup
	Stepping       // running generations
	Counting       // finding the population and the bounds for a table
	Drawing        // taking a frame's cells from the engine, and making pixels of them
	Encoding       // making the bytes of a file, in this process or in FFmpeg
	Writing        // giving those to the system, and waiting for the disk
	stages
)

// Times has a duration for each stage.
type Times [stages]time.Duration

// A Watch divides the time of one goroutine among the stages. A nil Watch measures nothing.
type Watch struct {
	Spent Times // up to the latest change of stage

	stage Stage
	since time.Time
}

type key struct{}

// With returns a context that carries a watch, which may be nil.
func With(ctx context.Context, w *Watch) context.Context { return context.WithValue(ctx, key{}, w) }

// Of returns the watch of a context, or nil.
func Of(ctx context.Context) *Watch {
	w, _ := ctx.Value(key{}).(*Watch)
	return w
}

// Enter gives the time from now on to a stage. It returns the stage before, to which the caller goes back with
// another call:
//
//	defer watch.Enter(watch.Enter(stopwatch.Writing))
func (w *Watch) Enter(stage Stage) (before Stage) {
	if w == nil {
		return Other
	}
	now := time.Now()
	if !w.since.IsZero() {
		w.Spent[w.stage] += now.Sub(w.since)
	}
	before, w.stage, w.since = w.stage, stage, now
	return before
}

// Await calls wait, and divides that time as the goroutines that it waits for have divided theirs, which wait returns.
func (w *Watch) Await(wait func() Times) {
	if w == nil {
		wait()
		return
	}
	stage := w.Enter(Other)
	theirs := wait()
	now, total := time.Now(), 0.0
	for _, spent := range theirs {
		total += float64(spent)
	}
	for i, spent := range theirs {
		w.Spent[i] += time.Duration(float64(now.Sub(w.since)) * float64(spent) / max(total, 1))
	}
	w.stage, w.since = stage, now
}
