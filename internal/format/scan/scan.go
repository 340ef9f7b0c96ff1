// Package scan reads text by lines and words, and knows where it is for the sake of errors. Packages format and input
// share it.
package scan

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

	"github.com/life/life/fault"
	"github.com/life/life/internal/sys/mem"
)

// The limits of reading. docs/formats.md lists them for users.
const (
	// BufferBytes is how far a reader can look ahead.
	BufferBytes = 64 << 10
	// MaxCommentBytes bounds all the comments of a file.
	MaxCommentBytes = 16 << 20

	maxCommentLines = 1 << 21
	maxLineBytes    = 32 << 20 // in the formats that are read by lines: not RLE's cells, brackets or images
)

// A Reader is a file's bytes, with a count of its lines. Each step of unpacking the file is a layer over the one before.
// When a layer fails, the text just ends, and [Reader.Errorf] and [Reader.Failed] give the cause.
type Reader struct {
	*bufio.Reader
	Origin string // the file, as errors call it
	Memory int64  // bounds what is held before there is a store; 0 is the default limit
	Line   int    // the number of the line that was read last, or is being read
	Ended  int    // the number of lines that have been read to their end

	failure error // of a layer
	buffer  int   // the bytes that a layer holds
}

// NewReader returns a reader of r.
func NewReader(r io.Reader, origin string, memory int64) *Reader {
	in := &Reader{Origin: origin, Memory: memory, buffer: BufferBytes}
	if text, ok := r.(*strings.Reader); ok { // a search program parses millions of short ones
		in.buffer = min(3*text.Len()+64, BufferBytes) // decoding makes at most three bytes of one
	}
	in.Layer(r)
	return in
}

// Layer has the reader go on with r, which usually reads from the present layer.
func (in *Reader) Layer(r io.Reader) {
	in.Reader = bufio.NewReaderSize(watched{r, &in.failure}, in.buffer)
}

// Gunzip unpacks the rest of the file, and reports true, if that is in the format of gzip.
func (in *Reader) Gunzip() bool {
	if !in.StartsWith("\x1f\x8b") {
		return false
	}
	var unpacked *gzip.Reader
	unpacked, in.failure = gzip.NewReader(in.Reader)
	in.buffer = BufferBytes
	in.Layer(unpacked) // which is not read after a failure
	return true
}

