package identify

import (
	"context"
	"math/big"

	"github.com/life/life/fate"
	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

// The states at the single steps of an epoch are remembered by a fingerprint, and its strides are as long as those are
// many. So if the pattern has a period no longer than the epoch, some stride lands on a remembered state.

// A fingerprint is the same for a pattern wherever it has moved to.
type fingerprint struct {
	sum      field.Sum
	inverted bool
}

// recognise returns the fingerprint of a world, and looks into it if it has been seen before.
func (w *Watcher) recognise(ctx context.Context, now *world.World) (fingerprint, error) {
	f := fingerprint{inverted: now.Inverted()}
	if w.spreads {
		f.sum = field.SumOf(now.Cells(), w.home)
	} else {
		x, y := anchor(now.Cells(), now.Rule)
		f.sum = now.Cells().Checksum().Times(field.Weight(new(big.Int).Neg(x), new(big.Int).Neg(y)))
	}
	then, ok := w.seen[f]
	lap := w.ageOf(now) - then
	if !ok || lap <= 0 { // in a short epoch, the single steps may have gone further than the world
		return f, nil
	}
	if !w.spreads {
		return f, w.cycle(ctx, now, lap)
	}
	// The rhythm of a gun's population is a multiple of the periods of its ships too, and can be too long to find.
	w.stride = 0
	if lap < minSingles { // so short a period shows in the population
		return f, nil
	}
	return f, w.findSource(ctx, now, lap, 1)
}

// anchor returns the corner of the live cells along each direction in which the pattern is free to move, and else 0.
func anchor(f field.Field, r rule.Rule) (x, y *big.Int) {
	x, y = new(big.Int), new(big.Int)
	width, height := r.Grid().Size()
	if width != 0 && height != 0 {
		return x, y
	}
	if box := f.Bounds(); !box.Empty() {
		if width == 0 {
			x = box.X
		}
		if height == 0 {
			y = box.Y
		}
		switch odd := x.Bit(0) != y.Bit(0) && automaton.Of(r).Triangular(); { // among triangles, an odd move is none
		case odd && width == 0:
			x = field.Plus(x, 1)
		case odd:
			y = field.Plus(y, 1)
		}
	}
	return x, y
}

// cycle concludes the search if a world really comes back after a lap.
func (w *Watcher) cycle(ctx context.Context, replay *world.World, lap int64) (err error) {
	if replay == w.world && !w.objects { // it is not the watcher's to take back
		if replay, err = replay.Clone(replay.Budget()); err != nil {
			return err
		}
		defer replay.Close()
	}
	id, age := new(fate.Identity), w.ageOf(replay)
	holds := func(period int64) (bool, error) { return repeats(ctx, replay, period, id) }
	if ok, err := holds(lap); !ok || err != nil {
		return err
	}
	if lap > w.stride { // the cycle may have begun among the single steps, and the strides have passed over a return
		if lap, err = leastDivisor(lap, holds); err != nil {
			return err
		}
	}
	if err := replay.Restore(w.start); err != nil {
		return err
	}
	if err := w.bisect(ctx, replay, age, func() (bool, error) { return holds(lap) }); err != nil {
		return err
	}
	return w.conclude(ctx, replay, id, nil)
}

// repeats reports whether a world comes back after some generations, and if so fills in the period and the move.
func repeats(ctx context.Context, replay *world.World, period int64, id *fate.Identity) (bool, error) {
	before, err := replay.Snapshot()
	if err != nil {
		return false, err
	}
	defer before.Close()
	inverted := replay.Inverted()
	if err := jump(ctx, replay, confirming, period); err != nil {
		return false, err
	}
	x, y := anchor(before.Cells(), replay.Rule)
	laterX, laterY := anchor(replay.Cells(), replay.Rule)
	dx, dy := new(big.Int).Sub(laterX, x), new(big.Int).Sub(laterY, y)
	same, proved := sameCells(before.Cells(), replay, dx, dy)
	same = same && inverted == replay.Inverted()
	if same {
		id.Period, id.DX, id.DY, id.Inferred = big.NewInt(period), dx, dy, !proved
	}
	return same, replay.Restore(before)
}

// leastDivisor returns the least period, given a multiple of it and a test of which numbers are one. The last number to
// pass is the result.
func leastDivisor(period int64, holds func(int64) (bool, error)) (int64, error) {
	for rest, prime := period, int64(2); rest > 1; prime++ {
		if prime*prime > rest {
			prime = rest
		}
		for ok := true; rest%prime == 0; rest /= prime {
			var err error
			if ok {
				ok, err = holds(period / prime)
			}
			if err != nil {
				return 0, err
			} else if ok {
				period /= prime
			}
		}
	}
	return period, nil
}

// maxScanned bounds the cells of a tree that are compared one by one. A tree can hold more than could ever be listed.
const maxScanned = 1 << 26

// sameCells reports whether a world has some cells, moved by (dx, dy). If the cells are too many to list, it goes by their number, their
// bounds and their checksum, and the answer is not proved.
func sameCells(here field.Field, w *world.World, dx, dy *big.Int) (same, proved bool) {
	there := w.Cells()
	box, population := here.Bounds(), here.Population()
	if box.Empty() || population.Cmp(there.Population()) != 0 {
		return box.Empty() && there.Bounds().Empty(), true
	}
	if !field.SameBox(field.Shifted(box, dx, dy), there.Bounds()) {
		return false, true
	}
	room := w.Budget().NewRoom()
	defer room.Close()
	from, listable := field.WindowOf(box)
	if _, isTree := quad.TreeOf(here); listable && isTree {
		listable = population.Cmp(big.NewInt(maxScanned)) <= 0 && room.Take("comparing", 2*scanBytes(from, population.Int64())) == nil
	}
	if !listable {
		return here.Checksum().Times(field.Weight(dx, dy)) == there.Checksum(), false
	}
	return field.Same(here, there, dx, dy), true
}

// scanBytes returns the most memory that it takes to scan a tree, which lists the squares along a row at each level.
func scanBytes(w field.Window, population int64) (bytes int64) {
	const perSquare, leafSide = 32, 32
	for squares := w.W / leafSide; squares > 0; squares /= 2 {
		bytes += perSquare * min(squares, population)
	}
	return bytes
}
