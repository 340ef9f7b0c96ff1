package dense

import (
	"math"
	"unsafe"

	"github.com/life/life/internal/kernel"
	"github.com/life/life/rule"
)

// A geometry says where a board's cells lie in memory.
type geometry struct {
	Shape
	layout               kernel.Layout
	planes, reach, drift int
	lanes, vectors       int // words in a vector, and vectors in a plane of a row
	rowWords             int
	bands, bandRows      int // the last band may be shorter
	stripes, stripeRows  int // the last stripe may be longer
	depth                int // generations in a pass, at most
}

// A plan is a geometry, and how its work is divided.
type plan struct {
	geometry
	kernel    *kernel.Kernel
	threads   int
	chunkRows int // that one generation does before the next takes its turn
	workWords int // that each thread needs under a wide rule
}

const (
	chunkBytes   = 20 << 10  // the rows that every generation works on in turn, to stay in the first cache
	trailBytes   = 384 << 10 // the rows that wait between generations, to stay in the second
	cachedBytes  = 1 << 20   // if a thread has more rows than that, they have left the second by the next pass
	foldedBytes  = 2 << 10   // the longest row that folding may make, so that a chunk still has many
	maxDepth     = 64
	threadCells  = 1 << 19 // below this, a thread costs more than it saves
	passSeconds  = 0.25    // a pass cannot be interrupted
	stripeDepths = 64      // a stripe of this many times the depth wastes little on its halos

	// Costs, in the time that it takes to step a vector.
	rowCost, passCost, meetingCost = 1, 100, 400
)

// newPlan folds a board in the way that costs least.
func newPlan(s Shape, k *kernel.Kernel, threads int) (best plan) {
	threads = int(max(min(float64(threads), float64(s.Held.W)*float64(s.Held.H)/threadCells), 1))
	if k.Wide() {
		return widePlan(s, k, threads)
	}
	least := math.Inf(1)
	for span := 64 * k.Machine.Lanes; span > 0; span /= 2 {
		p := fold(s, k, span)
		if !math.IsInf(least, 1) && 8*p.rowWords > foldedBytes {
			continue
		}
		p.divide(threads)
		if cost := p.cost(); cost < least {
			best, least = p, cost
		}
	}
	return best
}

// widePlan lays out a board in plain order. Each stripe must first read the rows within reach, so there are few.
func widePlan(s Shape, k *kernel.Kernel, threads int) plan {
	g := geometry{Shape: s, planes: k.Planes, reach: k.Reach, lanes: k.PlainWords(s.Held.W), vectors: 1, bands: 1, bandRows: int(s.Held.H), depth: 1}
	g.layout, g.rowWords = kernel.Layout{Width: s.Held.W, Span: 64 * g.lanes}, g.planes*g.lanes
	g.stripes = max(min(threads, g.bandRows/(2*g.reach)), 1)
	g.stripeRows = g.bandRows / g.stripes
	return plan{geometry: g, kernel: k, threads: g.stripes, workWords: k.SweepWords(s.Held.W, s.WrapX)}
}

// fold lays out a board whose rows take span bits of each vector.
func fold(s Shape, k *kernel.Kernel, span int) plan {
	g := geometry{Shape: s, layout: kernel.Layout{Width: s.Held.W, Span: span, Wrap: s.WrapX}}
	g.planes, g.reach, g.drift, g.lanes, g.vectors = k.Planes, 1, k.Drift(g.layout), k.Machine.Lanes, g.layout.Vectors()
	g.rowWords = g.planes * g.vectors * g.lanes
	g.bandRows = int((s.Held.H-1)/int64(64*g.lanes/span)) + 1
	g.bands = int((s.Held.H-1)/int64(g.bandRows)) + 1
	return plan{geometry: g, kernel: k}
}

func (g *geometry) lastBandRows() int { return int(g.Held.H) - (g.bands-1)*g.bandRows }

