package identify

import (
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/world"
)

// A census proves that a pattern has settled.
//
// It runs a copy for a while and collects every place that is alive at some time. Groups of such places that are three
// or more cells apart cannot have affected each other, so each is an object that evolves as if it were alone. If every
// object comes back to its own cells, moved or not, and no two are on course to meet, that goes on for ever.
// Running the objects backwards then tells from which generation the pattern has been nothing else.

type cell struct{ x, y int64 }

// An object is a still life, an oscillator or a spaceship, or several that are close and move together.
type object struct {
	phases [][]cell // from the generation of the census
	dx, dy int64    // in one period
	closed bool     // the period is known
}

const (
	maxCensusCells = 1 << 20
	maxCheckedWork = 1 << 26 // cells times generations
)

// cellsOf returns the live cells in reading order, or false if they are too many or too far out.
func cellsOf(f field.Field) (found []cell, ok bool) {
	r, near := field.RectOf(f.Bounds())
	if !near || f.Population().Cmp(big.NewInt(maxCensusCells)) > 0 {
		return nil, false
	}
	for span := range f.Scan(r.Window()) {
		for x := range span.Cells() {
			found = append(found, cell{r.X + x, r.Y + span.Y})
		}
	}
	return found, true
}

// settled returns the ending if the pattern has become objects that never meet.
func (w *Watcher) settled(ctx context.Context) (*Ending, error) {
	width, height := w.world.Rule.Grid().Size()
	rhythm := shortestPeriod(w.populations)
	if width != 0 || height != 0 || rhythm == 0 {
		return nil, nil
	}
	// A population can repeat sooner than its cells: that of a glider never changes.
	window := max(4*rhythm, min(w.singles, 256))
	objects, err := takeCensus(ctx, w.world, window)
	if objects == nil || err != nil || mayMeet(objects, window) {
		return nil, err
	}

	matches := func(then *world.World) (bool, error) {
		return matchesAt(objects, then.Cells(), new(big.Int).Sub(then.Generation, w.world.Generation).Int64()), nil
	}
	replay, err := w.first(ctx, matches)
	if err != nil {
		return nil, err
	}
	defer replay.Close()
	ending := &Ending{From: replay.Generation, Population: replay.Cells().Population(), Period: big.NewInt(1)}
	for _, o := range objects {
		period := big.NewInt(int64(len(o.phases)))
		ending.Period.Mul(ending.Period, period.Div(period, new(big.Int).GCD(nil, nil, ending.Period, period)))
	}

	// Bisection misses an encounter that leaves all objects as they would have been anyway.
	gap := new(big.Int).Sub(w.world.Generation, replay.Generation).Int64()
	ending.Inferred = float64(gap)*float64(ending.Population.Int64()) > maxCheckedWork
	for matched := true; !ending.Inferred && replay.Generation.Cmp(w.world.Generation) < 0; {
		if err := replay.Jump(ctx, big.NewInt(1)); err != nil {
			return nil, err
		}
		if !matched {
			ending.From, ending.Population = replay.Generation, replay.Cells().Population()
		}
		matched, _ = matches(replay)
	}
	return ending, nil
}

// shortestPeriod returns the period of a series that holds it at least twice, or 0.
func shortestPeriod(series []int64) int64 {
	for period := 1; period <= len(series)/2; period++ {
		if slices.Equal(series[period:], series[:len(series)-period]) {
			return int64(period)
		}
	}
	return 0
}

// follow calls visit with the cells of a copy of the world at each of some generations, for as long as it returns true.
// It reports whether the cells could be listed.
func follow(ctx context.Context, w *world.World, generations int64, visit func([]cell) bool) (bool, error) {
	copied, err := later(ctx, w, 0)
	if err != nil {
		return false, err
	}
	defer copied.Close()
	for range generations {
		live, ok := cellsOf(copied.Cells())
		if !ok || !visit(live) {
			return ok, nil
		}
		if err := copied.Jump(ctx, big.NewInt(1)); err != nil {
			return false, err
		}
	}
	return true, nil
}

// takeCensus returns the objects of a world, or nil if some part does not repeat within the window.
func takeCensus(ctx context.Context, w *world.World, window int64) ([]*object, error) {
	owner := map[cell]*object{}
	ok, err := follow(ctx, w, window+1, func(live []cell) bool {
		for _, c := range live {
			owner[c] = nil
		}
		return true
	})
	if !ok {
		return nil, err
	}
	objects := group(owner)

	open := len(objects)
	_, err = follow(ctx, w, window+1, func(live []cell) bool {
		for _, o := range objects {
			if !o.closed {
				o.phases = append(o.phases, nil)
			}
		}
		for _, c := range live {
			if o := owner[c]; !o.closed {
				o.phases[len(o.phases)-1] = append(o.phases[len(o.phases)-1], c)
			}
		}
		for _, o := range objects {
			if !o.closed && o.close(w.Alternates()) {
				open--
			}
		}
		return open > 0
	})
	if open > 0 || err != nil {
		return nil, err
	}
	return objects, nil
}

