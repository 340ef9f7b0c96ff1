// Package format reads and writes pattern files, one source file for each format.
//
// Reading has two stages. [Read] tells the format by its content and reads the header into a [Document]. The cells are
// read when they are asked for, so that they can stream into whatever the header calls for.
//
// On the way to a format's reader, input.go unpacks the bytes, sample.go looks ahead, unwrap.go takes off what was
// pasted along with the pattern, and recognise.go tells the formats apart. rules.go finds the rule file that a
// header names.
package format

import (
	"io"
	"io/fs"
	"math/big"

	"github.com/life/life/internal/automaton/rulefile"
	"github.com/life/life/internal/engine/quad"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/state"
	"github.com/life/life/rule"
)

// A Frame is the rectangle that a file gives its cells in.
type Frame struct {
	X, Y          *big.Int // its top-left cell; nil if the file gives no position
	Width, Height int64    // as declared, dead margins included; 0 if not declared
	Matrix        bool     // the frame is the whole board, as in a matrix or an image
}

// A Document is a pattern whose cells can be read once, by [Document.Spans] or by [Document.Tree].
type Document struct {
	state.Meta
	Frame
	Source   string // what the user called it
	Warnings []string

	// CutShort is the warning, if there is one, that the end of the file may be missing. It is set when the cells are read.
	CutShort error
	// RuleErr says why the rule in the file cannot be run. That is no fault if the user gives another.
	RuleErr error
	// Streams is set if the frame is known before the cells are read. If not, only Tree can read them.
	Streams bool
	// Soup, if set, stands for the cells. If its rectangle is empty, it fills whatever board it is put on.
	Soup *field.Soup
	// Bytes is the size of the file, if it is known and says something about the number of cells.
	Bytes int64

	in       *input      // nil for a soup
	file     fs.FileInfo // nil unless it comes from a file on a disk
	kind     kind
	rules    rulefile.Loader
	searches int      // for a rule that it names
	tagged   ruleText // the rule file in its header
	ownsRule bool     // it has said that it brings its rule file
	spans    func(yield func(field.Span) bool) error
	tree     func(*quad.Store) (*quad.Tree, error)
	finish   func() error // checks the rest of the input
	closer   io.Closer
	err      error
	packed   bool      // the file is compressed
	expected rule.Rule // see Expect
	more     bool      // a second pattern follows the cells
	style    gridStyle // how a matrix or a picture was written
	comments commentCount
}

func newDocument(source string) *Document {
	return &Document{Source: source, Meta: state.Meta{Generation: new(big.Int)}, finish: func() error { return nil }}
}

// OfSoup returns a random pattern, centred on the origin. A size of 0×0 leaves that to the board.
func OfSoup(density float64, seed uint64, width, height int64) *Document {
	d := newDocument("the soup")
	d.Width, d.Height = width, height
	d.Soup = &field.Soup{Rect: field.Centred(width, height), Density: density, Seed: seed}
	return d
}

// Spans yields the cells of all planes by rows from the top down, relative to the frame's corner. Call [Document.Err]
// afterwards.
func (d *Document) Spans(yield func(field.Span) bool) {
	stopped := false
	d.err = d.spans(func(span field.Span) bool {
		stopped = stopped || !yield(span)
		return !stopped
	})
	if stopped {
		d.err = nil
	} else if d.err == nil {
		d.err = d.finish()
	}
}

// Err returns the error that ended Spans early, if any.
func (d *Document) Err() error { return d.err }

// Tree reads the cells into a store with [Document.Planes], at their position or else with the frame's corner at the origin.
func (d *Document) Tree(s *quad.Store) (*quad.Tree, error) {
	if d.tree != nil {
		t, err := d.tree(s)
		if err == nil {
			err = d.finish()
		}
		return t, err
	}
	x, y := d.Corner()
	t, err := s.Build(x, y, d.Spans)
	if d.err != nil {
		return nil, d.err
	}
	return t, err
}

// Corner returns the frame's position, or the origin if it has none.
func (f Frame) Corner() (x, y *big.Int) {
	if f.X == nil {
		return new(big.Int), new(big.Int)
	}
	return f.X, f.Y
}

// Close closes the file, if the document came from one.
func (d *Document) Close() {
	if d.closer != nil {
		_ = d.closer.Close() // it was only read
	}
}

// Warn notes something that the user should know.
func (d *Document) Warn(message string) { d.Warnings = append(d.Warnings, d.Source+": "+message) }

// LeaveOut notes something in the file that the pattern will not have, so that no output may replace the file.
func (d *Document) LeaveOut(what string) {
	if d.file != nil && d.Partial == nil {
		d.Partial = &state.Partial{File: d.file, Unread: what}
	}
}
