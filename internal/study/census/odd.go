package census

import (
	"cmp"
	"context"
	"iter"
	"math"
	"math/big"
	"slices"

	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/engine/tiles"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/study/objects"
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/internal/world"
)

// The limits of the slow path are counts and not times, so that every machine gives a soup the same name.
const (
	firstStride       = 4 // generations between two counts of the population
	maxHistory        = 256
	firstOddLook      = 1 << 12
	maxOddGenerations = 1 << 17
	maxOddPopulation  = 1 << 16
	maxOddWork        = 1 << 29 // cells times generations, in an engine
	maxSitesWork      = 1 << 27 // and when each generation is counted
	maxFindWork       = 1 << 21 // and in a Finder
	maxRhythm         = 4100    // the longest period of linear growth, as for Catagolue
	siteGap           = 40      // growing patterns that are further apart are counted one by one
)

// runOdd is run for a soup that the arena could not settle. It starts again on the unbounded plane.
func (c *cook) runOdd(ctx context.Context, soup int64) (settledBy int64, err error) {
	w, err := world.New(c.Symmetry.Soup(c.id(soup)).Source, world.Options{Rule: c.Rule, Threads: 1, Memory: c.memory / 2})
	if err != nil {
		return 0, err
	}
	defer w.Close()
	h := history{stride: firstStride}
	for nextLook, work := int64(firstOddLook), int64(0); ; {
		if err := w.Jump(ctx, big.NewInt(h.stride)); err != nil {
			return 0, err
		}
		generation, population := w.Generation.Int64(), field.AtMost(w.Cells().Population(), math.MaxInt64)
		work += population * h.stride
		h.note(population)
		last := generation >= maxOddGenerations || population > maxOddPopulation || work > maxOddWork
		if last && h.isCalm() || generation >= nextLook && objects.Rhythm(h.populations[len(h.populations)/2:]) > 0 {
			if settledBy, known, err := c.examine(ctx, w, h); known || err != nil {
				return settledBy, err
			}
			nextLook = 2 * generation
		}
		if last {
			c.found = append(c.found, c.kind(h.growth()))
			return 0, nil
		}
	}
}

// A history is the populations of a soup after each stride. The stride doubles whenever they become too many.
type history struct {
	populations []int64
	stride      int64
}

func (h *history) note(population int64) {
	h.populations = append(h.populations, population)
	if len(h.populations) == maxHistory {
		for i := range maxHistory / 2 {
			h.populations[i] = h.populations[2*i+1]
		}
		h.populations, h.stride = h.populations[:maxHistory/2], 2*h.stride
	}
}

func (h *history) growth() string { return objects.GrowthCode(h.populations, h.stride, h.stride) }

// isCalm reports whether the soup may be regular, with a rhythm too long to be seen in its history.
func (h *history) isCalm() bool {
	lately := h.populations[3*len(h.populations)/4:]
	return 3*slices.Min(lately) >= 2*slices.Max(lately) || h.growth() == objects.Pathological
}

// settledBy returns the first generation from which the populations have been those of some ash.
func (h *history) settledBy(ash *objects.Ash) int64 {
	n := int64(len(h.populations))
	for n > 1 && ash.PopulationAt((n-1)*h.stride) == h.populations[n-2] {
		n--
	}
	return n * h.stride
}

// examine finds the objects of a world whose population has long been regular, if it has settled but for linear growth.
func (c *cook) examine(ctx context.Context, w *world.World, h history) (settledBy int64, known bool, err error) {
	generation, cells := w.Generation.Int64(), cellsOf(w.Cells())
	ash, err := c.finder.Find(ctx, cells, generation, min(generation/16, maxFindWork/int64(len(cells)+1)))
	if err != nil {
		return 0, false, err
	}
	if len(ash.Rest) == 0 {
		if known, err = ash.Settled(ctx); known {
			c.found = append(c.found, c.kindsOf(ash.Objects())...)
		}
		return h.settledBy(ash), known, err
	}
	// A site that does not grow alone is where the others' exhaust burns out, or their streams cross.
	var growing []*kind
	work := int64(maxSitesWork)
	for site := range sitesOf(ash.Rest) {
		code, err := c.linearCode(ctx, site, min(generation/2, 3*maxRhythm), &work)
		if err != nil || work < 0 {
			return 0, false, err
		} else if code != "" {
			growing = append(growing, c.kind(code))
		}
	}
	if growing != nil {
		c.found = slices.Concat(growing, c.kindsOf(ash.Objects()))
	}
	return 0, growing != nil, nil
}

func cellsOf(f field.Field) []objects.Cell {
	bounds, _ := field.RectOf(f.Bounds()) // a soup cannot have gone that far
	return objects.AppendCells(nil, f, bounds)
}

// sitesOf yields some cells in boxes that lie well apart.
func sitesOf(cells []objects.Cell) iter.Seq[[]objects.Cell] {
	return func(yield func([]objects.Cell) bool) {
		for left := slices.Clone(cells); len(left) > 0; {
			var near field.Rect
			site := left[:1]
			for size := 0; len(site) > size; {
				near, size = objects.Bounds(site).Grown(siteGap), len(site)
				site = slices.DeleteFunc(slices.Clone(left), func(c objects.Cell) bool { return !near.Holds(c.X, c.Y) })
			}
			if !yield(site) {
				return
			}
			left = slices.DeleteFunc(left, func(c objects.Cell) bool { return near.Holds(c.X, c.Y) })
		}
	}
}

// linearCode runs the cells of an even generation alone, and returns their code if they grow along a line for so many
// generations. It stops when it has used up the work.
func (c *cook) linearCode(ctx context.Context, cells []objects.Cell, generations int64, work *int64) (string, error) {
	alone, err := tiles.New(c.kernel, engine.Spec{Threads: 1, Budget: mem.HeapBudget(c.memory / 2)})
	if err != nil {
		return "", err
	}
	defer alone.Close()
	err = alone.Write(field.Set, new(big.Int), new(big.Int), func(yield func(field.Span) bool) {
		for _, cell := range cells {
			if !yield(field.Span{X: cell.X, Y: cell.Y, Run: 1}) {
				return
			}
		}
	})
	// The cells were cut from their trail, so they get some time to mend it.
	var populations []int64
	for t, one := int64(0), big.NewInt(1); err == nil && *work >= 0 && t < generations+generations/4; t++ {
		population := alone.Cells().Population().Int64()
		*work -= population + 32 // a step of no cells takes time too
		populations = append(populations, population)
		_, err = alone.Advance(ctx, engine.Request{Limit: one, Odd: t%2 == 1})
		err = cmp.Or(err, ctx.Err())
	}
	if err != nil || *work < 0 {
		return "", err
	}
	return objects.LinearCode(populations[generations/4:]), nil
}
