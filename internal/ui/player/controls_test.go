package player

import (
	"image"
	"testing"

	"github.com/life/life/internal/naive"
	"github.com/life/life/internal/state"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

func TestControlsWorkWhenACacheFillsTheMemory(t *testing.T) {
	for name, c := range map[string]struct {
		least, most int64 // cells
	}{
		"reset": {9, 9},
		"clear": {0, 0},
		"soup":  {256 * 256 * 35 / 100, 256 * 256 * 39 / 100},
	} {
		t.Run(name, func(t *testing.T) {
			v := watch(t, builtin("rabbits"), world.Options{Engine: "hashlife", Memory: 512 << 10}, image.Pt(9, 9))
			v.typed("goto", "10000")
			v.settled()
			budget := v.player.world.Budget()
			NoError(t, budget.Take(budget.Left()))
			v.do(name)
			f := v.settled()
			if cells := f.Population.Int64(); len(f.Notices) > 0 || f.Generation.Sign() != 0 || cells < c.least || cells > c.most {
				t.Errorf("generation %v has %d cells; notices: %v", f.Generation, cells, f.Notices)
			}
		})
	}
}

func TestRuleAndGrid(t *testing.T) {
	v := watch(t, builtin("gosper-gun"), world.Options{}, image.Pt(80, 80))
	v.typed("grid", "T60,40")
	v.typed("rule", "HighLife")
	v.typed("rule", "Life:T2,2")
	if f := v.settled(); len(f.Notices) != 1 || f.Population.Int64() != 36 || f.Rule.String() != "B36/S23:T60,40" || f.Board != image.Rect(10, 20, 70, 60) {
		t.Errorf("%v cells under %v, in %v; notices: %v", f.Population, f.Rule, f.Board, f.Notices)
	}
	v.do("undo")
	v.do("undo")
	if f := v.settled(); f.Population.Int64() != 36 || f.Rule.String() != "B3/S23" {
		t.Errorf("undone, it has %v cells under %v", f.Population, f.Rule)
	}
}

func TestRuleOfFewerStatesClearsTheOthersUntilUndo(t *testing.T) {
	for _, c := range []struct {
		from, to string
		want     naive.Cells
		notices  int
	}{
		{"/2/8", "Life", naive.Cells{{X: 0}: 1}, 1},
		{"/2/8:T20,20", "WireWorld", naive.Cells{{X: 0}: 1, {X: 1}: 2, {X: 2}: 3}, 1},
		{"LifeHistory", "Life", naive.Drawn("o.o.o"), 0}, // which asks for the live cells alone
	} {
		v := watchOrigin(t, world.Options{})
		NoError(t, v.open("#CXRLE Pos=0,0\nx = 6, y = 1, rule = "+c.from+"\nABCDEF!"))
		v.typed("rule", c.to)
		if f := v.settled(); len(f.Notices) != c.notices || c.notices > 0 && f.Notices[0].IsError {
			t.Errorf("from %s to %s, the notices are %v", c.from, c.to, f.Notices)
		}
		v.holds(c.want, 0)
		v.do("undo")
		v.holds(naive.Cells{{X: 0}: 1, {X: 1}: 2, {X: 2}: 3, {X: 3}: 4, {X: 4}: 5, {X: 5}: 6}, 0)
	}
}

func TestMarkingsAreKept(t *testing.T) {
	v := watchOrigin(t, world.Options{})
	NoError(t, v.open("#CXRLE Pos=0,0\nx = 5, y = 1, rule = LifeHistory\n3A.D!"))
	v.do("step")
	v.lookAtOrigin(0)
	v.at("ink", image.Pt(4, 0))
	v.at("draw", pixel(9, 9))
	v.holds(naive.Cells{{X: 0}: 2, {X: 1}: 1, {X: 2}: 2, {X: 1, Y: -1}: 1, {X: 1, Y: 1}: 1, {X: 4}: 4, {X: 9, Y: 9}: 4}, 1)
}

func TestPatternIsReadWithinThePlayersMemory(t *testing.T) {
	const limit, board = 8 << 20, 4096 * 4096 / 8
	v := watch(t, state.Soup(0.4, 1, 0, 0), world.Options{Grid: rule.Torus(4096, 4096), Memory: limit}, image.Pt(50, 50))
	budget := v.player.world.Budget()
	before := budget.Left()
	o, release := v.player.LendReading()
	if o.Memory < limit/4 || board+o.Memory+budget.Left() > limit {
		t.Errorf("beside a board of %d bytes, %d are lent and %d left", board, o.Memory, budget.Left())
	}
	if release(); budget.Left() != before {
		t.Errorf("%d bytes were not given back", before-budget.Left())
	}
}

func TestRuleThatCameWithAPatternIsKnownByItsName(t *testing.T) {
	v := watchOrigin(t, world.Options{})
	NoError(t, v.open("x = 2, y = 1, rule = Paint\nAB!\n@RULE Paint\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n"))
	for _, typed := range []string{"Paint:T9,9", "WireWorld", " paint "} {
		v.typed("rule", typed)
	}
	if f := v.settled(); len(f.Notices) > 0 || f.Rule.String() != "Paint:T9,9" {
		t.Errorf("the rule is %v; notices: %v", f.Rule, f.Notices)
	}
}

func TestGoToTakesANumberAsItIsTyped(t *testing.T) {
	for _, typed := range []string{"500 ", " 500", "\t500\n", "5e2 "} {
		v := watchOrigin(t, world.Options{})
		v.typed("goto", typed)
		v.holds(naive.Cells{}, 500)
	}
}
