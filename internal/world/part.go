package world

import (
	"cmp"
	"context"
	"fmt"
	"math/big"

	"github.com/life/life/cells"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/rule"
)

// Part returns the cells in box, where they lie but on the plane, at generation 0 and without the notes.
func (w *World) Part(ctx context.Context, box cells.Box) (Pattern, error) {
	part, err := w.blank().edited(func(s *quad.Store) (*quad.Tree, error) {
		if tree, isTree := quad.TreeOf(w.Cells()); isTree {
			return s.Cropped(ctx, tree, box)
		}
		window, _ := field.WindowOf(field.Overlap(box, w.Cells().Bounds())) // only a tree can be larger
		return s.Build(window.X, window.Y, field.Spans(w.Cells(), window))
	})
	return part, cmp.Or(w.Cells().Err(), err)
}

// blank returns a pattern with the world's rule and memory limit, and nothing else.
func (w *World) blank() Pattern {
	return Pattern{meta: state.Meta{Rule: w.Rule.On(rule.Plane())}, limit: w.options.Memory}
}

// SoupIn returns a pattern like [World.Part]'s, in which some share of the cells of box are in one live state.
func (w *World) SoupIn(box cells.Box, density float64, seed uint64, live uint8) (Pattern, error) {
	soup := field.Soup{Rect: field.Rect{W: box.Width.Int64(), H: box.Height.Int64()}, Density: density, Seed: seed}
	spans := func(yield func(field.Span) bool) {
		for plane := range field.SetBits(uint64(live)) {
			for span := range field.OnPlane(plane, soup.Spans(soup.Rect)) {
				if !yield(span) {
					return
				}
			}
		}
	}
	return w.blank().edited(func(s *quad.Store) (*quad.Tree, error) { return s.Build(box.X, box.Y, spans) })
}

// KeptUnder returns the present pattern without the cells whose states rule r lacks.
func (w *World) KeptUnder(r rule.Rule) (Pattern, error) {
	const mostCells = 1 << 28 // it looks at each
	window, isNear := field.WindowOf(w.Cells().Bounds())
	if population := w.Cells().Population(); !isNear || population.Cmp(big.NewInt(mostCells)) > 0 {
		return Pattern{}, fmt.Errorf("%s cells are too many, or too far apart, to clear those", spell.Count(population))
	}
	runs := func(yield func(field.StateRun) bool) {
		field.StateRuns(w.Cells(), window)(func(run field.StateRun) bool { return int(run.State) >= r.States() || yield(run) })
	}
	blank := Pattern{meta: w.Meta, limit: w.options.Memory}
	kept, err := blank.edited(func(s *quad.Store) (*quad.Tree, error) { return s.Build(window.X, window.Y, field.SpansOf(runs)) })
	return kept, cmp.Or(w.Cells().Err(), err)
}

// Place combines the world's cells with those of p, as [Mix] does. If the memory runs out, some of p may have been placed.
func (w *World) Place(ctx context.Context, m quad.Mix, p Pattern) error {
	p, err := p.withStatesOf(ctx, w.Rule)
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return err
	}
	// To write spans costs by the pattern's cells, and to mix trees by the distinct squares of both.
	const fewLeaves = 1 << 12
	tree := p.Tree()
	bounds, isNear := field.RectOf(field.OnGrid(w.Rule.Grid(), tree.Bounds()))
	leaves, distinct := tree.Leaves()
	if !isNear || leaves > fewLeaves+4*distinct || m != quad.Or && m != quad.Minus {
		return w.mixTrees(ctx, m, p)
	}
	if m == quad.Or {
		if err := p.checkFit(w.Rule.Grid()); err != nil {
			return err
		}
	}
	window, planes := bounds.Window(), w.Cells().Planes()
	// write applies op to a plane of the world's cells, wherever a layer of the pattern is alive.
	write := func(op field.Op, plane int, layer field.Layer) error {
		return w.Write(op, window.X, window.Y, field.OnPlane(plane, tree.Scan(window.On(layer))))
	}
	for plane := 0; plane < planes && err == nil && (m == quad.Minus || planes > 1); plane++ {
		err = write(field.Clear, plane, field.Live)
	}
	for plane := 0; plane < min(planes, tree.Planes()) && err == nil && m == quad.Or; plane++ {
		err = write(field.Set, plane, field.Plane(plane))
	}
	return err
}

// mixTrees is [World.Place] by way of a tree of the world's cells.
func (w *World) mixTrees(ctx context.Context, m quad.Mix, p Pattern) error {
	before, err := NewPattern(w.State().Source(), w.Options())
	if err != nil {
		return err
	}
	before.othersBytes = p.Tree().Bytes()
	after, err := before.mixed(ctx, m, p)
	if err != nil {
		return err
	}
	err = w.refill(w.Meta, func() error { return w.engine.Restore(after.tree) })
	if err != nil {
		_ = w.refill(w.Meta, func() error { return w.engine.Restore(before.tree) }) // there was room for that
	}
	return err
}
