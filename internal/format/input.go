package format

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The limits of reading. docs/formats.md lists them for users.
const (
	// MaxDigits bounds a generation or a coordinate. It leaves room for all that a tree can hold.
	MaxDigits = 12500

	maxLineBytes    = 32 << 20 // in the formats that are read by lines: not RLE's cells, JSON or images
	maxCommentBytes = 16 << 20
	maxImageSide    = 1 << 40
	maxPNGPixels    = 1 << 28
	sniffBytes      = 4096
)

// An input is a file's bytes, unpacked and in UTF-8, with a count of its lines.
type input struct {
	*bufio.Reader
	source  string
	line    int      // the number of the line that was read last, or is being read
	pending []string // lines that were put back
	failure error    // of the reader underneath
	afterCR bool
	packed  bool
}

// A watched reader notes the first error of another and then only says that the input has ended.
// So no parser has to tell the two apart.
type watched struct {
	io.Reader
	failure *error
}

func (w watched) Read(p []byte) (int, error) {
	if *w.failure != nil {
		return 0, io.EOF
	}
	n, err := w.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		*w.failure, err = err, io.EOF
	}
	return n, err
}

func newInput(r io.Reader, source string) *input {
	in := &input{source: source}
	layer := func(r io.Reader) { in.Reader = bufio.NewReaderSize(watched{r, &in.failure}, 64<<10) }
	if layer(r); in.startsWith("\x1f\x8b") {
		unpacked, err := gzip.NewReader(in.Reader)
		if err != nil {
			in.failure = err
			layer(nil)
			return in
		}
		layer(unpacked)
		in.packed = true
	}
	switch head, _ := in.Peek(2); {
	case len(head) < 2:
	case string(head) == "\xff\xfe", head[0] != 0 && head[1] == 0:
		layer(transform.NewReader(in.Reader, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder()))
	case string(head) == "\xfe\xff", head[0] == 0 && head[1] != 0:
		layer(transform.NewReader(in.Reader, unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder()))
	}
	for in.startsWith("\ufeff") {
		_, _ = in.Discard(len("\ufeff")) // it is in the buffer
	}
	return in
}

func (in *input) startsWith(prefix string) bool {
	head, _ := in.Peek(len(prefix))
	return string(head) == prefix
}

// errorf returns an error at the present line. If the input itself has failed, that is the real cause.
func (in *input) errorf(format string, arguments ...any) error {
	if err := in.failed(); err != nil {
		return err
	}
	if in.line == 0 {
		return fmt.Errorf("%s: %w", in.source, fmt.Errorf(format, arguments...))
	}
	return fmt.Errorf("%s:%d: %w", in.source, in.line, fmt.Errorf(format, arguments...))
}

func (in *input) failed() error {
	cause := in.failure
	if path, ok := errors.AsType[*fs.PathError](cause); ok {
		cause = path.Err
	}
	switch {
	case cause == nil:
		return nil
	case errors.Is(cause, io.ErrUnexpectedEOF):
		return fmt.Errorf("%s: the compressed data ends too soon; is the file cut short?", in.source)
	}
	return fmt.Errorf("%s: %w", in.source, cause)
}

// finish reads to the end, where gzip keeps its checksum.
func (in *input) finish() error {
	_, _ = io.Copy(io.Discard, in.Reader) // a failure is noted
	return in.failed()
}

// endsLine reports whether a byte that was just read ends a line: CR, or LF unless it follows CR.
func (in *input) endsLine(c byte) bool {
	ends := c == '\r' || c == '\n' && !in.afterCR
	in.afterCR = c == '\r'
	return ends
}

// buffered returns the bytes that can be had without waiting, or else waits for some. At the end it returns none.
func (in *input) buffered() []byte {
	_, _ = in.Peek(1)
	data, _ := in.Peek(in.Buffered())
	return data
}

// next returns the next line without the blanks around it.
func (in *input) next() (line string, ok bool) {
	if len(in.pending) > 0 {
		line, in.pending = in.pending[0], in.pending[1:]
		in.line++
		return line, true
	}
	if line, ok = in.restOfLine(); ok {
		in.line++
	}
	return strings.Trim(line, blanks), ok
}

// blanks may stand around a line. The last is the mark with which DOS ended a file.
const blanks = " \t\f\v\u00a0\ufeff\x1a"

func (in *input) restOfLine() (line string, ok bool) {
	var long strings.Builder
	for data := in.buffered(); len(data) > 0; data = in.buffered() {
		if in.afterCR && data[0] == '\n' {
			in.afterCR = false
			_, _ = in.Discard(1)
			continue
		}
		end := bytes.IndexByte(data[:min(len(data), 256)], '\n')
		if end < 0 || bytes.IndexByte(data[:end], '\r') >= 0 {
			end = bytes.IndexAny(data, "\r\n")
		}
		if end >= 0 {
			long.Write(data[:end])
			in.afterCR = data[end] == '\r'
			_, _ = in.Discard(end + 1)
			return long.String(), true
		}
		if long.Write(data); long.Len() > maxLineBytes {
			in.failure = fmt.Errorf("line %d is longer than %d MiB", in.line+1, maxLineBytes>>20)
			in.Reset(strings.NewReader(""))
			return "", false
		}
		in.afterCR = false
		_, _ = in.Discard(len(data))
	}
	return long.String(), long.Len() > 0
}

// lines yields the rest of the lines.
func (in *input) lines(yield func(string) bool) {
	for {
		if line, ok := in.next(); !ok || !yield(line) {
			return
		}
	}
}
