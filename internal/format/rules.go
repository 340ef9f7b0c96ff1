package format

import (
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/life/life/fault"
	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/automaton/rulefile"
	"github.com/life/life/internal/sys/seal"
	"github.com/life/life/rule"
)

// A rule file can travel with its pattern: in the same zip file, after the cells of RLE, as Golly has it, or in the
// header of our macrocell and PBM files, with ruleTag before each line.
const (
	ruleHeading = "@RULE"
	ruleTag     = "#@"
	// ownRuleWord, in the #CXRLE line, says that a name such as Life or W110 means the rule file after the cells.
	ownRuleWord = "Rule=own"
)

// A ruleText is a rule file that has been found with a pattern.
type ruleText struct {
	bytes.Buffer
	source string
	line   int // its first
}

// addRuleLine takes a line of the rule file in a header.
func (d *Document) addRuleLine(in *input, line string) {
	d.ownsRule = true
	d.tagged.add(in, max(in.line, 1), line)
}

func (t *ruleText) add(in *input, number int, line string) {
	if t.Len() == 0 {
		t.source, t.line = in.source, number
	}
	if t.Len() <= in.Loader().MaxBytes() { // its reader refuses more
		t.WriteString(line + "\n")
	}
}

// ruleNamedBy returns the name in a rule file's first line.
func ruleNamedBy(line string) (name string, ok bool) {
	line, _, _ = strings.Cut(line, "#")
	rest, ok := strings.CutPrefix(trim(line), ruleHeading)
	name = strings.TrimSpace(rest)
	if !ok || name != "" && name == rest {
		return "", false
	}
	return name, true
}

// FindRule is [rule.Find] for a name that may also be that of a rule file which came with the pattern, or lies beside
// it. It must be called before the cells are read.
func (d *Document) FindRule(text string) (rule.Rule, error) {
	name, _, _ := cutRule(text)
	if rulefile.IsName(name) && (d.ownsRule || !isSpelling(name)) {
		if own, found, err := d.ownRule(name); err != nil {
			return rule.Rule{}, err
		} else if found {
			return onGridOf(text, own)
		}
	}
	r, err := FindRule(text, d.rules)
	if errors.Is(err, fault.ErrUnknownRule) && rulefile.IsName(name) {
		err = fmt.Errorf("%w (the pattern brings no such rule either)", err)
	}
	return r, err
}

// FindRule is [rule.Find] within a loader's memory limit.
func FindRule(text string, l rulefile.Loader) (rule.Rule, error) {
	name, _, _ := cutRule(text)
	if isSpelling(name) {
		return rule.Find(text)
	}
	a, err := l.Find(name)
	if err != nil {
		return rule.Rule{}, fmt.Errorf("rule %.120q: %w", text, err)
	}
	return onGridOf(text, a)
}

func cutRule(text string) (name, grid string, hasGrid bool) {
	return strings.Cut(strings.Join(strings.Fields(text), ""), ":")
}

// onGridOf returns a rule with the grid, if any, that the text of a rule names.
func onGridOf(text string, a automaton.Automaton) (r rule.Rule, _ error) {
	seal.Set(&r, a)
	if _, grid, hasGrid := cutRule(text); hasGrid {
		return OnGrid(r, grid)
	}
	return r, nil
}

// isSpelling reports whether a name says all of a rule, so that no file is looked for.
func isSpelling(name string) bool {
	_, err := automaton.Parse(name)
	return err == nil && !automaton.IsNickname(name)
}

// OnGrid returns a rule on the grid that some text names, as it would after a colon.
func OnGrid(r rule.Rule, grid string) (rule.Rule, error) {
	life, err := rule.Parse("Life:" + grid)
	if err != nil {
		return rule.Rule{}, fmt.Errorf("the grid %.60q: %w", grid, errors.Unwrap(err))
	}
	return r.On(life.Grid()), nil
}

// ownRule reads the rule file of a name, if one came with the pattern.
func (d *Document) ownRule(name string) (a automaton.Automaton, found bool, err error) {
	if d.in == nil {
		return a, false, nil
	}
	text := &d.tagged
	if d.kind == rleKind {
		text = d.in.ruleAfterCells(name)
	}
	first, _, _ := bytes.Cut(text.Bytes(), []byte("\n"))
	if own, _ := ruleNamedBy(string(first)); strings.EqualFold(own, name) {
		a, err = d.rules.Read(bytes.NewReader(text.Bytes()), text.source, text.line)
	} else if file := ruleAmong(d.in.siblings, name); file != nil {
		a, err = d.readZipped(file)
	} else {
		return a, false, nil
	}
	return a, true, err
}

func ruleAmong(files []*zip.File, name string) *zip.File {
	for _, extension := range rulefile.Extensions() {
		if at := slices.IndexFunc(files, func(file *zip.File) bool { return strings.EqualFold(path.Base(file.Name), name+extension) }); at >= 0 {
			return files[at]
		}
	}
	return nil
}

func (d *Document) readZipped(file *zip.File) (automaton.Automaton, error) {
	source := d.Source + "/" + path.Base(file.Name)
	content, err := file.Open() // it is in memory, and needs no closing
	if err != nil {
		return automaton.Automaton{}, fmt.Errorf("%s: %w", source, err)
	}
	return d.rules.ReadAmong(content, source, 1, func(name string) (io.ReadCloser, error) {
		if other := ruleAmong(d.in.siblings, name); other != nil {
			return other.Open()
		}
		return nil, fs.ErrNotExist
	})
}

// ruleAfterCells looks ahead for a rule file at the end of RLE, since the cells cannot be stored without their rule.
func (in *input) ruleAfterCells(name string) *ruleText {
	ahead, text, inside := in.lookAhead(), new(ruleText), false
	for len(ahead.buffered()) > 0 {
		if !inside && !bytes.HasPrefix(bytes.TrimLeft(ahead.ahead(256), blanks), []byte(ruleHeading)) {
			ahead.skipLine()
			continue
		}
		line, _ := ahead.nextLine()
		own, isHeading := ruleNamedBy(line)
		if inside && isHeading {
			break
		}
		inside = inside || strings.EqualFold(own, name)
		if inside {
			text.add(in, ahead.line, line)
		}
	}
	return text
}

// lookAhead returns a second input, for the rest of a text. If that cannot be read twice it is held in memory, as far as
// there is room.
func (in *input) lookAhead() *input {
	if in.again != nil {
		again := newInput(in.again(), in.source, in.ReadOptions, func(string) {})
		_, _ = again.recognise() // it has been done before
		return again
	}
	held, _ := io.ReadAll(io.LimitReader(in, in.memoryLimit()/4)) // a failure is noted
	in.layer(io.MultiReader(bytes.NewReader(held), in.Reader))
	return &input{Reader: bufio.NewReader(bytes.NewReader(held)), ended: in.ended}
}

// skipLine passes over a line of any length.
func (in *input) skipLine() {
	for err := bufio.ErrBufferFull; errors.Is(err, bufio.ErrBufferFull); {
		_, err = in.ReadSlice('\n')
	}
	in.ended++
}

// writeRuleFile writes the file of a rule that has one, each line behind a tag.
func writeRuleFile(w io.StringWriter, r rule.Rule, tag string) {
	for line := range strings.Lines(printable(r.Source())) {
		_, _ = w.WriteString(tag + line) // the writer keeps its error
	}
}
