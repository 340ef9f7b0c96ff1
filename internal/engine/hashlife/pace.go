package hashlife

import (
	"math/big"
	"math/bits"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/quad"
)

// A pace chooses the length of each step. Longer steps are where HashLife's speed comes from, but nothing can be saved
// or shown until a step ends. So steps double, which also keeps each aligned to its own length, and stop doubling
// when they are slow and gain nothing by it.
type pace struct {
	started  bool
	log2     int     // of the next step
	repeats  int     // steps still to make before the next doubling
	lastLog2 int     // of the last full step
	lastWork float64 // of the last full step
}

const (
	shortestStart, longestStart = baseLevel - 2, 12 // as log2
	slowStep                    = 1.0               // seconds
)

func (p *pace) next(limit *big.Int, t *quad.Tree) *big.Int {
	if !p.started {
		// Each new length costs a pass over the nodes that are too large for it. Where there are many nodes to a leaf,
		// short steps would be little else.
		nodes, leaves := t.Counts()
		p.started, p.log2 = true, min(shortestStart+bits.Len(uint(nodes/leaves*nodes/(nodes+4096)*8)), longestStart)
	}
	if n := field.Pow2(p.log2); n.Cmp(limit) < 0 {
		return n
	}
	return new(big.Int).Set(limit)
}

func (p *pace) took(n *big.Int, work float64) {
	if n.BitLen() < p.log2 {
		return // cut short by the limit: it says nothing about this length
	}
	doubled, first := p.log2 > p.lastLog2, p.lastWork == 0
	switch {
	case first:
	case doubled && work > slowStep && work > 1.9*p.lastWork:
		p.repeats = 3
	case p.repeats > 0:
		p.repeats--
	}
	p.lastLog2, p.lastWork = p.log2, max(work, 1e-9)
	if !first && p.repeats == 0 {
		p.log2++
	}
}

// failed notes that a step of n generations did not fit into memory.
func (p *pace) failed(n *big.Int) { p.log2, p.repeats = n.BitLen()-2, 8 }