// group gives places that are within two cells of each other to the same object.
func group(owner map[cell]*object) (objects []*object) {
	for start, taken := range owner {
		if taken != nil {
			continue
		}
		o := new(object)
		objects, owner[start] = append(objects, o), o
		for todo := []cell{start}; len(todo) > 0; {
			c := todo[len(todo)-1]
			todo = todo[:len(todo)-1]
			for i := range int64(25) {
				near := cell{c.x + i%5 - 2, c.y + i/5 - 2}
				if other, ok := owner[near]; ok && other == nil {
					owner[near], todo = o, append(todo, near)
				}
			}
		}
	}
	return objects
}

// close reports whether the newest phase is the first one again, and if so drops it.
func (o *object) close(evenOnly bool) bool {
	period := len(o.phases) - 1
	first, last := o.phases[0], o.phases[period]
	if period == 0 || len(first) == 0 || len(first) != len(last) || evenOnly && period%2 == 1 {
		return false
	}
	dx, dy := last[0].x-first[0].x, last[0].y-first[0].y
	if slices.EqualFunc(first, last, func(a, b cell) bool { return b == cell{a.x + dx, a.y + dy} }) {
		o.phases, o.dx, o.dy, o.closed = o.phases[:period], dx, dy, true
	}
	return o.closed
}

// matchesAt reports whether f is the objects as they are some generations after the census, or before it.
func matchesAt(objects []*object, f field.Field, generations int64) bool {
	live, listed := cellsOf(f)
	unmatched := make(map[cell]struct{}, len(live))
	for _, c := range live {
		unmatched[c] = struct{}{}
	}
	for _, o := range objects {
		period := int64(len(o.phases))
		phase := (generations%period + period) % period
		laps := (generations - phase) / period
		for _, c := range o.phases[phase] {
			before := len(unmatched)
			if delete(unmatched, cell{c.x + laps*o.dx, c.y + laps*o.dy}); len(unmatched) == before {
				return false
			}
		}
	}
	return listed && len(unmatched) == 0
}

// A course is a box that holds an object at all times, as it moves at a steady speed.
type course struct {
	low, high, speed [2]float64
	period           int64
}

func (o *object) course(origin cell) course {
	period := float64(len(o.phases))
	c := course{speed: [2]float64{float64(o.dx) / period, float64(o.dy) / period}, period: int64(period)}
	c.low, c.high = [2]float64{math.Inf(1), math.Inf(1)}, [2]float64{math.Inf(-1), math.Inf(-1)}
	for t, phase := range o.phases {
		for _, live := range phase {
			for axis, at := range [2]int64{live.x - origin.x, live.y - origin.y} {
				place := float64(at) - c.speed[axis]*float64(t)
				c.low[axis], c.high[axis] = min(c.low[axis], place), max(c.high[axis], place)
			}
		}
	}
	return c
}

// mayMeet reports whether any two objects could come within reach of each other after the window.
func mayMeet(objects []*object, window int64) bool {
	courses := make([]course, len(objects))
	for i, o := range objects {
		courses[i] = o.course(objects[0].phases[0][0])
	}
	for i, a := range courses {
		if a.speed == [2]float64{} {
			continue // all the places of two objects that stay put were seen, and are apart
		}
		for j, b := range courses {
			if i != j && a.mayMeet(b, window) {
				return true
			}
		}
	}
	return false
}

func (a course) mayMeet(b course, window int64) bool {
	if a.speed == b.speed && a.period*b.period/gcd(a.period, b.period) <= window {
		return false // they were seen in every combination of phases
	}
	const reach = 2.5 // cells interact at a distance of 2 and not at 3; the half absorbs rounding
	from, until := float64(window), math.Inf(1)
	for axis, speed := range a.speed {
		speed -= b.speed[axis]
		near, far := b.low[axis]-a.high[axis]-reach, b.high[axis]-a.low[axis]+reach
		if speed == 0 && (near > 0 || far < 0) {
			return false
		} else if speed != 0 {
			from, until = max(from, min(near/speed, far/speed)), min(until, max(near/speed, far/speed))
		}
	}
	return from <= until
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
