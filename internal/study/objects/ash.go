package objects

import (
	"cmp"
	"context"
	"iter"
	"math/big"
	"slices"

	"github.com/life/life/internal/field"
)

// Ash is the cells of one generation, in groups. It has settled if there is no rest, and no [Ash.Disturbance] to come.
type Ash struct {
	Rest []Cell // the groups that did not come back

	finder     *Finder
	generation int64
	watched    int64 // for so many generations the bodies were seen to do together what each does alone
	bodies     []Body
}

// Objects returns the objects of the groups that came back.
func (a *Ash) Objects(ctx context.Context) (objects []Object) {
	for _, b := range a.bodies {
		objects = append(objects, b.Objects(ctx)...)
	}
	return objects
}

// Period returns the period that the bodies have in common. If they all go one way at one speed, it also returns their
// move in that time.
func (a *Ash) Period() (period, dx, dy *big.Int) {
	period, together := big.NewInt(1), true
	if a.finder.alternates {
		period.SetInt64(2)
	}
	var own, common big.Int
	for i, b := range a.bodies {
		together = together && b.speed == a.bodies[0].speed
		if i == 0 || b.Period != a.bodies[i-1].Period {
			own.SetInt64(b.Period)
			period.Mul(period, own.Div(&own, common.GCD(nil, nil, period, &own)))
		}
	}
	if !together {
		return period, nil, nil
	}
	dx, dy = new(big.Int), new(big.Int)
	if len(a.bodies) > 0 {
		first := a.bodies[0]
		laps := own.Div(period, big.NewInt(first.Period))
		dx.Mul(laps, big.NewInt(first.DX))
		dy.Mul(laps, big.NewInt(first.DY))
	}
	return period, dx, dy
}

// Keep drops the bodies whose middle is outside r.
func (a *Ash) Keep(r field.Rect) {
	a.bodies = slices.DeleteFunc(a.bodies, func(b Body) bool {
		box := Bounds(b.phases[0]).Moved(b.x, b.y)
		return !r.Holds(box.X+box.W/2, box.Y+box.H/2)
	})
}

// PopulationAt returns the number of cells that [Ash.At] gives.
func (a *Ash) PopulationAt(generation int64) (n int64) {
	for i := range a.bodies {
		phase, _, _ := a.bodies[i].lap(generation)
		n += int64(a.bodies[i].populations[phase])
	}
	return n
}

// At returns the cells of the bodies at any generation, before or after, as if each were alone. It reuses list.
func (a *Ash) At(list []Cell, generation int64) []Cell {
	list = list[:0]
	for i := range a.bodies {
		list = a.bodies[i].AppendAt(list, generation)
	}
	Sort(list)
	return list
}

// Disturbance returns a generation, from first up to end, after which the bodies together would not be what [Ash.At]
// says. It need not be the earliest. Two that stay close for too long to tell count as disturbed.
func (a *Ash) Disturbance(ctx context.Context, first, end int64) (generation int64, found bool) {
	const maxEncounter = 1 << 16 // generations
	for b, other := range a.strangers(ctx) {
		from, until, ok := b.Near(&other.Course, a.finder.contact(), first)
		if !ok || from >= end && end != Never {
			continue
		}
		until = min(until, end-1)
		if b.speed == other.speed {
			until = min(until, from+lcm(b.Period, other.Period))
		}
		if from == Never || until-from > maxEncounter {
			return from, true
		}
		if generation, found = a.disturbs(ctx, b, other, from, until); found {
			return generation, true
		}
	}
	return 0, false
}

// contact returns the greatest distance at which two cells are in one neighbourhood.
func (s *stepper) contact() int64 { return 2 * s.reach }

// strangers yields the pairs of bodies that were not watched in all their relative places and phases.
func (a *Ash) strangers(ctx context.Context) iter.Seq2[*Body, *Body] {
	byMotion := func(b, c Body) int {
		return cmp.Or(cmp.Compare(b.Period, c.Period), cmp.Compare(b.DX, c.DX), cmp.Compare(b.DY, c.DY))
	}
	return func(yield func(*Body, *Body) bool) {
		slices.SortFunc(a.bodies, byMotion)
		var classes [][]Body // of the bodies so far that move alike
		for i, start := 0, 0; i < len(a.bodies) && ctx.Err() == nil; i++ {
			b := &a.bodies[i]
			if byMotion(a.bodies[start], *b) != 0 {
				classes, start = append(classes, a.bodies[start:i]), i
			}
			for _, class := range classes {
				wasWatched := class[0].speed == b.speed && lcm(class[0].Period, b.Period) <= a.watched
				for k := 0; k < len(class) && !wasWatched; k++ {
					if !yield(b, &class[k]) {
						return
					}
				}
			}
		}
	}
}

// disturbs returns the first generation, from first to last, after which a place within reach of two bodies is not as
// it should be. Any third body that is there has its part in that.
func (a *Ash) disturbs(ctx context.Context, b, other *Body, first, last int64) (generation int64, found bool) {
	f := a.finder
	var company []*Body
	for i := range a.bodies {
		third := &a.bodies[i]
		if from, _, ok := b.Near(&third.Course, f.contact(), first); ok && from <= last+1 {
			company = append(company, third)
		}
	}
	within := func(list []Cell, r field.Rect) []Cell {
		return slices.DeleteFunc(list, func(c Cell) bool { return !r.Holds(c.X, c.Y) })
	}
	cellsAt := func(generation int64, r field.Rect) []Cell {
		f.shape = f.shape[:0]
		for _, body := range company {
			f.shape = within(body.AppendAt(f.shape, generation), r)
		}
		Sort(f.shape)
		return f.shape
	}
	reached := func(body *Body, generation int64) field.Rect {
		phase, dx, dy := body.lap(generation)
		return Bounds(body.phase(phase)).Moved(dx, dy).Grown(f.reach)
	}
	for generation = first; generation <= last && ctx.Err() == nil; generation++ {
		shared := reached(b, generation).Intersect(reached(other, generation))
		if shared.Empty() {
			continue
		}
		now := cellsAt(generation, shared.Grown(f.reach))
		if len(slices.CompactFunc(now, func(c, d Cell) bool { return compare(c, d) == 0 })) < len(now) { // two lie on each other
			return generation, true
		}
		f.stepped = within(f.step(f.stepped, now, generation, nil), shared)
		if !slices.Equal(f.stepped, cellsAt(generation+1, shared)) {
			return generation, true
		}
	}
	return 0, false
}
