package web

import (
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/life/life/internal/ui/protocol"
)

// stallLimit is how long a page may send nothing of an upload, or take nothing of a download, which holds memory.
const stallLimit = time.Minute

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

// Name implements [protocol.Answer].
func (a *answer) Name(file string) {
	a.Header().Set("Content-Type", "application/octet-stream")
	a.Header().Set("Content-Disposition", `attachment; filename="`+file+`"`)
}

// handler returns a route as HTTP. Its error is told to the page.
func (s *Server) handler(route protocol.Route) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		a := &answer{ResponseWriter: w}
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		err := s.answer(a, r, route)
		if err == nil {
			return
		} else if a.begun { // so that half a file is never taken for all of it
			panic(http.ErrAbortHandler)
		}
		refuse(w, err)
	}
}

// answer runs a route, once any body has come.
func (s *Server) answer(a *answer, r *http.Request, route protocol.Route) error {
	request := protocol.Request{Host: s.Host, Library: s.Library, Query: r.URL.Query(), Body: http.NoBody, Answer: a}
	if r.ContentLength != 0 {
		body, discard, err := s.spool(a, r)
		defer discard()
		if err != nil {
			return err
		}
		request.Body = body
	}
	s.mutex.Lock()
	request.Session = s.sessions[request.Query.Get("page")]
	s.mutex.Unlock()
	return route(r.Context(), request)
}

func refuse(w http.ResponseWriter, err error) {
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

// admit lets a page's requests find its session, until leave is called.
func (s *Server) admit(page string, session *protocol.Session) (leave func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.sessions[page] = session
	return func() {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		if s.sessions[page] == session { // else it has connected again
			delete(s.sessions, page)
		}
	}
}
