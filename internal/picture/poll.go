package picture

import (
	"math/big"
	"math/bits"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/sys/mem"
)

// A poll counts the live cells in each pixel of a zoomed-out picture, and chooses the state that the pixel shows.
//
// That is always the state of one of its cells, and if a state has more than half of them, it is that one. Under
// History and Super, live cells come before any number of trails.
type poll struct {
	counts []float32 // of the live cells, as in a mesh
	states []uint8   // if the rule has more than two

	inLayer []float32 // the counts of one state, or of one plane
	leads   []float32 // the cells that each pixel's state has
	guesses []uint8   // the state that has most of each pixel's cells, if any has
}

// fewStates are always counted one by one.
const fewStates = 8

// take polls the bins of a mesh. The legend is nil under a rule of two states.
func (p *poll) take(f field.Field, m field.Mesh, l *legend) {
	pixels := m.Width() * (len(m.Rows) - 1)
	p.counts = zeroed(p.counts, pixels)
	m.Bins = p.counts
	if l == nil {
		f.Count(&m)
		return
	}
	p.states = zeroed(p.states, pixels)
	states := min(len(l.colours), 1<<f.Planes()) - 1
	if states > fewStates && isWorthScanning(f, states) {
		if bounds, near := field.RectOf(f.Bounds()); near {
			f.Count(&m)
			p.guess(f, m, l)
			p.confirm(f, field.NewTally(&m), bounds, l)
			return
		}
	}
	p.leads = zeroed(p.leads, pixels)
	for state := range uint8(states) {
		p.count(f, m, state+1, l)
	}
}

// isWorthScanning reports whether to look at every live cell is quicker than to count some states one by one. A tree
// counts whole squares at once, and the ranks of a huge board count side by side.
func isWorthScanning(f field.Field, states int) bool {
	cellsPerState := int64(1 << 28)
	if _, isTree := quad.TreeOf(f); isTree {
		cellsPerState = 1 << 20
	}
	return f.Population().Cmp(big.NewInt(int64(states)*cellsPerState)) <= 0
}

func zeroed[T any](old []T, length int) []T {
	s := mem.Resized(old, length)
	clear(s)
	return s
}

// countLayer returns the bins of a layer, which are good until the next call.
func (p *poll) countLayer(f field.Field, m field.Mesh, layer field.Layer) []float32 {
	p.inLayer = zeroed(p.inLayer, len(p.counts))
	m.Layer, m.Bins = layer, p.inLayer
	f.Count(&m)
	return p.inLayer
}

// count adds the cells of one state, and gives it the pixels in which it is the commonest so far. A field can do that
// for any number of cells, but each state takes a pass over all of it.
func (p *poll) count(f field.Field, m field.Mesh, state uint8, l *legend) {
	rank := l.rank(state)
	for i, count := range p.countLayer(f, m, field.InState(state)) {
		if count == 0 {
			continue
		}
		p.counts[i] += count
		if leader := l.rank(p.states[i]); rank > leader || rank == leader && count > p.leads[i] {
			p.states[i], p.leads[i] = state, count
		}
	}
}

// guess lets each bit of a pixel's state go by the majority of its live cells. That takes only a pass for each plane, and
// finds any state that has more than half of them. In an even mix it may give a state that no cell has.
func (p *poll) guess(f field.Field, m field.Mesh, l *legend) {
	p.guesses = zeroed(p.guesses, len(p.counts))
	for plane := range f.Planes() {
		share := float32(0.5)
		if plane == 0 && l.oddFirst {
			share = 0
		}
		for i, count := range p.countLayer(f, m, field.Plane(plane)) {
			var bit uint8 // which spares a branch that cannot be predicted
			if count > share*p.counts[i] {
				bit = 1
			}
			p.guesses[i] |= bit << plane
		}
	}
}

// confirm gives each pixel its guess if one of its cells has that state, and else the state of its first cell.
func (p *poll) confirm(f field.Field, t *field.Tally, bounds field.Rect, l *legend) {
	seen, width, planes := bounds.Intersect(t.Extent()), len(t.Cols)-1, f.Planes()
	row, column, lastY := 0, 0, int64(-1)
	for chunk := range field.Chunks(f, seen.Window()) {
		if chunk.Y != lastY {
			column, lastY = 0, chunk.Y
		}
		for seen.Y+chunk.Y >= t.Rows[row+1] {
			row++
		}
		left := seen.X + chunk.X
		for rest := chunk.Live(planes); rest != 0; {
			for left+int64(bits.TrailingZeros64(rest)) >= t.Cols[column+1] {
				column++
			}
			beyond := ^uint64(0) << uint64(t.Cols[column+1]-left)
			pixel, inside := row*width+column, rest&^beyond
			rest &= beyond
			guess, shown := p.guesses[pixel], p.states[pixel]
			if shown != 0 && (shown == guess || guess == 0) {
				continue
			}
			if l.rank(guess) > 0 {
				inside &= chunk.Planes[0]
			}
			if inside&chunk.InState(planes, guess) != 0 {
				p.states[pixel] = guess
			} else if shown == 0 && inside != 0 {
				p.states[pixel], _ = chunk.Alike(planes, inside)
			}
		}
	}
}

// rank is higher for a state that must show in a pixel, however few cells it has.
func (l *legend) rank(state uint8) uint8 {
	if l.oddFirst {
		return state % 2
	}
	return 0
}
