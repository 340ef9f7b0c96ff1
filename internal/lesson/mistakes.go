package lesson

// A cellReader says whether a cell is alive, also beyond a board's edges.
type cellReader func(y, x int) bool

func deadOutside(rows Matrix) cellReader {
	return func(y, x int) bool { return 0 <= y && y < len(rows) && 0 <= x && x < len(rows[0]) && rows[y][x] == 1 }
}

func wrapped(rows Matrix) cellReader {
	height, width := len(rows), len(rows[0])
	return func(y, x int) bool { return rows[(y+height)%height][(x+width)%width] == 1 }
}

// negativeWrapped is what Python does with an index of -1.
func negativeWrapped(rows Matrix) cellReader {
	inside := wrapped(rows)
	return func(y, x int) bool { return y < len(rows) && x < len(rows[0]) && inside(y, x) }
}

func edges(wrap bool) func(Matrix) cellReader {
	if wrap {
		return wrapped
	}
	return deadOutside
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

// A mistake is a step as a learner may have written it. What is not set is done right.
type mistake struct {
	name, cure string
	inPlace    bool // neighbours are read from the board that is being written
	edges      func(Matrix) cellReader
	next       func(square) uint8 // for the inner cells
	border     func(square) uint8 // for the outermost
}

// mistakes lists the usual ones.
func (e Exercise) mistakes() []mistake {
	right := func(s square) uint8 { return e.Rule.Next(s) }
	unchanged := func(s square) uint8 { return s[1][1] }
	countingItself := func(s square) uint8 {
		for i := range 9 {
			if s[1][1] == 0 || s[i/3][i%3] == 0 { // a live cell sees one neighbour more
				s[i/3][i%3] |= s[1][1]
				return right(s)
			}
		}
		return 0 // no rule has a count of nine
	}
	const everyCell = "Visit every cell, and check the bounds of each neighbour instead."
	all := []mistake{
		{name: "cells are overwritten before their neighbours have read them", inPlace: true,
			cure: "Keep the old state readable until every cell is decided: in a copy, or in a spare bit. --explain shows how."},
		{name: "a cell is counted as its own neighbour", next: countingItself, border: countingItself, cure: "Skip the offset (0, 0)."},
		{name: "the border is skipped, and keeps its old cells", border: unchanged, cure: everyCell},
		{name: "the border is skipped, and left dead", border: func(square) uint8 { return 0 }, cure: everyCell},
		{name: "the board is not changed at all", next: unchanged, border: unchanged,
			cure: "Write into the rows that were passed in; giving the parameter a new value changes nothing for the caller."},
		{name: "only the top and left edges wrap", edges: negativeWrapped,
			cure: "In Python an index of -1 is the last item. Treat both ends of each index alike."},
	}
	if e.Wrap {
		all = append(all, mistake{name: "the edges do not wrap", edges: deadOutside, cure: "Take each index as (i + n) % n."})
	} else {
		all = append(all, mistake{name: "the edges wrap around", edges: wrapped, cure: "Cells outside the board are dead. If a torus is meant, add --wrap."})
	}
	for i := range all {
		m := &all[i]
		if m.edges == nil {
			m.edges = edges(e.Wrap)
		}
		if m.next == nil {
			m.next = right
		}
		if m.border == nil {
			m.border = right
		}
	}
	return all
}

// after returns what the mistake makes of a board.
func (m mistake) after(start Matrix, generations int64) Matrix {
	rows := cloned(start)
	for range generations {
		read := m.edges(rows)
		if !m.inPlace {
			read = m.edges(cloned(rows))
		}
		for y, row := range rows {
			for x := range row {
				next := m.next
				if y == 0 || x == 0 || y == len(rows)-1 || x == len(row)-1 {
					next = m.border
				}
				row[x] = next(squareAround(y, x, read))
			}
		}
	}
	return rows
}
