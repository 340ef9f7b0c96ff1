package world

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/life/life/fault"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/naive"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/rule"
)

func TestEveryEngineSetsAndCountsStates(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, engine := range (Options{}).Engines() {
		for _, states := range []int{3, 11, 256} {
			r, area := naive.Generations("2", "345", states), field.Rect{X: -70, Y: -9, W: 140, H: 20}
			w := start(t, text(t, "."), Options{Rule: rule.MustParse(r.Spelling + ":T200,90"), Engine: engine})
			want := naive.Soup(random, area, states)
			NoError(t, w.Write(field.Set, new(big.Int), new(big.Int), want.Spans))
			for range 50 {
				at, cell := naive.Cell{X: area.X + random.Int64N(area.W), Y: area.Y + random.Int64N(area.H)}, uint8(random.IntN(states))
				x, y := big.NewInt(at.X), big.NewInt(at.Y)
				NoError(t, w.SetState(x, y, cell))
				if got := field.StateAt(w.Cells(), x, y); got != cell {
					t.Fatalf("%s: state %d was set as %d", engine, cell, got)
				}
				want[at] = cell
				if cell == 0 {
					delete(want, at)
				}
			}
			jump(t, w, 1)
			want = want.Step(r, naive.Torus(200, 90), 0, 1)
			want.Check(t, w.Cells())
			counts := make([]int, states)
			for _, cell := range want {
				counts[cell]++
			}
			if got := fmt.Sprint(w.StateCounts()); got != fmt.Sprint(counts[1:]) {
				t.Errorf("%s counts %s; want %v", engine, got, counts[1:])
			}
		}
	}
}

func TestEditsKeepToTheRuleAndTheGrid(t *testing.T) {
	w := start(t, text(t, "x = 1, y = 1, rule = /2/3:P9,9\nB!"), Options{})
	origin := new(big.Int)
	if _, ok := errors.AsType[*fault.State](w.SetState(origin, origin, 3)); !ok {
		t.Error("state 3 was set")
	}
	for _, err := range []error{
		w.SetState(big.NewInt(5), origin, 1), w.SetState(origin, field.Pow2(64), 0),
		w.SetStates("the row", field.Rect{W: 6, H: 1}.Box(), make([]uint8, 6)),
	} {
		if _, ok := errors.AsType[*fault.Misfit](err); !ok {
			t.Errorf("got %v", err)
		}
	}
	naive.Cells{{}: 2}.Check(t, w.Cells())
}

func TestMarkings(t *testing.T) {
	for _, c := range []struct {
		own, cells, asked string
		drop              bool
		rule, want        string // or the error
	}{
		{own: "LifeHistory", cells: "ABCDE", rule: "LifeHistory", want: "12345"},
		{own: "LifeHistory", cells: "ABCDE", drop: true, rule: "B3/S23", want: "10101"},
		{own: "LifeHistory", cells: "ABF", drop: true, rule: "B3/S23", want: "1"},
		{own: "B36/S23Super", cells: "pAX.I", drop: true, rule: "B36/S23", want: "1001"},
		{own: "LifeInvestigator", cells: "A.A", drop: true, rule: "LifeInvestigator", want: "101"},
		{own: "LifeHistory", cells: "CBA", asked: "HighLife", rule: "B36/S23", want: "101"},
		{own: "LifeHistory", cells: "AF", asked: "Life", rule: "B3/S23", want: "1"},
		{own: "LifeHistory", cells: "CBA", asked: "WireWorld", rule: "WireWorld", want: "321"},
		{own: "Life", cells: "obo", asked: "LifeSuper", rule: "LifeSuper", want: "101"},
		{own: "Life", cells: "obo", asked: "LifeSuper", drop: true, rule: "B3/S23", want: "101"},
		{own: "LifeInvestigator", cells: "AC", asked: "Life", want: "no state 3"},
		{own: "LifeSuper", cells: "AG", asked: "B3/S23History", want: "no state 7"},
	} {
		for _, grid := range []string{"", ":T20,20"} { // from a tree, and streaming
			o := Options{DropMarkings: c.drop}
			if c.asked != "" {
				o.Rule = rule.MustParse(c.asked)
			}
			d := text(t, fmt.Sprintf("#CXRLE Pos=0,0\nx = 5, y = 1, rule = %s%s\n%s!", c.own, grid, c.cells))
			w, err := New(d, o)
			if err != nil {
				if c.rule != "" || !strings.Contains(err.Error(), c.want) {
					t.Errorf("%+v: %v", c, err)
				}
				continue
			}
			clone := Must(w.Clone(w.Budget()))(t)
			got := ""
			for x := range int64(5) {
				got += fmt.Sprint(field.StateAt(clone.Cells(), big.NewInt(x), new(big.Int)))
			}
			warnings := strings.Join(d.Warnings, "\n")
			if clone.Rule.String() != c.rule+grid || strings.TrimRight(got, "0") != c.want || warnings != "" {
				t.Errorf("%+v%s gives %s under %s, warning %q", c, grid, got, clone.Rule.String(), warnings)
			}
			clone.Close()
			w.Close()
		}
	}
}

