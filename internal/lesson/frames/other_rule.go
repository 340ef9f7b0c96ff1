package frames

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/life/life/rule"
)

// areRightAs reports whether the frames show a right run, in which something happens, once view has made a board of
// each. The rule must name the grid of those boards.
func (e *evidence) areRightAs(r rule.Rule, view func(*bitmap) *bitmap) bool {
	steps, err := newStepper(e.steps.ctx, r)
	if err != nil {
		return false
	}
	defer steps.close()
	follows := func(index int, before, after *bitmap) bool {
		return steps.after(before, e.apart(index)).equal(after) && steps.err == nil
	}
	if !follows(e.firstWrong, view(e.frames[e.firstWrong-1]), view(e.frames[e.firstWrong])) {
		return false
	}
	before, hasChanged := view(e.frames[0]), false
	for index := 1; index < len(e.frames); index++ {
		after := view(e.frames[index])
		if !follows(index, before, after) {
			return false
		}
		before, hasChanged = after, hasChanged || !after.equal(before)
	}
	return hasChanged
}

func asItIs(b *bitmap) *bitmap { return b }

// findOtherGrid looks for a box in place of a torus, or the reverse. That takes no more time than the check itself,
// however far apart the frames are.
func (e *evidence) findOtherGrid() findings {
	grid, fault := rule.Torus, edgeFaults(e.law.wraps)[0]
	if e.law.wraps {
		grid = rule.Box
	}
	if e.hasEveryGeneration() || !e.areRightAs(e.rule.On(grid(e.rule.Grid().Size())), asItIs) {
		return nil
	}
	return findings{fault.finding}
}

// counts is a rule that goes by the number of neighbours: the next state, for a cell's state and that number.
type counts [2][9]uint

func (c counts) String() string {
	var digits [2]string
	for state := range c {
		for neighbours, next := range c[state] {
			digits[state] += strings.Repeat(strconv.Itoa(neighbours), int(next))
		}
	}
	return "B" + digits[0] + "/S" + digits[1]
}

// findOtherRule looks for a rule with other counts, such as the one that comes of counting a cell as its own neighbour.
func (e *evidence) findOtherRule() findings {
	var right counts
	for live, next := range e.law.next {
		right[square(live).cell()][square(live).neighbours()] = uint(next)
	}
	fits := func(c counts) bool { return e.areRightAs(rule.MustParse(c.String()).On(e.rule.Grid()), asItIs) }
	countingItself := counts{0: right[0]}
	copy(countingItself[1][:], right[1][1:])
	if fits(countingItself) {
		return findings{{name: selfCounted}}
	} else if !e.hasEveryGeneration() {
		return nil
	}
	// Each wrong cell shows one count that the program has otherwise. A count that few of them show may be chance.
	const leastPerCount = 4
	other, differences := right, int64(0)
	e.everyWrongCell(func(_, _ int, live square, got uint) bool {
		if next := &other[live.cell()][live.neighbours()]; *next != got {
			*next = got
			differences++
		}
		return true
	})
	if e.wrongCount < leastPerCount*differences || !fits(other) {
		return nil
	}
	return findings{{name: wrongRule, what: fmt.Sprintf("the frames follow the rule %v", other),
		cure: fmt.Sprintf("Check the counts at which a cell is born (B) and survives (S). If that rule is meant, add --rule %v.", other)}}
}
