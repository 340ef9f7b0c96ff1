package objects

import (
	"context"
	"encoding/binary"

	"github.com/life/life/internal/field"
)

// An Orbit is all that some cells will ever do alone: they come back after a period, perhaps in another place.
type Orbit struct {
	Period int64
	DX, DY int64 // the move in one period

	finder      *Finder
	parity      int64    // of the generation of the first phase, where that matters
	phases      [][]Cell // from the first on; a large orbit keeps only some
	populations []int32  // of all phases
	course      Course   // from generation 0
	objects     []Object // nil until they are asked for

	// The last phase that was asked for beyond those that are kept. The next is one step away.
	latest      []Cell
	latestPhase int64
}

const (
	maxKeptCells  = 1 << 16 // in the phases of an orbit, unless the first alone has more
	maxKnownCells = 1 << 18 // in all that a finder remembers
)

// phase returns the cells at generation t of the first period. They must not be changed.
func (o *Orbit) phase(t int64) []Cell {
	last := int64(len(o.phases) - 1)
	if t <= last {
		return o.phases[t]
	}
	if o.latest == nil || t < o.latestPhase {
		o.latest, o.latestPhase = o.phases[last], last
	}
	for ; o.latestPhase < t; o.latestPhase++ {
		o.latest = o.finder.step(make([]Cell, 0, o.populations[o.latestPhase+1]), o.latest, o.parity+o.latestPhase, nil)
	}
	return o.latest
}

// Moves reports whether the orbit is that of a spaceship, or of several.
func (o *Orbit) Moves() bool { return o.DX != 0 || o.DY != 0 }

// A Body is an orbit in some place.
type Body struct {
	*Orbit
	Course
}

// lap returns the phase of the body at any generation, before or after it was found, and how far that must be moved.
func (b *Body) lap(generation int64) (phase, dx, dy int64) {
	age := generation - b.since
	phase = (age%b.Period + b.Period) % b.Period
	laps := (age - phase) / b.Period
	return phase, b.x + laps*b.DX, b.y + laps*b.DY
}

// AppendAt adds the cells that the body has at some generation to list.
func (b *Body) AppendAt(list []Cell, generation int64) []Cell {
	phase, dx, dy := b.lap(generation)
	return appendMoved(list, b.phase(phase), dx, dy)
}

// A memo is what a finder remembers of a shape: its orbit, or else that it has no period up to some.
type memo struct {
	orbit     *Orbit
	maxPeriod int64
}

// Body returns the body of the cells of some generation, if they come back as a whole within maxPeriod generations.
func (f *Finder) Body(ctx context.Context, cells []Cell, generation, maxPeriod int64) (b Body, ok bool) {
	x, y := cells[0].X, cells[0].Y
	if f.flips(x, y) {
		x--
	}
	var parity int64
	if f.alternates {
		parity = generation & 1
	}
	f.key = append(f.key[:0], byte(parity))
	for _, c := range cells {
		f.key = append(binary.AppendVarint(binary.AppendVarint(f.key, c.X-x), c.Y-y), c.State)
	}
	m := f.known[string(f.key)]
	if m.orbit == nil && m.maxPeriod < maxPeriod {
		m = memo{f.trace(ctx, appendMoved(nil, cells, -x, -y), parity, maxPeriod), maxPeriod}
		if ctx.Err() != nil {
			return Body{}, false
		}
		f.remember(m)
	}
	if m.orbit == nil || m.orbit.Period > maxPeriod {
		return Body{}, false
	}
	b = Body{m.orbit, m.orbit.course}
	b.x, b.y, b.since = x, y, generation
	return b, true
}

// remember keeps m under the finder's key. If that is too much, it forgets everything instead.
func (f *Finder) remember(m memo) {
	const overhead = 8 // of an entry, in cells
	f.knownCells += overhead + len(f.key)/8
	if m.orbit != nil {
		f.knownCells += len(m.orbit.phases)*(len(m.orbit.phases[0])+1) + len(m.orbit.populations)/4
	}
	f.known[string(f.key)] = m
	if f.knownCells > maxKnownCells {
		clear(f.known)
		f.knownCells = 0
	}
}

// trace steps a shape until it comes back, and returns its orbit. It returns nil if that takes over maxPeriod steps.
func (f *Finder) trace(ctx context.Context, shape []Cell, parity, maxPeriod int64) *Orbit {
	o := &Orbit{finder: f, parity: parity}
	for now, cells := shape, 0; o.Period < maxPeriod && len(now) > 0 && ctx.Err() == nil; {
		cells += len(now)
		if o.Period == 0 || cells <= maxKeptCells {
			o.phases = append(o.phases, now)
		}
		o.populations = append(o.populations, int32(len(now)))
		now = f.step(make([]Cell, 0, len(now)+len(now)/4), now, parity+o.Period, nil)
		o.Period++

		dx, dy, same := Shift(shape, now)
		if !same || f.flips(dx, dy) || f.alternates && o.Period%2 == 1 {
			continue
		}
		o.DX, o.DY = dx, dy
		o.course = CourseOf(field.Rect{W: 1, H: 1}, 0, dx, dy, o.Period) // the first cell is at the origin, or next to it
		for t := int64(0); t < o.Period && ctx.Err() == nil; t++ {
			o.course.include(Bounds(o.phase(t)), t)
		}
		return o
	}
	return nil
}

// lcm returns the least common multiple of two periods.
func lcm(a, b int64) int64 { return a / field.GCD(a, b) * b }
