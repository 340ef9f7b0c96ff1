package identify

import (
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/life/life/fate"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/study/objects"
	"github.com/life/life/internal/world"
)

// A gun or a puffer is known by comparing two generations that are a period apart: see [objects.Difference]. That is
// only a guess at first. A filter may let one glider pass and take the next, so the engine runs on until each
// oscillator has been in all its phases, and the comparison must still come out the same.

// A trial holds one generation, to compare later ones with.
type trial struct {
	*Watcher
	now     *world.World
	cells   []objects.Cell
	ash     *objects.Ash
	isEarly bool                // a period has held, but something has yet to meet
	best    *objects.Difference // for the least period that has held
}

// findSource looks for a gun or a puffer whose period divides lap, or one of its first few multiples.
func (w *Watcher) findSource(ctx context.Context, now *world.World, lap, multiples int64) error {
	live, ok, err := w.list(now.Cells())
	window := w.affordable(objects.ShortWindow, 8*int64(len(live)))
	if !ok || window == 0 {
		return err
	}
	t := trial{Watcher: w, now: now, cells: slices.Clone(live)}
	t.ash = w.finder.Find(ctx, t.cells, w.clock(now), window)
	holds := func(period int64) (bool, error) { return t.holds(ctx, period) }
	w.tried = w.ageOf(now)
	multiples = max(w.affordable(multiples, 16*window*int64(len(t.ash.Rest))), 1)
	for multiple := int64(1); multiple <= multiples && !t.isEarly; multiple++ {
		if ok, err := holds(multiple * lap); err != nil {
			return err
		} else if ok {
			period, err := leastDivisor(multiple*lap, holds)
			if err != nil || period > objects.MaxRhythm {
				return err
			}
			populations, err := Populations(ctx, now, t.cells, period, new(int64(math.MaxInt64)))
			if err == nil {
				w.found.Apgcode = t.best.Code(populations)
				w.found.Name = objects.Name(w.rule, w.found.Apgcode)
			}
			return err
		}
	}
	return nil
}

// holds reports whether the pattern is a gun or a puffer with some period. If so, that is what the watcher has found.
func (t *trial) holds(ctx context.Context, period int64) (bool, error) {
	const minWork = 1 << 20
	const minProof, maxProof = 256, 1 << 20 // generations
	later, err := t.cellsAfter(ctx, nil, period)
	if later == nil {
		return false, err
	}
	// To follow a list of cells takes some dozens of times as long as the engine does.
	maxWork := min(max(int64(len(t.cells))*min(t.tried, maxFindWork)/8, minWork), maxFindWork/16)
	d := t.ash.Compare(ctx, t.cells, later[0], period, maxWork)
	if d == nil {
		return false, nil
	}
	moves := d.DX != 0 || d.DY != 0
	product := t.tally(d.After.Objects(ctx), d.Before.Objects(ctx))
	// What a gun makes must leave. Else it is a part, such as a boat that one glider makes and the next takes away.
	if len(product) == 0 || slices.ContainsFunc(product, func(o fate.Object) bool { return o.Count <= 0 || !moves && o.Directions == nil }) {
		return false, nil
	}

	bystanders, generation := d.Bystanders(), t.clock(t.now)
	if idle := bystanders.At(nil, generation); len(idle) > 0 {
		without, err := t.cellsAfter(ctx, idle, period)
		if without == nil || !slices.Equal(without[0], objects.Minus(later[0], bystanders.At(nil, generation+period), 0, 0)) {
			return false, err
		}
	}
	theirs, _, _ := bystanders.Period()
	common := new(big.Int).GCD(nil, nil, theirs, big.NewInt(period))
	periods := field.AtMost(theirs.Div(theirs, common), maxProof) // after which all phases have come round
	if periods > max(maxProof/period, 2) {
		return false, nil
	}
	elapsed := max(periods+1, minProof/period) * period
	pair, err := t.cellsAfter(ctx, nil, elapsed, period)
	if pair == nil || !d.Holds(pair[0], pair[1], elapsed) {
		return false, err
	}
	if t.found == nil { // else this has been asked for a multiple of the period
		if at, found := d.Encounter(ctx, elapsed); found {
			t.encounter, t.isEarly = at, true
			return false, nil
		}
	}

	t.best = d
	t.found = &fate.Identity{
		Kind: fate.Gun, Period: big.NewInt(period), Objects: product, Inferred: true,
		Generation: new(big.Int).Set(t.now.Generation), Population: big.NewInt(int64(len(t.cells))),
	}
	if id := t.found; moves {
		id.Kind, id.DX, id.DY = fate.Puffer, big.NewInt(d.DX), big.NewInt(d.DY)
		id.Speed = speed(id.DX, id.DY, id.Period)
	}
	return true, nil
}

// cellsAfter runs a copy of the trial's generation, without the cells of removed. It returns the cells after each of
// some jumps, or nil if they become too many to list.
func (t *trial) cellsAfter(ctx context.Context, removed []objects.Cell, jumps ...int64) (lists [][]objects.Cell, err error) {
	later, err := t.now.Clone(t.now.Budget())
	if err != nil {
		return nil, err
	}
	defer later.Close()
	if err := later.Write(field.Clear, new(big.Int), new(big.Int), objects.Spans(removed)); err != nil {
		return nil, err
	}
	for _, generations := range jumps {
		if err := jump(ctx, later, confirming, generations); err != nil {
			return nil, err
		}
		live, ok, err := t.list(later.Cells())
		if !ok {
			return nil, err
		}
		lists = append(lists, slices.Clone(live))
	}
	return lists, nil
}
