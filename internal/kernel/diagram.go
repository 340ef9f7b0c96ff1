package kernel

import (
	"slices"
	"unsafe"
)

// A diagram is a binary decision diagram, as a list of choices between slots. Each slot is a Square of bits.
// The first nine slots are the inputs, in the order of a table's index, and the next two are constant.
type diagram struct {
	choices []choice
	result  int
	slots   int
}

const (
	slotDead = 9 + iota
	slotAlive
	firstFreeSlot
)

// A choice sets result to then where test is alive, and to otherwise elsewhere. The fields are offsets in bytes.
type choice struct{ result, test, then, otherwise uint32 }

const slotBytes = uint32(unsafe.Sizeof(Square{}))

// A decision is a node of a diagram before it has a slot. Nodes are numbered from firstFreeSlot.
type decision struct{ test, then, otherwise int }

// newDiagram builds a small diagram. Its size depends on the order in which the inputs are tested, so it tries
// exchanging two inputs for as long as that helps.
func newDiagram(t *table) *diagram {
	order := [9]int{4, 0, 1, 2, 5, 8, 7, 6, 3} // the centre, then around the ring
	best, root := decide(t, order)
	for improved := true; improved; {
		improved = false
		for i := range len(order) - 1 {
			tried := order
			tried[i], tried[i+1] = tried[i+1], tried[i]
			if nodes, top := decide(t, tried); len(nodes) < len(best) {
				best, root, order, improved = nodes, top, tried, true
			}
		}
	}
	return placed(best, root)
}

// decide returns the nodes of the reduced diagram that tests the inputs in the given order, children first.
func decide(t *table, order [9]int) (nodes []decision, root int) {
	known := map[decision]int{}
	var build func(depth, index int) int
	build = func(depth, index int) int {
		if depth == len(order) {
			if t[index] {
				return slotAlive
			}
			return slotDead
		}
		test := order[depth]
		d := decision{test, build(depth+1, index|1<<test), build(depth+1, index)}
		switch {
		case d.then == d.otherwise:
			return d.then
		case d.then == slotAlive && d.otherwise == slotDead:
			return test
		case known[d] == 0:
			known[d] = firstFreeSlot + len(nodes)
			nodes = append(nodes, d)
		}
		return known[d]
	}
	root = build(0, 0)
	return nodes, root
}

// placed gives each node a slot, reusing those of nodes that are no longer needed so that all stay in the cache.
func placed(nodes []decision, root int) *diagram {
	slot, lastUse := make([]int, firstFreeSlot+len(nodes)), make([]int, firstFreeSlot+len(nodes))
	for i := range firstFreeSlot {
		slot[i] = i
	}
	for i, node := range nodes {
		lastUse[node.then], lastUse[node.otherwise] = i, i
	}
	d := &diagram{slots: firstFreeSlot}
	var free []int
	for i, node := range nodes {
		for _, child := range []int{node.then, node.otherwise} {
			if child >= firstFreeSlot && lastUse[child] == i {
				free = append(free, slot[child])
			}
		}
		if len(free) == 0 {
			free = append(free, d.slots)
			d.slots++
		}
		slot[firstFreeSlot+i], free = free[len(free)-1], free[:len(free)-1]
		offset := func(node int) uint32 { return uint32(slot[node]) * slotBytes }
		d.choices = append(d.choices, choice{offset(firstFreeSlot + i), offset(node.test), offset(node.then), offset(node.otherwise)})
	}
	d.result = slot[root]
	return d
}

// run evaluates the diagram on the inputs in the kernel's slots.
func (k *Kernel) run(d *diagram) *Square {
	if len(d.choices) > 0 {
		k.Set.diagram(&k.slots[0], &d.choices[0], len(d.choices))
	}
	return &k.slots[d.result]
}

func (k *Kernel) diagramSquare(d *diagram, cells *Square) {
	inputs := (*[9]Square)(k.slots)
	for y, row := range cells {
		inputs[3][y], inputs[4][y], inputs[5][y] = row<<1, row, row>>1
	}
	for column := range 3 {
		copy(inputs[column][1:], inputs[3+column][:])
		copy(inputs[6+column][:], inputs[3+column][1:])
	}
	*cells = *k.run(d)
}

// diagramRows packs the rows into the input slots, a slot's worth at a time, however long they are.
func (k *Kernel) diagramRows(d *diagram, cells []uint64, rowWords int, wrap bool) {
	const batch = len(Square{})
	lanes, written, packed := k.Set.Lanes, 0, 0
	for y := range len(cells) / rowWords {
		k.framed = [3][]uint64{k.framed[1], k.framed[2], framed(k.framed[0], cells[y*rowWords:][:rowWords], lanes, wrap)}
		for at := 0; y >= 2 && at < rowWords; {
			n := min(rowWords-at, batch-packed)
			for input := range 9 {
				copy(k.slots[input][packed:], k.framed[input/3][at+input%3*lanes:][:n])
			}
			at, packed = at+n, packed+n
			if packed == batch || written+packed == len(cells)-2*rowWords {
				written += copy(cells[written:], k.run(d)[:packed])
				packed = 0
			}
		}
	}
}

// framed returns a strided row between the vectors that are its west and east neighbours, reusing buffer.
func framed(buffer, row []uint64, lanes int, wrap bool) []uint64 {
	buffer = slices.Grow(buffer[:0], len(row)+2*lanes)[:len(row)+2*lanes]
	copy(buffer[lanes:], row)
	first, last, east := row[:lanes], row[len(row)-lanes:], buffer[lanes+len(row):]
	for lane := range lanes {
		buffer[lane] = last[lane]<<1 | last[(lane-1)&(lanes-1)]>>63
		east[lane] = first[lane]>>1 | first[(lane+1)&(lanes-1)]<<63
	}
	if !wrap {
		buffer[0] &^= 1
		east[lanes-1] &^= 1 << 63
	}
	return buffer
}
