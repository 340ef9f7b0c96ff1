package format

import (
	"io"
	"strings"

	"github.com/life/life/internal/automaton/rulefile"
	"github.com/life/life/internal/format/scan"
	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/rule"
)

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
