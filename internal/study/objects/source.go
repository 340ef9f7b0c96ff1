package objects

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/life/life/internal/field"
)

// A gun or a puffer, a source, is known by comparing two generations that are a period apart. Once the later one is
// moved back by the source's move, nearly all cells are the same in both: the source, and each stream of what it makes.
//
//	before   gun ·  ·  ·         ▪          The streams differ only at their far ends, where the
//	after    gun ·  ·  ·  ·      ▪          objects are oldest. For a puffer, so does any debris
//	differs               ·                 that it has left behind, since that does not move with it.
//
// If all that differs is objects which nothing will ever meet, then the common cells do in the next period what they
// did in this one, and so on for ever. The objects that the later generation has more are the product.

// A Difference is the objects by which two generations differ that are a period apart.
type Difference struct {
	Period, DX, DY int64
	Before, After  *Ash // the objects that only the one or the other has

	whole *Ash // all of the earlier generation
}

// ShortWindow is enough generations for the commonest objects to come back.
const ShortWindow = 16

// Compare returns the difference between cells, whose ash is a, and the cells that they are after a period. It returns
// nil if more differs than some objects, as far as it can tell with about maxWork.
func (a *Ash) Compare(ctx context.Context, cells, later []Cell, period, maxWork int64) *Difference {
	f, d := a.finder, &Difference{Period: period, whole: a}
	ok := true
	if len(Minus(a.Rest, later, 0, 0)) > 0 {
		d.DX, d.DY, ok = drift(a.Rest, f.Find(ctx, later, a.generation+period, a.watched).Rest)
	} else if len(a.Rest) == 0 && 2*len(Minus(cells, later, 0, 0)) > len(cells) { // between its reactions, a rake is only ships
		d.DX, d.DY, _ = drift(cells, later)
	}
	if !ok || f.flips(d.DX, d.DY) {
		return nil
	}
	// An object that differs may have some cells in common with another of the other generation, which then differs too.
	const maxRounds = 8
	laterCommon := later
	for range maxRounds {
		d.Before = f.cover(ctx, cells, Minus(cells, laterCommon, -d.DX, -d.DY), a.generation, maxWork)
		if d.Before == nil {
			return nil
		}
		common := Minus(cells, d.Before.At(nil, a.generation), 0, 0)
		d.After = f.cover(ctx, later, Minus(later, common, d.DX, d.DY), a.generation+period, maxWork)
		if d.After == nil {
			return nil
		}
		laterCommon = Minus(later, d.After.At(nil, a.generation+period), 0, 0)
		if len(laterCommon) == len(common) {
			return d
		}
	}
	return nil
}

// drift returns the move that takes most of before to after, if there is one. Some of the cells may be in a trail that
// gets longer, so it tries the move of the outermost cell on each side.
func drift(before, after []Cell) (dx, dy int64, ok bool) {
	if len(after) == 0 {
		return 0, 0, false
	}
	byColumn := func(a, b Cell) int { return compare(Cell{X: a.Y, Y: a.X}, Cell{X: b.Y, Y: b.X}) }
	outermost := func(cells []Cell) [4]Cell {
		return [4]Cell{cells[0], cells[len(cells)-1], slices.MinFunc(cells, byColumn), slices.MaxFunc(cells, byColumn)}
	}
	from, to := outermost(before), outermost(after)
	fewest := len(before) / 2 // cells that the move leaves over
	for side := range from {
		x, y := to[side].X-from[side].X, to[side].Y-from[side].Y
		if left := len(Minus(before, after, -x, -y)); left <= fewest {
			dx, dy, ok, fewest = x, y, true, left
		}
	}
	return dx, dy, ok
}

