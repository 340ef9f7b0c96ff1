package player

import (
	"context"
	"image"
	"math/big"

	"github.com/life/life/cells"
	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

// A float is a pattern that hangs from the pointer, by its cell (0, 0).
type float struct {
	pattern world.Pattern
	box     cells.Box // that is outlined around it
	stays   bool      // after it is placed
	release func()    // its memory
	drawn   []Samples
	drawnAt lens
}

// A lens is all that the picture of a float depends on.
type lens struct {
	zoom  int
	size  image.Point
	theme *picture.Theme
	grid  rule.Grid
}

// Float hangs pattern from the pointer by its middle. A stamp stays there when it has been placed.
func (v *Viewer) Float(pattern world.Pattern, isStamp bool) error {
	box := pattern.Tree().Bounds()
	middle := func(corner, side *big.Int) *big.Int { return new(big.Int).Add(corner, shifted(side, -1)) }
	v.deselect()
	v.isStale = true
	return v.hang(pattern, box, middle(box.X, box.Width), middle(box.Y, box.Height), isStamp)
}

// hang hangs a pattern, which lies in box, from the pointer by the cell (x, y).
func (v *Viewer) hang(pattern world.Pattern, box cells.Box, x, y *big.Int, stays bool) error {
	p, toOrigin := v.player, quad.Motion{DX: new(big.Int).Neg(x), DY: new(big.Int).Neg(y)}
	pattern, err := pattern.Moved(p.ctx, toOrigin)
	if err != nil {
		return err
	}
	v.dropFloat()
	release, err := p.reserve("the pattern under the pointer", pattern.Tree().Bytes())
	if err != nil {
		return err
	}
	v.floating = &float{pattern: pattern, box: moved(box, toOrigin), stays: stays, release: release}
	return nil
}

// dropFloat puts away what hangs from the pointer.
func (v *Viewer) dropFloat() {
	if v.floating != nil {
		v.floating.release()
		v.floating = nil
	}
}

func (f *float) orient(ctx context.Context, o quad.Orientation) error {
	turn := quad.Motion{Orientation: o}
	turned, err := f.pattern.Moved(ctx, turn)
	if err == nil {
		f.pattern, f.box, f.drawn = turned, moved(f.box, turn), nil
	}
	return err
}

// draw returns a picture of the float, and on a torus one for each of its laps. They have all that can come onto the
// screen, wherever on it the pointer is.
func (f *float) draw(l lens) []Samples {
	if f.drawn != nil && f.drawnAt == l {
		return f.drawn
	}
	f.drawn, f.drawnAt = nil, l
	around := viewport{Size: l.size.Mul(2), x: new(big.Rat), y: new(big.Rat), zoom: l.zoom}
	pointer := around.pixelOf(new(big.Int), new(big.Int))
	for _, lap := range laps(l.grid) {
		part := around.pixels(moved(f.box, lap)).Intersect(around.rectangle())
		if part.Empty() {
			continue
		}
		view, corner := around.samples(part)
		view.X.Sub(view.X, new(big.Rat).SetInt(lap.DX))
		view.Y.Sub(view.Y, new(big.Rat).SetInt(lap.DY))
		f.drawn = append(f.drawn, paint(&picture.Painter{Theme: l.theme, Once: true}, f.pattern.Tree(), view, corner.Sub(pointer)))
	}
	return f.drawn
}

// placeFloat puts down what hangs from the pointer, at a pixel.
func (v *Viewer) placeFloat(at image.Point) error {
	if v.floating == nil {
		return nil
	}
	p := v.player
	x, y := v.cellAt(at)
	pattern, err := v.floating.pattern.Moved(p.ctx, quad.Motion{DX: x, DY: y})
	if err != nil {
		return err
	}
	parts, err := p.onGrid(pattern)
	if err != nil {
		return err
	}
	if err := p.edit(func() error { return p.mix(quad.Or, parts) }); err != nil {
		return err
	}
	if !v.floating.stays {
		v.dropFloat()
	}
	v.follows = false
	return nil
}
