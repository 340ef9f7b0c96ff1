package web

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"time"

	"github.com/life/life/internal/input"
	"github.com/life/life/internal/ui/host"
)

const (
	maxUploadBytes = 64 << 20
	maxUploads     = 8 // at a time

	// A request must have come after requestTime, and a second more for each slowestUpload bytes of its body.
	requestTime   = 10 * time.Second
	slowestUpload = 32 << 10
)

var (
	errBusy = fmt.Errorf("%d patterns are being sent already; try again when they have come", maxUploads)
	errSlow = fmt.Errorf("the pattern came at less than %d KiB a second, and is given up", slowestUpload>>10)
)

// open starts again with the pattern of the request.
func (s *Server) open(a *answer, r *http.Request) error { return s.take(a, r, s.Host.Open) }

// float hangs the pattern of the request from the page's pointer.
func (s *Server) float(a *answer, r *http.Request, v *host.Window) error {
	return s.take(a, r, func(from host.Reader) ([]string, error) { return v.Float(from, r.URL.Query().Has("entry")) })
}

// take reads an entry of the library, or else the body of the request, and answers with any warnings, one to a line.
func (s *Server) take(a *answer, r *http.Request, read func(host.Reader) (warnings []string, err error)) (err error) {
	var from host.Reader
	if query := r.URL.Query(); query.Has("entry") {
		from, err = s.Library.Reader(query.Get("entry"))
	} else {
		select {
		case s.uploads <- struct{}{}:
			defer func() { <-s.uploads }()
		default:
			return errBusy
		}
		file, discard, spoolErr := spool(a, r)
		defer discard()
		label := fmt.Sprintf("%.100s", cmp.Or(query.Get("label"), "the upload"))
		from, err = func(o input.Options) (*input.Document, error) { return input.Pasted(file, label, o) }, spoolErr
	}
	if err != nil {
		return err
	}
	warnings, err := read(from)
	if err != nil {
		return err
	}
	a.Header().Set("Content-Type", "text/plain; charset=utf-8")
	for _, warning := range warnings {
		fmt.Fprintln(a, warning)
	}
	return nil
}

// spool puts the body of a request in a file. So one that stalls holds up no other, and takes no memory.
func spool(a *answer, r *http.Request) (body io.Reader, discard func(), err error) {
	if r.ContentLength > maxUploadBytes {
		return nil, func() {}, &http.MaxBytesError{}
	}
	file, err := os.CreateTemp("", "life-")
	if err != nil {
		return nil, func() {}, err
	}
	_ = os.Remove(file.Name()) // where an open file can do without its name, nothing is ever left behind
	discard = func() { _ = errors.Join(file.Close(), os.Remove(file.Name())) }
	size, err := io.Copy(file, &impatient{
		Reader: http.MaxBytesReader(a.ResponseWriter, r.Body, maxUploadBytes),
		link:   http.NewResponseController(a.ResponseWriter), deadline: time.Now().Add(requestTime),
	})
	if errors.Is(err, os.ErrDeadlineExceeded) {
		err = errSlow
	}
	return io.NewSectionReader(file, 0, size), discard, err
}

// An impatient body gives up a page that stalls or trickles.
type impatient struct {
	io.Reader
	link     *http.ResponseController
	deadline time.Time
}

func (i *impatient) Read(data []byte) (int, error) {
	_ = i.link.SetReadDeadline(i.deadline) // a closed link fails the read
	n, err := i.Reader.Read(data)
	// A quick start earns no more than the time for one stall.
	i.deadline = i.deadline.Add(min(time.Duration(n)*time.Second/slowestUpload, stallLimit-time.Until(i.deadline)))
	return n, err
}
