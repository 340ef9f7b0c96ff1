package identify

import (
	"cmp"
	"context"
	"math/big"

	"github.com/life/life/fate"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/world"
)

// A Watcher looks at a running world now and then, until it knows the ending. An age is the generations since it began.
type Watcher struct {
	lister
	goal
	world    *world.World
	unmarked bool // world is the watcher's own copy, without the markings of the one that it was given
	start    *world.Snapshot
	first    *big.Int   // the generation of the start
	given    *big.Int   // the one that was asked about. See [world.World.Unmarked] for why first may be the next
	home     field.Rect // the bounds of the start

	age int64 // at the next look
	epoch
	marks   []mark
	counted int64          // the most single steps that an epoch has counted
	tried   int64          // the age at which a source was last looked for
	failed  int            // the last rhythm for which none was found
	found   *fate.Identity // a copy may find it before the world gets there
}

// A mark is the population at some age.
type mark struct{ age, population int64 }

// Watch starts to watch a world. It keeps a copy of it. Under History and Super it goes by the live cells and the walls,
// since a trail would pass for growth.
func Watch(ctx context.Context, w *world.World) (*Watcher, error) {
	unmarked, err := w.Unmarked(ctx)
	if err != nil {
		return nil, err
	}
	watcher := &Watcher{world: cmp.Or(unmarked, w), unmarked: unmarked != nil, given: w.Generation, goal: goal{limit: maxLimit}}
	watcher.lister, watcher.first = newLister(watcher.world), watcher.world.Generation
	if box := watcher.world.Cells().Bounds(); !box.Empty() {
		const frameBytes = 1024 // of the stack, for each level of a tree that is counted
		err = watcher.room.Take("measuring a pattern this wide", frameBytes*int64(max(box.X.BitLen(), box.Y.BitLen())))
		watcher.home, _ = field.RectOf(box)
	}
	if err == nil {
		watcher.start, err = watcher.world.Snapshot()
	}
	if err != nil {
		watcher.Close()
		return nil, err
	}
	return watcher, nil
}

// Close frees the copy.
func (w *Watcher) Close() {
	if w.start != nil {
		w.start.Close()
	}
	w.close()
	if w.unmarked {
		w.world.Close()
	}
}

// Next returns the generation at which [Watcher.Look] must be called, or nil if there is no further look.
func (w *Watcher) Next() *big.Int {
	if w.found == nil && w.isOver() {
		return nil
	}
	return field.Plus(w.first, w.age)
}

func (w *Watcher) isOver() bool { return w.last && (w.age > w.end || w.stride == 0) }

// Look returns the ending, or nil if it is not known yet or the world has yet to reach it.
func (w *Watcher) Look(ctx context.Context) (*fate.Identity, error) {
	err := jump(ctx, w.world, "", w.age-w.ageOf(w.world)) // nobody else steps an unmarked copy
	if w.found == nil && err == nil && w.stride > 0 {
		_, err = w.recognise(ctx, w.world)
	}
	if w.found == nil && err == nil && w.age >= w.end && !w.last {
		w.plan()
		err = w.probe(ctx)
	}
	switch {
	case err != nil || ctx.Err() != nil:
		return nil, cmp.Or(err, ctx.Err())
	case w.found != nil && w.age == w.ageOf(w.world):
		return w.found, nil
	case w.found != nil: // the next look is where the copy found it
	case w.stride > 0 && w.age < w.end:
		w.age = min(w.age+w.stride, w.end)
	default:
		w.age = max(w.end, w.age+1)
	}
	return nil, nil
}
