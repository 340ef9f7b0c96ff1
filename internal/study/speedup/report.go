package speedup

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/life/life/internal/sys/spell"
)

// contents is what a report says, in plain text, for the templates to lay out.
type contents struct {
	Title, Command                    string
	Facts, Warnings, Findings, Method []string
	Failure                           []string // the lines of the error that has stopped the study
	Overview                          []figure
	Cases                             []section
}

// A section is what a report says of one case.
type section struct {
	Heading, Findings, Notes string
	Remarks                  []string
	Columns                  []string
	Rows                     [][]string
	Figures                  []figure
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
		Title: r.title(), Command: r.Command, Facts: r.facts(), Warnings: r.Warnings(), Findings: r.findings(),
		Overview: r.overview(), Method: r.definitions(),
	}
	if r.stoppedBy != nil && !errors.Is(r.stoppedBy, context.Canceled) {
		all.Failure = strings.Split(strings.ReplaceAll(r.stoppedBy.Error(), "\t", "  "), "\n")
	}
	for i, c := range r.Cases {
		table := r.table(c)
		all.Cases = append(all.Cases, section{
			Heading: fmt.Sprintf("%d. %s", i+1, r.heading(c)), Findings: r.caseFindings(c), Columns: table[0], Rows: table[1:],
			Notes: strings.Join(r.footnotes(c.Rows), "; "), Remarks: remarks(c.Rows), Figures: r.figures(i),
		})
	}
	return all
}

// facts says where the study ran, and what.
func (r *Report) facts() []string {
	s := r.setting
	facts := []string{"Machine: " + list(s.processor, spell.Plural(s.cores, "core"), s.system)}
	if len(s.caches) > 0 {
		facts = append(facts, "Data caches: "+list(s.caches...))
	}
	if r.usesMPI() {
		ranks := fmt.Sprintf("started by %s, on %s in all", r.Launcher, spell.Plural(r.Cores, "core"))
		facts = append(facts, "Ranks: "+list(s.mpiVersion, ranks))
	}
	for _, subject := range r.subjects {
		if cases := r.casesOf(subject); len(cases) > 0 {
			facts = append(facts, r.describe(cases[0].baseline()))
		}
	}
	return append(facts, "Date: "+s.date.Format("2006-01-02 15:04 MST"))
}

// describe says what the subject of a row is.
func (r *Report) describe(row Row) string {
	s, kind := row.subject, "Program"
	if s.program != nil {
		return fmt.Sprintf("%s %s: %s", kind, s.label, s.name)
	}
	if s.isYardstick {
		kind = "Yardstick"
	}
	description := fmt.Sprintf("%s: life %s, %s engine, %s kernel", kind, r.Version, s.engine, row.Kernel)
	if row.Device != "" {
		description += ", on " + row.Device
	}
	return description
}

// list joins the items that are not empty.
func list(items ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(items), isEmpty), ", ")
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
	checks := "Each of its runs ended with the checksum of a serial run of the same board."
	if r.unchecked {
		checks = "The study was stopped before all checksums could be compared with those of serial runs."
	} else if len(r.Engines) > 1 {
		checks += " The engines gave the same checksums wherever they ran the same length, trial runs included."
	}
	definitions := []string{timing}
	if len(r.Programs) > 0 {
		definitions = append(definitions, "A program's time is that of its whole command, less its start-up: the same command with 0 generations, run just before.")
	}
	definitions = append(definitions,
		"The time of life covers stepping alone. "+checks,
		"The workers p are ranks × threads. "+scaling,
		"The speed-up S is the cells stepped in a second, against the same program on one rank of one thread. The efficiency is S/p.",
		"The serial fraction is the Karp–Flatt metric, (1/S − 1/p) / (1 − 1/p). If it rises with p, the loss is overhead and not serial work.")
	if slices.ContainsFunc(r.Cases, Case.timesCommunication) {
		definitions = append(definitions, "Communicating is the time that the ranks, on average, spend exchanging halos and waiting for each other.")
	}
	if slices.ContainsFunc(r.Cases, func(c Case) bool { return !c.timesCommunication() }) {
		definitions = append(definitions, "Overhead is not timed: it is the share of the run that exceeds the ideal time.")
	}
	return definitions
}
