// Package state says what a pattern is, apart from any file or engine: cells, with a rule, a generation and notes.
package state

import (
	"cmp"
	"fmt"
	"io/fs"
	"math/big"
	"os"
	"strings"

	"github.com/life/life/cells"
	"github.com/life/life/fault"
	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/quad"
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

// A Partial is a file that held more than was read from it. No output may replace it.
type Partial struct {
	File   fs.FileInfo // as it was when it was read
	Unread string      // what else it holds, such as "a second pattern"
}

// Protect returns an error if a name leads to the file. A nil Partial is no file.
func (p *Partial) Protect(name string) error {
	if p == nil {
		return nil
	}
	// A file that has changed is another one, and may only have been given the old one's number.
	if now, err := os.Stat(name); err == nil && os.SameFile(now, p.File) && now.ModTime().Equal(p.File.ModTime()) {
		return fmt.Errorf("%s is not replaced, because it also holds %s, which would be lost; write to another file", name, p.Unread)
	}
	return nil
}

// A Source is a pattern on its way into a world. Its cells are in exactly one of Cells, Soup and File.
type Source struct {
	Meta
	Frame
	Label    string   // what the user called it, for messages
	Warnings []string // what is odd about it
	RuleErr  error    // why its own rule cannot be run, which is no fault if the user gives another

	Cells field.Field
	Soup  *field.Soup // if its rectangle is empty, it fills whatever board it is put on
	File  *File
}

// A Frame is the rectangle that a source gives its cells in.
type Frame struct {
	X, Y          *big.Int // its top-left cell; nil if the source gives no position
	Width, Height int64    // as declared, dead margins included; 0 if not declared
	Matrix        bool     // the frame is the whole board, as in a matrix or an image
}

// Corner returns the frame's position, or the origin if it has none.
func (f Frame) Corner() (x, y *big.Int) {
	if f.X == nil {
		return new(big.Int), new(big.Int)
	}
	return f.X, f.Y
}

// A File is a pattern file whose header has been read. Either of Spans and Tree reads the rest, once, and completes
// the source: notes, warnings, the frame's size and even the rule may come among the cells or after them. For both,
// a state that rule r lacks is an error.
type File struct {
	Info    fs.FileInfo // nil unless it is on a disk
	Bytes   int64       // its size, if that is known and says something about the number of cells
	Streams bool        // the header gave the frame, so Spans can write the cells straight into their place

	// Spans yields the cells of all planes by rows from the top down, relative to the frame's corner.
	Spans func(r rule.Rule, yield func(field.Span) bool) error
	// Tree reads the cells into a store that has the planes of r, at their position, or else from the origin.
	Tree func(r rule.Rule, s *quad.Store) (*quad.Tree, error)
	// Share, if set, is a third way: it has the holders of a board's parts read the frame into rect. If it reports false,
	// it may have added some of the cells, and Spans is still there to read them all.
	Share func(r rule.Rule, board Sharer, rect field.Rect) (bool, error)
}

// Source returns the source of a state, whose cells keep their position.
func (s State) Source() *Source {
	return &Source{Meta: s.Meta, Frame: Frame{X: new(big.Int), Y: new(big.Int)}, Label: "the pattern", Cells: s.Cells}
}

// Soup returns the source of random cells, centred on the origin. A size of 0×0 leaves that to the board.
func Soup(density float64, seed uint64, width, height int64) *Source {
	return &Source{
		Meta: Meta{Generation: new(big.Int)}, Frame: Frame{Width: width, Height: height}, Label: "the soup",
		Soup: &field.Soup{Rect: field.Centred(width, height), Density: density, Seed: seed},
	}
}

// Warn notes something that the user should know.
func (s *Source) Warn(message string) { s.Warnings = append(s.Warnings, s.Label+": "+message) }

// LeaveOut notes something in the file that the pattern will not have, so that no output may replace the file.
func (s *Source) LeaveOut(what string) {
	if s.File != nil && s.File.Info != nil && s.Partial == nil {
		s.Partial = &Partial{File: s.File.Info, Unread: what}
	}
}
