package lesson

import (
	"fmt"
	"slices"
	"strings"
)

// A mistake is something that learners get wrong.
type mistake struct {
	key      string // for programs
	name     string
	cure     string
	variants []variant // the ways to make it, from the most common
}

// A variant is one way to make a mistake.
type variant struct {
	detail string // a sentence on what sets it apart, or nothing
	change func(*model)
}

func only(change func(*model)) []variant { return []variant{{change: change}} }

// mistakes lists those that a [model] can make, from the most common.
func (e Exercise) mistakes() []mistake {
	return []mistake{{
		"overwritten", "cells are overwritten before their neighbours have read them",
		"Keep the old state readable until every cell is decided: in a copy of each row, or in a spare bit.\n" +
			"Decode only after the last cell. 'life step --explain' shows how.",
		inBothOrders(variant{change: func(m *model) { m.visited = [2][2]int32{{0, 1}, {0, 1}} }}),
	}, {
		"encoded-misread", "encoded states are misread when neighbours are counted",
		"Count each neighbour by its old state, whatever code it holds now: a cell that dies was alive, and one that is born was not.",
		inBothOrders(misreadings()...),
	}, {
		"self-counted", "a cell is counted as its own neighbour", "Skip the offset (0, 0).",
		only(func(m *model) { m.weights[1][1] = 1 }),
	}, {
		"not-in-place", "the board is not changed at all",
		"Write into the rows that were passed in: to return a new board, or to give the parameter a new value, changes nothing\n" +
			"for the caller. In C++, take the board by reference. If you decode, keep the new state and not the old.",
		only(func(m *model) { m.visits[0] = func(int, int) (int, bool) { return 0, false } }),
	}, {
		"border-skipped", "the border is skipped", "Visit every cell, and check the bounds of each neighbour instead.",
		skippedBorders(),
	}, e.otherEdges(), {
		"negative-index", "only the top and left edges wrap",
		"In Python an index of -1 is the last item. Treat both ends of each index alike.",
		onAxes(e.edges(), negativeWraps),
	}, {
		"sizes-swapped", "the number of rows is taken for the number of columns, or the other way round",
		"A row's index is less than the length of the board, and a column's is less than the length of a row.",
		swappedSizes(),
	}, {
		"edge-uncounted", "cells on an edge are not counted as neighbours",
		"A bounds check is off by one. An index is inside if it is at least 0 and less than the length.",
		uncountedEdges(),
	}, {
		"clamped", "a neighbour beyond an edge is replaced by the nearest cell, which is then counted twice",
		"Do not move an index into the board with min and max; leave that neighbour out.",
		onAxes(e.edges(), clamped),
	}, {
		"wrong-neighbours", "the neighbours are not the eight cells around",
		"Take each offset from -1 to 1 in both directions, once, and leave out only (0, 0).",
		wrongNeighbours(),
	}, {
		"count-kept", "the count of neighbours goes on from one cell to the next", "Set the count to 0 inside the inner loop.",
		[]variant{
			{change: func(m *model) { m.keepsCount = func(int) bool { return true } }},
			{change: func(m *model) { m.keepsCount = func(x int) bool { return x > 0 } }},
		},
	}, {
		"rows-shared", "all the rows of the new board are one list",
		"[[0] * n] * m in Python, and fill in JavaScript, repeat one row. Make each row by itself.",
		[]variant{{change: func(m *model) { m.finish = lastRowEverywhere }}, {change: func(m *model) { m.finish = allRowsTogether }}},
	}, {
		"transposed", "the rows of the answer are its columns", "Index the board by row and then by column, everywhere.",
		only(func(m *model) { m.finish = transposed }),
	}}
}

// inBothOrders returns some variants, and then the same with the loops swapped.
func inBothOrders(variants ...variant) []variant {
	for _, v := range variants {
		variants = append(variants, variant{v.detail, func(m *model) {
			v.change(m)
			m.byColumns = true
		}})
	}
	return variants
}

// misreadings returns each common way to read a neighbour, with each common set of codes that it does not suit.
func misreadings() (variants []variant) {
	type codes struct{ lives, dies, born int32 }
	oneIf := func(condition bool) int32 {
		if condition {
			return 1
		}
		return 0
	}
	readers := []func(code int32) int32{
		func(code int32) int32 { return oneIf(code == 1) },
		func(code int32) int32 { return code },
		func(code int32) int32 { return oneIf(code != 0) },
		func(code int32) int32 { return oneIf(code > 0) },
		func(code int32) int32 { return code & 1 },
		func(code int32) int32 { return code >> 1 },
		func(code int32) int32 { return max(code, -code) },
	}
	known := []codes{{1, 1, 0}, {1, 0, 1}} // these are right, and the same as overwriting
	for _, c := range []codes{{1, 2, 3}, {3, 1, 2}, {1, -1, 2}, {1, 3, 2}, {1, 2, -1}, {1, -1, -2}, {1, -2, 2}, {2, 1, 3}, {11, 1, 10}} {
		for _, read := range readers {
			counts := codes{read(c.lives), read(c.dies), read(c.born)}
			if slices.Contains(known, counts) {
				continue
			}
			known = append(known, counts)
			variants = append(variants, variant{
				fmt.Sprintf("A neighbour that lives on counts as %d, one that dies as %d, and one that is born as %d. They should count as 1, 1 and 0.",
					counts.lives, counts.dies, counts.born),
				func(m *model) { m.visited = [2][2]int32{{0, counts.born}, {counts.dies, counts.lives}} },
			})
		}
	}
	return variants
}

