// Package state says what a pattern is, apart from any file or engine: cells, with a rule, a generation and notes.
package state

import (
	"cmp"
	"fmt"
	"math/big"
	"strings"

	"github.com/life/life/cells"
	"github.com/life/life/fault"
	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/rule"
)

// Meta is all that is known about a pattern, apart from its cells.
type Meta struct {
	Name, Author string
	Comments     []string
	Rule         rule.Rule // with the grid; the zero Rule if none was named
	Generation   *big.Int
	Partial      *Partial // its file, if that held more
	Stamp        Stamp    // of its file, if that is a checkpoint
}

// A Stamp has the fingerprints of the state that a run started from, and of one of its checkpoints. With the second, it
// does not vouch for a file that another program has changed since.
type Stamp struct{ Start, State uint64 }

// FileStem suggests the start of a file's name, in letters, digits and dashes alone.
func (m Meta) FileStem() string {
	words := strings.FieldsFunc(strings.ToLower(m.Name), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	stem := fmt.Sprintf("%.40s", cmp.Or(strings.Join(words, "-"), "life"))
	if m.Generation.BitLen() > 128 {
		return stem
	}
	return fmt.Sprint(stem, "-", m.Generation)
}

// A State is a pattern that can be written or drawn.
type State struct {
	Meta
	Cells field.Field
	// Frame, if not empty, is a box around the cells, for outputs that show dead cells too.
	Frame cells.Box
	// IsUnplaced has RLE give that frame and no position, so that a board which reads it centres it.
	IsUnplaced bool
}

// Lacking returns the error for a cell in a state that its rule does not have.
func Lacking(a automaton.Automaton, cell int) error {
	return &fault.State{State: cell, Rule: a.String(), States: a.States()}
}

// Describe returns a line about the pattern, whatever its size.
func (s State) Describe() string {
	text, population := "no live cells", s.Cells.Population()
	if b := s.Cells.Bounds(); !b.Empty() {
		noun := "cells"
		if population.BitLen() == 1 {
			noun = "cell"
		}
		text = fmt.Sprintf("%s live %s in %s,%s,%sx%s", spell.Count(population), noun, spell.Rough(b.X), spell.Rough(b.Y), spell.Rough(b.Width), spell.Rough(b.Height))
	}
	if s.Name != "" {
		text = spell.Printable(s.Name) + ": " + text
	}
	return fmt.Sprintf("%s at generation %s of %v", text, spell.Count(s.Generation), s.Rule)
}
