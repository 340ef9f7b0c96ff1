// Package format reads and writes pattern files, one source file for each format.
//
// Reading has two stages. [Read] tells the format by its content and reads the header into a [Document]. The cells are
// read when they are asked for, so that they can stream into whatever the header calls for.
package format

import (
	"cmp"
	"fmt"
	"io"
	"math/big"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/quad"
	"github.com/life/life/rule"
)

// Meta is all that a file can say about a pattern, apart from its cells.
type Meta struct {
	Name, Author string
	Comments     []string
	Rule         rule.Rule // with the grid; the zero Rule if the file names none
	Generation   *big.Int
}

// FileStem suggests the start of a file's name, in letters, digits and dashes alone.
func (m Meta) FileStem() string {
	words := strings.FieldsFunc(strings.ToLower(m.Name), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	stem := fmt.Sprintf("%.40s", cmp.Or(strings.Join(words, "-"), "life"))
	if m.Generation.BitLen() > 128 {
		return stem
	}
	return fmt.Sprint(stem, "-", m.Generation)
}

// A Frame is the rectangle that a file gives its cells in.
type Frame struct {
	X, Y          *big.Int // its top-left cell; nil if the file gives no position
	Width, Height int64    // as declared, dead margins included; 0 if not declared
	Matrix        bool     // the frame is the whole board, as in a matrix or an image
}

// A Document is a pattern whose cells can be read once, by [Document.Spans] or by [Document.Tree].
type Document struct {
	Meta
	Frame
	Source   string // what the user called it
	Warnings []string

	// RuleErr says why the rule in the file cannot be run. That is no fault if the user gives another.
	RuleErr error
	// Streams is set if the frame is known before the cells are read. If not, only Tree can read them.
	Streams bool
	// Soup, if set, stands for the cells. If its rectangle is empty, it fills whatever board it is put on.
	Soup *field.Soup
	// Bytes is the size of the file, if it is known and says something about the number of cells.
	Bytes int64

	spans        func(yield func(field.Span) bool) error
	tree         func(*quad.Store) (*quad.Tree, error)
	finish       func() error // checks the rest of the input
	closer       io.Closer
	err          error
	packed       bool // the file is compressed
	history      bool // the cells have the states of LifeHistory
	commentBytes int
}

func newDocument(source string) *Document {
	return &Document{Source: source, Meta: Meta{Generation: new(big.Int)}, finish: func() error { return nil }}
}

// OfTree returns a document that reads as a copy of a tree.
func OfTree(source string, meta Meta, frame Frame, t *quad.Tree) *Document {
	d := newDocument(source)
	d.Meta, d.Frame, d.tree = meta, frame, t.CopyTo
	return d
}

// OfState returns a document that reads as a copy of a state.
func OfState(s State) *Document {
	if tree, ok := s.Cells.(*quad.Tree); ok {
		return OfTree("the pattern", s.Meta, Frame{X: new(big.Int), Y: new(big.Int)}, tree)
	}
	w, _ := field.WindowOf(s.Cells.Bounds()) // only a tree can be larger
	d := newDocument("the pattern")
	d.Meta, d.Frame, d.Streams = s.Meta, Frame{X: w.X, Y: w.Y, Width: w.W, Height: w.H}, true
	d.Bytes = field.AtMost(s.Cells.Population(), field.Reach) + 1
	d.spans = func(yield func(field.Span) bool) error {
		s.Cells.Scan(w)(yield)
		return nil
	}
	return d
}

// OfSoup returns a random pattern, centred on the origin. A size of 0×0 leaves that to the board.
func OfSoup(density float64, seed uint64, width, height int64) *Document {
	d := newDocument("the soup")
	d.Width, d.Height = width, height
	d.Soup = &field.Soup{Rect: field.Centred(width, height), Density: density, Seed: seed}
	return d
}

// Spans yields the cells by rows from the top down, relative to the frame's corner. Call [Document.Err] afterwards.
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

// Tree reads the cells into a store, at their position or else with the frame's corner at the origin.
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

// setRule takes the rule that a file names. If that cannot be run, it still takes the grid.
func (d *Document) setRule(in *input, text string) {
	var err error
	if d.Rule, err = rule.Parse(text); err != nil {
		d.RuleErr = in.errorf("%w", err)
		if _, grid, ok := strings.Cut(text, ":"); ok {
			d.Rule, _ = rule.Parse("Life:" + grid)
		}
	}
	name, _, _ := strings.Cut(text, ":")
	if d.history = strings.EqualFold(strings.TrimSpace(name), "LifeHistory"); d.history {
		d.Warn("LifeHistory is run as Life; its markings are dropped")
	}
}

// alive says whether a numbered state is a live cell.
func (d *Document) alive(in *input, state int) (bool, error) {
	switch {
	case d.history && state == 6:
		return false, in.errorf("LifeHistory's state 6 kills its neighbours, so the pattern cannot be run as Life")
	case d.history && state < 6, state < 2:
		return state%2 == 1, nil
	case d.RuleErr != nil:
		return false, d.RuleErr
	}
	return false, in.errorf("a cell is in state %d, and patterns with more than two states are not supported", state)
}

// note takes a comment line, less its # or !. A leading N or O marks the name or the author.
func (d *Document) note(in *input, tag byte, text string) error {
	if d.commentBytes += len(text) + 16; d.commentBytes > maxCommentBytes {
		return in.errorf("there are more than %d MiB of comments", maxCommentBytes>>20)
	}
	if !utf8.ValidString(text) { // most such files come from Windows
		text, _ = charmap.Windows1252.NewDecoder().String(text)
	}
	switch {
	case tag == 'N' && d.Name == "":
		d.Name = strings.TrimSpace(text)
	case tag == 'O' && d.Author == "":
		d.Author = strings.TrimSpace(text)
	default:
		d.Comments = append(d.Comments, strings.TrimPrefix(text, " "))
	}
	return nil
}

// hashLine takes a line that starts with # and that a format has no other use for.
func (d *Document) hashLine(in *input, line string) error {
	if len(line) >= 2 && strings.ContainsAny(line[1:2], "NOCcD") && (len(line) == 2 || line[2] == ' ' || line[2] == '\t') {
		return d.note(in, line[1], line[2:])
	}
	return d.note(in, 'C', line[1:])
}

// writeNotes writes the name, the author and the comments, each line behind its tag.
func (m Meta) writeNotes(w io.StringWriter, nameTag, authorTag, commentTag string) {
	write := func(tag, text string) {
		for _, line := range strings.Split(strings.ReplaceAll(text, "\r", "\n"), "\n") {
			_, _ = w.WriteString(strings.TrimRight(tag+line, " ") + "\n") // the writer keeps its error
			tag = commentTag
		}
	}
	if m.Name != "" {
		write(nameTag, m.Name)
	}
	if m.Author != "" {
		write(authorTag, m.Author)
	}
	for _, comment := range m.Comments {
		write(commentTag, comment)
	}
}

// ParseBig reads a whole number of up to [MaxDigits] digits.
func ParseBig(text string) (*big.Int, error) {
	if len(text) > MaxDigits {
		return nil, fmt.Errorf("a number has more than %d digits", MaxDigits)
	}
	n, ok := new(big.Int).SetString(text, 10)
	if !ok {
		return nil, fmt.Errorf("expected a whole number, found %.30q", text)
	}
	return n, nil
}

func (d *Document) setGeneration(in *input, text string) (err error) {
	if d.Generation, err = ParseBig(strings.ReplaceAll(strings.TrimSpace(text), ",", "")); err != nil {
		return in.errorf("the generation: %w", err)
	}
	if d.Generation.Sign() < 0 {
		return in.errorf("the generation is negative")
	}
	return nil
}

func (d *Document) setPosition(in *input, text string) (err error) {
	x, y, _ := strings.Cut(text, ",")
	if d.X, err = ParseBig(x); err == nil {
		d.Y, err = ParseBig(y)
	}
	if err != nil {
		return in.errorf("the position: %w", err)
	}
	return nil
}
