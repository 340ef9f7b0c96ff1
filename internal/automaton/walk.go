package automaton

// Batch is the most cells that [Diagram.NextAll] takes.
const Batch = 64

// NextAll is [Diagram.Next] for many cells. around[i] has the state of the neighbour in place i of each of them.
// It goes level by level, so that no look-up has to wait for the one before.
// A state that the rule lacks, as the padding of a board may hold, counts as its last.
func (d *Diagram) NextAll(next []uint8, around *[9][]uint8) {
	if d.List != nil {
		d.firstMatches(next, around)
		return
	}
	var room [Batch]uint32
	nodes, states := room[:len(next)], uint32(d.States)
	for i, level := range d.Levels {
		answers := around[d.Cells[i]][:len(nodes)]
		for k, node := range nodes {
			nodes[k] = level[node*states+min(uint32(answers[k]), states-1)]
		}
	}
	for k, state := range nodes {
		next[k] = uint8(state)
	}
}

// A Patch is the states of 8×8 cells, in reading order.
type Patch [PatchSide * PatchSide]uint8

// PatchSide is the side of a [Patch].
const PatchSide = 8

// NextAt is [Diagram.NextAll] for the cells at some places of a patch, none of which is on its border. It writes their
// next states to the same places of next.
func (d *Diagram) NextAt(next, cells *Patch, places []uint8) {
	const size = uint(len(Patch{}))
	offset := func(cell int) uint { return uint((cell/3-1)*PatchSide + cell%3 - 1) }
	if d.List != nil {
		for _, place := range places {
			var square [9]uint8
			for _, cell := range d.Cells {
				square[cell] = cells[(uint(place)+offset(cell))%size]
			}
			next[place] = d.firstMatch(square[:])
		}
		return
	}
	var room [size]uint32
	nodes, states := room[:len(places)], uint32(d.States)
	for i, level := range d.Levels {
		toCell := offset(d.Cells[i])
		for k, node := range nodes {
			nodes[k] = level[node*states+uint32(cells[(uint(places[k])+toCell)%size])]
		}
	}
	for k, state := range nodes {
		next[uint(places[k])%size] = uint8(state)
	}
}
