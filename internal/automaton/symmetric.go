package automaton

import "slices"

// SymmetricUnder reports whether a pattern is sure to behave the same after a turn or a flip, which says where it takes
// each cell. For the largest rule tables that takes too long to prove, and it says no unless they are isotropic.
func (a Automaton) SymmetricUnder(orient func(x, y int) (int, int)) bool {
	if a.Isotropic() {
		return true
	}
	var image [9]int
	for cell := range image {
		x, y := orient(cell%3-1, cell/3-1)
		image[cell] = 3*(y+1) + x + 1
	}
	switch f := a.Family().(type) {
	case Table:
		return f.symmetricUnder(image)
	case Generations:
		return f.Living.symmetricUnder(image)
	case Diagrammed:
		return f.Diagram().symmetricUnder(image)
	case Wide: // an even cell stays even, and an odd one has the same weights upside down
		_, down := orient(0, 1)
		return (down != 0 || !f.triangular) && f.all(func(dx, dy int) bool { return f.Weight(dx, dy) == f.Weight(orient(dx, dy)) })
	}
	return false
}

// Hexagonal reports whether a pattern is sure to behave the same in all twelve orientations of the hexagonal grid.
// On that grid a cell touches those to its north-west and south-east, but not those to its north-east and south-west.
func (a Automaton) Hexagonal() bool {
	// A sixth of a turn and one reflection make all twelve. The two corners that are no neighbours stay where they are.
	sixthTurn, reflection := [9]int{1, 5, 2, 0, 4, 8, 6, 3, 7}, [9]int{0, 3, 6, 1, 4, 7, 2, 5, 8}
	table := func(t Table) bool {
		ignoresCorners := t == Tabulate(func(n Neighbourhood) bool { return t.Lives(n & (hexagonal | Centre)) })
		return ignoresCorners && t.symmetricUnder(sixthTurn) && t.symmetricUnder(reflection)
	}
	switch f := a.Family().(type) {
	case Table:
		return table(f)
	case Generations:
		return table(f.Living)
	case Diagrammed:
		d := f.Diagram()
		ignoresCorners := !slices.Contains(d.Cells, 2) && !slices.Contains(d.Cells, 6)
		return ignoresCorners && d.symmetricUnder(sixthTurn) && d.symmetricUnder(reflection)
	case Wide:
		return !f.triangular && f.all(func(dx, dy int) bool {
			return f.Weight(dx, dy) == f.Weight(dx-dy, dx) && f.Weight(dx, dy) == f.Weight(dy, dx)
		})
	}
	return false
}

// symmetricUnder reports whether the rule is the same when it reads image[cell] in the place of each cell.
func (t Table) symmetricUnder(image [9]int) bool {
	return t == Tabulate(func(n Neighbourhood) bool {
		before, after := n.square(), make([]uint8, 9)
		for cell, from := range image {
			after[cell] = before[from]
		}
		return t.Lives(Pack(after))
	})
}

// symmetricUnder is [Table.symmetricUnder] for a diagram. It sorts the levels of the image back into the diagram's
// order, in which equal rules have the same shape.
func (d *Diagram) symmetricUnder(image [9]int) bool {
	const mostAnswers = 1 << 22 // of a level, while it is exchanged
	if d.List != nil {
		return false
	}
	other := &Diagram{States: d.States, Levels: slices.Clone(d.Levels)}
	var places []int // in the order, of each of its levels
	for _, cell := range d.Cells {
		places = append(places, slices.Index(d.Cells, image[cell]))
	}
	if slices.Contains(places, -1) { // it depends on a cell that the diagram ignores
		return false
	}
	for next := 1; next < len(places); next++ {
		for i := next; i > 0 && places[i-1] > places[i]; i-- {
			if len(other.Levels[i-1])*d.States > mostAnswers {
				return false
			}
			other.exchange(i-1, i)
			places[i-1], places[i] = places[i], places[i-1]
		}
	}
	return d.sameShape(other)
}

// exchange makes two adjacent levels ask each other's question. It writes to neither.
func (d *Diagram) exchange(upper, lower int) {
	var level []uint32
	for below := range slices.Chunk(d.Levels[upper], d.States) {
		for state := range d.States {
			for _, node := range below {
				level = append(level, d.Levels[lower][int(node)*d.States+state])
			}
		}
	}
	d.Levels[lower], d.Levels[upper] = d.merged(level)
}

// sameShape reports whether two diagrams differ only in the numbers of their nodes.
func (d *Diagram) sameShape(other *Diagram) bool {
	twins := map[uint32]uint32{0: 0}
	for i, level := range d.Levels {
		below := map[uint32]uint32{}
		for node, twin := range twins {
			for state := range d.States {
				mine, theirs := level[int(node)*d.States+state], other.Levels[i][int(twin)*d.States+state]
				if known, ok := below[mine]; ok && known != theirs || i == len(d.Levels)-1 && mine != theirs {
					return false
				}
				below[mine] = theirs
			}
		}
		twins = below
	}
	return true
}
