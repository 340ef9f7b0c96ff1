package format

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/mem"
)

// A run is live cells side by side.
type run struct{ x, y, length int64 }

// A runList holds the cells of a file that gives them in any order, within a store's budget.
type runList struct {
	x, y   *big.Int // the point that the runs are measured from; nil for the origin
	planes [field.MaxPlanes]planeRuns
	budget *mem.Budget
	err    error // the budget is spent, and nothing more is added
}

type planeRuns struct {
	runs []run
	room mem.Array[run] // holds them
}

// add takes cells of state 1.
func (l *runList) add(x, y, length int64) { l.addTo(0, x, y, length) }

func (l *runList) addTo(plane int, x, y, length int64) {
	p := &l.planes[plane]
	count := len(p.runs)
	if count > 0 && p.runs[count-1].y == y && p.runs[count-1].x+p.runs[count-1].length == x {
		p.runs[count-1].length += length
		return
	}
	if count == len(p.room.S) && l.err == nil {
		l.err = p.room.Resize(l.budget, count+count/4+256)
	}
	if l.err == nil {
		p.room.S[count], p.runs = run{x, y, length}, p.room.S[:count+1]
	}
}

// spans yields the runs of each plane by rows from the top down. They may overlap.
func (l *runList) spans(yield func(field.Span) bool) {
	s := &Spanner{yield: yield}
	for plane, p := range l.planes {
		slices.SortFunc(p.runs, func(a, b run) int { return cmp.Or(cmp.Compare(a.y, b.y), cmp.Compare(a.x, b.x)) })
		for _, r := range p.runs {
			s.Paint(r.x, r.y, r.length, 1<<plane)
		}
		s.flush()
	}
}

func (l *runList) free() {
	for plane := range l.planes {
		l.planes[plane].room.Free(l.budget)
	}
}

// setRuns has the cells read by a function that adds them to a list, in any order.
func (d *Decoder) setRuns(read func(*runList) error) {
	d.setTree(func(s *quad.Store) (*quad.Tree, error) {
		list := &runList{budget: s.Budget()}
		defer list.free()
		err := read(list)
		if err != nil || list.err != nil {
			return nil, cmp.Or(err, list.err)
		}
		x, y := state.Frame{X: list.x, Y: list.y}.Corner()
		return s.Build(x, y, list.spans)
	})
}
