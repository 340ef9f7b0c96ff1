package frames

import "math/bits"

// edgeFaults lists what can go wrong at the edges of the whole board.
func edgeFaults(wraps bool) []borderFault {
	faults := []borderFault{
		{finding{name: wrapped, what: "the edges wrap around, though the board is a box"}, seeingLines(ownOpposite)},
		{finding{name: askew, what: "the end of each row is joined to the start of the next row"}, seeing(alongMemory)},
	}
	if wraps {
		faults = []borderFault{
			{finding{name: notWrapped, what: "the edges do not wrap: cells beyond them are dead"}, blindTo(everywhere)},
			{finding{name: notWrapped, what: "the edges wrap only one way: cells beyond the top or the left are dead"}, blindTo(rowAbove | leftSide)},
			{finding{name: notWrapped, what: "the edges wrap only one way: cells beyond the bottom or the right are dead"}, blindTo(rowBelow | rightSide)},
			{finding{name: notWrapped, what: "the edges do not wrap: beyond each lies a copy of itself"}, seeingLines(ownEdge)},
			faults[1],
		}
	}
	return append(faults, skipFaults("the board")...)
}

const likeliestFaults = 4

// partFaults lists what can go wrong where parts meet. The likeliest come first.
func partFaults() []borderFault {
	const (
		cureOrder = "Exchange the halos in every generation, into the array that is about to be read, and wait for them before you compute."
		curePeers = "A part's upper halo is the last row of the part above it, and its lower halo the first row of the part below. " +
			"With two ranks those are the same rank, so give each direction its own tag."
	)
	faults := []borderFault{
		{finding{name: halo, what: "the halos are dead: no part hears from its neighbours", cure: cureOrder}, blindTo(everywhere)},
		{finding{name: corners, what: "the corners of the halos are dead: no part hears from its diagonal neighbours"}, blindTo(everywhere)},
		{finding{name: halo, what: "each part wraps around on itself, as if it were the whole board", cure: curePeers}, seeingLines(ownOpposite)},
		{finding{name: halo, what: "the halos are swapped: each gets what the opposite one should", cure: curePeers}, seeingLines(swapped)},
		{finding{name: halo, what: "each halo holds a copy of the part's own edge", cure: curePeers}, seeingLines(ownEdge)},
		{finding{name: halo, what: "the halos above or to the left are dead: cells travel only one way", cure: curePeers}, blindTo(rowAbove | leftSide)},
		{finding{name: halo, what: "the halos below or to the right are dead: cells travel only one way", cure: curePeers}, blindTo(rowBelow | rightSide)},
	}
	for _, stale := range []struct {
		how  string
		from func(*moment) *bitmap
	}{
		{"are exchanged only once, at the start", func(m *moment) *bitmap { return m.start }},
		{"are exchanged only once, at the start, and into one of the two arrays", startAtEvenAges},
		{"are a generation old", lateBy(1, false)},
		{"are a generation old", lateBy(1, true)},
		{"are two generations old, as if they went into the array that has just been read", lateBy(2, false)},
	} {
		faults = append(faults,
			borderFault{finding{name: halo, what: "the halos are stale: they " + stale.how, cure: cureOrder}, seeingInto(stale.from)},
			borderFault{finding{name: corners, what: "the corners of the halos are stale: they " + stale.how}, seeingInto(stale.from)})
	}
	return append(faults, skipFaults("each part")...)
}

// skipFaults lists the loops that start late or stop early, in the whole board or in each part.
func skipFaults(where string) (faults []borderFault) {
	fates := []struct {
		words string
		state func(*borderCell) uint
	}{
		{"stay dead", func(*borderCell) uint { return 0 }},
		{"keep their old state", func(c *borderCell) uint { return c.live.cell() }},
		{"keep what the other array held", heldByOtherArray},
	}
	for _, lines := range []struct {
		words  string
		beyond square
	}{
		{"the outermost cells", everywhere}, {"the first row or column", rowAbove | leftSide}, {"the last row or column", rowBelow | rightSide},
	} {
		for _, fate := range fates {
			what := "the loops leave out " + lines.words + " of " + where + ", and those cells " + fate.words
			faults = append(faults, borderFault{finding{name: borderSkipped, what: what}, func(c *borderCell) uint {
				if c.sides(lines.beyond) != 0 {
					return fate.state(c)
				}
				return c.after(c.live)
			}})
		}
	}
	return faults
}

