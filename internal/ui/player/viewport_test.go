package player

import (
	"bytes"
	"image"
	"math/big"
	"testing"

	"github.com/life/life/cells"
	"github.com/life/life/internal/world"
)

func TestZoomKeepsItsCellAtAnyDistance(t *testing.T) {
	far := new(big.Int).Lsh(big.NewInt(-5), 300)
	v := viewport{Size: image.Pt(101, 60), FitZoom: 2}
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

func TestViewKeepsThePattern(t *testing.T) {
	v := watch(t, builtin("r-pentomino"), world.Options{}, image.Pt(200, 200))
	showsAll := func(when string) *Frame {
		t.Helper()
		f := v.settled()
		if live := len(f.Shades) - bytes.Count(f.Shades, []byte{0}); f.Zoom == 0 && int64(live) < f.Population.Int64() || live == 0 {
			t.Fatalf("%s, %d samples are lit at zoom %d", when, live, f.Zoom)
		}
		return f
	}
	for name, zoomIn := range map[string]func(){"by key": func() { v.by("magnify", 1) }, "by wheel": func() { v.Handle(Message{Do: "zoom", By: 1, At: image.Pt(105, 95)}) }} {
		v.do("fit")
		v.by("magnify", -30)
		v.at("pan", image.Pt(-3, 2))
		for range 30 {
			zoomIn()
		}
		showsAll("after zooming in " + name)
	}

	v.do("fit")
	v.do("follow")
	v.typed("goto", "100000")
	if f := showsAll("with gliders far away"); f.Zoom != -8 && f.Zoom != -9 { // they are 50,000 cells apart
		t.Errorf("it follows at zoom %d", f.Zoom)
	}
	v.typed("goto", "10")
	if f := showsAll("back at the start"); f.Zoom != 0 {
		t.Errorf("it has zoomed in to %d", f.Zoom)
	}
	v.at("pan", image.Pt(5000, 0))
	v.do("reset")
	showsAll("after a reset")
}

func TestBlinkerIsSeenToBlinkAtAnySpeed(t *testing.T) {
	for _, faster := range []int{2, 5, 40} {
		v := watch(t, builtin("blinker"), world.Options{}, image.Pt(9, 9))
		v.by("faster", faster)
		v.do("toggle")
		var phases [2]int
		v.until(func(f *Frame) bool {
			phases[f.Generation.Bit(0)]++
			return phases[0]+phases[1] == 20
		})
		if phases[1] == 0 {
			t.Errorf("at speed %d, no frame shows an odd generation", firstSpeed+faster)
		}
	}
}

func TestPagesStayWithinTheMemoryLimit(t *testing.T) {
	first := watch(t, builtin("glider"), world.Options{Memory: 16 << 20}, image.Pt(1000, 1000))
	drawn := len(first.settled().Shades)
	var last *rig
	for range 10 {
		last = newRig(t, first.player, first.clock, image.Pt(1000, 1000))
		drawn += len(last.settled().Shades)
	}
	if f := last.settled(); drawn != 4_000_000 || len(f.Notices) == 0 { // half the limit, at two bytes a pixel
		t.Errorf("%d pixels are drawn, and the last page is told %v", drawn, f.Notices)
	}
	first.Close()
	if f := last.settled(); len(f.Shades) == 0 {
		t.Errorf("after a page has closed: %v", f.Notices)
	}
}
