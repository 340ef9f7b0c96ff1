package identify

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/life/life/fate"
	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/study/objects"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

// The most cells in all phases together: live ones for a profile, and those of their boxes for an apgcode.
const maxProfileCells, maxCodeArea = 1 << 24, 1 << 26

// portray runs a world through one period, and fills in the apgcode and the profile, unless it is too large.
func (w *Watcher) portray(ctx context.Context, replay *world.World, id *fate.Identity) error {
	period, population := field.AtMost(id.Period, maxProfileCells+1), field.AtMost(id.Population, maxProfileCells+1)
	if period*max(population, 16) > maxProfileCells {
		return nil
	}
	live, ok, err := w.list(replay.Cells())
	if !ok {
		return err
	}
	m := newMeasurer(live, w.onPlane && w.rule.Isotropic())
	speller, area := w.finder.Speller, 0.0
	speller.MaxArea, speller.MaxLength = math.Inf(1), math.MaxInt
	rules, hasRules := automaton.NewRange(w.rule)
	hasRules = hasRules && w.onPlane && id.Kind != fate.StillLife
	for t := int64(1); t <= period; t++ {
		box := objects.Bounds(live)
		area += float64(box.W) * float64(box.H)
		if even := !replay.Alternates() || !replay.Inverted(); w.onPlane && even && area <= maxCodeArea {
			if err := w.hold(listedBytes*int64(len(live)) + box.W*box.H/2); err != nil { // a code is drawn, and then spelled
				return err
			}
			speller.Add(live)
		}
		if hasRules {
			for square := range w.finder.Squares(live) {
				rules.Add(square)
			}
		}
		if err := jump(ctx, replay, measuring, 1); err != nil {
			return err
		}
		if live, ok, err = w.list(replay.Cells()); !ok {
			return err
		}
		m.add(live, t, !replay.Alternates() || t%2 == 0)
		if err := w.hold(listedBytes * int64(len(live)+len(m.rotor)/4)); err != nil {
			return err
		}
	}
	if w.onPlane && area <= maxCodeArea {
		id.Apgcode = speller.Code(period, id.Kind == fate.Spaceship, population)
	}
	if len(id.Objects) == 1 && id.Objects[0].Count == 1 {
		id.Name = id.Objects[0].Name
	}
	if id.Kind != fate.StillLife {
		id.Profile = m.profile(period, id.Kind == fate.Oscillator)
	}
	if !hasRules {
		return nil
	}
	if least, greatest := rules.Ends(); least != "" {
		id.Profile.MinRule, id.Profile.MaxRule = rule.MustParse(least), rule.MustParse(greatest)
	}
	return nil
}

// A measurer takes the phases of one period, and the first again.
type measurer struct {
	fate.Profile
	images  [][]objects.Cell // the first phase, in each orientation
	before  []objects.Cell
	changes int64
	rotor   map[[2]int64]int64 // the places that have changed, and the age at which they last did
}

func newMeasurer(first []objects.Cell, turns bool) *measurer {
	m := &measurer{Profile: fate.Profile{MinPopulation: math.MaxInt64}, before: slices.Clone(first), rotor: map[[2]int64]int64{}}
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
	for _, c := range slices.Concat(objects.Minus(m.before, phase, 0, 0), objects.Minus(phase, m.before, 0, 0)) {
		if place := [2]int64{c.X, c.Y}; m.rotor[place] != age { // one that is alive in both phases is in both lists
			m.rotor[place] = age
			m.changes++
		}
	}
	m.before = append(m.before[:0], phase...)
}

func (m *measurer) profile(period int64, oscillates bool) *fate.Profile {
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
