// Package engine is the contract between the engines, which lie in the folders below, and whoever drives them.
//
// An engine holds cells and steps them. It does not know the generation or any file. A program offers its engines as a
// list of [Kind]s. Four engines store cells: dense, tiles, hashlife and gpu. The others are made of those: fence gives
// edges to an engine for the plane, roam takes them from the dense one, steer moves a pattern to whichever kind is
// fastest, laps skips cycles, and cluster spreads a board over MPI ranks.
//
// What an engine can do beyond the contract is a small interface, such as [Sower], [field.StateCounter] or quad.Holder.
package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math/big"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/rule"
)

// A Snapshot is cells that hold memory.
type Snapshot interface {
	// Cells returns the cells. They are good until anything that shares their budget next changes.
	Cells() field.Field
	// Close gives the memory back.
	Close()
}

// An Engine is cells that can change. It is not safe for concurrent use.
//
// An engine can be lost with its device or with one of its ranks. [field.Field.Err] then says so, as does every later
// call that returns an error.
type Engine interface {
	Snapshot
	// Advance runs for a fraction of a second, and returns how many generations that was: from 1 to the request's
	// limit. After an error the cells are as they were.
	Advance(context.Context, Request) (*big.Int, error)
	// Write applies op to the cells of spans, which are placed relative to (x, y) and must lie on the grid. The spans of
	// each plane come by rows from the top down, and do not overlap. After an error some may have been written.
	Write(op field.Op, x, y *big.Int, spans iter.Seq[field.Span]) error
	// Snapshot returns a copy of the cells, which outlives the engine. On a tree it costs nothing.
	Snapshot() (Snapshot, error)
	// Restore replaces the cells by others on the same grid, in the memory that the engine has. It is fastest from a
	// snapshot of its own kind. After an error the cells are anything.
	Restore(field.Field) error
	// Status describes the engine that has the cells now.
	Status() Status
}

// A Request asks an engine to advance.
type Request struct {
	Limit    *big.Int // of generations; at least 1
	Odd      bool     // whether the generation is odd, which some rules with B0 need to know
	Patience Patience // for an engine whose steps can take any time; the zero value is endless
}

// Patience is the [Status].Work after which a step is given up, with [ErrImpatient].
type Patience struct{ Seconds, PerGeneration float64 }

// ErrImpatient says that a step was given up.
var ErrImpatient = errors.New("the step took too long")

// ErrFar is the error for cells that an engine's coordinates cannot hold.
var ErrFar = errors.New("only the hashlife engine reaches further than 2^60 cells from the origin")

// A Status is what an engine tells of itself.
type Status struct {
	Name, Kernel string  // of its kind and of its instruction set, for people to read
	Device       string  // that holds the cells, unless that is the processor
	Pricing      Pricing // that of its kind
	Threads      int     // the most that have stepped at once
	// Work is the time that the engine has taken on one thread, in seconds, going by the operations that it counted.
	// Unlike a clock, it is the same in every run.
	Work float64
}

// Unwritten is the error of an engine that has written all spans but these, which another must take.
type Unwritten []field.Span

func (Unwritten) Error() string { return "some cells lie beyond the engine's board" }

// Pour adds the live cells of from to those of e.
func Pour(e Engine, from field.Field) error {
	r, near := field.RectOf(from.Bounds())
	if !near {
		return ErrFar
	}
	w := r.Window()
	return cmp.Or(e.Write(field.Set, w.X, w.Y, field.Spans(from, w)), from.Err())
}

// A Sower is an engine that can make a soup faster than it can be written.
type Sower interface{ Sow(field.Soup) error }

// Sow adds the live cells of soup to those of e.
func Sow(e Engine, soup field.Soup) error {
	if sower, ok := e.(Sower); ok {
		return sower.Sow(soup)
	}
	return e.Write(field.Set, new(big.Int), new(big.Int), soup.Spans(soup.Rect))
}

// A BlockCopier is an engine whose cells can be copied in rectangles, as those of a halo are.
type BlockCopier interface {
	Engine
	// ReadBlock fills words with a plane of a rectangle, and WriteBlock does the reverse. Each row starts a new word.
	ReadBlock(r field.Rect, plane int, words []uint64)
	WriteBlock(r field.Rect, plane int, words []uint64)
}

// A Kind says what an engine can run, what that costs, and how the engine is made.
type Kind struct {
	// Name is the one by which users ask for it. If several kinds have one name, it stands for the first.
	Name    string
	Pricing Pricing
	// Check returns why the kind cannot run a spec, if it cannot.
	Check func(Spec) error
	// New returns an engine with no live cell, for a spec that has passed Check.
	New func(Spec) (Engine, error)
	// Estimate guesses at the cost of a pattern whose cells are all busy. A kind that is priced [PerNovelty] has none,
	// nor has one that is only ever offered alone.
	Estimate func(Spec, Size) Cost
}

// A Pricing says what an engine spends its time on. Steering goes by this and by estimates, never by a name.
type Pricing int

// The pricings.
const (
	PerCell    Pricing = iota + 1 // every cell of a board, live or dead
	PerChange                     // the regions in which cells change
	PerNovelty                    // the squares that it has not met before, which only a trial can count
)

// A Size says how large a pattern is.
type Size struct {
	Squares float64 // of 32×32 cells that have a live one
	Bounds  field.Rect
}

// A Cost is what an engine takes for a pattern.
type Cost struct {
	Seconds float64 // a generation, as [Status].Work measures them
	Bytes   float64
}

// Start returns a new engine that holds a copy of cells.
func (k Kind) Start(s Spec, cells field.Field) (Engine, error) {
	e, err := k.New(s)
	if err != nil {
		return nil, err
	}
	if err := e.Restore(cells); err != nil {
		e.Close()
		return nil, err
	}
	return e, nil
}

// A Spec is what an engine is made from. Each kind makes its own code from the rule.
type Spec struct {
	rule.Rule // with its grid
	Threads   int
	Budget    *mem.Budget
}

// Automaton returns the rule without its grid.
func (s Spec) Automaton() automaton.Automaton { return automaton.Of(s.Rule) }

// Finite reports whether the grid ends in both directions.
func (s Spec) Finite() bool { return field.Finite(s.Grid()) }

// OddCell reports whether the cell (x, y) of a grid of triangles is upside down.
func (s Spec) OddCell(x, y int64) bool {
	corner := field.Centred(s.Grid().Size())
	return (x-corner.X+y-corner.Y)&1 == 1
}

// CheckGrid returns why no engine can run the rule on its grid, if none can.
func (s Spec) CheckGrid() error {
	width, height := s.Grid().Size()
	least := 2 * int64(s.Automaton().Reach()) // as in Golly
	tooSmall := 0 < width && width < least || 0 < height && height < least
	if least > 2 && tooSmall && s.Grid() != rule.Box(width, height) {
		return fmt.Errorf("the grid %s is too small for the rule's range: joined edges must be %d cells apart",
			s.Grid().String()[1:], least)
	}
	return nil
}

// CheckSparse is the check of the kind of some name that stores nothing for empty space.
func (s Spec) CheckSparse(name string) error {
	if s.Finite() && s.Automaton().B0() {
		return fmt.Errorf("the %s engine cannot run a rule with B0 on a finite board; dense can", name)
	}
	return nil
}
