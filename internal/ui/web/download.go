package web

import (
	"errors"
	"fmt"
	"io"
	"math/big"
	"net/http"
	"slices"
	"strconv"

	"github.com/life/life/internal/film"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/study/identify"
	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/internal/ui/host"
	"github.com/life/life/internal/ui/player"
	"github.com/life/life/internal/ui/protocol"
	"github.com/life/life/internal/world"
)

const (
	maxClipboardBytes = maxUploadBytes // so that it can be pasted again
	maxFilmFrames     = 2000
)

var errFormat = errors.New("that is not a format")

// formats tells what a download in each format would be.
func (s *Server) formats(a *answer, _ *http.Request) error {
	return s.Host.Export((*player.Player).Present, func(state state.State) error { return a.json(protocol.Offers(state)) })
}

// download sends the state.
func (s *Server) download(a *answer, r *http.Request) error {
	extension := "." + r.URL.Query().Get("format")
	f, _ := format.ForName(extension)
	if !slices.Contains(format.Extensions(), extension) {
		return errFormat
	}
	return s.Host.Export((*player.Player).Present, func(state state.State) error { return f.Write(a.attach(state.FileStem()+extension), state) })
}

// copySelection sends the selection as RLE.
func (s *Server) copySelection(a *answer, _ *http.Request, v *host.Window) error {
	rle, _ := format.ForName(".rle")
	return s.Host.Borrow(v.Subject, func(w *world.World) error {
		state := w.State()
		outlook, err := rle.Outlook(state)
		if err != nil {
			return err
		} else if outlook.Bytes > maxClipboardBytes {
			return fmt.Errorf("about %s of RLE is too much for the clipboard; download the pattern instead", spell.Bytes(outlook.Bytes))
		}
		a.Header().Set("Content-Type", "text/plain; charset=utf-8")
		return rle.Write(a, state)
	})
}

// identify sends what the selection is when it is alone on the plane, or else the whole pattern, as labels and texts.
func (s *Server) identify(a *answer, r *http.Request, v *host.Window) error {
	return s.Host.Borrow(v.Subject, func(w *world.World) error {
		result, err := identify.Identify(r.Context(), w, big.NewInt(identify.DefaultLimit), nil)
		if err != nil {
			return err
		}
		return a.json(result.Lines())
	})
}

// picture sends a PNG or a GIF of the page's view.
func (s *Server) picture(a *answer, r *http.Request, v *host.Window) (err error) {
	query := r.URL.Query()
	extension, frames, stride := "."+query.Get("format"), 1, new(big.Int)
	switch extension {
	case ".png":
	case ".gif":
		frames, err = strconv.Atoi(query.Get("frames"))
		if err != nil || frames < 1 || frames > maxFilmFrames {
			return fmt.Errorf("a GIF has from 1 to %d frames", maxFilmFrames)
		}
		stride, err = spell.ParseCount(query.Get("stride"))
		if err != nil {
			return fmt.Errorf("the generations a frame: %w", err)
		}
	default:
		return errFormat
	}
	kind, _ := film.KindOf(extension)
	return v.Film(r.Context(), kind, frames, stride, func(m state.Meta) io.Writer { return a.attach(m.FileStem() + extension) })
}
