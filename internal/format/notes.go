package format

import (
	"fmt"
	"hash/fnv"
	"io"
	"regexp"
	"strings"

	"github.com/life/life/internal/format/scan"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/spell"
)

// note takes a comment line, less its # or !. A leading N or O marks the name or the author.
func (d *Decoder) note(tag byte, text string) error {
	if err := d.comments.Add(d.Reader, text); err != nil {
		return err
	}
	if stamp, ok := parseStamp(text); ok {
		d.Stamp = stamp
		return nil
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
func (d *Decoder) hashLine(line string) error {
	if len(line) >= 2 && strings.ContainsAny(line[1:2], "NOCcD") && (len(line) == 2 || line[2] == ' ' || line[2] == '\t') {
		return d.note(line[1], line[2:])
	}
	return d.note('C', line[1:])
}

// writeNotes writes the name, the author and the comments, each line behind its tag. A file may be shown on a
// terminal, so a character that could act on one is written as an escape.
func writeNotes(w io.StringWriter, m state.Meta, nameTag, authorTag, commentTag string) {
	write := func(tag, text string) {
		for _, line := range strings.Split(strings.ReplaceAll(text, "\r", "\n"), "\n") {
			_, _ = w.WriteString(printable(strings.TrimRight(tag+line, " ")) + "\n") // the writer keeps its error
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

var betweenTabsAndLines = regexp.MustCompile(`[^\t\n]+`)

// printable is [spell.Inert], but it keeps tabs and line breaks.
func printable(text string) string {
	return betweenTabsAndLines.ReplaceAllStringFunc(text, spell.Inert)
}

// A checkpoint has its [state.Stamp] in a comment, which every format that keeps a whole state can hold.
const (
	stampPrefix = "life checkpoint "
	stampLayout = stampPrefix + "1 start=%016x state=%016x" // 1 is the version
)

// Fingerprint tells states apart by their cells, rule, grid and generation. Saved files hold it, so it is fixed.
func Fingerprint(s state.State) uint64 {
	hash := fnv.New64a()
	fmt.Fprintln(hash, s.Rule, s.Generation, s.Cells.Checksum())
	fmt.Fprint(hash, printable(s.Rule.Source())) // as a file gives it back
	return hash.Sum64()
}

// Stamped returns a state with the stamp of a run from some start, as its first comment.
func Stamped(s state.State, start uint64) state.State {
	s.Comments = append([]string{fmt.Sprintf(stampLayout, start, Fingerprint(s))}, s.Comments...)
	return s
}

func parseStamp(comment string) (s state.Stamp, ok bool) {
	if comment = scan.Trim(comment); !strings.HasPrefix(comment, stampPrefix) {
		return s, false
	}
	_, err := fmt.Sscanf(comment, stampLayout, &s.Start, &s.State)
	return s, err == nil
}
