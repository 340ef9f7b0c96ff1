package census

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/life/life/fate"
	"github.com/life/life/internal/engine/hashlife"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/study/identify"
	"github.com/life/life/internal/study/objects"
	"github.com/life/life/internal/world"
)

// The limits of the slow path are counts and not times, so that every machine gives a soup the same name.
const (
	maxGenerations        = 1 << 17
	maxErraticGenerations = 1 << 14 // for a soup that grows, and whose population yet has erraticFalls
	erraticFalls          = 3
	maxPopulation         = 1 << 16
	maxEngineWork         = 1 << 29 // cells times generations, in an engine
	maxSitesWork          = 1 << 27 // and when each generation is counted
	maxFindWork           = 1 << 21 // and in a Finder
	youth                 = 1024    // generations, within which most soups settle
	fewWindows            = 1024    // in the arena, of a soup that has not exploded
	maxHistory            = 128     // populations
)

// open returns a world with one of the search's soups, in the engine of some name.
func (s Search) open(soup, memory int64, engine string) (*world.World, error) {
	return world.New(s.Symmetry.Soup(s.id(soup)).Source, world.Options{Rule: s.plainRule(), Threads: 1, Memory: memory, Engine: engine})
}

// identify returns the ending of one of the search's soups, if it has one within limit generations.
func (s Search) identify(ctx context.Context, soup, limit, memory int64) (fate.Identity, error) {
	w, err := s.open(soup, memory, world.Auto)
	if err != nil {
		return fate.Identity{}, err
	}
	defer w.Close()
	return identify.Settle(ctx, w, limit, maxPopulation)
}

