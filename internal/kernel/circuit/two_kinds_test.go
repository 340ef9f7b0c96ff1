package circuit

import (
	"testing"

	"github.com/life/life/internal/automaton"
	. "github.com/life/life/internal/testkit"
)

// What these circuits compute is tried with the kernels.
func TestWireWorldCostsLittleMoreThanLife(t *testing.T) {
	wireWorld := Must(automaton.Parse("WireWorld"))(t).Family()
	for set := range AllOfThree + 1 {
		if got, life := For(wireWorld, false, set).Cost(), life(set).Cost(); got > 2*life {
			t.Errorf("it takes %v gates, and Life %v", got, life)
		}
	}
}
