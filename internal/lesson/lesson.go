// Package lesson helps learners with the textbook step: it shows the stages of a step, judges their own answer, and
// names the mistake that gives it.
package lesson

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/life/life/board"
)

// A Matrix is rows of 0 and 1.
type Matrix = [][]uint8

func cloned(rows Matrix) Matrix {
	copied := make(Matrix, len(rows))
	for y, row := range rows {
		copied[y] = slices.Clone(row)
	}
	return copied
}

// An Exercise says how a matrix is to be stepped.
type Exercise struct {
	board.Options
	Generations int64
	OnPlane     bool // there are no edges, so the matrix grows

	Explanation io.Writer         // if set, it gets the stages of each step
	Say         func(news string) // is told how a matrix on the plane has grown
}

// Solve returns the matrix after all the generations. It may change the one that it is given.
func (e Exercise) Solve(rows Matrix) (Matrix, error) {
	right, err := e.solve(rows, false)
	return right.rows, err
}

// A solution is a matrix after all the generations.
type solution struct {
	rows   Matrix
	before cellReader // the generation before, if that was asked for
}

func (e Exercise) solve(rows Matrix, keepsBefore bool) (right solution, err error) {
	if e.OnPlane {
		return e.solveOnPlane(rows)
	}
	right.rows = rows
	for generation := int64(0); generation < e.Generations && err == nil; generation++ {
		if keepsBefore && generation == e.Generations-1 {
			right.before = edges(e.Wrap)(cloned(rows))
		}
		if e.Explanation != nil {
			err = stepExplained(e.Explanation, rows, generation, e.Options)
		} else {
			err = board.Step(rows, e.Options)
		}
	}
	return right, err
}

// stepExplained takes one step, and writes its stages to w, side by side.
func stepExplained(w io.Writer, rows Matrix, generation int64, options board.Options) error {
	before, neighbours, encoded := cloned(rows), cloned(rows), cloned(rows)
	options.Explain = func(row, column, count, code int) {
		neighbours[row][column], encoded[row][column] = uint8(count), uint8(code)
	}
	if err := board.Step(rows, options); err != nil {
		return err
	}
	var text strings.Builder
	width := max(2*len(rows[0])+3, 16)
	line := func(a, b, c, d string) { fmt.Fprintf(&text, "%-*s%-*s%-*s%s\n", width, a, width, b, width, c, d) }
	line(fmt.Sprint("generation ", generation), "neighbours", "encoded", fmt.Sprint("generation ", generation+1))
	for y := range rows {
		spaced := func(stage Matrix) string { return strings.Trim(fmt.Sprintf("%d", stage[y]), "[]") }
		line(spaced(before), spaced(neighbours), spaced(encoded), spaced(rows))
	}
	fmt.Fprintf(w, "%sencoded: %s\n\n", &text, []string{
		board.Bits:   "bit 0 is the old state and bit 1 the new: 0 stays dead, 1 dies, 2 is born, 3 lives on",
		board.States: "0 stays dead, 1 lives on, 2 dies, 3 is born",
		board.Copy:   "nothing needs encoding, because the old states are read from a copy",
	}[options.Method])
	return nil
}
