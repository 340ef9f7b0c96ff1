package hashlife

import (
	"iter"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/kernel/asm"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/sys/mem"
)

// This file finds ships in a base square. It knows no shapes: a ship is whatever has only moved after shipPeriod
// generations, as a glider and the small orthogonal ships of Life have.
const shipPeriod = 4

// A heading is one of the eight ways in which a ship can move. The first four are called southward, and the others, in
// the same order, are their opposites.
type heading uint

const southwardHeadings = 4

// move returns how far a ship goes in one period.
func (h heading) move() (dx, dy int) {
	moves := [...][2]int{{1, 1}, {-1, 1}, {2, 0}, {0, 2}, {-1, -1}, {1, -1}, {-2, 0}, {0, -2}}
	return moves[h][0], moves[h][1]
}

func (h heading) opposite() heading { return h ^ southwardHeadings }

// lane returns the number of the line through cell (x, y) along which ships move. It is the same for the opposite heading.
func (h heading) lane(x, y int) int {
	return [southwardHeadings]int{x - y, x + y, y, x}[h%southwardHeadings]
}

// headings is a set of them.
type headings uint

const (
	southward headings = 1<<southwardHeadings - 1
	// notShips stands among headings for cells that belong to no ship.
	notShips headings = 1 << (2 * southwardHeadings)
)

func (s headings) all() iter.Seq[heading] {
	return func(yield func(heading) bool) {
		for h := range field.SetBits(uint64(s)) {
			if !yield(heading(h)) {
				return
			}
		}
	}
}

// opposed returns the southward headings that s has together with their opposites.
func (s headings) opposed() headings { return s & (s >> southwardHeadings) & southward }

// A sheet is the cells of a base square, row by row.
type sheet [64]uint64

// grow adds the eight neighbours of each cell.
func (s *sheet) grow() {
	var above, row uint64
	below := s[0]
	for y := range s {
		above, row, below = row, below, s[min(y+1, len(s)-1)]
		column := above | row | below
		s[y] = column | column<<1 | column>>1
	}
}

// trim clears the cells that are less than margin from a side, and reports whether any others are alive.
func (s *sheet) trim(margin int) (anyLeft bool) {
	clear(s[:margin])
	clear(s[len(s)-margin:])
	inside, left := ^uint64(0)>>(2*margin)<<margin, uint64(0)
	for y := range s {
		s[y] &= inside
		left |= s[y]
	}
	return left != 0
}

// A shipFinder looks at one base square at a time.
type shipFinder struct {
	routine      *kernel.Squares
	frame        asm.Frame
	square       []kernel.Square
	cells, later sheet // now, and after a period
}

func newShipFinder(k *kernel.Kernel) *shipFinder {
	return &shipFinder{routine: k.Squares(), square: mem.Aligned[kernel.Square](1)}
}

// advance steps the cells of s. Each generation spoils one more line of them along each side.
func (f *shipFinder) advance(s *sheet, generations int) {
	square, order := &f.square[0], &f.routine.Order
	for y, row := range s {
		square[order[y]%64] = row
	}
	f.routine.Step(&f.frame, f.square, generations, false)
	f.read(s)
}

// read sets s to the cells of the kernel's square, whose rows lie in an order of its own.
func (f *shipFinder) read(s *sheet) {
	square, order := &f.square[0], &f.routine.Order
	for y := range s {
		s[y] = square[order[y]%64]
	}
}

// lookAt turns to a base square.
func (f *shipFinder) lookAt(store *quad.Store, square quad.ID) {
	leaves := store.Node(square).All()
	store.Spread(f.square, leaves[:], &f.routine.Order)
	f.read(&f.cells)
	f.routine.Step(&f.frame, f.square, shipPeriod, false)
	f.read(&f.later)
}

// misfits sets s to the cells that, after a period, are not as if all had moved on heading h. It reports whether there
// are any. It leaves out those whose fate the square does not fix.
func (f *shipFinder) misfits(s *sheet, h heading) bool {
	dx, dy := h.move()
	left, right := uint(max(dx, 0))%64, uint(max(-dx, 0))%64
	for y := shipPeriod; y < len(s)-shipPeriod; y++ {
		s[y] = f.later[y] ^ f.cells[(y-dy)&63]<<left>>right
	}
	return s.trim(shipPeriod)
}

// misfitReach is how near to a misfit a cell must be to count as part of what does not move so.
const misfitReach = 3

// shipMargin is the width of the border of a square in which ships cannot be told from anything else.
const shipMargin = shipPeriod + misfitReach

// addShips adds to ships the cells of those on heading h, and reports whether there are any.
func (f *shipFinder) addShips(ships *sheet, h heading) bool {
	var found sheet
	f.misfits(&found, h)
	for range misfitReach {
		found.grow()
	}
	for y := range found {
		found[y] = f.cells[y] &^ found[y]
	}
	if !found.trim(shipMargin) {
		return false
	}
	for y, row := range found {
		ships[y] |= row
	}
	return true
}

// traffic returns the headings of the ships in the square, or notShips if it holds anything else too.
func (f *shipFinder) traffic() (found headings) {
	var ships sheet
	inside := f.cells
	inside.trim(shipMargin)
	for h := heading(0); ships != inside; h++ {
		if h == 2*southwardHeadings {
			return notShips
		}
		if f.addShips(&ships, h) {
			found |= 1 << h
		}
	}
	return found
}

// lanes is a set of the lines along which ships move. It is stored as a leaf, so it has a bit for each laneWidth lines,
// and lines that are laneCount bits apart are taken for one. That can only make streams seem nearer than they are.
type lanes quad.Plane

const laneCount, laneWidth = quad.LeafSide * quad.LeafSide, 4

// addMoved adds the lanes of other, after a move across some lines. That is a multiple of laneWidth.
func (l *lanes) addMoved(other *quad.Plane, lines int) {
	const rows = quad.LeafSide
	distance := uint(lines/laneWidth) % laneCount
	for i, row := range other {
		if row == 0 {
			continue
		}
		moved := uint64(row) << (distance % 32)
		l[(uint(i)+distance/32)%rows] |= uint32(moved)
		l[(uint(i)+distance/32+1)%rows] |= uint32(moved >> 32)
	}
}

// addLanes adds to used the lanes, for heading h, of all cells that have a live neighbour at some time in one period.
func (f *shipFinder) addLanes(used *lanes, h heading) {
	var touched sheet
	phase := f.cells
	for generation := range shipPeriod {
		near := phase
		near.grow()
		near.trim(generation + 1)
		for y, row := range near {
			touched[y] |= row
		}
		f.advance(&phase, 1)
	}
	for y, row := range touched {
		for x := range field.SetBits(row) {
			lane := h.lane(x, y) & (laneCount*laneWidth - 1) / laneWidth
			used[lane/32] |= 1 << (lane % 32)
		}
	}
}
