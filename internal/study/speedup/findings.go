package speedup

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/life/life/internal/sys/spell"
)

// findings says what the study has shown, in a few sentences for each subject.
func (r *Report) findings() (sentences []string) {
	for _, s := range r.subjects {
		cases := r.casesOf(s)
		if len(cases) == 0 || s.isYardstick {
			continue
		}
		largest := slices.MaxFunc(cases, byArea)
		sentences = append(sentences, r.bestFinding(largest), r.lossFinding(largest), r.boardFinding(cases), r.ruleFinding(cases))
		if s.program != nil {
			sentences = append(sentences, r.cellsFinding(s))
		}
	}
	for _, s := range r.subjects[1:] {
		sentences = append(sentences, r.subjectFinding(r.subjects[0], s))
	}
	if slices.ContainsFunc(r.rows(), func(row Row) bool { return row.Oversubscribed }) {
		sentences = append(sentences, fmt.Sprintf("Runs with more than %s had to share cores, so they say nothing about scaling.", spell.Plural(r.Cores, "worker")))
	}
	return slices.DeleteFunc(sentences, isEmpty)
}

// caseFindings says what one case has shown, unless [Report.findings] has said all of that.
func (r *Report) caseFindings(c Case) string {
	if s := c.baseline().subject; len(r.casesOf(s)) == 1 && !s.isYardstick {
		return ""
	}
	return strings.TrimSpace(r.bestFinding(c) + " " + r.lossFinding(c))
}

func (r *Report) casesOf(s *subject) []Case {
	return slices.DeleteFunc(slices.Clone(r.Cases), func(c Case) bool { return c.baseline().subject != s })
}

func byArea(a, b Case) int { return cmp.Compare(a.baseline().cells(), b.baseline().cells()) }

func bySpeed(a, b Row) int { return cmp.Compare(a.CellsPerSecond(), b.CellsPerSecond()) }

// telling returns the rows of a case that say how it scales, by rising workers: for each number the fastest, of those
// that can be timed and have the cores and the threads that they asked for.
func (c Case) telling() []Row {
	if c.baseline().isTooShort() {
		return nil
	}
	sound := slices.DeleteFunc(slices.Clone(c.Rows), func(row Row) bool { return row.isTooShort() || row.lacksThreads() || row.Oversubscribed })
	return Case{sound}.fastest()
}

// best returns the fastest row of a case, if it has one. The time of a program's run that is too short does not count,
// since it may be nothing but the difference between two start-ups.
func (c Case) best() (Row, bool) {
	rows := slices.DeleteFunc(slices.Clone(c.Rows), func(row Row) bool { return row.subject.program != nil && row.isTooShort() })
	if len(rows) == 0 {
		return Row{}, false
	}
	return slices.MaxFunc(rows, bySpeed), true
}

// place says which of a subject's cases a run belongs to.
func (r *Report) place(c Config) string {
	if r.allAlike(Config.ruleName) {
		return "On the " + c.boardName()
	}
	return fmt.Sprintf("With %s on the %s", r.shortRuleName(c), c.boardName())
}

// hedge returns the end of a sentence whose figures come from some rows.
func hedge(rows ...Row) string {
	switch {
	case slices.ContainsFunc(rows, Row.isTooShort):
		return ", going by runs that are too short to time well."
	case slices.ContainsFunc(rows, Row.isSpread):
		return ", going by repeats that lie far apart."
	}
	return "."
}

// bestFinding names the highest speed-up of a case.
func (r *Report) bestFinding(c Case) string {
	base, rows := c.baseline(), c.telling()
	start := r.place(base.Config) + ", " + base.subject.label
	switch {
	case base.isTooShort():
		return start + " is done too soon to be timed, so its speed-ups mean little."
	case len(rows) == 1 && len(c.Rows) > 1:
		return fmt.Sprintf("%s steps %s on one worker. Its other runs are all in doubt: see the notes.", start, rateName(base))
	case len(rows) == 1:
		return fmt.Sprintf("%s steps %s%s", start, rateName(base), hedge(base))
	}
	best := slices.MaxFunc(rows, bySpeed)
	if best.Crew == serial {
		return fmt.Sprintf("%s gains nothing from more workers: it is fastest on one, at %s%s", start, rateName(base), hedge(rows...))
	}
	return fmt.Sprintf("%s reaches a speed-up of %.2f, with %s: an efficiency of %s%s",
		start, best.Speedup, best.name(), percent(best.Efficiency()), hedge(base, best))
}

// lossFinding says what holds a case back, as far as the times tell.
func (r *Report) lossFinding(c Case) string {
	const (
		nearIdeal = 0.9  // an efficiency
		level     = 0.2  // by which a speed-up may differ from 1, if the workers neither help nor hinder
		rise      = 0.02 // of the serial fraction, beyond what noise does
	)
	rows := c.telling()
	if len(rows) < 2 {
		return ""
	}
	narrow, wide := rows[1], rows[len(rows)-1]
	first, _ := narrow.SerialFraction()
	last, _ := wide.SerialFraction()
	steady := fmt.Sprintf("Its serial fraction does not rise with the workers, and is %.2f with %d", last, wide.Workers())
	switch {
	case wide.Efficiency() >= nearIdeal:
		return ""
	case wide.communicating() >= (1-wide.Efficiency())/2:
		return fmt.Sprintf("With %s it spends %s of its time communicating or waiting, which is the main loss.", wide.name(), percent(wide.communicating()))
	case wide.subject.program != nil && !slices.ContainsFunc(rows, func(row Row) bool { return math.Abs(row.Speedup-1) > level }):
		return "Its rate hardly changes with the workers: see that it was compiled with OpenMP or takes {threads}, " +
			"and that each rank steps only its own part."
	case wide.Speedup < 1+level:
		return fmt.Sprintf("With %s, sharing the work out costs about all that it saves, or more; a larger board gives each worker more to do.", wide.name())
	case len(rows) == 2:
		return fmt.Sprintf("Its serial fraction there is %.2f; it takes a third number of workers to tell serial work from overhead.", last)
	case last > first+max(rise, math.Abs(first)/4):
		return fmt.Sprintf("Its serial fraction rises from %.2f with %d workers to %.2f with %d, so the loss is overhead that grows with the workers.",
			first, narrow.Workers(), last, wide.Workers())
	case r.Weak:
		return steady + "."
	}
	return fmt.Sprintf("%s: at that, Amdahl's law bounds the speed-up by %.1f.", steady, 1/last)
}

