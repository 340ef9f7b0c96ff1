package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"time"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/world"
)

const maxUploadBytes = 64 << 20

// upload replaces the pattern by the body of the request, and answers with any warnings, one to a line.
func (s *Server) upload(w http.ResponseWriter, r *http.Request) {
	var warnings []string
	err := error(&http.MaxBytesError{})
	if r.ContentLength <= maxUploadBytes {
		warnings, err = s.load(http.MaxBytesReader(w, r.Body, maxUploadBytes), fmt.Sprintf("%.100s", r.URL.Query().Get("label")))
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		http.Error(w, fmt.Sprintf("A pattern that is sent may be %d MiB at most; give a larger one on the command line.", maxUploadBytes>>20), http.StatusRequestEntityTooLarge)
		return
	} else if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	for _, warning := range warnings {
		fmt.Fprintln(w, warning)
	}
}

// load reads a pattern into a world of its own, so that a bad one leaves the present world alone.
func (s *Server) load(body io.Reader, label string) (warnings []string, err error) {
	s.loading.Lock()
	defer s.loading.Unlock()
	document, err := format.Read(body, label, format.ReadOptions{})
	if err != nil {
		return nil, err
	}
	loaded, err := world.New(document, s.Options)
	if err != nil {
		return nil, err
	}
	return document.Warnings, s.Player.Load(loaded)
}

// download sends the state. It goes by way of a file, so that a slow link does not hold up the player.
func (s *Server) download(w http.ResponseWriter, r *http.Request) {
	extension := "." + r.URL.Query().Get("format")
	f, ok := format.ForName(extension)
	if !ok || !slices.Contains(format.Extensions(), extension) {
		http.Error(w, "That is not a format.", http.StatusBadRequest)
		return
	}
	file, err := os.CreateTemp("", "life-")
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	defer os.Remove(file.Name())
	defer file.Close()
	var name string
	if err := s.Player.Read(func(state format.State) error {
		name = state.FileStem() + extension
		return f.Write(file, state)
	}); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", `attachment; filename="`+name+`"`)
	http.ServeContent(w, r, name, time.Time{}, file)
}

// menu lists what the page offers: the themes, and the built-in patterns with their cells.
func menu(w http.ResponseWriter, _ *http.Request) {
	type stamp struct {
		Name  string     `json:"name"`
		About string     `json:"about"`
		Cells [][2]int64 `json:"cells"`
	}
	offer := struct {
		Themes []string `json:"themes"`
		Stamps []stamp  `json:"stamps"`
	}{Themes: picture.Themes()}
	for _, classic := range format.Classics() {
		s := stamp{Name: classic.Name, About: classic.About}
		document, _ := format.Builtin(classic.Name)
		document.Spans(func(span field.Span) bool {
			for x := range span.Cells() {
				s.Cells = append(s.Cells, [2]int64{x, span.Y})
			}
			return true
		})
		offer.Stamps = append(offer.Stamps, s)
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(offer) // it fails only if the page has gone
}
