package census

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/kballard/go-shellquote"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/study/objects"
	"github.com/life/life/internal/sys/spell"
)

// Title returns an object's name, or else says what kind of thing its code stands for.
func (s Search) Title(code string) string {
	return cmp.Or(objects.Name(automaton.Of(s.Rule), code), objects.Describe(code))
}

// Command returns the line for a shell that gives a pattern to one of life's commands, under the search's rule.
func (s Search) Command(verb, pattern string) string {
	word := shellquote.Join(pattern)
	if spell.Printable(pattern) != pattern { // only this form of quotes can do without the characters themselves
		var escaped strings.Builder
		for _, b := range []byte(pattern) {
			fmt.Fprintf(&escaped, `\x%02x`, b)
		}
		word = "$'" + escaped.String() + "'"
	}
	if automaton.Of(s.Rule).Family() != automaton.Conway() {
		word += " --rule " + shellquote.Join(s.Rule.String())
	}
	return "life " + verb + " " + word
}

// Percent spells an entry's share for people.
func (e Entry) Percent() string {
	if e.Share < 1e-4 {
		return "1 in " + humanize.Comma(int64(math.Round(1/e.Share)))
	}
	return fmt.Sprintf("%.2f%%", 100*e.Share)
}
