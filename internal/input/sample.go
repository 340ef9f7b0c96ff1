package input

import (
	"bytes"
	"slices"
	"strings"

	"github.com/life/life/internal/format"
	"github.com/life/life/internal/format/scan"
)

// A sample is the start of a text, from which its format and its layout are told before it is read.
type sample struct {
	comments  []string // the lines at the start that are empty or begin as comments do, however many there are
	rows      []string // the lines in the next [sampleBytes]
	hadLabels bool     // those of a table were taken off before it
}

const sampleBytes = scan.BufferBytes

// takeSample looks ahead, and leaves the input where it was.
func (d *Document) takeSample() error {
	var s sample
	var count scan.CommentCount
	for drawn := 0; drawn < sampleBytes; { // so many rows of # are no comments
		start, _, _ := bytes.Cut(d.Ahead(4096), []byte("\n"))
		if !format.IsAside(string(start)) {
			break
		}
		line, ok := d.NextLine()
		if !ok {
			break
		}
		if err := count.Add(d.Reader, line); err != nil {
			return err
		}
		s.comments = append(s.comments, line)
		if format.IsHashRow(line) {
			drawn += len(line)
		} else if scan.Trim(line) != "" {
			drawn = 0
		}
	}
	if text := d.Ahead(sampleBytes); len(text) > 0 {
		s.rows = strings.Split(string(text), "\n")
		if last := len(s.rows) - 1; last > 0 && (s.rows[last] == "" || len(text) == sampleBytes) {
			s.rows = s.rows[:last] // it is not a whole line
		}
	}
	d.Unread(s.comments...)
	d.sample, d.Line = s, 0
	return d.Failed()
}

// first returns the first line after the comments.
func (s sample) first() string {
	if len(s.rows) == 0 {
		return ""
	}
	return scan.Trim(s.rows[0])
}

// body returns the rows that are neither empty nor comments.
func (s sample) body() []string { return slices.DeleteFunc(slices.Clone(s.rows), format.IsAside) }

func (s sample) hasComment(prefix string) bool {
	return slices.ContainsFunc(s.comments, func(line string) bool { return scan.HasPrefixFold(scan.Trim(line), prefix) })
}
