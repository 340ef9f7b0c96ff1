package identify

import (
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/study/objects"
	"github.com/life/life/internal/world"
)

// The most cells, and the most generations, of what is taken for a small pattern in its youth.
const small, youth = 512, 1024

// glance runs a small pattern through its youth, and looks only for the commonest ending: objects whose periods divide
// four. That takes no single steps, which would cost more than all the rest.
func (w *Watcher) glance(ctx context.Context, initial *big.Int) (*Ending, error) {
	const period, patience = 4, 32
	population, quietFrom := field.AtMost(initial, small+1), int64(0)
	for w.onPlane && population <= small {
		stride := max(period*(1+w.age/patience), (quietFrom-w.age)/period*period)
		if stride = min(stride, min(youth, w.limit)-w.age); stride < period {
			break
		}
		w.marks = append(w.marks, mark{w.age, population})
		if err := jump(ctx, w.world, "", stride); err != nil {
			return nil, err
		}
		before := population
		w.age, population = w.age+stride, field.AtMost(w.world.Cells().Population(), small+1)
		if population != before || w.age < quietFrom {
			continue
		}
		ending, clash, err := w.settled(ctx, period)
		if ending != nil || err != nil {
			return ending, err
		}
		quietFrom = max(clash+1, w.age+w.age/8)
	}
	return nil, nil
}

// settled returns the ending if the pattern is objects, of periods up to some, that never disturb each other. If they
// will, it returns an age at which they do.
func (w *Watcher) settled(ctx context.Context, maxPeriod int64) (ending *Ending, clash int64, err error) {
	live, ok, err := w.list(w.world.Cells())
	if !ok {
		return nil, 0, err
	}
	now := w.clock(w.age)
	ash, err := w.finder(0).Find(ctx, live, now, w.affordable(maxPeriod, len(live)))
	if err != nil || len(ash.Rest) > 0 {
		return nil, 0, err
	}
	if at, found, err := ash.Disturbance(ctx, now, math.MaxInt64); found || err != nil {
		return nil, w.age + at - now, err
	}

	replay, done, err := w.spare()
	if err != nil {
		return nil, 0, err
	}
	defer done()
	if err := w.date(ctx, replay, ash); err != nil {
		return nil, 0, err
	}
	w.ash, ending = ash, &Ending{From: replay.Generation, Population: replay.Cells().Population()}
	ending.Period, ending.DX, ending.DY = ash.Period()
	return ending, 0, nil
}

// date takes a world to the first generation from which it is nothing but some ash, which is run backwards for that.
func (w *Watcher) date(ctx context.Context, replay *world.World, ash *objects.Ash) error {
	matches := func() (bool, error) {
		then := w.clock(w.ageOf(replay))
		if field.AtMost(replay.Cells().Population(), math.MaxInt64) != ash.PopulationAt(then) {
			return false, nil
		}
		live, ok, err := w.list(replay.Cells())
		w.expected = ash.At(w.expected, then)
		return ok && slices.Equal(live, w.expected), err
	}
	if err := replay.Restore(w.start); err != nil {
		return err
	}
	var earliest int64
	for _, m := range w.marks {
		if m.population != ash.PopulationAt(w.clock(m.age)) {
			earliest = m.age
		}
	}
	for {
		if err := jump(ctx, replay, dating, earliest-w.ageOf(replay)); err != nil {
			return err
		}
		if err := w.approach(ctx, replay, matches); err != nil {
			return err
		}
		// Bisection can miss an encounter that leaves all objects as they would have been anyway.
		at, found, err := ash.Disturbance(ctx, w.clock(w.ageOf(replay)), w.clock(w.age))
		if !found {
			return err
		}
		earliest = at + 1 - w.clock(0)
	}
}

// approach is [Watcher.bisect] for a test that is cheap. A small pattern that was glanced at passes it within a few steps,
// which cost less than snapshots.
func (w *Watcher) approach(ctx context.Context, replay *world.World, passes func() (bool, error)) error {
	const fewSteps = 12
	for steps := 0; w.age <= youth && steps < fewSteps; steps++ {
		if ok, err := passes(); ok || err != nil {
			return err
		}
		if err := jump(ctx, replay, dating, 1); err != nil {
			return err
		}
	}
	return w.bisect(ctx, replay, passes)
}
