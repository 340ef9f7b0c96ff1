package steer

import (
	"math/bits"
	"math/rand/v2"

	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/kernel/asm"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/sys/mem"
)

// A survey is what the pattern looks like at some time.
type survey struct {
	activity  float64 // the share of its regions in which cells change
	isChaotic bool    // it looks like a fresh soup
	treeBytes float64 // with the cache, if it is on a tree
}

// A squareCounter is a field that knows about how many of its squares of 32×32 cells have a live one.
type squareCounter interface{ Squares() float64 }

// survey looks at the pattern, and brings the costs of the candidates up to date.
func (s *steered) survey() (result survey) {
	cells, k, random := s.Cells(), s.kernel, rand.New(rand.NewPCG(1, 1))
	bounds, isNear := field.RectOf(cells.Bounds())
	var squares float64
	if tree, isTree := quad.TreeOf(cells); isTree {
		expanded, distinct, picked := tree.Sample(samples, random)
		picked = picked[:int(min(float64(len(picked)), 2*expanded))] // more of a small pattern would be the same again
		found := stepSamples(k, len(picked), func(i int, square []kernel.Square, order *[64]uint8) {
			tree.Spread(square, picked[i][:], order)
		})
		squares, result.treeBytes, result.activity = expanded, float64(tree.Bytes()), found.activity()
		// Few of a soup's squares are alike, it is twice as dense as its ash, and most of it moves.
		result.isChaotic = expanded < 2*distinct && found.density() > 0.07 && result.activity > 0.7
		s.patternBytes = 1.3 * distinct * float64(k.Planes*quad.LeafSide*quad.LeafSide/8) // the leaves, and some nodes
	} else if counter, ok := cells.(squareCounter); ok { // its price is measured, so its activity need not be
		squares, result.activity = counter.Squares(), 1
	} else {
		found := sampleBox(cells, bounds, k, random)
		squares, result.activity = squaresIn(bounds)*float64(found.leaves)/(4*samples), found.activity()
	}
	s.estimate(engine.Size{Squares: min(max(squares, 1), 1e30), Bounds: bounds}, isNear)
	return result
}

// squaresIn returns the area of r in squares of 32×32 cells.
func squaresIn(r field.Rect) float64 {
	return float64(r.W) * float64(r.H) / (quad.LeafSide * quad.LeafSide)
}

// estimate sets the cost of each candidate. Only a tree can hold a pattern that is not near the origin.
func (s *steered) estimate(size engine.Size, isNear bool) {
	for _, c := range s.policy.candidates {
		c.cost = absent.cost
		if isNear && c.Estimate != nil {
			c.cost = c.Estimate(s.spec, size)
		}
	}
}

// A sample is what some squares of 64×64 cells are like. It counts their quarters that have a live cell, those of them
// that are not still or blinking, and the cells.
type sample struct{ leaves, active, cells int }

const samples, sampleGenerations = 48, 4

func (s sample) activity() float64 { return float64(s.active+1) / float64(s.leaves+1) }

func (s sample) density() float64 {
	return float64(s.cells) / float64((s.leaves+1)*quad.LeafSide*(quad.LeafSide-sampleGenerations))
}

// stepSamples steps count squares, which pick lays out for the kernel, and returns what they are like.
func stepSamples(k *kernel.Kernel, count int, pick func(i int, square []kernel.Square, order *[64]uint8)) (s sample) {
	const spoilt = sampleGenerations
	const inside = uint64(1<<(64-2*spoilt)-1) << spoilt
	routine, frame := k.Squares(), new(asm.Frame)
	square, generations := mem.Aligned[kernel.Square](k.Planes), sampleGenerations
	if k.IsCostlyTable() { // each cell is looked up
		generations /= 2
	}
	for i := range count {
		pick(i, square, &routine.Order)
		before := square[0]
		routine.Step(frame, square, generations, false)
		for q := range 4 {
			half, changed, cells := uint64(1<<quad.LeafSide-1)<<(q%2*quad.LeafSide), uint64(0), 0
			for y := max(q/2*quad.LeafSide, spoilt); y < min((q/2+1)*quad.LeafSide, 64-spoilt); y++ {
				row := routine.Order[y]
				changed, cells = changed|(before[row]^square[0][row])&half&inside, cells+bits.OnesCount64(before[row]&half)
			}
			s.leaves, s.active, s.cells = s.leaves+min(cells, 1), s.active+int(min(changed, uint64(cells), 1)), s.cells+cells
		}
	}
	return s
}

// sampleBox takes squares from anywhere in a rectangle.
func sampleBox(f field.Field, r field.Rect, k *kernel.Kernel, random *rand.Rand) sample {
	anywhere := func() field.Window {
		return field.Rect{X: r.X + random.Int64N(r.W+1) - 32, Y: r.Y + random.Int64N(r.H+1) - 32, W: 64, H: 64}.Window()
	}
	if k.Wide() { // a square is too small to step, so all that lives counts as active
		var s sample
		for range 4 * samples {
			quarter := anywhere()
			quarter.W, quarter.H = quad.LeafSide, quad.LeafSide
			for span := range f.Scan(quarter) {
				if span.Population() > 0 {
					s.leaves, s.active = s.leaves+1, s.active+1
					break
				}
			}
		}
		return s
	}
	return stepSamples(k, samples, func(_ int, square []kernel.Square, order *[64]uint8) {
		clear(square)
		for span := range field.Spans(f, anywhere()) {
			square[span.Plane][order[span.Y]] |= span.Word(-span.X)
		}
	})
}
