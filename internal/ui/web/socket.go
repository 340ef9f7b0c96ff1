package web

import (
	"context"
	"io"
	"net/http"
	"time"

	"github.com/coder/websocket"

	"github.com/life/life/internal/ui/protocol"
)

const (
	maxCommandBytes = 32 << 10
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
	session := protocol.NewSession(s.Host, s.Theme)
	defer session.Close()
	defer s.admit(r.URL.Query().Get("page"), session)()
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	go func() {
		defer cancel() // the link ends, whatever the failure was
		_ = session.SendFrames(ctx, func() (io.WriteCloser, error) { return conn.Writer(ctx, websocket.MessageBinary) })
	}()

	for {
		_, text, err := conn.Read(ctx)
		if err != nil {
			return
		}
		switch m, err := protocol.ParseMessage(text); {
		case err == nil && m.Do == "ping":
			health := "pong"
			if s.Host.Stalled() > patience {
				health = "stalled"
			}
			_ = conn.Write(ctx, websocket.MessageText, []byte(health)) // if it fails, so does the next read
		case err != nil || !session.Take(m):
			_ = conn.Close(websocket.StatusUnsupportedData, "that is not a command") // the link ends either way
			return
		}
	}
}
