// Package automaton says what a rule is: what becomes of a cell, given the cells around it.
//
// An [Automaton] answers the questions that engines, files and studies have about a rule, so that none of them reads
// its spelling. The public rule.Rule is an Automaton on a grid.
package automaton

import (
	"bytes"
	"image/color"
	"math/bits"

	"github.com/life/life/internal/sys/seal"
)

// An Automaton is a rule without a grid. Equal rules are equal values. The zero Automaton runs as Conway's Life.
type Automaton struct {
	name   string // canonical
	family Family
}

// A Family is one way to give a rule, such as a [Table]. Its values are comparable, and equal for equal rules.
type Family interface {
	States() int
	Reach() int
	// Next returns the next state of the middle one of a square of cells, in reading order.
	Next(square []uint8) uint8
	// Isotropic reports whether a pattern behaves the same when it is turned or reflected.
	Isotropic() bool
	// Colours returns the colour of each state, or nil to leave them to the viewer. One with no alpha is left too.
	Colours() []color.RGBA
}

// MaxStates is the most states that a rule can have.
const MaxStates = 256

// Planes returns the number of bits that hold a state.
func Planes(f Family) int { return bits.Len(uint(f.States() - 1)) }

// Of returns the automaton of a rule.Rule.
func Of[R seal.Holder[Automaton]](r R) Automaton { return seal.Get(r) }

// String returns the canonical spelling.
func (a Automaton) String() string {
	if a.name == "" {
		return "B3/S23"
	}
	return a.name
}

// States returns the number of states that a cell can be in. State 0 is dead.
func (a Automaton) States() int { return a.Family().States() }

// Planes returns the number of bits that hold a state.
func (a Automaton) Planes() int { return Planes(a.Family()) }

// Reach returns the distance, in rows or columns, of a cell's furthest neighbour.
func (a Automaton) Reach() int { return a.Family().Reach() }

// Next returns the next state of the middle one of a square of cells, in reading order.
func (a Automaton) Next(square []uint8) uint8 { return a.Family().Next(square) }

// Isotropic reports whether a pattern behaves the same when it is turned or reflected.
func (a Automaton) Isotropic() bool { return a.Family().Isotropic() }

// Colours returns the colour of each state, or nil to leave them to the viewer. One with no alpha is left too.
func (a Automaton) Colours() []color.RGBA { return a.written().Colours() }

// Bytes returns about the memory that it takes to hold the rule and to compile it, or 0 if that is always small.
func (a Automaton) Bytes() int64 {
	if large, ok := a.family.(interface{ bytes() int64 }); ok {
		return large.bytes()
	}
	return 0
}

// Family returns the rule as the type that tells how it is best run.
func (a Automaton) Family() Family {
	if f, ok := a.family.(filed); ok && f.States() == 2 {
		return f.Value().table
	}
	return a.written()
}

func (a Automaton) written() Family {
	if a.family == nil {
		return conway()
	}
	return a.family
}

// Table returns the rule as a table, if it has two states and a reach of one.
func (a Automaton) Table() (Table, bool) {
	t, ok := a.Family().(Table)
	return t, ok
}

// B0 reports whether a cell is born in empty space.
func (a Automaton) B0() bool { return a.amid(0) != 0 }

// amid returns the next state of a cell where all cells are in one state.
func (a Automaton) amid(state uint8) uint8 {
	if w, ok := a.family.(Wide); ok {
		return w.amid(state)
	}
	return a.Next(bytes.Repeat([]uint8{state}, 9))
}

// Background reports whether the empty space of an unbounded grid is alive, at even or at odd generations.
// That is so only under two-state rules: others with B0 need a finite board.
func (a Automaton) Background(odd bool) bool {
	return a.States() == 2 && a.B0() && (odd || a.amid(1) != 0)
}

// Alternates reports whether the [Automaton.Background] is alive at every other generation.
func (a Automaton) Alternates() bool { return a.Background(true) != a.Background(false) }
