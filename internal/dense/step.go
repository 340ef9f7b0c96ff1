package dense

import (
	"context"
	"math"
	"math/big"
	"sync/atomic"
	"time"

	"github.com/life/life/internal/crew"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/kernel"
)

// A stripe is the rows from first up to end, with room to save the rows beyond its two ends.
type stripe struct {
	first, end int
	halo       []uint64
	seconds    float64 // that its last pass took
}

// A worker is what one thread needs.
type worker struct {
	*kernel.Kernel
	buffer, band []uint64
}

// Advance runs for a moment, and for limit generations at most. It returns how many it ran.
func (b *Board) Advance(_ context.Context, limit *big.Int) (*big.Int, error) {
	if laps := b.wholeLaps(limit); laps.Sign() > 0 {
		return laps, nil
	}
	return big.NewInt(b.run(field.AtMost(limit, math.MaxInt64), time.Now().Add(20*time.Millisecond))), nil
}

// Step runs exactly n generations.
func (b *Board) Step(n int64) { b.run(n, time.Time{}) }

// run makes passes until n generations are done, or until the first pass that ends after the deadline, if any.
func (b *Board) run(n int64, deadline time.Time) (done int64) {
	barrier := crew.Barrier{Size: b.threads}
	var claimed atomic.Int64
	depth := int(min(n, int64(b.depth)))
	nextPass := func() {
		done += int64(depth)
		b.noteLap(depth)
		claimed.Store(0)
		if depth = int(min(n-done, int64(b.depth))); !deadline.IsZero() && time.Now().After(deadline) {
			depth = 0
		}
		if depth > 0 {
			b.joinSeams()
		}
		if len(b.stripes) == b.threads && b.threads > 1 {
			b.balance()
		}
	}
	b.joinSeams()
	crew.Run(b.threads, func(worker int) {
		for depth > 0 {
			for i := worker; i < len(b.stripes); i += b.threads {
				b.saveHalo(&b.stripes[i], depth)
			}
			barrier.Wait(nil)
			// A worker starts on the same stripe in each pass, which may still be in its cache.
			for i := worker; i < len(b.stripes); i = b.threads + int(claimed.Add(1)) - 1 {
				start := time.Now()
				b.pass(&b.workers[worker], &b.stripes[i], depth)
				b.stripes[i].seconds = time.Since(start).Seconds()
			}
			barrier.Wait(nextPass)
		}
	})
	return done
}

// balance moves each border between stripes a little towards the slower one. Cores differ in speed, by their make
// or because they are shared, and a board with one stripe for each thread has no other way to even that out.
func (b *Board) balance() {
	for i := range len(b.stripes) - 1 {
		above, below := &b.stripes[i], &b.stripes[i+1]
		lag := (above.seconds - below.seconds) / (above.seconds + below.seconds + 1e-9)
		rows := min(above.end-above.first, below.end-below.first)
		above.end -= int(min(max(lag, -0.25), 0.25) * float64(rows) / 2)
		below.first = above.end
	}
}

// saveHalo copies the rows above and below a stripe, before any stripe changes.
func (b *Board) saveHalo(s *stripe, depth int) {
	height := int(b.Held.H)
	for i := range 2 * depth {
		y, saved := s.first-depth+i, s.halo[i*b.rowWords:][:b.rowWords]
		if i >= depth {
			y += s.end - s.first
		}
		if b.WrapY || 0 <= y && y < height {
			copy(saved, b.row((y%height+height)%height))
		} else {
			clear(saved)
		}
	}
}

// pass advances one stripe by depth generations.
//
// Rows are numbered by their position in the stream, which starts depth rows above the stripe. The kernel writes each
// result one position up, so position p of generation g is row s.first − depth + p + g of the board.
func (b *Board) pass(w *worker, s *stripe, depth int) {
	height, base := s.end-s.first, 0 // base is the position of the buffer's first row
	rows := func(from, to int) []uint64 { return w.buffer[(from-base)*b.rowWords : (to-base)*b.rowWords] }
	sources := [3][]uint64{s.halo[:depth*b.rowWords], b.cells.S[s.first*b.rowWords : s.end*b.rowWords], s.halo[depth*b.rowWords:]}
	results := sources[1]
	fenced := !b.WrapX && b.Held.W < 64*int64(b.rowWords)
	fenceWord, fenceBit := b.place(b.Held.W)

	for fed := 0; fed < height+2*depth; fed += b.chunkRows {
		until := min(fed+b.chunkRows, height+2*depth)
		if until-base > b.bufferRows {
			copy(w.buffer, rows(fed-2*depth, fed))
			base = fed - 2*depth
		}
		fresh := rows(fed, until)
		for i, source := range sources {
			n := copy(fresh, source)
			fresh, sources[i] = fresh[n:], source[n:]
		}
		b.fillGhosts(rows(fed, until))

		for g := 1; g <= depth && until > 2*g; g++ {
			from, to := max(fed-2*g, 0), until-2*g
			w.Rows(rows(from, to+2), b.rowWords, b.WrapX)
			if made := rows(from, to); fenced {
				for i := fenceWord; i < len(made); i += b.rowWords {
					made[i] &^= 1 << (fenceBit & 63)
				}
			}
			for _, outside := range [2]int{-1, int(b.Held.H)} {
				if p := outside - s.first + depth - g; !b.WrapY && from <= p && p < to {
					clear(rows(p, p+1))
				}
			}
		}
		if until > 2*depth {
			results = results[copy(results, rows(max(fed-2*depth, 0), until-2*depth)):]
		}
	}
}
