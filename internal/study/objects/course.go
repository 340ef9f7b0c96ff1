package objects

import (
	"math"

	"github.com/life/life/internal/field"
)

// A Course is a box that moves at a steady speed. Whether two things can ever meet is decided by their courses.
type Course struct {
	x, y, since int64      // a place and a generation, from which all else is measured
	low, high   [2]float64 // the first and the last column and row at that generation
	speed       [2]float64 // in cells a generation
}

// Never is later than any generation at which two courses are told apart. Beyond it, floats are too coarse.
const Never = 1 << 62

// CourseOf returns the course of a box that is r at some generation, and moves by (dx, dy) in each period.
func CourseOf(r field.Rect, generation, dx, dy, period int64) Course {
	return Course{
		x: r.X, y: r.Y, since: generation,
		high:  [2]float64{float64(r.W - 1), float64(r.H - 1)},
		speed: [2]float64{float64(dx) / float64(period), float64(dy) / float64(period)},
	}
}

// include widens the course, so that it holds r at some generation.
func (c *Course) include(r field.Rect, generation int64) {
	for axis, ends := range [2][2]int64{{r.X - c.x, r.W}, {r.Y - c.y, r.H}} {
		first := float64(ends[0]) - c.travel(axis, generation)
		c.low[axis] = min(c.low[axis], first)
		c.high[axis] = max(c.high[axis], first+float64(ends[1]-1))
	}
}

// travel returns how far the box has moved along an axis by some generation.
func (c *Course) travel(axis int, generation int64) float64 {
	return c.speed[axis] * float64(generation-c.since)
}

// rounding is more than the error in a sum of small floats, and less than any true gap between a box and a cell.
const rounding = 0.001

// Sweep returns the cells that the box covers from generation first to last.
func (c *Course) Sweep(first, last int64) field.Rect {
	var low, high [2]int64
	for axis := range low {
		one, other := c.travel(axis, first), c.travel(axis, last)
		if other < one {
			one, other = other, one
		}
		low[axis] = int64(math.Ceil(c.low[axis] + one - rounding))
		high[axis] = int64(math.Floor(c.high[axis] + other + rounding))
	}
	return field.Rect{X: c.x + low[0], Y: c.y + low[1], W: high[0] - low[0] + 1, H: high[1] - low[1] + 1}
}

// Near returns the generations, from first on, at which the two boxes are within a distance. If there are none, it
// reports false. Either generation may be [Never].
func (c *Course) Near(other *Course, distance, first int64) (from, until int64, ok bool) {
	enter, leave := 0.0, math.Inf(1)
	for axis, apart := range [2]int64{other.x - c.x, other.y - c.y} {
		own, others := c.travel(axis, first), other.travel(axis, first)
		slack := float64(distance) + rounding + 1e-14*(math.Abs(float64(apart))+math.Abs(own)+math.Abs(others))
		// The boxes are near while c has gained from least to most on the other.
		ahead := float64(apart) + others - own
		least, most := ahead+other.low[axis]-c.high[axis]-slack, ahead+other.high[axis]-c.low[axis]+slack
		switch speed := c.speed[axis] - other.speed[axis]; {
		case speed > 0:
			enter, leave = max(enter, least/speed), min(leave, most/speed)
		case speed < 0:
			enter, leave = max(enter, most/speed), min(leave, least/speed)
		case least > 0 || most < 0:
			return 0, 0, false
		}
	}
	after := func(generations float64) int64 {
		if generations >= 1<<52 {
			return Never
		}
		return first + int64(generations)
	}
	return after(math.Ceil(enter)), after(leave), math.Ceil(enter) <= leave
}
