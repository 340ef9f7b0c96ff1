// Package speedup is a scaling study: it times the same run on different numbers of threads and ranks, and reports the
// results as tables and charts. What it times is life on one of its engines, or any program that the user names.
//
// A study goes one way:
//
//	flags.go     what the user asked for, checked: the subjects, the crews and the boards
//	study.go     a case for each subject, rule and board, and the order of their runs
//	length.go    the generations of each case, by trial runs
//	timer.go     time limits, start-up times, and the checksums that must agree
//	runner.go    one run as a process, with its files (files.go) and the check of its cells (cells.go)
//	report.go    what the results say, in sentences (findings.go), tables and figures
package speedup

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/life/life/rule"
)

// A Crew is the workers of a run.
type Crew struct{ Ranks, Threads int }

var serial = Crew{1, 1}

// Workers returns the number of threads in all.
func (c Crew) Workers() int { return c.Ranks * c.Threads }

// A Config is one run.
type Config struct {
	subject     *subject
	Rule        rule.Rule // with the board
	Generations int64
	Crew
}

// alone returns the same run on one worker.
func (c Config) alone() Config { return Config{c.subject, c.Rule, c.Generations, serial} }

// idle returns the same run without any generation.
func (c Config) idle() Config { return Config{c.subject, c.Rule, 0, c.Crew} }

// A Timing is what one run gives, by the names that the summary of `life run` has.
type Timing struct {
	Seconds            float64 `json:"step_seconds"`
	CommunicateSeconds float64 `json:"communicate_seconds"`
	ComputeSeconds     float64 `json:"compute_seconds"`
	StartUpSeconds     float64 `json:"-"` // of a program; they are not among its Seconds
	Checksum           string  `json:"checksum"`
	Kernel             string  `json:"kernel"`
	Device             string  `json:"device"`
	ProcessGrid        string  `json:"process_grid"`
	Halo               int     `json:"halo"`
	ThreadsUsed        int     `json:"threads_used"` // by each rank; 0 if that is not known
}

// A Study says what to compare. [Flags.Prepare] makes one.
type Study struct {
	Flags    // with the defaults filled in, and the lists in rising order
	Progress Progress

	subjects []*subject  // the programs come first
	rules    []rule.Rule // each with its board
	setting  setting
	caveats  []string // what a reader of the report must know of how it was set up
	files    *files
	run      func(ctx context.Context, c Config, limit time.Duration) (Timing, error)
}

// Close removes the files of the runs.
func (s *Study) Close() error { return s.files.remove() }

// caution warns of something now, and again in the report.
func (s *Study) caution(format string, arguments ...any) {
	s.caveats = append(s.caveats, fmt.Sprintf(format, arguments...))
	s.Warn(s.caveats[len(s.caveats)-1])
}

// Measure does the study.
//
// If the context ends or a run fails, the error comes with a partial report, unless nothing has been timed or some
// cells were wrong.
func (s *Study) Measure(ctx context.Context) (*Report, error) {
	// A launcher takes a while to stop, and a second Ctrl-C does not wait for that, nor for Close.
	defer context.AfterFunc(ctx, func() { _ = s.Close() })()
	t := &timer{Study: s, paces: map[Config]pace{}, endings: map[Config]ending{}}
	cases, err := s.plan(ctx, t)
	if err != nil {
		return nil, err
	}
	runs, timings := s.schedule(cases), map[Config][]Timing{}
	report := &Report{Study: s, Planned: len(runs)}
	for _, c := range runs {
		s.Progress.startRun(c, report.Done, report.Planned)
		timing, err := t.measure(ctx, c)
		if err != nil {
			report.stoppedBy = err
			break
		}
		timings[c] = append(timings[c], timing)
		report.Done++
	}
	if _, isWrong := errors.AsType[wrongCellsError](report.stoppedBy); isWrong || report.Done == 0 {
		return nil, report.stoppedBy
	}
	report.fill(cases, timings)
	return report, report.stoppedBy
}

