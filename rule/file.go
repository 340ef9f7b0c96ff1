package rule

import (
	"io"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/automaton/rulefile"
	"github.com/life/life/internal/sys/seal"
)

// Find is [Parse] for a text that may also be the name of one of Golly's rule files, such as "Langtons-Loops". It looks
// in some folders, then in those that LIFE_RULES lists, and then in an installed Golly's. A name is never a path.
// If there is no such rule, the error is [fault.ErrUnknownRule].
func Find(text string, folders ...string) (Rule, error) {
	return parse(text, rulefile.Loader{Folders: folders}.Find)
}

// Read reads a .rule, .table or .tree file. The file's name is for errors, and for a rule with no @RULE line.
func Read(r io.Reader, name string) (Rule, error) {
	var read Rule
	a, err := rulefile.Loader{}.Read(r, name, 1)
	seal.Set(&read, a)
	return read, err
}

// Source returns the text from which [Read] makes the rule again, without its grid. It is "" unless the rule came from
// a file: for any other, [Rule.String] says all.
func (r Rule) Source() string { return automaton.Of(r).Source() }
