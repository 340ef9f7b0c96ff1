package gpu

import (
	"fmt"

	"github.com/life/life/fault"
	"github.com/life/life/internal/engine/dense"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/internal/sys/opencl"
	"github.com/life/life/internal/sys/spell"
)

// longestSide is the most cells along a board. The kernels number them in 32 bits.
const longestSide = 1_000_000_000

// hasSeam reports whether the rows of a board wrap, and do not fill their last word.
func hasSeam(shape dense.Shape) bool { return shape.WrapX && shape.Held.W%64 != 0 }

// rowWords returns the words in each plane of a row.
func rowWords(shape dense.Shape) int64 {
	if hasSeam(shape) {
		return field.Words(shape.Held.W + 2*deepest)
	}
	return field.Words(shape.Held.W)
}

// checkSize refuses a board that the device could not hold even by itself.
func (d *Device) checkSize(shape dense.Shape, planes int) error {
	need := 2 * 8 * float64(rowWords(shape)) * float64(planes) * float64(shape.Held.H)
	if need > float64(d.queue.Memory) {
		return fmt.Errorf("%s needs %s of memory on the device, and %s has %s; %s", shape.Describe(),
			spell.Bytes(need), d.queue.Name, spell.Bytes(float64(d.queue.Memory)), lessMemory)
	} else if max(shape.Held.W, shape.Held.H) > longestSide {
		return fmt.Errorf("the gpu engine takes sides of up to %d cells; dense takes longer ones", longestSide)
	}
	return nil
}

// lessMemory is the advice for a board that does not fit a device.
const lessMemory = "spread it over more devices with mpirun, or take --engine dense"

// allocate returns some copies of a board, which may hold anything. They count against a budget,
// as if the host held them.
func (p *program) allocate(shape dense.Shape, budget *mem.Budget, copies int) (all []*bitmap, err error) {
	d, words := p.device, rowWords(shape)*int64(p.planes)*shape.Held.H
	need := 8 * words * int64(copies)
	if budget.Take(need) != nil {
		return nil, &fault.Memory{What: shape.Describe(), Need: float64(need), Limit: budget.Limit()}
	}
	for range copies {
		all = append(all, &bitmap{program: p, Shape: shape, budget: budget, bytes: 8 * words})
	}
	d.use(func(q *opencl.Queue) {
		for i := 0; i < copies && err == nil; i++ {
			all[i].buffer, err = q.NewBuffer(words)
		}
	})
	if lost := d.failure(); lost != nil {
		err = lost
	} else if err != nil {
		err = FullError{fmt.Errorf("%s has no memory left for %s: %w; %s", d.queue.Name, shape.Describe(), err, lessMemory)}
	}
	if err != nil {
		for _, c := range all {
			c.Close()
		}
		return nil, err
	}
	return all, nil
}

// A FullError says that a device's memory is used up, and what to do. A higher limit would not help.
type FullError struct{ error }

// Unwrap returns [fault.ErrMemory], so that whoever keeps snapshots drops some.
func (FullError) Unwrap() error { return fault.ErrMemory }

// Close implements [engine.Snapshot].
func (c *bitmap) Close() {
	c.device.use(func(q *opencl.Queue) { q.Free(&c.buffer) })
	c.budget.Give(c.bytes)
	c.bytes = 0
}
