// Package fence runs a grid with edges on an engine for the plane: a tube, a strip, or a board that is mostly empty.
//
// A pattern that is n times the rule's reach clear of every edge cannot notice one for n generations. A pattern that touches an edge
// goes one generation at a time: copies of its edge cells are set just outside, and all outside is cleared afterwards.
package fence

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/big"
	"slices"

	"github.com/life/life/cells"
	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/quad"
)

// Around returns a kind that runs any grid, given one that runs the plane.
func Around(k engine.Kind) engine.Kind {
	onPlane := k.New
	k.New = func(s engine.Spec) (engine.Engine, error) {
		e, err := onPlane(s)
		if err != nil || !field.Bounded(s.Grid()) {
			return e, err
		}
		return &fenced{Engine: e, spec: s, reach: int64(s.Automaton().Reach())}, nil
	}
	return k
}

type fenced struct {
	engine.Engine
	spec  engine.Spec
	reach int64
	work  float64

	// While the pattern touches an edge, the grid is measured from a point near the pattern, wherever along an
	// unbounded direction that may be. It ends some way beyond the pattern.
	x, y *big.Int
	grid field.Rect
}

// The work of a generation at an edge, and of each cell there.
const edgeSeconds, cellSeconds = 5e-6, 0.2e-6

// A bit is a plane of a cell.
type bit struct {
	plane int
	cell
}

type cell struct{ x, y int64 }

func (f *fenced) Status() engine.Status {
	s := f.Engine.Status()
	s.Work += f.work
	return s
}

func (f *fenced) Advance(ctx context.Context, r engine.Request) (*big.Int, error) {
	live := f.Cells().Bounds()
	if live.Empty() {
		return f.Engine.Advance(ctx, r)
	}
	width, height := f.spec.Grid().Size()
	if free := min(gap(live.X, live.Width, width), gap(live.Y, live.Height, height)) / f.reach; free > 0 {
		r.Limit = big.NewInt(field.AtMost(r.Limit, free))
		return f.Engine.Advance(ctx, r)
	}
	if err := f.anchor(live); err != nil {
		return nil, err
	}
	if _, isTree := quad.TreeOf(f.Cells()); !isTree {
		return f.stepAtEdge(ctx, r)
	}

	// A tree needs memory even to clear cells, so some may be left outside. But it costs nothing to keep and go back to.
	before, err := f.Snapshot()
	if err != nil {
		return nil, err
	}
	defer before.Close()
	n, err := f.stepAtEdge(ctx, r)
	if err != nil {
		return nil, cmp.Or(f.Restore(before.Cells()), err)
	}
	return n, nil
}

// stepAtEdge runs one generation.
func (f *fenced) stepAtEdge(ctx context.Context, r engine.Request) (*big.Int, error) {
	edge := f.ring(f.grid.Grown(-f.reach), f.reach)
	f.work += edgeSeconds + cellSeconds*float64(len(edge))
	err := f.write(field.Set, f.copies(edge))
	var n *big.Int
	if err == nil {
		r.Limit = big.NewInt(1)
		n, err = f.Engine.Advance(ctx, r)
	}
	return n, cmp.Or(f.write(field.Clear, f.ring(f.grid, 2*f.reach)), err)
}

// gap returns the number of cells between a pattern and the nearer edge, along one direction.
func gap(start, length *big.Int, side int64) int64 {
	if side == 0 {
		return math.MaxInt64
	}
	before := start.Int64() + side/2
	return min(before, side-before-length.Int64())
}

func (f *fenced) anchor(live cells.Box) error {
	if max(live.Width.BitLen(), live.Height.BitLen()) > 59 {
		return errors.New("a pattern that touches an edge of its grid can be 2^59 cells long at most")
	}
	f.x, f.y, f.grid = new(big.Int), new(big.Int), field.Centred(f.spec.Grid().Size())
	beyond := 4 * f.reach
	if f.grid.W == 0 {
		f.x, f.grid.X, f.grid.W = live.X, -beyond, live.Width.Int64()+2*beyond
	}
	if f.grid.H == 0 {
		f.y, f.grid.Y, f.grid.H = live.Y, -beyond, live.Height.Int64()+2*beyond
	}
	return nil
}

// ring returns the live bits outside r that are within depth of it. Some may come twice.
func (f *fenced) ring(r field.Rect, depth int64) (found []bit) {
	all := r.Grown(depth)
	for _, side := range []field.Rect{
		{X: all.X, Y: all.Y, W: all.W, H: depth}, {X: all.X, Y: r.Y + r.H, W: all.W, H: depth},
		{X: all.X, Y: all.Y, W: depth, H: all.H}, {X: r.X + r.W, Y: all.Y, W: depth, H: all.H},
	} {
		for span := range field.Spans(f.Cells(), field.Window{X: field.Plus(f.x, side.X), Y: field.Plus(f.y, side.Y), W: side.W, H: side.H}) {
			for x := range span.Cells() {
				found = append(found, bit{span.Plane, cell{side.X + x, side.Y + span.Y}})
			}
		}
	}
	return found
}

// copies returns the places outside the grid that stand for some of its edge cells. A seam joins both ways: the cell
// that stands for an edge cell's mirror image has such a place for its own. Near a corner there are more, one lap on.
func (f *fenced) copies(edge []bit) (places []bit) {
	frame := f.grid.Grown(f.reach)
	locate := func(outside cell) (inside cell, ok bool) {
		inside.x, inside.y, ok = f.spec.Grid().Locate(outside.x, outside.y)
		return inside, ok
	}
	for _, b := range edge {
		f.mirror(b.cell, func(image cell) {
			partner, joined := locate(image)
			if !joined {
				return
			}
			f.mirror(partner, func(image cell) {
				for i := range int64(9) {
					place := cell{image.x + (i%3-1)*f.grid.W, image.y + (i/3-1)*f.grid.H}
					if !frame.Holds(place.x, place.y) || f.grid.Holds(place.x, place.y) {
						continue
					}
					if inside, _ := locate(place); inside == b.cell {
						places = append(places, bit{b.plane, place})
					}
				}
			})
		})
	}
	return places
}

// mirror visits the images of a cell in the edges and the corners that are within its reach.
func (f *fenced) mirror(c cell, visit func(image cell)) {
	g, frame := f.grid, f.grid.Grown(f.reach)
	for _, y := range [...]int64{c.y, 2*g.Y - 1 - c.y, 2*(g.Y+g.H) - 1 - c.y} {
		for _, x := range [...]int64{c.x, 2*g.X - 1 - c.x, 2*(g.X+g.W) - 1 - c.x} {
			if frame.Holds(x, y) && !g.Holds(x, y) {
				visit(cell{x, y})
			}
		}
	}
}

func (f *fenced) write(op field.Op, bits []bit) error {
	if len(bits) == 0 {
		return nil
	}
	slices.SortFunc(bits, func(a, b bit) int {
		return cmp.Or(cmp.Compare(a.plane, b.plane), cmp.Compare(a.y, b.y), cmp.Compare(a.x, b.x))
	})
	bits = slices.Compact(bits)
	return f.spec.Budget.Retry(func() error {
		return f.Write(op, f.x, f.y, func(yield func(field.Span) bool) {
			for _, b := range bits {
				if !yield(field.Span{X: b.x, Y: b.y, Run: 1, Plane: b.plane}) {
					return
				}
			}
		})
	})
}
