package tiles

import (
	"context"
	"maps"
	"math"
	"math/big"
	"slices"
	"sync/atomic"

	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/sys/crew"
)

// patches cut the plane into rectangles of tiles, for a wide rule. Each notes a rectangle of its tiles that are awake.
// Those are copied to a bench with a margin, stepped there by a [kernel.Sweep], and copied back.
//
// Rectangles and sizes are in tiles here, unless they are said to be in cells.
type patches struct {
	kernel        *kernel.Kernel
	margin        int64 // that the longest round needs
	width, height int64
	benchWidth    int64 // in cells
	awake         map[place]field.Rect
}

// The work of finding a tile, and of copying a plane of it to or from a bench.
const findSeconds, copySeconds = 15e-9, 40e-9

func newPatches(k *kernel.Kernel) *patches {
	p := &patches{kernel: k, margin: int64(longestRound(k)*k.Reach+side-1) / side, awake: map[place]field.Rect{}}
	p.benchWidth = k.SweepWidth(max(6*p.margin, 10) * side)
	p.width, p.height = p.benchWidth/side-2*p.margin, max(4*p.margin, 8)
	return p
}

func (p *patches) rowWords() int  { return p.kernel.Planes * p.kernel.PlainWords(p.benchWidth) }
func (p *patches) cellWords() int { return p.rowWords() * int(p.height+2*p.margin) * side }

// seconds returns the work of a round for some tiles of a patch.
func (p *patches) seconds(r field.Rect, generations int) float64 {
	around := r.Grown(p.margin)
	copying := float64(around.W*around.H)*findSeconds + float64(2*r.W*r.H)*float64(p.kernel.Planes)*copySeconds
	return copying + float64(generations)*p.kernel.SweepSeconds(p.benchWidth, r.H*side+int64((generations-1)*p.kernel.Reach))
}

// estimate takes the lesser of two costs: that of squares which lie far apart, and that of patches all over the bounds.
func (p *patches) estimate(size engine.Size) engine.Cost {
	round, alone := longestRound(p.kernel), field.Rect{W: 1, H: 1}.Grown(p.margin)
	all := float64(size.Bounds.W/side+1+2*p.margin) * float64(size.Bounds.H/side+1+2*p.margin)
	seconds := min(size.Squares*p.seconds(alone, round), math.Ceil(all/float64(p.width*p.height))*p.seconds(field.Rect{W: p.width, H: p.height}, round))
	return engine.Cost{Seconds: seconds / float64(round), Bytes: min(size.Squares*float64(alone.W*alone.H), all) * float64(tileBytes(p.kernel))}
}

// wake has the next round step the tiles that some cells can reach in a round.
func (p *patches) wake(cells field.Rect) {
	if cells.Empty() {
		return
	}
	r := cover(cells.Grown(int64(longestRound(p.kernel)*p.kernel.Reach)), side, side)
	some := cover(r, p.width, p.height)
	for y := some.Y; y < some.Y+some.H; y++ {
		for x := some.X; x < some.X+some.W; x++ {
			whole := field.Rect{X: x * p.width, Y: y * p.height, W: p.width, H: p.height}
			p.awake[place{x, y}] = p.awake[place{x, y}].Union(r.Intersect(whole))
		}
	}
}

// cover returns the numbers of the boxes of some size that a rectangle reaches into.
func cover(r field.Rect, width, height int64) field.Rect {
	box := func(at, size int64) int64 { return (at - (at%size+size)%size) / size }
	x, y := box(r.X, width), box(r.Y, height)
	return field.Rect{X: x, Y: y, W: box(r.X+r.W-1, width) - x + 1, H: box(r.Y+r.H-1, height) - y + 1}
}

func (e *Engine) advancePatches(ctx context.Context, r engine.Request) (*big.Int, error) {
	for _, edited := range e.edits.S[:e.edited] {
		e.patches.wake(e.tiles.S[edited].rect())
		e.tiles.S[edited].stirs = 0
	}
	e.edited = 0
	if len(e.patches.awake) == 0 { // every round from here on ends as it began
		return new(big.Int).Set(r.Limit), nil
	}
	done, until := int64(1), e.status.Work+moment*float64(e.status.Threads*e.status.Threads)
	if err := e.patchRound(ctx); err != nil {
		return nil, err
	}
	for rounds := e.rounds(r); done < rounds && e.status.Work < until && len(e.patches.awake) > 0; done++ {
		if err := e.patchRound(ctx); err != nil {
			break
		}
	}
	return big.NewInt(done * int64(e.length)), nil //nolint:nilerr // the next call will meet the error too, and report it
}

// threadSeconds is the work of a round that makes a thread worth its waking.
const threadSeconds = 100e-6

