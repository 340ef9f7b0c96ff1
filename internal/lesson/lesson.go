// Package lesson helps learners with the textbook step: it shows the stages of a step, judges their own answers or
// their program, and names the mistake that gives them.
//
// A mistake is never guessed from the look of the wrong cells. Each is a [model] of a learner's loops with one part
// changed, and it is named only if that model gives exactly the learner's answer on every board.
package lesson

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/life/life/board"
	"github.com/life/life/internal/input"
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

// Solve writes each board after all the generations, in its own notation.
func (e Exercise) Solve(w io.Writer, boards iter.Seq2[input.Matrix, error]) error {
	out := bufio.NewWriter(w)
	for m, err := range boards {
		var right solution
		if err == nil {
			right, err = e.solve(m.Rows, false)
		}
		if err == nil {
			m.Rows = right.rows
			err = m.Write(out)
		}
		if err != nil {
			_ = out.Flush() // the boards before it were sound
			return err
		}
	}
	return out.Flush()
}

// A solution is a matrix after all the generations.
type solution struct {
	rows   Matrix
	before cellReader // the generation before, if that was asked for
}

// solve may change the matrix that it is given.
func (e Exercise) solve(rows Matrix, keepsBefore bool) (right solution, err error) {
	if e.OnPlane {
		return e.solveOnPlane(rows)
	}
	right.rows = rows
	for generation := int64(0); generation < e.Generations && err == nil; generation++ {
		if keepsBefore && generation == e.Generations-1 {
			right.before = gridOf(rows).reader(e.edges())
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
