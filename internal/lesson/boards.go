package lesson

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// The boards that a program is tried on. They are the same each time, so that a verdict can be repeated.

const (
	everyBoardCells = 6  // up to this size, every board is tried
	smallSide       = 12 // the longest side of a small soup
)

// compareBoards orders boards by their size, and then by their live cells.
func compareBoards(a, b grid) int {
	if a.cells() != b.cells() {
		return cmp.Compare(a.cells(), b.cells())
	}
	return cmp.Compare(len(a.live()), len(b.live()))
}

func isSmall(g grid) bool { return max(g.size()) <= smallSide }

func filled(height, width int, state int32) grid {
	return newGrid(height, width, func(int, int) int32 { return state })
}

// soup returns a random board, of a random density.
func soup(random *rand.Rand, height, width int) grid {
	density := 0.2 + 0.5*random.Float64()
	return newGrid(height, width, func(int, int) int32 {
		if random.Float64() < density {
			return 1
		}
		return 0
	})
}

// smallBoards returns, from the smallest: every tiny board, every square of nine cells, and for each other size up to
// smallSide a soup, and for some a dead board and a live one.
func smallBoards() (boards []grid) {
	random := rand.New(rand.NewPCG(1, 1))
	for height := 1; height <= smallSide; height++ {
		for width := 1; width <= smallSide; width++ {
			if cells := height * width; cells <= everyBoardCells || height == 3 && width == 3 {
				for bits := range int32(1) << cells {
					boards = append(boards, newGrid(height, width, func(y, x int) int32 { return bits >> (y*width + x) & 1 }))
				}
				continue
			}
			boards = append(boards, soup(random, height, width), soup(random, height, width))
			if height == width || height == 1 || width == 1 || height+width == smallSide {
				boards = append(boards, filled(height, width, 0), filled(height, width, 1))
			}
		}
	}
	slices.SortStableFunc(boards, compareBoards)
	return boards
}

// largeBoards returns boards of up to 100 by 100 cells, from the smallest.
func largeBoards() (boards []grid) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, size := range [][2]int{{1, 100}, {100, 1}, {16, 16}, {13, 25}, {25, 13}, {25, 25}, {7, 100}, {100, 7}, {33, 65}, {65, 33}, {100, 100}} {
		boards = append(boards, soup(random, size[0], size[1]))
	}
	boards = append(boards, filled(30, 40, 0), filled(40, 30, 1))
	slices.SortStableFunc(boards, compareBoards)
	return boards
}
