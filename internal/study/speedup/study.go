// Package speedup is a scaling study: it times the same run on different numbers of threads and ranks, and reports the
// results as tables and charts.
package speedup

import (
	"context"
	"fmt"
	"slices"

	"github.com/life/life/rule"
)

// A Crew is the workers of a run.
type Crew struct{ Ranks, Threads int }

var serial = Crew{1, 1}

// Workers returns the number of threads in all.
func (c Crew) Workers() int { return c.Ranks * c.Threads }

// A Config is one run.
type Config struct {
	Rule        rule.Rule // with the board
	Generations int64
	Crew
}

// alone returns the same run on one worker.
func (c Config) alone() Config { return Config{c.Rule, c.Generations, serial} }

// A Timing is what one run gives, by the names that its summary has.
type Timing struct {
	Seconds            float64 `json:"step_seconds"`
	CommunicateSeconds float64 `json:"communicate_seconds"`
	ComputeSeconds     float64 `json:"compute_seconds"`
	Checksum           string  `json:"checksum"`
	Kernel             string  `json:"kernel"`
	ProcessGrid        string  `json:"process_grid"`
	Halo               int     `json:"halo"`
	ThreadsUsed        int     `json:"threads_used"` // by each rank; 0 if that is not known
}

// A Study says what to compare.
type Study struct {
	Rules          []rule.Rule // each with its board
	Ranks, Threads []int       // in rising order
	Generations    int64       // or 0, for as many as can be timed
	Weak           bool        // the board's height grows with the workers
	Repeat         int
	Cores          int // that the ranks have in all
	Run            func(context.Context, Config) (Timing, error)
}

// Measure does the study. It calls progress before each run; while the lengths of the runs are being chosen, the total is 0.
//
// If the context ends or a run fails, the error comes with a partial report, unless nothing has been timed.
func (s Study) Measure(ctx context.Context, progress func(done, total int)) (*Report, error) {
	cases := make([]Case, len(s.Rules))
	for i, r := range s.Rules {
		progress(0, 0)
		var err error
		if cases[i], err = s.plan(ctx, r); err != nil {
			return nil, err
		}
	}
	runs, timings := s.schedule(cases), map[Config][]Timing{}
	report := &Report{Study: s, Planned: len(runs)}
	var stopped error
	for _, c := range runs {
		progress(report.Done, report.Planned)
		timing, err := s.Run(ctx, c)
		if err != nil {
			stopped = err
			break
		}
		timings[c] = append(timings[c], timing)
		report.Done++
	}
	if report.Done == 0 {
		return nil, stopped
	}
	if err := report.compareChecksums(runs[:report.Done], timings); err != nil {
		return nil, err
	}
	for _, c := range cases {
		c.Rows = slices.DeleteFunc(c.Rows, func(row Row) bool { return timings[row.Config] == nil })
		for i := range c.Rows { // the serial run is first, here as in the schedule
			c.Rows[i].fill(timings[c.Rows[i].Config], s.Cores)
			c.Rows[i].Speedup = c.Rows[i].CellsPerSecond() / c.baseline().CellsPerSecond()
		}
		if len(c.Rows) > 0 {
			report.Cases = append(report.Cases, c)
		}
	}
	return report, stopped
}

// compareChecksums returns an error if a run has ended with other cells than the serial run of its board.
func (r *Report) compareChecksums(runs []Config, timings map[Config][]Timing) error {
	for _, c := range runs {
		if timings[c.alone()] == nil {
			r.unchecked = true
			continue
		}
		want := timings[c.alone()][0].Checksum
		if i := slices.IndexFunc(timings[c], func(t Timing) bool { return t.Checksum != want }); i >= 0 {
			return fmt.Errorf("%v on %d ranks of %d threads has the checksum %s, but the serial run has %s",
				c.Rule, c.Ranks, c.Threads, timings[c][i].Checksum, want)
		}
	}
	return nil
}

// plan returns the rows of one rule on one board, as yet without times.
func (s Study) plan(ctx context.Context, r rule.Rule) (c Case, err error) {
	crews := []Crew{serial}
	for _, ranks := range s.Ranks {
		for _, threads := range s.Threads {
			crews = append(crews, Crew{ranks, threads})
		}
	}
	for _, crew := range slices.Compact(crews) {
		board, err := s.scaled(r, crew.Workers())
		if err != nil {
			return c, err
		}
		c.Rows = append(c.Rows, Row{Config: Config{Rule: board, Crew: crew}})
	}
	generations := s.Generations
	if generations == 0 {
		generations, err = s.chooseLength(ctx, s.extremes(c))
	}
	for i := range c.Rows {
		c.Rows[i].Generations = generations
	}
	return c, err
}

// scaled returns the rule on the board that some workers get.
func (s Study) scaled(r rule.Rule, workers int) (rule.Rule, error) {
	w, h := r.Grid().Size()
	switch {
	case !s.Weak:
		return r, nil
	case r.Grid() == rule.Torus(w, h):
		return r.On(rule.Torus(w, h*int64(workers))), nil
	case r.Grid() == rule.Box(w, h):
		return r.On(rule.Box(w, h*int64(workers))), nil
	}
	return r, fmt.Errorf("weak scaling needs a plain torus or a box, not %s", r.Grid().String()[1:])
}

// schedule lists the runs. The repeats take turns, so that a slow spell of the machine hits all configurations alike.
func (s Study) schedule(cases []Case) []Config {
	var round []Config
	for _, c := range cases {
		for _, row := range c.Rows {
			round = append(round, row.Config)
		}
	}
	runs := slices.Repeat(round, s.Repeat)
	for _, c := range round { // a board that has grown needs a serial run of its own, for the checksum
		if !slices.Contains(runs, c.alone()) {
			runs = append(runs, c.alone())
		}
	}
	return runs
}
