package format

import (
	"cmp"
	"math/big"
	"math/bits"
	"slices"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/mem"
)

// A Spanner gathers runs of live cells, which come in reading order, into spans. The planes take turns, row by row.
type Spanner struct {
	yield   func(field.Span) bool
	stopped bool // yield wants no more
	x, y    int64
	length  int64               // up to the last live cell
	used    uint8               // the planes that have a live cell
	bits    [][spanWords]uint64 // by plane, for as many as have been met
}

const (
	spanWords = 256
	spanCells = 64 * spanWords
	// maxGap is the number of dead cells at which a new span is cheaper than carrying them along.
	maxGap = 256
)

// run takes cells of state 1.
func (s *Spanner) run(x, y, length int64) { s.Paint(x, y, length, 1) }

// Paint takes length cells of one state, from (x, y) to the right.
func (s *Spanner) Paint(x, y, length int64, state uint8) {
	if length > spanCells/4 {
		s.flush()
		for ; state != 0; state &= state - 1 {
			s.emit(field.Span{X: x, Y: y, Run: length, Plane: bits.TrailingZeros8(state)})
		}
		return
	}
	at := s.extend(x, y, length, state)
	for ; state != 0; state &= state - 1 {
		field.Fill(s.bits[bits.TrailingZeros8(state)][:], at, length)
	}
}

// word takes up to 64 cells of state 0 or 1, with the leftmost in the lowest bit.
func (s *Spanner) word(x, y int64, cells uint64) {
	if cells == 0 {
		return
	}
	dead := bits.TrailingZeros64(cells)
	cells >>= dead
	at := s.extend(x+int64(dead), y, int64(bits.Len64(cells)), 1)
	s.bits[0][at/64] |= cells << (at % 64)
	if rest := cells >> (64 - at%64); rest != 0 {
		s.bits[0][at/64+1] |= rest
	}
}

// states takes cells side by side, with a byte for each.
func (s *Spanner) states(x, y int64, states []uint8) {
	s.flush()
	for span := range field.SpansOfBytes(states, len(states), bits.Len8(slices.Max(states)), false) {
		s.emit(span.Moved(x, y))
	}
}

// extend makes room for some cells in the planes of a state, if need be in a new span. It returns their place.
func (s *Spanner) extend(x, y, length int64, state uint8) (at int64) {
	at = x - s.x
	if y != s.y || at < 0 || at > s.length+maxGap || at+length > spanCells || s.length == 0 {
		s.flush()
		s.x, s.y, at = x, y, 0
	}
	for len(s.bits) < bits.Len8(state) {
		s.bits = append(s.bits, [spanWords]uint64{})
	}
	s.used, s.length = s.used|state, max(s.length, at+length)
	return at
}

func (s *Spanner) emit(span field.Span) { s.stopped = s.stopped || !s.yield(span) }

func (s *Spanner) flush() {
	for ; s.used != 0; s.used &= s.used - 1 {
		plane := bits.TrailingZeros8(s.used)
		words := s.bits[plane][:field.Words(s.length)]
		s.emit(field.Span{X: s.x, Y: s.y, Bits: words, Plane: plane})
		clear(words)
	}
	s.length = 0
}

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
