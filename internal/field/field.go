// Package field is the common language of engines, file formats and pictures.
//
// Whatever holds cells is a [Field]. Cells travel as [Span]s, pieces of one row, in reading order. Nothing here needs
// more than a row in memory, so a board can pass from file to engine to file without a second copy of it.
package field

import (
	"iter"
	"math/big"

	"github.com/life/life/cells"
)

// A Field is a set of live cells that can be read. A cell is alive unless its state is 0.
type Field interface {
	// Planes returns the number of bits in a state.
	Planes() int
	// Population returns the number of live cells.
	Population() *big.Int
	// Bounds returns the smallest box around the live cells.
	Bounds() cells.Box
	// Checksum returns the [Sum] of the live cells.
	Checksum() Sum
	// Scan yields the live cells inside the window in reading order, placed relative to its top-left cell.
	// The spans do not overlap, and each is valid until the next one comes.
	Scan(Window) iter.Seq[Span]
	// Count adds the live cells to the bins of the mesh that they lie in.
	Count(*Mesh)
	// Err returns why a read has failed, as it can where a device or another rank holds the cells. From then on
	// the other methods return anything. So whoever keeps or reports what they returned asks Err afterwards.
	Err() error
}

// A Layer chooses the cells that a scan or a count takes for alive.
type Layer uint16

// Live is the layer of all cells whose state is not 0.
const Live Layer = 0

// oneState marks a layer of [InState], which has the state in its low byte.
const oneState Layer = 1 << 8

// Plane returns the layer of the cells whose state has a bit set.
func Plane(bit int) Layer { return Layer(1 + bit) }

// InState returns the layer of the cells in one state, which is not 0. It serves a count, but not a scan.
func InState(state uint8) Layer { return oneState | Layer(state) }

// Among returns which of some planes make up the layer: those from first up to end.
func (l Layer) Among(planes int) (first, end int) {
	if l == Live || l.OfOneState() {
		return 0, planes
	}
	return int(l) - 1, int(l)
}

// OfOneState reports whether the layer is one of [InState]. To make it, take the live cells and keep, plane by plane,
// those that are set in the plane's words after an exclusive or with [Layer.Flip].
func (l Layer) OfOneState() bool { return l&oneState != 0 }

// Flip returns all ones if the state of a layer lacks the bit of a plane, and else 0.
func (l Layer) Flip(plane int) uint64 { return uint64(l>>plane&1) - 1 }

// Spans yields the cells of a field inside a window, plane by plane, and relative to the window's top-left cell.
func Spans(f Field, w Window) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for plane := range f.Planes() {
			for span := range f.Scan(w.On(Plane(plane))) {
				span.Plane = plane
				if !yield(span) {
					return
				}
			}
		}
	}
}

// OnPlane yields spans with their plane set.
func OnPlane(plane int, spans iter.Seq[Span]) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		spans(func(span Span) bool {
			span.Plane = plane
			return yield(span)
		})
	}
}

// Nothing is the field with no live cell.
type Nothing struct{}

// Planes implements [Field].
func (Nothing) Planes() int { return 1 }

// Population implements [Field].
func (Nothing) Population() *big.Int { return new(big.Int) }

// Bounds implements [Field].
func (Nothing) Bounds() cells.Box { return cells.Box{} }

// Checksum implements [Field].
func (Nothing) Checksum() Sum { return 0 }

// Scan implements [Field].
func (Nothing) Scan(Window) iter.Seq[Span] { return func(func(Span) bool) {} }

// Count implements [Field].
func (Nothing) Count(*Mesh) {}

// Err implements [Field].
func (Nothing) Err() error { return nil }
