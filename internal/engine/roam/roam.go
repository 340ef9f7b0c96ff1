// Package roam runs the plane on the dense engine: on a box around the pattern, which it replaces before the pattern
// can notice an edge. That is several times as fast as the tiles, and takes less memory, for as long as nearly
// all of the box is busy, as in a young soup or under an explosive rule.
package roam

import (
	"context"
	"errors"
	"iter"
	"math"
	"math/big"
	"slices"

	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/engine/dense"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/kernel/asm"
)

// Kind returns the engine's kind, with code for machine m. To users it is the dense engine.
func Kind(m asm.Machine) engine.Kind {
	return engine.Kind{
		Name:    dense.Name,
		Pricing: engine.PerCell,
		Check: func(s engine.Spec) error {
			if field.Bounded(s.Grid()) || s.Automaton().Alternates() {
				return errors.New("a box can roam only on the plane, and only if the background does not alternate")
			}
			return nil
		},
		New: func(s engine.Spec) (engine.Engine, error) {
			r := &roamer{spec: s, kernel: kernel.For(m, s.Rule)}
			return r, r.Restore(field.Nothing{})
		},
		Estimate: func(s engine.Spec, size engine.Size) engine.Cost {
			k := kernel.For(m, s.Rule)
			shape := shapeAround(size.Bounds, k)
			cost := dense.Estimate(shape, k, s)
			// Something flies off most patterns, at up to half the speed of light, and outgrows the box again and again.
			generations := float64(shape.Held.H-size.Bounds.H) / float64(k.Reach)
			cost.Seconds += reboxSeconds * cost.Bytes / generations
			return cost
		},
	}
}

// A roamer is the engine, with its present box.
type roamer struct {
	*dense.Board
	spec    engine.Spec
	kernel  *kernel.Kernel
	safe    int64   // generations in which the pattern cannot reach an edge
	earlier float64 // the work on the boxes before this one
}

// reboxSeconds is the work of replacing the box, for each of its bytes.
const reboxSeconds = 6e-9

// leastMargin is the number of dead cells at an edge below which the box is replaced, unless the rule reaches further.
const leastMargin = 16

// shapeAround returns a box with room to grow. Its width suits the vectors, and recurs, so that its code is compiled once.
func shapeAround(live field.Rect, k *kernel.Kernel) dense.Shape {
	// The cells to spare take time in each generation, and so does a share of the next box. For a pattern that spreads
	// at half the speed of light, the sum is least with this much room.
	reboxGenerations := reboxSeconds * float64(k.Planes) / 8 / k.CellSeconds()
	w, h, reach := float64(live.W), float64(live.H), int64(k.Reach)
	room := math.Sqrt(reboxGenerations*float64(reach)*w*h/(w+h+1)) / 2
	box := live.Grown(max(4*leastMargin, reach*3/2, leastMargin+int64(room)))
	spare := -box.W & 127
	if k.Wide() {
		spare = k.SweepWidth(box.W) - box.W
	}
	box.X, box.W = box.X-spare/2, box.W+spare
	return dense.Shape{Held: box, Owned: box}
}

// rebox replaces the board by one around some rectangle, and fills it.
func (r *roamer) rebox(live field.Rect, fill func(*dense.Board) error) error {
	board, err := dense.New(shapeAround(live, r.kernel), r.kernel, r.spec)
	if err != nil {
		return err
	}
	if err := fill(board); err != nil {
		board.Close()
		return err
	}
	if r.Board != nil {
		r.earlier = r.Status().Work
		r.Close()
	}
	r.Board, r.safe = board, 0
	return nil
}

func (r *roamer) Status() engine.Status {
	s := r.Board.Status()
	s.Work += r.earlier
	return s
}

func (r *roamer) Restore(from field.Field) error {
	live, near := field.RectOf(from.Bounds())
	if !near {
		return engine.ErrFar
	}
	if r.Board != nil { // its memory may be needed
		r.Close()
	}
	return r.refit(live, from)
}

// refit replaces the board by one around some cells.
func (r *roamer) refit(live field.Rect, from field.Field) error {
	return r.rebox(live, func(b *dense.Board) error { return engine.Pour(b, from) })
}

func (r *roamer) Sow(soup field.Soup) error {
	live, _ := field.RectOf(r.Bounds())
	return r.rebox(live.Union(soup.Rect), func(b *dense.Board) error { return errors.Join(engine.Pour(b, r.Board), b.Sow(soup)) })
}

// Write implements [engine.Engine]. It leaves out the spans that are outside the box: see [engine.Unwritten].
func (r *roamer) Write(op field.Op, x, y *big.Int, spans iter.Seq[field.Span]) error {
	box := field.Window{X: new(big.Int).Sub(big.NewInt(r.Owned.X), x), Y: new(big.Int).Sub(big.NewInt(r.Owned.Y), y), W: r.Owned.W, H: r.Owned.H}.Near()
	var outside engine.Unwritten
	r.safe = 0
	err := r.Board.Write(op, x, y, func(yield func(field.Span) bool) {
		for span := range spans {
			switch live := span.Bounds(); {
			case live.Empty():
			case live.Intersect(box) != live:
				span.Bits = slices.Clone(span.Bits)
				outside = append(outside, span)
			case !yield(span.Clipped(box)):
				return
			}
		}
	})
	if err == nil && len(outside) > 0 {
		return outside
	}
	return err
}

func (r *roamer) Advance(ctx context.Context, request engine.Request) (*big.Int, error) {
	for r.safe == 0 {
		live, _ := field.RectOf(r.Bounds())
		if live.Empty() {
			return new(big.Int).Set(request.Limit), nil
		}
		box := r.Owned
		margin := min(live.X-box.X, live.Y-box.Y, box.X+box.W-live.X-live.W, box.Y+box.H-live.Y-live.H)
		if margin >= max(leastMargin, int64(r.kernel.Reach)) {
			r.safe = margin / int64(r.kernel.Reach)
		} else if err := r.refit(live, r.Board); err != nil {
			return nil, err
		}
	}
	request.Limit = big.NewInt(field.AtMost(request.Limit, r.safe))
	n, err := r.Board.Advance(ctx, request)
	if err == nil {
		r.safe -= n.Int64()
	}
	return n, err
}
