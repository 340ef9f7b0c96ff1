// Package format has one reader and one writer for each format of pattern file, in a source file of their own.
//
// A reader guesses at nothing. It takes a text that is known to be in its format and reads the header, leaving the cells
// to be read when it is known where they go. Package input tells the formats apart, and finds the rule that a header names.
package format

import (
	"cmp"
	"io"
	"os"
	"strings"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/automaton/rulefile"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/format/scan"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/rule"
)

// A Decoder reads one pattern. Each of its Read methods reads the header of one format into the source, and sets the
// functions of the source's [state.File] that read the rest.
type Decoder struct {
	*state.Source
	*scan.Reader

	// These are given by the caller.
	Disk     *os.File // that the reader reads from its start, with no layer between; or nil
	Layout   Layout
	Invert   bool // in an image, light is alive
	IsStrict bool // a file that may be cut short is an error, and not only a warning
	// AfterCells, if set, is called with their rule when all the cells have been read.
	AfterCells func(rule.Rule) error

	Ref   RuleRef
	More  bool   // another pattern follows the cells
	Image *Image // nil unless the file is one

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

// finish follows the reading of the cells, which has ended with err.
func (d *Decoder) finish(r rule.Rule, err error) error {
	if err != nil || d.AfterCells == nil {
		return err
	}
	return d.AfterCells(r)
}

// setTree has the cells read by a function that builds a tree.
func (d *Decoder) setTree(read func(*quad.Store) (*quad.Tree, error)) {
	d.File.Tree = func(r rule.Rule, s *quad.Store) (*quad.Tree, error) {
		d.cellRule = automaton.Of(r)
		t, err := read(s)
		return t, d.finish(r, err)
	}
}

// SetSpans has the cells read by a function that gives them to a spanner, in reading order.
func (d *Decoder) SetSpans(read func(*Spanner) error) {
	spans := func(r rule.Rule, yield func(field.Span) bool) error {
		d.cellRule = automaton.Of(r)
		s := &Spanner{yield: yield}
		err := read(s)
		s.flush()
		if s.stopped {
			return nil
		}
		return d.finish(r, err)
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

// tagged returns the value of a line such as "#R B3/S23". With no blank after the tag, the value must be a rule or
// one word with a digit in it, since "#Random soup" is a comment.
func tagged(line, tag string) (value string, ok bool) {
	rest, ok := strings.CutPrefix(line, tag)
	if !ok {
		return "", false
	}
	value = scan.Trim(rest)
	if value == "" || value != rest {
		return value, true
	}
	_, err := rule.Parse(value)
	return value, err == nil || strings.ContainsAny(value, "0123456789") && !strings.ContainsAny(value, scan.Blanks)
}

// A RuleRef is what a header says of its rule. Package input finds the rule that it means.
type RuleRef struct {
	Text  string    // as it is written, perhaps with a grid and a remark; "" if the header names none
	Line  int       // where that is
	Grid  rule.Grid // if the header gives one apart from the rule
	IsOwn bool      // the file has said that it brings its rule file

	File     []byte // a rule file in the header
	FileLine int    // where that starts
}

// A rule file can travel with its pattern: in the same zip file, after the cells of RLE, as Golly has it, or in the
// header of our macrocell and PBM files, with ruleTag before each line.
const (
	// RuleHeading starts a rule file.
	RuleHeading = "@RULE"
	ruleTag     = "#@"
	// ownRuleWord, in the #CXRLE line, says that a name such as Life or W110 means the rule file after the cells.
	ownRuleWord = "Rule=own"
)

// nameRule takes the rule that a file names, in place of any before.
func (d *Decoder) nameRule(text string) {
	if text != "" {
		d.Ref.Text, d.Ref.Line = text, d.Line
	}
}

// addRuleLine takes a line of the rule file in a header.
func (d *Decoder) addRuleLine(line string) {
	d.Ref.IsOwn = true
	d.Ref.AddLine(d.Reader, line)
}

// AddLine appends the line that in has just read to the rule file.
func (r *RuleRef) AddLine(in *scan.Reader, line string) {
	if r.File == nil {
		r.FileLine = max(in.Line, 1)
	}
	if len(r.File) <= (rulefile.Loader{Memory: in.Memory}).MaxBytes() { // its reader refuses more
		r.File = append(append(r.File, line...), '\n')
	}
}

// RuleNamedBy returns the name in a rule file's first line.
func RuleNamedBy(line string) (name string, ok bool) {
	line, _, _ = strings.Cut(line, "#")
	rest, ok := strings.CutPrefix(scan.Trim(line), RuleHeading)
	name = strings.TrimSpace(rest)
	if !ok || name != "" && name == rest {
		return "", false
	}
	return name, true
}

// writeRuleFile writes the file of a rule that has one, each line behind a tag.
func writeRuleFile(w io.StringWriter, r rule.Rule, tag string) {
	for line := range strings.Lines(printable(r.Source())) {
		_, _ = w.WriteString(tag + line) // the writer keeps its error
	}
}

func (d *Decoder) setGeneration(text string) (err error) {
	if d.Generation, err = spell.ParseBig(strings.ReplaceAll(strings.TrimSpace(text), ",", "")); err != nil {
		return d.Errorf("the generation: %w", err)
	}
	if d.Generation.Sign() < 0 {
		return d.Errorf("the generation is negative")
	}
	return nil
}

func (d *Decoder) setPosition(text string) (err error) {
	x, y, _ := strings.Cut(text, ",")
	if d.X, err = spell.ParseBig(x); err == nil {
		d.Y, err = spell.ParseBig(y)
	}
	if err != nil {
		return d.Errorf("the position: %w", err)
	}
	return nil
}
