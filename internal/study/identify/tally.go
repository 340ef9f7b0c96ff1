package identify

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/life/life/fate"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/study/objects"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

// tally counts the objects of more, less those of fewer. It lists them commonest first.
func (w *Watcher) tally(more, fewer []objects.Object) (all []fate.Object) {
	counts := map[objects.Object]int64{}
	for _, o := range more {
		counts[o]++
	}
	for _, o := range fewer {
		counts[o]--
	}
	byCode := map[string]*fate.Object{}
	for o, n := range counts {
		if n == 0 {
			continue
		}
		entry := cmp.Or(byCode[o.Code], &fate.Object{Apgcode: o.Code, Name: objects.Name(w.rule, o.Code)})
		byCode[o.Code] = entry
		entry.Count += n
		if way := direction(o.DX, o.DY); way != "" && entry.Directions == nil {
			entry.Directions = map[string]int64{way: n}
		} else if way != "" {
			entry.Directions[way] += n
		}
	}
	for _, entry := range byCode {
		all = append(all, *entry)
	}
	slices.SortFunc(all, func(a, b fate.Object) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Apgcode, b.Apgcode))
	})
	return all
}

// objectsOfCycle returns what a world is made of that comes back after a period. It returns nothing if that would take
// too long, or if not all of it would last on the plane.
func (w *Watcher) objectsOfCycle(ctx context.Context, replay *world.World, period int64) ([]fate.Object, error) {
	const share = maxFindWork / objects.MaxSplitWork // what is found must also be split and named
	live, ok, err := w.list(replay.Cells())
	if !ok || !w.onPlane && (w.rule.B0() || w.rule.Triangular()) {
		return nil, err
	}
	population, grid, now := int64(len(live)), replay.Rule.Grid(), w.clock(replay)
	if w.onPlane && w.affordable(period, share*population) == period {
		whole, ok := w.finder.Body(ctx, live, now, period)
		if !ok {
			return nil, ctx.Err()
		}
		return w.tally(whole.Objects(ctx), nil), nil
	}
	// Its parts may come back much sooner than the whole.
	longest := 4 * period // a spark may outlast a period
	board := field.Centred(2*field.Reach, 2*field.Reach)
	if !w.onPlane {
		var margin int64
		live, board, margin = unrolled(live, grid)
		longest = min(longest, margin/2) // the rim is cut, and what goes wrong there must not get in
	}
	if err := w.hold(listedBytes * int64(len(live))); err != nil {
		return nil, err
	}
	longest = w.affordable(longest, share*int64(len(live)))
	ash := w.finder.Find(ctx, live, now, longest)
	ash.Keep(board)
	if ash.PopulationAt(now) != population {
		return nil, nil
	}
	for t := int64(1); !w.onPlane && t < min(longest, period); t++ {
		w.expected = ash.At(w.expected, now+t)
		if slices.ContainsFunc(w.expected, func(c objects.Cell) bool { _, _, ok := grid.Locate(c.X, c.Y); return !ok }) {
			return nil, nil
		}
	}
	return w.tally(ash.Objects(ctx), nil), nil
}

// unrolled adds a margin of what lies beyond the edges of a grid to its cells, so that an object across an edge is whole.
// It also returns the part that is not margin. The margin is 0 if it would be too large.
func unrolled(live []objects.Cell, g rule.Grid) (all []objects.Cell, board field.Rect, margin int64) {
	const widest, maxPlaces = 128, 1 << 24
	around := objects.Bounds(live).Grown(widest)
	board, margin = field.Centred(g.Size()), widest
	if board.W == 0 {
		board.X, board.W = around.X, around.W
	}
	if board.H == 0 {
		board.Y, board.H = around.Y, around.H
	}
	if around.Intersect(board) == around {
		return live, board, margin
	}
	if margin = min(margin, board.W, board.H); board.W+board.H > maxPlaces/(2*margin) {
		return nil, board, 0
	}
	all, outer := slices.Clone(live), board.Grown(margin)
	for y := outer.Y; y < outer.Y+outer.H; y++ {
		for x := outer.X; x < outer.X+outer.W; x++ {
			if board.Holds(x, y) {
				x += board.W - 1
			} else if gridX, gridY, ok := g.Locate(x, y); ok && objects.StateAt(live, gridX, gridY) != 0 {
				all = append(all, objects.Cell{X: x, Y: y, State: objects.StateAt(live, gridX, gridY)})
			}
		}
	}
	objects.Sort(all)
	return all, board, margin
}

// speed spells a move per period in lowest terms, as a fraction of c, which is one cell a generation.
func speed(dx, dy, period *big.Int) string {
	common := new(big.Int).GCD(nil, nil, dx, dy)
	common.GCD(nil, nil, common, period)
	lowest := func(n *big.Int) int64 { return new(big.Int).Quo(new(big.Int).Abs(n), common).Int64() }
	long, short := max(lowest(dx), lowest(dy)), min(lowest(dx), lowest(dy))
	distance, direction := "", "orthogonal"
	if long > 1 {
		distance = fmt.Sprint(long)
	}
	if short == long {
		direction = "diagonal"
	} else if short > 0 {
		distance, direction = fmt.Sprintf("(%d,%d)", long, short), "oblique"
	}
	return strings.TrimSuffix(fmt.Sprintf("%sc/%d", distance, lowest(period)), "/1") + " " + direction
}

// direction returns the point of the compass for a move. Any that is oblique gets three letters.
func direction(dx, dy int64) string {
	across := [...]string{"W", "", "E"}[1+cmp.Compare(dx, 0)]
	down := [...]string{"N", "", "S"}[1+cmp.Compare(dy, 0)]
	switch {
	case dx == 0 || dy == 0 || dx*dx == dy*dy:
		return down + across
	case dx*dx > dy*dy:
		return across + down + across
	}
	return down + down + across
}
