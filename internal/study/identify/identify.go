// Package identify finds out what a pattern is, or what becomes of it.
//
// The pattern runs in its own engine, in epochs that double in length. Each starts with some single steps, and goes on
// in strides at the engine's full speed. Three things are looked for:
//
//   - A cycle of the whole pattern, on any grid and of any size, by fingerprints. See cycle.go.
//   - Objects that never meet, once the population repeats. A pattern that throws off gliders has no cycle. See settle.go.
//   - A gun or a puffer, once the population grows along a line. See growth.go.
//
// The generation from which an ending holds is then found by bisection from a snapshot of the start. So the whole costs a
// few runs of the pattern, and its memory does not grow with their length.
package identify

import (
	"cmp"
	"context"
	"fmt"
	"math/big"

	"github.com/life/life/cells"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/world"
)

// The kinds of pattern.
const (
	StillLife  = "still life"
	Oscillator = "oscillator"
	Spaceship  = "spaceship"
	Dies       = "dies"
	Settles    = "settles"
	Gun        = "gun"
	Puffer     = "puffer"
	Unknown    = "unknown"
)

// A Result is what a pattern is. Each field after the first three is there only where it applies.
type Result struct {
	Kind    string
	Initial *big.Int  // the population at the start
	Bounds  cells.Box // at the start
	*Ending
	Speed, Apgcode string
	Name           string  // if it is well known
	Objects        []Tally // what is left; of a gun or a puffer, what each period adds
	Profile        *Profile
	Reason         string // why it is unknown
}

// An Ending is how a pattern goes on for ever.
type Ending struct {
	From       *big.Int // the first generation from which it holds; of a gun or a puffer, the one at which it was seen
	Population *big.Int // at that generation
	Period     *big.Int
	DX, DY     *big.Int // the move in one period, of a pattern that repeats as a whole or of a puffer; else nil
	Inferred   bool     // see [Result.Evidence]
}

// DefaultLimit is enough generations for nearly all small patterns.
const DefaultLimit = 50_000

const (
	maxLimit = 1 << 60
	// A pattern that grows beyond both of these is given up.
	giveUpCells, giveUpGrowth = 1 << 20, 16
)

// Identify looks for a period, or a generation of settling, of up to limit generations. It runs the world forth and back,
// and leaves it as it was.
func Identify(ctx context.Context, w *world.World, limit *big.Int) (Result, error) {
	watcher, err := Watch(ctx, w)
	if err != nil {
		return Result{}, err
	}
	defer watcher.Close()
	watcher.owns, watcher.limit, watcher.given = true, field.AtMost(limit, maxLimit), w.Generation
	initial, bounds := watcher.world.Cells().Population(), watcher.world.Cells().Bounds()
	r, err := watcher.search(ctx, initial)
	if err := cmp.Or(watcher.world.Restore(watcher.start), err); err != nil {
		return Result{}, err
	}
	r.Initial, r.Bounds = initial, bounds
	return r, nil
}

func (w *Watcher) search(ctx context.Context, initial *big.Int) (Result, error) {
	tooMany := field.Plus(new(big.Int).Mul(initial, big.NewInt(giveUpGrowth)), giveUpCells)
	ending, err := w.glance(ctx, initial)
	for weighed := int64(0); ending == nil && err == nil && !w.isOver(w.age); {
		age := w.ageOf(w.world)
		if age-weighed > age/8 {
			if now := w.world.Cells().Population(); now.Cmp(tooMany) > 0 {
				return Result{Kind: Unknown, Reason: fmt.Sprintf("it has grown to %v cells by generation %v", now, w.world.Generation)}, nil
			}
			weighed = age
		}
		if age < w.age {
			_, err = w.world.Advance(ctx, big.NewInt(w.age-age))
		} else {
			ending, err = w.Look(ctx)
		}
	}
	switch {
	case err != nil:
		return Result{}, err
	case w.source != nil:
		return *w.source, nil
	case ending == nil && w.trend.seen >= max(w.limit, 1):
		return Result{Kind: Unknown, Reason: w.trend.String()}, nil
	case ending == nil && w.onPlane && !w.listable:
		reason := "it does not repeat within %d generations, and is too large or too far out to be split into objects"
		return Result{Kind: Unknown, Reason: fmt.Sprintf(reason, w.limit)}, nil
	case ending == nil || ending.From.Cmp(field.Plus(w.first, w.limit)) > 0:
		return Result{Kind: Unknown, Reason: fmt.Sprintf("it neither repeats nor settles within %d generations", w.limit)}, nil
	}
	return w.describe(ctx, ending)
}

// describe takes a world at the first generation of its ending.
func (w *Watcher) describe(ctx context.Context, e *Ending) (r Result, err error) {
	r.Ending = e
	switch {
	case e.Population.Sign() == 0 && (e.Period.Int64() == 1 || w.world.Alternates()):
		r.Kind = Dies
		return r, nil
	case e.DX == nil || e.From.Cmp(w.given) > 0:
		r.Kind = Settles
	case e.DX.Sign() != 0 || e.DY.Sign() != 0:
		r.Kind, r.Speed = Spaceship, speed(e.DX, e.DY, e.Period)
	case e.Period.Cmp(big.NewInt(1)) == 0:
		r.Kind = StillLife
	default:
		r.Kind = Oscillator
	}
	if r.Objects, err = w.objects(ctx, e); err != nil || r.Kind == Settles {
		return r, err
	}
	return r, w.portray(ctx, &r)
}
