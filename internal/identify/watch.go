// Package identify finds out what a pattern is, or what becomes of it.
//
// Cycles. A run is divided into epochs that double in length. Each starts with some single steps, whose states are
// remembered by a fingerprint, and goes on in strides of that many generations, at the engine's full speed. If the
// pattern has a period no longer than the epoch, some stride lands on a remembered state. The period is then confirmed
// cell for cell, and the cycle's first generation is found by bisection from a copy of the start. Memory is bounded
// however long the run.
//
// Settling. A pattern that throws off gliders never repeats as a whole. When its population has become periodic, a
// census splits it into objects that provably never meet: see census.go.
package identify

import (
	"context"
	"iter"
	"math"
	"math/big"
	"slices"

	"github.com/life/life/cells"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

// An Ending is how a pattern goes on for ever.
type Ending struct {
	From       *big.Int // the first generation from which it holds
	Population *big.Int // at that generation
	Period     *big.Int
	DX, DY     *big.Int // the move in one period, if the pattern repeats as a whole; else nil
	Inferred   bool     // From was not checked against every later generation
}

// A Watcher looks at a running world now and then, until it knows the ending.
type Watcher struct {
	world, start *world.World

	age         int64 // generations since the start, at the next look
	epochStart  int64
	epochEnd    int64
	lastEpoch   int64 // an epoch starts at this age, if it is not 0
	singles     int64 // the number of single steps in this epoch, and the length of its strides
	seen        map[fingerprint]int64
	populations []int64
}

// A fingerprint is the same for a pattern wherever it has moved to.
type fingerprint struct {
	sum      field.Sum
	inverted bool
}

const minSingles, maxSingles = 64, 4096

// Watch starts to watch a world. It keeps a copy of it.
func Watch(w *world.World) (*Watcher, error) {
	start, err := w.Clone(rule.Rule{})
	return &Watcher{world: w, start: start, seen: map[fingerprint]int64{}}, err
}

// Close frees the copy.
func (w *Watcher) Close() { w.start.Close() }

// Next returns the generation at which [Watcher.Look] must be called.
func (w *Watcher) Next() *big.Int { return field.Plus(w.start.Generation, w.age) }

// Look returns the ending, or nil if it is not known yet.
func (w *Watcher) Look(ctx context.Context) (*Ending, error) {
	now := fingerprint{w.world.Cells().Checksum(), w.world.Inverted()}
	x, y := anchor(w.world)
	now.sum = now.sum.Times(field.Weight(new(big.Int).Neg(x), new(big.Int).Neg(y)))
	if then, ok := w.seen[now]; ok {
		if ending, err := w.cycle(ctx, w.age-then); ending != nil || err != nil {
			return ending, err
		}
	}
	if w.age >= w.epochEnd {
		w.epochStart, w.epochEnd = w.age, w.age+max(w.age, 2*minSingles)
		w.singles = min(max(int64(4*math.Sqrt(float64(w.age))), minSingles), maxSingles)
		if w.age < w.lastEpoch {
			w.epochEnd = min(w.epochEnd, w.lastEpoch)
		}
		clear(w.seen)
		w.populations = w.populations[:0]
	}
	if w.age-w.epochStart >= w.singles {
		w.age += w.singles
		return nil, nil
	}
	w.seen[now], w.populations = w.age, append(w.populations, field.AtMost(w.world.Cells().Population(), math.MaxInt64))
	if int64(len(w.populations)) == w.singles {
		if ending, err := w.settled(ctx); ending != nil || err != nil {
			return ending, err
		}
	}
	w.age++
	return nil, nil
}

// anchor returns the corner of the live cells along each direction in which the pattern is free to move, and else 0.
func anchor(w *world.World) (x, y *big.Int) {
	x, y = new(big.Int), new(big.Int)
	width, height := w.Rule.Grid().Size()
	if width != 0 && height != 0 {
		return x, y
	}
	if box := w.Cells().Bounds(); !box.Empty() {
		if width == 0 {
			x = box.X
		}
		if height == 0 {
			y = box.Y
		}
	}
	return x, y
}

// later returns a copy of a world, some generations on.
func later(ctx context.Context, w *world.World, generations int64) (*world.World, error) {
	copied, err := w.Clone(rule.Rule{})
	if err != nil {
		return nil, err
	}
	if err := copied.Jump(ctx, big.NewInt(generations)); err != nil {
		copied.Close()
		return nil, err
	}
	return copied, nil
}

// cycle returns the ending if the world really has the period.
func (w *Watcher) cycle(ctx context.Context, period int64) (*Ending, error) {
	ending := &Ending{Period: big.NewInt(period)}
	repeats := func(now *world.World) (bool, error) {
		then, err := later(ctx, now, period)
		if err != nil {
			return false, err
		}
		defer then.Close()
		x, y := anchor(now)
		thenX, thenY := anchor(then)
		dx, dy := new(big.Int).Sub(thenX, x), new(big.Int).Sub(thenY, y)
		same := sameCells(now.Cells(), then.Cells(), dx, dy)
		if same {
			ending.DX, ending.DY = dx, dy
		}
		return same, nil
	}
	if ok, err := repeats(w.world); !ok || err != nil {
		return nil, err
	}
	first, err := w.first(ctx, repeats)
	if err != nil {
		return nil, err
	}
	defer first.Close()
	ending.From, ending.Population = first.Generation, first.Cells().Population()
	return ending, nil
}

// first returns the world at the first generation that passes a test, which the present one does, supposing that
// all after it do.
func (w *Watcher) first(ctx context.Context, passes func(*world.World) (bool, error)) (*world.World, error) {
	if ok, err := passes(w.start); ok || err != nil {
		if err != nil {
			return nil, err
		}
		return later(ctx, w.start, 0)
	}
	failing, err := later(ctx, w.start, 0)
	if err != nil {
		return nil, err
	}
	defer func() { failing.Close() }()
	for gap := w.age; gap > 1; {
		middle, err := later(ctx, failing, gap/2)
		if err != nil {
			return nil, err
		}
		ok, err := passes(middle)
		if ok {
			gap /= 2
		} else {
			failing, middle, gap = middle, failing, gap-gap/2
		}
		if middle.Close(); err != nil {
			return nil, err
		}
	}
	return later(ctx, failing, 1)
}

// sameCells reports whether b is a, moved by (dx, dy).
func sameCells(a, b field.Field, dx, dy *big.Int) bool {
	box := a.Bounds()
	if box.Empty() || a.Population().Cmp(b.Population()) != 0 {
		return box.Empty() && b.Bounds().Empty()
	}
	moved := cells.Box{X: new(big.Int).Add(box.X, dx), Y: new(big.Int).Add(box.Y, dy), Width: box.Width, Height: box.Height}
	here, ok := field.WindowOf(box)
	if !ok || moved.String() != b.Bounds().String() {
		return false
	}
	there, _ := field.WindowOf(moved)
	next, stop := iter.Pull(runs(b, there))
	defer stop()
	for batch := range runs(a, here) {
		if other, _ := next(); !slices.Equal(batch, other) {
			return false
		}
	}
	return true
}

// runs yields the longest runs of live cells, in batches that do not depend on how an engine cuts its spans.
func runs(f field.Field, w field.Window) iter.Seq[[]field.Rect] {
	return func(yield func([]field.Rect) bool) {
		batch := make([]field.Rect, 0, 1024)
		for span := range f.Scan(w) {
			for x, length := range span.Runs() {
				if last := len(batch) - 1; last >= 0 && batch[last].Y == span.Y && batch[last].X+batch[last].W == x {
					batch[last].W += length
					continue
				}
				if len(batch) == cap(batch) {
					if !yield(batch) {
						return
					}
					batch = batch[:0]
				}
				batch = append(batch, field.Rect{X: x, Y: span.Y, W: length, H: 1})
			}
		}
		yield(batch)
	}
}
