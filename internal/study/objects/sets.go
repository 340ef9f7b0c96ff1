package objects

import "slices"

// sets are sets of labels that can be joined. Each label points to a smaller one of its set, and the least to itself.
type sets []int32

// label makes a set for each of some cells, and returns a copy of them with those labels.
func (s *sets) label(cells []Cell) []Cell {
	cells, *s = slices.Clone(cells), make(sets, len(cells))
	for i := range int32(len(cells)) {
		cells[i].label, (*s)[i] = i, i
	}
	return cells
}

// relabel gives each of some cells the least label of its set, so that the cells of one set have equal labels.
func (s sets) relabel(cells []Cell) []Cell {
	for i := range cells {
		cells[i].label = s.find(cells[i].label)
	}
	return cells
}

// find returns the least label of the set that has label.
func (s sets) find(label int32) int32 {
	for s[label] != label {
		s[label] = s[s[label]]
		label = s[label]
	}
	return label
}

// join makes one set of those of a and b. It reports whether they were two.
func (s sets) join(a, b int32) bool {
	a, b = s.find(a), s.find(b)
	s[max(a, b)] = min(a, b)
	return a != b
}

// divide returns a list of cells for each set that has any of them.
func (s sets) divide(cells []Cell) (lists [][]Cell) {
	index := map[int32]int{} // in lists, by least label
	for _, c := range cells {
		at, ok := index[s.find(c.label)]
		if !ok {
			at = len(lists)
			index[s.find(c.label)], lists = at, append(lists, nil)
		}
		lists[at] = append(lists[at], c)
	}
	return lists
}

// A block numbers a square of a coarse grid, whose side is a power of two.
type block struct{ x, y int64 }

func blockOf(c Cell, sideLog2 int) block { return block{c.X >> sideLog2, c.Y >> sideLog2} }

// around yields the block and the eight that touch it.
func (b block) around(yield func(block) bool) {
	for i := range int64(9) {
		if !yield(block{b.x + i%3 - 1, b.y + i/3 - 1}) {
			return
		}
	}
}

// Sites divides cells into clusters that lie well apart. A gap of 32 cells or less never divides, and one of 64 does.
func Sites(cells []Cell) [][]Cell { return clusters(cells, 5) }

// clusters divides cells wherever blocks of some side do not touch. It labels each by its index in cells.
func clusters(cells []Cell, sideLog2 int) [][]Cell {
	var s sets
	labelled, firsts := s.label(cells), map[block]int32{} // the first cell of each block
	for _, c := range labelled {
		own := blockOf(c, sideLog2)
		if first, ok := firsts[own]; ok {
			s.join(first, c.label)
			continue
		}
		firsts[own] = c.label
		for other := range own.around {
			if first, ok := firsts[other]; ok {
				s.join(first, c.label)
			}
		}
	}
	return s.divide(labelled)
}

// surroundings returns the cells that lie within 2^sideLog2 of one of centres, and some that are up to twice as far.
func surroundings(cells, centres []Cell, sideLog2 int) (near []Cell) {
	blocks := map[block]bool{}
	for _, c := range centres {
		for b := range blockOf(c, sideLog2).around {
			blocks[b] = true
		}
	}
	for _, c := range cells {
		if blocks[blockOf(c, sideLog2)] {
			near = append(near, c)
		}
	}
	return near
}
