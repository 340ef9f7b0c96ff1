package identify

import (
	"context"
	"math"
	"math/big"

	"github.com/life/life/cells"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/study/objects"
	"github.com/life/life/internal/world"
)

// A Watcher looks at a running world now and then, until it knows the ending.
type Watcher struct {
	lister
	world *world.World
	// unmarked is set if world is the watcher's own copy, without the markings of the one that it was given.
	unmarked bool
	start    *world.Snapshot
	first    *big.Int   // the generation of the start
	home     field.Rect // its bounds

	// Only [Identify] sets these.
	owns  bool     // the world may be taken back
	given *big.Int // the generation that was asked about. See [world.World.Unmarked] for why first may be the next
	limit int64

	age int64 // generations since the start, at the next look
	epoch
	seen        map[fingerprint]int64 // ages, in this epoch
	populations []int64               // at its single steps
	place       *world.Snapshot       // at its start, or nil

	ash    *objects.Ash // if that is what proved the ending
	source *Result      // if it is a gun or a puffer
	trend  trend        // if it grows like one, and is none
}

// A mark is the population at some age.
type mark struct{ age, population int64 }

// Watch starts to watch a world. It keeps a copy of it. Under History and Super it goes by the live cells and the walls,
// since a trail would pass for growth.
func Watch(ctx context.Context, w *world.World) (*Watcher, error) {
	unmarked, err := w.Unmarked(ctx)
	if err != nil {
		return nil, err
	} else if unmarked == nil {
		return watch(w)
	}
	watcher, err := watch(unmarked)
	if err != nil {
		unmarked.Close()
		return nil, err
	}
	watcher.unmarked = true
	return watcher, nil
}

func watch(w *world.World) (*Watcher, error) {
	l, box := newLister(w), w.Cells().Bounds()
	if err := l.room.Take("measuring a pattern this wide", measuringBytes(box)); err != nil {
		l.close()
		return nil, err
	}
	start, err := w.Snapshot()
	if err != nil {
		l.close()
		return nil, err
	}
	home, _ := field.RectOf(box)
	return &Watcher{lister: l, world: w, start: start, home: home, first: w.Generation, limit: maxLimit}, nil
}

// measuringBytes returns the memory that it takes to count a tree: a frame of the stack for each level.
func measuringBytes(b cells.Box) int64 {
	if b.Empty() {
		return 0
	}
	return 1024 * int64(max(b.X.BitLen(), b.Y.BitLen()))
}

// Close frees the copy.
func (w *Watcher) Close() {
	w.release()
	w.start.Close()
	w.close()
	if w.unmarked {
		w.world.Close()
	}
}

// Next returns the generation at which [Watcher.Look] must be called, or nil if there is no further look.
func (w *Watcher) Next() *big.Int {
	if w.isOver(w.age) { // beyond all ages that it can count
		return nil
	}
	return field.Plus(w.first, w.age)
}

// Look returns the ending, or nil if it is not known yet.
func (w *Watcher) Look(ctx context.Context) (ending *Ending, err error) {
	if err := jump(ctx, w.world, "", w.age-w.ageOf(w.world)); err != nil { // nobody else steps an unmarked copy
		return nil, err
	}
	if step := w.age - w.from; w.prints > 0 && step >= w.prints && (step%w.prints == 0 || w.age == w.end) {
		ending, err = w.recognise(ctx)
	}
	if ending == nil && err == nil && w.age >= w.end && !w.last {
		w.plan()
		err = w.holdPlace()
	}
	if ending == nil && err == nil && w.age-w.from < w.counts {
		ending, err = w.count(ctx)
	}
	if ending == nil && err == nil && w.age-w.from < w.prints {
		ending, err = w.recognise(ctx)
	}
	if ending != nil || err != nil {
		return ending, err
	}
	next := w.after(w.age)
	if next > w.age+1 {
		err = w.resume()
	}
	w.age = next
	return nil, err
}

// holdPlace keeps a tree for [Watcher.resume].
func (w *Watcher) holdPlace() (err error) {
	w.release()
	switch _, isTree := quad.TreeOf(w.world.Cells()); {
	case !w.owns || w.last:
	case w.rushes: // HashLife learns a pattern best from its start
		return w.world.Restore(w.start)
	case isTree:
		w.place, err = w.world.Snapshot()
	}
	return err
}

// resume takes the single steps back. They are HashLife's worst case, and would count against it in the choice of
// an engine for the strides.
func (w *Watcher) resume() error {
	defer w.release()
	if w.place == nil {
		return nil
	}
	return w.world.Restore(w.place)
}

func (w *Watcher) release() {
	if w.place != nil {
		w.place.Close()
		w.place = nil
	}
}

// count notes the population. Now and then it looks for a rhythm in that, and for its cause.
func (w *Watcher) count(ctx context.Context) (*Ending, error) {
	const fewest = 16
	w.populations = append(w.populations, field.AtMost(w.world.Cells().Population(), math.MaxInt32))
	n := len(w.populations)
	if int64(n) < w.counts && (n < fewest || n&(n-1) != 0) {
		return nil, nil
	}
	rhythm := objects.Rhythm(w.populations)
	if rhythm == 0 && w.flat && (!w.spreads || w.from >= w.limit) && int64(n) == w.counts {
		// The periods of a few oscillators can have a multiple that is too long to see.
		ending, _, err := w.settled(ctx, min(w.age/16, maxFindWork/16/w.finder(0).Work(w.population)))
		return ending, err
	}
	if rhythm == 0 || rhythm == w.tried {
		return nil, nil
	}
	w.tried = rhythm
	var gain int64
	for i := range rhythm {
		gain += w.populations[i+rhythm] - w.populations[i]
	}
	switch {
	case gain == 0: // a population can repeat sooner than its cells: that of a glider never changes
		ending, _, err := w.settled(ctx, max(4*int64(rhythm), int64(math.Sqrt(float64(w.age))), 16))
		return ending, err
	case gain > 0 && w.owns:
		return w.grown(ctx, int64(rhythm), gain/int64(rhythm))
	}
	return nil, nil
}
