package objects

import (
	"cmp"
	"iter"
	"slices"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/sys/mem"
)

// A Cell is a live cell. Lists of them are in reading order, unless they say otherwise.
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

// is reports whether c is another cell, moved.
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

// appendMoved adds cells to a list, moved.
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

// sets are sets of labels that can be joined. Each label points to a smaller one of its set, and the least to itself.
type sets []int32

// reset makes n sets of one label each.
func (s *sets) reset(n int) {
	*s = mem.Resized(*s, n)
	for i := range *s {
		(*s)[i] = int32(i)
	}
}

// find returns the least label of a set.
func (s sets) find(label int32) int32 {
	for s[label] != label {
		s[label] = s[s[label]]
		label = s[label]
	}
	return label
}

// join reports whether two labels were in different sets, as they no longer are.
func (s sets) join(a, b int32) bool {
	if a == b {
		return false
	}
	a, b = s.find(a), s.find(b)
	s[max(a, b)] = min(a, b)
	return a != b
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

// Changes yields a cell for each place whose state differs between two lists.
func Changes(before, after []Cell) iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for len(before)+len(after) > 0 {
			var c Cell
			changed := true
			switch {
			case len(after) == 0 || len(before) > 0 && compare(before[0], after[0]) < 0:
				c, before = before[0], before[1:]
			case len(before) == 0 || compare(before[0], after[0]) > 0:
				c, after = after[0], after[1:]
			default:
				c, changed, before, after = after[0], before[0].State != after[0].State, before[1:], after[1:]
			}
			if changed && !yield(c) {
				return
			}
		}
	}
}
