package child

import (
	"bytes"
	"strings"
)

// An excerpt keeps the two ends of a text of any length. A compiler's first words matter most, and so do a program's
// when its launcher adds a page of its own. Of a traceback, or after a log, it is the last.
type excerpt struct {
	head, tail []byte
	hasGap     bool
}

// The most bytes, and the most lines, that each end of an excerpt has.
const (
	endBytes = 2000
	endLines = 15
)

// add appends to the text.
func (e *excerpt) add(piece []byte) {
	n := min(len(piece), endBytes-len(e.head))
	e.head, e.tail = append(e.head, piece[:n]...), append(e.tail, piece[n:]...)
	if extra := len(e.tail) - endBytes; extra > 0 {
		e.tail, e.hasGap = e.tail[:copy(e.tail, e.tail[extra:])], true
	}
}

// String returns the text, with a line of dots in place of its middle if it is long.
func (e *excerpt) String() string {
	var first, last []string
	if e.hasGap {
		first, last = lines(e.head), lines(e.tail)
	} else {
		all := lines(bytes.Join([][]byte{e.head, e.tail}, nil))
		if len(all) <= 2*endLines+1 {
			return strings.Join(all, "\n")
		}
		first, last = all, all
	}
	first, last = first[:min(len(first), endLines)], last[max(len(last)-endLines, 0):]
	return strings.Join(first, "\n") + "\n...\n" + strings.Join(last, "\n")
}

func lines(text []byte) []string {
	return strings.Split(strings.ReplaceAll(string(bytes.TrimSpace(text)), "\r\n", "\n"), "\n")
}
