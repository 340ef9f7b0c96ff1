package gpu

import (
	"context"
	"math/big"
	"time"

	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/engine/dense"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/internal/sys/opencl"
)

// A Board is a rectangle of cells on a device. It is an [engine.Engine].
type Board struct {
	*bitmap
	spare  *bitmap // where a launch puts its result
	stride int64   // generations that take a moment
}

func (p *program) newBoard(shape dense.Shape, budget *mem.Budget) (*Board, error) {
	copies, err := p.allocate(shape, budget, 2)
	if err != nil {
		return nil, err
	}
	copies[0].clear()
	return &Board{bitmap: copies[0], spare: copies[1], stride: 1}, nil
}

// Close implements [engine.Engine].
func (b *Board) Close() {
	b.bitmap.Close()
	b.spare.Close()
}

// Status implements [engine.Engine]. Nothing steers by a device's work, so that is not counted.
func (b *Board) Status() engine.Status {
	return engine.Status{Name: Name, Kernel: b.dialect.name, Device: b.device.queue.Name, Pricing: engine.PerCell, Threads: 1}
}

// Snapshot implements [engine.Engine]. The copy stays on the device.
func (b *Board) Snapshot() (engine.Snapshot, error) {
	copies, err := b.allocate(b.Shape, b.budget, 1)
	if err != nil {
		return nil, err
	}
	copies[0].copy(b.bitmap)
	return copies[0], nil // if the copy fails, its cells say so
}

// Restore implements [engine.Engine].
func (b *Board) Restore(from field.Field) error {
	if other, ok := from.(*bitmap); ok && other.device == b.device && other.Shape == b.Shape && other.planes == b.planes {
		b.copy(other)
		return b.Err()
	}
	b.clear()
	return engine.Pour(b, from)
}

// Advance implements [engine.Engine].
func (b *Board) Advance(_ context.Context, r engine.Request) (*big.Int, error) {
	n, start := field.AtMost(r.Limit, b.stride), time.Now()
	b.Step(n)
	if n == b.stride {
		b.stride = nextStride(n, b.depths[0], time.Since(start))
	}
	return big.NewInt(n), b.Err()
}

// nextStride returns how many generations to run at once, after some have taken a time. It makes for multiples of the
// deepest launch, which is several times as fast as the others, and is worth a longer wait.
func nextStride(n, depth int64, took time.Duration) int64 {
	switch {
	case n < depth && took < 250*time.Millisecond:
		return min(4*n, depth)
	case took < 10*time.Millisecond:
		return 2 * n
	}
	return n
}

// Step runs exactly n generations.
func (b *Board) Step(n int64) {
	b.device.use(func(q *opencl.Queue) {
		for _, depth := range b.depths {
			for ; n >= depth; n -= depth {
				b.stepBy(depth, b.patchRows(depth))
			}
		}
		q.Finish()
	})
}

// stepBy takes the board on by one of the program's depths, in patches of some rows. It is for use within [Device.use].
func (b *Board) stepBy(depth, rows int64) {
	words, width, height := rowWords(b.Shape), b.Held.W, b.Held.H
	if hasSeam(b.Shape) {
		b.launch("join_seam", height*int64(b.planes), lightGroups, []opencl.Buffer{b.buffer}, words, width)
	}
	items := b.patchesAcross() * pieces(height, rows) * b.dialect.lanes
	b.launch(stepKernel(depth), items, b.groupsAtOnce(), []opencl.Buffer{b.buffer, b.spare.buffer},
		words, width, height, rows, flag(b.WrapX), flag(b.WrapY))
	b.buffer, b.spare.buffer = b.spare.buffer, b.buffer
}

// patchesAcross returns how many groups lie side by side. Two lanes of each are its halo.
func (b *Board) patchesAcross() int64 { return pieces(rowWords(b.Shape), b.dialect.lanes-2) }

// patchRows returns the height of a patch. Low patches give all of the device some work, and high ones waste less of it
// on their halos.
func (b *Board) patchRows(depth int64) int64 {
	const patchGates = 200_000 // for each lane, which keeps a launch short
	rowsFor := func(groups int64) int64 { return pieces(b.Held.H, max(groups/b.patchesAcross(), 1)) }
	groups := b.groupsAtOnce()
	if rowsFor(groups) < 16*depth {
		groups /= 3 // which still hides the time that a gate takes
	}
	if rowsFor(groups) < 4*depth {
		groups /= 2
	}
	return 4 * pieces(min(rowsFor(groups), patchGates/(b.gates*depth)), 4) // a lane takes four rows at a time
}
