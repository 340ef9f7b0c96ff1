package board

// The four things that can happen to a cell. The first two are the cell as it stands.
const (
	staysDead = 0
	survives  = 1
	dies      = 2 // was alive
	isBorn    = 3 // was dead
)

// stepStates gives each change a value of its own, which tells both what the cell was and what it will be.
// Neighbours read the first meaning. When every cell has been decided, a second pass keeps the other.
func stepStates[C Cell](board [][]C, o Options) {
	for y, row := range board {
		for x := range row {
			s := around(board, y, x, o.Wrap, func(stored int) bool { return stored == survives || stored == dies })
			switch next := o.Rule.Next(s); {
			case row[x] == 1 && next == 0:
				row[x] = dies
			case row[x] == 0 && next == 1:
				row[x] = isBorn
			}
			o.explain(y, x, s, int(row[x]))
		}
	}

	for _, row := range board {
		for x := range row {
			switch row[x] {
			case dies:
				row[x] = staysDead
			case isBorn:
				row[x] = survives
			}
		}
	}
}
