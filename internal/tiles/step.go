package tiles

import (
	"context"
	"math"
	"math/big"
	"math/bits"
	"sync/atomic"
	"time"

	"github.com/life/life/internal/crew"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/kernel"
)

const (
	threadTiles = 96 // awake tiles that make a thread worth its waiting
	claimTiles  = 16 // that a thread takes at a time
	moment      = time.Millisecond
)

// A worker is what one thread needs: a kernel, and squares for the last three generations of a round.
type worker struct {
	*kernel.Kernel
	squares *[3]kernel.Square
}

// Advance runs for a moment, and for limit generations at most. It returns how many it ran.
// After an error the pattern is as it was.
func (e *Engine) Advance(_ context.Context, limit *big.Int) (*big.Int, error) {
	if err := e.wake(); err != nil {
		return nil, err
	}
	if len(e.listed) == 0 { // nothing will ever change again, but for the blinking
		e.parity ^= int(limit.Bit(0))
		return new(big.Int).Set(limit), nil
	}
	threads := min(max(len(e.listed)/threadTiles, 1), len(e.workers))
	n, done, start := field.AtMost(limit, math.MaxInt64), int64(0), time.Now()
	generations := int(min(n, margin))
	var claimed atomic.Int64
	nextRound := func() {
		e.commit(generations)
		done += int64(generations)
		generations = int(min(n-done, margin))
		claimed.Store(0)
		// If there is no room to wake a tile, the next call will find that too and report it.
		if generations > 0 && (time.Since(start) > moment*time.Duration(threads) || e.wake() != nil || len(e.listed) == 0) {
			generations = 0
		}
	}
	barrier := crew.Barrier{Size: threads}
	crew.Run(threads, func(i int) {
		for generations > 0 {
			for {
				end := int(claimed.Add(claimTiles))
				if end-claimTiles >= len(e.listed) {
					break
				}
				for _, r := range e.listed[end-claimTiles : min(end, len(e.listed))] {
					e.step(e.workers[i], r, generations)
				}
			}
			barrier.Wait(nextRound)
		}
	})
	return big.NewInt(done), nil
}

// wake replaces the list by the tiles that the next round must step, and frees the empty ones that it need not.
func (e *Engine) wake() error {
	round, awake := e.round+1, e.spare[:0]
	for _, r := range e.listed {
		for stirs := e.tiles.S[r].stirs; stirs != 0; stirs &= stirs - 1 {
			i := bits.TrailingZeros16(stirs)
			other := e.tiles.S[r].around[i]
			if other == 0 {
				var err error
				if other, err = e.tileAt(e.tiles.S[r].neighbour(i)); err != nil {
					e.relist(round + 1)
					return err
				}
			}
			if t := &e.tiles.S[other]; t.round != round {
				t.round, awake = round, append(awake, other)
			}
		}
	}
	for _, r := range e.listed {
		if t := &e.tiles.S[r]; t.empty && t.round != round {
			e.release(r)
		}
	}
	e.round, e.listed, e.spare = round, awake, e.listed
	return nil
}

// relist marks the listed tiles, and no others, with a new round.
func (e *Engine) relist(round uint64) {
	e.round = round
	for _, r := range e.listed {
		e.tiles.S[r].round = round
	}
}

// step works out a tile's next generations. Its present one stays as it is, for its neighbours to read.
func (e *Engine) step(w worker, r ref, generations int) {
	t, buffers, order := &e.tiles.S[r], &e.cells.S[r], w.Order
	older, old, latest := &w.squares[0], &w.squares[1], &w.squares[2]
	gather := func(first, from, count, to int) {
		west, middle, east := e.now(t.around[first])[from:][:count], e.now(t.around[first+1])[from:][:count], e.now(t.around[first+2])[from:][:count]
		for y, slot := range order[to:][:count] {
			older[slot%64] = west[y]>>side | middle[y] | east[y]<<side
		}
	}
	gather(0, side-margin, margin, 0)
	gather(3, 0, side, margin)
	gather(6, 0, margin, margin+side)

	same, other := &buffers[3-t.phase[0]-t.phase[1]], &buffers[t.phase[1-e.parity&1]]
	odd := e.parity == 1
	if generations == 1 {
		*old = *older
		for y, row := range other {
			older[order[margin+y]%64] = row
		}
		w.Square(latest, old, 1, odd)
	} else {
		w.Trail(w.squares, generations, odd)
	}
	if generations%2 == 1 {
		same, other = other, same
	}

	var live uint64
	scatter := func(from, to int) (changed uint64) {
		same, other := same[from:to], other[from:to]
		for y, slot := range order[margin+from : margin+to] {
			now, before := latest[slot%64]&inner, old[slot%64]&inner
			same[y], other[y] = now, before
			live |= now | before
			changed |= now ^ older[slot%64]
		}
		return changed & inner
	}
	top, bottom := scatter(0, margin), scatter(side-margin, side)
	t.stirs = reach(top) | reach(top|scatter(margin, side-margin)|bottom)<<3 | reach(bottom)<<6
	if t.edited && generations == 1 { // the comparison was with a generation that is not this one's grandparent
		t.stirs = everyone
	}
	t.edited, t.empty = false, live == 0
}

// reach returns which of the tiles to the west, in the middle and to the east can see some of the columns.
func reach(columns uint64) uint16 {
	const westEdge, eastEdge = (1<<margin - 1) << margin, (1<<margin - 1) << side
	return uint16(min(columns&westEdge, 1) | min(columns, 1)<<1 | min(columns&eastEdge, 1)<<2)
}

// commit makes the generations that a round wrote the present ones.
func (e *Engine) commit(generations int) {
	for _, r := range e.listed {
		phase := &e.tiles.S[r].phase
		phase[e.parity&1] = 3 - phase[0] - phase[1]
	}
	e.parity ^= generations & 1
}
