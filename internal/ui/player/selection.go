package player

import (
	"errors"
	"fmt"
	"image"
	"math/big"
	"math/bits"
	"math/rand/v2"

	"github.com/life/life/cells"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/world"
)

var errNoSelection = errors.New("select some cells first")

// startSelection starts a stroke at a pixel, which selects the rectangle between its ends. A click selects nothing.
// Inside the selection, it starts to move that instead.
func (v *Viewer) startSelection(at image.Point) error {
	x, y := v.cellAt(at)
	v.stroke, v.follows = nil, false
	if at.In(v.pixels(v.selection)) {
		return v.grab(x, y)
	}
	sample := func(x, y *big.Int) cells.Box {
		side := field.Pow2(max(-v.zoom, 0))
		return cells.Box{X: x, Y: y, Width: side, Height: side}
	}
	v.deselect()
	v.stroke = &stroke{drag: func(toX, toY *big.Int) error {
		if toX.Cmp(x) != 0 || toY.Cmp(y) != 0 || !v.selection.Empty() {
			v.selection = field.OnGrid(v.player.world.Rule.Grid(), sample(x, y).Union(sample(toX, toY)))
		}
		return nil
	}}
	return nil
}

// grab starts a stroke that moves the selection. Until it ends only a copy moves, so that it can be given up.
func (v *Viewer) grab(x, y *big.Int) error {
	p := v.player
	part, err := p.world.Part(p.ctx, v.selection)
	if err != nil {
		return err
	}
	if err := v.lift(part, x, y, false); err != nil {
		return err
	}
	v.stroke = &stroke{
		drag: func(_, _ *big.Int) error { return nil },
		release: func(toX, toY *big.Int) error {
			v.dropFloat()
			if toX.Cmp(x) == 0 && toY.Cmp(y) == 0 {
				return nil
			}
			return v.moveSelection(quad.Motion{DX: new(big.Int).Sub(toX, x), DY: new(big.Int).Sub(toY, y)})
		},
	}
	return nil
}

func (v *Viewer) deselect() {
	if v.stroke != nil && v.stroke.release != nil { // it was being moved
		v.dropFloat()
	}
	v.selection, v.stroke = cells.Box{}, nil
}

// orient turns or flips what floats, or else the selection about its middle.
func (v *Viewer) orient(o quad.Orientation) error {
	switch {
	case v.stroke != nil && v.stroke.release != nil:
		return errors.New("put the selection down first")
	case v.floating != nil:
		return v.floating.orient(v.player.ctx, o)
	case v.selection.Empty():
		return errNoSelection
	}
	// The corner moves by half the difference of the sides, rounded towards 0, so that two turns bring it back.
	box, turned := v.selection, moved(v.selection, quad.Motion{Orientation: o})
	shift := func(corner, side, turnedCorner, turnedSide *big.Int) *big.Int {
		by := new(big.Int).Sub(side, turnedSide)
		by.Quo(by, big.NewInt(2))
		return by.Add(by, corner).Sub(by, turnedCorner)
	}
	return v.moveSelection(quad.Motion{
		Orientation: o, DX: shift(box.X, box.Width, turned.X, turned.Width), DY: shift(box.Y, box.Height, turned.Y, turned.Height),
	})
}

// moved returns a box after a motion.
func moved(b cells.Box, m quad.Motion) cells.Box {
	right, bottom := field.Plus(new(big.Int).Add(b.X, b.Width), -1), field.Plus(new(big.Int).Add(b.Y, b.Height), -1)
	return field.CellBox(m.Take(b.X, b.Y)).Union(field.CellBox(m.Take(right, bottom)))
}

// Subject returns the cells of the selection, alone on the plane, or if there is none, the whole pattern.
// They are good until the next call.
func (v *Viewer) Subject() (state.State, error) {
	if v.selection.Empty() {
		return v.player.Present()
	}
	part, err := v.selected()
	return part.State(), err
}

// selected returns the cells of the selection.
func (v *Viewer) selected() (world.Pattern, error) {
	if v.selection.Empty() {
		return world.Pattern{}, errNoSelection
	}
	return v.player.world.Part(v.player.ctx, v.selection)
}

func (v *Viewer) moveSelection(m quad.Motion) error {
	p := v.player
	part, err := v.selected()
	if err != nil {
		return err
	}
	pieces, err := p.onGrid(part, m)
	if err != nil {
		return err
	}
	err = p.edit(func() error {
		if err := p.world.Place(p.ctx, quad.Minus, part); err != nil {
			return err
		}
		return p.place(pieces)
	})
	if err == nil {
		v.selection = field.OnGrid(p.world.Rule.Grid(), moved(v.selection, m))
	}
	return err
}

// deleteSelection kills the cells of the selection.
func (v *Viewer) deleteSelection() error {
	p := v.player
	part, err := v.selected()
	if err != nil || part.Tree().Bounds().Empty() {
		return err
	}
	return p.edit(func() error { return p.world.Place(p.ctx, quad.Minus, part) })
}

// scatter replaces the cells of the selection by random ones, in the viewer's ink.
func (v *Viewer) scatter() error {
	const largest = 1 << 30
	p := v.player
	box := v.selection
	if !box.Empty() && new(big.Int).Mul(box.Width, box.Height).Cmp(big.NewInt(largest)) > 0 {
		return fmt.Errorf("a selection of up to %d million cells can be filled at random", largest/1_000_000)
	}
	part, err := v.selected()
	if err != nil {
		return err
	}
	soup := field.Soup{Rect: field.Rect{W: box.Width.Int64(), H: box.Height.Int64()}, Density: soupDensity, Seed: rand.Uint64()}
	return p.edit(func() error {
		err := p.world.Place(p.ctx, quad.Minus, part)
		for ink := v.usableInk(); ink != 0 && err == nil; ink &= ink - 1 {
			err = p.world.Write(field.Set, box.X, box.Y, field.OnPlane(bits.TrailingZeros8(ink), soup.Spans(soup.Rect)))
		}
		return err
	})
}
