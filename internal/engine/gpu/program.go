package gpu

import (
	"cmp"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/engine/dense"
	"github.com/life/life/internal/sys/opencl"
)

// A program is the kernels of one rule, built for a device.
type program struct {
	code
	device  *Device
	kernels opencl.Kernels
}

// A programKey is all that a program and its trial depend on.
type programKey struct {
	family       automaton.Family
	wrapX, wrapY bool
}

// programFor returns the program for a board, in the first of the device's dialects that builds and passes its trial.
func (d *Device) programFor(shape dense.Shape, s engine.Spec) (*program, error) {
	key := programKey{s.Automaton().Family(), shape.WrapX, shape.WrapY}
	if p := d.programs[key]; p != nil {
		return p, nil
	}
	var failure error
	for _, dialect := range d.dialects {
		p, err := d.newProgram(dialect, shape, s)
		if err == nil {
			d.programs[key] = p
			return p, nil
		}
		failure = cmp.Or(failure, err)
	}
	return nil, failure
}

// newProgram writes a program, builds it and tries it.
func (d *Device) newProgram(dialect dialect, shape dense.Shape, s engine.Spec) (*program, error) {
	c, err := writeCode(dialect, s.Automaton(), !shape.WrapX || !shape.WrapY)
	if err != nil {
		return nil, err
	}
	if d.edit != nil {
		c.text = d.edit(c.text)
	}
	names := []string{"clear_cells", "copy_cells", "read_cells", "write_cells", "sow", "join_seam", "measure", "sum_runs", "count_bins"}
	for _, depth := range c.depths {
		names = append(names, stepKernel(depth))
	}
	p := &program{code: c, device: d}
	d.use(func(q *opencl.Queue) { p.kernels, err = q.Build(c.text, names...) })
	if err == nil {
		err = p.try(shape, s)
	}
	if err != nil {
		return nil, unusable(d.queue.Device, err)
	}
	return p, nil
}

// groupsAtOnce returns a number of groups that keeps all of the device at work, and ends at about the same time.
func (p *program) groupsAtOnce() int64 { return 24 * p.device.queue.Units }

// launch runs a kernel for some work items, in pieces of some groups. A system resets a device that keeps its display
// waiting for seconds, and lets the display in only between launches. It is for use within [Device.use].
func (p *program) launch(kernel string, items, pieceGroups int64, buffers []opencl.Buffer, numbers ...int64) {
	q := p.device.queue
	for first := int64(0); first < items; first += pieceGroups * p.dialect.lanes {
		if first > 0 {
			q.Flush() // or a driver may send all the pieces as one
		}
		groups := min(pieceGroups, pieces(items-first, p.dialect.lanes))
		q.Run(p.kernels[kernel], int(groups), int(p.dialect.lanes), buffers, append([]int64{first, items}, numbers...))
	}
}

// lightGroups is the size of a piece of a launch whose items each do little.
const lightGroups = 1 << 16

// pieces returns into how many pieces of some size a length is cut.
func pieces(length, size int64) int64 { return (length + size - 1) / size }
