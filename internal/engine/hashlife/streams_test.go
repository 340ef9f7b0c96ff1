package hashlife

import (
	"context"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/engine/enginetest"
	"github.com/life/life/internal/engine/tiles"
	"github.com/life/life/internal/naive"
	. "github.com/life/life/internal/testkit"
)

// A layered engine has layers in every step, and makes each as long as it may.
type layered struct {
	*Engine
	parted int
}

func (e *layered) Advance(ctx context.Context, r engine.Request) (*big.Int, error) {
	e.axes, e.lookout = southward, lookout{}
	e.mostStrain = maxStrain
	err := e.jump(ctx, r.Limit, false, 0)
	e.parted += e.lookout.parted
	return r.Limit, err
}

func startLayered(t *testing.T, s engine.Spec, cells naive.Cells) (*enginetest.Run, *layered) {
	run := enginetest.Start(t, Kind(enginetest.Fastest()), s, cells)
	e := &layered{Engine: run.Engine.(*Engine)}
	return &enginetest.Run{Engine: e}, e
}

// ship returns one on heading h, in some phase.
func ship(h heading, phase int) naive.Cells {
	dx, dy := h.move()
	shape, turned := naive.Glider(), naive.Cells{}
	if dx*dy == 0 {
		shape = naive.LWSS()
	}
	for c := range shape.Step(naive.Life(), naive.Grid{}, 0, phase) {
		switch {
		case dy == 0:
			c.X *= int64(-dx / 2)
		case dx == 0:
			c.X, c.Y = c.Y, c.X*int64(-dy/2)
		default:
			c.X, c.Y = c.X*int64(dx), c.Y*int64(dy)
		}
		turned[c] = 1
	}
	return turned
}

// stream returns ships at uneven distances, which start behind (x, y) and go through it on heading h.
func stream(random *rand.Rand, h heading, x, y int64, ships int) naive.Cells {
	cells := naive.Cells{}
	dx, dy := h.move()
	for periods := int64(10); ships > 0; ships, periods = ships-1, periods+20+random.Int64N(30) {
		for c := range ship(h, random.IntN(4)).Moved(x-periods*int64(dx), y-periods*int64(dy)) {
			cells[c] = 1
		}
	}
	return cells
}

// Lanes are from none to 20 cells apart, so ships crash, graze each other, or just pass.
func TestLayersAgreeWithTheNaiveEngine(t *testing.T) {
	random, parted := rand.New(rand.NewPCG(1, 1)), 0
	for i := range 160 {
		if testing.Short() && i == 20 {
			break
		}
		h, x, y, gap := heading(i%southwardHeadings), random.Int64N(200), random.Int64N(200), random.Int64N(41)-20
		gapX, gapY := gap, int64(0)
		if _, dy := h.move(); dy == 0 {
			gapX, gapY = 0, gap
		}
		cells := stream(random, h, x, y, 2).With(stream(random, h.opposite(), x+gapX, y+gapY, 2))
		if i%5 == 0 {
			cells = cells.With(naive.Drawn("oo", "oo").Moved(x+random.Int64N(60), y+random.Int64N(60)))
		}
		run, e := startLayered(t, enginetest.Plane(t, naive.Life()), cells)
		n := 100 + random.IntN(200)
		run.Step(t, n)
		cells.Step(naive.Life(), naive.Grid{}, 0, n).Check(t, run.Cells())
		parted += e.parted
	}
	if parted == 0 {
		t.Error("no layers were stepped apart")
	}
}

func TestLayersAreExactUnderAnyRule(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 40 {
		r, soup := naive.RandomRule(random), naive.Square(12)
		s := enginetest.Plane(t, r)
		if s.Automaton().B0() {
			continue
		}
		run, _ := startLayered(t, s, soup)
		run.Step(t, 37)
		soup.Step(r, naive.Grid{}, 0, 37).Check(t, run.Cells())
	}
}

// Long streams on two axes, of which some cross and crash, with threads and with collections in the middle of the step.
func TestLayersAgreeWithTilesOnLongStreams(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for i, memory := range []int64{enginetest.Ample, 1 << 20, enginetest.Ample, 1 << 20} {
		cells := stream(random, 0, 0, 0, 60).With(stream(random, heading(0).opposite(), 12+4096*int64(i/2), 0, 60)).
			With(stream(random, heading(0).opposite(), -40, 0, 60)).With(stream(random, 1, 900, 900, 3))
		s := enginetest.Within(t, memory, naive.Life(), naive.Grid{})
		s.Threads = 1 + i
		run, e := startLayered(t, s, cells)
		e.threads = s.Threads
		want := enginetest.Start(t, tiles.Kind(enginetest.Fastest()), enginetest.Plane(t, naive.Life()), cells)
		for _, n := range []int{4096, 3001} {
			run.Step(t, n)
			want.Step(t, n)
			naive.Of(want.Cells()).Check(t, run.Cells())
		}
	}
}

func TestLayersAreUsedWhileTheyPay(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	random := rand.New(rand.NewPCG(4, 4))
	south, north := stream(random, 0, 0, 0, 700), stream(random, heading(0).opposite(), 30, 0, 700)
	const n = 1 << 18 // by which they have passed each other
	work := func(lookout lookout) (work float64, hadLayers bool) {
		run := enginetest.Start(t, Kind(enginetest.Fastest()), enginetest.Plane(t, naive.Life()), south.With(north))
		e := run.Engine.(*Engine)
		e.lookout = lookout
		for left := big.NewInt(n); left.Sign() > 0; {
			left.Sub(left, Must(e.Advance(t.Context(), engine.Request{Limit: left}))(t))
			hadLayers = hadLayers || e.axes == 1
		}
		south.Moved(n/4, n/4).With(north.Moved(-n/4, -n/4)).Check(t, e.Cells())
		return e.Status().Work, hadLayers
	}
	plain, _ := work(lookout{leastWork: 1e9})
	if chosen, hadLayers := work(lookout{}); !hadLayers || chosen > plain/3 {
		t.Errorf("the work was %.2f s with layers (%v), and %.2f without", chosen, hadLayers, plain)
	}

	run := enginetest.Start(t, Kind(enginetest.Fastest()), enginetest.Plane(t, naive.Life()), naive.Square(600))
	e := run.Engine.(*Engine)
	run.Step(t, 1000)
	if e.axes != 0 {
		t.Error("a soup was given layers")
	}
	e.axes, e.lookout.plainRate = 1, 1
	for range 20 {
		run.Step(t, 200)
	}
	if e.axes != 0 {
		t.Error("a soup kept its layers")
	}
}

func TestLayersAreDroppedIfSlowerButNotForOneShortStep(t *testing.T) {
	e := &Engine{step: step{axes: 1}, lookout: lookout{plainRate: 1e-3}}
	for _, s := range [][2]float64{{1000, 5}, {2000, 0.2}, {3, 0.1}, {4000, 0.3}} { // the first sorts the pattern
		e.weighStreams(s[0], s[1])
	}
	if e.axes == 0 {
		t.Fatal("they were dropped while they paid")
	}
	for range 10 {
		e.weighStreams(10, 0.1)
	}
	if e.axes != 0 || e.lookout.leastWork < 0.1 {
		t.Errorf("short steps left the axes %b, and need %v s for another try", e.axes, e.lookout.leastWork)
	}
}
