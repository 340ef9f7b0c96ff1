package census

import (
	"context"
	"math/bits"
	"strconv"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/input"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/study/objects"
	"github.com/life/life/internal/sys/mem"
)

const (
	lookEvery = 2 * guardEvery // generations between looks for ships and for a cycle

	// Beyond these a soup is left to the slow path.
	maxArenaGenerations = 1 << 16
	maxArenaWork        = 1 << 19 // tiles stepped, counted in one round of each look
	maxFliers           = 256
)

// A cook runs one soup after another, on one goroutine. What it remembers saves time and changes no result.
type cook struct {
	Search
	arena
	envelope layer // the cells that are alive at some time in the ash; empty between soups
	fliers   []flier
	sights   sights
	cycle    cycle

	finder     *objects.Finder
	ships      map[string]*ship   // by shape; nil for one that is none
	islands    map[island][]*kind // nil for one that needs its neighbours
	clusters   map[string][]*kind // by shape
	kinds      map[string]*kind   // by code
	remembered int64              // about how many bytes those take
	memory     int64              // its share

	text  []byte // the id
	rows  []input.SoupRow
	shape shape
	list  []objects.Cell
	found []*kind // in the last soup, one for each object
}

func newCook(s Search, r *routines, memory int64) *cook {
	return &cook{
		Search: s, memory: memory, arena: newArena(r), envelope: mem.Aligned[kernel.Tile](2 * arenaTiles),
		finder: objects.NewFinder(automaton.Of(s.Rule)),
		ships:  map[string]*ship{}, islands: map[island][]*kind{}, clusters: map[string][]*kind{}, kinds: map[string]*kind{},
	}
}

// run finds the objects of a soup, and returns a generation by which it has settled, or 0 if it never does.
func (c *cook) run(ctx context.Context, soup int64) (settledBy int64, err error) {
	c.text = strconv.AppendInt(append(c.text[:0], c.Seed...), soup, 10)
	c.rows, c.found = c.Symmetry.AppendSoup(c.rows[:0], c.text), c.found[:0]
	c.sow()
	if settledBy, period := c.settle(); period > 0 && c.sift(period) {
		return settledBy, nil
	}
	return c.runOdd(ctx, soup)
}

func (c *cook) sow() {
	c.reset()
	c.fliers = c.fliers[:0]
	var box field.Rect
	for _, row := range c.rows {
		x, y := centre+int64(row.X), centre+int64(row.Y)
		c.set(x, y, uint32(row.Bits))
		box = box.Union(field.Rect{X: x, Y: y, W: 16, H: 1})
	}
	c.wake(box)
}

// settle runs the arena until it is proved to repeat, with all fliers gone for good. It returns a multiple of the
// period, or 0 if it gives up.
func (c *cook) settle() (settledBy, period int64) {
	c.cycle.reset()
	clear(c.sights[:])
	for work := 0; !c.overflowed && c.generation < maxArenaGenerations && work < maxArenaWork && len(c.fliers) < maxFliers; {
		if c.awake.any == 0 && c.allHaveLeft() {
			return settledBy, round
		}
		if c.awake.any != 0 {
			settledBy = c.generation + guardEvery
		}
		for range guardEvery / round {
			c.step(c.round, round)
		}
		if c.generation%lookEvery == 0 && len(c.jobs) > 0 {
			work += len(c.jobs)
			if c.repeats(c.look()) {
				return c.cycle.since, c.cycle.period
			}
		}
		c.guard()
	}
	return 0, 0
}

// look lifts the ships out of the tiles that have just changed, and returns a fingerprint of those tiles.
func (c *cook) look() (fingerprint uint64) {
	for i, job := range c.jobs {
		if job.Changed == 0 {
			continue
		}
		// Wherever a ship has moved to, it gives these sums again, but for a shift.
		p := c.places[i]
		now, before := sumOfRows(c.now().tile(p)), sumOfRows(c.before().tile(p))
		shift := bits.TrailingZeros64(now|before) % 64
		sight := mix(mix(0, now>>shift), before>>shift)
		where := job.Tile<<8 | uint32(shift)
		if now != 0 && before != 0 && c.sights.moved(sight, where) {
			c.lift(p)
		}
		fingerprint += mix(sight, uint64(where))
	}
	return fingerprint
}

// mix returns a hash with one more word in it. Its high bits are the best.
func mix(hash, word uint64) uint64 { return (bits.RotateLeft64(hash, 29) ^ word) * 0x9e3779b97f4a7c15 }

func sumOfRows(t *kernel.Tile) uint64 {
	w := words(t)
	pairs := w[0] + w[1] + w[2] + w[3] + w[4] + w[5] + w[6] + w[7] + w[8] + w[9] + w[10] + w[11] + w[12] + w[13] + w[14] + w[15]
	return pairs>>32 + pairs&(1<<32-1)
}
