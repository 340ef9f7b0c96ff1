// Package objects tells what lies in the ash of a pattern: which still lifes, oscillators and spaceships, by the names
// that Catagolue gives them.
//
// It works on plain lists of cells on the plane, in three steps.
//
//   - Grouping. All cells run together, and each hands a label down to its offspring. Labels that come into one
//     neighbourhood are joined, so what stays apart has evolved as if it were alone. A group that comes back to its own
//     cells, moved or not, is in an orbit. See find.go.
//   - Meeting. Orbits are known for all time, so it can be decided whether two will ever disturb each other. If none
//     will, the pattern has settled for good. See ash.go.
//   - Splitting. A group may be several objects that merely lie close. See split.go.
//
// What does not come back may be a gun or a puffer: see source.go, and growth.go for its name.
//
// Orbits are remembered by their shape, so the second block or glider costs a look-up.
package objects

import (
	"cmp"
	"context"
	"encoding/binary"
	"slices"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/sys/mem"
)

// A Finder finds objects under one rule. It keeps its memory between calls, and is for one goroutine.
type Finder struct {
	stepper
	isotropic, isLife bool
	hasWalls          bool // the rule is History or Super

	known      map[string]*orbit // by shape
	knownCells int
	key        []byte

	ash              Ash
	start, now, next []Cell
	chain            []int32 // for each cell of the start, the next of its group, or 0
	groups           []group // by least label
	sparks, parents  []int32
	shape, stepped   []Cell
}

// A group is cells that have met, as they are compared with those that they started as.
type group struct {
	period int64 // 0 until it has come back

	last   int32 // of its cells at the start
	cursor int32 // the one that the next cell should be, or one of the values below
	dx, dy int64
}

const matched, mismatched = -1, -2

// maxKnownCells bounds the memory of a Finder between calls.
const maxKnownCells = 1 << 18

// MaxOrbitCells bounds the cells of a group in all its phases, which are all kept. A maze can have many millions, and
// counts as not having come back.
const MaxOrbitCells = 1 << 19

// NewFinder returns a finder for a rule. Under one with B0, its cells are those that differ from the background.
func NewFinder(a automaton.Automaton) *Finder {
	f := &Finder{stepper: newStepper(a), isotropic: a.Isotropic(), known: map[string]*orbit{}}
	if m, ok := a.Annotated(); ok {
		a, f.hasWalls = m.Plain(), true
	}
	f.isLife = a.Family() == automaton.Conway()
	return f
}

// Find sorts the cells of some generation into groups that come back within maxPeriod generations, and the rest. It takes
// time for every cell in every generation, until all have come back. The result is good until the next call.
func (f *Finder) Find(ctx context.Context, cells []Cell, generation, maxPeriod int64) (*Ash, error) {
	f.begin(cells)
	a := &f.ash
	*a = Ash{Rest: a.Rest, finder: f, generation: generation, bodies: a.bodies}
	for until := int64(0); until >= 0; {
		if err := f.follow(ctx, until, maxPeriod); err != nil {
			return nil, err
		}
		f.collect()
		until = -1
		if a.watched < maxPeriod { // a glider on its way to a reflector has come back, and yet is part of an oscillator
			for c := range a.clashes(ctx, a.watched, maxPeriod) {
				until = max(c.age+1, 2*a.watched)
				break
			}
		}
	}
	return a, ctx.Err()
}

// begin makes a group of each cell.
func (f *Finder) begin(cells []Cell) {
	n := len(cells)
	f.start = append(f.start[:0], cells...)
	for i := range f.start {
		f.start[i].label = int32(i)
	}
	f.labels.reset(n)
	f.now, f.chain, f.groups = append(f.now[:0], f.start...), mem.Resized(f.chain, n), mem.Resized(f.groups, n)
	clear(f.groups)
	f.joined = true
}

// follow runs the cells up to some age, and on until all groups have come back or the limit has.
func (f *Finder) follow(ctx context.Context, until, limit int64) error {
	a := &f.ash
	for open := len(f.start) > 0; (open || a.watched < until) && a.watched < limit; {
		if err := ctx.Err(); err != nil {
			return err
		}
		f.now, f.next = f.step(f.next, f.now, a.generation+a.watched), f.now
		a.watched++
		if f.joined {
			f.rechain()
		}
		if f.alternates && a.watched%2 == 1 {
			open = true
			continue
		}
		open = f.compare(a.watched)
		if open && 2*a.watched >= limit && f.adoptSparks() {
			f.rechain()
			open = f.compare(a.watched)
		}
		if open && a.watched == limit {
			f.joinOpen()
			f.rechain()
			f.compare(a.watched)
		}
	}
	return nil
}

// joinOpen makes one group of all that have not come back. They may have together, if a spark went to the wrong parent.
func (f *Finder) joinOpen() {
	first := int32(-1)
	for _, c := range f.start {
		if f.groups[c.label].period == 0 {
			if first < 0 {
				first = c.label
			}
			f.labels.join(first, c.label)
		}
	}
}

