package kernel

import (
	"sync"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/kernel/asm"
	"github.com/life/life/internal/kernel/circuit"
	"github.com/life/life/rule"
)

type ruleKey struct {
	machine  string
	family   automaton.Family
	relative bool
}

// kernels makes a rule cost its compilation once in a process.
var kernels cache[ruleKey, *Kernel]

// For returns the kernel of rule r for machine m. On a finite board it follows the rule as that is written. On an
// unbounded grid, where empty space may be alive, it steps the cells that differ from empty space.
func For(m asm.Machine, r rule.Rule) *Kernel {
	a := automaton.Of(r)
	width, height := r.Grid().Size()
	key := ruleKey{m.Name, a.Family(), (width == 0 || height == 0) && a.B0()}
	return kernels.get(key, func() *Kernel {
		even, odd := key.family, key.family
		if f, ok := even.(automaton.Table); ok && key.relative {
			even, odd = f.Relative(false), f.Relative(true)
		} else if f, ok := even.(automaton.Wide); ok && key.relative {
			even, odd = f.Relative(false), f.Relative(true)
		}
		compiled := Rule{States: a.States(), Planes: a.Planes(), Reach: a.Reach()}
		compiled.Phases = []Phase{phaseOf(even, m.Ternary)}
		if odd != even {
			compiled.Phases = append(compiled.Phases, phaseOf(odd, m.Ternary))
		}
		if _, ok := even.(automaton.Diagrammed); ok && compiled.Phases[0].Circuit(false).LooksUp() {
			m = asm.Interpreter() // look-ups are done in Go
		}
		return New(m, compiled)
	})
}

func phaseOf(f automaton.Family, ternary bool) Phase {
	gates := circuit.TwoInputs
	if ternary {
		gates = circuit.AllOfThree
	}
	if w, ok := f.(automaton.Wide); ok {
		return Phase{Next: f.Next, Filter: sync.OnceValue(func() *circuit.Filter { return circuit.OfWide(w, gates) })}
	}
	circuits := new(cache[bool, *circuit.Circuit])
	return Phase{
		Next: f.Next,
		Circuit: func(transposed bool) *circuit.Circuit {
			transposed = transposed && !f.Isotropic()
			return circuits.get(transposed, func() *circuit.Circuit { return circuit.For(f, transposed, gates) })
		},
	}
}
