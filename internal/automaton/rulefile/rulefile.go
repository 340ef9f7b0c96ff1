// Package rulefile reads Golly's rule files, and finds them by name.
//
// A .rule file has sections: @RULE with its name, a @TABLE of transitions or a @TREE, @COLORS and @NAMES. The older .table and
// .tree files are one such section alone.
//
// Both become a decision diagram. A table is never written out in all its arrangements, since one line under permute
// can stand for 8! of them. Each transition becomes a small diagram that is undecided wherever it does not match, and
// these are merged in pairs, the earlier one winning. So the cost follows the size of the result.
//
// Some short tables have no small diagram, as when loose transitions overlap in many turns and reflections. Those
// become a list of all their arrangements after all, which is slower to run.
package rulefile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	encodings "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/life/life/fault"
	"github.com/life/life/internal/automaton"
)

// Load reads the rule file at a path.
func (l Loader) Load(path string) (automaton.Automaton, error) { return l.load(path, "") }

// load gives the rule a name, unless its own differs only in case.
func (l Loader) load(path, name string) (automaton.Automaton, error) {
	f, err := os.Open(path)
	if err != nil {
		return automaton.Automaton{}, err
	}
	defer f.Close()
	beside := func(name string) (io.ReadCloser, error) {
		for _, folder := range slices.Concat([]string{filepath.Dir(path)}, l.userFolders(), gollyFolders()) {
			if paths := filesOf(name, folder); len(paths) > 0 {
				return os.Open(paths[0])
			}
		}
		return nil, fs.ErrNotExist
	}
	return (&file{room: l.room(), path: path, name: name, beside: beside}).read(f, 1)
}

// Read reads a rule. Errors name a path, in which the text starts at a line that counts from 1.
// A table or a tree with no @RULE line takes its name from the path.
func (l Loader) Read(r io.Reader, path string, firstLine int) (automaton.Automaton, error) {
	return l.ReadAmong(r, path, firstLine, nil)
}

// An Opener opens the file of a rule, by the rule's name.
type Opener func(name string) (io.ReadCloser, error)

// ReadAmong is [Loader.Read] for a rule that came with others, which may give it its colours.
func (l Loader) ReadAmong(r io.Reader, path string, firstLine int, others Opener) (automaton.Automaton, error) {
	return (&file{room: l.room(), path: path, beside: others}).read(r, firstLine)
}

// A file is a rule's text, in sections.
type file struct {
	room
	path, name    string
	kind          string // @TABLE or @TREE, whichever comes first
	body, colours section
	stateNames    section
	beside        Opener // or nil
}

// A section is the text below a heading.
type section struct {
	text        string
	first, last int // the numbers of the text's first line, and of its last that is not empty
	heading     int // its number
}

// lines yields the number of each line that is not empty, and its content.
func (s section) lines() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := s.first
		for whole := range strings.Lines(s.text) {
			if line := contentOf(whole); line != "" && !yield(number, line) {
				return
			}
			number++
		}
	}
}

func (s section) firstLine() string {
	for _, line := range s.lines() {
		return line
	}
	return ""
}

// contentOf returns a line with no comment, and no blanks at its ends.
func contentOf(line string) string {
	content, _, _ := strings.Cut(line, "#")
	return strings.TrimSpace(content)
}

// A reader takes the lines of a table or of a tree. Its methods are called in this order.
type reader interface {
	describe(key, value string) error
	begin() error
	read(line string) error
	finish() (automaton.File, error)
}

func (f *file) read(r io.Reader, firstLine int) (automaton.Automaton, error) {
	text, err := f.textOf(r)
	if err != nil {
		return automaton.Automaton{}, f.fault(0, err)
	}
	source, err := f.divide(text, firstLine)
	if err != nil {
		return automaton.Automaton{}, err
	}
	var body reader = &table{room: f.room}
	if f.kind == "@TREE" {
		body = &tree{room: f.room}
	}
	if err := f.feed(body); err != nil {
		return automaton.Automaton{}, err
	}
	rule, err := body.finish()
	if err != nil {
		return automaton.Automaton{}, f.fault(f.body.last, err)
	}
	if f.colours.heading == 0 {
		source += f.takeSharedColours()
	}
	if t, ok := body.(*table); ok {
		rule.Warning = t.warning
	}
	rule.Name, rule.Source, rule.Colours = f.name, source, readColours(f.colours, rule.Diagram.States)
	rule.StateNames = readStateNames(f.stateNames, rule.Diagram.States)
	return rule.Automaton(), nil
}

