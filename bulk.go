package life

import (
	"errors"
	"fmt"
	"math/bits"

	"github.com/life/life/cells"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/world"
)

const maxBulkCells = 1<<31 - 1

// Read returns the cells in a box, which may be at any distance and may hold fewer than 2^31 cells.
// The box's top-left cell is (0, 0) in the bitmap, and [cells.Bitmap.Bytes] gives all the states at once.
func (u *Universe) Read(box cells.Box) (*cells.Bitmap, error) {
	window, ok := field.WindowOf(box)
	if !ok || float64(window.W)*float64(window.H) > maxBulkCells {
		return nil, errors.New("the box is too large to read cell by cell; package render draws any box")
	}
	bitmap := cells.NewBitmap(int(window.W), int(window.H))
	states := bitmap.Bytes()
	if err := u.use(func(w *world.World) error {
		for span := range field.Spans(w.Cells(), window) {
			for i, word := range span.Bits {
				for first := span.Y*window.W + span.X + 64*int64(i); word != 0; word &= word - 1 {
					states[first+int64(bits.TrailingZeros64(word))] |= 1 << span.Plane
				}
			}
		}
		return w.Cells().Err()
	}); err != nil {
		return nil, err
	}
	return bitmap, nil
}

// Write replaces the cells in a box, dead ones too, by states: a byte for each cell, by rows from the top down.
// If the box does not lie on the board, or the rule lacks one of the states, nothing changes. If the memory runs out,
// some of the cells may have been written.
func (u *Universe) Write(box cells.Box, states []byte) error {
	window, ok := field.WindowOf(box)
	if !ok || float64(window.W)*float64(window.H) != float64(len(states)) {
		return fmt.Errorf("the box %v does not have %d cells", box, len(states))
	}
	return u.use(func(w *world.World) error { return w.SetStates("the box", box, states) })
}
