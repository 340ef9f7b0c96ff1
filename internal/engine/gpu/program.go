package gpu

import (
	"errors"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/engine/dense"
	"github.com/life/life/internal/kernel/circuit"
	"github.com/life/life/internal/sys/opencl"
)

// A program is the kernels of one rule, built for a device.
type program struct {
	code
	device  *Device
	kernels opencl.Kernels
	planes  int
}

// A programKey is all that a program and its trial depend on.
type programKey struct {
	family       automaton.Family
	wrapX, wrapY bool
}

// programFor returns the program for a board. It has passed its trial.
func (d *Device) programFor(shape dense.Shape, s engine.Spec) (*program, error) {
	key := programKey{s.Automaton().Family(), shape.WrapX, shape.WrapY}
	if p := d.programs[key]; p != nil {
		return p, nil
	}
	gates := circuit.TwoInputs
	if d.dialect.warps {
		gates = circuit.AllOfThree
	}
	c := circuit.For(key.family, false, gates)
	if c.LooksUp() {
		return nil, errors.New("the rule's table is too large for the gpu engine; dense can run it")
	}
	p := &program{device: d, planes: s.Automaton().Planes()}
	p.code = writeCode(d.dialect, c, p.planes, !shape.WrapX || !shape.WrapY)
	if d.edit != nil {
		p.source = d.edit(p.source)
	}
	names := []string{"clear_cells", "copy_cells", "read_cells", "write_cells", "sow", "join_seam", "measure", "count_bins"}
	for _, depth := range p.depths {
		names = append(names, stepKernel(depth))
	}
	var err error
	d.use(func(q *opencl.Queue) { p.kernels, err = q.Build(p.source, names...) })
	if err == nil {
		err = p.try(shape, s)
	}
	if err != nil {
		return nil, unusable(d.queue.Device, err)
	}
	d.programs[key] = p
	return p, nil
}

// groupsAtOnce returns a number of groups that keeps all of the device at work, and ends at about the same time.
func (p *program) groupsAtOnce() int64 { return 24 * p.device.queue.Units }

// launch runs a kernel for some work items, in pieces of some groups. A system resets a device that keeps its display
// waiting for seconds, and lets the display in only between launches. It is for use within [Device.use].
func (p *program) launch(kernel string, items, pieceGroups int64, buffers []opencl.Buffer, numbers ...int64) {
	lanes := p.device.dialect.lanes
	for first := int64(0); first < items && p.device.lost == nil; first += pieceGroups * lanes {
		groups := min(pieceGroups, pieces(items-first, lanes))
		p.device.queue.Run(p.kernels[kernel], int(groups), int(lanes), buffers, append([]int64{first, items}, numbers...))
	}
}

// lightGroups is the size of a piece of a launch whose items each do little.
const lightGroups = 1 << 16

// pieces returns into how many pieces of some size a length is cut.
func pieces(length, size int64) int64 { return (length + size - 1) / size }
