// Package format has one reader and one writer for each format of pattern file, in a source file of their own.
//
// A reader guesses at nothing. It takes a text that is known to be in its format and reads the header, leaving the cells
// to be read when it is known where they go. Package input tells the formats apart, and finds the rule that a header names.
package format

import (
	"cmp"
	"strings"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/format/scan"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/state"
	"github.com/life/life/rule"
)

// A Decoder reads one pattern. Each of its Read methods reads the header of one format into the source, and sets the
// functions of the source's [state.File] that read the rest.
type Decoder struct {
	*state.Source
	*scan.Reader

	// These are given by the caller.
	Layout   Layout
	Invert   bool // in an image, light is alive
	IsStrict bool // a file that may be cut short is an error, and not only a warning

	Ref  RuleRef
	More bool // another pattern follows the cells

	cellRule       automaton.Automaton // under which the cells are being read
	comments       scan.CommentCount
	hasMixedBlanks bool // a picture has had both dots and blanks
}

// A Layout says how a text is written, where its format leaves that open.
type Layout struct {
	Comments int // the lines before the header or the first row

	// Of RLE:
	HasHeader  bool
	ManyStates bool // it may have states above 1, even without a header

	// Of a picture:
	Live    string // the character of a live cell
	Dotted  bool   // dead cells are dots; otherwise they are blanks
	Spaced  bool   // blanks stand between the cells
	Counted bool   // it may be dblife
	Indent  int    // the blanks that come before the first column
}

// States returns the number of states that a cell may be in, while the cells are being read.
func (d *Decoder) States() int { return d.cellRule.States() }

// lacks returns the error for a cell whose state the rule does not have.
func (d *Decoder) lacks(cell int) error { return d.Errorf("%w", state.Lacking(d.cellRule, cell)) }

// setTree has the cells read by a function that builds a tree.
func (d *Decoder) setTree(read func(*quad.Store) (*quad.Tree, error)) {
	d.File.Tree = func(r rule.Rule, s *quad.Store) (*quad.Tree, error) {
		d.cellRule = automaton.Of(r)
		return read(s)
	}
}

// SetSpans has the cells read by a function that gives them to a spanner, in reading order.
func (d *Decoder) SetSpans(read func(*Spanner) error) {
	spans := func(r rule.Rule, yield func(field.Span) bool) error {
		d.cellRule = automaton.Of(r)
		s := &Spanner{yield: yield}
		err := read(s)
		s.flush()
		return err
	}
	d.File.Spans = spans
	d.File.Tree = func(r rule.Rule, s *quad.Store) (*quad.Tree, error) {
		var readErr error
		x, y := d.Corner()
		t, err := s.Build(x, y, func(yield func(field.Span) bool) { readErr = spans(r, yield) })
		return t, cmp.Or(readErr, err)
	}
}

// IsAside reports whether a line can be passed over on the way to a pattern's header or its first row.
func IsAside(line string) bool {
	line = scan.Trim(line)
	return scan.Only(line, scan.Padding) || scan.IsComment(line) && !IsMCellHeader(line) && !scan.IsSpreadsheetError(line)
}

// startsPattern reports whether a line that comes after one pattern's cells begins another.
func startsPattern(line string) bool {
	return scan.HasPrefixFold(line, LifHeader) || scan.HasPrefixFold(line, PictureName) || IsMCellHeader(line) || IsMacrocellHeader(line) ||
		IsRLEHeader(line) && strings.Count(line, "=") > 1 || strings.HasSuffix(line, "!") && strings.Contains(line, "$") && IsBareRLE(line)
}
