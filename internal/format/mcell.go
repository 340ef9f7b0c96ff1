package format

import (
	"fmt"
	"strings"

	"github.com/life/life/internal/field"
	"github.com/life/life/rule"
)

// readMCell reads the format of Mirek's Cellebration, whose lines all start with a keyword.
func (d *Document) readMCell(in *input) error {
	var runs []run
	var live field.Rect
	cells := rleCursor{Document: d, in: in, out: &spanner{yield: func(span field.Span) bool {
		for x, length := range span.Runs() {
			runs, live = append(runs, run{x, span.Y, length}), live.Union(field.Rect{X: x, Y: span.Y, W: length, H: 1})
		}
		return true
	}}}
	var width, height int64
	grid := rule.Box
	for line := range in.lines {
		keyword, value, _ := strings.Cut(line, " ")
		var err error
		switch strings.ToUpper(keyword) {
		case "#RULE":
			d.setRule(in, value)
		case "#BOARD":
			if _, err = fmt.Sscanf(strings.ToLower(value), "%dx%d", &width, &height); err != nil || min(width, height) < 0 || max(width, height) > maxImageSide {
				err = in.errorf("expected the board's size, as in 100x80, found %.30q", value)
			}
		case "#WRAP":
			if strings.TrimSpace(value) == "1" {
				grid = rule.Torus
			}
		case "#D", "#N":
			err = d.hashLine(in, line)
		case "#L":
			_, err = cells.feed([]byte(value))
		default:
			if line != "" && line[0] != '#' {
				err = in.errorf("expected a line that starts with #, found %.30q", line)
			}
		}
		if err != nil {
			return err
		}
	}
	cells.out.flush()
	if width > 0 || height > 0 {
		d.Rule = d.Rule.On(grid(width, height))
	}
	d.Width, d.Height = live.X+live.W, live.Y+live.H
	d.setRuns(runs)
	return nil
}