// DecodeText makes the rest of the file UTF-8, with LF at the end of each line.
func (in *Reader) DecodeText() {
	in.Layer(&lineFeeds{Reader: transform.NewReader(in.Reader, unicode.BOMOverride(transform.Nop))})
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

// lineFeeds reads CR and CR LF as LF.
type lineFeeds struct {
	io.Reader
	afterCR bool
}

func (l *lineFeeds) Read(p []byte) (int, error) {
	n, err := l.Reader.Read(p)
	if !l.afterCR && bytes.IndexByte(p[:n], '\r') < 0 {
		return n, err
	}
	kept := p[:0]
	for _, char := range p[:n] {
		if char == '\r' {
			kept = append(kept, '\n')
		} else if char != '\n' || !l.afterCR {
			kept = append(kept, char)
		}
		l.afterCR = char == '\r'
	}
	return len(kept), err
}

// Errorf returns an error at the present line. If the input itself has failed, that is the real cause.
func (in *Reader) Errorf(format string, arguments ...any) error {
	if err := in.Failed(); err != nil {
		return err
	}
	return &fault.File{Name: in.Origin, Line: in.Line, Err: fmt.Errorf(format, arguments...)}
}

// Failed returns the error of a layer, if one has failed.
func (in *Reader) Failed() error {
	cause := in.failure
	if path, ok := errors.AsType[*fs.PathError](cause); ok {
		cause = path.Err
	}
	switch {
	case cause == nil:
		return nil
	case errors.Is(cause, io.ErrUnexpectedEOF):
		cause = errors.New("the compressed data ends too soon; is the file cut short?")
	}
	return &fault.File{Name: in.Origin, Err: cause}
}

// Drain reads to the end, where gzip and zip keep their checksums.
func (in *Reader) Drain() error {
	_, _ = io.Copy(io.Discard, in.Reader) // a failure is noted
	return in.Failed()
}

// MemoryLimit returns the bytes that a reader may hold outside a store's budget.
func (in *Reader) MemoryLimit() int64 {
	if in.Memory > 0 {
		return in.Memory
	}
	return mem.Default()
}

// Whole returns the rest of a file that cannot be read as a stream. It leaves most of the memory for what is in it.
func (in *Reader) Whole() ([]byte, error) {
	limit := in.MemoryLimit()
	data, _ := io.ReadAll(io.LimitReader(in, limit/4+1)) // a failure is noted
	if int64(len(data)) > limit/4 {
		return nil, in.Errorf("%w", &fault.Memory{What: "a PNG or a zip file, which is held whole and may take a quarter of the limit,", Need: 4 * float64(len(data)), Limit: limit})
	}
	return data, in.Failed()
}

// StartsWith reports whether the bytes that come next are prefix.
func (in *Reader) StartsWith(prefix string) bool {
	head, _ := in.Peek(len(prefix))
	return string(head) == prefix
}

// Ahead returns up to n bytes of text without reading them, and makes theirs the present line.
func (in *Reader) Ahead(n int) []byte {
	data, _ := in.Peek(n) // a failure is noted
	if len(data) > 0 {
		in.Line = in.Ended + 1
	}
	return data
}

// Available returns the text that can be had without waiting, or else waits for some. At the end it returns none.
func (in *Reader) Available() []byte {
	in.Ahead(1)
	return in.Ahead(in.Buffered())
}

// Pass reads text that [Reader.Ahead] has returned.
func (in *Reader) Pass(text []byte) {
	in.Ended += bytes.Count(text, []byte("\n"))
	_, _ = in.Discard(len(text)) // it is in the buffer
}

// Unread puts whole lines back.
func (in *Reader) Unread(lines ...string) {
	if len(lines) > 0 {
		in.Layer(io.MultiReader(strings.NewReader(strings.Join(lines, "\n")+"\n"), in.Reader))
		in.Ended -= len(lines)
	}
}

// NextLine reads what is left of the present line, or else the next one.
func (in *Reader) NextLine() (line string, ok bool) {
	var text strings.Builder
	for data := in.Available(); len(data) > 0; data = in.Available() {
		piece, _, ends := bytes.Cut(data, []byte("\n"))
		text.Write(piece)
		if ends {
			in.Pass(data[:len(piece)+1])
			return text.String(), true
		}
		if text.Len() > maxLineBytes {
			in.failure = fmt.Errorf("line %d is longer than %d MiB", in.Line, maxLineBytes>>20)
			in.Reset(strings.NewReader(""))
			return "", false
		}
		in.Pass(data)
	}
	if text.Len() > 0 {
		in.Ended++
	}
	return text.String(), text.Len() > 0
}

// RawLines yields the rest of the lines as they are.
func (in *Reader) RawLines(yield func(string) bool) {
	for {
		line, ok := in.NextLine()
		if !ok || !yield(line) {
			return
		}
	}
}

// Lines yields the rest of the lines without the blanks around them.
func (in *Reader) Lines(yield func(string) bool) {
	in.RawLines(func(line string) bool { return yield(Trim(line)) })
}

// SkipLine passes over a line of any length.
func (in *Reader) SkipLine() {
	for err := bufio.ErrBufferFull; errors.Is(err, bufio.ErrBufferFull); {
		_, err = in.ReadSlice('\n')
	}
	in.Ended++
}

// A CommentCount keeps the comments that are held in memory within their limits.
type CommentCount struct{ bytes, lines int64 }

// Add counts one more line of in, and returns an error if that is past a limit.
func (c *CommentCount) Add(in *Reader, line string) error {
	const copies, bytesPerLine = 3, 16 // as a sample, as text that is put back, and as notes
	c.bytes += int64(len(line))
	c.lines++
	switch {
	case c.bytes > MaxCommentBytes:
		return in.Errorf("there are more than %d MiB of comments", MaxCommentBytes>>20)
	case c.lines > maxCommentLines:
		return in.Errorf("there are more than %d lines of comments and blanks", maxCommentLines)
	case in.Memory > 0 && copies*(c.bytes+bytesPerLine*c.lines) > in.Memory:
		return in.Errorf("with its comments, %w", &fault.Memory{Limit: in.Memory})
	}
	return nil
}
