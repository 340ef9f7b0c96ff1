package protocol

import (
	"cmp"
	"context"
	"io"

	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/ui/host"
	"github.com/life/life/internal/ui/player"
)

// A Session is one page's window on a player. Messages come in, and a frame goes out each time that the page is ready.
type Session struct {
	*host.Window
	ready chan struct{}
}

// NewSession returns a session, which the caller must close.
func NewSession(h *host.Host, theme *picture.Theme) *Session {
	const fitZoom = 4 // 16 pixels a cell
	return &Session{h.NewWindow(theme, fitZoom), make(chan struct{}, 1)}
}

// Take passes on a message, and reports whether it is one that a player knows, or "ready".
func (s *Session) Take(m player.Message) bool {
	switch {
	case m.Do == "ready":
		select {
		case s.ready <- struct{}{}:
		default:
		}
	case m.IsKnown():
		s.Send(m)
	default:
		return false
	}
	return true
}

// SendFrames sends frames until that fails or ctx ends. Each goes to a writer of its own, which it closes.
func (s *Session) SendFrames(ctx context.Context, open func() (io.WriteCloser, error)) error {
	for {
		frame, err := s.Next(ctx)
		if err != nil {
			return err
		}
		message, err := open()
		if err != nil {
			return err
		}
		if err := cmp.Or(WriteFrame(message, frame), message.Close()); err != nil {
			return err
		}
		select {
		case <-s.ready:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
