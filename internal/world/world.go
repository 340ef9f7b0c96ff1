// Package world is a running pattern: one engine, with the pattern's rule, generation and notes. The public Universe and
// all commands are built on it.
//
// place.go puts the cells of a document on their grid, states.go fits them to their rule, and engines.go
// chooses and assembles the engine.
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

	"github.com/life/life/cells"
	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/rule"
)

// Options say how to run a pattern. The zero value leaves everything to the file and the machine.
type Options struct {
	Rule    rule.Rule
	Grid    rule.Grid
	Fit     func(width, height int64) rule.Grid // makes the grid from the pattern's size
	Engine  string
	Threads int
	Memory  int64
	// DropMarkings runs a History or Super rule as its plain rule, on the live cells alone.
	DropMarkings bool

	// Spread, if set, makes the board in place of the dense engine. No other engine is then used.
	Spread func(r rule.Rule) (engine.Engine, error)
}

// settled checks the options, and fills in those that were left to the machine.
func (o Options) settled() (Options, error) {
	o.Engine, o.Threads = cmp.Or(o.Engine, Auto), cmp.Or(o.Threads, runtime.GOMAXPROCS(0))
	if o.Memory == 0 {
		o.Memory = mem.Default()
	}
	switch {
	case !slices.Contains(Engines(), o.Engine):
		return o, fmt.Errorf("unknown engine %q; the engines are %s", o.Engine, strings.Join(Engines(), ", "))
	case o.Threads < 0 || o.Memory < 0:
		return o, errors.New("threads and memory cannot be negative")
	}
	return o, nil
}

// A World is a pattern at some generation. It is not safe for concurrent use.
type World struct {
	state.Meta          // Generation is replaced, never changed
	Warnings   []string // what was odd about its file, and about what has been done with it
	Threads    int
	Stepping   time.Duration // the time spent in Advance

	engine  engine.Engine
	spec    engine.Spec
	options Options
}

// New reads the cells of a document into an engine.
func New(d *format.Document, o Options) (*World, error) { return first(fromDocument(d), o) }

// first returns a world with a budget of its own.
func first(s *source, o Options) (*World, error) {
	o, err := o.settled()
	if err != nil {
		return nil, err
	}
	budget := mem.NewBudget(o.Memory)
	const uncounted = 4 << 20 // of the margin by which a process may exceed its limit
	if held := automaton.Of(cmp.Or(o.Rule, s.meta().Rule)).Bytes() - uncounted; held > 0 && budget.Take(held) != nil {
		return nil, &mem.Error{What: "the rule", Need: float64(held), Limit: o.Memory}
	}
	return open(s, o, budget)
}

// Clone returns a second world with the same cells, under another rule if one is given. The two share one budget, so
// only one goroutine may use them.
func (w *World) Clone(r rule.Rule) (clone *World, err error) {
	err = w.spec.Budget.Retry(func() error {
		clone, err = open(fromCells(w.Meta, w.Cells(), w.Engine()), w.optionsUnder(r), w.spec.Budget)
		return err
	})
	return clone, err
}

// Open returns a world of a document as it is, with the engine, the threads and the budget of this one, which may have
// been closed.
func (w *World) Open(d *format.Document) (*World, error) {
	return open(fromDocument(d), w.optionsUnder(rule.Rule{}), w.spec.Budget)
}

// optionsUnder returns the world's options for other cells, which keep their own rule and grid unless r names one.
func (w *World) optionsUnder(r rule.Rule) Options {
	o := w.options
	o.Rule, o.Grid, o.Fit = r, rule.Grid{}, nil
	return o
}

// A Snapshot is a world's pattern at some time. It draws on the world's budget until it is closed.
type Snapshot struct {
	state.Meta
	engine.Snapshot
}

// Snapshot returns the present pattern.
func (w *World) Snapshot() (*Snapshot, error) {
	s := &Snapshot{Meta: w.Meta}
	err := w.spec.Budget.Retry(func() (err error) {
		s.Snapshot, err = w.engine.Snapshot()
		return err
	})
	if err != nil {
		return nil, err
	}
	return s, nil
}

// Restore goes back to the cells, the generation and the notes of a snapshot. The rule and the grid stay. If it fails
// for lack of memory, the world is empty.
func (w *World) Restore(s *Snapshot) error {
	from := fromCells(s.Meta, s.Cells(), "")
	defer from.close()
	if grid := w.Rule.Grid(); grid != s.Rule.Grid() && !field.Fits(grid, s.Cells().Bounds()) {
		return from.misfit(grid)
	}
	from.rule = w.Rule
	if err := from.fitStates(s.Rule, w.spec.Budget); err != nil {
		return err
	}
	return w.refill(s.Meta, func() error { return w.engine.Restore(from.cells) })
}

