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
	tooShort := fmt.Sprintf("a run under %g s", shortestTimed)
	if len(r.Programs) > 0 {
		tooShort += ", or under half of its start-up,"
	}
	return []doubt{
		{"?", "too short to time", tooShort + " measures mostly noise; raise -n, or leave it out to have it chosen", Row.isTooShort},
		{"<", "fewer threads used than asked for", "the board is too small for them, so those rows do not show what more threads gain; take a larger one",
			Row.lacksThreads},
		{"*", "more workers than the " + spell.Plural(r.Cores, "core"), "", func(row Row) bool { return row.Oversubscribed }},
		{"~", fmt.Sprintf("repeats over %g%% apart", 100*widestSpread), "", Row.isSpread},
	}
}

// widestSpread is how far apart the repeats of a row may be, as a share of their median.
const widestSpread = 0.25

func (r Row) isTooShort() bool   { return r.Seconds < r.shortest() }
func (r Row) isSpread() bool     { return r.MaxSeconds-r.MinSeconds > widestSpread*r.Seconds }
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

// Warnings says which results mean little, and how to get better ones. The yardstick only gets its marks, since the
// study was not made to suit it.
func (r *Report) Warnings() []string {
	warnings := slices.Clone(r.caveats)
	if r.isPartial() {
		warnings = append(warnings, fmt.Sprintf("the report is partial, since the study was stopped after %d of its %d runs", r.Done, r.Planned))
	}
	for _, d := range r.doubts() {
		var places []string
		for _, c := range r.Cases {
			place := "on the " + c.baseline().boardName()
			if len(r.subjects) > 1 {
				place = "for " + c.baseline().subject.label + " " + place
			}
			if !c.baseline().subject.isYardstick && slices.ContainsFunc(c.Rows, d.applies) && !slices.Contains(places, place) {
				places = append(places, place)
			}
		}
		if d.advice != "" && places != nil {
			warnings = append(warnings, fmt.Sprintf("%s %s (marked %s): %s", d.brief, strings.Join(places, " and "), d.mark, d.advice))
		}
	}
	return warnings
}
