package speedup

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/sys/spell"
)

// A Report is a study with its results.
type Report struct {
	*Study
	Cases []Case

	Done, Planned int   // runs
	stoppedBy     error // why the rest were not done
	unchecked     bool  // the study was stopped before the serial run of some board
}

// fill takes the cases of the study, and gives them their times. It leaves out the rows that have none.
func (r *Report) fill(cases []Case, timings map[Config][]Timing) {
	for _, c := range cases {
		c.Rows = slices.DeleteFunc(c.Rows, func(row Row) bool { return timings[row.Config] == nil })
		for i := range c.Rows { // the serial run is first, here as in the schedule
			row := &c.Rows[i]
			row.fill(timings[row.Config], r.Cores)
			row.Speedup = row.CellsPerSecond() / c.baseline().CellsPerSecond()
			if row.subject.isCheckedBySerialRun() && timings[row.alone()] == nil {
				r.unchecked = true
			}
		}
		if len(c.Rows) > 0 {
			r.Cases = append(r.Cases, c)
		}
	}
}

// isPartial reports whether the study was stopped before its end.
func (r *Report) isPartial() bool { return r.Done < r.Planned }

// repeats spells how many runs each row has.
func (r *Report) repeats() string {
	if r.isPartial() {
		return fmt.Sprint("up to ", spell.Plural(r.Cases[0].baseline().Repeats, "run"))
	}
	return spell.Plural(r.Repeat, "run")
}

// A Case is the results of one subject for one rule on one board, by ranks and then by threads. The first row is the
// serial run, whether or not that was asked for.
type Case struct{ Rows []Row }

func (c Case) baseline() Row { return c.Rows[0] }

// timesCommunication reports whether any of its runs has said how long its ranks communicate.
func (c Case) timesCommunication() bool { return slices.ContainsFunc(c.Rows, Row.timesCommunication) }

func (c Config) timesCommunication() bool { return c.Ranks > 1 && c.subject.program == nil }

// A Row is the result for one configuration.
type Row struct {
	Config
	Timing                 // the median
	Repeats                int
	MinSeconds, MaxSeconds float64
	Speedup                float64 // the rate, against that of the serial run
	Oversubscribed         bool
}

// fill sums up the repeats.
func (r *Row) fill(repeats []Timing, cores int) {
	const tick = 1e-9 // a coarse clock may see no time pass
	sorted := slices.SortedFunc(slices.Values(repeats), func(a, b Timing) int { return cmp.Compare(a.Seconds, b.Seconds) })
	lower, upper := sorted[(len(sorted)-1)/2], sorted[len(sorted)/2]
	r.Timing, r.Repeats = lower, len(repeats)
	r.Seconds = max((lower.Seconds+upper.Seconds)/2, tick)
	r.ComputeSeconds = (lower.ComputeSeconds + upper.ComputeSeconds) / 2
	r.CommunicateSeconds = (lower.CommunicateSeconds + upper.CommunicateSeconds) / 2
	r.StartUpSeconds = (lower.StartUpSeconds + upper.StartUpSeconds) / 2
	if !r.subject.usesThreads() {
		r.ThreadsUsed = 0
	}
	if r.Ranks == 1 {
		r.ProcessGrid, r.ComputeSeconds = "1x1", r.Seconds
	}
	r.MinSeconds, r.MaxSeconds = max(sorted[0].Seconds, tick), max(sorted[len(sorted)-1].Seconds, tick)
	r.Oversubscribed = r.Workers() > cores
}

// CellsPerSecond returns the rate.
func (r Row) CellsPerSecond() float64 { return r.cells() * float64(r.Generations) / r.Seconds }

// Efficiency returns the speed-up per worker.
func (r Row) Efficiency() float64 { return r.Speedup / float64(r.Workers()) }

// SerialFraction returns the Karp–Flatt metric: the share of serial work that, by Amdahl's law, would explain the
// speed-up. It has no value for one worker.
func (r Row) SerialFraction() (float64, bool) {
	p := float64(r.Workers())
	return (1/r.Speedup - 1/p) / (1 - 1/p), p > 1
}

// communicating returns the share of the ranks' time that they did not compute.
func (r Row) communicating() float64 {
	if r.CommunicateSeconds <= 0 {
		return 0
	}
	return r.CommunicateSeconds / (r.ComputeSeconds + r.CommunicateSeconds)
}

func (c Config) board() field.Rect {
	board, _ := field.Board(c.Rule.Grid()) // a study has only finite ones
	return board
}

// cells returns the area of the board.
func (c Config) cells() float64 { return float64(c.board().W) * float64(c.board().H) }

func (r *Report) rows() (all []Row) {
	for _, c := range r.Cases {
		all = append(all, c.Rows...)
	}
	return all
}