// cover returns the objects, among the cells of some generation, that hold the wanted ones. It returns nil if not all
// of those come back. It looks only near them, and at first only for a short time.
func (f *Finder) cover(ctx context.Context, cells, wanted []Cell, generation, maxWork int64) *Ash {
	const maxWindow = 256
	var covering *Ash
	var missing int
	isWanted := func(c Cell) bool { return StateAt(wanted, c.X, c.Y) != 0 }
	affords := func(cells []Cell, generations int64) bool { return f.Work(int64(len(cells)))*generations <= maxWork }
	take := func(parts [][]Cell, maxPeriod int64) {
		for _, part := range parts {
			held := len(slices.DeleteFunc(slices.Clone(part), func(c Cell) bool { return !isWanted(c) }))
			if held == 0 {
				continue
			}
			if b, ok := f.Body(ctx, part, generation, maxPeriod); ok {
				covering.bodies, missing = append(covering.bodies, b), missing-held
			}
		}
	}
	for window := int64(ShortWindow); ; window *= 4 {
		covering, missing = &Ash{finder: f, generation: generation}, len(wanted)
		// The cells at the rim are cut from their neighbours. What goes wrong there must not reach the wanted ones.
		near := surroundings(cells, wanted, bits.Len64(uint64(window*f.reach)))
		if window > maxWindow || !affords(near, window) || !affords(wanted, 4*ShortWindow) {
			break
		}
		// A group may hold more than is wanted. So may the rest, as when a blinker is still beside its puffer.
		found := f.Find(ctx, near, generation, window)
		for _, b := range found.bodies {
			if group := b.AppendAt(nil, generation); slices.ContainsFunc(group, isWanted) {
				take(f.parts(ctx, group, generation, b.Period, true), b.Period)
			}
		}
		if missing > 0 && affords(found.Rest, 16*window) {
			take(f.parts(ctx, found.Rest, generation, window, false), window)
		}
		if missing == 0 {
			return covering
		}
	}
	// Ships that follow each other closely can mingle their sparks, so that no grouping finds the first.
	if affords(wanted, 4*maxWindow) {
		take(Sites(wanted), maxWindow)
	}
	// Anything else that only the wanted cells make may be a mere part, as a tub is of a barge.
	if missing > 0 || slices.ContainsFunc(covering.bodies, func(b Body) bool { return !b.Moves() || b.Period <= ShortWindow }) {
		return nil
	}
	return covering
}

// Holds reports whether two generations still differ by just the same objects, some generations after those that were
// compared.
func (d *Difference) Holds(cells, later []Cell, elapsed int64) bool {
	without := func(cells []Cell, a *Ash) ([]Cell, bool) {
		objects := a.At(nil, a.generation+elapsed)
		common := Minus(cells, objects, 0, 0)
		return common, len(common)+len(objects) == len(cells)
	}
	common, hasBefore := without(cells, d.Before)
	laterCommon, hasAfter := without(later, d.After)
	dx, dy, same := Shift(common, laterCommon)
	return hasBefore && hasAfter && same && dx == d.DX && dy == d.DY
}

// Code returns the [LinearCode] of the source, given the populations of one period from the earlier generation on.
func (d *Difference) Code(populations []int64) string {
	bystanders, generation := d.Bystanders(), d.whole.generation
	for t := range int64(3 * MaxRhythm) {
		populations = append(populations, populations[t]+d.After.PopulationAt(generation+t+d.Period)-d.Before.PopulationAt(generation+t))
		populations[t] -= bystanders.PopulationAt(generation + t)
	}
	return LinearCode(populations[:3*MaxRhythm])
}

// course returns the course of a box that is r in the earlier generation, and moves with the source.
func (d *Difference) course(r field.Rect) Course {
	return CourseOf(r, d.whole.generation, d.DX, d.DY, d.Period)
}

// Bystanders returns the objects that move with the source, but come back with another period.
// If the source needs one, as a gun needs its filter, its own period is longer.
func (d *Difference) Bystanders() *Ash {
	source, bystanders := d.course(field.Rect{}), *d.Before
	bystanders.bodies = slices.DeleteFunc(slices.Clone(d.Before.bodies), func(b Body) bool { return b.speed != source.speed })
	return &bystanders
}

