package input

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"github.com/life/life/fault"
	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/automaton/rulefile"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/format/scan"
	"github.com/life/life/internal/sys/seal"
	"github.com/life/life/rule"
)

// This is the one search for a rule. A name means the first of these that there is:
//
//  1. a spelling, such as B3/S23, unless the pattern has said that it brings its own rule file;
//  2. a rule file that came with the pattern: in its header, after its cells, or in its zip file;
//  3. what [rulefile.Loader] finds: a file in some folder, or a rule that is built in.
//
// Only the user's own text can be the path of a rule file.

// Loader returns the loader of rule files that the options describe.
func (o Options) Loader() rulefile.Loader { return rulefile.Loader{Folders: o.Rules, Memory: o.Memory} }

// FindRule returns the rule, with its grid, that text names where there is no pattern.
func (o Options) FindRule(text string) (rule.Rule, error) {
	name, _, _ := cutRule(text)
	if automaton.IsSpelling(name) {
		return rule.Find(text)
	}
	a, err := o.Loader().Find(name)
	if err != nil {
		return rule.Rule{}, fmt.Errorf("rule %.120q: %w", text, err)
	}
	return OnGridOf(text, a)
}

// FindRule is [Options.FindRule] for a name that may also be that of a rule file which came with the pattern. Once the
// cells have been read, it no longer finds one that followed them.
func (d *Document) FindRule(text string) (rule.Rule, error) {
	name, _, _ := cutRule(text)
	if rulefile.IsName(name) && (d.Ref.IsOwn || !automaton.IsSpelling(name)) {
		if own, found, err := d.ownRule(name); err != nil {
			return rule.Rule{}, err
		} else if found {
			return OnGridOf(text, own)
		}
	}
	r, err := d.options.FindRule(text)
	if errors.Is(err, fault.ErrUnknownRule) && rulefile.IsName(name) {
		err = fmt.Errorf("%w (the pattern brings no such rule either)", err)
	}
	return r, err
}

// UserRule is [Options.FindRule] for a rule that the user has typed, which may also be the path of a rule file. If a
// pattern is to follow and text is a name, the pattern may bring that rule. UserRule then returns only the grid, and
// reports that [Document.FindRule] must find the rest.
func (o Options) UserRule(text string, patternFollows bool) (r rule.Rule, isPending bool, err error) {
	name, grid, hasGrid := CutPath(text)
	o.Rules = append([]string{"."}, o.Rules...)
	switch {
	case rulefile.IsPath(name):
		var a automaton.Automaton
		a, err = o.Loader().Load(name)
		seal.Set(&r, a)
	case patternFollows && rulefile.IsName(name):
		isPending = true
	default:
		r, err = o.FindRule(text)
		return r, false, err
	}
	if hasGrid && err == nil {
		r, err = onGrid(r, grid)
	}
	return r, isPending, err
}

// CutPath takes the grid off a user's rule, whose path may have colons of its own.
func CutPath(text string) (name, grid string, found bool) {
	at := strings.LastIndex(text, ":")
	if at < 0 || rulefile.IsPath(text) {
		return text, "", false
	}
	return text[:at], text[at+1:], true
}

// settleRule finds the rule that the file names. If that cannot be run, the source still gets its grid.
func (d *Document) settleRule() {
	if text := d.Ref.Text; text != "" {
		d.Rule, d.RuleErr = d.findWrittenRule(text)
	}
	if d.Ref.Grid != (rule.Grid{}) {
		d.Rule = d.Rule.On(d.Ref.Grid)
	}
}

func (d *Document) findWrittenRule(text string) (rule.Rule, error) {
	bare := withoutRemark(text)
	if name, _, _ := strings.Cut(text, ":"); bare != text && rulefile.IsName(name) {
		if r, err := d.FindRule(text); err == nil && r.Source() != "" { // what looks like a remark is part of the name
			return r, nil
		}
	}
	r, err := d.FindRule(bare)
	if err == nil {
		return r, nil
	}
	if _, isInRuleFile := errors.AsType[*fault.File](err); !isInRuleFile {
		err = cmp.Or[error](d.Failed(), &fault.File{Name: d.Origin, Line: d.Ref.Line, Err: err})
	}
	_, grid, _ := strings.Cut(bare, ":")
	r, _ = onGrid(rule.Rule{}, grid) // or else it has none
	return r, err
}

// rulePiece matches a word that goes on with a rule which has blanks in it, and so does not start a remark.
var rulePiece = regexp.MustCompile(`(?i)^(/$|/[^/]|[:,+*]|-\w|[bsctpk]?\d|[\w-]+/|([bshv]|history|super|investigator)$)`)