// collect sorts the cells of the start into the bodies and the rest of the ash.
func (f *Finder) collect() {
	a := &f.ash
	a.Rest, a.bodies = a.Rest[:0], a.bodies[:0]
	for i := range int32(len(f.start)) {
		root := f.labels.find(i)
		g := &f.groups[root]
		if root == i && g.period > 0 {
			f.stepped = append(f.stepped[:0], f.start[i])
			for j := f.chain[i]; j != 0; j = f.chain[j] {
				f.stepped = append(f.stepped, f.start[j])
			}
			if int64(len(f.stepped))*g.period > MaxOrbitCells {
				g.period = 0
			} else {
				a.bodies = append(a.bodies, f.bodyOf(f.stepped, a.generation, g.period))
			}
		}
		if g.period == 0 {
			a.Rest = appendMoved(a.Rest, f.start[i:i+1], 0, 0)
		}
	}
}

// adoptSparks joins each group that has died to the nearest that lives and has not come back, and reports whether there
// was any. Many objects throw off sparks that never touch them again, and come back only with new ones.
func (f *Finder) adoptSparks() bool {
	const maxWork = 1 << 22 // beyond which this is chaos
	sparks, parents := f.sparks[:0], f.parents[:0]
	defer func() { f.sparks, f.parents = sparks, parents }()
	for i, c := range f.start {
		switch g := f.groups[c.label]; {
		case g.period != 0:
		case g.cursor != c.label:
			parents = append(parents, int32(i))
		case c.label == int32(i):
			sparks = append(sparks, c.label)
		}
	}
	if len(parents) == 0 || len(sparks) > maxWork/len(parents) {
		return false
	}
	for _, spark := range sparks {
		distance := func(i int32) int64 {
			dx, dy := f.start[i].X-f.start[spark].X, f.start[i].Y-f.start[spark].Y
			return max(dx, -dx) + max(dy, -dy)
		}
		f.labels.join(spark, slices.MinFunc(parents, func(i, j int32) int { return cmp.Compare(distance(i), distance(j)) }))
	}
	return len(sparks) > 0
}

// rechain links up the cells of each group as they were at the start. A group that has grown must come back anew.
func (f *Finder) rechain() {
	for i := range int32(len(f.start)) {
		root := f.labels.find(i)
		if f.start[i].label != root {
			f.start[i].label, f.groups[root].period = root, 0
		}
		g := &f.groups[root]
		if root != i {
			f.chain[g.last] = i
		}
		g.last, f.chain[i] = i, 0
	}
	f.joined = false
}

// compare notes the groups that are now as they were at the start, and reports whether any has never been.
func (f *Finder) compare(age int64) (open bool) {
	for i := range f.groups {
		f.groups[i].cursor = int32(i)
	}
	for i, c := range f.now {
		root := f.start[c.label].label
		f.now[i].label = root
		g := &f.groups[root]
		if g.cursor == root {
			g.dx, g.dy = c.X-f.start[root].X, c.Y-f.start[root].Y
		}
		switch {
		case g.cursor < 0 || !c.is(f.start[g.cursor], g.dx, g.dy):
			g.cursor = mismatched
		case g.cursor == g.last:
			g.cursor = matched
		default:
			g.cursor = f.chain[g.cursor]
		}
	}
	for i, c := range f.start {
		if g := &f.groups[i]; c.label == int32(i) && g.period == 0 {
			if g.cursor == matched && !f.flips(g.dx, g.dy) {
				g.period = age
			} else {
				open = true
			}
		}
	}
	return open
}

// bodyOf returns the body of cells that are known to come back after some generations.
func (f *Finder) bodyOf(cells []Cell, generation, period int64) body {
	x, y := cells[0].X, cells[0].Y
	if f.flips(x, y) {
		x--
	}
	f.shape = appendMoved(f.shape[:0], cells, -x, -y)
	return body{f.orbitOf(f.shape, generation, period), x, y}
}

// orbitOf returns the orbit of such cells, moved to the origin.
func (f *Finder) orbitOf(shape []Cell, generation, period int64) *orbit {
	if !f.alternates {
		generation = 0
	}
	f.key = append(f.key[:0], byte(generation&1))
	for _, c := range shape {
		f.key = append(binary.AppendVarint(binary.AppendVarint(f.key, c.X), c.Y), c.State)
	}
	if o := f.known[string(f.key)]; o != nil {
		return o
	}
	o := f.orbitThrough(f.phasesOf(shape, generation, period), generation)
	if f.knownCells += len(shape)*int(period) + 8; f.knownCells > maxKnownCells {
		clear(f.known)
		f.knownCells = 0
	} else {
		f.known[string(f.key)] = o
	}
	return o
}
