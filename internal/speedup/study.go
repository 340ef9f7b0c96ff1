// Package speedup is a scaling study: it times the same run on different numbers of threads and ranks.
package speedup

import (
	"context"
	"fmt"
	"slices"

	"github.com/life/life/internal/format"
	"github.com/life/life/rule"
)

// A Config is one way to do the run.
type Config struct {
	Rule           rule.Rule // with the board
	Ranks, Threads int
}

// Workers returns the number of threads in all.
func (c Config) Workers() int { return c.Ranks * c.Threads }

// A Timing is what one run gives.
type Timing struct {
	Seconds  float64
	Checksum string
}

// A Study says what to compare.
type Study struct {
	Rules          []rule.Rule // each with its board
	Ranks, Threads []int
	Generations    float64
	Weak           bool // the board's height grows with the workers
	Repeat         int
	Cores          int
	Run            func(context.Context, Config) (Timing, error)
}

// A Row is the result for one configuration.
type Row struct {
	Config
	Timing         // the median
	CellsPerSecond float64
	Speedup        float64 // the rate, against the same rule on one worker
	Oversubscribed bool
}

// Efficiency returns the speed-up per worker.
func (r Row) Efficiency() float64 { return r.Speedup / float64(r.Workers()) }

// SerialFraction returns the Karp–Flatt metric: the share of serial work that, by Amdahl's law, would explain the
// speed-up. It has no value for one worker.
func (r Row) SerialFraction() (float64, bool) {
	p := float64(r.Workers())
	return (1/r.Speedup - 1/p) / (1 - 1/p), p > 1
}

// Name returns the rule without its board.
func (r Row) Name() string { return r.Rule.On(rule.Plane()).String() }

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

// Measure does the study. It calls progress before each run.
func (s Study) Measure(ctx context.Context, progress func(done, total int)) ([]Row, error) {
	var rows []Row
	var baselines, runs []Config
	for _, r := range s.Rules {
		for _, ranks := range s.Ranks {
			for _, threads := range s.Threads {
				board, err := s.scaled(r, ranks*threads)
				if err != nil {
					return nil, err
				}
				rows, baselines = append(rows, Row{Config: Config{board, ranks, threads}}), append(baselines, Config{r, 1, 1})
			}
		}
	}
	// The repeats take turns, so that a slow spell of the machine hits all configurations alike.
	for range s.Repeat {
		round := len(runs)
		for i, row := range rows {
			for _, c := range []Config{baselines[i], row.Config} {
				if !slices.Contains(runs[round:], c) {
					runs = append(runs, c)
				}
			}
		}
	}
	for _, row := range rows { // a board that has grown needs a serial run of its own, for the checksum
		if serial := (Config{row.Rule, 1, 1}); !slices.Contains(runs, serial) {
			runs = append(runs, serial)
		}
	}

	timings := map[Config][]Timing{}
	for i, c := range runs {
		progress(i, len(runs))
		timing, err := s.Run(ctx, c)
		if err != nil {
			return nil, err
		}
		timings[c] = append(timings[c], timing)
	}

	rate := func(c Config) float64 {
		board, _ := format.Board(c.Rule.Grid())
		return float64(board.W) * float64(board.H) * s.Generations / median(timings[c])
	}
	for i := range rows {
		row := &rows[i]
		row.Timing = Timing{median(timings[row.Config]), timings[Config{row.Rule, 1, 1}][0].Checksum}
		for _, timing := range timings[row.Config] {
			if timing.Checksum != row.Checksum {
				return nil, fmt.Errorf("%v on %d ranks of %d threads has the checksum %s, but the serial run has %s",
					row.Rule, row.Ranks, row.Threads, timing.Checksum, row.Checksum)
			}
		}
		row.CellsPerSecond, row.Oversubscribed = rate(row.Config), row.Workers() > s.Cores
		row.Speedup = row.CellsPerSecond / rate(baselines[i])
	}
	return rows, nil
}

func median(timings []Timing) float64 {
	seconds := make([]float64, len(timings))
	for i, timing := range timings {
		seconds[i] = max(timing.Seconds, 1e-9)
	}
	slices.Sort(seconds)
	return (seconds[len(seconds)/2] + seconds[(len(seconds)-1)/2]) / 2
}
