// Package world is a running pattern: it puts a document on its grid, picks an engine, and changes engines when
// another would be faster. The public Universe and all commands are built on it.
package world

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math/big"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/mem"
	"github.com/life/life/rule"
)

// An Engine holds cells and steps them.
type Engine interface {
	field.Field
	// Advance runs between 1 and limit generations, for about a moment, and returns how many it ran.
	// After an error the cells are as they were.
	Advance(ctx context.Context, limit *big.Int) (*big.Int, error)
	// Set changes a cell of the grid.
	Set(x, y *big.Int, alive bool) error
	Close()
}

// A Board is an engine that stores every cell of a finite grid.
type Board interface {
	Engine
	// Add brings spans to life, which are in absolute coordinates and on the board.
	Add(iter.Seq[field.Span])
	// Sow brings a soup to life.
	Sow(field.Soup)
}

// The names of the engines.
const (
	Auto     = "auto"
	Dense    = "dense"
	Tiles    = "tiles"
	HashLife = "hashlife"
)

// Engines lists the names that [Options] takes.
func Engines() []string { return []string{Auto, Dense, Tiles, HashLife} }

// Options say how to run a document. The zero value leaves everything to the file and the machine.
type Options struct {
	Rule    rule.Rule
	Grid    rule.Grid
	Fit     func(width, height int64) rule.Grid // makes the grid from the pattern's size
	Engine  string
	Threads int
	Memory  int64

	// Spread, if set, makes the board in place of the dense engine. No other engine is then used.
	Spread func(r rule.Rule) (Board, error)
}

// A World is a pattern at some generation. It is not safe for concurrent use.
type World struct {
	format.Meta // Generation is replaced, never changed
	Threads     int
	Stepping    time.Duration // the time spent in Advance

	engine  Engine
	sparse  *plane // the engine, or the one inside it, unless it is a Board
	options Options
	circuit *kernel.Circuit
	budget  *mem.Budget

	sparseTime        time.Duration // since the dense engine was last considered
	sparseGenerations float64
}

// New reads the cells of a document into an engine. Warnings go to the document.
func New(d *format.Document, o Options) (*World, error) {
	if o.Engine = cmp.Or(o.Engine, Auto); !slices.Contains(Engines(), o.Engine) {
		return nil, fmt.Errorf("unknown engine %q; the engines are %s", o.Engine, strings.Join(Engines(), ", "))
	}
	if o.Threads < 0 || o.Memory < 0 {
		return nil, errors.New("threads and memory cannot be negative")
	}
	if o.Memory == 0 {
		o.Memory = mem.Default()
	}
	return build(d, o, mem.NewBudget(o.Memory))
}

func build(d *format.Document, o Options, budget *mem.Budget) (*World, error) {
	w := &World{options: o, Threads: cmp.Or(o.Threads, runtime.GOMAXPROCS(0)), budget: budget}
	if err := w.load(d); err != nil {
		if errors.Is(err, mem.ErrLimit) {
			err = fmt.Errorf("%s: %w", d.Source, err)
		}
		w.Close()
		return nil, err
	}
	return w, nil
}

// Close gives the world's memory back.
func (w *World) Close() {
	if w.engine != nil {
		w.engine.Close()
		w.engine, w.sparse = nil, nil
	}
}

// Cells returns the live cells. It is good until the world next changes.
func (w *World) Cells() field.Field {
	if w.sparse != nil {
		return w.sparse.cells()
	}
	return w.engine
}

// State returns what there is to save. It is good until the world next changes.
func (w *World) State() format.State { return format.State{Meta: w.Meta, Cells: w.Cells()} }

// Engine returns the name of the engine that has the pattern now.
func (w *World) Engine() string {
	if w.sparse != nil {
		return w.sparse.name()
	}
	return Dense
}

// Kernel returns the name of the instruction set.
func (w *World) Kernel() string { return w.circuit.Set.Name }

// Inverted reports whether empty space is alive now, so that the cells that the world holds are the dead ones.
func (w *World) Inverted() bool {
	_, finite := format.Board(w.Rule.Grid())
	return !finite && kernel.Background(w.Rule, w.odd())
}

// Alternates reports whether empty space is alive at every other generation.
func (w *World) Alternates() bool { return w.circuit.Alternates() }

func (w *World) odd() bool { return w.Generation.Bit(0) == 1 }

// Holds reports whether a cell is on the grid.
func (w *World) Holds(x, y *big.Int) bool {
	grid := w.Rule.Grid()
	return !bounded(grid) || x.IsInt64() && y.IsInt64() && extent(grid).Holds(x.Int64(), y.Int64())
}

// Set changes one cell.
func (w *World) Set(x, y *big.Int, alive bool) error {
	if !w.Holds(x, y) {
		return fmt.Errorf("the cell (%v, %v) is outside the grid %s", x, y, w.Rule.Grid().String()[1:])
	}
	return w.engine.Set(x, y, alive)
}

// Advance runs for a moment, and for limit generations at most. It returns how many it ran.
func (w *World) Advance(ctx context.Context, limit *big.Int) (*big.Int, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	start := time.Now()
	defer func() { w.Stepping += time.Since(start) }()
	n, err := w.engine.Advance(ctx, limit)
	if err != nil {
		return nil, err
	}
	w.Generation = new(big.Int).Add(w.Generation, n)
	w.considerDense(n, time.Since(start))
	return n, nil
}

// Jump runs exactly n generations. After an error the world is at some whole generation on the way.
func (w *World) Jump(ctx context.Context, n *big.Int) error {
	for left := new(big.Int).Set(n); left.Sign() > 0; {
		done, err := w.Advance(ctx, left)
		if err != nil {
			return err
		}
		left.Sub(left, done)
	}
	return nil
}

// Clone returns a second world with the same cells, under another rule if one is given. See [World.Sibling].
func (w *World) Clone(r rule.Rule) (*World, error) { return w.Sibling(format.OfState(w.State()), r) }

// Sibling returns a world for another document, on the same engine and threads. The two share one budget, so only
// one goroutine may use them.
func (w *World) Sibling(d *format.Document, r rule.Rule) (*World, error) {
	o := w.options
	o.Rule, o.Grid, o.Fit = r, rule.Grid{}, nil
	return build(d, o, w.budget)
}
