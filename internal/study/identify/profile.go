package identify

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/study/objects"
)

// A Profile is the figures of one period of an oscillator or a spaceship.
type Profile struct {
	Mod                          int64   // the first generation at which it recurs in any orientation; 0 on a grid with edges
	Heat                         float64 // the cells that change in a generation, on average
	Volatility                   float64 // the share of an oscillator's cells that change
	MinPopulation, MaxPopulation int64
	MinRule, MaxRule             string // the least and the greatest isotropic rule under which it does the same, if any
}

// The most cells in all phases together: live ones for a profile, and those of their boxes for an apgcode.
const maxProfileCells, maxCodeArea = 1 << 24, 1 << 26

// portray runs a world through one period, and fills in the apgcode and the profile, unless it is too large.
func (w *Watcher) portray(ctx context.Context, r *Result) error {
	period, population := field.AtMost(r.Period, maxProfileCells+1), field.AtMost(r.Population, maxProfileCells+1)
	if period*max(population, 16) > maxProfileCells {
		return nil
	}
	live, ok, err := w.list(w.world.Cells())
	if !ok {
		return err
	}
	turns := w.onPlane && w.rule.Isotropic()
	m := newMeasurer(live, turns)
	speller, area := objects.Speller{Turns: true, Area: math.Inf(1), Longest: math.MaxInt}, 0.0
	rules, hasRules := automaton.NewRange(w.rule)
	hasRules = hasRules && w.onPlane && r.Kind != StillLife
	for t := int64(1); t <= period; t++ {
		box := objects.Bounds(live)
		area += float64(box.W) * float64(box.H)
		if even := !w.world.Alternates() || !w.world.Inverted(); turns && even && area <= maxCodeArea {
			if err := w.hold(listedBytes*int64(len(live)) + box.W*box.H/2); err != nil { // a code is drawn, and then spelled
				return err
			}
			speller.Add(live)
		}
		if hasRules {
			for square := range w.finder(0).Squares(live) {
				rules.Add(square)
			}
		}
		if err := jump(ctx, w.world, measuring, 1); err != nil {
			return err
		}
		if live, ok, err = w.list(w.world.Cells()); !ok {
			return err
		}
		m.add(live, t, !w.world.Alternates() || t%2 == 0)
		if err := w.hold(listedBytes * int64(len(live)+len(m.rotor)/4)); err != nil {
			return err
		}
	}
	if code := speller.Code(period, r.Kind == Spaceship, population); area <= maxCodeArea && !strings.HasPrefix(code, "ov_") {
		r.Apgcode = code
	}
	if len(r.Objects) == 1 && r.Objects[0].Count == 1 {
		r.Name = r.Objects[0].Name
	}
	if r.Kind != StillLife {
		r.Profile = m.profile(period, r.Kind == Oscillator)
	}
	if hasRules {
		r.Profile.MinRule, r.Profile.MaxRule = rules.Ends()
	}
	return nil
}

// A measurer takes the phases of one period, and the first again.
type measurer struct {
	Profile
	images  [][]objects.Cell // the first phase, in each orientation
	before  []objects.Cell
	changes int64
	rotor   map[[2]int64]struct{} // the places that have changed
}

func newMeasurer(first []objects.Cell, turns bool) *measurer {
	m := &measurer{Profile: Profile{MinPopulation: math.MaxInt64}, before: slices.Clone(first), rotor: map[[2]int64]struct{}{}}
	for o := quad.Orientation(0); turns && o < quad.Orientations; o++ {
		image := slices.Clone(first)
		for i, c := range image {
			image[i].X, image[i].Y = quad.Orient(o, c.X, c.Y)
		}
		objects.Sort(image)
		m.images = append(m.images, image)
	}
	return m
}

// add takes the phase at some age. It is like the first if their backgrounds are.
func (m *measurer) add(phase []objects.Cell, age int64, like bool) {
	m.MinPopulation, m.MaxPopulation = min(m.MinPopulation, int64(len(phase))), max(m.MaxPopulation, int64(len(phase)))
	for _, image := range m.images {
		if _, _, same := objects.Shift(image, phase); same && like {
			m.Mod = cmp.Or(m.Mod, age)
		}
	}
	for c := range objects.Changes(m.before, phase) {
		m.changes++
		m.rotor[[2]int64{c.X, c.Y}] = struct{}{}
	}
	m.before = append(m.before[:0], phase...)
}

func (m *measurer) profile(period int64, oscillates bool) *Profile {
	p := m.Profile
	p.Heat = float64(m.changes) / float64(period)
	if oscillates && len(m.rotor) > 0 {
		cells := len(m.rotor)
		for _, c := range m.before {
			if _, changes := m.rotor[[2]int64{c.X, c.Y}]; !changes {
				cells++
			}
		}
		p.Volatility = float64(len(m.rotor)) / float64(cells)
	}
	return &p
}