// patchRound can take seconds, so it may be given up. What it has written by then is only the other copy of tiles that
// stay awake.
func (e *Engine) patchRound(ctx context.Context) error {
	p, k := e.patches, e.kernel
	jobs, seconds := slices.Collect(maps.Values(p.awake)), 0.0
	if err := e.populate(jobs); err != nil {
		return err
	}
	for _, r := range jobs {
		seconds += p.seconds(r, e.length)
	}
	threads, err := e.benches(min(int(seconds/threadSeconds)+1, len(jobs), len(e.workers)))
	if threads == 0 {
		return err
	}
	var sweeps [2]*kernel.Sweep // for the first generation of the round, and for the second
	bench := e.workers[0].bench.S
	clear(bench[:(2*k.Reach+1)*p.rowWords()])
	for i := range sweeps {
		sweeps[i] = k.Sweep(p.benchWidth, false, e.odd != (i == 1), bench[p.cellWords():], bench)
	}
	var claimed atomic.Int64
	crew.Run(threads, func(worker int) {
		for i := claimed.Add(1) - 1; i < int64(len(jobs)) && ctx.Err() == nil; i = claimed.Add(1) - 1 {
			jobs[i] = e.stepPatch(&e.workers[worker], sweeps, jobs[i])
		}
	})
	if err := ctx.Err(); err != nil {
		return err
	}
	clear(p.awake)
	for _, changed := range jobs {
		p.wake(changed)
	}
	e.copy = 1 - e.copy
	e.status.Work += seconds
	return nil
}

// populate makes the tiles of some rectangles. When room is short it first frees the empty tiles that sleep.
func (e *Engine) populate(jobs []field.Rect) error {
	if len(e.tiles.S)-e.count <= e.count/8 {
		e.sweep(func(r ref) bool {
			at := e.tiles.S[r].place
			patch := cover(field.Rect{X: at.x, Y: at.y, W: 1, H: 1}, e.patches.width, e.patches.height)
			return e.patches.awake[place{patch.X, patch.Y}].Holds(at.x, at.y)
		})
	}
	for _, r := range jobs {
		for y := r.Y; y < r.Y+r.H; y++ {
			var t ref
			for x := r.X; x < r.X+r.W; x++ {
				if t = e.around.S[t][self+1]; t != 0 {
					continue
				}
				var err error
				if t, err = e.tileAt(place{x, y}); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// benches gives one to each of some workers, or to as many as there is memory for, and returns how many have one.
func (e *Engine) benches(wanted int) (int, error) {
	for i := range wanted {
		if w := &e.workers[i]; w.bench.S == nil {
			err := w.bench.Resize(e.spec.Budget, e.patches.cellWords()+e.kernel.SweepWords(e.patches.benchWidth, false))
			if err != nil {
				return i, err
			}
		}
		e.employ(i + 1)
	}
	return wanted, nil
}

// stepPatch writes the other copy of some tiles, and returns a rectangle of cells around those that differ in it.
func (e *Engine) stepPatch(w *worker, sweeps [2]*kernel.Sweep, r field.Rect) (changed field.Rect) {
	p, reach, around := e.patches, e.kernel.Reach, r.Grown(e.patches.margin)
	cells, work, rowWords := w.bench.S[:p.cellWords()], w.bench.S[p.cellWords():], p.rowWords()
	// eachPlane visits those of some tiles, with the bench from the first word of their first row, and their first bit.
	eachPlane := func(r field.Rect, visit func(t ref, plane int, words []uint64, shift uint)) {
		for y := r.Y; y < r.Y+r.H; y++ {
			var t ref
			for x := r.X; x < r.X+r.W; x++ {
				if t != 0 {
					t = e.around.S[t][self+1]
				} else {
					t = *e.slot(place{x, y})
				}
				for plane, column := 0, int(x-around.X)*side; plane < e.planes && t != 0; plane++ {
					visit(t, plane, w.bench.S[int(y-around.Y)*side*rowWords+plane*rowWords/e.planes+column/64:], uint(column%64))
				}
			}
		}
	}
	order := (*[side]uint8)(e.order[margin:])

	clear(cells[:int(around.H)*side*rowWords])
	eachPlane(around, func(t ref, plane int, words []uint64, shift uint) {
		now := &e.now(t)[plane]
		if *now == (kernel.Tile{}) {
			return
		}
		for y, at := range order {
			row := uint64(now[at%32] >> margin)
			words[y*rowWords] |= row << (shift % 64)
			words[y*rowWords+1] |= row >> 1 >> ((63 - shift) % 64)
		}
	})
	for g := range e.length {
		extra := (e.length - 1 - g) * reach // the rows that later generations need
		first := int(p.margin)*side - extra
		sweeps[g%2].Step(&w.frame, work, cells, first, int(r.H)*side+2*extra, e.spec.OddCell(around.X*side, around.Y*side+int64(first)))
	}
	eachPlane(r, func(t ref, plane int, words []uint64, shift uint) {
		now, next := &e.now(t)[plane], &e.cells.S[(2*int(t)+1-e.copy)*e.planes+plane]
		var columns, rows uint32
		for y, at := range order {
			row := uint32(words[y*rowWords]>>(shift%64)|words[y*rowWords+1]<<1<<((63-shift)%64)) << margin & kernel.TileColumns
			next[at%32] = row
			columns, rows = columns|(row^now[at%32]), rows|min(row^now[at%32], 1)<<y
		}
		if rows != 0 {
			changed = changed.Union(e.tiles.S[t].part(uint64(columns>>margin), uint64(rows)))
		}
	})
	return changed
}
