package picture

import (
	"math/big"
	"slices"

	"github.com/life/life/internal/field"
)

// A poll counts the live cells in each pixel of a zoomed-out picture, and chooses the state that the pixel shows.
//
// That is always the state of one of its cells, and if a state has more than half of them, it is that one. Under
// History and Super, live cells come before any number of trails.
type poll struct {
	counts []float32 // of the live cells, as in a mesh
	states []uint8   // if the rule has more than two

	leads   []float32 // the votes that each pixel's state has, or has to spare
	ofState []float32 // the counts of one state
}

const (
	fewStates = 8       // that are always counted one by one
	passCells = 1 << 20 // that can vote in about the time that it takes to count one state
)

// take polls the bins of a mesh. The legend is nil under a rule of two states.
func (p *poll) take(f field.Field, m field.Mesh, l *legend) {
	pixels := m.Width() * (len(m.Rows) - 1)
	p.counts = zeroed(p.counts, pixels)
	m.Bins = p.counts
	if l == nil {
		f.Count(&m)
		return
	}
	p.states, p.leads = zeroed(p.states, pixels), zeroed(p.leads, pixels)
	states := min(len(l.colours), 1<<f.Planes()) - 1
	if states > fewStates && f.Population().Cmp(big.NewInt(int64(states)*passCells)) <= 0 {
		if bounds, near := field.RectOf(f.Bounds()); near {
			f.Count(&m)
			p.vote(f, field.NewTally(&m), bounds, l)
			return
		}
	}
	for state := range uint8(states) {
		p.count(f, m, state+1, l)
	}
}

func zeroed[T any](old []T, length int) []T {
	s := slices.Grow(old[:0], length)[:length]
	clear(s)
	return s
}

// count adds the cells of one state, and gives it the pixels in which it is the commonest so far. A field can do that
// for any number of cells, but each state takes a pass over all of it.
func (p *poll) count(f field.Field, m field.Mesh, state uint8, l *legend) {
	p.ofState = zeroed(p.ofState, len(p.counts))
	m.Layer, m.Bins = field.InState(state), p.ofState
	f.Count(&m)
	rank := l.rank(state)
	for i, count := range p.ofState {
		if count == 0 {
			continue
		}
		p.counts[i] += count
		if leader := l.rank(p.states[i]); rank > leader || rank == leader && count > p.leads[i] {
			p.states[i], p.leads[i] = state, count
		}
	}
}

// vote chooses among any number of states in one pass over the cells, by Boyer and Moore's majority vote: cells of
// different states cancel each other, and the state that is left wins.
func (p *poll) vote(f field.Field, t *field.Tally, bounds field.Rect, l *legend) {
	seen, width, row := bounds.Intersect(t.Extent()), len(t.Cols)-1, 0
	column, lastY := 0, int64(-1)
	for run := range field.StateRuns(f, seen.Window()) {
		if run.Y != lastY {
			column, lastY = 0, run.Y
		}
		for seen.Y+run.Y >= t.Rows[row+1] {
			row++
		}
		for x, end := seen.X+run.X, seen.X+run.X+run.Length; x < end; x = t.Cols[column+1] {
			if x >= t.Cols[column+1] {
				next, _ := slices.BinarySearch(t.Cols[column+1:], x+1)
				column += next
			}
			p.cast(row*width+column, run.State, float32(min(end, t.Cols[column+1])-x), l)
		}
	}
}

// cast gives a state some votes in a pixel.
func (p *poll) cast(pixel int, state uint8, votes float32, l *legend) {
	switch rank, leader := l.rank(state), l.rank(p.states[pixel]); {
	case rank < leader:
	case rank > leader:
		p.states[pixel], p.leads[pixel] = state, votes
	case state == p.states[pixel]:
		p.leads[pixel] += votes
	case votes > p.leads[pixel]:
		p.states[pixel], p.leads[pixel] = state, votes-p.leads[pixel]
	default:
		p.leads[pixel] -= votes
	}
}

// rank is higher for a state that must show in a pixel, however few cells it has.
func (l *legend) rank(state uint8) uint8 {
	if l.oddFirst {
		return state % 2
	}
	return 0
}
