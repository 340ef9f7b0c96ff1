package speedup

import (
	"fmt"
	"slices"
	"strings"

	"github.com/life/life/internal/sys/spell"
)

// A doubt is a reason not to take a row at face value.
type doubt struct {
	mark, brief string
	advice      string // if the user can remove the doubt, and is warned of it
	applies     func(Row) bool
}

func (r *Report) doubts() []doubt {
	const widestSpread = 0.25 // of the median
	return []doubt{
		{"?", "too short to time", fmt.Sprintf("a run under %g s measures mostly noise; raise -n, or leave it out to have it chosen", shortestTimed),
			func(row Row) bool { return row.Seconds < shortestTimed }},
		{"<", "fewer threads used than asked for", "the board is too small for them, so those rows do not show what more threads gain; take a larger one",
			Row.lacksThreads},
		{"*", "more workers than the " + spell.Plural(r.Cores, "core"), "", func(row Row) bool { return row.Oversubscribed }},
		{"~", fmt.Sprintf("repeats over %g%% apart", 100*widestSpread), "",
			func(row Row) bool { return row.MaxSeconds-row.MinSeconds > widestSpread*row.Seconds }},
	}
}

func (r Row) lacksThreads() bool { return 0 < r.ThreadsUsed && r.ThreadsUsed < r.Threads }

// doubtsOf returns the doubts that apply to any of some rows.
func (r *Report) doubtsOf(rows ...Row) []doubt {
	return slices.DeleteFunc(r.doubts(), func(d doubt) bool { return !slices.ContainsFunc(rows, d.applies) })
}

func (r *Report) marks(row Row) (marks string) {
	for _, d := range r.doubtsOf(row) {
		marks += d.mark
	}
	return marks
}

// footnotes explains the marks of some rows.
func (r *Report) footnotes(rows []Row) (notes []string) {
	for _, d := range r.doubtsOf(rows...) {
		notes = append(notes, d.mark+" "+d.brief)
	}
	return notes
}

// Warnings says which results mean little, and how to get better ones.
func (r *Report) Warnings() (warnings []string) {
	if r.isPartial() {
		warnings = append(warnings, fmt.Sprintf("the report is partial, since the study was stopped after %d of its %d runs", r.Done, r.Planned))
	}
	for _, d := range r.doubtsOf(r.rows()...) {
		var boards []string
		for _, c := range r.Cases {
			if name := c.baseline().boardName(); slices.ContainsFunc(c.Rows, d.applies) && !slices.Contains(boards, name) {
				boards = append(boards, name)
			}
		}
		if d.advice != "" {
			warnings = append(warnings, fmt.Sprintf("%s on the %s (marked %s): %s", d.brief, strings.Join(boards, " and the "), d.mark, d.advice))
		}
	}
	return warnings
}
