package automaton

import (
	"fmt"
	"strings"

	"github.com/life/life/internal/sys/lazy"
)

// Our spellings of the rules that Catagolue has a name for.
var (
	ourCounts      = lazy.Regexp(`^B([\da-z-]*)/S([\da-z-]*)([HV]?)$`)
	ourGenerations = lazy.Regexp(`^([\da-z-]*)/([\da-z-]*)/(\d+)([HV]?)$`)
	ourStretches   = lazy.Regexp(`^R(\d+),C\d+,M1,S(\d+)\.\.(\d+),B(\d+)\.\.(\d+),NM$`)
	ourLists       = lazy.Regexp(`^R[2-5],C\d+,S[\d,-]*,B[\d,-]*$`)
)

// CatagolueName returns the rule as Catagolue spells it, such as b3s23 or g4b2s345. A rule that has no such spelling
// keeps its own, in which the case of the letters may matter.
func (a Automaton) CatagolueName() string {
	name, states := a.String(), ""
	if _, isFile := a.family.(filed); isFile {
		return name
	}
	if a.States() > 2 {
		states = fmt.Sprint("g", a.States())
	}
	if m := ourCounts().FindStringSubmatch(name); m != nil {
		return "b" + m[1] + "s" + m[2] + strings.ToLower(m[3])
	}
	if m := ourGenerations().FindStringSubmatch(name); m != nil {
		return states + "b" + m[2] + "s" + m[1] + strings.ToLower(m[4])
	}
	if m := ourStretches().FindStringSubmatch(name); m != nil {
		return fmt.Sprintf("%sr%sb%st%ss%st%s", states, m[1], m[4], m[5], m[2], m[3])
	}
	w, isWide := a.family.(Wide)
	if !isWide || a.B0() || !ourLists().MatchString(name) {
		return name
	}
	name = fmt.Sprintf("%sr%db%ss%s", states, w.radius, w.countsAsBits(false), w.countsAsBits(true))
	if w.Lives(true, w.uncounted()) {
		return name + "z"
	}
	return name
}

// countsAsBits returns the numbers of neighbours at which a live cell survives, or else at which a dead one is born.
// They are the bits of a hexadecimal number, whose lowest is for one neighbour.
func (w Wide) countsAsBits(alive bool) string {
	own := 0 // what the cell itself adds to the sum
	if alive {
		own = w.uncounted()
	}
	var digits strings.Builder
	for digit := w.radius*(w.radius+1) - 1; digit >= 0; digit-- {
		value := 0
		for bit := range 4 {
			if w.Lives(alive, own+4*digit+bit+1) {
				value |= 1 << bit
			}
		}
		fmt.Fprintf(&digits, "%x", value)
	}
	return digits.String()
}
