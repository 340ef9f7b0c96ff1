package objects

import (
	"context"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/format"
)

// name returns the object that is all of the orbit.
func (o *Orbit) name(ctx context.Context) Object {
	speller := o.finder.Speller
	for t := int64(0); t < o.Period && ctx.Err() == nil; t++ {
		if !o.finder.alternates || (o.parity+t)%2 == 0 {
			speller.Add(o.phase(t))
		}
	}
	code := speller.Code(o.Period, o.Moves(), int64(o.populations[0]))
	return Object{Code: code, DX: o.DX, DY: o.DY, MaxPopulation: int64(slices.Max(o.populations))}
}

// A turn is one orientation of a grid. It takes (x, y) to (xx·x + xy·y, yx·x + yy·y).
type turn struct{ xx, xy, yx, yy int64 }

func (t turn) of(c Cell) (x, y int64) { return t.xx*c.X + t.xy*c.Y, t.yx*c.X + t.yy*c.Y }

// turnsOf returns the orientations in which Catagolue takes an object of rule a to be the same: the eight of the square
// grid, the twelve of the hexagonal one, or else only the one that it has.
func turnsOf(a automaton.Automaton) (turns []turn) {
	var step turn
	switch {
	case a.Isotropic():
		step = turn{0, -1, 1, 0}
	case a.Hexagonal():
		step = turn{1, -1, 1, 0}
	default:
		return []turn{{1, 0, 0, 1}}
	}
	for t := step; len(turns) == 0 || t != step; {
		turns = append(turns, t, turn{t.yx, t.yy, t.xx, t.xy}) // and its reflection in the diagonal
		xx, yx := step.of(Cell{X: t.xx, Y: t.yx})
		xy, yy := step.of(Cell{X: t.xy, Y: t.yy})
		t = turn{xx, xy, yx, yy}
	}
	return turns
}

// A Speller finds the apgcode of an object: of all its phases and orientations, the shortest, and of those the first.
// With more than two states a code has a part for each bit of [format.ApgValue], with an underscore before each.
type Speller struct {
	MaxArea   float64 // a phase does not count if its box, with a border, has more cells
	MaxLength int     // nor if its description is longer

	values     *[automaton.MaxStates]uint16 // by state
	triangular bool
	turns      []turn
	best       string
}

// newSpeller returns a speller for rule a, with Catagolue's limits.
func newSpeller(a automaton.Automaton) Speller {
	values := new([automaton.MaxStates]uint16)
	for state := range a.States() {
		values[state] = format.ApgValue(a, uint8(state))
	}
	return Speller{MaxArea: 40_000, MaxLength: 1280, values: values, triangular: a.Triangular(), turns: turnsOf(a)}
}

// Add takes a phase into account. That takes a byte for every five cells of its box.
func (s *Speller) Add(phase []Cell) {
	const cellsPerLetter = 5 // at most
	r, longest := Bounds(phase), s.MaxLength
	if s.best != "" {
		longest = len(s.best)
	}
	if float64(r.W+2)*float64(r.H+2) > s.MaxArea || len(phase)/cellsPerLetter > longest {
		return
	}
	for _, t := range s.turns {
		code := s.spell(phase, t)
		if len(code) <= longest && (s.best == "" || len(code) < longest || code < s.best) {
			s.best, longest = code, len(code)
		}
	}
}

// spell describes a phase in one orientation.
func (s *Speller) spell(phase []Cell, t turn) string {
	left, top, right, bottom := int64(math.MaxInt64), int64(math.MaxInt64), int64(math.MinInt64), int64(math.MinInt64)
	var values uint16
	for _, c := range phase {
		x, y := t.of(c)
		left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
		values |= s.values[c.State]
	}
	if s.triangular { // a code starts at the origin, whose triangle must point the same way
		left -= (left + top) & 1
	}
	var parts []string
	for bit := range bits.Len16(values) {
		parts = append(parts, format.Wechsler(right-left+1, bottom-top+1, func(yield func(x, y int64) bool) {
			for _, c := range phase {
				x, y := t.of(c)
				if s.values[c.State]>>bit&1 != 0 && !yield(x-left, y-top) {
					return
				}
			}
		}))
	}
	return strings.Join(parts, "_")
}

// Code returns the apgcode. That of an object that was too large in all its phases starts with "ov_".
func (s *Speller) Code(period int64, moves bool, population int64) string {
	kind := KindCode(period, moves, population)
	if s.best == "" {
		return "ov_" + kind
	}
	return "x" + kind + "_" + s.best
}

// KindCode returns the part of an apgcode that tells the kind of object, such as s4, p2 or q4.
func KindCode(period int64, moves bool, population int64) string {
	switch {
	case moves:
		return fmt.Sprint("q", period)
	case period == 1:
		return fmt.Sprint("s", population)
	}
	return fmt.Sprint("p", period)
}
