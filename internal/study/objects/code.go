package objects

import (
	"fmt"
	"math/bits"
	"strings"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/quad"
)

// Catagolue takes no code for a phase whose box, with a border, has more cells than this, and none that is longer.
const maxCodeArea, maxCodeLength = 5000, 1280

// name returns the object that is all of an orbit.
func (f *Finder) name(o *orbit) Object {
	speller := Speller{Turns: f.isotropic, Area: maxCodeArea, Longest: maxCodeLength}
	for t, phase := range o.phases[:o.period] {
		if !f.alternates || (o.parity+int64(t))%2 == 0 {
			speller.Add(phase)
		}
	}
	object := Object{Period: o.period, DX: o.dx, DY: o.dy}
	object.Code = speller.Code(o.period, o.moves(), int64(len(o.phases[0])))
	object.Name = f.Name(object.Code)
	return object
}

// Name returns the common name of an object under the finder's rule, or "".
func (f *Finder) Name(code string) string {
	const wallCode = "xs1_0_1_1" // one cell in state 6
	switch {
	case f.hasWalls && code == wallCode:
		return "wall"
	case f.isLife:
		return Name(code)
	}
	return ""
}

// A Speller finds the apgcode of an object: of all its phases and orientations, the shortest, and of those the first.
// With more than two states it spells each bit of the state, from the lowest, with an underscore before each.
type Speller struct {
	Turns   bool    // the rule lets the object be turned and reflected
	Area    float64 // a phase does not count if its box, with a border, has more cells
	Longest int     // nor if its description is longer

	best string
}

// Add takes a phase into account. That takes a byte for every five cells of its box.
func (s *Speller) Add(phase []Cell) {
	const cellsPerLetter = 5
	r := Bounds(phase)
	if float64(r.W+2)*float64(r.H+2) > s.Area || s.best != "" && len(phase) > cellsPerLetter*len(s.best) {
		return
	}
	var states uint8
	for _, c := range phase {
		states |= c.State
	}
	for o := range quad.Orientations {
		var layers []string
		for plane := range bits.Len8(states) {
			layers = append(layers, spell(phase, r, o, plane))
		}
		code := strings.Join(layers, "_")
		if len(code) <= s.Longest && (s.best == "" || len(code) < len(s.best) || len(code) == len(s.best) && code < s.best) {
			s.best = code
		}
		if !s.Turns {
			break
		}
	}
}

func spell(phase []Cell, r field.Rect, o quad.Orientation, plane int) string {
	x0, y0 := quad.Orient(o, r.X, r.Y)
	x1, y1 := quad.Orient(o, r.X+r.W-1, r.Y+r.H-1)
	left, top := min(x0, x1), min(y0, y1)
	return format.Wechsler(max(x0, x1)-left+1, max(y0, y1)-top+1, func(yield func(x, y int64) bool) {
		for _, c := range phase {
			if x, y := quad.Orient(o, c.X, c.Y); c.State>>plane&1 != 0 && !yield(x-left, y-top) {
				return
			}
		}
	})
}

// Code returns the apgcode. That of an object that was too large in all its phases starts with "ov_".
func (s *Speller) Code(period int64, moves bool, population int64) string {
	kind := fmt.Sprint("p", period)
	if moves {
		kind = fmt.Sprint("q", period)
	} else if period == 1 {
		kind = fmt.Sprint("s", population)
	}
	if s.best == "" {
		return "ov_" + kind
	}
	return "x" + kind + "_" + s.best
}
