package player

import (
	"errors"
	"image"
	"math/big"
	"slices"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/field"
)

// A stroke is a press that has not been released.
type stroke struct {
	drag    func(x, y *big.Int) error // each takes the cell under the pointer
	release func(x, y *big.Int) error // or nil
	drawn   *run                      // that it has started
}

// usableInk returns the ink, or state 1 if the rule lacks it.
func (v *Viewer) usableInk() uint8 {
	if int(v.ink) >= automaton.Of(v.player.world.Rule).States() {
		return 1
	}
	return v.ink
}

// drag goes on with a stroke, to a pixel.
func (v *Viewer) drag(to image.Point) error {
	if v.stroke == nil {
		return nil
	}
	return v.stroke.drag(v.cellAt(to))
}

// endStroke ends a stroke at a pixel.
func (v *Viewer) endStroke(at image.Point) error {
	s := v.stroke
	v.stroke = nil
	if s == nil || s.release == nil {
		return nil
	}
	return s.release(v.cellAt(at))
}

// isDrawnOn reports whether the present run's edit is a stroke that goes on. If the world runs meanwhile, the whole
// stroke is still one edit.
func (p *Player) isDrawnOn() bool {
	return p.running && slices.ContainsFunc(p.viewers, func(v *Viewer) bool { return v.stroke != nil && v.stroke.drawn == p.run })
}

// startLine starts a stroke at a pixel, which draws straight lines in the state ink. If it starts on a cell that has
// that state, it erases.
func (v *Viewer) startLine(at image.Point, ink uint8) error {
	const longest = 1 << 16 // more than any screen: the view has jumped
	v.stroke, v.follows = nil, false
	if v.zoom < 0 {
		return errors.New("zoom in to draw: a pixel is many cells here")
	}
	fromX, fromY := v.cellAt(at)
	if field.StateAt(v.player.world.Cells(), fromX, fromY) == ink {
		ink = 0
	}
	s := new(stroke)
	s.drag = func(toX, toY *big.Int) error {
		across, down := new(big.Int).Sub(fromX, toX), new(big.Int).Sub(fromY, toY)
		fromX, fromY = toX, toY
		var back image.Point
		if limit := big.NewInt(longest); across.CmpAbs(limit) < 0 && down.CmpAbs(limit) < 0 {
			back = image.Pt(int(across.Int64()), int(down.Int64()))
		}
		var line []image.Point
		for i, steps := 0, max(back.X, -back.X, back.Y, -back.Y, 1); i <= steps; i++ {
			line = append(line, back.Mul(i).Div(steps))
		}
		return v.player.paint(s, toX, toY, line, ink)
	}
	v.stroke = s
	return s.drag(fromX, fromY)
}

// paint gives a state to those of some cells that are on the grid.
func (p *Player) paint(s *stroke, x, y *big.Int, offsets []image.Point, state uint8) error {
	cell := func(offset image.Point) (_, _ *big.Int) {
		return field.Plus(x, int64(offset.X)), field.Plus(y, int64(offset.Y))
	}
	offsets = slices.DeleteFunc(offsets, func(offset image.Point) bool {
		x, y := cell(offset)
		return !field.Fits(p.world.Rule.Grid(), field.CellBox(x, y)) || field.StateAt(p.world.Cells(), x, y) == state
	})
	set := func() error {
		for _, offset := range offsets {
			x, y := cell(offset)
			if err := p.world.SetState(x, y, state); err != nil {
				return err
			}
		}
		return nil
	}
	switch {
	case len(offsets) == 0:
		return nil
	case s.drawn == p.run && p.run.first == nil:
		p.dropTrails()
		p.markEdited()
		return p.withRoom(set)
	}
	if err := p.edit(set); err != nil {
		return err
	}
	s.drawn = p.run
	return nil
}
