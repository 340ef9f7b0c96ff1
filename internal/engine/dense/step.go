package dense

import (
	"context"
	"math"
	"math/big"
	"sync/atomic"
	"time"

	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/sys/crew"
	"github.com/life/life/internal/sys/mem"
)

// Advance implements [engine.Engine].
func (b *Board) Advance(ctx context.Context, r engine.Request) (*big.Int, error) {
	moment := time.Millisecond
	if b.threads > 1 { // waking them takes time
		moment *= 20
	}
	deadline := time.Now().Add(moment)
	isOver := func() bool { return ctx.Err() != nil || time.Now().After(deadline) }
	return big.NewInt(b.run(field.AtMost(r.Limit, math.MaxInt64), isOver)), nil
}

// Step runs exactly n generations.
func (b *Board) Step(n int64) { b.run(n, nil) }

// A pass takes the board some generations on, sweeping each stripe downwards (1) or upwards (−1).
type pass struct{ generations, direction int }

func (b *Board) nextPass(left int64) pass {
	p := pass{int(min(left, int64(b.depth))), 1}
	if b.offset-p.generations*b.drift < b.haloRows(b.depth) {
		p.direction = -1
	}
	return p
}

// run makes passes until n generations are done, or until soon after isOver, if there is one, says so.
func (b *Board) run(n int64, isOver func() bool) (done int64) {
	const secondsBetweenLooks = 20e-6
	seconds := b.generationSeconds()
	p, nextLook := b.nextPass(n), int64(0)
	workers := b.crew.Size(b.threads, float64(n)*seconds)
	var claimed atomic.Int64
	joinEnds := func() { b.joinEnds(p) }
	finish := func() {
		done += int64(p.generations)
		b.offset -= p.direction * p.generations * b.drift
		if done >= nextLook && isOver != nil {
			nextLook = done + int64(secondsBetweenLooks/seconds)
			if isOver() {
				n = done
			}
		}
		p = b.nextPass(n - done)
		b.joinSeams()
		if b.stripes > workers {
			claimed.Store(0)
		}
	}
	b.joinSeams()
	barrier := crew.Barrier{Size: workers}
	b.crew.Run(workers, func(worker int) {
		for p.generations > 0 {
			for s := worker; s < b.stripes; s += workers {
				b.fillHalos(s, p)
			}
			barrier.Wait(joinEnds)
			// A worker starts on the same stripe in each pass, which may still be in its cache.
			b.sweep(worker, worker, p)
			for b.stripes > workers {
				s := workers + int(claimed.Add(1)) - 1
				if s >= b.stripes {
					break
				}
				b.sweep(worker, s, p)
			}
			barrier.Wait(finish)
		}
	})
	b.seconds += float64(done) * seconds
	return done
}

// stripe returns the place in memory of a stripe's first row, and its number of rows.
func (b *Board) stripe(s int) (at, rows int) {
	at = b.offset + s*(b.stripeRows+b.spareRows())
	if s == b.stripes-1 {
		return at, b.bandRows - s*b.stripeRows
	}
	return at, b.stripeRows
}

// sweep takes a stripe through a pass.
//
// It counts rows in the direction of the sweep, from the first of the halo. Each generation has a shorter halo than
// the one before, and can do a row when that has done the next.
func (b *Board) sweep(worker, s int, p pass) {
	f := &b.frames[worker]
	at, rows := b.stripe(s)
	if b.sweeper != nil {
		b.sweeper.Step(f, b.work.S[worker*b.workWords:], b.cells.S, at, rows, b.spec.OddCell(b.Held.X, b.Held.Y+int64(s*b.stripeRows)))
		return
	}
	halo := b.haloRows(p.generations)
	length, origin := rows+2*halo, at-halo
	if p.direction < 0 {
		origin += length - 1
	}
	// The rows just outside a box would come alive like any others. The first is in the first band, and the second in the last.
	// Beyond a halo they do no harm.
	above, below := -1, -1
	if !b.WrapY && s == 0 && b.Held.Y == b.Owned.Y {
		above = (at - 1 - origin) * p.direction
	}
	if !b.WrapY && s == b.stripes-1 && b.Held.Y+b.Held.H == b.Owned.Y+b.Owned.H {
		below = (at + rows - b.bandRows + b.lastBandRows() - origin) * p.direction
	}

	chunk := b.chunkRows
	if length < 2*chunk {
		chunk = length
	}
	isFar := 8*rows*b.rowWords*b.stripes > cachedBytes*b.threads
	for fed := 0; fed < length; fed += chunk {
		var coming []uint64 // the next chunk, of which each generation asks for a share
		if isFar && fed+2*chunk <= length {
			coming = b.storedRange(min(origin+p.direction*(fed+chunk), origin+p.direction*(fed+2*chunk-1)), chunk)
		}
		for g := 1; g <= p.generations; g++ {
			if coming != nil {
				mem.PrefetchWords(coming[len(coming)*(g-1)/p.generations : len(coming)*g/p.generations])
			}
			first, end := max(fed-g, g), min(fed+chunk, length)-g
			if first >= end {
				break
			}
			start := origin - p.direction*(g-1)*b.drift
			b.routine.Step(f, b.cells.S, start+p.direction*first, end-first, p.direction)
			if first <= above && above < end {
				b.clearBand(start+p.direction*(above-b.drift), 1, 0)
			}
			if first <= below && below < end {
				b.clearBand(start+p.direction*(below-b.drift), 1, b.bands-1)
			}
		}
	}
}
