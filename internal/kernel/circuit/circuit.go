// Package circuit turns a rule into a few logic gates.
//
// A gate works on a whole vector of cells at once, so a rule's speed is the inverse of its number of gates. Three
// things keep that number low:
//
//   - Sharing. A gate whose inputs all lie in one row, such as the sum of three cells side by side, is the same gate
//     for the cells above and below. Package kernel computes it once. See counts.go.
//   - Search. What is left is found by a search that is free to do anything in cases that cannot occur. See search.go.
//   - Packing. Where the processor has gates of three inputs, pairs of gates become one. See gates.go and pack.go.
package circuit

import (
	"slices"

	"github.com/life/life/internal/automaton"
)

// A Wire carries one bit. Wire 0 is always 0; then come a circuit's inputs, and then its gates.
type Wire int32

// An Input is one bit of the state of a nearby cell.
type Input struct {
	Plane, DX int
	// DY is the row for a cell in an even row and for one in an odd row. They differ only for the terms of a sum, so
	// that the two cells can both start by adding the two rows that they have in common.
	DY [2]int
}

// At returns the input for a plane of the cell that is dx to the right and dy below.
func At(plane, dx, dy int) Input { return Input{plane, dx, [2]int{dy, dy}} }

// A Circuit computes the next state of a cell.
type Circuit struct {
	Inputs  []Input
	Gates   []Gate
	Outputs []Wire // by plane

	Diagram *automaton.Diagram // that it was made from, if any. If it is looked up, the inputs are the planes of its cells
}

// LooksUp reports whether the circuit has no gates and no outputs, and leaves the work to its diagram.
func (c *Circuit) LooksUp() bool { return c.Outputs == nil }

// Wires returns the number of wires.
func (c *Circuit) Wires() int { return 1 + len(c.Inputs) + len(c.Gates) }

// Gate returns the gate that drives a wire, or nil if none does.
func (c *Circuit) Gate(w Wire) *Gate {
	if i := int(w) - 1 - len(c.Inputs); i >= 0 {
		return &c.Gates[i]
	}
	return nil
}

// Rows returns, for each wire, an input that stands for its row if it depends on one row alone and is 0 where that row
// is dead. Such a wire has the same value for three cells, one above the other. For any other wire it returns nil.
func (c *Circuit) Rows() []*Input {
	rows := make([]*Input, 1, c.Wires())
	for i := range c.Inputs {
		rows = append(rows, &c.Inputs[i])
	}
	for _, g := range c.Gates {
		row := rows[g.In[0]]
		strays := func(w Wire) bool { return w != 0 && (rows[w] == nil || rows[w].DY != row.DY) }
		if row == nil || g.Table&1 != 0 || slices.ContainsFunc(g.In[:], strays) {
			row = nil
		}
		rows = append(rows, row)
	}
	return rows
}

// Cost returns the number of gates for each cell, when gates that are the same for several cells are computed once.
func (c *Circuit) Cost() float64 {
	if c.LooksUp() {
		return lookUpGates
	}
	// A wire's shape is what it computes, and from which rows: as seen from a cell in the given row.
	type shape struct {
		Gate
		Input
	}
	shapes := map[shape]Wire{}
	const cells = 2 // an even and an odd row
	gatesUpTo := func(first, end int) (gates int) {
		for row := first; row < end; row++ {
			names := make([]Wire, 1, c.Wires())
			name := func(s shape) (isNew bool) {
				_, known := shapes[s]
				if !known {
					shapes[s] = Wire(len(shapes) + 1)
				}
				names = append(names, shapes[s])
				return !known
			}
			for _, in := range c.Inputs {
				name(shape{Input: At(in.Plane+1, in.DX, row+in.DY[row%2])})
			}
			for _, g := range c.Gates {
				if name(shape{Gate: Gate{g.Table, [3]Wire{names[g.In[0]], names[g.In[1]], names[g.In[2]]}}}) {
					gates++
				}
			}
		}
		return gates
	}
	gatesUpTo(0, cells) // the cells before, whose work is free
	return float64(gatesUpTo(cells, 2*cells)) / cells
}
