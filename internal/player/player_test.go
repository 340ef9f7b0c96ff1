package player

import (
	"context"
	"errors"
	"image"
	"math/big"
	"testing"
	"time"

	"github.com/life/life/cells"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/picture"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

func watch(t testing.TB, d *format.Document, o world.Options, size image.Point) *Viewer {
	p := New(Must(world.New(d, o))(t))
	t.Cleanup(p.Close)
	v := p.NewViewer(Must(picture.ThemeNamed("lagoon"))(t))
	v.SetScreen(Screen{Size: size})
	return v
}

func builtin(name string) *format.Document {
	d, _ := format.Builtin(name)
	return d
}

func until(t testing.TB, v *Viewer, holds func(*Frame) bool) *Frame {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for {
		if frame := Must(v.Next(ctx))(t); holds(frame) {
			return frame
		}
	}
}

func TestNoEditIsLostWhileItRuns(t *testing.T) {
	// Under this rule nothing changes, so every cell that was drawn must still be there.
	v := watch(t, format.OfSoup(0, 0, 1, 1), world.Options{Rule: rule.MustParse("B/S012345678")}, image.Pt(100, 100))
	v.Faster(30)
	v.Toggle()
	until(t, v, func(f *Frame) bool { return f.Generation.Sign() > 0 })
	for i := range 100 * 100 {
		v.Press(image.Pt(i%100, i/100), Flip)
	}
	NoError(t, v.player.Read(func(s format.State) error {
		if s.Cells.Population().Int64() != 100*100 {
			t.Errorf("%v cells are left", s.Cells.Population())
		}
		return nil
	}))
}

func TestPausedPlayerSendsNothing(t *testing.T) {
	v := watch(t, builtin("glider"), world.Options{}, image.Pt(9, 9))
	v.Step()
	v.Step()
	until(t, v, func(f *Frame) bool { return f.Generation.Int64() == 2 })
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if frame, err := v.Next(ctx); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %+v, %v", frame, err)
	}
}

func TestResetKeepsTheRuleAndABadRuleChangesNothing(t *testing.T) {
	v := watch(t, builtin("acorn"), world.Options{Grid: rule.Torus(30, 20)}, image.Pt(40, 40))
	v.SetRule("Seeds")
	v.Step()
	until(t, v, func(f *Frame) bool { return f.Generation.Sign() > 0 })
	v.Reset()
	v.SetRule("Life:T2,2")
	f := until(t, v, func(f *Frame) bool { return len(f.Notices) > 0 })
	if f.Generation.Sign() != 0 || f.Population.Int64() != 7 || f.Rule.String() != "B2/S:T30,20" || f.Board != image.Rect(5, 10, 35, 30) {
		t.Errorf("generation %v has %v cells under %v, in %v", f.Generation, f.Population, f.Rule, f.Board)
	}
}

func TestZoomKeepsItsCellAtAnyDistance(t *testing.T) {
	far := new(big.Int).Lsh(big.NewInt(-5), 300)
	v := viewport{Screen: Screen{Size: image.Pt(101, 60), FitZoom: 2}}
	box := cells.Box{X: far, Y: far, Width: big.NewInt(9), Height: big.NewInt(7)}
	v.show(box)
	at := v.pixelOf(far, far)
	if v.zoom != 2 || !v.pixels(box).In(image.Rectangle{Max: v.Size}) {
		t.Errorf("fitted at zoom %d, in %v", v.zoom, v.pixels(box))
	}
	for _, doublings := range []int{3, -200, 196} {
		v.zoomAt(doublings, at)
	}
	if x, y := v.cellAt(at); x.Cmp(far) != 0 || y.Cmp(far) != 0 {
		t.Errorf("the pointer is now off by %v, %v", x.Sub(x, far), y.Sub(y, far))
	}
}

// BenchmarkFrames gives the time from one frame to the next, with the whole of a large soup in view.
func BenchmarkFrames(b *testing.B) {
	v := watch(b, format.OfSoup(0.37, 1, 0, 0), world.Options{Grid: rule.Torus(16384, 16384)}, image.Pt(1600, 1026))
	v.Faster(1)
	v.Toggle()
	for b.Loop() {
		Must(v.Next(b.Context()))(b)
	}
}
