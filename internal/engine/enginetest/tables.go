package enginetest

import (
	"fmt"
	"strings"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/naive"
	"github.com/life/life/internal/sys/seal"
	"github.com/life/life/rule"
)

const scrambled = "scrambled"

// Tables returns rules with no order in them: one with a small circuit, one with a large one, one that is looked up, and
// one that tells only two kinds of neighbour apart.
func Tables() []naive.Rule {
	return []naive.Rule{scramble(3, 0, 5), scramble(4, 4, 1, 5, 6), scramble(7, 4, 0, 2, 3, 7), twoKinds()}
}

// twoKinds returns a rule of five states that counts its neighbours in states 2 and 3, but for those north-east and south-west.
func twoKinds() naive.Rule {
	return naive.Rule{Spelling: scrambled + "Kinds", States: 5, Reach: 1, Next: func(at func(dx, dy int) uint8) uint8 {
		own, count := at(0, 0), 0
		for _, cell := range []int{0, 1, 3, 5, 7, 8} {
			count += int(at(cell%3-1, cell/3-1)) / 2 % 2
		}
		switch {
		case own == 0 && count == 2, own == 4 && count != 2:
			return 3
		case own == 2 && count > 2:
			return 1
		}
		return [...]uint8{0, 4, 2, 2, 0}[own]
	}}
}

// scramble returns a rule that hashes the states of some cells of the 3×3 square. Empty space stays empty.
func scramble(states int, cells ...int) naive.Rule {
	return naive.Rule{Spelling: fmt.Sprint(scrambled, states, "x", len(cells)), States: states, Reach: 1, Next: func(at func(dx, dy int) uint8) uint8 {
		var hash uint32
		for _, cell := range cells {
			hash = (hash ^ hash>>15 + uint32(at(cell%3-1, cell/3-1))) * 0x9e3779b1
		}
		return uint8(hash >> 16 % uint32(states))
	}}
}

// ruleOf returns one of the oracle's rules, on one of its grids, as the product has it.
func ruleOf(r naive.Rule, g naive.Grid) (parsed rule.Rule) {
	if !strings.HasPrefix(r.Spelling, scrambled) {
		return rule.MustParse(r.Spelling + g.Spelling)
	}
	fold := automaton.Fold[[9]uint8]{
		States: r.States,
		See: func(square [9]uint8, cell int, state uint8) [9]uint8 {
			square[cell] = state
			return square
		},
		Result: func(square [9]uint8) uint8 { return r.Next(func(dx, dy int) uint8 { return square[4+3*dy+dx] }) },
	}
	r.Next(func(dx, dy int) uint8 { // it always asks for the same cells
		fold.Cells = append(fold.Cells, 4+3*dy+dx)
		return 0
	})
	file := automaton.File{Name: r.Spelling, Source: r.Spelling, Diagram: fold.Diagram()}
	seal.Set(&parsed, file.Automaton())
	return parsed.On(rule.MustParse("Life" + g.Spelling).Grid())
}
