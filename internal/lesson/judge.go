package lesson

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/life/life/internal/sys/spell"
)

const maxListedCells = 20

func sizeOf[N int | int64](rows, columns N) string {
	return spell.Plural(int(rows), "row") + " and " + spell.Plural(int(columns), "column")
}

func sameCells(a, b Matrix) bool { return slices.EqualFunc(a, b, slices.Equal) }

// Judge compares an answer with the solution for the matrix start, and returns a verdict for the learner.
func (e Exercise) Judge(start, answer Matrix) (verdict string, isRight bool, err error) {
	right, err := e.solve(cloned(start), true)
	if err != nil {
		return "", false, err
	} else if sameCells(answer, right.rows) {
		return "Right: every cell agrees.\n", true, nil
	}
	return e.faultsOf(start, answer, right), false, nil
}

// faultsOf describes a wrong answer.
func (e Exercise) faultsOf(start, answer Matrix, result solution) string {
	right := result.rows
	var text strings.Builder
	if len(answer) != len(right) || len(answer[0]) != len(right[0]) {
		fmt.Fprintf(&text, "Wrong: the answer has %s, and should have %s.\n", sizeOf(len(answer), len(answer[0])), sizeOf(len(right), len(right[0])))
		if len(answer) == len(start) && len(answer[0]) == len(start[0]) {
			text.WriteString("On the plane, cells are also born outside the first board.\n")
		} else if len(answer) == len(right[0]) && len(answer[0]) == len(right) {
			text.WriteString("Are rows and columns swapped?\n")
		}
		return text.String()
	}
	markWrongCells(&text, answer, result)
	found := false
	for _, m := range e.mistakes() {
		if !e.OnPlane && sameCells(m.after(start, e.Generations), answer) {
			found = true
			fmt.Fprintf(&text, "\nThis mistake gives exactly your answer: %s.\n%s\n", m.name, m.cure)
		}
	}
	if !found {
		text.WriteString("\nNone of the usual mistakes gives exactly this answer.\n")
	}
	return text.String()
}

// markWrongCells draws the answer with its wrong cells in brackets, and lists the first of them.
func markWrongCells(w io.Writer, answer Matrix, right solution) {
	var picture, list strings.Builder
	wrong := 0
	for y, row := range answer {
		var line strings.Builder
		for x, cell := range row {
			if cell == right.rows[y][x] {
				fmt.Fprintf(&line, " %d ", cell)
				continue
			}
			fmt.Fprintf(&line, "[%d]", cell)
			wrong++
			if wrong <= maxListedCells {
				fmt.Fprintf(&list, "row %d, column %d should be %d%s\n", y+1, x+1, right.rows[y][x], right.reason(y, x))
			}
		}
		fmt.Fprintln(&picture, strings.TrimRight(line.String(), " "))
	}
	if wrong > maxListedCells {
		fmt.Fprintf(&list, "and %d more\n", wrong-maxListedCells)
	}
	fmt.Fprintf(w, "Wrong in %s, marked [ ]. Rows and columns count from 1.\n\n%s\n%s", spell.Plural(wrong, "cell"), &picture, &list)
}

// reason tells what a cell was before the last step, if there was one.
func (s solution) reason(y, x int) string {
	if s.before == nil {
		return ""
	}
	around := squareAround(y, x, s.before)
	return fmt.Sprintf(": it was %s, with %s", []string{"dead", "alive"}[around[1][1]], spell.Plural(around.neighbours(), "live neighbour"))
}
