package lesson

import "github.com/life/life/rule"

// An edge says where an index leads on a side of n cells, or that it leads nowhere.
type edge func(index, n int) (_ int, ok bool)

func bounded(i, n int) (int, bool)       { return i, 0 <= i && i < n }
func wrapped(i, n int) (int, bool)       { return (i + n) % n, true }
func negativeWraps(i, n int) (int, bool) { return (i + n) % n, i < n } // as in Python
func clamped(i, n int) (int, bool)       { return min(max(i, 0), n-1), true }
func withoutFirst(i, n int) (int, bool)  { return i, 1 <= i && i < n }
func withoutLast(i, n int) (int, bool)   { return i, 0 <= i && i < n-1 }
func withoutEnds(i, n int) (int, bool)   { return i, 1 <= i && i < n-1 }

// edges returns the edges that the exercise asks for.
func (e Exercise) edges() edge {
	if e.Wrap {
		return wrapped
	}
	return bounded
}

// A model is a step as a learner may have written it: two loops that visit the cells, count the neighbours of each,
// and write to the board. A mistake is the right model with one part changed.
type model struct {
	rule rule.Rule

	byColumns     bool    // the outer loop is over the columns
	visits        [2]edge // the rows and the columns that the loops reach
	clearsSkipped bool    // the other cells end up dead

	weights     [3][3]int32 // how often each cell of the square is counted
	edges       [2]edge     // where a neighbour's row and its column lead
	skipsItself bool        // a neighbour that leads back to the cell is not counted
	// visited is what a neighbour counts as once it has had its turn, by its old state and its new one.
	visited [2][2]int32
	// keepsCount, if set, says whether the count of a cell in some column starts from that of the cell before.
	keepsCount func(x int) bool

	// These say whether the index of the row, and that of the column, is also kept below the length of the other side:
	// in the loops, and in the bounds check of a neighbour.
	visitsCrossed, checksCrossed [2]bool

	finish func(grid) grid // if set, it makes the answer from the stepped board
}

// rightModel returns the model with no mistake.
func (e Exercise) rightModel() model {
	return model{
		rule:    e.Rule,
		visits:  [2]edge{bounded, bounded},
		weights: [3][3]int32{{1, 1, 1}, {1, 0, 1}, {1, 1, 1}},
		edges:   [2]edge{e.edges(), e.edges()},
		visited: [2][2]int32{{0, 0}, {1, 1}},
	}
}

// after returns what the model makes of a board in some generations.
func (m *model) after(board grid, generations int64) grid {
	for range generations {
		board = m.step(board)
	}
	return board
}

func (m *model) step(old grid) grid {
	height, width := old.size()
	next, counted := old.clone(), old.clone()
	var count int32
	for turn := range height * width {
		y, x := turn/width, turn%width
		if m.byColumns {
			y, x = turn%height, turn/height
		}
		_, visitsRow := m.visits[0](y, height)
		_, visitsColumn := m.visits[1](x, width)
		if !visitsRow || !visitsColumn || isCrossedOut(m.visitsCrossed, old, y, x) {
			if m.clearsSkipped {
				next[y][x] = 0
			}
			continue
		}
		if m.keepsCount == nil || !m.keepsCount(x) {
			count = 0
		}
		around, sum := m.look(counted, y, x)
		count += sum
		next[y][x] = m.decide(around, count)
		counted[y][x] = m.visited[old[y][x]][next[y][x]]
	}
	if m.finish != nil {
		return m.finish(next)
	}
	return next
}

func isCrossedOut(crossed [2]bool, g grid, y, x int) bool {
	height, width := g.size()
	return crossed[0] && y >= width || crossed[1] && x >= height
}

// look returns the square that the model sees around a cell, and the sum that it takes for the live neighbours.
func (m *model) look(counted grid, y, x int) (around square, sum int32) {
	for i, weights := range m.weights {
		row, hasRow := m.edges[0](y+i-1, len(counted))
		for j, weight := range weights {
			column, hasColumn := m.edges[1](x+j-1, len(counted[0]))
			if !hasRow || !hasColumn || isCrossedOut(m.checksCrossed, counted, row, column) || m.skipsItself && row == y && column == x {
				continue
			}
			value := weight * counted[row][column]
			sum += value
			if value > 0 {
				around[i][j] = 1
			}
		}
	}
	around[1][1] = uint8(counted[y][x])
	return around, sum
}

// decide returns the next state of the cell in the middle of a square, if its live neighbours are taken to be count.
func (m *model) decide(around square, count int32) int32 {
	if count < 0 || count > 8 { // no rule has such a count
		return 0
	}
	if around.neighbours() != int(count) { // any square with that count will do
		around = square{1: {1: around[1][1]}}
		for _, i := range []int{0, 1, 2, 3, 5, 6, 7, 8}[:count] {
			around[i/3][i%3] = 1
		}
	}
	return int32(m.rule.Next(around))
}
