package player

import (
	"errors"
	"image"
	"math/big"
	"slices"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/field"
)

// A Tool is what a press and a drag do.
type Tool int

// The tools.
const (
	Draw   Tool = iota // give cells the viewer's ink, or erase if it starts on one that has it
	Erase              // kill
	Select             // select a rectangle, or move the selection if it starts in it
)

// A stroke is a press that has not been released.
type stroke struct {
	drag    func(x, y *big.Int) error // each takes the cell under the pointer
	release func(x, y *big.Int) error // or nil
	drawn   *run                      // that it has started
}

// SetInk chooses the state to draw with.
func (v *Viewer) SetInk(state uint8) { v.adjust(func() { v.ink = max(state, 1) }) }

// usableInk returns the ink, or state 1 if the rule lacks it.
func (v *Viewer) usableInk() uint8 {
	if int(v.ink) >= automaton.Of(v.player.world.Rule).States() {
		return 1
	}
	return v.ink
}

// Press starts a stroke at a pixel.
func (v *Viewer) Press(at image.Point, tool Tool) {
	v.control(func(p *Player) error {
		x, y := v.cellAt(at)
		v.stroke, v.follows = nil, false
		switch {
		case tool == Select && v.pixels(v.selection).Overlaps(image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))}):
			return v.grab(x, y)
		case tool == Select:
			v.startSelection(x, y)
			return nil
		case v.zoom < 0:
			return errors.New("zoom in to draw: a pixel is many cells here")
		}
		ink := v.usableInk()
		if tool == Erase || field.StateAt(p.world.Cells(), x, y) == ink {
			ink = 0
		}
		v.startLine(x, y, ink)
		return v.stroke.drag(x, y)
	})
}

// Drag goes on with a stroke, to a pixel.
func (v *Viewer) Drag(to image.Point) {
	v.control(func(*Player) error {
		if v.stroke == nil {
			return nil
		}
		return v.stroke.drag(v.cellAt(to))
	})
}

// Release ends a stroke at a pixel.
func (v *Viewer) Release(at image.Point) {
	v.control(func(*Player) error {
		s := v.stroke
		v.stroke = nil
		if s == nil || s.release == nil {
			return nil
		}
		return s.release(v.cellAt(at))
	})
}

// isDrawnOn reports whether the present run's edit is a stroke that goes on. If the world runs meanwhile, the whole
// stroke is still one edit.
func (p *Player) isDrawnOn() bool {
	return p.running && slices.ContainsFunc(p.viewers, func(v *Viewer) bool { return v.stroke != nil && v.stroke.drawn == p.run })
}

// startLine starts a stroke that draws straight lines.
func (v *Viewer) startLine(fromX, fromY *big.Int, ink uint8) {
	const longest = 1 << 16 // more than any screen: the view has jumped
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
}

// Stamp brings cells to life, which are placed relative to the cell at a pixel.
func (v *Viewer) Stamp(at image.Point, cells []image.Point) {
	v.control(func(p *Player) error {
		x, y := v.cellAt(at)
		return p.paint(new(stroke), x, y, cells, 1)
	})
}

// paint gives a state to those of some cells that are on the grid.
func (p *Player) paint(s *stroke, x, y *big.Int, offsets []image.Point, state uint8) error {
	cell := func(offset image.Point) (_, _ *big.Int) {
		return field.Plus(x, int64(offset.X)), field.Plus(y, int64(offset.Y))
	}
	offsets = slices.DeleteFunc(offsets, func(offset image.Point) bool {
		x, y := cell(offset)
		return !p.world.Holds(x, y) || field.StateAt(p.world.Cells(), x, y) == state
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
		p.noteEdit()
		return p.withRoom(set)
	}
	if err := p.change(set); err != nil {
		return err
	}
	s.drawn = p.run
	return nil
}
