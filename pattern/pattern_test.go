package pattern_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/life/life/cells"
	"github.com/life/life/fault"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/pattern"
	"github.com/life/life/rule"
)

func list(t *testing.T, p *pattern.Pattern) string {
	t.Helper()
	return fmt.Sprint(slices.Collect(Must(p.Cells())(t)))
}

func of(t *testing.T, r string, all ...cells.Cell) *pattern.Pattern {
	t.Helper()
	return Must(pattern.FromCells(rule.MustParse(r), slices.Values(all)))(t)
}

func cell(x, y int, state uint8) cells.Cell { return cells.Cell{X: x, Y: y, State: state} }

func failure(_ *pattern.Pattern, err error) error { return err }

func TestCellsComeOutInReadingOrder(t *testing.T) {
	p := of(t, "/2/200", cell(1e9, 1e9, 199), cell(4, 0, 1), cell(-1e9, 0, 3), cell(5, 0, 7), cell(4, 0, 6), cell(5, 0, 0), cell(9, -1e9, 128))
	if got, want := list(t, p), "[{9 -1000000000 128} {-1000000000 0 3} {4 0 6} {1000000000 1000000000 199}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for range Must(p.Cells())(t) {
		break
	}
	far := Must(p.Edit(t.Context(), pattern.MoveFar(new(big.Int).Lsh(big.NewInt(1), 64), nil)))(t)
	for _, p := range []*pattern.Pattern{far, Must(pattern.Parse("1000000000000o!"))(t)} {
		if _, err := p.Cells(); err == nil {
			t.Errorf("the cells in %v are listed", p.Bounds())
		}
	}
}

func TestMatrixFillsABoardOfItsSize(t *testing.T) {
	rows := [][]int8{{0, 0, 0, 2}, {0, 1, 0, 0}}
	for r, want := range map[string]string{"/2/3": "[{3 0 2} {1 1 1}]", "/2/3:T4,2": "[{1 -1 2} {-1 0 1}]"} {
		if got := list(t, Must(pattern.FromMatrix(rule.MustParse(r), rows))(t)); got != want {
			t.Errorf("%s: got %s, want %s", r, got, want)
		}
	}
	for _, rows := range [][][]int{{{1}, {1, 1}}, {{-1}}, {{257}}, {{2}}, {{1, 1, 1, 1}}} {
		if _, err := pattern.FromMatrix(rule.MustParse("Life:T3,3"), rows); err == nil {
			t.Errorf("%v is a pattern", rows)
		}
	}
}

func TestOperations(t *testing.T) {
	start, other := of(t, "/2/4", cell(1, 2, 3), cell(5, 2, 1)), of(t, "Life", cell(1, 2, 1), cell(5, 2, 1), cell(0, 9, 1))
	var all sync.WaitGroup
	for want, ops := range map[string][]pattern.Op{
		"[{-2 1 3} {-2 5 1}]":       {pattern.Turn(90)},
		"[{2 -5 1} {2 -1 3}]":       {pattern.Turn(-90)},
		"[{-5 -2 1} {-1 -2 3}]":     {pattern.Turn(540)},
		"[{-5 2 1} {-1 2 3}]":       {pattern.FlipX(), {}},
		"[{11 -3 3} {15 -3 1}]":     {pattern.FlipY(), pattern.Move(10, -1)},
		"[{1 11 3} {1 15 1}]":       {pattern.Move(10, -1), pattern.FlipDiagonal()},
		"[{5 2 1}]":                 {pattern.Crop(cells.Rect(2, 2, 4, 1))},
		"[{5 2 3}]":                 {pattern.Advance(2)},
		"[{1 2 1} {5 2 1} {0 9 1}]": {pattern.Or(other)},
		"[{1 2 3} {5 2 1}]":         {pattern.And(other), pattern.Or(nil), pattern.Under(rule.MustParse("WireWorld"))},
		"[{1 2 1} {0 9 1}]":         {pattern.Xor(other)},
		"[]":                        {pattern.Minus(other)},
	} {
		all.Go(func() {
			if got := list(t, Must(start.Edit(t.Context(), ops...))(t)); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		})
	}
	all.Wait()
}

func TestZeroPatternTakesARule(t *testing.T) {
	brain := rule.MustParse("/2/3:T5,5")
	p := Must(new(pattern.Pattern).Edit(t.Context(), pattern.Under(brain), pattern.Or(of(t, "/2/3", cell(0, 0, 1))), pattern.Advance(1)))(t)
	if p.Rule() != brain || p.Generation().Int64() != 1 || list(t, p) != "[{0 0 2}]" {
		t.Errorf("got %v", p)
	}
}

