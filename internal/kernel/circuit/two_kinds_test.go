package circuit

import (
	"testing"

	"github.com/life/life/internal/automaton"
	. "github.com/life/life/internal/testkit"
)

// What these circuits compute is tried with the kernels.
func TestWireWorldCostsLittleMoreThanLife(t *testing.T) {
	wireWorld := Must(automaton.Parse("WireWorld"))(t).Family()
	for _, ternary := range []bool{false, true} {
		if got, life := For(wireWorld, false, ternary).Cost(), life(ternary).Cost(); got > 2*life {
			t.Errorf("it takes %v gates, and Life %v", got, life)
		}
	}
}
