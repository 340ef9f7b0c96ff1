// Package engine is the contract between the engines, which lie in the folders below, and whoever drives them.
//
// An engine holds cells and steps them. It does not know the generation or any file. A program offers its engines as a
// list of [Kind]s. Three engines store cells: dense, tiles and hashlife. The others are made of those: fence gives edges
// to an engine for the plane, roam takes them from the dense one, steer moves a pattern to whichever kind is fastest,
// laps skips cycles, and cluster spreads a board over MPI ranks.
//
// What an engine can do beyond the contract is a small interface, such as [Sower], [field.StateCounter] or quad.Holder.
package engine

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math/big"

	"github.com/life/life/internal/field"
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