// plan returns the rows of each subject for each rule on each board, as yet without times.
func (s *Study) plan(ctx context.Context, t *timer) (cases []Case, err error) {
	for _, subject := range s.subjects {
		crews := s.crews(subject)
		if subject.isYardstick {
			crews = s.yardstickCrews(ctx, t, subject)
		}
		for _, r := range s.rules {
			var c Case
			for _, crew := range crews {
				c.Rows = append(c.Rows, Row{Config: Config{subject, s.scaled(r, crew.Workers()), s.Generations, crew}})
			}
			cases = append(cases, c)
		}
	}
	if s.Generations > 0 {
		s.Progress.startStage(0, 1)
		return cases, nil
	}
	share := 1 / float64(1+s.Repeat) // the trials take about as long as one round of the runs
	for i, c := range cases {
		s.Progress.startStage(share*float64(i)/float64(len(cases)), share*float64(i+1)/float64(len(cases)))
		generations, err := t.chooseLength(ctx, s.extremes(c))
		if err != nil {
			return nil, err
		}
		for j := range c.Rows {
			c.Rows[j].Generations = generations
		}
	}
	s.Progress.startStage(share, 1)
	return cases, nil
}

// askedCrews returns the crews that the flags ask for, as far as a subject can use them.
func (s *Study) askedCrews(subject *subject) (crews []Crew) {
	allRanks, allThreads := s.Ranks, s.Threads
	if !subject.usesRanks() {
		allRanks = []int{1}
	}
	if !subject.usesThreads() {
		allThreads = []int{1}
	}
	for _, ranks := range allRanks {
		for _, threads := range allThreads {
			crews = append(crews, Crew{ranks, threads})
		}
	}
	return crews
}

// crews returns the crews of a subject's rows. The first is serial, whether or not that was asked for.
func (s *Study) crews(subject *subject) []Crew {
	return slices.Compact(append([]Crew{serial}, s.askedCrews(subject)...))
}

// yardstickCrews returns those crews that have a core for each worker. A launcher that suits a program need not suit
// life, which is no reason to give the study up: then they are those of one rank.
func (s *Study) yardstickCrews(ctx context.Context, t *timer, yardstick *subject) []Crew {
	crews := slices.DeleteFunc(s.crews(yardstick), func(crew Crew) bool { return crew.Workers() > s.Cores })
	widest := crews[len(crews)-1]
	if widest.Ranks == 1 {
		return crews
	}
	for _, r := range s.rules {
		probe := Config{yardstick, s.scaled(r, widest.Workers()), 1, widest}
		if _, err := s.run(ctx, probe, t.limit(probe)); err != nil {
			cause, _, _ := strings.Cut(err.Error(), "\n")
			s.caveats = append(s.caveats, "the yardstick has only one rank, since "+cause)
			return slices.DeleteFunc(crews, func(crew Crew) bool { return crew.Ranks > 1 })
		}
	}
	return crews
}

// scaled returns the rule on the board that some workers get. For weak scaling that must be a plain torus or a box.
func (s *Study) scaled(r rule.Rule, workers int) rule.Rule {
	switch w, h := r.Grid().Size(); {
	case !s.Weak:
		return r
	case r.Grid() == rule.Torus(w, h):
		return r.On(rule.Torus(w, h*int64(workers)))
	default:
		return r.On(rule.Box(w, h*int64(workers)))
	}
}

// schedule lists the runs. The repeats take turns, so that a slow spell of the machine hits all configurations alike.
func (s *Study) schedule(cases []Case) []Config {
	var round []Config
	for _, c := range cases {
		for _, row := range c.Rows {
			round = append(round, row.Config)
		}
	}
	runs := slices.Repeat(round, s.Repeat)
	for _, c := range round { // a board that has grown needs a serial run of its own, for the checksum
		if c.subject.isCheckedBySerialRun() && !slices.Contains(runs, c.alone()) {
			runs = append(runs, c.alone())
		}
	}
	return runs
}
