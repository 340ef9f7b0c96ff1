package host

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"

	"github.com/life/life/fault"
	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/film"
	"github.com/life/life/internal/input"
	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/ui/player"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

// A Reader reads the header of a pattern.
type Reader func(input.Options) (*input.Document, error)

// read has take read the cells of a pattern, within the memory that the player lends meanwhile. It returns the warnings.
func (h *Host) read(from Reader, take func(s *state.Source, o world.Options) error) (warnings []string, err error) {
	var options input.Options
	var present state.State
	var release func()
	if err := h.Call(func(p *player.Player) error {
		options, release = p.LendReading()
		present, _ = p.Present() // only its rule is wanted
		return nil
	}); err != nil {
		return nil, err
	}
	defer h.post(release)
	d, err := from(options)
	if err == nil {
		defer d.Close()
		err = take(d.Source, world.Options{Rule: present.Rule.On(rule.Plane()), Memory: options.Memory})
	}
	if errors.Is(err, fault.ErrMemory) {
		return nil, fmt.Errorf("%w, which is the part of --memory that the player can spare for reading", err)
	} else if err != nil {
		return nil, err
	}
	return d.Warnings, nil
}

// Open reads a pattern and has the player start again with it. A bad one changes nothing.
func (h *Host) Open(from Reader) (warnings []string, err error) {
	h.reading.Lock()
	defer h.reading.Unlock()
	var opened *world.World
	warnings, err = h.read(from, func(s *state.Source, o world.Options) (err error) {
		opened, err = world.New(s, world.Options{Memory: o.Memory}) // under its own rule
		return err
	})
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	return warnings, h.Call(func(p *player.Player) error { return p.Open(opened) })
}

// Float reads a pattern under the player's rule, and gives it to [player.Viewer.Float].
func (w *Window) Float(from Reader, isStamp bool) (warnings []string, err error) {
	w.host.reading.Lock()
	defer w.host.reading.Unlock()
	var pattern world.Pattern
	warnings, err = w.host.read(from, func(s *state.Source, o world.Options) (err error) {
		own := automaton.Of(s.Rule).String()
		isForeign := s.Rule != (rule.Rule{}) && own != automaton.Of(o.Rule).String()
		advice := fmt.Sprintf("its own rule is %.60s; open it to run it under that", own)
		pattern, err = world.NewPattern(s, o)
		switch {
		case err != nil && isForeign:
			return fmt.Errorf("%w; %s", err, advice)
		case err == nil && pattern.Tree().Bounds().Empty():
			return fmt.Errorf("%s has no live cell", s.Label)
		case isForeign:
			s.Warn(advice)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return warnings, w.host.Call(func(*player.Player) error { return w.viewer.Float(pattern, isStamp) })
}

// A Chooser picks one of a player's states, such as [player.Player.Present].
type Chooser func(*player.Player) (state.State, error)

// Subject is the [Chooser] of [player.Viewer.Subject].
func (w *Window) Subject(*player.Player) (state.State, error) { return w.viewer.Subject() }

// Borrow has use work on a copy of a state, while the player goes on.
func (h *Host) Borrow(which Chooser, use func(*world.World) error) error {
	var copied *world.World
	var release func()
	if err := h.Call(func(p *player.Player) error {
		s, err := which(p)
		if err == nil {
			copied, release, err = p.LendCopy(s)
		}
		return err
	}); err != nil {
		return err
	}
	defer h.post(release)
	defer copied.Close()
	return use(copied)
}

// Export is [Host.Borrow] for writing. If there is no memory for a copy, the player stands still instead.
func (h *Host) Export(which Chooser, write func(state.State) error) error {
	isCopied := false
	err := h.Borrow(which, func(w *world.World) error {
		isCopied = true
		return write(w.State())
	})
	if isCopied || !errors.Is(err, fault.ErrMemory) {
		return err
	}
	return h.Call(func(p *player.Player) error {
		s, err := which(p)
		if err != nil {
			return err
		}
		return write(s)
	})
}

// Film draws the window's view as a picture of some kind. A GIF has some frames, which are stride generations apart.
// It calls create when it knows the pattern.
func (w *Window) Film(ctx context.Context, kind film.Kind, frames int, stride *big.Int, create func(state.Meta) io.Writer) error {
	var view picture.View
	var painter picture.Painter
	aim := func(p *player.Player) (state.State, error) {
		view, painter.Theme = w.viewer.View()
		if view.Width == 0 {
			return state.State{}, errors.New("there is no view yet")
		}
		return p.Present()
	}
	return w.host.Borrow(aim, func(copied *world.World) error {
		room, shot := copied.Budget().NewRoom(), &film.Shot{Width: view.Width, Height: view.Height}
		defer room.Close()
		if err := room.Take("the picture", player.PixelBytes*int64(view.Width)*int64(view.Height)); err != nil {
			return err
		}
		frame := func() film.Frame { return film.Paint(&painter, copied.Cells(), view) }
		if kind.Still != nil {
			return kind.Still(create(copied.Meta), frame())
		}
		pipeline, err := kind.NewPipeline(shot, room, 1)
		if err != nil {
			return err
		}
		movie := film.NewGIF(create(copied.Meta), 0, pipeline)
		err = movie.Add(ctx, frame())
		for i := 1; i < frames && err == nil; i++ {
			err = copied.Jump(ctx, stride)
			if err == nil {
				err = movie.Add(ctx, frame())
			}
		}
		return errors.Join(err, movie.Close(ctx))
	})
}
