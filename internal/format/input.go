package format

import (
	"archive/zip"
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
	// MaxDigits bounds a generation or a coordinate. It leaves room for all that a tree can hold.
	MaxDigits = 12500

	maxLineBytes    = 32 << 20 // in the formats that are read by lines: not RLE's cells, brackets or images
	maxCommentBytes = 16 << 20
	maxCommentLines = 1 << 21
	maxImageSide    = 1 << 40
	maxPNGPixels    = 1 << 28
	sampleBytes     = 64 << 10
)

// An input is a file's bytes, with a count of its lines. Each step of unpacking it is a layer over the one before.
type input struct {
	*bufio.Reader
	ReadOptions
	source  string
	warn    func(message string)
	sample  sample // of a text
	skipped string // the last thing that was passed over, and that no output would have
	line    int    // the number of the line that was read last, or is being read
	ended   int    // the number of lines that have been read to their end
	failure error  // of a layer underneath
	packed  bool
	buffer  int // the bytes that a layer holds: a sample, or else all that there can be

	again    func() io.Reader // gives the file's bytes a second time; nil if they cannot be had
	siblings []*zip.File      // all that its zip file holds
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

func newInput(r io.Reader, source string, options ReadOptions, warn func(string)) *input {
	in := &input{ReadOptions: options, source: source, warn: warn, buffer: sampleBytes}
	if text, ok := r.(*strings.Reader); ok { // a search program parses millions of short ones
		in.buffer = min(3*text.Len()+64, sampleBytes) // decoding makes at most three bytes of one
	}
	in.layer(r)
	if in.startsWith("\x1f\x8b") {
		var unpacked *gzip.Reader
		unpacked, in.failure = gzip.NewReader(in.Reader)
		in.buffer = sampleBytes
		in.layer(unpacked) // which is not read after a failure
		in.packed = true
	}
	return in
}

func (in *input) layer(r io.Reader) {
	in.Reader = bufio.NewReaderSize(watched{r, &in.failure}, in.buffer)
}

// decodeText makes the rest of the input UTF-8, with LF at the end of each line.
func (in *input) decodeText() {
	in.layer(&lineFeeds{Reader: transform.NewReader(in.Reader, unicode.BOMOverride(transform.Nop))})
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

// errorf returns an error at the present line. If the input itself has failed, that is the real cause.
func (in *input) errorf(format string, arguments ...any) error {
	if err := in.failed(); err != nil {
		return err
	}
	return &fault.File{Name: in.source, Line: in.line, Err: fmt.Errorf(format, arguments...)}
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
		cause = errors.New("the compressed data ends too soon; is the file cut short?")
	}
	return &fault.File{Name: in.source, Err: cause}
}

// finish reads to the end, where gzip and zip keep their checksums.
func (in *input) finish() error {
	_, _ = io.Copy(io.Discard, in.Reader) // a failure is noted
	return in.failed()
}

// memoryLimit returns the bytes that a reader may hold outside a store's budget.
func (in *input) memoryLimit() int64 {
	if in.Memory > 0 {
		return in.Memory
	}
	return mem.Default()
}

// whole returns the rest of a file that cannot be read as a stream. It leaves most of the memory for what is in it.
func (in *input) whole() ([]byte, error) {
	limit := in.memoryLimit()
	data, _ := io.ReadAll(io.LimitReader(in, limit/4+1)) // a failure is noted
	if int64(len(data)) > limit/4 {
		return nil, in.errorf("%w", &mem.Error{What: "a PNG or a zip file, which is held whole and may take a quarter of the limit,", Need: 4 * float64(len(data)), Limit: limit})
	}
	return data, in.failed()
}

func (in *input) startsWith(prefix string) bool {
	head, _ := in.Peek(len(prefix))
	return string(head) == prefix
}

// ahead returns up to n bytes of text without reading them, and makes theirs the present line.
func (in *input) ahead(n int) []byte {
	data, _ := in.Peek(n) // a failure is noted
	if len(data) > 0 {
		in.line = in.ended + 1
	}
	return data
}

// buffered returns the text that can be had without waiting, or else waits for some. At the end it returns none.
func (in *input) buffered() []byte {
	in.ahead(1)
	return in.ahead(in.Buffered())
}

// pass reads text that [input.ahead] has returned.
func (in *input) pass(text []byte) {
	in.ended += bytes.Count(text, []byte("\n"))
	_, _ = in.Discard(len(text)) // it is in the buffer
}

// unread puts whole lines back.
func (in *input) unread(lines ...string) {
	if len(lines) > 0 {
		in.layer(io.MultiReader(strings.NewReader(strings.Join(lines, "\n")+"\n"), in.Reader))
		in.ended -= len(lines)
	}
}

// nextLine reads what is left of the present line, or else the next one.
func (in *input) nextLine() (line string, ok bool) {
	var text strings.Builder
	for data := in.buffered(); len(data) > 0; data = in.buffered() {
		piece, _, ends := bytes.Cut(data, []byte("\n"))
		text.Write(piece)
		if ends {
			in.pass(data[:len(piece)+1])
			return text.String(), true
		}
		if text.Len() > maxLineBytes {
			in.failure = fmt.Errorf("line %d is longer than %d MiB", in.line, maxLineBytes>>20)
			in.Reset(strings.NewReader(""))
			return "", false
		}
		in.pass(data)
	}
	if text.Len() > 0 {
		in.ended++
	}
	return text.String(), text.Len() > 0
}

// rawLines yields the rest of the lines as they are.
func (in *input) rawLines(yield func(string) bool) {
	for {
		line, ok := in.nextLine()
		if !ok || !yield(line) {
			return
		}
	}
}

// lines yields the rest of the lines without the blanks around them.
func (in *input) lines(yield func(string) bool) {
	in.rawLines(func(line string) bool { return yield(trim(line)) })
}

// blanks may stand around a line. The last is the mark with which DOS ended a file.
const blanks = " \t\f\v\u00a0\ufeff\x1a"

func trim(line string) string { return strings.Trim(line, blanks) }

// only reports whether text has no characters but the given ones.
func only(text, characters string) bool { return strings.TrimLeft(text, characters) == "" }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}
