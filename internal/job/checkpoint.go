package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/life/life/internal/format"
	"github.com/life/life/internal/input"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/progress"
	"github.com/life/life/internal/sys/safefile"
	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/internal/world"
)

// A checkpoint is a state file that names the start of its run, so that the same command can go on from it.
type checkpoint struct {
	stateFile
	start uint64 // the fingerprint
}

func (c *checkpoint) write(ctx context.Context, p *pass) error {
	return c.format.Save(ctx, c.name, true, format.Stamped(p.world.State(), c.start))
}

// Claim keeps other processes from a checkpoint until release is called. Where files cannot be locked, it only warns.
func Claim(name string, warn func(string)) (release func(), err error) {
	if name == "" || safefile.IsStream(name) {
		return func() {}, nil
	}
	release, err = safefile.Lock(name)
	if errors.Is(err, safefile.ErrBusy) {
		return nil, fmt.Errorf("the checkpoint %s is taken: %w; wait for that to end, or name another", name, err)
	} else if err != nil {
		warn(fmt.Sprintf("the checkpoint %s cannot be locked against other processes: %v", name, err))
		return func() {}, nil
	}
	return release, nil
}

// A CheckpointError says that a run can neither go on from its checkpoint nor replace it.
type CheckpointError struct {
	Name, Reason string
	Generation   *big.Int // of the checkpoint
}

func (e *CheckpointError) Error() string {
	return fmt.Sprintf("the checkpoint %s, at generation %s, %s", e.Name, spell.Count(e.Generation), e.Reason)
}

// Resume returns the world from which to run to generation last. That is the one in the checkpoint, if an earlier run
// from the same start has left one, and else the start itself. It takes over the start, also if it fails.
func (j *Job) Resume(start *world.World, last *big.Int) (w *world.World, err error) {
	defer func() {
		if w != start && j.origin == nil {
			start.Close()
		}
	}()
	c := j.checkpoint
	if c == nil {
		return start, nil
	}
	own := format.Fingerprint(start.State())
	if err := start.Cells().Err(); err != nil {
		return nil, err
	}
	c.start = own
	if j.Continues {
		if start.Stamp.State == own { // so the command that began it all still goes on from it
			c.start = start.Stamp.Start
		}
		return start, nil
	}
	if !safefile.Holds(c.name) {
		return start, nil
	}
	d, err := input.Open(c.name, input.Options{Memory: start.Budget().Limit()})
	if err != nil {
		return nil, fmt.Errorf("the checkpoint cannot be read, and is not replaced: %w", err)
	}
	defer d.Close()
	refuse := func(reason string) error { return &CheckpointError{c.name, reason, d.Generation} }
	switch {
	case d.Stamp == state.Stamp{}:
		return nil, refuse("does not say what it started from")
	case d.Stamp.State == own: // the start is a copy of it
		c.start = d.Stamp.Start
		return start, nil
	case d.Stamp.Start != own:
		return nil, refuse("comes from another start or rule")
	case d.Generation.Cmp(last) > 0:
		return nil, refuse("is past this run's goal")
	case j.Picture.Loop != nil: // which is of use only whole
		return start, nil
	}

	if j.UntilStable {
		j.origin = start
	} else {
		start.Close() // a large board leaves no room for a second
	}
	w, err = world.New(d.Source, start.Options())
	if err != nil {
		return nil, fmt.Errorf("the checkpoint cannot be read, and is not replaced: %w", err)
	}
	if format.Fingerprint(w.State()) != d.Stamp.State || w.Partial != nil {
		err := cmp.Or(w.Cells().Err(), refuse("has been changed since it was written"))
		w.Close()
		return nil, err
	}
	j.Continues = true
	w.Partial = start.Partial
	return w, nil
}

// redate finds the true ending of a run that was stable from its checkpoint on, by watching it again from its start.
func (p *pass) redate(ctx context.Context) error {
	again := &pass{Options: p.Options, world: p.origin, last: p.last}
	err := again.travel(progress.InStage(ctx, "finding the first generation"))
	p.ending = again.ending
	return err
}
