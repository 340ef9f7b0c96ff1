package circuit

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/naive"
	"github.com/life/life/rule"
)

func tableOf(spelling string) automaton.Table {
	return automaton.Of(rule.MustParse(spelling)).Family().(automaton.Table)
}

// lives runs a circuit on one neighbourhood, for a cell in an even or an odd row.
func lives(c *Circuit, n automaton.Neighbourhood, parity int) bool {
	values := []int{0}
	for _, in := range c.Inputs {
		values = append(values, (n & automaton.Cell(in.DX, in.DY[parity])).Count())
	}
	for _, g := range c.Gates {
		values = append(values, int(g.Table>>(4*values[g.In[0]]+2*values[g.In[1]]+values[g.In[2]])&1))
	}
	return values[c.Outputs[0]] == 1
}

func TestCircuitsComputeTheirRules(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	tables := []automaton.Table{{}, tableOf("B3/S23"), tableOf("B012345678/S012345678"), tableOf("B/S012345678"), tableOf("B012345678/S"), tableOf("W110")}
	for range 100 {
		tables = append(tables, tableOf(naive.RandomRule(random).Spelling))
	}
	allowed := map[GateSet][]Table{
		TwoInputs:   {And, Or, Xor, AndNot, Not},
		SomeOfThree: {And, Or, Xor, AndNot, Not, OrNot, Select, Xor3, Or3, AndOr},
	}
	for i, table := range tables {
		for set := range AllOfThree + 1 {
			c := Of(table, set)
			for _, g := range c.Gates {
				if set != AllOfThree && !slices.Contains(allowed[set], g.Table) {
					t.Fatalf("rule %d has the gate %#x, which set %d lacks", i, g.Table, set)
				}
			}
			for parity := range 2 {
				if got := automaton.Tabulate(func(n automaton.Neighbourhood) bool { return lives(c, n, parity) }); got != table {
					t.Fatalf("rule %d, set %d, in rows of parity %d: got %x, want %x", i, set, parity, got, table)
				}
			}
		}
	}
}

// The search follows no clock, so these counts are the same everywhere.
func TestCircuitsAreSmall(t *testing.T) {
	for spelling, most := range map[string][3]float64{
		"B3/S23": {17, 11, 8}, "B36/S23": {22, 18, 11}, "B3678/S34678": {24, 18, 13}, "B2/S34H": {22, 16, 11},
		"B2/S013V": {15, 9, 8}, "B2-a/S12": {28, 21, 15}, "B3/S2-i34q": {42, 35, 22},
	} {
		for set := range AllOfThree + 1 {
			if cost := Of(tableOf(spelling), set).Cost(); cost > most[set] {
				t.Errorf("%s, set %d: %v gates a cell, want %v at most", spelling, set, cost, most[set])
			}
		}
	}
}
