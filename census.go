package life

import (
	"cmp"
	"context"
	"fmt"
	"math/big"

	"github.com/life/life/internal/input"
	"github.com/life/life/internal/study/census"
	"github.com/life/life/internal/sys/progress"
	"github.com/life/life/rule"
)

// A Search is a series of apgsearch's soups. Soup number k has the id Seed followed by k in decimal.
type Search struct {
	Seed        string
	From, Soups int64     // the number of the first soup, and how many there are
	Symmetry    string    // such as "D2_+1"; by default "C1"
	Rule        rule.Rule // any on the plane; by default Conway's Life
	Threads     int       // by default one for each core
	Memory      int64     // a limit in bytes; by default half of what the process may use

	_ [0]func() // so that it may gain fields of any type
}

// A Census is what the first soups of a search have left.
type Census struct {
	Soups   int64
	Entries []CensusEntry // commonest first
}

// A CensusEntry is how often a census found one kind of object.
type CensusEntry struct {
	Apgcode string
	Name    string // if it is well known
	Objects int64
	Soups   []string // the first ten that gave it, as names for [Open]
}

// TakeCensus runs soups until they settle, and counts what they leave. The result depends on nothing but the soups.
//
// If the context ends, or the rule turns out to explode, it returns an error with the census of the soups so far.
func TakeCensus(ctx context.Context, s Search) (Census, error) {
	symmetry, err := input.ParseSymmetry(cmp.Or(s.Symmetry, "C1"))
	c := &census.Census{Search: census.Search{Rule: s.Rule, Symmetry: symmetry, Seed: s.Seed, From: s.From}}
	if err := cmp.Or(err, c.Check()); err != nil {
		return Census{}, err
	}
	if s.Soups < 0 || s.Soups > census.MaxSoups {
		return Census{}, fmt.Errorf("the number of soups must be from 0 to %g", float64(census.MaxSoups))
	}
	scheduler := census.NewScheduler(c, s.Soups)
	scheduler.Watch = func([]census.Find) error {
		progress.Report(ctx, progress.Update{Done: big.NewInt(c.Soups)})
		return nil
	}
	err = scheduler.Take(ctx, census.Resources{Threads: s.Threads, Memory: s.Memory})
	result := Census{Soups: c.Soups}
	for _, e := range c.Entries() {
		result.Entries = append(result.Entries, CensusEntry{e.Code, e.Name, e.Objects, c.SoupNames(e.Samples)})
	}
	return result, err
}
