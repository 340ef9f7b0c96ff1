package state

import (
	"io/fs"
	"math/big"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/quad"
	"github.com/life/life/rule"
)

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
