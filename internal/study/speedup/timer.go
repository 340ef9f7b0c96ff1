package speedup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"time"
)

// A timer does the runs of one study, and remembers what it needs to judge the next: how long it may take, and with
// which cells it must end.
//
// Nothing tells a program that hangs from one that is slow, except what it has done before. So each crew of a program
// works its way up: 0 generations, then 1, then ever more, each run with a time limit that follows from the last.
type timer struct {
	*Study
	paces   map[Config]pace   // of the programs, by their runs of 0 generations
	endings map[Config]ending // by rule and generations, and by subject if that has a start of its own
}

// A pace is how long a program has taken with one crew on one board.
type pace struct {
	startUp     float64 // seconds
	generations int64   // of its longest run
	seconds     float64 // that those took, without the start-up
}

// An ending is the first run that has reached some generation, and its checksum.
type ending struct {
	Config
	checksum string
}

// A program's time limit is patience, and leeway times what the run is expected to take.
const (
	patience = 20 * time.Second
	leeway   = 5

	slowestRate   = 5e5 // cells a second, about those of plain Python: for a program that has shown no pace yet
	mostGrowth    = 32  // from one run's generations to the next's
	startUpSpread = 0.1 // the share by which one start-up may differ from the next
)

// measure times a run for the report. That of a program follows a start-up of its own, which meets the same machine.
func (t *timer) measure(ctx context.Context, c Config) (Timing, error) {
	if err := t.workUpTo(ctx, c); err != nil {
		return Timing{}, err
	}
	if c.subject.program != nil {
		if err := t.timeStartUp(ctx, c); err != nil {
			return Timing{}, err
		}
	}
	return t.step(ctx, c)
}

// try times a run roughly.
func (t *timer) try(ctx context.Context, c Config) (Timing, error) {
	if err := t.workUpTo(ctx, c); err != nil {
		return Timing{}, err
	}
	return t.step(ctx, c)
}

// workUpTo does the shorter runs of a program that tell how long a run may take. An engine needs none.
func (t *timer) workUpTo(ctx context.Context, c Config) error {
	if c.subject.program == nil {
		return nil
	}
	if _, hasRun := t.paces[c.idle()]; !hasRun {
		for range 2 { // the first loads the program and its libraries from the disk
			if err := t.timeStartUp(ctx, c); err != nil {
				return err
			}
		}
	}
	for {
		shorter := c
		shorter.Generations = nextLength(t.paces[c.idle()].generations, c.Generations)
		if shorter == c {
			return nil
		}
		if _, err := t.step(ctx, shorter); err != nil {
			return err
		}
	}
}

// nextLength returns the next number of generations on the way to a goal, which it reaches in equal ratios.
func nextLength(reached, goal int64) int64 {
	if reached == 0 {
		return 1
	}
	ratio := float64(goal) / float64(reached)
	if ratio <= mostGrowth {
		return goal
	}
	steps := math.Ceil(math.Log(ratio) / math.Log(mostGrowth))
	return int64(math.Ceil(float64(reached) * math.Pow(ratio, 1/steps)))
}

// timeStartUp runs a program for 0 generations.
func (t *timer) timeStartUp(ctx context.Context, c Config) error {
	timing, err := t.run(ctx, c.idle(), t.limit(c.idle()))
	p := t.paces[c.idle()]
	p.startUp = timing.Seconds
	t.paces[c.idle()] = p
	return err
}

// step does a run of some generations, and returns the time of those alone.
func (t *timer) step(ctx context.Context, c Config) (Timing, error) {
	limit := t.Timeout
	if c.subject.program != nil {
		limit = t.limit(c)
	}
	timing, err := t.run(ctx, c, limit)
	if err != nil {
		return Timing{}, err
	}
	if c.subject.program != nil {
		const least = 0.001 // the start-up of the one run may have taken longer than all of the other
		p := t.paces[c.idle()]
		timing.Seconds, timing.StartUpSeconds = max(timing.Seconds-p.startUp, least), p.startUp
		if c.Generations >= p.generations {
			t.paces[c.idle()] = pace{p.startUp, c.Generations, timing.Seconds}
		}
	}
	return timing, t.compare(c, timing.Checksum)
}

// limit returns the time after which a run that may hang is stopped.
func (t *timer) limit(c Config) time.Duration {
	p := t.paces[c.idle()]
	seconds := leeway*p.startUp + c.cells()/slowestRate
	if p.generations > 0 && c.Generations > 0 {
		stepping := (p.seconds + startUpSpread*p.startUp) * float64(c.Generations) / float64(p.generations)
		seconds = leeway * (p.startUp + stepping)
	}
	const year = 365 * 24 * 3600 // which a Duration can hold
	return cmp.Or(t.Timeout, patience+time.Duration(min(seconds, year))*time.Second)
}

// compare returns an error if a run has ended with other cells than an earlier one of the same start and length.
func (t *timer) compare(c Config, checksum string) error {
	if !c.subject.showsCells() {
		return nil
	}
	key := Config{Rule: c.Rule, Generations: c.Generations}
	if !c.subject.takesStart() {
		key.subject = c.subject
	}
	first, isKnown := t.endings[key]
	if !isKnown {
		t.endings[key] = ending{c, checksum}
	}
	if !isKnown || first.checksum == checksum {
		return nil
	}
	message := fmt.Sprintf("two runs end with different cells after %s of %s on the %s:\n%s with %s has the checksum %s\n%s with %s has the checksum %s",
		c.lengthName(), c.ruleName(), c.boardName(), first.subject.label, first.name(), first.checksum, c.subject.label, c.name(), checksum)
	if !c.subject.takesStart() {
		message += "\nEvery run must start from the same cells. If it takes them from {input.pbm}, the wrong ones are named."
	}
	return wrongCellsError{errors.New(message)}
}
