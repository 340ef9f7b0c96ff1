package identify

import (
	"sync"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/study/objects"
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/internal/world"
)

const (
	maxListedCells = 1 << 21
	// The bytes that a cell takes in all the lists of a lister and its finder, with room for them to grow.
	listedBytes = 256
	// The most work, as a finder counts it, that one search for objects may take.
	maxFindWork = 1 << 27
)

// A lister holds the cells of a world as lists, which count against its memory limit.
type lister struct {
	*scratch
	onPlane bool
	room    *mem.Room
	taken   int64
}

// A scratch is the memory of a lister. A search program identifies a great many small patterns, so it is used again,
// and with it the shapes that its finder knows.
type scratch struct {
	rule           automaton.Automaton
	finder         *objects.Finder
	live, expected []objects.Cell
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

func newLister(w *world.World) lister {
	s := scratches.Get().(*scratch)
	if a := automaton.Of(w.Rule); s.rule != a || s.finder == nil {
		s.rule, s.finder = a, objects.NewFinder(a)
	}
	return lister{scratch: s, onPlane: !field.Bounded(w.Rule.Grid()), room: w.Budget().NewRoom()}
}

func (l *lister) close() {
	l.room.Close()
	scratches.Put(l.scratch)
	l.scratch = nil
}

// hold counts some bytes, unless as many have been counted before.
func (l *lister) hold(bytes int64) error {
	if bytes <= l.taken {
		return nil
	}
	err := l.room.Take("listing the pattern's cells", bytes-l.taken)
	if err == nil {
		l.taken = bytes
	}
	return err
}

// list returns the live cells, or false if they are too many or too far out. They are good until the next call.
func (l *lister) list(f field.Field) (live []objects.Cell, ok bool, err error) {
	r, near := field.RectOf(f.Bounds())
	population := field.AtMost(f.Population(), maxListedCells+1)
	if !near || population > maxListedCells {
		return nil, false, nil
	}
	if err := l.hold(listedBytes*population + scanBytes(r.Window(), population)); err != nil {
		return nil, false, err
	}
	l.live = objects.AppendCells(l.live[:0], f, r)
	return l.live, true, nil
}

// affordable returns for how many generations, up to some, a finder may follow a number of cells.
func (l *lister) affordable(generations int64, population int64) int64 {
	return min(generations, maxFindWork/l.finder.Work(population))
}