// divide settles the threads, the stripes and the depth.
func (p *plan) divide(threads int) {
	// The last stripe must hold the end of the last band, and each a whole halo for its neighbours.
	unused := p.bandRows - p.lastBandRows()
	p.threads = max(min(threads, p.bandRows/(unused+4)), 1)
	rows, rowBytes := float64(p.bandRows/p.threads), float64(8*p.rowWords)

	// Halos waste depth/rows of the work. Each pass has a fixed cost, and reads the stripe from further off.
	fixed := p.passCost()
	if rows*rowBytes > chunkBytes {
		fixed += rows * float64(p.vectors) * min(rows*rowBytes/(8*trailBytes)+0.2, 2)
	}
	depth := math.Sqrt(fixed / float64(p.vectors+rowCost))
	depth = min(depth, maxDepth/float64(p.drift-1), max(trailBytes/rowBytes/float64(1+p.drift), 8))
	depth = min(depth, passSeconds*float64(p.threads)/p.generationSeconds())
	depth = min(depth, max(rows/16, trailBytes/rowBytes)/(2*float64(1+p.drift))) // spare rows are memory too
	p.depth = max(min(int(depth), int(rows)-unused, p.lastBandRows()), 1)
	if p.seams != (rule.Grid{}) {
		p.depth = 1
	}

	p.stripes = p.threads
	if p.threads > 1 { // several for each thread, so that a slow core does not hold up the rest
		p.stripes *= int(min(max(rows/float64(stripeDepths*p.haloRows(p.depth)+unused), 1), 8))
	}
	p.stripeRows = p.bandRows / p.stripes
	p.chunkRows = max(chunkBytes/int(rowBytes), 4)
	abreast := p.drift - 1 // rows are stepped that many at once
	p.chunkRows = (p.chunkRows + abreast - 1) / abreast * abreast
}

func (p *plan) passCost() float64 {
	if p.threads > 1 {
		return meetingCost
	}
	return passCost
}

// cost returns the time of a generation, in that of stepping a vector.
func (p *plan) cost() float64 {
	rows := float64(p.bandRows)/float64(p.threads) + float64(p.haloRows(p.depth))
	ends := float64(rowCost) // they are cheapest where a row is whole words, and fills them
	if p.layout.Span != 64 || p.Held.W%64 != 0 {
		ends *= 1.5
	}
	moved := float64(2 * p.haloRows(1) * p.vectors * p.movedWords())
	return rows*(float64(p.vectors)+ends) + p.passCost()/float64(p.depth) + moved + p.columnsCost()
}

// columnsCost returns a generation's share of the time to trade the halos at the sides, if someone else keeps them.
// Each comb of each row is read and written, which takes about as long as it does to step a vector.
func (g *geometry) columnsCost() float64 {
	left, columns := g.Owned.X-g.Held.X, g.Held.W-g.Owned.W
	if columns == 0 || g.seams != (rule.Grid{}) {
		return 0
	}
	depth := float64(max(left, columns-left))
	combs := min(max(float64(g.vectors), depth/float64(max(g.vectors-1, 1))), depth)
	return float64(g.Held.H) * combs * float64(columns) / (depth * depth)
}

// movedWords returns how many words of each vector of a halo are moved one at a time. Each takes about as long as it
// does to step a vector.
func (g *geometry) movedWords() int {
	switch {
	case g.bands == 1:
		return 0
	case g.layout.Span < 64: // they are all shifted
		return g.lanes
	}
	return g.layout.Span / 64
}

func (g *geometry) haloRows(generations int) int { return generations * g.reach }

// spareRows returns the rows that each stripe has for its two halos, and to drift in.
func (g *geometry) spareRows() int { return 2*g.haloRows(g.depth) + (2*g.depth-1)*g.drift }

func (g *geometry) storedRows() int { return g.bandRows + g.stripes*g.spareRows() }

// bytes returns the memory that a board needs.
func (p *plan) bytes() float64 {
	words := float64(p.rowWords)*float64(p.storedRows()) + float64(p.threads)*float64(p.workWords)
	return 8*words + float64(p.stitchCount())*float64(unsafe.Sizeof(stitch{}))
}

func (p *plan) generationSeconds() float64 {
	const stitchSeconds = 2e-9
	seconds := float64(p.bandRows) * float64(64*p.vectors*p.lanes) * p.kernel.CellSeconds()
	if p.kernel.Wide() {
		seconds = p.kernel.SweepSeconds(p.Held.W, p.Held.H)
	}
	return seconds + float64(p.stitchCount())*stitchSeconds
}
