package web

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/coder/websocket"

	"github.com/life/life/internal/ui/host"
	"github.com/life/life/internal/ui/protocol"
)

const (
	maxCommandBytes = 32 << 10
	fitZoom         = 4               // 16 pixels a cell
	patience        = 2 * time.Second // with a player that does no command
)

// socket is one page's link: commands come as JSON, and a frame goes each time the page says that it is ready for one.
// A ping is answered once all commands before it are in the player's queue: by "pong", or "stalled" if that stands still.
func (s *Server) socket(w http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true}) // guarded has checked the origin
	if err != nil {
		return // it has answered
	}
	defer conn.CloseNow()
	conn.SetReadLimit(maxCommandBytes)
	viewer := s.Host.NewWindow(s.Theme, fitZoom)
	defer viewer.Close()
	defer s.admit(r.URL.Query().Get("page"), viewer)()
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	ready := make(chan struct{}, 1)
	go func() {
		defer cancel()
		for sendFrame(ctx, conn, viewer) == nil {
			select {
			case <-ready:
			case <-ctx.Done():
			}
		}
	}()

	for {
		_, text, err := conn.Read(ctx)
		if err != nil {
			return
		}
		switch m, err := protocol.ParseMessage(text); {
		case err == nil && m.Do == "ready":
			select {
			case ready <- struct{}{}:
			default:
			}
		case err == nil && m.Do == "ping":
			health := "pong"
			if s.Host.Stalled() > patience {
				health = "stalled"
			}
			_ = conn.Write(ctx, websocket.MessageText, []byte(health)) // if it fails, so does the next read
		case err != nil || !m.IsKnown():
			_ = conn.Close(websocket.StatusUnsupportedData, "that is not a command") // the link ends either way
			return
		default:
			viewer.Send(m)
		}
	}
}

// sendFrame waits for a frame, and sends it as one message.
func sendFrame(ctx context.Context, conn *websocket.Conn, viewer *host.Window) error {
	frame, err := viewer.Next(ctx)
	if err != nil {
		return err
	}
	message, err := conn.Writer(ctx, websocket.MessageBinary)
	if err != nil {
		return err
	}
	return cmp.Or(protocol.WriteFrame(message, frame), message.Close())
}
