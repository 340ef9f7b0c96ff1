package gpu

import (
	_ "embed"
	"strings"

	"github.com/life/life/internal/kernel/circuit"
	"github.com/life/life/internal/sys/opencl"
)

var (
	//go:embed portable.cl
	portableSource string
	//go:embed ptx.cl
	ptxSource string
	//go:embed amdgcn.cl
	amdgcnSource string
)

// A dialect is the way in which the kernels are written for a sort of device. Its source defines these:
//
//   - GATE(table, a, b, c) is a gate of its set for which C has no operator, on three words. [circuit.TwoInputs] needs none.
//   - AND_NOT(a, b) is a & ~b.
//   - trade(beside, pair, posted) is called by all lanes of a group together, each with its word of two rows. It gives
//     a lane the odd half of the lane before it as x, and the even half of the lane after it as y. The first and the
//     last lane may get anything from outside. Posted is local memory for it to use.
type dialect struct {
	name, source string
	gateSet      circuit.GateSet
	lanes        int64 // the work items of a group
	// keptWords is how many words a lane can keep in registers from one row to the next.
	keptWords int
	// unrolls is whether loops and calls are written out. That keeps arrays in registers, of which a processor has few.
	unrolls bool
}

// dialectsOf returns the dialects that a device may take, the fastest first. The last is the portable one.
func dialectsOf(device opencl.Device) []dialect {
	portable := dialect{
		name: "opencl", source: portableSource, gateSet: circuit.TwoInputs,
		lanes: 64, unrolls: device.Type != opencl.CPU,
		keptWords: 25, // with more, Intel's GPUs keep them in memory
	}
	own := dialect{gateSet: circuit.AllOfThree, keptWords: 60, unrolls: true}
	switch {
	case device.Capability >= 5: // the first of NVIDIA's with gates of three inputs
		own.name, own.source, own.lanes = "ptx", ptxSource, 32
	case device.Wavefront > 0:
		own.name, own.source, own.lanes = "amdgcn", amdgcnSource, device.Wavefront
		if !strings.HasPrefix(device.Chip, "gfx950") { // which has every gate of three inputs
			own.gateSet = circuit.SomeOfThree
		}
	default:
		return []dialect{portable}
	}
	return []dialect{own, portable}
}
