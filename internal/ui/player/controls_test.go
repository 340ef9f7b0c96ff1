package player

import (
	"image"
	"testing"

	"github.com/life/life/internal/format"
	"github.com/life/life/internal/naive"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

func TestControlsWorkWhenACacheFillsTheMemory(t *testing.T) {
	for name, c := range map[string]struct {
		control     func(*Viewer)
		least, most int64 // cells
	}{
		"reset": {(*Viewer).Reset, 9, 9},
		"clear": {(*Viewer).Clear, 0, 0},
		"soup":  {(*Viewer).Soup, 256 * 256 * 35 / 100, 256 * 256 * 39 / 100},
	} {
		t.Run(name, func(t *testing.T) {
			v := watch(t, builtin("rabbits"), world.Options{Engine: world.HashLife, Memory: 512 << 10}, image.Pt(9, 9))
			v.GoTo("10000")
			settled(t, v)
			NoError(t, v.player.call(func() error {
				w := v.player.world
				_, err := w.Reserve("the rest", w.MemoryLeft())
				return err
			}))
			c.control(v)
			f := settled(t, v)
			if cells := f.Population.Int64(); len(f.Notices) > 0 || f.Generation.Sign() != 0 || cells < c.least || cells > c.most {
				t.Errorf("generation %v has %d cells; notices: %v", f.Generation, cells, f.Notices)
			}
		})
	}
}

func TestRuleAndGrid(t *testing.T) {
	v := watch(t, builtin("gosper-gun"), world.Options{}, image.Pt(80, 80))
	v.SetGrid("T60,40")
	v.SetRule("HighLife")
	v.SetRule("Life:T2,2")
	if f := settled(t, v); len(f.Notices) != 1 || f.Population.Int64() != 36 || f.Rule.String() != "B36/S23:T60,40" || f.Board != image.Rect(10, 20, 70, 60) {
		t.Errorf("%v cells under %v, in %v; notices: %v", f.Population, f.Rule, f.Board, f.Notices)
	}
	v.Undo()
	v.Undo()
	if f := settled(t, v); f.Population.Int64() != 36 || f.Rule.String() != "B3/S23" {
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
		Must(v.player.Open(text("#CXRLE Pos=0,0\nx = 6, y = 1, rule = " + c.from + "\nABCDEF!")))(t)
		v.SetRule(c.to)
		if f := settled(t, v); len(f.Notices) != c.notices || c.notices > 0 && f.Notices[0].IsError {
			t.Errorf("from %s to %s, the notices are %v", c.from, c.to, f.Notices)
		}
		holds(t, v, c.want, 0)
		v.Undo()
		holds(t, v, naive.Cells{{X: 0}: 1, {X: 1}: 2, {X: 2}: 3, {X: 3}: 4, {X: 4}: 5, {X: 5}: 6}, 0)
	}
}

func TestMarkingsAreKept(t *testing.T) {
	v := watchOrigin(t, world.Options{})
	Must(v.player.Open(text("#CXRLE Pos=0,0\nx = 5, y = 1, rule = LifeHistory\n3A.D!")))(t)
	v.Step(1)
	lookAtOrigin(v)
	v.SetInk(4)
	v.Press(pixel(9, 9), Draw)
	holds(t, v, naive.Cells{{X: 0}: 2, {X: 1}: 1, {X: 2}: 2, {X: 1, Y: -1}: 1, {X: 1, Y: 1}: 1, {X: 4}: 4, {X: 9, Y: 9}: 4}, 1)
}

func TestStrayTextAndCutFilesOpenNothing(t *testing.T) {
	v := watchOrigin(t, world.Options{})
	v.Press(pixel(0, 0), Draw)
	for _, stray := range []string{"", "10", "1,001", "12 34\n", "...", "o", "Hello!", "x = 3, y = 2\n3o$o", "x = 9, y = 9\n3o$", "[[0,1],[1"} {
		if _, err := v.player.Open(text(stray)); err == nil {
			t.Errorf("%q opens", stray)
		}
	}
	holds(t, v, naive.Drawn("o"), 0)
	for _, line := range []string{"3o!", "xp2_7", "[[1,1,1]]"} {
		Must(v.player.Open(text(line)))(t)
	}
}

func TestPatternIsReadWithinThePlayersMemory(t *testing.T) {
	const limit = 8 << 20
	v := watch(t, format.OfSoup(0.4, 1, 0, 0), world.Options{Grid: rule.Torus(4096, 4096), Memory: limit}, image.Pt(50, 50))
	var lent, left int64
	Must(v.player.Open(func(o format.ReadOptions) (*format.Document, error) {
		lent = o.Memory
		return builtin("glider"), v.player.call(func() error { left = v.player.world.MemoryLeft(); return nil })
	}))(t)
	if board := int64(4096 * 4096 / 8); lent < limit/4 || board+lent+left > limit {
		t.Errorf("beside a board of %d bytes, %d are lent and %d left", board, lent, left)
	}
}
