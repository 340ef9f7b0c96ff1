package hashlife

import (
	"math/big"
	"time"

	"github.com/life/life/internal/field"
)

// A pace chooses the length of each step. Longer steps are where HashLife's speed comes from, but nothing can be saved
// or shown until a step ends. So steps double, which also keeps each aligned to its own length, and stop doubling
// when they are slow and gain nothing by it.
type pace struct {
	log2     int           // of the next step, less firstLog2
	repeats  int           // steps still to make before the next doubling
	lastLog2 int           // of the last full step
	lastTime time.Duration // of the last full step
}

const (
	firstLog2 = 4 // the kernel's own step
	slowStep  = time.Second
)

func (p *pace) next(limit *big.Int) *big.Int {
	if n := field.Pow2(firstLog2 + p.log2); n.Cmp(limit) < 0 {
		return n
	}
	return new(big.Int).Set(limit)
}

func (p *pace) took(n *big.Int, elapsed time.Duration) {
	if n.BitLen() <= firstLog2+p.log2-1 {
		return // cut short by the limit: it says nothing about this length
	}
	doubled, first := p.log2 > p.lastLog2, p.lastTime == 0
	switch {
	case first:
	case doubled && elapsed > slowStep && elapsed > p.lastTime*19/10:
		p.repeats = 3
	case p.repeats > 0:
		p.repeats--
	}
	p.lastLog2, p.lastTime = p.log2, max(elapsed, 1)
	if !first && p.repeats == 0 {
		p.log2++
	}
}

// failed notes that a step of n generations did not fit into memory.
func (p *pace) failed(n *big.Int) {
	p.log2, p.repeats = n.BitLen()-2-firstLog2, 8
}
