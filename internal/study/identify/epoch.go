package identify

import (
	"context"
	"math"
	"math/big"
	"math/bits"

	"github.com/life/life/internal/engine/tiles"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/study/objects"
	"github.com/life/life/internal/world"
)

// An epoch is a plan of looks, and what they have shown. A single step that is looked at costs as much as a great many
// that are not, so each epoch has only those that the one before gives a reason for.
type epoch struct {
	survey
	from, end       int64 // as ages
	last            bool
	stride          int64 // so many single steps are remembered by their fingerprints, and the looks are as far apart; or 0
	counts          int64 // so many single steps have their populations counted
	affordableCells int64 // that may still be counted in those

	seen      map[fingerprint]int64 // ages
	rhythm    int                   // of the population, if it has shown one
	gain      float64               // in cells a generation, with that rhythm
	encounter int64                 // an age at which something is on course to meet something, or 0
}

// A survey is the pattern at the start of an epoch, and what it did in the one before.
type survey struct {
	listable   bool     // its cells are on the plane, and are few and near enough
	extent     *big.Int // its width and height together
	population int64
	growth     float64 // in cells a generation
	spreads    bool    // so it is hardly in a cycle, and fingerprints are of the box that it started in
	flat       bool    // the population changes by far less than it has on average
	steady     bool    // since half its age it has not grown much faster than along a line
}

const minSingles, maxSingles = 64, 1 << 16 // steps of an epoch

// plan starts an epoch. Epochs end at powers of two, which engines like, until they reach the limit. A short one follows,
// to see what the pattern does by then. The last is long enough for any period up to the limit.
func (w *Watcher) plan() {
	const (
		fewCells     = 1 << 13 // whose single steps need no reason
		gunsFrom     = 4096    // the age before which a gun must show in the population
		maxCounts    = 1 << 20
		countedCells = 3000 // in all the single steps of an epoch, for each generation of a limit near the default
	)
	e := epoch{survey: w.takeSurvey(), from: w.age, last: w.end > w.limit, seen: map[fingerprint]int64{}}
	switch {
	case e.last:
		e.end = w.age + max(w.limit, 2*minSingles)
	case w.age >= w.limit:
		e.end = w.age + max(w.limit/8, minSingles)
		w.epoch = e
		return
	default:
		e.end = min(max(int64(1)<<bits.Len64(uint64(w.age+w.age/2)), 2*minSingles), w.limit)
	}

	// With about the square root of the epoch's length, there are as many strides as single steps.
	singles := min(max(int64(2)<<(bits.Len64(uint64(w.age))/2), minSingles), maxSingles)
	mayBeSource := w.everything && e.listable && e.steady
	if !e.spreads || mayBeSource && w.age >= gunsFrom {
		e.stride = singles
	}
	e.affordableCells = countedCells * min(max(w.limit, DefaultLimit), 4*DefaultLimit)
	affordable := e.affordableCells / (e.population + e.population/8 + 1)
	long := min(max(2*singles, w.age/3), affordable, maxCounts) // a rhythm must be seen three times
	switch {
	case !e.listable:
	case (e.flat || mayBeSource) && (2*long >= 3*w.counted || e.last), e.last && e.population <= fewCells:
		e.counts, w.counted = long, long
	case e.population <= fewCells || e.growth < 0 || e.flat:
		e.counts = min(singles, affordable)
	}
	w.epoch, w.marks = e, append(w.marks, mark{w.age, e.population})
}

