package identify

import (
	"context"
	"math/big"
	"math/bits"

	"github.com/life/life/internal/sys/progress"
	"github.com/life/life/internal/world"
)

// The stages that progress is told of. The first run has no name.
const (
	confirming = "confirming the period"
	dating     = "finding the first generation"
	measuring  = "measuring a period"
)

// ageOf returns the generations since the start.
func (w *Watcher) ageOf(of *world.World) int64 {
	if of.Generation.IsInt64() {
		return of.Generation.Int64() - w.first.Int64()
	}
	return new(big.Int).Sub(of.Generation, w.first).Int64()
}

// clock returns a small number for an age, which is odd when the generation is.
func (w *Watcher) clock(age int64) int64 { return age + int64(w.first.Bit(0)) }

// jump runs a world for some generations, in a stage of the progress.
func jump(ctx context.Context, w *world.World, stage string, generations int64) error {
	return w.Jump(progress.InStage(ctx, stage), big.NewInt(generations))
}

// spare returns a world with the present cells, which may be run and taken back until done is called.
func (w *Watcher) spare() (replay *world.World, done func(), err error) {
	if w.owns {
		return w.world, func() {}, nil
	}
	if replay, err = w.world.Clone(w.world.Budget()); err != nil {
		return nil, nil, err
	}
	return replay, replay.Close, nil
}

// bisect takes a world on to the first generation that passes a test, supposing that all after that do. The one at the
// age of the present look does. A test must leave the world as it was.
func (w *Watcher) bisect(ctx context.Context, replay *world.World, passes func() (bool, error)) error {
	if ok, err := passes(); ok || err != nil {
		return err
	}
	var err error
	for gap := w.age - w.ageOf(replay); gap > 1; {
		if gap, err = w.narrow(ctx, replay, gap, passes); err != nil {
			return err
		}
	}
	return jump(ctx, replay, dating, 1)
}

// narrow takes a world that fails a test, and passes it after a gap, on to a later generation that fails it, if there is
// one. It returns the gap from there.
func (w *Watcher) narrow(ctx context.Context, replay *world.World, gap int64, passes func() (bool, error)) (int64, error) {
	failing, err := replay.Snapshot()
	if err != nil {
		return 0, err
	}
	defer failing.Close()
	for gap > 1 {
		half := int64(1) << (bits.Len64(uint64(gap-1)) - 1) // engines like powers of two
		if err := jump(ctx, replay, dating, half); err != nil {
			return 0, err
		}
		if ok, err := passes(); !ok || err != nil {
			return gap - half, err
		}
		if err := replay.Restore(failing); err != nil {
			return 0, err
		}
		gap = half
	}
	return gap, nil
}
