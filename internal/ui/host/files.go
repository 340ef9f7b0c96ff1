package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/life/life/cells"
	"github.com/life/life/fault"
	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/input"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/ui/player"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

// A Reader reads the header of a pattern.
type Reader func(input.Options) (*input.Document, error)

// read has take read the cells of a pattern, within the memory that the player lends meanwhile. It returns the warnings,
// or an error if ctx has ended by then.
func (h *Host) read(ctx context.Context, from Reader, take func(s *state.Source, o world.Options) error) (warnings []string, err error) {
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
	options.Ctx = ctx
	d, err := from(options)
	if err == nil {
		defer d.Close()
		err = take(d.Source, world.Options{Rule: present.Rule.On(rule.Plane()), Memory: options.Memory})
	}
	err = cmp.Or(ctx.Err(), err)
	if errors.Is(err, fault.ErrMemory) {
		return nil, fmt.Errorf("%w, which is the part of its memory that the player can spare for reading", err)
	} else if err != nil {
		return nil, err
	}
	return d.Warnings, nil
}

// Open reads a pattern and has the player start again with it. A bad one changes nothing, nor does one that is cancelled.
func (h *Host) Open(ctx context.Context, from Reader) (warnings []string, err error) {
	h.reading.Lock()
	defer h.reading.Unlock()
	var opened *world.World
	warnings, err = h.read(ctx, from, func(s *state.Source, o world.Options) (err error) {
		opened, err = world.New(s, world.Options{Memory: o.Memory}) // under its own rule
		return err
	})
	if opened != nil {
		defer opened.Close()
	}
	if err != nil {
		return nil, err
	}
	return warnings, h.Call(func(p *player.Player) error { return p.Open(opened) })
}

// Float reads a pattern under the player's rule, and gives it to [player.Viewer.Float].
func (w *Window) Float(ctx context.Context, from Reader, isStamp bool) (warnings []string, err error) {
	w.host.reading.Lock()
	defer w.host.reading.Unlock()
	var pattern world.Pattern
	warnings, err = w.host.read(ctx, from, func(s *state.Source, o world.Options) (err error) {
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

// BorrowSubject is [Host.Borrow] for [player.Viewer.Subject].
func (w *Window) BorrowSubject(use func(copied *world.World, selected cells.Box) error) error {
	var selected cells.Box
	subject := func(*player.Player) (s state.State, err error) {
		s, selected, err = w.viewer.Subject()
		return s, err
	}
	return w.host.Borrow(subject, func(copied *world.World) error { return use(copied, selected) })
}

// Cut is [player.Viewer.Cut].
func (w *Window) Cut(check func(state.State) error) (taken state.State, err error) {
	err = w.host.Call(func(*player.Player) (err error) {
		taken, err = w.viewer.Cut(check)
		return err
	})
	return taken, err
}

// Pin is [player.Viewer.Pin]. The player stands still while look has the state.
func (w *Window) Pin(look func(state.State)) error {
	return w.host.Call(func(*player.Player) error {
		w.viewer.Pin()
		s, err := w.viewer.Pinned()
		if err == nil {
			look(s)
		}
		return err
	})
}

// ExportPinned is [Host.Export] for [player.Viewer.Pinned]. It unpins the state as soon as that is copied, or written.
func (w *Window) ExportPinned(write func(state.State) error) error {
	unpin := sync.OnceFunc(func() { w.Send(player.Message{Do: "unpin"}) })
	defer unpin()
	pinned := func(*player.Player) (state.State, error) { return w.viewer.Pinned() }
	return w.host.Export(pinned, func(s state.State) error {
		unpin() // if there is no copy, the player takes no message until the end
		return write(s)
	})
}
