package format

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
)

// maxTitleLines is the number of lines of other text that may stand above a pattern.
const maxTitleLines = 10

// blockStart matches what opens a block of code: Markdown's fence with its language, a backquote, or a forum's tag.
var blockStart = regexp.MustCompile("(?im)^[ \\t]*(```+|~~~+)(?:[ \\t]*[a-z][\\w+#-]*[ \\t]*$)?|^[ \\t]*(`)|\\[(code)(?:=[^\\]\\n]*)?\\]")

var forumTag = regexp.MustCompile(`\[/?[A-Za-z]+(=[^\]]*)?\]`)

// unwrap takes off what people paste or export along with a pattern: a block's marks and the text around them,
// Excel's "sep=" line, a title, and a table's labels. It returns the kind of what is left.
func (in *input) unwrap() (kind, error) {
	if err := in.enterBlock(); err != nil {
		return unknownKind, err
	}
	whole, start := in.sample, in.ended
	var titles []string
	k, err := in.kindWithoutLabels()
	for err == nil && k == unknownKind && len(in.sample.rows) > 1 && len(titles) < maxTitleLines {
		titles = append(titles, in.sample.first())
		if err := in.dropTitle(); err != nil {
			return unknownKind, err
		}
		k, err = in.kindWithoutLabels()
	}
	if err != nil {
		return unknownKind, err
	}
	titles = slices.DeleteFunc(titles, func(line string) bool { return hasPrefixFold(strings.Trim(line, quotes), "sep=") })
	if k == unknownKind || len(titles) > 0 && !in.sample.isCertain(k) {
		if len(whole.rows) > 0 {
			in.line = start + len(whole.comments) + 1
		}
		return unknownKind, in.notAPattern(whole)
	}
	if len(titles) > 0 {
		in.warn(fmt.Sprintf("the text above the pattern is skipped: %.60q", strings.Join(titles, " ")))
		in.skipped = "text above the pattern"
	}
	return k, nil
}

// dropTitle empties the first line after the comments, and the row that a spreadsheet may have below a title. Empty
// lines keep the count.
func (in *input) dropTitle() error {
	s := in.sample
	dropped := 1
	if only(s.rows[1], emptyRow) && !hasPrefixFold(s.first(), "sep=") {
		dropped++
	}
	in.skipLines(len(s.comments) + dropped)
	in.unread(slices.Concat(s.comments, make([]string, dropped))...)
	return in.takeSample()
}

func (in *input) skipLines(count int) {
	for range count {
		in.nextLine()
	}
}

// enterBlock narrows the input to its first block of code, unless it has none or a pattern comes first.
func (in *input) enterBlock() error {
	s := in.sample
	at := slices.IndexFunc(s.rows, func(line string) bool {
		return strings.ContainsAny(line, "`~[") && !isComment(trim(line)) && blockStart.MatchString(line)
	})
	if at < 0 {
		return nil
	}
	marks := blockStart.FindStringSubmatchIndex(s.rows[at])
	text := strings.Join(append(s.rows[:at:at], s.rows[at][:marks[0]]), "\n")
	above := sample{s.comments, strings.Split(forumTag.ReplaceAllString(text, ""), "\n")}
	if k := above.kind(); len(above.body()) > 0 && (k == rleKind || above.isCertain(k)) {
		return nil
	}
	end := string(blockStart.ExpandString(nil, "$1$2$3", s.rows[at], marks))
	if strings.EqualFold(end, "code") {
		end = "[/" + end + "]"
	}
	if trim(strings.Join(slices.Concat(above.comments, above.rows), "")) != "" {
		in.skipped = aroundBlock
	}
	in.skipLines(len(s.comments) + at)
	in.pass(in.ahead(marks[1]))
	in.layer(&block{text: in.Reader, end: []byte(end), in: in})
	return in.takeSample()
}

// A block reads a text up to a closing mark.
type block struct {
	text *bufio.Reader
	end  []byte
	in   *input // that it is a layer of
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
			b.in.skipped = aroundBlock
		}
		if blockStart.MatchReader(b.text) {
			b.in.warn("it has a second block of code, which is skipped")
		}
		_, _ = io.Copy(io.Discard, b.text)
	}
	return 0, io.EOF
}
