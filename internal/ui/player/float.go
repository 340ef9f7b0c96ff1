package player

import (
	"context"
	"errors"
	"image"
	"math/big"
	"strings"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

// A float is a pattern that hangs from the pointer, by its cell (0, 0).
type float struct {
	pattern world.Pattern
	stays   bool   // after it is placed
	release func() // its memory
	drawn   *Samples
	drawnAt lens
}

// A lens is all that the picture of a float depends on.
type lens struct {
	zoom  int
	size  image.Point
	theme *picture.Theme
}

// Float hangs pattern from the pointer by its middle. A stamp stays there when it has been placed.
func (v *Viewer) Float(pattern world.Pattern, isStamp bool) error {
	box := pattern.Tree().Bounds()
	middle := func(corner, side *big.Int) *big.Int { return new(big.Int).Add(corner, shifted(side, -1)) }
	v.deselect()
	v.isStale = true
	return v.lift(pattern, middle(box.X, box.Width), middle(box.Y, box.Height), isStamp)
}

// lift hangs a pattern from the pointer by one of its cells.
func (v *Viewer) lift(pattern world.Pattern, x, y *big.Int, stays bool) error {
	p := v.player
	pattern, err := pattern.Moved(p.ctx, quad.Motion{DX: new(big.Int).Neg(x), DY: new(big.Int).Neg(y)})
	if err != nil {
		return err
	}
	v.dropFloat()
	f := &float{pattern: pattern, stays: stays, release: func() {}}
	if bytes := pattern.Tree().Bytes(); bytes > 1<<20 {
		f.release, err = p.world.Budget().Reserve("the pattern under the pointer", bytes)
		if err != nil {
			return err
		}
	}
	v.floating = f
	return nil
}

// dropFloat puts away what floats.
func (v *Viewer) dropFloat() {
	if v.floating != nil {
		v.floating.release()
		v.floating = nil
	}
}

func (f *float) orient(ctx context.Context, o quad.Orientation) error {
	turned, err := f.pattern.Moved(ctx, quad.Motion{Orientation: o})
	if err == nil {
		f.pattern, f.drawn = turned, nil
	}
	return err
}

// draw returns as much of the float as half a screen on each side of the pointer holds.
func (f *float) draw(l lens) *Samples {
	if f.drawn != nil && f.drawnAt == l {
		return f.drawn
	}
	cells := f.pattern.Tree()
	around := viewport{Size: l.size, x: new(big.Rat), y: new(big.Rat), zoom: l.zoom}
	pointer := around.pixelOf(new(big.Int), new(big.Int))
	view, corner := around.samples(around.pixels(cells.Bounds()).Intersect(around.rectangle()))
	painter := picture.Painter{Theme: l.theme, Once: true}
	shades := picture.Gather(nil, painter.Rows(cells, view), view.Width*view.Height)
	f.drawn, f.drawnAt = &Samples{shades, view.Width, view.Height, corner.Sub(pointer)}, l
	return f.drawn
}

// placeFloat puts down what floats, at a pixel.
func (v *Viewer) placeFloat(at image.Point) error {
	if v.floating == nil {
		return nil
	}
	p := v.player
	x, y := v.cellAt(at)
	pieces, err := p.onGrid(v.floating.pattern, quad.Motion{DX: x, DY: y})
	if err == nil {
		err = p.edit(func() error { return p.place(pieces) })
	}
	if err != nil {
		return err
	}
	if !v.floating.stays {
		v.dropFloat()
	}
	v.follows = false
	return nil
}

func (p *Player) place(pieces []world.Pattern) error {
	for _, piece := range pieces {
		if err := p.world.Place(p.ctx, quad.Or, piece); err != nil {
			return err
		}
	}
	return nil
}

// onGrid moves a pattern of the plane, and returns it in pieces that lie on the grid. What leaves a torus comes in at
// the other side. It is an error if any cell would be lost.
func (p *Player) onGrid(pattern world.Pattern, m quad.Motion) (pieces []world.Pattern, err error) {
	pattern, err = pattern.Moved(p.ctx, m)
	if err != nil {
		return nil, err
	}
	grid, box := p.world.Rule.Grid(), pattern.Tree().Bounds()
	if field.Fits(grid, box) {
		return []world.Pattern{pattern}, nil
	}
	width, height := grid.Size()
	if width > 0 && box.Width.Cmp(big.NewInt(width)) > 0 || height > 0 && box.Height.Cmp(big.NewInt(height)) > 0 {
		return nil, errors.New("it is larger than the grid")
	}
	left := pattern.Tree().Population()
	for _, lap := range laps(grid) {
		onto := field.OnGrid(grid, moved(box, lap))
		if onto.Empty() {
			continue
		}
		piece, err := pattern.Moved(p.ctx, lap)
		if err != nil {
			return nil, err
		}
		if piece, err = piece.Cropped(p.ctx, onto); err != nil {
			return nil, err
		}
		pieces = append(pieces, piece)
		left.Sub(left, piece.Tree().Population())
	}
	if left.Sign() > 0 {
		return nil, errors.New("some cells would fall off the grid there")
	}
	return pieces, nil
}

func isTorus(g rule.Grid) bool { return strings.HasPrefix(g.String(), ":T") }

// laps returns the moves that take cells from the copies around a torus onto the torus itself.
func laps(g rule.Grid) (moves []quad.Motion) {
	if !isTorus(g) {
		return nil
	}
	board := field.Centred(g.Size())
	lapFrom := func(x, y int64) (dx, dy int64) {
		toX, toY, _ := g.Locate(x, y)
		return toX - x, toY - y
	}
	acrossX, acrossY := lapFrom(board.X+board.W, board.Y)
	downX, downY := lapFrom(board.X, board.Y+board.H)
	seen := map[[2]int64]bool{} // a side with no end has no laps
	for across := int64(-2); across <= 2; across++ {
		for down := int64(-2); down <= 2; down++ {
			if by := [2]int64{across*acrossX + down*downX, across*acrossY + down*downY}; !seen[by] {
				seen[by] = true
				moves = append(moves, quad.Motion{DX: big.NewInt(by[0]), DY: big.NewInt(by[1])})
			}
		}
	}
	return moves
}
