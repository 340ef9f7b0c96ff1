package identify

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/study/objects"
)

// A gun or a puffer is known by comparing two generations that are a period apart. Each is divided into free objects,
// which will never meet anything that is there, and the source, which is all else. The two sources must be the same cell
// for cell, and the objects that the later one has more are the product. A gun that fires at a distant block has no
// such period, since all its gliders belong to the source.

// A trial holds the present generation, to compare later ones with.
type trial struct {
	*Watcher
	before  *objects.Ash
	window  int64 // for which objects are followed
	loosens bool
	alike   bool // the last generation that was tried had a rest of as many cells
}

// A trend is a population that grows along a line.
type trend struct {
	rhythm, gain int64
	seen, tried  int64 // the ages at which it last was, and a source was last looked for
}

func (t trend) String() string {
	return fmt.Sprintf("its population grows by %.3g a generation, with a rhythm of %d, but it is not one gun, or one puffer of separate objects",
		float64(t.gain)/float64(t.rhythm), t.rhythm)
}

// grown returns the ending if a pattern whose population has a rhythm, and gains some cells in it, is a gun or a puffer.
func (w *Watcher) grown(ctx context.Context, rhythm, gain int64) (*Ending, error) {
	if w.trend.rhythm == rhythm && w.trend.gain == gain && w.age < 8*w.trend.tried && (w.age < w.limit || w.trend.tried >= w.limit) {
		w.trend.seen = w.age
		return nil, nil
	}
	w.trend = trend{rhythm, gain, w.age, w.age}
	// A source may come back reflected, and so have the same population twice in a period.
	ending, err := w.findSource(ctx, rhythm, 2*rhythm, 4*rhythm, 3*rhythm)
	if ending != nil {
		w.source.Apgcode = objects.LinearCode(w.populations)
		w.source.Name = w.finder(0).Name(w.source.Apgcode)
	}
	return ending, err
}

// gun returns the ending if a pattern whose first box has come back after a lap is a gun. The rhythm of the population
// is a multiple of the periods of both a gun and its ships, and can be too long to find.
func (w *Watcher) gun(ctx context.Context, lap int64) (*Ending, error) {
	if lap < minSingles {
		return nil, nil
	}
	return w.findSource(ctx, lap)
}

// findSource returns the ending if there is a source whose period divides one of some laps.
func (w *Watcher) findSource(ctx context.Context, laps ...int64) (*Ending, error) {
	const short, long = 16, 256 // windows, for the periods of the products
	population := int(field.AtMost(w.world.Cells().Population(), maxListedCells))
	first := w.affordable(short, 8*population)
	err := (&trial{Watcher: w, window: first}).run(ctx, laps)
	if second := w.affordable(min(laps[0], long), 8*population); w.source == nil && err == nil && second > first {
		err = (&trial{Watcher: w, window: second}).run(ctx, laps)
	}
	if w.source == nil || err != nil {
		return nil, err
	}
	return w.source.Ending, nil
}

// run sets the source, if it finds one. It loosens the ash only if it must.
func (t *trial) run(ctx context.Context, laps []int64) error {
	live, ok, err := t.list(t.world.Cells())
	if !ok || t.window == 0 {
		return err
	}
	if t.before, err = t.finder(0).Find(ctx, live, t.clock(t.age), t.window); err != nil || len(t.before.Rest) == 0 {
		return err
	}
	if err := t.search(ctx, laps); t.source != nil || err != nil {
		return err
	}
	if !t.loosen(t.before) {
		return nil
	}
	t.loosens = true
	return t.search(ctx, laps)
}

// loosen reports whether that could be afforded.
func (t *trial) loosen(ash *objects.Ash) bool {
	work := t.finder(0).Work(int64(len(ash.Rest))) * t.window
	if work > objects.MaxOrbitCells || t.hold(listedBytes*work) != nil {
		return false
	}
	ash.Loosen()
	return true
}

// search sets the source, if there is one.
func (t *trial) search(ctx context.Context, laps []int64) error {
	holds := func(period int64) (bool, error) { return t.holds(ctx, period) }
	for _, lap := range laps {
		ok, err := holds(lap)
		if ok {
			_, err = leastDivisor(lap, holds)
		}
		if ok || err != nil || !t.alike {
			return err
		}
	}
	return nil
}

// holds reports whether the source comes back after some generations, and if so notes it.
func (t *trial) holds(ctx context.Context, period int64) (bool, error) {
	after, err := t.ashAfter(ctx, period)
	t.alike = after != nil && len(after.Rest) == len(t.before.Rest)
	if !t.alike {
		return false, err
	}
	dx, dy, same := objects.Shift(t.before.Rest, after.Rest)
	if !same || len(after.Rest) == 0 || t.rule.Triangular() && (dx+dy)%2 != 0 {
		return false, nil
	}
	source, free, err := t.before.Source(ctx, dx, dy, period)
	if err != nil {
		return false, err
	}
	laterSource, laterFree, err := after.Source(ctx, dx, dy, period)
	if x, y, same := objects.Shift(source, laterSource); !same || x != dx || y != dy || err != nil {
		return false, err
	}
	// What lay idle for the window may yet be a part, such as a boat that one glider makes and the next takes away. So
	// what was free must still be there, and what a gun adds must leave.
	t.expected = free.At(t.expected, t.clock(t.age+period))
	if slices.ContainsFunc(t.expected, func(c objects.Cell) bool { return objects.StateAt(t.live, c.X, c.Y) != c.State }) {
		return false, nil
	}
	product := counts{}.add(laterFree.Objects(), 1).add(free.Objects(), -1).tallies()
	moves := dx != 0 || dy != 0
	if len(product) == 0 || slices.ContainsFunc(product, func(t Tally) bool { return t.Count <= 0 || !moves && t.Headings == nil }) {
		return false, nil
	}

	e := &Ending{From: t.world.Generation, Population: t.world.Cells().Population(), Period: big.NewInt(period), Inferred: true}
	t.source = &Result{Kind: Gun, Ending: e, Objects: product}
	if moves {
		e.DX, e.DY = big.NewInt(dx), big.NewInt(dy)
		t.source.Kind, t.source.Speed = Puffer, speed(e.DX, e.DY, e.Period)
	}
	return true, nil
}

// ashAfter returns the ash of some generations on, or nil if that would take too long.
func (t *trial) ashAfter(ctx context.Context, generations int64) (*objects.Ash, error) {
	later, err := t.world.Clone(t.world.Budget())
	if err != nil {
		return nil, err
	}
	defer later.Close()
	if err := jump(ctx, later, confirming, generations); err != nil {
		return nil, err
	}
	live, ok, err := t.list(later.Cells())
	if !ok {
		return nil, err
	}
	ash, err := t.finder(1).Find(ctx, live, t.clock(t.age+generations), t.window)
	if err != nil || t.loosens && !t.loosen(ash) {
		return nil, err
	}
	return ash, nil
}
