package player

import (
	"context"
	"errors"
	"io"
	"math/big"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/film"
	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/study/identify"
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/internal/world"
)

// borrow has use work on a copy of some state, while the player goes on.
func (p *Player) borrow(which func() (state.State, error), use func(*world.World) error) error {
	var copied *world.World
	var release func()
	err := p.call(func() error {
		s, err := which()
		if err != nil {
			return err
		}
		for {
			copied, release, err = p.world.Apart(s)
			if !errors.Is(err, mem.ErrLimit) || !p.dropOldest(p.checkpoints, anyKept) { // no Undo is lost for a copy
				return err
			}
		}
	})
	if err != nil {
		return err
	}
	defer p.post(release)
	defer copied.Close()
	return use(copied)
}

// Export is [Player.Read] for what takes long. The player stands still only if there is no memory for a copy.
func (p *Player) Export(write func(state.State) error) error {
	return p.export(func() (state.State, error) { return p.world.State(), nil }, write)
}

func (p *Player) export(which func() (state.State, error), write func(state.State) error) error {
	copied := false
	err := p.borrow(which, func(w *world.World) error {
		copied = true
		return write(w.State())
	})
	if copied || !errors.Is(err, mem.ErrLimit) {
		return err
	}
	return p.Read(func(state.State) error {
		s, err := which()
		if err != nil {
			return err
		}
		return write(s)
	})
}

// subject returns the selection, or else the whole pattern.
func (v *Viewer) subject() (state.State, error) {
	if v.selection.Empty() {
		return v.player.world.State(), nil
	}
	part, err := v.selected()
	return part.State(), err
}

// ExportSelection has write look at a copy of the selection, or else of the whole pattern.
func (v *Viewer) ExportSelection(write func(state.State) error) error {
	return v.player.borrow(v.subject, func(w *world.World) error { return write(w.State()) })
}

// Identify finds what the selection is when it is alone on the plane, or else what the whole pattern is.
func (v *Viewer) Identify(ctx context.Context) (result identify.Result, err error) {
	err = v.player.borrow(v.subject, func(w *world.World) error {
		result, err = identify.Identify(ctx, w, big.NewInt(identify.DefaultLimit), nil)
		return err
	})
	return result, err
}

// Film draws the view as a picture of some kind. A GIF has some frames, which are some generations apart.
// It calls create when it knows the pattern.
func (v *Viewer) Film(ctx context.Context, kind film.Kind, frames int, stride *big.Int, create func(state.Meta) io.Writer) error {
	var view picture.View
	var painter picture.Painter
	aim := func() (state.State, error) {
		w := v.player.world
		view, painter.Theme = v.view(), v.painter.Theme.For(automaton.Of(w.Rule))
		if view.Width == 0 {
			return state.State{}, errors.New("there is no view yet")
		}
		return w.State(), nil
	}
	return v.player.borrow(aim, func(w *world.World) error {
		room, shot := w.NewRoom(), &film.Shot{Width: view.Width, Height: view.Height}
		defer room.Close()
		if err := room.Take("the picture", rememberingBytes*int64(view.Width)*int64(view.Height)); err != nil {
			return err
		}
		frame := func() film.Frame {
			return film.Frame{Width: view.Width, Height: view.Height, Theme: painter.Theme, TwoTone: painter.TwoTone(view), Rows: painter.Rows(w.Cells(), view)}
		}
		if kind.Still != nil {
			return kind.Still(create(w.Meta), frame())
		}
		pipeline, err := kind.NewPipeline(shot, room, 1)
		if err != nil {
			return err
		}
		movie := film.NewGIF(create(w.Meta), 0, pipeline)
		err = movie.Add(frame())
		for i := 1; i < frames && err == nil; i++ {
			if err = w.Jump(ctx, stride); err == nil {
				err = movie.Add(frame())
			}
		}
		return errors.Join(err, movie.Close())
	})
}
