package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/big"
	"net/http"
	"slices"
	"strconv"
	"time"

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

// stallLimit is how long a page may send nothing of an upload, or take nothing of a download, which holds memory.
const stallLimit = time.Minute

// A route answers a request. Its error is told to the page.
type route func(*answer, *http.Request) error

// An answer is a response that knows whether it has begun, and gives up a page that stalls.
type answer struct {
	http.ResponseWriter
	begun bool
}

func (a *answer) Write(data []byte) (int, error) {
	a.begun = true
	_ = http.NewResponseController(a.ResponseWriter).SetWriteDeadline(time.Now().Add(stallLimit)) // a closed link fails the write
	return a.ResponseWriter.Write(data)
}

// attach makes the answer a file.
func (a *answer) attach(name string) *answer {
	a.Header().Set("Content-Type", "application/octet-stream")
	a.Header().Set("Content-Disposition", `attachment; filename="`+name+`"`)
	return a
}

func (a *answer) json(value any) error {
	a.Header().Set("Content-Type", "application/json")
	return json.NewEncoder(a).Encode(value)
}

func (handle route) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	a := &answer{ResponseWriter: w}
	err := handle(a, r)
	if err == nil {
		return
	} else if a.begun { // so that half a file is never taken for all of it
		panic(http.ErrAbortHandler)
	}
	w.Header().Del("Content-Disposition")
	if errors.Is(err, errBusy) || errors.Is(err, errSlow) { // or the server would wait for the rest of the body
		w.Header().Set("Connection", "close")
		_ = http.NewResponseController(w).SetReadDeadline(time.Now()) // a closed link has no rest
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		http.Error(w, fmt.Sprintf("A pattern that is sent may be %d MiB at most; give a larger one on the command line.", maxUploadBytes>>20), http.StatusRequestEntityTooLarge)
		return
	}
	status := http.StatusBadRequest
	if errors.Is(err, errBusy) {
		status = http.StatusServiceUnavailable
	}
	http.Error(w, err.Error(), status)
}

// forPage returns a route that works on the viewer of the page that asks.
func (s *Server) forPage(handle func(*answer, *http.Request, *host.Window) error) route {
	return func(a *answer, r *http.Request) error {
		s.mutex.Lock()
		viewer := s.viewers[r.URL.Query().Get("page")]
		s.mutex.Unlock()
		if viewer == nil {
			return errors.New("this page is not connected")
		}
		return handle(a, r, viewer)
	}
}

// admit lets a page's requests find its viewer, until leave is called.
func (s *Server) admit(page string, viewer *host.Window) (leave func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.viewers[page] = viewer
	return func() {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		if s.viewers[page] == viewer { // else it has connected again
			delete(s.viewers, page)
		}
	}
}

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
	f, _ := format.Named(extension)
	if !slices.Contains(format.Extensions(), extension) {
		return errFormat
	}
	return s.Host.Export((*player.Player).Present, func(state state.State) error { return f.Write(a.attach(state.FileStem()+extension), state) })
}

// copySelection sends the selection as RLE.
func (s *Server) copySelection(a *answer, _ *http.Request, v *host.Window) error {
	rle, _ := format.Named(".rle")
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
		result, err := identify.Identify(r.Context(), w, big.NewInt(identify.DefaultLimit))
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