func (w *Watcher) takeSurvey() survey {
	const slowestShip = 1.0 / 64 // that counts as escaping, in cells a generation
	before, now := w.survey, w.world.Cells()
	s := survey{extent: new(big.Int), population: field.AtMost(now.Population(), math.MaxInt64-1)}
	box := now.Bounds()
	if !box.Empty() {
		s.extent.Add(box.Width, box.Height)
	}
	_, near := field.RectOf(box)
	s.listable = w.onPlane && near && s.population <= maxListedCells
	if before.extent == nil { // this is the first
		return s
	}
	elapsed, gain := float64(w.age-w.from), float64(s.population-before.population)
	spread, _ := new(big.Int).Sub(s.extent, before.extent).Float64()
	s.growth, s.spreads = gain/elapsed, w.onPlane && spread > slowestShip*elapsed
	s.flat = math.Abs(s.growth) < float64(s.population)/float64(w.age)/4
	for _, m := range w.marks {
		if m.age > 0 && 2*m.age <= w.age {
			s.steady = float64(s.population)/float64(w.age) < 1.4*float64(m.population)/float64(m.age)
		}
	}
	return s
}

// probe takes the single steps of an epoch, in a copy of the world. They are HashLife's worst case, and would count
// against it in the choice of an engine for the strides.
func (w *Watcher) probe(ctx context.Context) error {
	if w.stride == 0 && w.counts == 0 {
		return nil
	}
	options := w.world.Options()
	if w.counts > 0 {
		options.Engine = tiles.Name // which counts them best
	}
	copied, err := world.New(w.world.State().Source(), options)
	if err != nil {
		return err
	}
	defer copied.Close()
	var populations []int64
	for step := int64(0); step < max(w.stride, w.counts) && err == nil && w.found == nil; step++ {
		if step < w.counts {
			populations = append(populations, copied.Cells().Population().Int64())
			w.affordableCells -= populations[step]
			if w.affordableCells < 0 {
				w.counts = step + 1
			}
			err = w.analyse(ctx, copied, populations)
		}
		if step < w.stride && err == nil && w.found == nil {
			var now fingerprint
			now, err = w.recognise(ctx, copied)
			w.seen[now] = w.ageOf(copied)
		}
		if w.found != nil {
			w.age += step
		} else if err == nil {
			err = jump(ctx, copied, "", 1)
		}
	}
	return err
}

// analyse looks for a rhythm in the populations that lead up to a world, and for the cause of that. It does so only
// when their number has doubled, and at the end.
func (w *Watcher) analyse(ctx context.Context, now *world.World, populations []int64) error {
	const fewest, maxRetried = 16, 1 << 16 // populations; cells
	n := int64(len(populations))
	if n < w.counts && (n < fewest || n&(n-1) != 0) {
		return nil
	}
	rhythm, before := objects.Rhythm(populations), w.rhythm
	w.rhythm = rhythm
	if rhythm == 0 && w.flat && (w.last || !w.spreads && w.age >= youth) && n == w.counted {
		// The periods of a few oscillators can have a multiple that is too long to see.
		return w.settle(ctx, now, w.affordable(w.age/16, 16*w.population))
	}
	if rhythm == 0 || rhythm == before {
		// Growth that has kept its rhythm this long has been looked into. More steps would show nothing new.
		if rhythm > 0 && w.gain > 0 && n >= max(16*int64(rhythm), 1024) {
			w.counts = n
		}
		return nil
	}
	// A rhythm that showed no source may show one once the debris is further away, but that soon costs too much.
	isWorthRetrying := (w.age >= 4*w.tried || w.last) && w.population <= 2*w.marks[0].population+maxRetried
	var gain int64
	for i := range rhythm {
		gain += populations[i+rhythm] - populations[i]
	}
	w.gain = float64(gain) / float64(rhythm*rhythm)
	switch {
	case gain == 0 && !w.spreads && w.finder.Work(w.population)*int64(rhythm) > objects.MaxSplitWork: // a cycle costs far less to prove
	case gain == 0: // a population can repeat sooner than its cells: that of a glider never changes
		return w.settle(ctx, now, max(4*int64(rhythm), int64(math.Sqrt(float64(w.age))), objects.ShortWindow))
	case gain > 0 && w.everything && (rhythm != w.failed || isWorthRetrying):
		w.failed = rhythm                               // unless it ends the search
		return w.findSource(ctx, now, int64(rhythm), 4) // one that comes back reflected has the same population more often
	}
	return nil
}
