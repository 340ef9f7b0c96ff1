package tiles

import (
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/sys/crew"
)

const (
	threadTiles = 256  // awake tiles that make a thread worth its waiting
	moment      = 1e-3 // in seconds of work, for each thread
)

// longestRound is a power of two. Under a wide rule, the margin that it takes must stay small beside a patch.
func longestRound(k *kernel.Kernel) int {
	switch {
	case !k.Wide():
		return margin
	case k.Reach <= side/2:
		return 4
	case k.Reach <= side:
		return 2
	}
	return 1
}

// tileSeconds returns the work of a round for one tile that is in the cache: gathering its cells, and stepping them.
func tileSeconds(k *kernel.Kernel, generations int) float64 {
	return 160e-9/float64(max(k.Machine.Lanes, 4)) + float64(generations)*32*32*k.CellSeconds()
}

// roundSeconds returns the work of a round. The more tiles it has, the fewer of them are in the cache.
func roundSeconds(tiles, perTile float64) float64 {
	const perRound, missing, cached = 40e-9, 70e-9, 20_000
	return perRound + tiles*(perTile+missing*min(tiles*tiles/(cached*cached), 1))
}

// begin settles the length of the coming rounds. Short rounds go first, because a tile that sleeps through those also
// sleeps through longer ones.
func (e *Engine) begin(r engine.Request) {
	length := min(1<<min(r.Limit.TrailingZeroBits(), margin), longestRound(e.kernel))
	otherPhase := e.kernel.Alternates() && (r.Odd != e.odd || e.length%2 == 1)
	if e.length > 0 && (length < e.length || otherPhase) {
		e.stirAll()
	}
	e.length, e.odd = length, r.Odd
}

// rounds returns how many rounds may follow one another, now that their length is settled.
func (e *Engine) rounds(r engine.Request) int64 {
	if e.length < longestRound(e.kernel) || e.kernel.Alternates() && e.length%2 == 1 {
		return 1
	}
	return field.AtMost(r.Limit, math.MaxInt64) / int64(e.length)
}

// Advance implements [engine.Engine].
func (e *Engine) Advance(ctx context.Context, r engine.Request) (*big.Int, error) {
	e.begin(r)
	if e.patches != nil {
		return e.advancePatches(ctx, r)
	}
	jobs, err := e.wake()
	if err != nil {
		return nil, err
	}
	if len(jobs) == 0 { // every round from here on ends as it began
		return new(big.Int).Set(r.Limit), nil
	}
	return big.NewInt(e.run(jobs, e.rounds(r)) * int64(e.length)), nil
}

// run does some jobs, and then more rounds for a moment. It returns how many rounds it has done in all.
func (e *Engine) run(jobs []kernel.Job, rounds int64) (done int64) {
	threads := min(max(len(jobs)/threadTiles, 1), len(e.workers))
	e.employ(threads)
	routine, perTile := e.kernel.Tiles(e.length, e.odd), tileSeconds(e.kernel, e.length)
	until := e.status.Work + moment*float64(threads*threads)
	finish := func() {
		done++
		e.copy = 1 - e.copy
		e.status.Work += roundSeconds(float64(len(jobs)), perTile)
		jobs = nil
		if done < rounds && e.status.Work < until {
			jobs, _ = e.wake() // if there is no room for a tile, the next call will find that too, and report it
		}
	}
	barrier := crew.Barrier{Size: threads}
	crew.Run(threads, func(i int) {
		for w := &e.workers[i]; len(jobs) > 0; barrier.Wait(finish) {
			crowded := len(jobs) > len(e.tiles.S)/blockTiles
			if crowded {
				w.ringAllBlocks(len(e.tiles.S))
			}
			// Each thread has much the same tiles in each round, which are then in its cache.
			for some := range slices.Chunk(jobs[len(jobs)*i/threads:len(jobs)*(i+1)/threads], kernel.ManyTiles) {
				routine.Step(&w.frame, some, e.around.S, e.cells.S, e.copy)
				if changed := e.ringChanged(&w.alarm, some); !crowded {
					e.ringBlocks(&w.alarm, changed)
				}
			}
		}
	})
	return done
}

// employ makes some workers ready.
func (e *Engine) employ(threads int) {
	for ; e.status.Threads < threads; e.status.Threads++ {
		e.workers[e.status.Threads].resize(len(e.tiles.S))
	}
}
