package census

import (
	"context"
	"math/bits"
	"slices"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/study/objects"
)

const (
	guardEvery = 3 * round      // generations
	liftGap    = guardEvery + 6 // so that a ship is not put back as soon as it has been lifted
	contact    = 2              // the greatest distance at which two cells are in one neighbourhood

	maxShipSide   = 48
	maxShipPeriod = 64
)

// A flier is a ship, or several that fly together, that has been lifted out of the arena. It costs no steps, since its
// course is known.
type flier struct {
	objects.Body
	room      int64 // about how many cells lie between it and the next live one
	safeUntil int64 // the generation at which it must be looked at again
}

// Sights are hashes of what a soup has shown lately. Chaos seldom looks the same twice, and an oscillator does so in
// the same place. So neither is studied.
type sights [256]struct {
	hash, generation uint16
	where            uint32
}

// moved notes a sight, and reports whether it was last seen earlier and somewhere else.
func (s *sights) moved(hash uint64, where uint32, generation int64) bool {
	slot := &s[mix(hash, uint64(generation/1024))>>56] // so that two sights do not push each other out for ever
	last := *slot
	slot.hash, slot.generation, slot.where = uint16(hash>>40), uint16(generation), where
	return last.hash == slot.hash && last.where != where && last.generation != slot.generation
}

// look lifts ships out of the windows that have just changed. A quick look finds only the commonest, which are small and
// come back in a round. A thorough one also returns a fingerprint of those windows.
func (w *worker) look(ctx context.Context, thorough bool) (fingerprint uint64) {
	const smallSide, smallBands = 8, 2
	for i := range w.windows {
		reached := uint8(w.Reach(&w.windows[i]) >> 8) // the bands that have changed, and one above and below
		bands := bits.Len8(reached) - bits.TrailingZeros8(reached) - 2
		if reached == 0 || bands > smallBands && !thorough {
			continue
		}
		r := rectOf(&w.windows[i])
		r.Y, r.H = r.Y+int64(bits.TrailingZeros8(reached)*bandRows), int64(bands*bandRows)

		// Wherever a ship has moved to, the sum of its rows is the same again, but for a shift.
		now, before := w.sumsOfRows(r)
		if now != 0 && now>>(bits.TrailingZeros64(now)%64) == before>>(bits.TrailingZeros64(before)%64) {
			w.lift(ctx, r, smallSide, round)
		}
		if thorough {
			shift := bits.TrailingZeros64(now|before) % 64
			sight, where := mix(mix(0, now>>shift), before>>shift), uint32(r.Y<<17|r.X<<6)|uint32(shift)
			if now != 0 && before != 0 && w.sights.moved(sight, where, w.generation) {
				w.lift(ctx, r, maxShipSide, maxShipPeriod)
			}
			fingerprint += mix(sight, uint64(where))
		}
	}
	return fingerprint
}

// mix returns a hash with one more word in it. Its high bits are the best.
func mix(hash, word uint64) uint64 { return (bits.RotateLeft64(hash, 29) ^ word) * 0x9e3779b97f4a7c15 }

// lift takes the cells in and around r out of the arena, if they are a ship with room around it.
func (w *worker) lift(ctx context.Context, r field.Rect, maxSide, maxPeriod int64) {
	box, alone := w.isolate(w.now(), w.extent(w.now(), r), liftGap, maxSide)
	if !alone {
		return
	}
	w.list = w.cellsIn(w.list, box)
	if maxPeriod > round { // to try for so long costs much, so the very shape must have been seen before
		var hash uint64
		for _, c := range w.list {
			hash = mix(hash, uint64((c.Y-box.Y)<<16|(c.X-box.X)<<8)|uint64(c.State))
		}
		if !w.sights.moved(hash, uint32(box.Y<<16|box.X), w.generation) {
			return
		}
	}
	ship, ok := w.finder.Body(ctx, w.list, w.generation, maxPeriod)
	if !ok || !ship.Moves() || w.mayMeet(&ship.Course) {
		return
	}
	w.erase(w.now(), box)
	w.wake(box)
	w.fliers, w.flights = append(w.fliers, flier{Body: ship, room: guardEvery}), w.flights+1
}

// mayMeet reports whether a flier could ever matter to what has some course.
func (w *worker) mayMeet(c *objects.Course) bool {
	for i := range w.fliers {
		if _, _, ok := w.fliers[i].Near(c, contact, w.generation); ok {
			return true
		}
	}
	return false
}

// allHaveLeft reports whether no flier will come near a band that was ever awake.
func (w *worker) allHaveLeft() bool {
	if len(w.fliers) == 0 {
		return true
	}
	var box field.Rect
	for _, p := range w.pieces(everywhere()) {
		box = box.Union(field.Rect{X: p.x + margin, Y: p.top, W: side, H: p.end - p.top})
	}
	arena := objects.CourseOf(box, w.generation, 0, 0, 1)
	return !w.mayMeet(&arena)
}

// guard puts back each flier that something in the arena could reach before the next guard.
func (w *worker) guard() {
	for i := 0; i < len(w.fliers); i++ {
		f := &w.fliers[i]
		if w.generation < f.safeUntil || w.clears(f) {
			continue
		}
		w.list = f.AppendAt(w.list[:0], w.generation)
		box := objects.Bounds(w.list)
		if box.Intersect(inside()) != box {
			w.overflowed = true
			return
		}
		for span := range objects.Spans(w.list) {
			w.set(span.Plane, span.X, span.Y, 1)
		}
		w.wake(box)
		w.fliers, w.flights = slices.Delete(w.fliers, i, i+1), w.flights+1
		for other := range w.fliers { // it may now be in their way, so all are looked at again
			w.fliers[other].safeUntil = 0
		}
		i = -1
	}
}

// clears reports whether nothing in the arena can matter to a flier until a later guard, and if so notes which.
// A ship that leaves gets a little more room with each generation, so each try looks a little further ahead.
func (w *worker) clears(f *flier) bool {
	for f.room += f.room / 4; f.room >= guardEvery; f.room = max(f.room/2, min(f.room-1, guardEvery)) {
		ahead := f.room / guardEvery * guardEvery
		if w.isDead(f.Sweep(w.generation, w.generation+ahead).Grown(ahead + contact)) {
			f.safeUntil = w.generation + ahead
			return true
		}
	}
	return false
}