// withoutRemark returns the rule at the start of a text such as "b36 / s23 (HighLife)" or "Day & Night by name".
func withoutRemark(text string) string {
	const longestRule = 16 // words
	text, _, _ = strings.Cut(strings.Trim(text, "()"), "(")
	words := strings.Fields(text)
	for count := 1; count <= min(len(words), longestRule); count++ {
		if count < len(words) && rulePiece.MatchString(words[count]) {
			continue
		}
		start := strings.TrimRight(strings.Join(words[:count], " "), ",;.")
		_, err := rule.Parse(start)
		if strings.Contains(start, "/") || err == nil && strings.ContainsAny(start, "0123456789") {
			return start // the letters of a remark could pass for more of it
		}
		if err == nil { // a longer name may follow: "Life without death"
			text = start
		}
	}
	return scan.Trim(text)
}

func cutRule(text string) (name, grid string, hasGrid bool) {
	return strings.Cut(strings.Join(strings.Fields(text), ""), ":")
}

// OnGridOf returns a rule with the grid, if any, that the text of a rule names.
func OnGridOf(text string, a automaton.Automaton) (r rule.Rule, _ error) {
	seal.Set(&r, a)
	if _, grid, hasGrid := cutRule(text); hasGrid {
		return onGrid(r, grid)
	}
	return r, nil
}

// onGrid returns a rule on the grid that some text names, as it would after a colon.
func onGrid(r rule.Rule, grid string) (rule.Rule, error) {
	life, err := rule.Parse("Life:" + grid)
	if err != nil {
		return rule.Rule{}, fmt.Errorf("the grid %.60q: %w", grid, errors.Unwrap(err))
	}
	return r.On(life.Grid()), nil
}

// ownRule reads the rule file of a name, if one came with the pattern.
func (d *Document) ownRule(name string) (a automaton.Automaton, found bool, err error) {
	ref, loader := d.Ref, d.options.Loader()
	if d.kind == rleKind {
		ref = d.ruleAfterCells(name)
	}
	heading, _, _ := bytes.Cut(ref.File, []byte("\n"))
	if own, _ := format.RuleNamedBy(string(heading)); strings.EqualFold(own, name) {
		a, err = loader.Read(bytes.NewReader(ref.File), d.Origin, ref.FileLine)
		return a, true, err
	}
	file := d.ruleInArchive(name)
	if file == nil {
		return a, false, nil
	}
	origin := d.Label + "/" + path.Base(file.Name)
	content, err := file.Open() // it is in memory, and needs no closing
	if err != nil {
		return a, true, fmt.Errorf("%s: %w", origin, err)
	}
	a, err = loader.ReadAmong(content, origin, 1, func(name string) (io.ReadCloser, error) {
		if other := d.ruleInArchive(name); other != nil {
			return other.Open()
		}
		return nil, fs.ErrNotExist
	})
	return a, true, err
}

// ruleInArchive returns the rule file of a name in the pattern's zip file, or nil.
func (d *Document) ruleInArchive(name string) *zip.File {
	for _, extension := range rulefile.Extensions() {
		for _, file := range d.archive {
			if strings.EqualFold(path.Base(file.Name), name+extension) {
				return file
			}
		}
	}
	return nil
}

// ruleAfterCells looks ahead for a rule file at the end of RLE, since the cells cannot be stored without their rule.
func (d *Document) ruleAfterCells(name string) (ref format.RuleRef) {
	ahead, isInside := d.lookAhead(), false
	for len(ahead.Available()) > 0 {
		if !isInside && !bytes.HasPrefix(bytes.TrimLeft(ahead.Ahead(256), scan.Blanks), []byte(format.RuleHeading)) {
			ahead.SkipLine()
			continue
		}
		line, _ := ahead.NextLine()
		own, isHeading := format.RuleNamedBy(line)
		if isInside && isHeading {
			break
		}
		isInside = isInside || strings.EqualFold(own, name)
		if isInside {
			ref.AddLine(ahead, line)
		}
	}
	return ref
}

// lookAhead returns a second reader, for the rest of the text. If that cannot be read twice it is held in memory, as far
// as there is room.
func (d *Document) lookAhead() *scan.Reader {
	if d.reread != nil {
		again := newDocument(d.reread(), d.Origin, d.options)
		_ = again.recognise() // it has been done before
		return again.Reader
	}
	held, _ := io.ReadAll(io.LimitReader(d.Reader, d.MemoryLimit()/4)) // a failure is noted
	d.Layer(io.MultiReader(bytes.NewReader(held), d.Reader.Reader))
	ahead := scan.NewReader(bytes.NewReader(held), d.Origin, d.Memory)
	ahead.Ended = d.Ended
	return ahead
}
