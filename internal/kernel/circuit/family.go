package circuit

import (
	"fmt"

	"github.com/life/life/internal/automaton"
)

// For returns the circuit of a rule of reach one, if need be with rows and columns exchanged.
func For(f automaton.Family, transposed bool, set GateSet) *Circuit {
	oriented := func(t automaton.Table) automaton.Table {
		if transposed {
			return t.Transposed()
		}
		return t
	}
	switch f := f.(type) {
	case automaton.Table:
		return Of(oriented(f), set)
	case automaton.Generations:
		return generations(Of(oriented(f.Living), set), f, set)
	case automaton.Diagrammed:
		return OfDiagram(f.Diagram(), transposed, set)
	}
	panic(fmt.Sprintf("circuit: no circuit for a %T", f))
}