// boardFinding compares the efficiency on the smallest board and the largest, among some cases of one subject.
func (r *Report) boardFinding(cases []Case) string {
	cases = alike(cases, cases[0], Config.ruleName)
	small, large := slices.MinFunc(cases, byArea), slices.MaxFunc(cases, byArea)
	if byArea(small, large) == 0 {
		return ""
	}
	for _, onLarge := range slices.Backward(large.telling()) {
		for _, onSmall := range small.telling() {
			if onSmall.Workers() == onLarge.Workers() && onSmall.Crew != serial {
				return fmt.Sprintf("With %d workers, its efficiency is %s on the %s and %s on the %s%s", onSmall.Workers(),
					percent(onSmall.Efficiency()), small.baseline().boardName(), percent(onLarge.Efficiency()), large.baseline().boardName(),
					hedge(small.baseline(), onSmall, large.baseline(), onLarge))
			}
		}
	}
	return ""
}

// ruleFinding compares the rules on the largest board, among some cases of one subject.
func (r *Report) ruleFinding(cases []Case) string {
	var rows []Row
	for _, c := range alike(cases, slices.MaxFunc(cases, byArea), Config.boardName) {
		rows = append(rows, c.baseline())
	}
	if len(rows) < 2 {
		return ""
	}
	slices.SortFunc(rows, bySpeed)
	slow, fast := rows[0], rows[len(rows)-1]
	return fmt.Sprintf("On one worker, it runs %s %s %s%s", r.shortRuleName(fast.Config), timesAsFast(fast, slow), r.shortRuleName(slow.Config), hedge(slow, fast))
}

// subjectFinding compares the fastest runs of two subjects, on the largest board that both have run.
func (r *Report) subjectFinding(a, b *subject) string {
	if len(r.casesOf(b)) == 0 {
		return ""
	}
	ofB := slices.MaxFunc(r.casesOf(b), byArea)
	ofA := alike(r.casesOf(a), ofB, func(c Config) string { return c.Rule.String() })[0] // a has run all that b has
	slow, hasA := ofA.best()
	fast, hasB := ofB.best()
	if !hasA || !hasB {
		return ""
	}
	if bySpeed(slow, fast) > 0 {
		slow, fast = fast, slow
	}
	return fmt.Sprintf("%s, %s is %s %s, each at its best: %s against %s%s", r.place(ofB.baseline().Config),
		fast.subject.label, timesAsFast(fast, slow), slow.subject.label, rateName(fast), inWords(slow.CellsPerSecond()), hedge(slow, fast))
}

// cellsFinding says how far the cells of a program are known to be right.
func (r *Report) cellsFinding(s *subject) string {
	switch {
	case !s.showsCells():
		return fmt.Sprintf("The cells of %s were not checked: that takes {input.pbm} and {output.pbm} in its command.", s.label)
	case s.takesStart():
		return fmt.Sprintf("Every run of %s ended with the same cells as life.", s.label)
	case r.unchecked:
		return ""
	}
	return fmt.Sprintf("The runs of %s agree with each other. With {input.pbm} in its command, they would be compared with life.", s.label)
}

// alike returns the cases that share an aspect with one.
func alike(cases []Case, one Case, aspect func(Config) string) []Case {
	return slices.DeleteFunc(slices.Clone(cases), func(c Case) bool { return aspect(c.baseline().Config) != aspect(one.baseline().Config) })
}

// timesAsFast returns the words between the names of a faster run and a slower one.
func timesAsFast(fast, slow Row) string {
	const same = 1.05
	ratio := fast.CellsPerSecond() / slow.CellsPerSecond()
	if ratio < same {
		return "about as fast as"
	}
	return inWords(ratio) + " times as fast as"
}

func rateName(row Row) string { return inWords(row.CellsPerSecond()) + " cells a second" }

// inWords spells a number to three digits, such as "12.4 billion".
func inWords(number float64) string {
	var unit string
	for _, name := range []string{" thousand", " million", " billion", " trillion"} {
		if number >= 999.5 {
			number, unit = number/1000, name
		}
	}
	return spell.Rate(number) + unit
}

// remarks explains the serial fractions of some rows that are no fractions.
func remarks(rows []Row) (sentences []string) {
	const superlinear = -0.0005 // what a table shows as negative
	has := func(isOdd func(fraction float64) bool) bool {
		return slices.ContainsFunc(rows, func(row Row) bool {
			fraction, ok := row.SerialFraction()
			return ok && isOdd(fraction)
		})
	}
	if has(func(fraction float64) bool { return fraction > 1 }) {
		sentences = append(sentences, "A serial fraction above 1 is a run that is slower than the serial one: it shows overhead, and no share of serial work.")
	}
	if has(func(fraction float64) bool { return fraction < superlinear }) {
		sentences = append(sentences, "A serial fraction below 0 is a speed-up above the ideal: noise, or parts that fit a cache which the whole board does not.")
	}
	return sentences
}
