package objects

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/life/life/internal/automaton"
)

// A stepper runs a list of cells on the plane. It is far slower than an engine, but costs nothing to start, and it sees
// who meets whom: a new cell takes the label of one around it, and labels that come into one neighbourhood are reported.
type stepper struct {
	// The rule for even and for odd generations. Under one with B0 it is for the cells that differ from the background.
	families   [2]automaton.Family
	tables     *[2]automaton.Table // the same, if it has two states and a reach of one
	recalled   []recollection      // for any other rule of that reach
	summer     *automaton.Summer   // for a wide one
	reach      int64
	alternates bool
	triangular bool // every other place has its neighbourhood upside down

	band   []Cell
	square []uint8
}

func newStepper(a automaton.Automaton) stepper {
	side := 2*a.Reach() + 1
	s := stepper{reach: int64(a.Reach()), alternates: a.Alternates(), triangular: a.Triangular(), square: make([]uint8, side*side)}
	switch f := a.Family().(type) {
	case automaton.Table:
		s.tables = &[2]automaton.Table{f.Relative(false), f.Relative(true)}
		s.families = [2]automaton.Family{s.tables[0], s.tables[1]}
	case automaton.Wide:
		s.families, s.summer = [2]automaton.Family{f.Relative(false), f.Relative(true)}, automaton.NewSummer(a)
	default:
		s.families, s.recalled = [2]automaton.Family{f, f}, make([]recollection, 1<<recollectionBits)
	}
	return s
}

// A meeting takes two labels that differ, and are in the neighbourhood of a place or of one beside it in its row.
type meeting func(one, other int32, near Cell)

// step returns the generation after the given one, in the memory of next. If all labels are equal, meet may be nil.
func (s *stepper) step(next, cells []Cell, generation int64, meet meeting) []Cell {
	next = next[:0]
	if s.reach == 1 {
		for y, rows := range s.rowsOf(cells) {
			next = s.stepRow(next, rows, y, generation, meet)
		}
		return next
	}
	for at, around := range s.neighbourhoods(cells) {
		at.label = around[0].label
		for _, c := range around {
			if c.label != at.label {
				meet(at.label, c.label, Cell{X: at.X, Y: at.Y})
			}
		}
		if at.State = s.stateAfter(at, around, generation); at.State != 0 {
			next = append(next, at)
		}
	}
	return next
}

// flips reports whether a move takes a place to one whose neighbourhood is the other way up.
func (s *stepper) flips(dx, dy int64) bool { return s.triangular && (dx+dy)&1 != 0 }

// down returns −1 for a place whose neighbourhood is upside down, and else 1.
func (s *stepper) down(at Cell) int64 {
	if s.flips(at.X, at.Y) {
		return -1
	}
	return 1
}

// around appends to near the cells within reach of a place.
func (s *stepper) around(near, cells []Cell, at Cell) []Cell {
	for y := at.Y - s.reach; y <= at.Y+s.reach; y++ {
		first, _ := slices.BinarySearchFunc(cells, Cell{X: at.X - s.reach, Y: y}, compare)
		for cells = cells[first:]; len(cells) > 0 && cells[0].Y == y && cells[0].X <= at.X+s.reach; cells = cells[1:] {
			near = append(near, cells[0])
		}
	}
	return near
}

// rowsOf yields each row that is within reach of a live cell, with all such cells.
func (s *stepper) rowsOf(cells []Cell) iter.Seq2[int64, []Cell] {
	return func(yield func(int64, []Cell) bool) {
		for y, first, end := int64(math.MinInt64), 0, 0; first < len(cells); y++ {
			y = max(y, cells[first].Y-s.reach)
			for end < len(cells) && cells[end].Y <= y+s.reach {
				end++
			}
			if !yield(y, cells[first:end]) {
				return
			}
			for first < end && cells[first].Y == y-s.reach {
				first++
			}
		}
	}
}

