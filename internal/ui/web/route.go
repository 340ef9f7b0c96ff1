package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/life/life/internal/ui/host"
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
