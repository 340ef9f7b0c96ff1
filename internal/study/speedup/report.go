package speedup

import (
	"fmt"
	"slices"
	"strings"

	"github.com/life/life/internal/sys/spell"
)

// contents is what a report says, in plain text, for the templates to lay out.
type contents struct {
	Title, Command          string
	Facts, Warnings, Method []string
	Overview                []figure
	Cases                   []section
}

// A section is what a report says of one case.
type section struct {
	Heading, Finding, Notes string
	Columns                 []string
	Rows                    [][]string
	Figures                 []figure
}

func (r *Report) title() string {
	title := "Strong scaling of the Game of Life"
	if r.Weak {
		title = "Weak scaling of the Game of Life"
	}
	if r.isPartial() {
		title += " (partial)"
	}
	return title
}

func (r *Report) contents() contents {
	all := contents{
		Title: r.title(), Command: r.Setting.Command, Facts: r.facts(), Warnings: r.Warnings(),
		Overview: r.overview(), Method: r.definitions(),
	}
	for i, c := range r.Cases {
		table := r.table(c)
		all.Cases = append(all.Cases, section{
			Heading: fmt.Sprintf("%d. %s", i+1, r.heading(c)), Finding: r.finding(c), Columns: table[0], Rows: table[1:],
			Notes: strings.Join(r.footnotes(c.Rows), "; "), Figures: r.figures(i),
		})
	}
	return all
}

func (r *Report) facts() []string {
	s := r.Setting
	machine := slices.DeleteFunc([]string{s.Processor, spell.Plural(s.Cores, "core"), s.System}, func(fact string) bool { return fact == "" })
	facts := []string{"Machine: " + strings.Join(machine, ", ")}
	if r.usesMPI() {
		facts = append(facts, fmt.Sprintf("Ranks: started by %s, on %s in all", s.Launcher, spell.Plural(r.Cores, "core")))
	}
	return append(facts,
		fmt.Sprintf("Program: life %s, dense engine, %s kernel", s.Version, r.Cases[0].baseline().Kernel),
		"Date: "+s.Date.Format("2006-01-02 15:04 MST"))
}

// finding names the highest speed-up of a case that is in no doubt.
func (r *Report) finding(c Case) string {
	best := c.baseline()
	if r.marks(best) != "" {
		return "The serial run is in doubt (see the notes), and so is every speed-up against it."
	}
	for _, row := range c.Rows {
		if r.marks(row) == "" && row.Speedup > best.Speedup {
			best = row
		}
	}
	if best.Crew == serial {
		return "No run without a note was faster than the serial one."
	}
	return fmt.Sprintf("The highest speed-up without a note is %.2f, with %s: an efficiency of %s.", best.Speedup, best.name(), percent(best.Efficiency()))
}

func (r *Report) definitions() []string {
	timing := fmt.Sprintf("Each time is the median of %s, taken in turns; min and max, and the charts' whiskers, give their range.", r.repeats())
	if r.Repeat == 1 {
		timing = "Each time is that of a single run, so its spread is not known."
	}
	scaling := "The board stays the same, so ideally p workers take 1/p of the time."
	if r.Weak {
		scaling = "The board's height is multiplied by p, so ideally the time stays the same."
	}
	division := "Overhead is not timed: it is the share of the run that exceeds the ideal time."
	if r.usesMPI() {
		division = "Communicating is the time that the ranks, on average, spend exchanging halos and waiting for each other."
	}
	checks := "Every run ended with the checksum of a serial run of the same board."
	if r.unchecked {
		checks = "The study was stopped before all checksums could be compared with those of serial runs."
	}
	return []string{
		timing + " It covers stepping alone. " + checks,
		"The workers p are ranks × threads. " + scaling,
		"The speed-up S is the cells stepped in a second, against one rank of one thread. The efficiency is S/p.",
		"The serial fraction is the Karp–Flatt metric, (1/S − 1/p) / (1 − 1/p). If it rises with p, the loss is overhead and not serial work.",
		division,
	}
}