// stepRow slides a neighbourhood along three rows, and jumps where it is empty.
func (s *stepper) stepRow(next, cells []Cell, y, generation int64, meet meeting) []Cell {
	const none, keptColumns = math.MaxInt64, 0b110_110_110
	var at, end [3]int // in cells, for each row
	var ahead [3]int64 // the column of the cell there
	for row, i := 0, 0; row < 3; row++ {
		at[row], ahead[row] = i, none
		for i < len(cells) && cells[i].Y == y+int64(row)-1 {
			i++
		}
		if end[row] = i; at[row] < i {
			ahead[row] = cells[at[row]].X
		}
	}
	var n automaton.Neighbourhood
	var states square
	var label int32
	for x := int64(0); ; x++ { // the column that comes in
		if n = n << 1 & keptColumns; n == 0 {
			if x = min(ahead[0], ahead[1], ahead[2]); x == none {
				return next
			}
		}
		for row := range 3 {
			states[row] <<= 8
			if ahead[row] != x {
				continue
			}
			states[row] |= uint32(cells[at[row]].State)
			if n != 0 && label != cells[at[row]].label {
				meet(label, cells[at[row]].label, Cell{X: x, Y: y})
			}
			n, label, ahead[row] = n|0b1_000_000>>(3*row), cells[at[row]].label, none
			if at[row]++; at[row] < end[row] {
				ahead[row] = cells[at[row]].X
			}
		}
		var state uint8
		if s.tables != nil {
			state = uint8(s.tables[generation&1][n/64%8] >> (n % 64) & 1)
		} else {
			state = s.recall(states)
		}
		if state != 0 {
			next = append(next, Cell{x - 1, y, state, label})
		}
	}
}

// A square is three rows of states, each in the low three bytes of a word, with the leftmost highest.
type square [3]uint32

// A recollection is a square and the next state of its middle. The zero one is true too.
type recollection struct {
	square
	next uint8
}

const recollectionBits = 12

// recall returns the next state of the middle of a square. A rule of many states is slow to ask, so recent answers are kept.
func (s *stepper) recall(q square) uint8 {
	q = square{q[0] & 0xffffff, q[1] & 0xffffff, q[2] & 0xffffff}
	r := &s.recalled[((uint64(q[0])<<32|uint64(q[1]))*0x9e3779b97f4a7c15+uint64(q[2]))*0xbf58476d1ce4e5b9>>(64-recollectionBits)]
	if r.square != q {
		for i := range s.square {
			s.square[i] = uint8(q[i/3] >> (16 - i%3*8))
		}
		*r = recollection{q, s.families[0].Next(s.square)}
	}
	return r.next
}

// neighbourhoods yields each place that is within reach of a live cell, with all such cells, from left to right.
func (s *stepper) neighbourhoods(cells []Cell) iter.Seq2[Cell, []Cell] {
	return func(yield func(Cell, []Cell) bool) {
		for y, rows := range s.rowsOf(cells) {
			s.band = append(s.band[:0], rows...)
			band := s.band
			slices.SortFunc(band, func(a, b Cell) int { return cmp.Compare(a.X, b.X) })
			for x, first, end := int64(math.MinInt64), 0, 0; first < len(band); x++ {
				x = max(x, band[first].X-s.reach)
				for end < len(band) && band[end].X <= x+s.reach {
					end++
				}
				if !yield(Cell{X: x, Y: y}, band[first:end]) {
					return
				}
				for first < end && band[first].X == x-s.reach {
					first++
				}
			}
		}
	}
}

// stateAfter returns the next state of a place, given the live cells within reach of it.
func (s *stepper) stateAfter(at Cell, around []Cell, generation int64) uint8 {
	if s.summer != nil {
		own, sum, down := uint8(0), 0, s.down(at)
		for _, c := range around {
			sum += s.summer.Term(int(c.X-at.X), int((c.Y-at.Y)*down), c.State)
			if c.X == at.X && c.Y == at.Y {
				own = c.State
			}
		}
		return s.summer.Next(own, sum)
	}
	return s.families[generation&1].Next(s.squareOf(at, around))
}

// squareOf returns the states within reach of a place, in reading order.
func (s *stepper) squareOf(at Cell, around []Cell) []uint8 {
	clear(s.square)
	down := s.down(at)
	for _, c := range around {
		s.square[((c.Y-at.Y)*down+s.reach)*(2*s.reach+1)+c.X-at.X+s.reach] = c.State
	}
	return s.square
}

// Squares yields the states within reach of each place that has a live cell there, in reading order.
func (s *stepper) Squares(cells []Cell) iter.Seq[[]uint8] {
	return func(yield func([]uint8) bool) {
		for at, around := range s.neighbourhoods(cells) {
			if !yield(s.squareOf(at, around)) {
				return
			}
		}
	}
}

// Work returns a rough cost of one generation of a population. The unit is one cell of Life, about 25 nanoseconds.
func (s *stepper) Work(population int64) int64 {
	if s.reach == 1 {
		return max(population, 1)
	}
	area := int64(len(s.square))
	looked := area // at each place
	if s.summer != nil {
		looked = min(population, area)
	}
	return 4 * (population + area) * (looked/16 + 1)
}
