package format

import (
	"bufio"
	"fmt"
	"strconv"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/state"
)

const rleLineLength = 70

func writeRLE(w *bufio.Writer, s state.State, bounds field.Window) error {
	fmt.Fprint(w, "#CXRLE")
	if !s.IsUnplaced {
		fmt.Fprintf(w, " Pos=%v,%v", bounds.X, bounds.Y)
	}
	if s.Generation.Sign() != 0 {
		fmt.Fprintf(w, " Gen=%v", s.Generation)
	}
	if s.Rule.Source() != "" && automaton.IsSpelling(automaton.Of(s.Rule).String()) {
		fmt.Fprint(w, " ", ownRuleWord)
	}
	fmt.Fprintln(w)
	writeNotes(w, s.Meta, "#N ", "#O ", "#C ")
	fmt.Fprintf(w, "x = %d, y = %d, rule = %v\n", bounds.W, bounds.H, s.Rule)

	out := rleWriter{w: w, line: make([]byte, 0, 2*rleLineLength), dead: 'b'}
	if s.Cells.Planes() == 1 {
		out.twoStates(s.Cells, bounds)
	} else {
		out.manyStates(s.Cells, bounds)
	}
	out.put(1, 0, '!')
	_, err := w.Write(append(out.line, '\n'))
	if s.Rule.Source() != "" {
		fmt.Fprintln(w)
		writeRuleFile(w, s.Rule, "")
	}
	return err
}

// An rleWriter breaks RLE's cells into lines.
type rleWriter struct {
	w    *bufio.Writer
	line []byte
	dead byte
	x, y int64 // of the next cell
	err  error
}

// put writes a tag, behind its count and its prefix if it has them.
func (r *rleWriter) put(count int64, prefix, tag byte) {
	line, start := r.line, len(r.line)
	switch {
	case count == 0:
		return
	case count >= 10:
		line = strconv.AppendInt(line, count, 10)
	case count > 1:
		line = append(line, byte('0'+count))
	}
	if prefix != 0 {
		line = append(line, prefix)
	}
	line = append(line, tag)
	if len(line) > rleLineLength {
		_, _ = r.w.Write(line[:start])
		r.err = r.w.WriteByte('\n')
		line = line[:copy(line, line[start:])]
	}
	r.line = r.line[:len(line)] // it never outgrows its array
}

// moveTo writes the dead cells up to a place.
func (r *rleWriter) moveTo(x, y int64) {
	if y != r.y {
		r.put(y-r.y, 0, '$')
		r.x, r.y = 0, y
	}
	r.put(x-r.x, 0, r.dead)
}

func (r *rleWriter) twoStates(cells field.Field, bounds field.Window) {
	var live int64 // the live cells before x are not written yet: the next span may add to them
	for span := range cells.Scan(bounds) {
		for start, length := range span.Runs() {
			if span.Y != r.y || start != r.x {
				r.put(live, 0, 'o')
				r.moveTo(start, span.Y)
				live = 0
			}
			r.x, live = start+length, live+length
		}
		if r.err != nil {
			return
		}
	}
	r.put(live, 0, 'o')
}

func (r *rleWriter) manyStates(cells field.Field, bounds field.Window) {
	r.dead = '.'
	for run := range field.StateRuns(cells, bounds) {
		var prefix byte
		if run.State > rleLetters {
			prefix = 'p' + (run.State-1)/rleLetters - 1
		}
		r.moveTo(run.X, run.Y)
		r.put(run.Length, prefix, 'A'+(run.State-1)%rleLetters)
		r.x = run.X + run.Length
		if r.err != nil {
			return
		}
	}
}
