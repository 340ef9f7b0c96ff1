package input

import (
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/life/life/internal/format/scan"
)

// pandas and R save a table with labels: a header above the columns, and an index that counts the rows.
//
//	,0,1,2         0  1  2
//	0,0,1,0     0  0  1  0
//	1,0,0,1     1  0  0  1

// kindWithoutLabels takes the labels off a table that has them, and returns the kind of the input.
func (d *Document) kindWithoutLabels() (kind, error) {
	if s := d.sample; s.hasLabels() {
		d.Warn("its header and its first column are read as the labels of a table, and are left out")
		d.LeaveOut("the labels of its rows and columns")
		d.skipLines(len(s.comments) + 1)
		d.Layer(&unindexed{Reader: d.Reader.Reader})
		d.Unread(slices.Concat(s.comments, []string{""})...) // the empty line keeps the count
		if err := d.takeSample(); err != nil {
			return unknownKind, err
		}
		d.sample.hadLabels = true
	}
	return d.sample.kind(), nil
}

// hasLabels reports whether a sample starts with a header that has nothing above the first column, and that column
// counts the rows.
func (s sample) hasLabels() bool {
	if len(s.rows) < 2 || !strings.ContainsAny(s.rows[0][:1], scan.Padding) {
		return false
	}
	header := scan.Words(s.rows[0])
	// Numbers count from 0. Names, which no cell can be taken for, may also have an index from 1.
	isName := func(word string) bool { return !scan.Only(word, "0123456789.") && !isBit(word) }
	named := !slices.ContainsFunc(header, func(word string) bool { return !isName(word) })
	for i, label := range header {
		if !named && label != strconv.Itoa(i) {
			return false
		}
	}
	rows, first := sample{rows: s.rows[1:]}.body(), 0
	if named && len(rows) > 0 && strings.HasPrefix(strings.TrimLeft(rows[0], scan.Quotes), "1") {
		first = 1
	}
	for i, row := range rows {
		if words := scan.Words(row); len(words) != len(header)+1 || words[0] != strconv.Itoa(first+i) {
			return false
		}
	}
	return len(rows) > 0 && len(header) > 0
}

// An unindexed reader leaves out the number at the start of each line, and the separator after it.
type unindexed struct {
	io.Reader
	numbered, inRow bool // how far the present line has been read
}

func (u *unindexed) Read(p []byte) (int, error) {
	n, err := u.Reader.Read(p)
	kept := p[:0]
	for _, char := range p[:n] {
		switch {
		case char == '\n':
			kept, u.numbered, u.inRow = append(kept, char), false, false
		case u.inRow, char == '#':
			kept, u.inRow = append(kept, char), true
		case scan.IsDigit(char):
			u.numbered = true
		case char != '"':
			u.inRow = u.numbered
		}
	}
	return len(kept), err
}
