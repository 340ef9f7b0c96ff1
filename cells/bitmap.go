package cells

import "strings"

// A Bitmap is a small picture of cells, with its top-left cell at (0, 0). State 0 is dead, and any other is alive.
type Bitmap struct {
	width, height int
	states        []uint8
}

// NewBitmap returns a bitmap of dead cells.
func NewBitmap(width, height int) *Bitmap {
	width, height = max(width, 0), max(height, 0)
	return &Bitmap{width, height, make([]uint8, width*height)}
}

// Size returns the bitmap's width and height.
func (b *Bitmap) Size() (width, height int) { return b.width, b.height }

// Bytes returns the state of every cell, by rows from the top down. It is the bitmap's own memory, and no copy.
func (b *Bitmap) Bytes() []byte { return b.states }

// At returns the state of a cell. Cells outside the bitmap are dead.
func (b *Bitmap) At(x, y int) uint8 {
	if !b.holds(x, y) {
		return 0
	}
	return b.states[y*b.width+x]
}

// Set changes the state of a cell. It does nothing outside the bitmap.
func (b *Bitmap) Set(x, y int, state uint8) {
	if b.holds(x, y) {
		b.states[y*b.width+x] = state
	}
}

func (b *Bitmap) holds(x, y int) bool { return 0 <= x && x < b.width && 0 <= y && y < b.height }

// String draws the bitmap with "." for a dead cell and "O" for a live one, one line a row.
func (b *Bitmap) String() string {
	var text strings.Builder
	for y := range b.height {
		for x := range b.width {
			text.WriteByte(".O"[min(b.At(x, y), 1)])
		}
		text.WriteByte('\n')
	}
	return text.String()
}
