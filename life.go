// Package life runs Conway's Game of Life and its relatives, exactly and very fast.
//
// A [Universe] holds a pattern on the unbounded plane or on a finite board. It picks the engine that suits the
// pattern, and changes engines as the pattern changes; the results never depend on that choice.
//
// x grows to the right and y downwards. A board of W×H cells has its top-left cell at (−⌊W/2⌋, −⌊H/2⌋).
// Generations, populations and bounds never overflow, so they are big numbers; fmt prints them like any other.
//
// Package pattern reads, edits and writes patterns, render makes pictures and films, rule has the rules and the grids,
// fault has the errors that can be taken apart, and board is the textbook step on a plain matrix.
package life

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/life/life/internal/input"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/progress"
	"github.com/life/life/internal/sys/seal"
	"github.com/life/life/internal/world"
	"github.com/life/life/pattern"
	"github.com/life/life/rule"
)

// A Config says how to run a pattern. The zero Config leaves everything to the pattern and the machine.
type Config struct {
	Rule    rule.Rule // in place of the pattern's. The pattern's grid stays, unless this rule names one
	Grid    rule.Grid // in place of any other
	Engine  string    // "dense", "tiles" or "hashlife"; by default whichever is fastest
	Threads int       // by default one for each core
	Memory  int64     // a limit in bytes; by default half of what the process may use

	RuleFolders []string // for [Open]: where to look for a rule that the file names, before the usual folders
}

// A Soup is random cells. The same Soup gives the same cells everywhere.
type Soup struct {
	Density       float64 // the chance that a cell is alive
	Seed          uint64
	Width, Height int64 // centred on the origin; if both are 0, the soup fills the board
}

// New returns a universe that holds a pattern. A nil pattern is an empty one.
func New(p *pattern.Pattern, config Config) (*Universe, error) {
	return share(world.New(valueOf(p).Source(), config.options()))
}

func valueOf(p *pattern.Pattern) world.Pattern {
	if p == nil {
		return world.Pattern{}
	}
	return seal.Get(p)
}

// Open returns a universe that holds the pattern in a file, a built-in pattern such as "glider", or an apgcode.
// It needs less memory than [pattern.Open] and [New], because the cells go straight into the engine.
// See [Universe.Warnings] for what was odd about the file.
func Open(name string, config Config) (*Universe, error) {
	document, err := input.Open(name, input.Options{Rules: config.RuleFolders, Memory: config.Memory})
	if err != nil {
		return nil, err
	}
	defer document.Close()
	return share(world.New(document.Source, config.options()))
}

// Random returns a universe that holds a soup.
func Random(soup Soup, config Config) (*Universe, error) {
	if !(soup.Density >= 0 && soup.Density <= 1) {
		return nil, fmt.Errorf("the density %v is not between 0 and 1", soup.Density)
	}
	if min(soup.Width, soup.Height) < 0 || (soup.Width == 0) != (soup.Height == 0) {
		return nil, errors.New("a soup's width and height must both be positive, or both 0")
	}
	return share(world.New(state.Soup(soup.Density, soup.Seed, soup.Width, soup.Height), config.options()))
}

// WithProgress returns a context under which a long call tells report how far it has got, several times a second or
// more. For [TakeCensus] that is the soups so far. For [Universe.Step], [Universe.Jump], [Universe.Identify], render.Film
// and pattern.Advance it is a generation, which goes back when the call runs the pattern again.
//
// The call waits for report. Identify and Film hold their universe meanwhile, so report must not use it then.
func WithProgress(ctx context.Context, report func(done *big.Int)) context.Context {
	if report == nil {
		return progress.With(ctx, nil)
	}
	return progress.With(ctx, func(u progress.Update) { report(new(big.Int).Set(u.Done)) })
}

func (c Config) options() world.Options {
	return world.Options{Rule: c.Rule, Grid: c.Grid, Engine: c.Engine, Threads: c.Threads, Memory: c.Memory}
}

func share(w *world.World, err error) (*Universe, error) {
	if err != nil {
		return nil, err
	}
	u := new(Universe)
	seal.Set(u, world.Share(w))
	return u, nil
}
