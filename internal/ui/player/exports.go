package player

import (
	"errors"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/state"
)

// This file keeps what a viewer has shown or offered, so that a file is just that, however the world has run on since.

// Pin keeps the present state for [Viewer.Pinned], until an "unpin" message. If there is no memory for a copy, it pauses.
func (v *Viewer) Pin() {
	v.unpin()
	var err error
	if v.pinned, err = v.player.world.Snapshot(); err != nil {
		v.player.pause()
		v.player.redrawAll()
	}
}

// Pinned returns the state that was pinned, or else the present one. It is good until the next call.
func (v *Viewer) Pinned() (state.State, error) {
	if v.pinned == nil {
		return v.player.Present()
	}
	return v.pinned.State(), nil
}

func (v *Viewer) unpin() {
	if v.pinned != nil {
		v.pinned.Close()
		v.pinned = nil
	}
}

// A Camera draws frames as a viewer would, of a world that goes on from the viewer's. Any goroutine may use it.
type Camera struct {
	Frame
	painter picture.Painter
}

// Camera returns a camera whose frame is the present one, with its ages and trails.
func (v *Viewer) Camera() (*Camera, error) {
	if v.last == nil {
		return nil, errors.New("there is no view yet")
	}
	frame := v.last
	if v.isStale {
		frame = v.draw()
	}
	if frame.Shades == nil {
		return nil, errors.New("there is no memory to draw the view")
	}
	return &Camera{*frame, v.painter.Clone()}, nil
}

// Shoot replaces the samples of the camera's frame by those of later cells.
func (c *Camera) Shoot(cells field.Field) { c.Samples = paint(&c.painter, cells, c.view, c.Corner) }