// cloneUnder returns a world with the cells and the budget of w, under another rule.
func cloneUnder(w *World, spelling string) (*World, error) {
	o := w.Options()
	o.Rule = rule.MustParse(spelling)
	return New(w.State().Source(), o)
}

func TestAnotherRuleTakesOnlyStatesThatItHas(t *testing.T) {
	for _, engine := range (Options{}).Engines() {
		w := start(t, text(t, "#CXRLE Pos=0,0\nx = 2, y = 1, rule = /2/9:T40,40\nAC!"), Options{Engine: engine})
		snapshot := Must(w.Snapshot())(t)
		for _, spelling := range []string{"WireWorld", "/2/256"} {
			clone := Must(cloneUnder(w, spelling))(t)
			naive.Cells{{}: 1, {X: 1}: 3}.Check(t, clone.Cells())
			jump(t, clone, 1)
			NoError(t, clone.Reset(snapshot.State().Source()))
			naive.Cells{{}: 1, {X: 1}: 3}.Check(t, clone.Cells())
			clone.Close()
		}
		_, err := cloneUnder(w, "/2/3")
		for _, err := range []error{err, start(t, builtin("glider"), Options{Grid: rule.Torus(40, 40), Engine: engine}).Reset(snapshot.State().Source())} {
			if _, ok := errors.AsType[*fault.State](err); !ok {
				t.Errorf("%s: got %v", engine, err)
			}
		}
		snapshot.Close()
	}
}

func TestManyStatesWithB0NeedAFiniteBoard(t *testing.T) {
	for _, grid := range []string{"", ":T0,9"} {
		if _, err := New(builtin("glider"), Options{Rule: rule.MustParse("23/03/4" + grid)}); err == nil || !strings.Contains(err.Error(), "finite board") {
			t.Errorf("%q: got %v", grid, err)
		}
	}
	w := start(t, builtin("glider"), Options{Rule: rule.MustParse("23/03/4:T12,9")})
	want := naive.Of(w.Cells()).Step(naive.Generations("03", "23", 4), naive.Torus(12, 9), 0, 5)
	jump(t, w, 5)
	want.Check(t, w.Cells())
}

func TestBuiltInOscillatorsHaveTheirPeriods(t *testing.T) {
	for name, period := range map[string]int64{"wireworld-diodes": 14, "bosco": 166} {
		w := start(t, builtin(name), Options{})
		jump(t, w, 100)
		first := w.Cells().Checksum()
		for n := range period {
			if jump(t, w, 1); (w.Cells().Checksum() == first) != (n == period-1) {
				t.Errorf("%s is wrong after %d generations", name, n+1)
			}
		}
	}
}
