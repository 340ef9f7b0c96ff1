package lesson

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/life/life/internal/sys/spell"
)

// A finding is a mistake that gives exactly the learner's answer on every board.
type finding struct {
	mistake
	detail string
}

func (f finding) String() string {
	return strings.Join(slices.DeleteFunc([]string{f.name + ".", f.detail, f.cure}, func(line string) bool { return line == "" }), "\n")
}

const (
	// Above maxSearchedSteps cells times generations, only the first commonVariants of each mistake are tried.
	maxSearchedSteps = 200_000
	commonVariants   = 2
)

// diagnose returns every mistake that gives exactly the answers of some trials, of which at least one is wrong.
func (e Exercise) diagnose(trials []trial) (found []finding) {
	if e.OnPlane {
		return nil
	}
	// Most variants are ruled out by the first wrong answer, and soonest by a small one.
	trials = slices.Concat(wrongOnes(trials), slices.DeleteFunc(slices.Clone(trials), trial.isWrong))
	isLarge := float64(trials[0].board.cells())*float64(e.Generations) > maxSearchedSteps
	for _, m := range e.mistakes() {
		if isLarge {
			m.variants = m.variants[:min(len(m.variants), commonVariants)]
		}
		var details []string
		for _, v := range m.variants {
			changed := e.rightModel()
			v.change(&changed)
			if !slices.ContainsFunc(trials, func(t trial) bool { return !changed.after(t.board, e.Generations).equal(t.got) }) {
				details = append(details, v.detail)
			}
		}
		if details = slices.Compact(details); len(details) == 1 {
			found = append(found, finding{m, details[0]})
		} else if len(details) > 1 {
			found = append(found, finding{mistake: m})
		}
	}
	if len(found) > 0 || e.Generations != 1 || slices.ContainsFunc(trials, func(t trial) bool { return !t.got.hasSizeOf(t.board) }) {
		return found
	}
	for _, fit := range []func([]trial) (finding, bool){fitCodes, fitRule} {
		if f, ok := fit(trials); ok {
			return []finding{f}
		}
	}
	return nil
}

// Two mistakes have too many variants to try. They are fitted to the answers of a single generation.

// tabulate returns what the answers have for each class of cell. It reports false if two cells of a class differ.
func tabulate[Class comparable](trials []trial, classOf func(t trial, y, x int) Class) (_ map[Class]int32, ok bool) {
	table := map[Class]int32{}
	for _, t := range trials {
		for y, row := range t.got {
			for x, cell := range row {
				class := classOf(t, y, x)
				if known, seen := table[class]; seen && known != cell {
					return nil, false
				}
				table[class] = cell
			}
		}
	}
	return table, true
}

func isState(cell int32) bool { return cell == 0 || cell == 1 }

// fitCodes reports whether the answers are right, but in a code.
func fitCodes(trials []trial) (_ finding, ok bool) {
	fates := []string{"stays dead", "is born", "dies", "lives on"} // by twice the old state, plus the new
	codes, ok := tabulate(trials, func(t trial, y, x int) int32 { return 2*t.board[y][x] + t.wanted[y][x] })
	var left []string
	meanings := map[int32]int32{0: 0} // the new state that each code stands for
	for _, fate := range slices.Sorted(maps.Keys(codes)) {
		code, state := codes[fate], fate%2
		if known, seen := meanings[code]; seen && known != state {
			return finding{}, false
		}
		meanings[code] = state
		if code != state {
			left = append(left, fmt.Sprintf("%d for a cell that %s", code, fates[fate]))
		}
	}
	return finding{
		mistake{key: "not-decoded", name: "the encoded states are never decoded",
			cure: "After the last cell is decided, go over the board again, and turn every code into 0 or 1."},
		"The answer still has " + strings.Join(left, ", ") + ".",
	}, ok && slices.ContainsFunc(slices.Collect(maps.Values(codes)), func(code int32) bool { return !isState(code) })
}

// fitRule reports whether the answers count the neighbours rightly, but follow another rule.
func fitRule(trials []trial) (_ finding, ok bool) {
	const counts = 9
	isWrong := map[int]bool{}
	next, ok := tabulate(trials, func(t trial, y, x int) int {
		class := counts*int(t.board[y][x]) + squareAround(y, x, t.before).neighbours()
		if t.got[y][x] != t.wanted[y][x] {
			isWrong[class] = true
		}
		return class
	})
	var lines []string
	for _, class := range slices.Sorted(maps.Keys(isWrong)) {
		if !isState(next[class]) {
			return finding{}, false
		}
		state := class / counts
		lines = append(lines, fmt.Sprintf("A %s cell with %s %s.", []string{"dead", "live"}[state], spell.Plural(class%counts, "live neighbour"),
			[2][2]string{{"stays dead, and should be born", "is born, and should stay dead"}, {"dies, and should live on", "lives on, and should die"}}[state][next[class]]))
	}
	return finding{
		mistake{key: "wrong-rule", name: "the neighbours are counted rightly, but the rule is another",
			cure: "Look at the conditions that decide a cell, and at the pass that decodes it, if there is one.\n" +
				"If another rule is meant, give it with --rule."},
		strings.Join(lines, "\n"),
	}, ok
}
