package life_test

import (
	"errors"
	"math/big"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/life/life"
	"github.com/life/life/cells"
	"github.com/life/life/fault"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/pattern"
	"github.com/life/life/rule"
)

func everyEngine(r string) []life.Config {
	plane, board := rule.MustParse(r), rule.MustParse(r+":T150,130")
	return []life.Config{{Rule: plane}, {Rule: plane, Engine: "tiles"}, {Rule: plane, Engine: "hashlife"}, {Rule: board}, {Rule: board, Engine: "tiles"}}
}

func TestCellsHaveAnyState(t *testing.T) {
	for _, config := range everyEngine("/2/7") {
		u := Must(life.New(nil, config))(t)
		NoError(t, errors.Join(u.Set(0, 0, 6), u.Set(0, 0, 1), u.Set(9, -1, 5), u.Step(t.Context(), 1)))
		if read := Must(u.Read(cells.Rect(0, -1, 10, 2)))(t); u.At(0, 0) != 2 || u.At(9, -1) != 6 || read.At(0, 1) != 2 || read.At(9, 0) != 6 {
			t.Errorf("%+v: %v", config, Must(u.Snapshot())(t))
		}
		if _, ok := errors.AsType[*fault.State](u.Set(0, 0, 7)); !ok {
			t.Errorf("%+v: state 7 is not refused", config)
		}
	}
}

func TestPlacePutsAPatternOnTop(t *testing.T) {
	under, over := Must(pattern.Parse("#CXRLE Pos=0,0\nx = 4, y = 1, rule = /2/4\n4C!"))(t), Must(pattern.Parse("x = 5, y = 1, rule = /2/3\nA.B.A!"))(t)
	want := Must(pattern.Parse("x = 5, y = 1, rule = /2/4\nACBCA!"))(t)
	for _, config := range everyEngine("/2/4") {
		u := Must(life.New(under, config))(t)
		NoError(t, u.Place(t.Context(), over))
		if _, ok := errors.AsType[*fault.State](u.Place(t.Context(), Must(pattern.Parse("x = 2, y = 1, rule = /2/5\nBD!"))(t))); !ok {
			t.Errorf("%+v: state 4 is not refused", config)
		}
		if config.Rule.Grid() != (rule.Grid{}) {
			if _, ok := errors.AsType[*fault.Misfit](u.Place(t.Context(), Must(pattern.Parse("76o!"))(t))); !ok {
				t.Errorf("%+v: a cell off the board is not refused", config)
			}
		}
		if got := Must(u.Snapshot())(t); !got.Equal(want) {
			t.Errorf("%+v: got %v", config, got)
		}
	}
}

func TestVastPatternIsPlacedAndClonedAsATree(t *testing.T) {
	gun := Must(life.Open("gosper-gun", life.Config{}))(t)
	NoError(t, gun.Jump(t.Context(), new(big.Int).Lsh(big.NewInt(1), 100)))
	u := Must(life.New(Must(pattern.Parse("#CXRLE Pos=-9,-9\no!"))(t), life.Config{Memory: 16 << 20}))(t)
	NoError(t, u.Place(t.Context(), Must(gun.Snapshot())(t)))
	clone := Must(u.Clone())(t)
	if more := new(big.Int).Sub(clone.Population(), gun.Population()); more.Int64() != 1 || clone.Generation().Sign() != 0 {
		t.Errorf("%v became %v", gun, clone)
	}
}

func TestClonesStepApart(t *testing.T) {
	for _, config := range append(everyEngine("B3/S23History"), life.Config{Rule: rule.MustParse("B013/S2")}) {
		u := Must(life.Open("acorn", config))(t)
		NoError(t, u.Step(t.Context(), 7))
		clone, before := Must(u.Clone())(t), Must(u.Clone())(t)
		var both sync.WaitGroup
		both.Go(func() { NoError(t, clone.Step(t.Context(), 50)) })
		NoError(t, u.Step(t.Context(), 50))
		both.Wait()
		if !Must(u.Snapshot())(t).Equal(Must(clone.Snapshot())(t)) || clone.String() != u.String() || before.Generation().Int64() != 7 {
			t.Errorf("%+v: %v, %v and %v", config, u, clone, before)
		}
	}
}

func TestResetIsLikeNew(t *testing.T) {
	acorn := Must(pattern.Open("acorn"))(t)
	for _, config := range everyEngine("HighLife") {
		u := Must(life.Open("gosper-gun", config))(t)
		for _, p := range []*pattern.Pattern{acorn, nil, Must(acorn.Edit(t.Context(), pattern.Advance(9)))(t)} {
			fresh := Must(life.New(p, config))(t)
			NoError(t, errors.Join(u.Reset(p), u.Step(t.Context(), 20), fresh.Step(t.Context(), 20)))
			if got, want := Must(u.Snapshot())(t).String(), Must(fresh.Snapshot())(t).String(); got != want {
				t.Errorf("%+v: got %s, want %s", config, got, want)
			}
		}
	}
}

func TestUniversePrintsALine(t *testing.T) {
	u := Must(life.New(Must(pattern.Parse("3o!"))(t), life.Config{}))(t)
	NoError(t, u.Step(t.Context(), 1001))
	if got, want := u.String(), "3 live cells in 1,-1,1x3 at generation 1,001 of B3/S23"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEveryFamilyRunsAndIsSavedWhole(t *testing.T) {
	rules := []rule.Rule{Must(rule.Read(strings.NewReader("@RULE Fall\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,2\n"), "fall"))(t)}
	for _, text := range []string{"Star Wars", "WireWorld", "B36/S23History", "B3/S23Super", "R2,C3,S6-9,B3-4,NM", "R5,C0,M1,S34..58,B34..45,NM:T70,50"} {
		rules = append(rules, rule.MustParse(text))
	}
	for _, r := range rules {
		u := Must(life.Random(life.Soup{Density: 0.5, Seed: 1, Width: 12, Height: 12}, life.Config{Rule: r}))(t)
		start, box := Must(u.Snapshot())(t), cells.Rect(-20, -20, 40, 40)
		before := Must(u.Read(box))(t)
		NoError(t, u.Step(t.Context(), 1))
		after := Must(u.Read(box))(t)
		for i := range 40 * 40 {
			x, y := i%40, i/40
			if want := r.NextAmong(func(dx, dy int) uint8 { return before.At(x+dx, y+dy) }); after.At(x, y) != want {
				t.Fatalf("%v: cell %d,%d is %d, want %d", r, x, y, after.At(x, y), want)
			}
		}
		name := filepath.Join(t.TempDir(), "saved.mc")
		NoError(t, u.Save(name))
		if saved := Must(pattern.Open(name))(t); saved.Rule() != r || !saved.Equal(Must(start.Edit(t.Context(), pattern.Advance(1)))(t)) {
			t.Errorf("%v was saved as %v", r, saved)
		}
	}
}
