package lesson

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"
)

// The search for a smaller board ends after shrinkTime, or after hungShrinkTime if each success means a wait.
const (
	shrinkTime     = 10 * time.Second
	hungShrinkTime = 4 * time.Second
)

// shrink returns the smallest board that it finds on which the program fails: with no answer, or if that is how it has
// failed so far, with a wrong one. It also returns the answers that it has seen on the way.
func (c checker) shrink(ctx context.Context, smallest attempt) (_ attempt, seen []trial) {
	limit := shrinkTime
	if smallest.wasStopped() {
		limit, c.hasHung = hungShrinkTime, true
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()

	// Each simplifier is used for as long as it helps, and the search ends when none does.
	simplifiers := []func(grid) []grid{crops, smallerSoups, clearings}
	for turn, misses := 0, 0; misses < len(simplifiers) && smallest.board.cells() > everyBoardCells; {
		candidates := simplifiers[turn%len(simplifiers)](smallest.board)
		slices.SortStableFunc(candidates, compareBoards)
		answered, failed, err := c.try(ctx, candidates)
		seen = append(seen, answered...)
		switch wrong := wrongOnes(answered); {
		case err != nil: // the board that has been found will do
			return smallest, seen
		case failed != nil:
			smallest, misses = *failed, 0
		case smallest.failure == nil && len(wrong) > 0:
			smallest, misses = attempt{trial: wrong[0]}, 0
		default:
			turn, misses = turn+1, misses+1
		}
	}
	return smallest, seen
}

// Each simplifier returns boards that are a little simpler than one that has failed.

// crops cuts rows or columns off one side: a half of them, a quarter, and so on.
func crops(g grid) (smaller []grid) {
	height, width := g.size()
	for cut := height / 2; cut > 0; cut /= 2 {
		smaller = append(smaller, g[cut:], g[:height-cut])
	}
	for cut := width / 2; cut > 0; cut /= 2 {
		smaller = append(smaller, newGrid(height, width-cut, g.at), newGrid(height, width-cut, func(y, x int) int32 { return g[y][x+cut] }))
	}
	return smaller
}

// maxCandidateCells bounds the cells of all the boards that a simplifier returns, roughly.
const maxCandidateCells = 100_000

// smallerSoups returns soups of the sizes below that of a small board. A failure that no crop keeps may show in one.
func smallerSoups(g grid) (smaller []grid) {
	random := rand.New(rand.NewPCG(3, 3))
	for height := 1; height <= smallSide; height++ {
		for width := 1; width <= smallSide && height*width < g.cells(); width++ {
			for range min(maxCandidateCells/(g.cells()*g.cells()), 20) {
				smaller = append(smaller, soup(random, height, width))
			}
		}
	}
	return smaller
}

// clearings kills runs of live cells: all of them, each half, each quarter, and so on.
func clearings(g grid) (emptier []grid) {
	live := g.live()
	for length := len(live); length > 0 && len(emptier)*g.cells() < maxCandidateCells; length /= 2 {
		for run := range slices.Chunk(live, length) {
			cleared := g.clone()
			for _, cell := range run {
				cleared[cell[0]][cell[1]] = 0
			}
			emptier = append(emptier, cleared)
		}
	}
	return emptier
}
