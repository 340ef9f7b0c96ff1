package board

import "slices"

// stepCopy reads from a copy and writes to the board, so no cell is read after it has changed.
// It is the plainest method, and costs a second board.
func stepCopy[C Cell](board [][]C, o Options) {
	old := make([][]C, len(board))
	for y, row := range board {
		old[y] = slices.Clone(row) // cloning only the outer slice would share the rows
	}

	for y, row := range board {
		for x := range row {
			s := around(old, y, x, o.Wrap, func(stored int) bool { return stored == 1 })
			row[x] = C(o.Rule.Next(s))
			o.explain(y, x, s, int(row[x]))
		}
	}
}