// A trim leaves out some of the outermost rows and columns.
type trim struct {
	edges [2]edge
	names string
}

// trims lists them all, from those that treat rows and columns alike.
func trims() []trim {
	edges := []edge{withoutEnds, withoutFirst, withoutLast, bounded}
	ends := []string{"the first and the last ", "the first ", "the last ", ""}
	var alike, unlike []trim
	for i := range edges {
		for j := range edges {
			names := slices.DeleteFunc([]string{ends[i] + "row", ends[j] + "column"}, func(name string) bool { return !strings.Contains(name, " ") })
			switch t := (trim{[2]edge{edges[i], edges[j]}, strings.Join(names, ", and ")}); {
			case i != j:
				unlike = append(unlike, t)
			case len(names) > 0:
				alike = append(alike, t)
			}
		}
	}
	return append(alike, unlike...)
}

func skippedBorders() (variants []variant) {
	for _, t := range trims() {
		variants = append(variants,
			variant{"The old cells stay in " + t.names + ".", func(m *model) { m.visits = t.edges }},
			variant{"All cells end up dead in " + t.names + ".", func(m *model) { m.visits, m.clearsSkipped = t.edges, true }})
	}
	return variants
}

func uncountedEdges() (variants []variant) {
	for _, t := range trims() {
		variants = append(variants, variant{"The count misses " + t.names + ".", func(m *model) { m.edges = t.edges }})
	}
	return variants
}

// swappedSizes returns the variants that do not crash, as most of them do in most languages.
func swappedSizes() (variants []variant) {
	for _, axes := range [][2]bool{{true, true}, {false, true}, {true, false}} {
		for _, places := range [][2][2]bool{{axes, axes}, {{}, axes}, {axes, {}}} {
			for _, clears := range []bool{false, true} {
				variants = append(variants, variant{change: func(m *model) {
					m.visitsCrossed, m.checksCrossed, m.clearsSkipped = places[0], places[1], clears
				}})
			}
		}
	}
	return variants
}

// otherEdges is the mistake of taking a box for a torus, or a torus for a box.
func (e Exercise) otherEdges() mistake {
	if e.Wrap {
		return mistake{"not-wrapped", "the edges do not wrap", "Take each index as (i + n) % n.", onAxes(wrapped, bounded)}
	}
	return mistake{"wrapped", "the edges wrap around", "Cells outside the board are dead. If a torus is meant, 'life step' takes --wrap.", onAxes(bounded, wrapped)}
}

// onAxes returns the variants with a wrong edge for both indices, and for each alone.
func onAxes(right, wrong edge) (variants []variant) {
	details := []string{"", "That happens only to the index of the row.", "That happens only to the index of the column."}
	for i, edges := range [][2]edge{{wrong, wrong}, {wrong, right}, {right, wrong}} {
		for _, skipsItself := range []bool{false, true} {
			variants = append(variants, variant{details[i], func(m *model) { m.edges, m.skipsItself = edges, skipsItself }})
		}
	}
	return variants
}

func wrongNeighbours() []variant {
	counting := func(detail string, weights [3][3]int32) variant {
		return variant{detail, func(m *model) { m.weights = weights }}
	}
	variants := []variant{
		counting("The four diagonal neighbours are left out.", [3][3]int32{{0, 1, 0}, {1, 0, 1}, {0, 1, 0}}),
		counting("The offsets stop at 0, as those of range(-1, 1) do.", [3][3]int32{{1, 1, 0}, {1, 0, 0}, {0, 0, 0}}),
		counting("Only the diagonal neighbours are counted: an offset is skipped if either of its parts is 0.", [3][3]int32{{1, 0, 1}, {0, 0, 0}, {1, 0, 1}}),
		counting("The row below is left out.", [3][3]int32{{1, 1, 1}, {1, 0, 1}, {0, 0, 0}}),
		counting("The column to the right is left out.", [3][3]int32{{1, 1, 0}, {1, 0, 0}, {1, 1, 0}}),
		counting("An offset is skipped if its two parts are equal.", [3][3]int32{{0, 1, 1}, {1, 0, 1}, {1, 1, 0}}),
		counting("An offset is skipped if its two parts add up to 0.", [3][3]int32{{1, 1, 0}, {1, 0, 1}, {0, 1, 1}}),
	}
	// A list of offsets may lack one, or have another in its place.
	const middle = 4
	places := []string{"above left", "above", "above right", "to the left", "", "to the right", "below left", "below", "below right"}
	for missed := range 9 {
		for doubled := range 9 {
			if missed == middle || doubled == middle {
				continue
			}
			detail := "The neighbour " + places[missed] + " is left out"
			if doubled != missed {
				detail += ", and the one " + places[doubled] + " is counted twice"
			}
			variants = append(variants, variant{detail + ".", func(m *model) {
				m.weights[doubled/3][doubled%3] = 2
				m.weights[missed/3][missed%3] = 0
			}})
		}
	}
	return variants
}

// lastRowEverywhere is what is left in one shared row if every cell is written.
func lastRowEverywhere(g grid) grid { return slices.Repeat(g[len(g)-1:], len(g)) }

// allRowsTogether is what is left in one shared row if only the live cells are written.
func allRowsTogether(g grid) grid {
	row := make([]int32, len(g[0]))
	for _, cell := range g.live() {
		row[cell[1]] = 1
	}
	return slices.Repeat(grid{row}, len(g))
}

func transposed(g grid) grid {
	return newGrid(len(g[0]), len(g), func(y, x int) int32 { return g[x][y] })
}
