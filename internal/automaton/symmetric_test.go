package automaton_test

import (
	"math/rand/v2"
	"testing"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/quad"
	"github.com/life/life/rule"
)

// symmetries returns a digit for each orientation, in the order of their numbers: 1 if the rule is symmetric under it.
func symmetries(a automaton.Automaton) (digits string) {
	for o := range quad.Orientation(8) {
		digits += map[bool]string{false: "0", true: "1"}[a.SymmetricUnder(o.Apply)]
	}
	return digits
}

func TestEveryFamilyKnowsItsSymmetries(t *testing.T) {
	const hexagonal, leftRight = "11000011", "10100000"
	for spelling, want := range map[string]string{
		"B3/S23":           "11111111",
		"B2/S34H":          hexagonal,
		"2/2/80H":          hexagonal,
		"B2/S34HHistory":   hexagonal,
		"B2/S34HSuper":     hexagonal,
		"R3,C9,S2-3,B3,NH": hexagonal,
		"R3,C2,S2-3,B3,N3": "11000000",
		"R2,C2,S2-3,B3,NL": leftRight,
	} {
		if got := symmetries(automaton.Of(rule.MustParse(spelling))); got != want {
			t.Errorf("%s: %s, not %s", spelling, got, want)
		}
	}
}

// A weighted sum, modulo a prime, is symmetric exactly if its weights are.
func TestDiagramIsAsSymmetricAsItsWeights(t *testing.T) {
	const states = 7
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		var weights [9]int
		planted := quad.Orientation(random.IntN(8))
		for cell := range weights {
			weight := random.IntN(4)
			for range 4 {
				weights[cell], cell = weight, imageOf(cell, planted)
			}
		}
		file := automaton.File{Isotropic: weights == [9]int{}, Diagram: automaton.Fold[int]{
			States: states,
			Cells:  random.Perm(9),
			See:    func(sum, cell int, state uint8) int { return (sum + weights[cell]*int(state)) % states },
			Result: func(sum int) uint8 { return uint8(sum) },
		}.Diagram()}
		for o := range quad.Orientation(8) {
			want := true
			for cell, weight := range weights {
				want = want && weight == weights[imageOf(cell, o)]
			}
			if got := file.Automaton().SymmetricUnder(o.Apply); got != want {
				t.Fatalf("the weights %v under orientation %d: %v", weights, o, got)
			}
		}
	}
}

func imageOf(cell int, o quad.Orientation) int {
	x, y := o.Apply(cell%3-1, cell/3-1)
	return 3*(y+1) + x + 1
}

func TestHexagonalRulesAreKnown(t *testing.T) {
	for spelling, want := range map[string]bool{
		"B2/S34H": true, "2/2/80H": true, "B2/S34HHistory": true, "R3,C9,S2-3,B3,NH": true, "R2,C2,S2-3,B3,NA": true,
		"B3/S23": false, "B2/S34V": false, "W110": false, "WireWorld": false, "R3,C2,S2-3,B3,N3": false, "R2,C2,S2-3,B3,NL": false,
	} {
		if got := automaton.Of(rule.MustParse(spelling)).Hexagonal(); got != want {
			t.Errorf("%s: %v", spelling, got)
		}
	}
}
