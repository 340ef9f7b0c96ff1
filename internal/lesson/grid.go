package lesson

import (
	"encoding/json"
	"slices"

	"github.com/life/life/internal/sys/spell"
)

// A grid is a matrix as a learner's program has it. Its cells may be any numbers.
type grid [][]int32

// gridOf converts a matrix, whose cells may be the codes of [input.Answers].
func gridOf(rows Matrix) grid {
	return newGrid(len(rows), len(rows[0]), func(y, x int) int32 { return int32(int8(rows[y][x])) })
}

func newGrid(height, width int, cell func(y, x int) int32) grid {
	g := make(grid, height)
	for y := range g {
		g[y] = make([]int32, width)
		for x := range g[y] {
			g[y][x] = cell(y, x)
		}
	}
	return g
}

func (g grid) size() (height, width int) { return len(g), len(g[0]) }

func (g grid) cells() int { return len(g) * len(g[0]) }

func (g grid) at(y, x int) int32 { return g[y][x] }

func (g grid) clone() grid { return newGrid(len(g), len(g[0]), g.at) }

func (g grid) equal(other grid) bool { return slices.EqualFunc(g, other, slices.Equal) }

func (g grid) hasSizeOf(other grid) bool { return len(g) == len(other) && len(g[0]) == len(other[0]) }

// live lists the row and the column of each cell that is not 0.
func (g grid) live() (cells [][2]int) {
	for y, row := range g {
		for x, cell := range row {
			if cell != 0 {
				cells = append(cells, [2]int{y, x})
			}
		}
	}
	return cells
}

// String returns the grid as JSON.
func (g grid) String() string {
	text, _ := json.Marshal(g) // it holds only numbers
	return string(text)
}

func sizeOf[N int | int64](rows, columns N) string {
	return spell.Plural(int(rows), "row") + " and " + spell.Plural(int(columns), "column")
}

// A cellReader says whether a cell is alive, also beyond a board's edges.
type cellReader func(y, x int) bool

// reader returns the reader of a grid with some edges.
func (g grid) reader(edges edge) cellReader {
	return func(y, x int) bool {
		y, hasRow := edges(y, len(g))
		x, hasColumn := edges(x, len(g[0]))
		return hasRow && hasColumn && g[y][x] == 1
	}
}

// A square is a cell and the eight around it.
type square [3][3]uint8

func squareAround(y, x int, alive cellReader) (s square) {
	for i := range 9 {
		if alive(y+i/3-1, x+i%3-1) {
			s[i/3][i%3] = 1
		}
	}
	return s
}

func (s square) neighbours() int {
	count := -int(s[1][1])
	for i := range 9 {
		count += int(s[i/3][i%3])
	}
	return count
}