// Encounter returns a generation at which something will come near an object of the difference, or near one that is
// yet to be made. The caller has seen that the difference [Difference.Holds] after some generations, so it looks only
// beyond those.
func (d *Difference) Encounter(ctx context.Context, elapsed int64) (generation int64, found bool) {
	first, contact := d.After.generation+elapsed, d.whole.finder.contact()
	d.After.watched = elapsed
	if generation, found = d.After.Disturbance(ctx, first, Never); found {
		return generation, true
	}
	free := d.Before.At(nil, d.Before.generation)
	parts, all := d.parts(free)
	for _, b := range d.After.bodies {
		if b.speed == all.speed || ctx.Err() != nil {
			continue
		}
		if from, _, ok := b.Near(&all, contact, first); ok && from > first {
			return from, true
		}
		left := int64(-Never) // when it left the source
		for i := range parts {
			if from, until, ok := b.Near(&parts[i], contact, -first); ok && until >= first {
				return max(from, first), true
			} else if ok {
				left = max(left, until)
			}
		}
		// An object that was there a period ago is debris. Any other is the first of a stream.
		isNew := len(Minus(b.AppendAt(nil, d.Before.generation), free, 0, 0)) > 0
		if left == -Never || !isNew {
			continue
		}
		for i := range d.After.bodies {
			if generation, found = d.crossing(b.Course, left, &d.After.bodies[i].Course, first); found {
				return generation, true
			}
		}
	}
	return 0, false
}

// parts returns the courses of the parts of the source, which is all but the free cells, and one that holds them all.
func (d *Difference) parts(free []Cell) (parts []Course, all Course) {
	var box field.Rect
	for _, site := range Sites(Minus(d.whole.Rest, free, 0, 0)) {
		parts, box = append(parts, d.course(Bounds(site))), box.Union(Bounds(site))
	}
	all = d.course(box)
	for _, b := range d.whole.bodies {
		first := b.phases[0][0]
		if b.speed == all.speed && StateAt(free, b.x+first.X, b.y+first.Y) == 0 {
			parts = append(parts, b.Course)
		}
	}
	return parts, all
}

// crossing returns a generation, from first on, at which a later object of a stream comes near another course.
// The first object of the stream has the course head, and left the source at generation left.
func (d *Difference) crossing(head Course, left int64, other *Course, first int64) (generation int64, found bool) {
	follower := func(n int64) *Course {
		c := head
		c.x, c.y, c.since = c.x+n*d.DX, c.y+n*d.DY, c.since+n*d.Period
		return &c
	}
	// Seen from the other, the followers move along parallel lanes, each a step to the side of the one before.
	// So only a few can hit it.
	alongX, alongY := head.speed[0]-other.speed[0], head.speed[1]-other.speed[1]
	lane := func(c *Course) float64 {
		return alongX*(float64(c.y-other.y)+c.travel(1, first)) - alongY*(float64(c.x-other.x)+c.travel(0, first))
	}
	contact, step := d.whole.finder.contact(), lane(follower(1))-lane(&head)
	if math.Abs(step) < rounding { // all take the lane of the head, and what lies on it so far has been seen to be harmless
		generation, _, found = follower(1).Near(other, contact, first+d.Period)
		return generation, found && head.speed != other.speed
	}
	size := float64(contact)
	for axis := range 2 {
		size += head.high[axis] - head.low[axis] + other.high[axis] - other.low[axis]
	}
	closest, few := (lane(other)-lane(&head))/step, size*(math.Abs(alongX)+math.Abs(alongY))/math.Abs(step)
	for n := max(int64(closest-few), 1); n <= int64(closest+few) && !found; n++ {
		generation, _, found = follower(n).Near(other, contact, max(first, left+n*d.Period))
	}
	return generation, found
}
