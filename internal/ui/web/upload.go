package web

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"time"

	"github.com/life/life/internal/ui/protocol"
)

const (
	maxUploadBytes = protocol.MaxTextBytes
	maxUploads     = 8 // at a time

	// A request must have come after requestTime, and a second more for each slowestUpload bytes of its body.
	requestTime   = 10 * time.Second
	slowestUpload = 32 << 10
)

var (
	errBusy = fmt.Errorf("%d patterns are being sent already; try again when they have come", maxUploads)
	errSlow = fmt.Errorf("the pattern came at less than %d KiB a second, and is given up", slowestUpload>>10)
)

// spool puts the body of a request in a file. So one that stalls holds up no other, and takes no memory.
// The caller must call discard, also after an error.
func (s *Server) spool(a *answer, r *http.Request) (body io.Reader, discard func(), err error) {
	if r.ContentLength > maxUploadBytes {
		return nil, func() {}, &http.MaxBytesError{}
	}
	select {
	case s.uploads <- struct{}{}:
	default:
		return nil, func() {}, errBusy
	}
	leave := func() { <-s.uploads }
	file, err := os.CreateTemp("", "life-")
	if err != nil {
		return nil, leave, err
	}
	_ = os.Remove(file.Name()) // where an open file can do without its name, nothing is ever left behind
	discard = func() {
		_ = errors.Join(file.Close(), os.Remove(file.Name()))
		leave()
	}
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
