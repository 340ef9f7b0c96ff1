package gpu

import (
	_ "embed"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/field"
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
	//go:embed reduce.cl
	reduceSource string
)

// A code is the text of all the kernels of one rule.
type code struct {
	dialect dialect
	text    string
	depths  []int64 // the generations that a launch can take, from the most down to 1
	planes  int
	gates   int64 // for each word and generation
}

const (
	// deepest is the most generations in a launch. More would save little traffic, and take more registers.
	deepest = 12
	// loopGates is about the most gates that a word passes in a launch, so that the loop stays in the cache.
	loopGates = 200
)

// stepKernel returns the name of the kernel for a depth.
func stepKernel(depth int64) string { return fmt.Sprint("step_", depth) }

// writeCode returns the code for a rule, on boards with dead edges or without.
func writeCode(d dialect, a automaton.Automaton, deadEdges bool) (code, error) {
	c := circuit.For(a.Family(), false, d.gateSet)
	if c.LooksUp() {
		return code{}, errors.New("the rule's table is too large for the gpu engine; dense can run it")
	}
	rule, keptWords := writeRule(c)
	gates := int(c.Cost()) + 1
	depth := int64(max(min(d.keptWords/max(keptWords, 1), loopGates/gates, deepest), 1))
	result := code{dialect: d, planes: a.Planes(), gates: int64(gates)}
	result.depths = slices.Compact([]int64{depth, max(depth/3, 1), 1})

	var source strings.Builder
	define := func(name string, value any) { fmt.Fprintf(&source, "#undef %s\n#define %[1]s %v\n", name, value) }
	define("PLANES", result.planes)
	define("LANES", d.lanes)
	define("DEEPEST", depth)
	define("DEAD_EDGES", flag(deadEdges))
	// Over two turns the kept words come back to their registers, and need not be moved.
	define("TURNS", 1+flag(gates <= loopGates))
	define("UNROLLS", flag(d.unrolls))
	define("ALL_OF_THREE", flag(d.gateSet == circuit.AllOfThree))
	define("MIRRORS", flag(d.gateSet == circuit.SomeOfThree && a.Isotropic())) // only that set's sums gain by it
	prime := new(big.Int).SetUint64(field.SumModulus)
	define("PRIME", fmt.Sprintf("%#xul", prime))
	define("PRIME_INVERSE", fmt.Sprintf("%#xul", new(big.Int).ModInverse(prime, new(big.Int).Lsh(big.NewInt(1), 64))))
	source.WriteString(wordsSource + cellsSource + reduceSource + d.source + lanesSource + rule)
	for _, depth := range result.depths {
		define("DEPTH", depth)
		define("WALK", fmt.Sprint("walk_", depth))
		define("STEP", stepKernel(depth))
		source.WriteString(stepSource)
	}
	result.text = source.String()
	return result, nil
}

// flag returns a truth value as C has it.
func flag(isTrue bool) int64 {
	if isTrue {
		return 1
	}
	return 0
}
