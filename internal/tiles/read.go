package tiles

import (
	"cmp"
	"iter"
	"math/big"
	"math/bits"
	"slices"

	"github.com/life/life/cells"
	"github.com/life/life/internal/field"
)

func (p place) rect() field.Rect { return field.Rect{X: p.x * side, Y: p.y * side, W: side, H: side} }

// within yields the tiles that reach into r, in no order.
func (e *Engine) within(r field.Rect) iter.Seq[ref] {
	return func(yield func(ref) bool) {
		left, _ := split(r.X)
		top, _ := split(r.Y)
		if (float64(r.W)/side+2)*(float64(r.H)/side+2) < float64(len(e.at))/4 { // quicker to look them up
			for y := top; y*side < r.Y+r.H; y++ {
				for x := left; x*side < r.X+r.W; x++ {
					if found := e.at[place{x, y}]; found != 0 && !yield(found) {
						return
					}
				}
			}
			return
		}
		for i := range e.tiles.S {
			if t := &e.tiles.S[i]; t.around[self] != 0 && !t.rect().Intersect(r).Empty() && !yield(ref(i)) {
				return
			}
		}
	}
}

func (e *Engine) all() iter.Seq[ref] { return e.within(field.Centred(4*field.Reach, 4*field.Reach)) }

// Population implements [field.Field].
func (e *Engine) Population() *big.Int {
	var n int64
	for r := range e.all() {
		n += field.Span{Bits: e.now(r)[:]}.Population()
	}
	return big.NewInt(n)
}

func (e *Engine) bounds() (bounds field.Rect) {
	for r := range e.all() {
		whole := e.tiles.S[r].rect()
		if whole.Intersect(bounds) == whole {
			continue
		}
		var columns, lines uint64
		for y, row := range e.now(r) {
			columns, lines = columns|row>>margin, lines|min(row, 1)<<y
		}
		left, top := int64(bits.TrailingZeros64(columns)), int64(bits.TrailingZeros64(lines))
		bounds = bounds.Union(field.Rect{X: whole.X + left, Y: whole.Y + top, W: int64(bits.Len64(columns)) - left, H: int64(bits.Len64(lines)) - top})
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
	return func(yield func(field.Span) bool) {
		sorted := slices.SortedFunc(e.within(window), func(a, b ref) int {
			p, q := e.tiles.S[a].place, e.tiles.S[b].place
			return cmp.Or(cmp.Compare(p.y, q.y), cmp.Compare(p.x, q.x))
		})
		word := make([]uint64, 1)
		for len(sorted) > 0 {
			first, n := e.tiles.S[sorted[0]].rect(), 1
			for n < len(sorted) && e.tiles.S[sorted[n]].y*side == first.Y {
				n++
			}
			for y := max(first.Y, window.Y); y < min(first.Y+side, window.Y+window.H); y++ {
				for _, r := range sorted[:n] {
					if word[0] = e.now(r)[y-first.Y] >> margin; word[0] == 0 {
						continue
					}
					span := field.Span{X: e.tiles.S[r].x * side, Y: y, Bits: word}
					if !yield(span.Clipped(window).Moved(-window.X, -window.Y)) {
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
	for r := range e.within(tally.Extent()) {
		whole := e.tiles.S[r].rect()
		tally.AddRows(whole.X-margin, whole.Y, e.now(r)[:], 1)
	}
}