func TestEqualAndHashGoByTheCells(t *testing.T) {
	glider := Must(pattern.Open("glider"))(t)
	same := Must(glider.Edit(t.Context(), pattern.Advance(4), pattern.Move(-1, -1), pattern.Under(rule.MustParse("Star Wars"))))(t)
	if !glider.Equal(same) || glider.Hash() != same.Hash() || !new(pattern.Pattern).Equal(nil) {
		t.Errorf("%v is not %v", glider, same)
	}
	for _, op := range []pattern.Op{pattern.Move(1, 0), pattern.Or(of(t, "/2/3", cell(1, 0, 2))), pattern.Crop(cells.Box{})} {
		if other := Must(same.Edit(t.Context(), op))(t); glider.Equal(other) || glider.Hash() == other.Hash() {
			t.Errorf("%v is %v", glider, other)
		}
	}
}

func TestStringCanBeReadBackOrIsALine(t *testing.T) {
	p := of(t, "WireWorld:T9,9", cell(-4, 2, 3), cell(0, 0, 1))
	if back := Must(pattern.Parse(p.String()))(t); !back.Equal(p) || back.Rule() != p.Rule() {
		t.Errorf("%v came back as %v", p, back)
	}
	if got, want := Must(pattern.Parse("#N Line\n20000o!"))(t).String(), "Line: 20,000 live cells in 0,0,20000x1 at generation 0 of B3/S23"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestErrorsCanBeTakenApart(t *testing.T) {
	ctx, onBoard := t.Context(), of(t, "Life:T8,6", cell(3, 0, 1))
	err := failure(pattern.Parse("#N Broken\nx = 3, y = 3\nbo$\n2b?o!"))
	if e, ok := errors.AsType[*fault.File](err); !ok || e.Line != 4 {
		t.Errorf("a bad file: %#v", err)
	}
	err = failure(onBoard.Edit(ctx, pattern.Move(1, 0)))
	if e, ok := errors.AsType[*fault.Misfit](err); !ok || e.Bounds.String() != "4,0,1x1" || e.Width != 8 || e.Height != 6 {
		t.Errorf("a move off the board: %#v", err)
	}
	for _, err := range []error{
		failure(onBoard.Edit(ctx, pattern.Or(of(t, "/2/9", cell(0, 0, 5))))),
		failure(pattern.FromMatrix(rule.Rule{}, [][]int{{5}})),
		failure(pattern.Parse("x = 1, y = 1, rule = Life\nE!")),
	} {
		if e, ok := errors.AsType[*fault.State](err); !ok || *e != (fault.State{State: 5, Rule: "B3/S23", States: 2}) {
			t.Errorf("a state that Life lacks: %#v", err)
		}
	}
	small := Must(pattern.Options{Memory: 1 << 20}.Open("glider"))(t)
	err = failure(small.Edit(ctx, pattern.MoveFar(new(big.Int).Lsh(big.NewInt(1), 30000), nil)))
	if e, ok := errors.AsType[*fault.Memory](err); !ok || e.Limit != 1<<20 || !errors.Is(err, fault.ErrMemory) {
		t.Errorf("an edit beyond the limit: %#v", err)
	}
	ended, cancel := context.WithCancel(ctx)
	cancel()
	if err := failure(small.Edit(ended, pattern.FlipX())); !errors.Is(err, context.Canceled) {
		t.Errorf("an edit after its context: %v", err)
	}
	if failure(small.Edit(ctx, pattern.Turn(45))) == nil {
		t.Error("a turn by 45 degrees is no error")
	}
}

func TestOptionsFindRulesAndKeepMarkings(t *testing.T) {
	folder := t.TempDir()
	NoError(t, os.WriteFile(filepath.Join(folder, "Fall.rule"), []byte("@RULE Fall\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n0,2,0,0,0,1\n"), 0o600))
	for _, c := range []struct {
		options    pattern.Options
		text, want string
	}{
		{pattern.Options{RuleFolders: []string{folder}}, "x = 1, y = 1, rule = Fall\nB!", "[{0 0 2} {0 1 1}]"},
		{pattern.Options{Rule: rule.MustParse("Life")}, "x = 1, y = 1, rule = LifeHistory\nC!", "[]"},
		{pattern.Options{}, "x = 1, y = 1, rule = LifeHistory\nC!", "[{0 0 4}]"},
		{pattern.Options{Rule: rule.MustParse("B3/S23History")}, "o!", "[{0 0 2}]"},
	} {
		p := Must(c.options.Read(strings.NewReader(c.text)))(t)
		if got := list(t, Must(p.Edit(t.Context(), pattern.Advance(1)))(t)); got != c.want {
			t.Errorf("%q gives %s, want %s", c.text, got, c.want)
		}
	}
}
