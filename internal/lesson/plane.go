package lesson

import (
	"fmt"

	"github.com/life/life/board"
	"github.com/life/life/internal/field"
)

// maxGrownCells bounds a matrix that has grown. One glider soon makes it larger than anyone can read.
const maxGrownCells = 1 << 26

// A liveSet is the live cells of the plane, by row and column.
type liveSet map[[2]int]bool

// solveOnPlane returns the smallest matrix that holds the first one's box and every live cell.
func (e Exercise) solveOnPlane(rows Matrix) (result solution, _ error) {
	live := liveSet{}
	for y, row := range rows {
		for x, cell := range row {
			if cell == 1 {
				live[[2]int{y, x}] = true
			}
		}
	}
	first := field.Rect{W: int64(len(rows[0])), H: int64(len(rows))}
	box := first
	for generation := range e.Generations {
		next, err := board.StepPlane(live, e.Rule)
		if err == nil && e.Explanation != nil { // with a ring of dead cells, a matrix shows all that can change
			around := field.Rect{X: box.X - 1, Y: box.Y - 1, W: box.W + 2, H: box.H + 2}
			err = stepExplained(e.Explanation, live.within(around), generation, board.Options{Method: board.Copy, Rule: e.Rule})
		}
		if err != nil {
			return result, err
		}
		before := live
		result.before = func(y, x int) bool { return before[[2]int{y + int(box.Y), x + int(box.X)}] }
		live = next
		box = live.bounds().Union(first)
		if box.W*box.H > max(maxGrownCells, 4*first.W*first.H) {
			return result, fmt.Errorf("at generation %d the matrix has grown to %s, too many to print; 'life run --plane' goes any distance", generation+1, sizeOf(box.H, box.W))
		}
	}
	e.Say(fmt.Sprintf("the result has %s; the first board's top-left cell is at row %d, column %d of it", sizeOf(box.H, box.W), 1-box.Y, 1-box.X))
	result.rows = live.within(box)
	return result, nil
}

func (s liveSet) bounds() (box field.Rect) {
	for cell := range s {
		box = box.Union(field.Rect{X: int64(cell[1]), Y: int64(cell[0]), W: 1, H: 1})
	}
	return box
}

// within returns the matrix of a box that holds all the cells.
func (s liveSet) within(box field.Rect) Matrix {
	rows := make(Matrix, box.H)
	for y := range rows {
		rows[y] = make([]uint8, box.W)
	}
	for cell := range s {
		rows[cell[0]-int(box.Y)][cell[1]-int(box.X)] = 1
	}
	return rows
}
