package gpu

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/life/life/internal/kernel/circuit"
)

var (
	//go:embed words.cl
	wordsSource string
	//go:embed lanes.cl
	lanesSource string
	//go:embed step.cl
	stepSource string
	//go:embed cells.cl
	cellsSource string
)

// A dialect is the way in which the kernels are written for a sort of device.
type dialect struct {
	name  string
	lanes int64 // the work items of a group
	// warps is whether lanes share their registers, and gates have three inputs. Both need NVIDIA's assembly.
	warps bool
	// keptWords is how many words a lane can keep in registers from one row to the next.
	keptWords int
	// unrolls is whether loops and calls are written out. That keeps arrays in registers, of which a processor has few.
	unrolls bool
}

func nvidiaDialect() dialect {
	return dialect{name: "ptx", lanes: 32, warps: true, keptWords: 60, unrolls: true}
}

func plainDialect(unrolls bool) dialect {
	return dialect{name: "opencl", lanes: 64, keptWords: 40, unrolls: unrolls}
}

// A code is the source of all the kernels of one rule.
type code struct {
	source string
	depths []int64 // the generations that a launch can take, from the most down to 1
	gates  int64   // for each word and generation
}

const (
	// deepest is the most generations in a launch. More would save little traffic, and take more registers.
	deepest = 12
	// loopGates is about the most gates that a word passes in a launch, so that the loop stays in the cache.
	loopGates = 200
)

// stepKernel returns the name of the kernel for a depth.
func stepKernel(depth int64) string { return fmt.Sprint("step_", depth) }

// writeCode returns the code for the circuit of a rule of some planes, on boards with dead edges or without.
func writeCode(d dialect, c *circuit.Circuit, planes int, deadEdges bool) code {
	rule, keptWords := writeRule(c)
	gates := int(c.Cost()) + 1
	depth := int64(max(min(d.keptWords/max(keptWords, 1), loopGates/gates, deepest), 1))
	result := code{depths: slices.Compact([]int64{depth, max(depth/3, 1), 1}), gates: int64(gates)}

	var source strings.Builder
	define := func(name string, value any) { fmt.Fprintf(&source, "#undef %s\n#define %[1]s %v\n", name, value) }
	define("PLANES", planes)
	define("LANES", d.lanes)
	define("DEEPEST", depth)
	define("DEAD_EDGES", flag(deadEdges))
	// Over two turns the kept words come back to their registers, and need not be moved.
	define("TURNS", 1+flag(gates <= loopGates))
	define("UNROLLS", flag(d.unrolls))
	define("WARPS", flag(d.warps))
	source.WriteString(wordsSource + cellsSource + lanesSource + rule)
	for _, depth := range result.depths {
		define("DEPTH", depth)
		define("WALK", fmt.Sprint("walk_", depth))
		define("STEP", stepKernel(depth))
		source.WriteString(stepSource)
	}
	result.source = source.String()
	return result
}

// flag returns a truth value as C has it.
func flag(isTrue bool) int64 {
	if isTrue {
		return 1
	}
	return 0
}
