package input

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/life/life/internal/format/scan"
)

// maxTitleLines is the number of lines of other text that may stand above a pattern.
const maxTitleLines = 10

// blockStart matches what opens a block of code: Markdown's fence with its language, a backquote, or a forum's tag.
var blockStart = regexp.MustCompile("(?im)^[ \\t]*(```+|~~~+)(?:[ \\t]*[a-z][\\w+#-]*[ \\t]*$)?|^[ \\t]*(`)|\\[(code)(?:=[^\\]\\n]*)?\\]")

var forumTag = regexp.MustCompile(`\[/?[A-Za-z]+(=[^\]]*)?\]`)

// unwrap takes off what people paste or export along with a pattern: a block's marks and the text around them,
// Excel's "sep=" line, a title, and a table's labels. It returns the kind of what is left.
func (d *Document) unwrap() (kind, error) {
	if err := d.enterBlock(); err != nil {
		return unknownKind, err
	}
	whole, start := d.sample, d.Ended
	var titles []string
	k, err := d.kindWithoutLabels()
	for err == nil && k == unknownKind && len(d.sample.rows) > 1 && len(titles) < maxTitleLines {
		titles = append(titles, d.sample.first())
		if err := d.dropTitle(); err != nil {
			return unknownKind, err
		}
		k, err = d.kindWithoutLabels()
	}
	if err != nil {
		return unknownKind, err
	}
	titles = slices.DeleteFunc(titles, func(line string) bool { return scan.HasPrefixFold(strings.Trim(line, scan.Quotes), "sep=") })
	if k == unknownKind || len(titles) > 0 && !d.sample.isCertain(k) {
		if len(whole.rows) > 0 {
			d.Line = start + len(whole.comments) + 1
		}
		return unknownKind, d.notAPattern(whole)
	}
	if len(titles) > 0 {
		d.Warn(fmt.Sprintf("the text above the pattern is skipped: %.60q", strings.Join(titles, " ")))
		d.LeaveOut("text above the pattern")
	}
	return k, nil
}

// dropTitle empties the first line after the comments, and the row that a spreadsheet may have below a title. Empty
// lines keep the count.
func (d *Document) dropTitle() error {
	s := d.sample
	dropped := 1
	if scan.Only(s.rows[1], scan.Padding) && !scan.HasPrefixFold(s.first(), "sep=") {
		dropped++
	}
	d.skipLines(len(s.comments) + dropped)
	d.Unread(slices.Concat(s.comments, make([]string, dropped))...)
	return d.takeSample()
}

func (d *Document) skipLines(count int) {
	for range count {
		d.NextLine()
	}
}

// enterBlock narrows the input to its first block of code, unless it has none or a pattern comes first.
func (d *Document) enterBlock() error {
	s := d.sample
	at := slices.IndexFunc(s.rows, func(line string) bool {
		return strings.ContainsAny(line, "`~[") && !scan.IsComment(scan.Trim(line)) && blockStart.MatchString(line)
	})
	if at < 0 {
		return nil
	}
	marks := blockStart.FindStringSubmatchIndex(s.rows[at])
	text := strings.Join(append(s.rows[:at:at], s.rows[at][:marks[0]]), "\n")
	above := sample{comments: s.comments, rows: strings.Split(forumTag.ReplaceAllString(text, ""), "\n")}
	if k := above.kind(); len(above.body()) > 0 && (k == rleKind || above.isCertain(k)) {
		return nil
	}
	end := string(blockStart.ExpandString(nil, "$1$2$3", s.rows[at], marks))
	if strings.EqualFold(end, "code") {
		end = "[/" + end + "]"
	}
	if scan.Trim(strings.Join(slices.Concat(above.comments, above.rows), "")) != "" {
		d.LeaveOut(aroundBlock)
	}
	d.skipLines(len(s.comments) + at)
	d.Pass(d.Ahead(marks[1]))
	d.Layer(&block{text: d.Reader.Reader, end: []byte(end), d: d})
	return d.takeSample()
}

// A block reads a text up to a closing mark.
type block struct {
	text *bufio.Reader
	end  []byte
	d    *Document // that it is a layer of
}

const aroundBlock = "text around its block of code"

func (b *block) Read(p []byte) (int, error) {
	p = p[:min(len(p), 4096)]
	data, _ := b.text.Peek(len(p) + len(b.end)) // a failure is noted
	data, _, closed := bytes.Cut(data, b.end)
	if len(data) > 0 {
		return b.text.Discard(copy(p, data))
	}
	if closed {
		_, _ = b.text.Discard(len(b.end))
		if rest, _ := b.text.Peek(b.text.Size()); len(bytes.TrimSpace(rest)) > 0 {
			b.d.LeaveOut(aroundBlock)
		}
		if blockStart.MatchReader(b.text) {
			b.d.Warn("it has a second block of code, which is skipped")
		}
		_, _ = io.Copy(io.Discard, b.text)
	}
	return 0, io.EOF
}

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
