package field

import (
	"iter"
	"math/big"
	"slices"
)

// Same reports whether b is a, moved by (dx, dy). It says no of cells that no window can hold.
func Same(a, b Field, dx, dy *big.Int) bool {
	box := a.Bounds()
	if box.Empty() || a.Population().Cmp(b.Population()) != 0 {
		return box.Empty() && b.Bounds().Empty()
	}
	moved := Shifted(box, dx, dy)
	here, ok := WindowOf(box)
	if !ok || !SameBox(moved, b.Bounds()) {
		return false
	}
	there, _ := WindowOf(moved)
	for plane := range a.Planes() {
		if !sameRuns(runs(a, here.On(Plane(plane))), runs(b, there.On(Plane(plane)))) {
			return false
		}
	}
	return true
}

func sameRuns(a, b iter.Seq[[]Rect]) bool {
	next, stop := iter.Pull(b)
	defer stop()
	for batch := range a {
		if other, _ := next(); !slices.Equal(batch, other) {
			return false
		}
	}
	_, more := next()
	return !more
}

// runs yields the longest runs of live cells, in batches that do not depend on how an engine cuts its spans.
func runs(f Field, w Window) iter.Seq[[]Rect] {
	return func(yield func([]Rect) bool) {
		batch := make([]Rect, 0, 1024)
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
				batch = append(batch, Rect{X: x, Y: span.Y, W: length, H: 1})
			}
		}
		yield(batch)
	}
}
