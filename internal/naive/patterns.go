package naive

import (
	"maps"
	"math/rand/v2"

	"github.com/life/life/internal/field"
)

// Drawn returns the cells that are an o in some rows, of which the first starts at the origin.
func Drawn(rows ...string) Cells {
	c := Cells{}
	for y, row := range rows {
		for x, mark := range row {
			if mark == 'o' {
				c[Cell{int64(x), int64(y)}] = 1
			}
		}
	}
	return c
}

// Glider returns one that goes a cell to the right and a cell down in four generations.
func Glider() Cells { return Drawn(".o.", "..o", "ooo") }

// LWSS returns a lightweight spaceship that goes two cells to the left in four generations.
func LWSS() Cells { return Drawn(".o..o", "o....", "o...o", "oooo.") }

// Acorn returns the pattern that settles at generation 5,206, with 633 cells.
func Acorn() Cells { return Drawn(".o", "...o", "oo..ooo") }

// Square returns a soup of two states around the origin, which depends on its side alone.
func Square(side int64) Cells {
	return Soup(rand.New(rand.NewPCG(uint64(side), 0)), field.Centred(side, side), 2)
}

// Moved returns the cells shifted right by dx and down by dy.
func (c Cells) Moved(dx, dy int64) Cells {
	moved := make(Cells, len(c))
	for cell, state := range c {
		moved[Cell{cell.X + dx, cell.Y + dy}] = state
	}
	return moved
}

// With returns these cells and some others.
func (c Cells) With(others Cells) Cells {
	both := maps.Clone(c)
	maps.Copy(both, others)
	return both
}

// Written returns the cells after the bits of some others have been written to them.
func (c Cells) Written(op field.Op, edit Cells) Cells {
	after := maps.Clone(c)
	for cell, bits := range edit {
		after[cell] = [...]uint8{field.Set: c[cell] | bits, field.Clear: c[cell] &^ bits}[op]
		if after[cell] == 0 {
			delete(after, cell)
		}
	}
	return after
}

func (c Cells) bounds() (bounds field.Rect) {
	for cell := range c {
		bounds = bounds.Union(field.Rect{X: cell.X, Y: cell.Y, W: 1, H: 1})
	}
	return bounds
}

// cornered returns the cells with the corner of their bounds at the origin.
func (c Cells) cornered() Cells {
	bounds := c.bounds()
	return c.Moved(-bounds.X, -bounds.Y)
}