// textOf returns all of a file as UTF-8, with LF at the end of each line.
func (f *file) textOf(r io.Reader) (string, error) {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(r, encodings.BOMOverride(transform.Nop)), int64(f.share(maxBytes))+1))
	if err == nil {
		err = f.check(len(data), maxBytes, "bytes")
	}
	if err != nil {
		return "", err
	}
	return strings.ToValidUTF8(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)), "\uFFFD"), nil
}

// feed gives a reader the settings first. So, as in Golly, the last line of symmetries holds for a whole table.
func (f *file) feed(body reader) error {
	for number, line := range f.body.lines() {
		if len(line) > maxLineBytes {
			return f.fault(number, fmt.Errorf("a line has at most %d KiB", maxLineBytes>>10))
		}
		if key, value, ok := cutSetting(line); ok {
			if err := body.describe(key, value); err != nil {
				return f.fault(number, err)
			}
		}
	}
	if err := body.begin(); err != nil {
		return f.fault(f.body.heading, err)
	}
	for number, line := range f.body.lines() {
		if _, _, ok := cutSetting(line); !ok {
			if err := body.read(line); err != nil {
				return f.fault(number, err)
			}
		}
	}
	return nil
}

func cutSetting(line string) (key, value string, ok bool) {
	at := strings.IndexAny(line, ":=")
	if at < 0 || isVariable(line) || strings.Contains(line[:at], ",") {
		return "", "", false
	}
	return strings.TrimSpace(line[:at]), strings.TrimSpace(line[at+1:]), true
}

func (f *file) fault(line int, err error) error {
	return &fault.File{Name: f.path, Line: line, Err: err}
}

// divide finds the name and the sections. It returns the text as a .rule file that starts with that name.
func (f *file) divide(text string, number int) (source string, err error) {
	own, rest, named, nameLine := "", text, false, number
	loose := section{first: number} // before any heading
	inside, start, end := &loose, 0, 0
	for whole := range strings.Lines(text) {
		line := contentOf(whole)
		end += len(whole)
		below := section{heading: number, first: number + 1, last: number}
		switch heading := headingOf(line); {
		case heading == "":
			if inside != nil && line != "" {
				inside.text, inside.heading, inside.last = text[start:end], cmp.Or(inside.heading, number), number
			}
		case heading == "@RULE" && !named:
			own, nameLine, inside, named = strings.TrimSpace(line[len("@RULE"):]), number, nil, true
			rest = text[:end-len(whole)] + text[end:]
		case (heading == "@TABLE" || heading == "@TREE") && f.kind == "":
			f.kind, f.body, inside, start = heading, below, &f.body, end
		case heading == "@COLORS" && f.colours.heading == 0:
			f.colours, inside, start = below, &f.colours, end
		case heading == "@NAMES" && f.stateNames.heading == 0:
			f.stateNames, inside, start = below, &f.stateNames, end
		default:
			inside = nil
		}
		number++
	}
	if own == "" {
		own = strings.TrimSuffix(filepath.Base(f.path), filepath.Ext(f.path))
	}
	if f.name == "" || strings.EqualFold(own, f.name) {
		f.name = own
	}
	source = "@RULE " + f.name + "\n"
	if f.kind == "" && loose.text != "" && !named {
		f.kind, f.body = "@TABLE", loose
		if strings.HasPrefix(loose.firstLine(), "num_") {
			f.kind = "@TREE"
		}
		source += f.kind + "\n"
	}
	switch {
	case f.kind == "":
		return "", f.fault(nameLine, errNoBody)
	case !IsName(f.name):
		return "", f.fault(nameLine, fmt.Errorf("%.40q cannot name a rule: use letters, digits, - and _", f.name))
	}
	return source + strings.TrimRightFunc(rest, unicode.IsSpace) + "\n", nil
}

var errNoBody = errors.New("the rule has no @TABLE and no @TREE")

// headingOf returns the word that starts a section, or "".
func headingOf(text string) string {
	if !strings.HasPrefix(text, "@") {
		return ""
	}
	if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 {
		text = text[:end]
	}
	return strings.ToUpper(text)
}

// split cuts a line at blanks and at some other marks.
func split(line, marks string) []string {
	return strings.FieldsFunc(line, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(marks, r) })
}

func number(word, what string, least, most int) (int, error) {
	n, err := strconv.Atoi(word)
	if err != nil || n < least || n > most {
		return 0, fmt.Errorf("%s is from %d to %d, not %.40q", what, least, most, word)
	}
	return n, nil
}
