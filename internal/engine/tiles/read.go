package tiles

import (
	"cmp"
	"iter"
	"math/big"
	"math/bits"
	"slices"

	"github.com/life/life/cells"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/kernel"
)

func (p place) rect() field.Rect { return field.Rect{X: p.x * side, Y: p.y * side, W: side, H: side} }

// part returns the rectangle around some of a tile's columns and rows, of which each has a bit.
func (p place) part(columns, rows uint64) field.Rect {
	left, top := int64(bits.TrailingZeros64(columns)), int64(bits.TrailingZeros64(rows))
	return field.Rect{X: p.x*side + left, Y: p.y*side + top, W: int64(bits.Len64(columns)) - left, H: int64(bits.Len64(rows)) - top}
}

// within yields the tiles that reach into r, in no order.
func (e *Engine) within(r field.Rect) iter.Seq[ref] {
	return func(yield func(ref) bool) {
		left, _ := split(r.X)
		top, _ := split(r.Y)
		if (float64(r.W)/side+2)*(float64(r.H)/side+2) < float64(e.count)/4 { // quicker to look them up
			for y := top; y*side < r.Y+r.H; y++ {
				for x := left; x*side < r.X+r.W; x++ {
					if found := *e.slot(place{x, y}); found != 0 && !yield(found) {
						return
					}
				}
			}
			return
		}
		for found := range e.all() {
			if !e.tiles.S[found].rect().Intersect(r).Empty() && !yield(found) {
				return
			}
		}
	}
}

func (e *Engine) all() iter.Seq[ref] {
	return func(yield func(ref) bool) {
		for i := range e.around.S {
			if e.around.S[i][self] != 0 && !yield(ref(i)) {
				return
			}
		}
	}
}

// layer returns a layer of a tile, where it lies or else merged into room.
func (e *Engine) layer(r ref, l field.Layer, room *kernel.Tile) *kernel.Tile {
	first, end := l.Among(e.planes)
	planes := e.now(r)[first:end]
	if len(planes) == 1 {
		return &planes[0]
	}
	*room = planes[0]
	for _, plane := range planes[1:] {
		for i, word := range plane {
			room[i] |= word
		}
	}
	for p := 0; p < len(planes) && l.OfOneState(); p++ {
		for i, word := range planes[p] {
			room[i] &= word ^ uint32(l.Flip(p))
		}
	}
	return room
}

// row returns the cells of one of a tile's own rows, from the lowest bit.
func (e *Engine) row(t *kernel.Tile, y int64) uint64 {
	return uint64(t[e.order[(margin+y)%32]%32] >> margin)
}

// Planes implements [field.Field].
func (e *Engine) Planes() int { return e.planes }

// Population implements [field.Field].
func (e *Engine) Population() *big.Int {
	var room kernel.Tile
	n := 0
	for r := range e.all() {
		for t, i := e.layer(r, field.Live, &room), 0; i < len(t); i += 2 {
			n += bits.OnesCount64(uint64(t[i]) | uint64(t[i+1])<<32)
		}
	}
	return big.NewInt(int64(n))
}

func (e *Engine) bounds() (bounds field.Rect) {
	var room kernel.Tile
	for r := range e.all() {
		whole := e.tiles.S[r].rect()
		if whole.Intersect(bounds) == whole {
			continue
		}
		var columns, lines uint64
		for t, y := e.layer(r, field.Live, &room), int64(0); y < side; y++ {
			columns, lines = columns|e.row(t, y), lines|min(e.row(t, y), 1)<<y
		}
		bounds = bounds.Union(e.tiles.S[r].part(columns, lines))
	}
	return bounds
}

// Bounds implements [field.Field].
func (e *Engine) Bounds() cells.Box { return e.bounds().Box() }

// Checksum implements [field.Field].
func (e *Engine) Checksum() field.Sum { return field.SumOf(e, e.bounds()) }

// Scan implements [field.Field].
func (e *Engine) Scan(w field.Window) iter.Seq[field.Span] {
	window := w.Near()
	type found struct {
		place
		ref ref
	}
	return func(yield func(field.Span) bool) {
		var sorted []found
		for r := range e.within(window) {
			if !e.empty(r) {
				sorted = append(sorted, found{e.tiles.S[r].place, r})
			}
		}
		slices.SortFunc(sorted, func(a, b found) int { return cmp.Or(cmp.Compare(a.y, b.y), cmp.Compare(a.x, b.x)) })
		var room kernel.Tile
		var words []uint64
		for len(sorted) > 0 {
			top, n := sorted[0].y*side, 1
			for n < len(sorted) && sorted[n].y == sorted[0].y {
				n++
			}
			for y := max(top, window.Y); y < min(top+side, window.Y+window.H); y++ {
				for rest := sorted[:n]; len(rest) > 0; { // one span for each run of tiles that touch
					first, live := rest[0].x, uint64(0)
					words = append(words[:0], 0)
					for at := uint(0); len(rest) > 0 && rest[0].x == first+int64(at/side); at, rest = at+side, rest[1:] {
						row := e.row(e.layer(rest[0].ref, w.Layer, &room), y-top)
						words[at/64] |= row << (at % 64)
						if at%64+side >= 64 {
							words = append(words, row>>(64-at%64))
						}
						live |= row
					}
					if live != 0 && !yield(field.Span{X: first * side, Y: y, Bits: words}.Clipped(window).Moved(-window.X, -window.Y)) {
						return
					}
				}
			}
			sorted = sorted[n:]
		}
	}
}

// Count implements [field.Field].
func (e *Engine) Count(m *field.Mesh) {
	tally := field.NewTally(m)
	var room kernel.Tile
	var rows [side]uint64
	for r := range e.within(tally.Extent()) {
		t := e.layer(r, m.Layer, &room)
		if *t == (kernel.Tile{}) {
			continue
		}
		for y := range rows {
			rows[y] = e.row(t, int64(y))
		}
		whole := e.tiles.S[r].rect()
		tally.AddRows(whole.X, whole.Y, rows[:], 1)
	}
}

// Err implements [field.Field].
func (e *Engine) Err() error { return nil }
