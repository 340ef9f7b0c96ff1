package speedup

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/rule"
)

// A Report is a study with its results.
type Report struct {
	Study
	Cases   []Case
	Setting Setting

	Done, Planned int  // runs
	unchecked     bool // the study was stopped before the serial run of some board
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

// A Case is the results for one rule on one board, by ranks and then by threads. The first row is the serial run,
// whether or not that was asked for.
type Case struct{ Rows []Row }

func (c Case) baseline() Row { return c.Rows[0] }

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
	if r.Ranks == 1 {
		r.ProcessGrid, r.ComputeSeconds = "1x1", r.Seconds
	}
	r.MinSeconds, r.MaxSeconds = max(sorted[0].Seconds, tick), max(sorted[len(sorted)-1].Seconds, tick)
	r.Oversubscribed = r.Workers() > cores
}

// CellsPerSecond returns the rate.
func (r Row) CellsPerSecond() float64 {
	board := r.board()
	return float64(board.W) * float64(board.H) * float64(r.Generations) / r.Seconds
}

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

// ruleName returns the rule without its board.
func (c Config) ruleName() string { return automaton.Of(c.Rule).String() }

// gridName returns "torus", "box", or a rule's suffix for any other grid.
func (c Config) gridName() string {
	switch b := c.board(); c.Rule.Grid() {
	case rule.Torus(b.W, b.H):
		return "torus"
	case rule.Box(b.W, b.H):
		return "box"
	}
	return c.Rule.Grid().String()[1:]
}

func (c Config) boardName() string {
	return fmt.Sprintf("%d×%d %s", c.board().W, c.board().H, c.gridName())
}

func (c Config) lengthName() string {
	if c.Generations == 1 {
		return "1 generation"
	}
	return spell.Count(big.NewInt(c.Generations)) + " generations"
}

func (c Crew) name() string {
	return spell.Plural(c.Ranks, "rank") + " × " + spell.Plural(c.Threads, "thread")
}

// heading says in full what a case ran.
func (r *Report) heading(c Case) string {
	return fmt.Sprintf("%s, %s%s, %s", c.baseline().ruleName(), c.baseline().boardName(), r.perWorker(), c.baseline().lengthName())
}

func (r *Report) perWorker() string {
	if r.Weak {
		return " for each worker"
	}
	return ""
}

func (r *Report) rows() (all []Row) {
	for _, c := range r.Cases {
		all = append(all, c.Rows...)
	}
	return all
}
