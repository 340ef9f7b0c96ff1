package census

import (
	"context"
	"math/bits"
	"slices"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/study/objects"
)

// classify finds the objects of an arena that has a period, and of its fliers. It fails if that would take too long.
//
// It goes by the envelope: the places that are alive at some time. In most ash of two states that is small islands,
// each of which would do the same alone. Any other ash is cut into clusters that are three cells apart, and so cannot
// matter to each other. There are far more kinds of those, so more of them are new.
func (w *worker) classify(ctx context.Context, period int64) bool {
	byIslands := w.CopyWords == w.PlaneWords && w.takeAll(ctx, period, w.takeIsland)
	if !byIslands && !w.takeAll(ctx, period, w.takeCluster) {
		return false
	}
	for i := range w.fliers {
		w.found = w.appendKinds(w.found, w.fliers[i].Objects(ctx))
	}
	return true
}

// takeAll draws the envelope, and has its places taken out again for as long as that succeeds.
func (w *worker) takeAll(ctx context.Context, period int64, take func(ctx context.Context, x, y int64) bool) bool {
	w.found = w.found[:0]
	w.draw(everywhere())
	for t := range period - 1 {
		w.stepOnce(t == 0 || w.alternates)
		for i := range w.windows {
			if w.Reach(&w.windows[i]) != 0 {
				w.draw(rectOf(&w.windows[i]))
			}
		}
	}
	ok := !w.overflowed
	w.ash = append(w.ash[:0], w.pieces(everywhere())...)
	for _, p := range w.ash {
		for y := p.top; y < p.end; y++ {
			for row := &w.envelope[p.start+int(w.RowAt[y])]; *row != 0; {
				ok = ok && take(ctx, p.x+int64(bits.TrailingZeros32(*row)), y)
				if !ok {
					*row = 0
				}
			}
		}
	}
	return ok
}

// draw adds the cells that are now within r to the first plane of the envelope.
func (w *worker) draw(r field.Rect) {
	for _, p := range w.pieces(r) {
		envelope, now := w.envelope[int((p.x+margin)/side)*w.StripWords:], w.now()[p.start:]
		for _, at := range w.RowAt[p.top:p.end] {
			envelope[at] |= now[at]
		}
	}
}

// takeCluster takes the cluster that has some place.
func (w *worker) takeCluster(ctx context.Context, x, y int64) bool {
	box, _ := w.isolate(w.envelope, field.Rect{X: x, Y: y, W: 1, H: 1}, contact, rows)
	w.list = w.cellsIn(w.list, box)
	w.erase(w.envelope, box)
	w.erase(w.now(), box) // the box of a later one may hold this one
	body, ok := w.finder.Body(ctx, w.list, w.generation, objects.MaxSplitWork/int64(len(w.list)))
	if ok {
		w.found = w.appendKinds(w.found, body.Objects(ctx))
	}
	return ok
}

// An island is places of the envelope that touch, and those of them that are alive now. Each is a square of 8×8 cells,
// with a byte for each row.
type island struct{ places, alive uint64 }

// takeIsland takes the island that has some place, if it is small and does not need its neighbours.
func (w *worker) takeIsland(ctx context.Context, x, y int64) bool {
	const west, east, north, south = 0x0101010101010101, 0x8080808080808080, 0xff, 0xff << 56
	// The place is mostly the first of its island. If not, the square moves towards the rest.
	for left, top, tries := x-3, y-1, 0; tries < 6; tries++ {
		start, shift, rowAt := int(left/side)*w.StripWords, uint(margin+left%side)%32, (*[8]uint32)(w.RowAt[top:])
		read := func(layer []uint32) (square uint64) {
			west, east := layer[start:], layer[start+w.StripWords:]
			for _, at := range rowAt {
				square = square>>8 | (uint64(east[at])<<side|uint64(west[at]))>>shift<<56
			}
			return square
		}
		all, places := read(w.envelope), uint64(1)<<(8*(y-top)+x-left)
		for before := uint64(0); places != before; {
			before = places
			places = spread(spread(spread(places, all), all), all)
		}
		if places&(west|east|north|south) == 0 {
			for i, at := range rowAt {
				row := places >> (8 * i) & 0xff << shift
				w.envelope[start+w.StripWords+int(at)] &^= uint32(row >> side)
				w.envelope[start+int(at)] &^= uint32(row)
			}
			kinds := w.kindsOfIsland(ctx, island{places, read(w.now()) & places})
			w.found = append(w.found, kinds...)
			return kinds != nil
		}
		touches := func(edge uint64) int64 { return int64(min(places&edge, 1)) }
		left, top = left+touches(east)-touches(west), top+touches(south)-touches(north)
	}
	return false
}

// spread adds to some places in a square those of all that they touch.
func spread(places, all uint64) uint64 {
	places |= places<<1&0xfefefefefefefefe | places>>1&0x7f7f7f7f7f7f7f7f
	return (places | places<<8 | places>>8) & all
}

// kindsOfIsland returns the objects of an island, or nil if alone it would leave its places or not soon come back.
func (w *worker) kindsOfIsland(ctx context.Context, is island) []*kind {
	const maxPeriod = 64
	kinds, known := w.islands[is]
	if known || is.alive == 0 {
		return kinds
	}
	w.list = w.list[:0]
	for at := range field.SetBits(is.alive) {
		w.list = append(w.list, objects.Cell{X: int64(at % 8), Y: int64(at / 8), State: 1})
	}
	strays := func(c objects.Cell) bool { return uint64(c.X|c.Y) >= 8 || is.places>>(8*c.Y+c.X)&1 == 0 }
	body, stays := w.finder.Body(ctx, w.list, w.generation, maxPeriod)
	for t := int64(1); stays && t <= body.Period; t++ {
		w.list = body.AppendAt(w.list[:0], w.generation+t)
		stays = !body.Moves() && !slices.ContainsFunc(w.list, strays)
	}
	if stays {
		kinds = w.appendKinds(nil, body.Objects(ctx))
	}
	w.islands[is] = kinds
	return kinds
}
