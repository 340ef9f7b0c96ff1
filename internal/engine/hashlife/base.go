package hashlife

import (
	"slices"

	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/kernel/asm"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/sys/mem"
)

const (
	baseLevel       = quad.LeafLevel + 1
	baseGenerations = 1 << (baseLevel - 2)
	inset           = quad.LeafSide / 2 // from the edge of a base square to its centre
	baseGroup       = 16                // squares whose leaves are fetched together
)

// A base works on the squares of four leaves, where the recursion ends. Each worker has its own.
type base interface {
	// step gives the central quarter of a square after some generations.
	step(s *quad.Store, leaves [4]quad.ID, generations int, odd bool, centre quad.Leaf)
	// centre gives it as it is now.
	centre(s *quad.Store, leaves [4]quad.ID, centre quad.Leaf)
	// seconds returns the work of a step.
	seconds(generations int) float64
}

// A kernelBase steps squares of 64×64 cells by the rule's kernel.
type kernelBase struct {
	routine     *kernel.Squares
	frame       asm.Frame
	square      []kernel.Square // by plane
	cellSeconds float64
}

func newKernelBase(k *kernel.Kernel) base {
	return &kernelBase{routine: k.Squares(), square: mem.Aligned[kernel.Square](k.Planes), cellSeconds: k.CellSeconds()}
}

func (b *kernelBase) seconds(generations int) float64 {
	return float64(generations) * 64 * 64 * b.cellSeconds
}

func (b *kernelBase) step(s *quad.Store, leaves [4]quad.ID, generations int, odd bool, centre quad.Leaf) {
	order := &b.routine.Order
	s.Spread(b.square, leaves[:], order)
	b.routine.Step(&b.frame, b.square, generations, odd)
	for p := range centre {
		square, plane := &b.square[p], &centre[p]
		for y := range plane {
			plane[y] = uint32(square[order[inset+y]%64] >> inset)
		}
	}
}

func (*kernelBase) centre(s *quad.Store, leaves [4]quad.ID, centre quad.Leaf) {
	for p := range centre {
		nw, ne, sw, se, plane := &s.Leaf(leaves[0])[p], &s.Leaf(leaves[1])[p], &s.Leaf(leaves[2])[p], &s.Leaf(leaves[3])[p], &centre[p]
		for y := range inset {
			plane[y] = nw[inset+y]>>inset | ne[inset+y]<<inset
			plane[inset+y] = sw[y]>>inset | se[y]<<inset
		}
	}
}

// leaf returns the room for one of the leaves that a group makes.
func (w *worker) leaf(i int) quad.Leaf { return w.made[i*w.store.Planes():][:w.store.Planes()] }

// generationsAtBase returns how far a round takes a base square.
func (s *step) generationsAtBase(how round) int {
	if how == partial {
		return int(s.generations.Bits()[0] % baseGenerations)
	}
	return baseGenerations
}

// stepAll works out and remembers the results of some base squares, by brute force.
func (w *worker) stepAll(squares []quad.ID, how round) {
	generations, odd := w.generationsAtBase(how), w.odd && how == partial
	for some := range slices.Chunk(squares, baseGroup) {
		quarters := w.quartersOf(some)
		w.store.FetchLeaves(quarters)
		for i := range some {
			w.base.step(w.store, [4]quad.ID(quarters[4*i:]), generations, odd, w.leaf(i))
		}
		results := w.ids[:len(some)]
		w.hand.InternAll(w.made, results)
		w.store.Remember(some, results, w.tagFor(how))
	}
	w.work += float64(len(squares)) * (nodeSeconds + w.base.seconds(generations))
}

// leafCentres lists the central quarters of some base squares, as they are now.
func (w *worker) leafCentres(squares []quad.Kids, centres []quad.ID) {
	for at := 0; at < len(squares); at += baseGroup {
		some := squares[at:min(at+baseGroup, len(squares))]
		for i, k := range some {
			w.base.centre(w.store, k.All(), w.leaf(i))
		}
		w.hand.InternAll(w.made, centres[at:at+len(some)])
	}
	w.work += float64(len(squares)) * nodeSeconds / 4
}
