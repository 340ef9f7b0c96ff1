package objects

import (
	"cmp"
	"iter"
	"slices"

	"github.com/life/life/internal/field"
)

// A Cell is a live cell. A list of them is in reading order, unless its description says otherwise.
type Cell struct {
	X, Y  int64
	State uint8 // not 0

	label int32 // tells which cells it descends from
}

// Sort puts cells in reading order.
func Sort(cells []Cell) { slices.SortFunc(cells, compare) }

func compare(a, b Cell) int {
	if a.Y != b.Y {
		return cmp.Compare(a.Y, b.Y)
	}
	return cmp.Compare(a.X, b.X)
}

// StateAt returns the state of a place.
func StateAt(cells []Cell, x, y int64) uint8 {
	if i, ok := slices.BinarySearchFunc(cells, Cell{X: x, Y: y}, compare); ok {
		return cells[i].State
	}
	return 0
}

// is reports whether c is the other cell, moved by (dx, dy).
func (c Cell) is(other Cell, dx, dy int64) bool {
	return c.X == other.X+dx && c.Y == other.Y+dy && c.State == other.State
}

// Shift reports whether after is before, moved, and by how much.
func Shift(before, after []Cell) (dx, dy int64, same bool) {
	if len(before) == 0 || len(before) != len(after) {
		return 0, 0, len(before) == len(after)
	}
	dx, dy = after[0].X-before[0].X, after[0].Y-before[0].Y
	return dx, dy, slices.EqualFunc(after, before, func(a, b Cell) bool { return a.is(b, dx, dy) })
}

// appendMoved adds cells to list, moved by (dx, dy) and without their labels.
func appendMoved(list, cells []Cell, dx, dy int64) []Cell {
	for _, c := range cells {
		list = append(list, Cell{X: c.X + dx, Y: c.Y + dy, State: c.State})
	}
	return list
}

// Bounds returns the smallest rectangle around some cells.
func Bounds(cells []Cell) field.Rect {
	if len(cells) == 0 {
		return field.Rect{}
	}
	left, right, top := cells[0].X, cells[0].X, cells[0].Y
	for _, c := range cells {
		left, right = min(left, c.X), max(right, c.X)
	}
	return field.Rect{X: left, Y: top, W: right - left + 1, H: cells[len(cells)-1].Y - top + 1}
}

// AppendCells adds the live cells of a field that lie in a rectangle to a list.
func AppendCells(list []Cell, f field.Field, r field.Rect) []Cell {
	if f.Planes() > 1 {
		for run := range field.StateRuns(f, r.Window()) {
			for x := range run.Length {
				list = append(list, Cell{X: r.X + run.X + x, Y: r.Y + run.Y, State: run.State})
			}
		}
		return list
	}
	for span := range f.Scan(r.Window()) {
		for x := range span.Cells() {
			list = append(list, Cell{X: r.X + x, Y: r.Y + span.Y, State: 1})
		}
	}
	return list
}

// Spans yields cells in the form in which an engine takes them.
func Spans(cells []Cell) iter.Seq[field.Span] {
	return field.SpansOf(func(yield func(field.StateRun) bool) {
		for _, c := range cells {
			if !yield(field.StateRun{X: c.X, Y: c.Y, Length: 1, State: c.State}) {
				return
			}
		}
	})
}

// Minus returns the cells that are not among others, once those are moved by (dx, dy).
func Minus(cells, others []Cell, dx, dy int64) (left []Cell) {
	for _, c := range cells {
		for len(others) > 0 && compare(others[0], Cell{X: c.X - dx, Y: c.Y - dy}) < 0 {
			others = others[1:]
		}
		if len(others) == 0 || !c.is(others[0], dx, dy) {
			left = append(left, c)
		}
	}
	return left
}
