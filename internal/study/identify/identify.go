// Package identify finds out what a pattern is, or what becomes of it.
//
// The pattern runs in its own engine, in epochs that double in length. At the start of each, a copy takes some single
// steps. The pattern itself then goes on in strides, at the engine's full speed. Three things are looked for:
//
//   - A cycle of the whole pattern, on any grid and of any size, by fingerprints. See cycle.go.
//   - Objects that never meet, once the population repeats. A pattern that throws off gliders has no cycle. See settle.go.
//   - A gun or a puffer, once the population grows along a line, or the box that it started in repeats. See source.go.
//
// The generation from which an ending holds is then found by bisection from a snapshot of the start. So the whole costs a
// few runs of the pattern, and its memory does not grow with their length. Every limit is a count, and none is a time.
package identify

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/life/life/fate"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/study/objects"
	"github.com/life/life/internal/world"
)

// DefaultLimit is enough generations for nearly all small patterns.
const DefaultLimit = 50_000

const maxLimit = 1 << 59

// Identify looks for a period, or a generation of settling, of up to limit generations. It runs the world forth and back,
// and leaves it as it was.
func Identify(ctx context.Context, w *world.World, limit *big.Int) (fate.Identity, error) {
	const giveUpGrowth, giveUpCells = 16, 1 << 20 // a pattern that grows beyond both of these is given up
	tooMany := field.Plus(new(big.Int).Mul(w.Cells().Population(), big.NewInt(giveUpGrowth)), giveUpCells)
	id, err := search(ctx, w, goal{limit: field.AtMost(limit, maxLimit), tooMany: tooMany, objects: true, everything: true})
	if err == nil && !field.Bounded(w.Rule.Grid()) {
		id.Warning = doubtName(w, id, limit)
	}
	return id, err
}

// Settle is [Identify] for a census. It looks for no gun or puffer, makes no profile and no code of the whole, and gives
// up at maxPopulation.
func Settle(ctx context.Context, w *world.World, limit, maxPopulation int64) (fate.Identity, error) {
	return search(ctx, w, goal{limit: limit, tooMany: big.NewInt(maxPopulation), objects: true})
}

// A goal says how far a search goes, and what it is to tell beyond the period and the first generation of an ending.
type goal struct {
	limit      int64
	tooMany    *big.Int // the population beyond which it gives up
	objects    bool     // what the ending is made of
	everything bool     // also its profile, and whether the pattern is a gun or a puffer
}

func search(ctx context.Context, w *world.World, g goal) (fate.Identity, error) {
	watcher, err := Watch(ctx, w)
	if err != nil {
		return fate.Identity{}, err
	}
	defer watcher.Close()
	watcher.goal = g
	initial, bounds := watcher.world.Cells().Population(), watcher.world.Cells().Bounds()
	id, err := watcher.run(ctx)
	if err := cmp.Or(watcher.world.Restore(watcher.start), err, ctx.Err()); err != nil {
		return fate.Identity{}, err
	}
	id.InitialPopulation, id.InitialBounds = initial, bounds
	return *id, nil
}

// run takes the world from look to look, until it has an answer.
func (w *Watcher) run(ctx context.Context) (*fate.Identity, error) {
	unknown := func(format string, values ...any) (*fate.Identity, error) {
		return &fate.Identity{Kind: fate.Unknown, Reason: fmt.Sprintf(format, values...)}, nil
	}
	err := w.glance(ctx)
	for weighed := int64(0); w.found == nil && err == nil && !w.isOver(); {
		age := w.ageOf(w.world)
		if age-weighed > age/8 {
			if now := w.world.Cells().Population(); now.Cmp(w.tooMany) > 0 {
				return unknown("it has grown to %v cells by generation %v", now, w.world.Generation)
			}
			weighed = age
		}
		if age < w.age {
			_, err = w.world.Advance(ctx, big.NewInt(w.age-age))
		} else {
			_, err = w.Look(ctx)
		}
	}
	const more = "a higher limit (-n) may show"
	switch id := w.found; {
	case err != nil:
		return nil, err
	case id != nil && (id.Kind == fate.Gun || id.Kind == fate.Puffer || id.Generation.Cmp(field.Plus(w.first, w.limit)) <= 0):
		return id, nil
	case id != nil:
		return unknown("it neither repeats nor settles within %d generations; a limit (-n) of %v is enough", w.limit, new(big.Int).Sub(id.Generation, w.first))
	case w.encounter > 0:
		return unknown("%d generations are too few: something in it is on course to meet something after about %d, so %s more", w.limit, w.encounter, more)
	case w.rhythm > 0 && w.gain > 0:
		return unknown("its population grows by %.3g a generation, with a rhythm of %d, but %d generations show no gun or puffer; "+
			"%s one, unless it has several, or leaves something else than separate objects", w.gain, w.rhythm, w.limit, more)
	case w.onPlane && !w.listable:
		return unknown("it does not repeat within %d generations, and is too large or too far out to be split into objects", w.limit)
	case w.spreads && w.growth > 0:
		return unknown("it is still growing, and %d generations show no period; %s one", w.limit, more)
	}
	return unknown("it neither repeats nor settles within %d generations; %s more", w.limit, more)
}

// conclude takes the ending of a world that is at its first generation, and fills in what the goal asks for.
// If the ending was proved by its ash, that is given too.
func (w *Watcher) conclude(ctx context.Context, replay *world.World, id *fate.Identity, ash *objects.Ash) (err error) {
	id.Generation, id.Population = new(big.Int).Set(replay.Generation), replay.Cells().Population()
	w.found = id
	switch {
	case id.Population.Sign() == 0 && (id.Period.Int64() == 1 || replay.Alternates()):
		id.Kind = fate.Dies
		return nil
	case id.DX == nil || id.Generation.Cmp(w.given) > 0:
		id.Kind = fate.Settles
	case id.DX.Sign() != 0 || id.DY.Sign() != 0:
		id.Kind, id.Speed = fate.Spaceship, speed(id.DX, id.DY, id.Period)
	case id.Period.Cmp(big.NewInt(1)) == 0:
		id.Kind = fate.StillLife
	default:
		id.Kind = fate.Oscillator
	}
	if ash != nil && w.objects {
		id.Objects = w.tally(ash.Objects(ctx), nil)
	} else if w.objects {
		id.Objects, err = w.objectsOfCycle(ctx, replay, id.Period.Int64())
	}
	if err != nil || !w.everything || id.Kind == fate.Settles {
		return err
	}
	return w.portray(ctx, replay, id)
}

// doubtName returns a warning if a world is named by an apgcode, and its identity is not what that says.
func doubtName(w *world.World, id fate.Identity, limit *big.Int) string {
	if !format.IsApgcode(w.Name) {
		return ""
	}
	claim, _, _ := strings.Cut(w.Name[1:], "_")
	period, _ := strconv.ParseInt(claim[1:], 10, 64) // too many digits give the greatest number
	repeats := id.Kind == fate.StillLife || id.Kind == fate.Oscillator || id.Kind == fate.Spaceship || id.InitialPopulation.Sign() == 0
	if repeats && claim == objects.KindCode(id.Period.Int64(), id.Kind == fate.Spaceship, id.Population.Int64()) ||
		id.Kind == fate.Unknown && claim[0] != 's' && limit.Cmp(big.NewInt(period)) < 0 {
		return ""
	}
	return fmt.Sprintf("its name says that it is one %s, but under %.120v it is not; a code does not tell its rule, so give that too",
		objects.Describe(w.Name), w.Rule)
}