// heldByOtherArray returns the state that a cell had a generation ago. Before the first frame that is not known. But
// such a cell takes turns between two states, so the third step from there shows it again.
func heldByOtherArray(c *borderCell) uint {
	switch {
	case c.earlier[0] != nil:
		return c.earlier[0].at(c.y, c.x)
	case c.third != nil:
		return c.third.at(c.y, c.x)
	}
	return 0
}

// sides returns those of the cell's foreign neighbours that lie on some of its four sides, which are given whole.
func (c *borderCell) sides(wanted square) (places square) {
	for _, side := range [...]square{rowAbove, rowBelow} {
		if wanted&side == side {
			places |= c.acrossRows & side
		}
	}
	for _, side := range [...]square{leftSide, rightSide} {
		if wanted&side == side {
			places |= c.acrossColumns & side
		}
	}
	return places & c.halo
}

// blindTo returns the fault by which the halo is dead on some sides.
func blindTo(sides square) func(*borderCell) uint {
	return func(c *borderCell) uint { return c.after(c.live &^ c.sides(sides)) }
}

// seeingInto returns the fault by which the halo has the cells of another generation, or for nil is dead.
func seeingInto(generation func(*moment) *bitmap) func(*borderCell) uint {
	return func(c *borderCell) uint {
		seen := c.live &^ c.halo
		if other := generation(c.moment); other != nil {
			seen |= c.around(other, c.y, c.x) & c.halo
		}
		return c.after(seen)
	}
}

func startAtEvenAges(m *moment) *bitmap {
	if m.age%2 == 0 {
		return m.start
	}
	return nil
}

// lateBy returns the generation that was some steps ago. Before there is one, the halo is dead unless it was filled
// at the start.
func lateBy(steps int64, isFilledAtStart bool) func(*moment) *bitmap {
	return func(m *moment) *bitmap {
		switch {
		case m.earlier[steps-1] != nil:
			return m.earlier[steps-1]
		case m.age >= steps || isFilledAtStart: // in the first case the evidence starts here, with frames that are right
			return m.now
		}
		return nil
	}
}

// A misplacing returns the row and the column of the cell that stands in for a neighbour in the halo.
type misplacing func(c *borderCell, dy, dx int, acrossRows, acrossColumns bool) (y, x int)

// seeing returns the fault by which the halo has cells of the right generation, but from the wrong place.
func seeing(place misplacing) func(*borderCell) uint {
	return func(c *borderCell) uint {
		seen := c.live &^ c.halo
		for rest := c.halo; rest != 0; rest &= rest - 1 {
			bit := bits.TrailingZeros16(uint16(rest))
			dy, dx := offsets(bit)
			y, x := place(c, dy, dx, c.acrossRows>>bit&1 == 1, c.acrossColumns>>bit&1 == 1)
			seen |= square(c.at(c.now, y, x)) << bit
		}
		return c.after(seen)
	}
}

// These say which lines stand in for the two beside a part, given its own first and last line.
func ownOpposite(first, last int) (before, after int) { return last, first }
func ownEdge(first, last int) (before, after int)     { return first, last }
func swapped(first, last int) (before, after int)     { return last + 1, first - 1 }

// seeingLines returns the fault by which each side of the halo is a copy of the wrong row or column.
func seeingLines(standIns func(first, last int) (before, after int)) func(*borderCell) uint {
	along := func(a axis, line, step int, isAcross bool) int {
		if !isAcross {
			return line + step
		}
		before, after := standIns(a.partOf(line))
		if step < 0 {
			return before
		}
		return after
	}
	return seeing(func(c *borderCell, dy, dx int, acrossRows, acrossColumns bool) (y, x int) {
		return along(c.rows, c.y, dy, acrossRows), along(c.columns, c.x, dx, acrossColumns)
	})
}

// alongMemory finds a neighbour by adding an offset to the cell's index, in a board that is one long array.
func alongMemory(c *borderCell, dy, dx int, _, acrossColumns bool) (y, x int) {
	if acrossColumns {
		return c.y + dy + dx, c.x + dx - dx*c.now.width
	}
	return c.y + dy, c.x + dx
}