// runSlow is [worker.run] on the unbounded plane. It follows a soup's population, which costs little. If that levels
// off, package identify proves what the soup has become. If it grows along a line, the growing parts are named.
// If likelyBy is not 0, it first tries whether the soup has settled by that generation.
func (w *worker) runSlow(ctx context.Context, soup, likelyBy int64) (settledBy int64, err error) {
	w.found = w.found[:0]
	engine := world.Auto
	if w.arena != nil && w.overflowed && len(w.windows) <= fewWindows {
		engine = hashlife.Name // what has gone so far is regular, which the many short runs would hide from steering
	} else if likelyBy > 0 {
		if settledBy, err = w.takeSettled(ctx, soup, likelyBy); settledBy > 0 || err != nil {
			return settledBy, err
		}
	}
	running, err := w.open(soup, w.memory/2, engine)
	if err != nil {
		return 0, err
	}
	defer running.Close()
	h := history{stride: youth / maxHistory}
	for nextLook, work := int64(4*youth), int64(0); ; {
		if err := running.Jump(ctx, big.NewInt(h.stride)); err != nil {
			return 0, err
		}
		generation, population := running.Generation.Int64(), field.AtMost(running.Cells().Population(), math.MaxInt64)
		work += population * h.stride
		h.note(population)
		last := generation >= maxGenerations || population > maxPopulation || work > maxEngineWork
		if generation < nextLook && !last {
			continue
		}
		nextLook *= 2
		grows := h.growth() != objects.Pathological
		last = last || grows && generation >= maxErraticGenerations && h.falls() >= erraticFalls
		if h.isLevel() || last && !grows {
			settledBy, err = w.takeSettled(ctx, soup, generation)
		} else if objects.Rhythm(h.populations[len(h.populations)/2:]) > 0 || last && h.falls() == 0 && population <= maxPopulation {
			err = w.takeGrowing(ctx, running)
		}
		if settledBy > 0 || len(w.found) > 0 || err != nil {
			return settledBy, err
		}
		if last {
			w.found = append(w.found, w.kind(h.growth()))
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

// isLevel reports whether the population has lately been much the same, on average.
func (h *history) isLevel() bool {
	var sums [3]float64 // of the last three eighths
	length := len(h.populations) / 8
	for i, population := range h.populations[len(h.populations)-len(sums)*length:] {
		sums[i/length] += float64(population)
	}
	return slices.Max(sums[:]) <= 1.02*slices.Min(sums[:])
}

// falls returns how often the population has fallen by a quarter in the later half of the history. That of a gun or a
// puffer never does by then. That of replicators often does, since their copies wipe each other out.
func (h *history) falls() (falls int) {
	var peak int64
	for _, population := range h.populations[len(h.populations)/2:] {
		peak = max(peak, population)
		if 4*population <= 3*peak {
			falls, peak = falls+1, population
		}
	}
	return falls
}

// takeSettled finds the objects of a soup that settles within limit generations, and returns a generation by which it
// has. For any other it returns 0. Ash that is too large to split counts as one object.
func (w *worker) takeSettled(ctx context.Context, soup, limit int64) (settledBy int64, err error) {
	id, err := w.identify(ctx, soup, limit, w.memory/2)
	if err != nil || id.Kind == fate.Unknown {
		return 0, err
	}
	for _, o := range id.Objects {
		w.found = append(w.found, slices.Repeat([]*kind{w.kind(o.Apgcode)}, int(o.Count))...)
	}
	if id.Objects == nil && id.Kind != fate.Dies {
		w.found = append(w.found, w.kind("ov_"+objects.KindCode(id.Period.Int64(), false, id.Population.Int64())))
	}
	w.addRecords(id)
	return max(id.Generation.Int64(), 1), nil
}

// takeGrowing finds the guns and puffers of a world and the objects that it has so far, or else finds nothing.
func (w *worker) takeGrowing(ctx context.Context, running *world.World) error {
	bounds, _ := field.RectOf(running.Cells().Bounds()) // a soup cannot have gone too far for that
	generation, cells := running.Generation.Int64(), objects.AppendCells(nil, running.Cells(), bounds)
	ash := w.finder.Find(ctx, cells, generation, min(generation/16, maxFindWork/w.finder.Work(int64(len(cells)))))
	// A site that does not grow alone is where the others' exhaust burns out, or their streams cross.
	var growing []*kind
	counted, work := min(generation/2, 3*objects.MaxRhythm), int64(maxSitesWork)
	mending := counted / 4 // a site was cut from its trail, so it gets some time to mend that
	for _, site := range objects.Sites(ash.Rest) {
		populations, err := identify.Populations(ctx, running, site, mending+counted, &work)
		if err != nil || work < 0 {
			return err
		}
		if code := objects.LinearCode(populations[mending:]); code != "" {
			growing = append(growing, w.kind(code))
		}
	}
	if growing != nil {
		w.found = w.appendKinds(growing, ash.Objects(ctx))
	}
	return ctx.Err()
}

// Catagolue notes a soup of Life that lasts this long, dies this late, or leaves this many cells.
const longLife, lateDeath, hugeAsh = 25_000, 500, 3000

// mayBeRecord reports whether a soup that has left the objects found, by some generation, may be one of those.
func (w *worker) mayBeRecord(settledBy int64) bool {
	var population int64 // at most
	for _, k := range w.found {
		population += k.maxPopulation
	}
	return w.isLife && (settledBy >= longLife || population >= hugeAsh || population == 0 && settledBy >= lateDeath)
}

// addRecords adds the codes by which Catagolue notes such a soup.
func (w *worker) addRecords(id fate.Identity) {
	add := func(format string, n, least, unit int64) {
		if w.isLife && n >= least {
			w.found = append(w.found, w.kind(fmt.Sprintf(format, n/unit)))
		}
	}
	add("methuselah_%dk", id.Generation.Int64(), longLife, 1000)
	add("megasized_%dh", id.Population.Int64(), hugeAsh, 100)
	if id.Kind == fate.Dies {
		add("messless_%dh", id.Generation.Int64(), lateDeath, 100)
	}
}