// Sow starts again at generation 0, with a soup that lies on the grid. If it fails, the world is empty.
func (w *World) Sow(soup field.Soup) error {
	return w.refill(state.Meta{Generation: new(big.Int)}, func() error {
		if err := w.engine.Restore(field.Nothing{}); err != nil {
			return err
		}
		return w.sow(soup)
	})
}

// refill replaces the cells in the memory that they have.
func (w *World) refill(meta state.Meta, fill func() error) error {
	meta.Rule = w.Rule
	w.Meta = meta
	err := w.spec.Budget.Retry(fill)
	if err != nil {
		_ = w.engine.Restore(field.Nothing{}) // that takes no memory
	}
	return err
}

// Close gives the world's memory back.
func (w *World) Close() {
	if w.engine != nil {
		w.engine.Close()
		w.engine = nil
	}
}

// Cells returns the live cells. They are good until a world that shares the budget next changes.
func (w *World) Cells() field.Field { return w.engine.Cells() }

// State returns what there is to save. It is good for as long as [World.Cells] is.
func (w *World) State() state.State { return state.State{Meta: w.Meta, Cells: w.Cells()} }

// Engine returns the name of the engine that has the pattern now.
func (w *World) Engine() string { return w.engine.Status().Name }

// ThreadsUsed returns the most threads that have stepped at once. A small pattern does not use all that it may.
func (w *World) ThreadsUsed() int { return w.engine.Status().Threads }

// Kernel returns the name of the instruction set.
func (w *World) Kernel() string { return w.spec.Kernel.Name() }

// Inverted reports whether empty space is alive now, so that the cells that the world holds are the dead ones.
func (w *World) Inverted() bool {
	_, finite := field.Board(w.Rule.Grid())
	return !finite && automaton.Of(w.Rule).Background(w.odd())
}

// Alternates reports whether empty space is alive at every other generation.
func (w *World) Alternates() bool { return w.spec.Kernel.Alternates() }

func (w *World) odd() bool { return w.Generation.Bit(0) == 1 }

// Holds reports whether a cell is on the grid.
func (w *World) Holds(x, y *big.Int) bool {
	one := big.NewInt(1)
	return field.Fits(w.Rule.Grid(), cells.Box{X: x, Y: y, Width: one, Height: one})
}

// SetState changes one cell.
func (w *World) SetState(x, y *big.Int, cell uint8) error {
	a := automaton.Of(w.Rule)
	if int(cell) >= a.States() {
		return state.Lacking(a, int(cell))
	}
	spans := map[field.Op][]field.Span{}
	for plane := range a.Planes() {
		op := []field.Op{field.Clear, field.Set}[cell>>plane&1]
		spans[op] = append(spans[op], field.Span{Run: 1, Plane: plane})
	}
	for _, op := range []field.Op{field.Clear, field.Set} { // in this order, a failure leaves no state that the rule lacks
		if err := w.spec.Budget.Retry(func() error { return w.Write(op, x, y, slices.Values(spans[op])) }); err != nil {
			return err
		}
	}
	return nil
}

// Write changes the planes of the cells in some spans, which are placed relative to (x, y). Those of each plane come by
// rows from the top down, and do not overlap. The caller sees to it that no cell ends in a state that the rule lacks.
// After an error, such as a cell outside the grid, some may have been written.
func (w *World) Write(op field.Op, x, y *big.Int, spans iter.Seq[field.Span]) error {
	grid, onGrid := w.Rule.Grid(), gridFrom(w.Rule.Grid(), x, y)
	var outside error
	err := w.engine.Write(op, x, y, func(yield func(field.Span) bool) {
		for span := range spans {
			live := span.Bounds()
			if live.Empty() {
				continue
			}
			if live.Intersect(onGrid) != live {
				if onGrid.Holds(live.X, live.Y) {
					live.X += live.W - 1
				}
				one := big.NewInt(1)
				outside = misfit("the cell", cells.Box{X: field.Plus(x, live.X), Y: field.Plus(y, live.Y), Width: one, Height: one}, grid)
				return
			}
			if !yield(span) {
				return
			}
		}
	})
	return cmp.Or(outside, err)
}

// Advance runs for a moment, and for limit generations at most. It returns how many it ran.
func (w *World) Advance(ctx context.Context, limit *big.Int) (n *big.Int, err error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	start := time.Now()
	n, err = w.engine.Advance(ctx, engine.Request{Limit: limit, Odd: w.odd()})
	if errors.Is(err, mem.ErrLimit) && w.Engine() != HashLife && w.spec.Budget.Reclaim() { // a sibling had a cache
		n, err = w.engine.Advance(ctx, engine.Request{Limit: limit, Odd: w.odd()})
	}
	w.Stepping += time.Since(start)
	if err != nil {
		return nil, err
	}
	w.Generation = new(big.Int).Add(w.Generation, n)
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
