package film

import (
	"github.com/life/life/cells"
	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/state"
)

// A Shot is a camera and a painter, set up for one picture or one series of them.
type Shot struct {
	Width, Height int // of its frames, in pixels
	Painter       picture.Painter

	camera  *picture.Camera
	lines   *picture.Lines   // nil if nothing is drawn but the cells
	caption *picture.Caption // or nil
}

// NewShot frames a finite board whole, and any other pattern together with the frame of its state.
func NewShot(s state.State, o picture.Options, m picture.Medium) (*Shot, error) {
	theme, err := picture.ThemeNamed(o.Theme)
	if err != nil {
		return nil, err
	}
	theme = theme.For(automaton.Of(s.Rule))
	shot := &Shot{Painter: picture.Painter{Theme: theme}}
	if o.Caption || o.Lines.Grid || len(o.Lines.Parts) > 1 {
		o.Lines.Board, _ = field.Board(s.Rule.Grid())
		shot.Painter.Theme, shot.lines = theme.WithInks(), &o.Lines
	}
	if o.Caption {
		return shot, shot.aimWithCaption(s, o, m)
	}
	return shot, shot.aim(s, o, m)
}

func (s *Shot) aim(at state.State, o picture.Options, m picture.Medium) (err error) {
	board, finite := field.Board(at.Rule.Grid())
	showsBoard := finite && !o.Follow
	var subject cells.Box
	switch {
	case showsBoard:
		subject = board.Box()
	case o.Loop != nil:
		subject = o.Loop.Box()
	case o.Box.Empty():
		subject = at.Cells.Bounds().Union(at.Frame)
	}
	s.camera, err = picture.NewCamera(subject, !showsBoard, o, m)
	if err != nil {
		return err
	}
	s.Width, s.Height = s.camera.Width, s.camera.Height
	return nil
}

// aimWithCaption takes the caption out of a size that was asked for, and adds it to any other.
func (s *Shot) aimWithCaption(at state.State, o picture.Options, m picture.Medium) (err error) {
	if o.Width == 0 {
		m.MaxSide -= picture.MaxCaptionHeight
	}
	if err := s.aim(at, o, m); err != nil {
		return err
	}
	s.caption, err = picture.NewCaption(s.Width, s.Height, o.Width > 0)
	if err != nil {
		return err
	}
	if o.Width > 0 {
		o.Height -= s.caption.Height
		err = s.aim(at, o, m)
	}
	s.Width, s.Height = s.caption.Width, s.Height+s.caption.Height
	return err
}

// NewStill is [NewShot] for a single picture.
func NewStill(s state.State, o picture.Options, m picture.Medium) (*Shot, error) {
	shot, err := NewShot(s, o, m)
	if err != nil {
		return nil, err
	}
	shot.Painter.Once = true
	return shot, nil
}

func (s *Shot) pixels() int64 { return int64(s.Width) * int64(s.Height) }

// bytes returns the memory that it takes to draw a frame.
func (s *Shot) bytes() int64 {
	return s.Painter.Bytes(s.camera) + int64(s.Width)*int64(s.Height-s.camera.Height)
}

// copyBytes returns the memory that it takes to keep a frame.
func (s *Shot) copyBytes() int64 {
	if s.camera != nil && s.Painter.KeepsToBits(s.camera) {
		return 8 * field.Words(int64(s.Width)) * int64(s.Height)
	}
	return s.pixels()
}

// Frame returns the next picture, which is good until the cells change.
func (s *Shot) Frame(of state.State) Frame {
	view := s.camera.Next(of.Generation, of.Cells.Bounds)
	f := Paint(&s.Painter, of.Cells, view)
	f.Width, f.Height = s.Width, s.Height
	if s.lines != nil {
		f.Shades = s.lines.Over(f.Shades, view)
	}
	if s.caption != nil {
		f.Shades = s.caption.Under(f.Shades, of.Generation, of.Cells.Population(), of.Rule.String())
	}
	return f
}
