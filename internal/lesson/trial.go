package lesson

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/life/life/internal/sys/spell"
)

// A trial is a board with the learner's answer and the right one.
type trial struct {
	board, got, wanted grid
	before             cellReader // the generation before the one that is wanted, if there is one
}

func (t trial) isWrong() bool { return !t.got.equal(t.wanted) }

// wrongOnes returns the trials with a wrong answer, from the smallest board.
func wrongOnes(trials []trial) []trial {
	wrong := slices.DeleteFunc(slices.Clone(trials), func(t trial) bool { return !t.isWrong() })
	slices.SortStableFunc(wrong, func(a, b trial) int { return compareBoards(a.board, b.board) })
	return wrong
}

// wrongCells lists the row and the column of each wrong cell, if the answer has the right size.
func (t trial) wrongCells() [][2]int {
	if !t.got.hasSizeOf(t.wanted) {
		return nil
	}
	return newGrid(len(t.got), len(t.got[0]), func(y, x int) int32 { return t.got[y][x] ^ t.wanted[y][x] }).live()
}

const maxListedCells = 20

// describe tells what is wrong with an answer. With sideBySide, it also draws the board and the right answer.
func (t trial) describe(w io.Writer, sideBySide bool) {
	if !t.got.hasSizeOf(t.wanted) {
		fmt.Fprintf(w, "Wrong: the answer has %s, and should have %s.\n", sizeOf(t.got.size()), sizeOf(t.wanted.size()))
		if t.got.hasSizeOf(t.board) {
			fmt.Fprintln(w, "On the plane, cells are also born outside the first board.")
		}
		return
	}
	wrong := t.wrongCells()
	fmt.Fprintf(w, "Wrong in %s, marked [ ]. Rows and columns count from 1.\n\n", spell.Plural(len(wrong), "cell"))
	picture := draw(t.got, t.wanted)
	if sideBySide {
		picture = beside(
			append([]string{" board"}, draw(t.board, t.board)...),
			append([]string{" your answer"}, picture...),
			append([]string{" right answer"}, draw(t.wanted, t.wanted)...))
	}
	for _, line := range picture {
		fmt.Fprintln(w, strings.TrimRight(line, " "))
	}
	fmt.Fprintln(w)
	for _, cell := range wrong[:min(len(wrong), maxListedCells)] {
		y, x := cell[0], cell[1]
		fmt.Fprintf(w, "row %d, column %d should be %d%s\n", y+1, x+1, t.wanted[y][x], t.reason(y, x))
	}
	if len(wrong) > maxListedCells {
		fmt.Fprintf(w, "and %d more\n", len(wrong)-maxListedCells)
	}
}

// reason tells what a cell was before the last step, if there was one.
func (t trial) reason(y, x int) string {
	if t.before == nil {
		return ""
	}
	around := squareAround(y, x, t.before)
	return fmt.Sprintf(": it was %s, with %s", []string{"dead", "alive"}[around[1][1]], spell.Plural(around.neighbours(), "live neighbour"))
}

// draw returns a line for each row of a grid. The cells that differ from the wanted ones are in brackets.
func draw(g, wanted grid) (lines []string) {
	digits := 1
	for _, row := range g {
		digits = max(digits, len(fmt.Sprint(slices.Min(row))), len(fmt.Sprint(slices.Max(row))))
	}
	for y, row := range g {
		var line strings.Builder
		for x, cell := range row {
			if cell == wanted[y][x] {
				fmt.Fprintf(&line, " %*d ", digits, cell)
			} else {
				fmt.Fprintf(&line, "[%*d]", digits, cell)
			}
		}
		lines = append(lines, line.String())
	}
	return lines
}

// terminalWidth is how wide pictures may be together.
const terminalWidth = 100

// beside joins pictures of one height, each under a title. If they are too wide, it puts one below the other.
func beside(pictures ...[]string) []string {
	lines := make([]string, len(pictures[0]))
	for _, picture := range pictures {
		width := max(len(picture[0]), len(picture[1])) + len("   ")
		for y, line := range picture {
			lines[y] += fmt.Sprintf("%-*s", width, line)
		}
	}
	if len(lines[0]) > terminalWidth {
		return slices.Concat(pictures...)
	}
	return lines
}
