package player

import (
	"errors"
	"image"
	"math/big"

	"github.com/life/life/internal/field"
)

// An Ink is what a stroke does to the cells under it.
type Ink int

// The inks.
const (
	Flip  Ink = iota // erase if it starts on a live cell, and else draw
	Erase            // kill
)

// A pen is a stroke in progress.
type pen struct {
	at    image.Point
	alive bool
}

// Press starts a stroke at a pixel.
func (v *Viewer) Press(at image.Point, ink Ink) {
	v.control(func(p *Player) error {
		x, y := v.cellAt(at)
		v.pen = pen{at, ink == Flip && !field.Alive(p.world.Cells(), x, y)}
		return v.stroke(at)
	})
}

// Drag goes on with a stroke, in a straight line to a pixel.
func (v *Viewer) Drag(to image.Point) { v.control(func(*Player) error { return v.stroke(to) }) }

func (v *Viewer) stroke(to image.Point) error {
	if v.zoom < 0 {
		return errors.New("zoom in to draw: a pixel is many cells here")
	}
	fromX, fromY := v.cellAt(v.pen.at)
	toX, toY := v.cellAt(to)
	dx, dy := int(toX.Sub(toX, fromX).Int64()), int(toY.Sub(toY, fromY).Int64())
	var line []image.Point
	for i, steps := 0, max(dx, -dx, dy, -dy, 1); i <= steps; i++ {
		line = append(line, image.Pt(dx*i, dy*i).Div(steps))
	}
	v.pen.at = to
	return v.set(fromX, fromY, line, v.pen.alive)
}

// Stamp brings cells to life, which are placed relative to the cell at a pixel.
func (v *Viewer) Stamp(at image.Point, cells []image.Point) {
	v.control(func(*Player) error {
		x, y := v.cellAt(at)
		return v.set(x, y, cells, true)
	})
}

// set changes those of some cells that are on the grid.
func (v *Viewer) set(x, y *big.Int, offsets []image.Point, alive bool) error {
	p := v.player
	if v.follows = false; !p.running { // an erased cell must not linger as a trail
		for _, each := range p.viewers {
			each.forget()
		}
	}
	for _, offset := range offsets {
		if x, y := field.Plus(x, int64(offset.X)), field.Plus(y, int64(offset.Y)); p.world.Holds(x, y) {
			if err := p.world.Set(x, y, alive); err != nil {
				return err
			}
		}
	}
	return nil
}
