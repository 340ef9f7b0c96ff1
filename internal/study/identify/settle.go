package identify

import (
	"context"
	"math"
	"slices"

	"github.com/life/life/fate"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/study/objects"
	"github.com/life/life/internal/world"
)

// The most cells, and the most generations, of what is taken for a small pattern in its youth.
const small, youth = 512, 1024

// glance runs a small pattern through its youth, and looks only for the commonest ending: objects whose periods divide
// four. That takes no single steps and no copy, which would cost more than all the rest.
func (w *Watcher) glance(ctx context.Context) error {
	const period, patience = 4, 32
	population, quietFrom := field.AtMost(w.world.Cells().Population(), small+1), int64(0)
	for w.onPlane && population <= small && w.found == nil {
		stride := max(period*(1+w.age/patience), (quietFrom-w.age)/period*period)
		stride = min(stride, min(youth, w.limit)-w.age)
		if stride < period {
			break
		}
		w.marks = append(w.marks, mark{w.age, population})
		if err := jump(ctx, w.world, "", stride); err != nil {
			return err
		}
		before := population
		w.age, population = w.age+stride, field.AtMost(w.world.Cells().Population(), small+1)
		if population != before || w.age < quietFrom {
			continue
		}
		if err := w.settle(ctx, w.world, period); err != nil {
			return err
		}
		quietFrom = max(w.encounter+1, w.age+w.age/8)
	}
	return nil
}

// settle concludes the search if a world is objects, of periods up to maxPeriod, that never disturb each other.
// It then runs that world forth and back.
func (w *Watcher) settle(ctx context.Context, now *world.World, maxPeriod int64) error {
	live, ok, err := w.list(now.Cells())
	if !ok {
		return err
	}
	ash := w.finder.Find(ctx, live, w.clock(now), w.affordable(maxPeriod, 2*int64(len(live))))
	if len(ash.Rest) > 0 {
		return nil
	}
	if at, found := ash.Disturbance(ctx, w.clock(now), objects.Never); found {
		w.encounter = at
		return nil
	}
	if err := w.date(ctx, now, ash); err != nil {
		return err
	}
	id := new(fate.Identity)
	id.Period, id.DX, id.DY = ash.Period()
	return w.conclude(ctx, now, id, ash)
}

// date takes a world back to the first generation from which it is nothing but its ash, which is run backwards for that.
func (w *Watcher) date(ctx context.Context, replay *world.World, ash *objects.Ash) error {
	matches := func() (bool, error) {
		if field.AtMost(replay.Cells().Population(), math.MaxInt64) != ash.PopulationAt(w.clock(replay)) {
			return false, nil
		}
		live, ok, err := w.list(replay.Cells())
		w.expected = ash.At(w.expected, w.clock(replay))
		return ok && slices.Equal(live, w.expected), err
	}
	settled, parity := w.ageOf(replay), int64(w.first.Bit(0))
	var earliest int64
	for _, m := range w.marks {
		if m.population != ash.PopulationAt(m.age+parity) {
			earliest = m.age
		}
	}
	if err := replay.Restore(w.start); err != nil {
		return err
	}
	for {
		if err := jump(ctx, replay, dating, earliest-w.ageOf(replay)); err != nil {
			return err
		}
		if err := w.bisect(ctx, replay, settled, matches); err != nil {
			return err
		}
		// Bisection can miss an encounter that leaves all objects as they would have been anyway.
		at, found := ash.Disturbance(ctx, w.clock(replay), settled+parity)
		if !found {
			return nil
		}
		earliest = at + 1 - parity
	}
}
