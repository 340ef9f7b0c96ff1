package speedup

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/life/life/internal/study/speedup/chart"
)

// The lengths of runs.
const (
	shortestTimed = 0.05 // seconds; below this, starting threads and a few of the scheduler's time slices outweigh the work
	margin        = 4    // by which the fastest run of a study should be longer than it must
	longestChosen = 30.0 // seconds for the slowest, where that would otherwise take longer
)

// shortest returns the least time that can be told from noise. That of a program is a difference, and has the noise of
// two start-ups.
func (t Timing) shortest() float64 { return max(shortestTimed, t.StartUpSeconds/2) }

// extremes returns the runs of a case that are likely to be its fastest and its slowest: the serial one, the widest
// that has a core for each worker, and the widest of all.
func (s *Study) extremes(c Case) []Config {
	fitting := c.baseline()
	for _, row := range c.Rows {
		if fitting.Workers() < row.Workers() && row.Workers() <= s.Cores {
			fitting = row
		}
	}
	return slices.Compact([]Config{c.baseline().Config, fitting.Config, c.Rows[len(c.Rows)-1].Config})
}

// lengths bound the generations of a subject's runs.
type lengths struct{ firstTried, fewest, most float64 }

func (s *subject) lengths() lengths {
	if s.program != nil {
		return lengths{firstTried: 1, fewest: 5, most: 1e9} // a C program keeps them in an int
	}
	return lengths{firstTried: 10, fewest: 100, most: 1e12} // fewer might not use up one deep halo, and would overstate its cost
}

// chooseLength returns a round number of generations for which the fastest of some runs lasts long enough to be timed.
// It tries ever longer runs, until they tell their rates.
func (t *timer) chooseLength(ctx context.Context, configs []Config) (int64, error) {
	const tellsRate = 1.0 // seconds; a crew that has run for so long is not tried again
	subject := configs[0].subject
	bounds, trials := subject.lengths(), make([]Row, len(configs))
	longest := longestChosen
	if t.Timeout > 0 {
		longest = min(longest, t.Timeout.Seconds()/margin)
	}
	for generations := bounds.firstTried; ; {
		wanted, bearable := bounds.fewest, bounds.most
		for i, c := range configs {
			if trial := trials[i]; trial.Seconds < max(tellsRate, margin*trial.shortest()) {
				c.Generations = int64(generations)
				t.Progress.startTrial(c)
				timing, err := t.try(ctx, c)
				if err != nil {
					return 0, err
				}
				trials[i] = Row{Config: c, Timing: timing}
			}
			rate := float64(trials[i].Generations) / trials[i].Seconds
			wanted, bearable = max(wanted, margin*trials[i].shortest()*rate), min(bearable, longest*rate)
		}
		length := min(wanted, bearable)
		if length > margin*generations {
			generations = math.Ceil(min(length/2, mostGrowth*generations))
			continue
		}
		if length == bounds.most && subject.program != nil {
			return 0, fmt.Errorf("%s takes no longer for %s than for none; does it use {generations}?", subject.label, trials[0].lengthName())
		}
		return int64(chart.RoundUp(max(length, 1))), nil
	}
}
