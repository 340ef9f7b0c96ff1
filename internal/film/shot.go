package film

import (
	"github.com/life/life/cells"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/picture"
)

// A Shot is a camera and a painter, set up for one picture or one series of them.
type Shot struct {
	*picture.Camera
	painter picture.Painter
}

// NewShot frames a finite board whole, and any other pattern together with the frame of its state.
func NewShot(s format.State, o picture.Options, m picture.Medium) (*Shot, error) {
	theme, err := picture.ThemeNamed(o.Theme)
	if err != nil {
		return nil, err
	}
	board, finite := format.Board(s.Rule.Grid())
	var subject cells.Box
	if finite = finite && !o.Follow; finite {
		subject = board.Box()
	} else if o.Box.Empty() {
		subject = s.Cells.Bounds().Union(s.Frame)
	}
	camera, err := picture.NewCamera(subject, !finite, o, m)
	return &Shot{camera, picture.Painter{Theme: theme}}, err
}

// Frame returns the next picture, which is good until the cells change.
func (s *Shot) Frame(state format.State) Frame {
	view := s.Next(state.Cells.Bounds)
	return Frame{view.Width, view.Height, s.painter.Theme, s.painter.TwoTone(view), s.painter.Rows(state.Cells, view)}
}
