package format

import (
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/life/life/fault"
	"github.com/life/life/internal/automaton/rulefile"
)

// ReadOptions are the choices that reading leaves open.
type ReadOptions struct {
	Invert bool      // in an image, light is alive
	Stdin  io.Reader // what the name "-" stands for, if anything
	Rules  []string  // folders to look for rule files in
	Memory int64     // bounds what is held before there is a store: a PNG, a zip, comments, a rule file. 0 is the default limit
}

// Loader returns the loader of rule files that the options describe.
func (o ReadOptions) Loader() rulefile.Loader {
	return rulefile.Loader{Folders: o.Rules, Memory: o.Memory}
}

// Open reads the header of a pattern that a user named: a file, "-", a built-in pattern, an apgcode, one of
// apgsearch's soups, or the text of RLE or a matrix. Rule files are also looked for beside the file; for a pattern that
// is no file, that is in the working folder.
func Open(name string, options ReadOptions) (*Document, error) {
	beside := func(folder string) ReadOptions {
		options.Rules = append([]string{folder}, options.Rules...)
		return options
	}
	if name == "-" && options.Stdin != nil {
		return Read(options.Stdin, "standard input", beside("."))
	}
	if info, err := os.Stat(name); err != nil || info.IsDir() {
		if d, err := unfiled(name); d != nil {
			d.rules = beside(".").Loader()
			return d, nil
		} else if err != nil {
			return nil, err
		}
		if isApgcode(name) {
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
	d.closer = file
	if d.file != nil && !d.packed {
		d.Bytes = d.file.Size()
	}
	return d, nil
}

// unfiled returns the soup or the built-in pattern of a name, or nil.
func unfiled(name string) (*Document, error) {
	if strings.HasPrefix(name, HashSoupPrefix) {
		return HashSoup(name)
	}
	d, _ := Builtin(name)
	return d, nil
}

// typed returns the pattern that stands in place of a file's name, if it does. Shells make the ! of RLE hard to type,
// and an argument cannot be cut short, so that may be left out.
func typed(name string) (text string, ok bool) {
	switch text = trim(name); {
	case strings.Contains(text, "\n"):
		return name, true
	case isRLEHeader(text) && strings.Count(text, "=") > 1, isBareRLE(text+"!") && strings.ContainsAny(text, "$!"), only(text, "bo0123456789") && isBareRLE(text+"!") && isDigit(text[0]):
		return strings.TrimSuffix(text, "!") + "!", true
	}
	return text, startsBrackets(text) && strings.ContainsAny(text[len(text)-1:], `]});"'`)
}

// Read tells the format of a pattern by its content and reads its header. Errors call it source.
func Read(r io.Reader, source string, options ReadOptions) (*Document, error) {
	d := newDocument(source)
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			d.file = info
		}
	}
	again := rereader(r)
	in := newInput(r, source, options, d.Warn)
	in.again = again
	k, err := in.recognise()
	if k == zipKind {
		in, k, err = in.unzip()
	}
	if err != nil {
		return nil, err
	}
	d.in, d.kind, d.rules = in, k, options.Loader()
	d.packed = in.packed || k == pngKind
	if k == sheetKind && in.skipped != tableLabels && in.sample.mayBePairs() {
		d.Warn(`it is read as a matrix; if it is a list of x and y, put the line "#Life 1.06" above it, and if not, put it in brackets`)
	}
	d.finish = func() error {
		if d.more {
			d.Warn("it holds more than one pattern, and only the first is read")
			d.LeaveOut("another pattern")
		}
		err := in.finish()
		if in.skipped != "" {
			d.LeaveOut(in.skipped)
		}
		return err
	}
	if err := d.readHeader(in, k); err != nil {
		return nil, err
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

// readHeader reads up to the cells, and sets the document's way of reading those.
func (d *Document) readHeader(in *input, k kind) error {
	return map[kind]func(*input) error{
		pngKind: d.readPNG, netpbmKind: d.readNetpbm,
		rleKind: d.readRLE, macrocellKind: d.readMacrocell, mcellKind: d.readMCell, apgcodeKind: d.readApgcode,
		lifKind: d.readLif, pairsKind: d.readLif,
		bracketsKind: d.readBrackets, sheetKind: d.readSheet, pictureKind: d.readPicture,
	}[k](in)
}
