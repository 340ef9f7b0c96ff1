package identify

import (
	"context"
	"math/big"
	"math/bits"

	"github.com/life/life/internal/engine/tiles"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/study/objects"
	"github.com/life/life/internal/sys/progress"
	"github.com/life/life/internal/world"
)

// The stages that progress is told of. The first run has no name.
const (
	confirming = "confirming the period"
	dating     = "finding the first generation"
	measuring  = "measuring a period"
)

// ageOf returns the generations that a world has run since the start.
func (w *Watcher) ageOf(of *world.World) int64 {
	if of.Generation.IsInt64() {
		return of.Generation.Int64() - w.first.Int64()
	}
	return new(big.Int).Sub(of.Generation, w.first).Int64()
}

// clock returns the generation of a world as package objects is told it: a small number, which is odd when that is.
func (w *Watcher) clock(of *world.World) int64 { return w.ageOf(of) + int64(w.first.Bit(0)) }

// jump runs a world for some generations, in a stage of the progress.
func jump(ctx context.Context, w *world.World, stage string, generations int64) error {
	return w.Jump(progress.InStage(ctx, stage), big.NewInt(generations))
}

// bisect takes a world on to the first generation that passes a test, supposing that all after that do. The one at
// age passing does. A test must leave the world as it was.
func (w *Watcher) bisect(ctx context.Context, replay *world.World, passing int64, passes func() (bool, error)) error {
	const fewSteps = 12 // which cost less than snapshots, and are mostly enough for a pattern that was glanced at
	for steps := 0; ; steps++ {
		if ok, err := passes(); ok || err != nil {
			return err
		}
		if w.end > 0 || steps == fewSteps {
			break
		}
		if err := jump(ctx, replay, dating, 1); err != nil {
			return err
		}
	}
	// The world fails the test, and passes it after the gap.
	for gap := passing - w.ageOf(replay); gap > 1; {
		failing, err := replay.Snapshot()
		if err != nil {
			return err
		}
		for ok := true; ok && gap > 1 && err == nil; {
			half := int64(1) << (bits.Len64(uint64(gap-1)) - 1) // engines like powers of two
			if err = jump(ctx, replay, dating, half); err == nil {
				ok, err = passes()
			}
			if ok && err == nil {
				gap, err = half, replay.Restore(failing)
			} else {
				gap -= half
			}
		}
		failing.Close()
		if err != nil {
			return err
		}
	}
	return jump(ctx, replay, dating, 1)
}

// Populations runs some cells of a world on the plane without the others, and counts them in each of some generations.
// It takes their number from work, and stops when that is used up.
func Populations(ctx context.Context, w *world.World, cells []objects.Cell, generations int64, work *int64) (counts []int64, err error) {
	empty, options := w.State(), w.Options()
	empty.Cells, options.Engine = field.Nothing{}, tiles.Name
	alone, err := world.New(empty.Source(), options)
	if err != nil {
		return nil, err
	}
	defer alone.Close()
	err = alone.Write(field.Set, new(big.Int), new(big.Int), objects.Spans(cells))
	for t := int64(0); t < generations && err == nil && *work >= 0; t++ {
		counts = append(counts, alone.Cells().Population().Int64())
		*work -= counts[t] + 32 // a step of no cells takes time too
		err = jump(ctx, alone, measuring, 1)
	}
	return counts, err
}
