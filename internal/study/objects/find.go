// Package objects tells what lies in the ash of a pattern: which still lifes, oscillators and spaceships, by the names
// that Catagolue gives them. It holds the proof that a pattern has settled.
//
// It works on plain lists of cells on the plane, in three steps.
//
//   - Grouping. All cells run together, and each hands a label down to its offspring. Labels that come into one
//     neighbourhood are joined, so what stays apart has evolved as if it were alone. A group that comes back to its own
//     cells, moved or not, is in an orbit. See find.go and orbit.go.
//   - Meeting. An orbit is known for all time, and a box that moves at a steady speed always holds it. Two orbits are
//     stepped together only while their boxes are near. If none disturbs another, the pattern has settled for good.
//     See course.go and ash.go.
//   - Splitting. A group may be several objects that merely lie close. See split.go, and code.go for their names.
//
// What does not come back may be a gun or a puffer: see source.go, and growth.go for its name.
//
// Orbits are remembered by their shape, so the second block or glider costs a look-up.
//
// A function that takes a context stops early when that ends. Its result is then worthless, so a caller asks the
// context for its error before it keeps one.
package objects

import (
	"context"
	"slices"

	"github.com/life/life/internal/automaton"
)

// A Finder finds objects under one rule. It keeps its memory between calls, and is for one goroutine.
type Finder struct {
	stepper
	Speller Speller // for its rule. A copy of it starts on another object

	known      map[string]memo // by shape
	knownCells int
	key        []byte

	shape, stepped []Cell
}

// NewFinder returns a finder for rule a. Under one with B0, its cells are those that differ from the background.
func NewFinder(a automaton.Automaton) *Finder {
	return &Finder{stepper: newStepper(a), Speller: newSpeller(a), known: map[string]memo{}}
}

// Find sorts the cells of some generation into groups that come back within maxPeriod generations, and the rest.
// It watches all cells for longer and longer, until all have come back.
func (f *Finder) Find(ctx context.Context, cells []Cell, generation, maxPeriod int64) *Ash {
	const firstWindow, maxSparky = 4, 1 << 12 // generations; cells
	a := &Ash{finder: f, generation: generation}
	var groups sets
	start := groups.label(cells)
	now := slices.Clone(start)
	for window := min(firstWindow, maxPeriod); ; window = min(4*window, maxPeriod) {
		for ; a.watched < window && ctx.Err() == nil; a.watched++ {
			f.stepped = f.step(f.stepped, now, generation+a.watched, func(one, other int32, _ Cell) { groups.join(one, other) })
			now, f.stepped = groups.relabel(f.stepped), now
		}
		a.bodies, a.Rest = a.bodies[:0], start
		a.takeBodies(ctx, groups)
		// Many objects throw off sparks that never touch them again, and come back only with new ones. So groups that lie
		// close are tried together, and then those that lie further apart.
		together := slices.Clone(groups)
		for sideLog2 := 2; sideLog2 <= 5 && len(a.Rest) > 0; sideLog2 += 3 {
			for _, cluster := range clusters(a.Rest, sideLog2) {
				for i := 0; i < len(cluster) && len(cluster) <= maxSparky; i++ {
					together.join(a.Rest[cluster[0].label].label, a.Rest[cluster[i].label].label)
				}
			}
			a.takeBodies(ctx, together)
		}
		isDone := window == maxPeriod || ctx.Err() != nil
		if !isDone && len(a.Rest) == 0 { // a glider on its way to a reflector has come back, and yet it is part of an oscillator
			_, isDisturbed := a.Disturbance(ctx, generation+window, generation+maxPeriod)
			isDone = !isDisturbed
		}
		if isDone {
			a.Rest = appendMoved(nil, a.Rest, 0, 0)
			return a
		}
	}
}

// takeBodies moves each group of the rest that comes back by itself to the bodies.
func (a *Ash) takeBodies(ctx context.Context, groups sets) {
	all := groups.divide(a.Rest)
	a.Rest = nil
	for _, group := range all {
		if b, ok := a.finder.Body(ctx, group, a.generation, a.watched); ok {
			a.bodies = append(a.bodies, b)
		} else {
			a.Rest = append(a.Rest, group...)
		}
	}
	Sort(a.Rest)
}
