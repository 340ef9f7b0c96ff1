package objects

import (
	"context"
	"math"
	"slices"
)

// Cells are split into the most parts that each evolve alone as they do together.
//
// Cells that touch, in one generation or in two that follow each other, stay together as an island. Islands can then
// matter to each other in one way only: a dead place between them, a strait, would be born beside one alone. If so,
// that one needs another of those around the strait. Mostly there is just one other; where there is a choice, each is
// tried.

// An Object is a still life, an oscillator or a spaceship that cannot be split. It holds no memory of its [Finder].
type Object struct {
	Code          string // its apgcode
	DX, DY        int64  // the move in one period
	MaxPopulation int64
}

// MaxSplitWork bounds a population times its period. A maze can have many millions, and counts as one object.
const MaxSplitWork = 1 << 23

// Objects returns the objects that the orbit consists of.
func (o *Orbit) Objects(ctx context.Context) []Object {
	if o.objects != nil {
		return o.objects
	}
	if population := int64(o.populations[0]); population*o.Period > MaxSplitWork {
		return []Object{{"ov_" + KindCode(o.Period, o.Moves(), population), o.DX, o.DY, population}}
	}
	var objects []Object
	parts := o.finder.parts(ctx, o.phases[0], o.parity, o.Period, true)
	for _, part := range parts {
		if len(parts) == 1 {
			objects = append(objects, o.name(ctx))
		} else if b, ok := o.finder.Body(ctx, part, o.parity, o.Period); ok { // only the context can make it fail
			objects = append(objects, b.Objects(ctx)...)
		}
	}
	if ctx.Err() == nil {
		o.objects = objects
	}
	return objects
}

// A strait is a dead place that stays dead, with the cells around it, which are of several islands.
type strait struct {
	at         Cell
	around     []Cell
	generation int64
}

// A splitter searches for the fewest joins of islands after which each part can be alone.
type splitter struct {
	*Finder
	straits []strait
	work    int // straits that may still be looked at
	best    sets
	joins   int // that best took
	part    []Cell
	labels  []int32
}

// parts divides the cells of some generation into the most parts that evolve alone for a number of generations.
// If comesBack is set, the cells are the same again by then, and so must each part be.
func (f *Finder) parts(ctx context.Context, cells []Cell, generation, generations int64, comesBack bool) [][]Cell {
	var islands sets
	var next, meetings, around []Cell
	start, count, s := islands.label(cells), len(cells), splitter{Finder: f}
	now := slices.Clone(start)
	join := func(a, b int32) {
		if islands.join(a, b) {
			count--
		}
	}
	for t := generation; t < generation+generations && count > 1 && ctx.Err() == nil; t++ {
		meetings = meetings[:0]
		next = f.step(next, now, t, func(_, _ int32, near Cell) { meetings = append(meetings, near) })
		done := Cell{Y: math.MinInt64} // the last place that was looked at
		for i := range 3 * len(meetings) {
			at := Cell{X: meetings[i/3].X + int64(i%3) - 1, Y: meetings[i/3].Y}
			if compare(at, done) <= 0 {
				continue
			}
			done = at
			around = f.around(around[:0], now, at)
			here := strait{at, around, t}
			present := s.present(here, islands)
			if len(present) < 2 {
				continue
			}
			// Two islands need each other or do not. Only with more is there a choice, to be made when all is known.
			isAlive := StateAt(around, at.X, at.Y) != 0 || f.stateAfter(at, around, t) != 0
			if isAlive || len(present) == 2 && s.needy(here, islands, present) >= 0 {
				for _, island := range present {
					join(present[0], island)
				}
			} else if len(present) > 2 {
				s.straits = append(s.straits, strait{at, slices.Clone(around), t})
			}
		}
		now, next = islands.relabel(next), now
	}
	for i := 0; comesBack && count > 1 && ctx.Err() == nil && i < len(now); i++ {
		join(int32(i), now[i].label)
	}

	// A large group with many choices must not take for ever. The best split so far is then taken.
	s.work = 1<<22 + 16*(len(s.straits)+len(cells))
	s.best, s.joins = make(sets, len(cells)), count-1
	s.search(islands, 0)
	return s.best.divide(start)
}

// search goes on joining parts until each can be alone, and keeps the way with the fewest joins.
func (s *splitter) search(parts sets, joins int) {
	var needy int32
	var choices []int32
	for before := -1; before < joins; {
		s.work -= len(s.straits) + len(parts)
		if s.work < 0 || joins >= s.joins {
			return
		}
		before, choices = joins, nil
		for _, strait := range s.straits {
			present := s.present(strait, parts)
			if i := s.needy(strait, parts, present); i >= 0 && len(present) == 2 {
				parts.join(present[0], present[1])
				joins++
			} else if i >= 0 {
				needy, choices = present[i], slices.Concat(present[:i], present[i+1:])
			}
		}
	}
	if choices == nil {
		s.best, s.joins = parts, joins
	}
	for _, other := range choices {
		joined := slices.Clone(parts)
		joined.join(needy, other)
		s.search(joined, joins+1)
	}
}

// present returns the parts that have cells around a strait. They are good until the next call.
func (s *splitter) present(strait strait, parts sets) []int32 {
	s.labels = s.labels[:0]
	for _, c := range strait.around {
		if part := parts.find(c.label); !slices.Contains(s.labels, part) {
			s.labels = append(s.labels, part)
		}
	}
	return s.labels
}

// needy returns the index of one of the present parts beside which alone a strait would be born, or −1.
func (s *splitter) needy(strait strait, parts sets, present []int32) int {
	return slices.IndexFunc(present, func(part int32) bool {
		s.part = slices.DeleteFunc(append(s.part[:0], strait.around...), func(c Cell) bool { return parts.find(c.label) != part })
		return s.stateAfter(strait.at, s.part, strait.generation) != 0
	})
}
