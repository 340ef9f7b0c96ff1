package world

import (
	"context"
	"math/big"
	"time"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/spell"
	"github.com/life/life/rule"
)

func bounded(g rule.Grid) bool {
	width, height := g.Size()
	return width != 0 || height != 0
}

// extent returns the cells of a bounded grid. An unbounded direction reaches as far as ordinary integers do.
func extent(g rule.Grid) field.Rect {
	side := func(size int64) int64 {
		if size == 0 {
			return 2*field.Reach - 8
		}
		return size
	}
	width, height := g.Size()
	return field.Centred(side(width), side(height))
}

// fenced runs a bounded grid on the plane's engines: a tube, or a board that is mostly empty.
//
// A pattern that is n cells clear of every edge cannot notice one for n generations. A pattern that touches an edge
// goes one generation at a time: copies of its edge cells are set just outside, and all outside is cleared afterwards.
type fenced struct {
	*plane
	grid rule.Grid
}

type cell struct{ x, y int64 }

// Advance implements [Engine].
func (f fenced) Advance(ctx context.Context, limit *big.Int) (*big.Int, error) {
	live, _ := field.RectOf(f.Bounds())
	grid := extent(f.grid)
	if live.Empty() {
		return f.plane.Advance(ctx, limit)
	}
	if gap := min(live.X-grid.X, live.Y-grid.Y, grid.X+grid.W-live.X-live.W, grid.Y+grid.H-live.Y-live.H); gap > 0 {
		return f.plane.Advance(ctx, big.NewInt(field.AtMost(limit, gap)))
	}

	err := f.setAll(f.copies(f.ring(grid.Grown(-1), 1)), true)
	var n *big.Int
	if err == nil {
		n, err = f.plane.Advance(context.WithoutCancel(ctx), big.NewInt(1))
	}
	if clearErr := f.setAll(f.ring(grid, 2), false); err == nil {
		err = clearErr
	}
	return n, err
}

// ring returns the live cells outside r that are within depth of it.
func (f fenced) ring(r field.Rect, depth int64) (found []cell) {
	all := r.Grown(depth)
	for _, side := range []field.Rect{
		{X: all.X, Y: all.Y, W: all.W, H: depth}, {X: all.X, Y: r.Y + r.H, W: all.W, H: depth},
		{X: all.X, Y: all.Y, W: depth, H: all.H}, {X: r.X + r.W, Y: all.Y, W: depth, H: all.H},
	} {
		for span := range f.Scan(side.Window()) {
			for x := range span.Cells() {
				found = append(found, cell{side.X + x, side.Y + span.Y})
			}
		}
	}
	return found
}

// copies returns the places outside the grid that stand for some of its edge cells. Each is beside a cell that
// is itself a neighbour of the edge cell, across the seam.
func (f fenced) copies(edge []cell) (places []cell) {
	grid := extent(f.grid)
	across := func(c cell, visit func(outside, inside cell)) {
		for i := range int64(9) {
			if x, y := c.x+i%3-1, c.y+i/3-1; !grid.Holds(x, y) {
				if insideX, insideY, ok := f.grid.Locate(x, y); ok {
					visit(cell{x, y}, cell{insideX, insideY})
				}
			}
		}
	}
	for _, c := range edge {
		across(c, func(_, neighbour cell) {
			across(neighbour, func(outside, inside cell) {
				if inside == c && (len(places) == 0 || places[len(places)-1] != outside) {
					places = append(places, outside)
				}
			})
		})
	}
	return places
}

func (f fenced) setAll(places []cell, alive bool) error {
	var x, y big.Int
	for _, c := range places {
		if err := f.Set(x.SetInt64(c.x), y.SetInt64(c.y), alive); err != nil {
			return err
		}
	}
	return nil
}

// considerDense moves a finite board to the dense engine once the sparse ones have become slower than that would be.
func (w *World) considerDense(generations *big.Int, elapsed time.Duration) {
	board, finite := format.Board(w.Rule.Grid())
	if !finite || w.sparse == nil || w.options.Engine != Auto {
		return
	}
	w.sparseTime += elapsed
	w.sparseGenerations += spell.Approximately(generations)
	perGeneration := float64(board.W) * float64(board.H) / w.circuit.CellsPerSecond() / float64(w.Threads)
	if w.sparseTime.Seconds() < max(0.01, 20*perGeneration) { // moving costs about as much as 20 generations
		return
	}
	slower := w.sparseTime.Seconds() > perGeneration*w.sparseGenerations
	if w.sparseTime, w.sparseGenerations = 0, 0; !slower {
		return
	}
	if dense, err := w.newBoard(); err == nil { // without the memory it stays where it is
		dense.Add(func(yield func(field.Span) bool) {
			for span := range w.engine.Scan(board.Window()) {
				if !yield(span.Moved(board.X, board.Y)) {
					return
				}
			}
		})
		w.Close()
		w.engine = dense
	}
}
