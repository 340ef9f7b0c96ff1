// Package input turns whatever people name, type or paste into a pattern. All guessing is here.
//
// A text goes one way:
//
//	read.go       a name: a file, a built-in pattern, a soup, or the text itself
//	zip.go        the one pattern in an archive
//	page.go       the one in a page that the editor has saved
//	unwrap.go     off with the fence, the title and the labels
//	recognise.go  which format it is, and how that is laid out, going by a sample
//	              the header, by package format; or for a matrix by brackets.go or sheet.go
//	rules.go      the rule that the header names
//
// What comes out is a [state.Source], whose cells are read when a world is ready for them.
package input

import (
	"archive/zip"
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"math/big"
	"os"
	"path/filepath"
	"strings"

	"github.com/life/life/fault"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/format/scan"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/lazy"
	"github.com/life/life/rule"
)

// Options are the choices that reading leaves open.
type Options struct {
	Invert   bool      // in an image, light is alive
	IsStrict bool      // a file that may be cut short is an error, and not only a warning
	Stdin    io.Reader // what the name "-" stands for, if anything
	Rules    []string  // folders to look for rule files in
	Memory   int64     // bounds what is held before there is a store: a PNG, a zip, comments, a rule file. 0 is the default limit

	Ctx context.Context // if it is set, reading fails once it has ended
}

// A Document is a pattern whose header has been read.
type Document struct {
	format.Decoder
	options Options

	kind     kind
	sample   sample           // of a text
	notation format.Notation  // of a matrix or a picture
	isAnswer bool             // it is a matrix from [Answers]
	isPacked bool             // its size says nothing of its cells
	reread   func() io.Reader // gives its bytes a second time; nil if they cannot be had
	archive  []*zip.File      // all that its zip file holds
	file     *os.File         // that Open has opened
}

func newDocument(r io.Reader, label string, o Options) *Document {
	source := &state.Source{Label: label, Meta: state.Meta{Generation: new(big.Int)}, File: new(state.File)}
	d := &Document{Decoder: format.Decoder{Source: source, Invert: o.Invert, IsStrict: o.IsStrict}, options: o}
	d.start(r, label)
	return d
}

// start has the document read from r, which errors call origin.
func (d *Document) start(r io.Reader, origin string) {
	if d.options.Ctx != nil {
		r = cancellable{d.options.Ctx, r}
	}
	d.Reader = scan.NewReader(r, origin, d.options.Memory)
	d.isPacked = d.Gunzip() || d.isPacked
}

// A cancellable reader fails once its context has ended.
type cancellable struct {
	ctx context.Context
	io.Reader
}

func (c cancellable) Read(data []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.Reader.Read(data)
}

// IsArray reports whether the document is NumPy's.
func (d *Document) IsArray() bool { return d.kind == npyKind }

// Close closes the file, if Open has opened one.
func (d *Document) Close() {
	_ = d.file.Close() // it was only read, and nil does no harm
}

// Open reads the header of a pattern that a user named: a file, "-", a built-in pattern, an apgcode, one of
// apgsearch's soups, or the text of RLE or a matrix. Rule files are also looked for beside the file; for a pattern that
// is no file, that is in the working folder.
func Open(name string, o Options) (*Document, error) {
	beside := func(folder string) Options {
		o.Rules = append([]string{folder}, o.Rules...)
		return o
	}
	if name == "-" && o.Stdin != nil {
		return Read(o.Stdin, "standard input", beside("."))
	}
	if info, err := os.Stat(name); err != nil || info.IsDir() {
		if strings.HasPrefix(name, hashSoupPrefix) {
			return hashSoup(name, beside("."))
		}
		if d := Builtin(name); d != nil {
			d.options = beside(".")
			return d, nil
		}
		if format.IsApgcode(name) {
			return Read(strings.NewReader(name), name, beside("."))
		}
		if text, ok := typed(name); ok {
			return Read(strings.NewReader(text), "the argument", beside("."))
		}
	}
	file, err := os.Open(name)
	if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(name, `./\`) {
		return nil, &fault.File{Name: name, Err: errors.New("no such file or built-in pattern" + suggestion(name))}
	} else if err != nil {
		return nil, &fault.File{Name: name, Err: errors.Unwrap(err)}
	}
	d, err := Read(file, name, beside(filepath.Dir(name)))
	if err != nil {
		_ = file.Close() // it was only read
		return nil, err
	}
	d.file = file
	if d.File.Info != nil && !d.isPacked && d.kind != pngKind {
		d.File.Bytes = d.File.Info.Size()
	}
	return d, nil
}

// typed returns the pattern that stands in place of a file's name, if it does. Shells make the ! of RLE hard to type,
// and an argument cannot be cut short, so that may be left out.
func typed(name string) (text string, ok bool) {
	text = scan.Trim(name)
	hasHeader := format.IsRLEHeader(text) && strings.Count(text, "=") > 1
	hasMarks := strings.ContainsAny(text, "$!") || text != "" && scan.IsDigit(text[0]) && scan.Only(text, "bo0123456789")
	switch {
	case strings.Contains(text, "\n"):
		return name, true
	case hasHeader, hasMarks && format.IsBareRLE(text+"!"):
		return strings.TrimSuffix(text, "!") + "!", true
	}
	return text, startsBrackets(text) && strings.ContainsAny(text[len(text)-1:], `]});"'`)
}

var rowOfBits = lazy.Regexp(`^[01]( [01])+$`) // as a .txt file has it

// Pasted is [Read] for what a user has pasted or sent. That may be anything, so a single line is no pattern unless it
// has the marks of one: a few digits would also do as a matrix.
func Pasted(r io.Reader, label string, o Options) (*Document, error) {
	buffered := bufio.NewReader(r)
	head, _ := buffered.Peek(buffered.Size()) // an error comes again
	line := bytes.TrimSpace(head)
	isOneLine := len(line) > 0 && len(head) < buffered.Size() && !bytes.ContainsAny(line, "\n\r\x00")
	if isOneLine && !bytes.ContainsAny(line, "!_=[{(<") && !rowOfBits().Match(line) {
		return nil, fmt.Errorf("%s: this is not a pattern, but a line of text: %.40q", label, line)
	}
	return Read(buffered, label, o)
}

// Read tells the format of a pattern by its content and reads its header. Messages call it label.
func Read(r io.Reader, label string, o Options) (*Document, error) {
	reread := rereader(r)
	d := newDocument(r, label, o)
	d.reread = reread
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			d.File.Info = info
			if !d.isPacked {
				d.Disk, _ = r.(*os.File)
			}
		}
	}
	err := d.recognise()
	if d.kind == zipKind {
		err = d.unzip()
	}
	if err != nil {
		return nil, err
	}
	if d.kind == sheetKind && !d.sample.hadLabels && d.sample.mayBePairs() {
		d.Warn(`it is read as a matrix; if it is a list of x and y, put the line "#Life 1.06" above it, and if not, put it in brackets`)
	}
	if err := d.readHeader(); err != nil {
		return nil, err
	}
	d.settleRule()
	ruleInHeader := d.Ref.Text
	d.AfterCells = func(r rule.Rule) error {
		if d.Ref.Text != ruleInHeader { // Life 1.05 may name it among the cells
			d.settleRule()
		}
		if d.kind == pairsKind && r.States() > 2 {
			d.Warn("its two columns are read as x and y; a matrix of states with two columns needs brackets")
		}
		if d.More {
			d.Warn("it holds more than one pattern, and only the first is read")
			d.LeaveOut("another pattern")
		}
		return d.Drain()
	}
	return d, nil
}

// rereader returns a way to read r again from where it is now, or nil if there is none.
func rereader(r io.Reader) func() io.Reader {
	file, ok := r.(interface {
		io.ReaderAt
		io.Seeker
	})
	if !ok {
		return nil
	}
	start, err := file.Seek(0, io.SeekCurrent)
	if err != nil { // a pipe
		return nil
	}
	return func() io.Reader { return io.NewSectionReader(file, start, math.MaxInt64) }
}
