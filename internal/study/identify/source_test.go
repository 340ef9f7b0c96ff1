package identify

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/life/life/fate"
	"github.com/life/life/internal/input"
	"github.com/life/life/internal/naive"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/internal/world"
)

// Michael Simkin's gun of period 120, whose gliders pass a blocker of period 8 and a filter of period 16.
const filteredGun = "9bo$9b3o$12bo$11b2o4$6bo$2o3bo3b3o$2o2bo6bo$5bo5bo$6b2ob2o5$27b2o$27b2o2$24b2o5b2o$24b2o5b2o10$" +
	"12b2o3b2o$11b2obobob2o$10b3obobob3o$9bo3b2ob2o3bo$9bo11bo$10bo9bo2$13b2ob2o$12bobobobo$13bo3bo"

const figureEight = "2o$2obo$4bo$bo$2bob2o$4b2o" // Simon Norton, 1970

func cellsOf(t *testing.T, rle string) naive.Cells {
	w := Must(world.New(Must(input.Open(rle+"!", input.Options{}))(t).Source, world.Options{}))(t)
	defer w.Close()
	return naive.Of(w.Cells())
}

func identityOf(t *testing.T, cells naive.Cells, limit int64) fate.Identity {
	text := "#Life 1.06\n"
	for c := range cells {
		text += fmt.Sprintln(c.X, c.Y)
	}
	w := Must(world.New(Must(input.Open(text, input.Options{}))(t).Source, world.Options{}))(t)
	defer w.Close()
	return Must(Identify(t.Context(), w, big.NewInt(limit)))(t)
}

// The filter takes every other glider. In most generations it looks as if it had nothing to do with them.
func TestAFilterIsPartOfItsGun(t *testing.T) {
	cells := cellsOf(t, filteredGun)
	for generation := 0; generation < 240; generation += 20 {
		if got := identityOf(t, cells, DefaultLimit).String(); got != "gun, period 240: glider" {
			t.Errorf("from generation %d: %s", generation, got)
		}
		cells = cells.Step(naive.Life(), naive.Grid{}, generation, 20)
	}
}

func TestAnOscillatorThatMerelyLiesThereIsNoPartOfAGun(t *testing.T) {
	cells := cellsOf(t, gosperGun).With(cellsOf(t, figureEight).Moved(0, 30))
	if id := identityOf(t, cells, DefaultLimit); id.String() != "gun, period 30: glider" || !strings.HasPrefix(id.Apgcode, "yl30_1_5_") {
		t.Error(id, id.Apgcode)
	}
}

func TestWhatIsYetToMeetTheStreamIsWaitedFor(t *testing.T) {
	gun, stray := cellsOf(t, gosperGun), cellsOf(t, "bo$o$3o") // which flies to the south-west
	for name, other := range map[string]naive.Cells{
		"a glider that will cross the stream": stray.Moved(5000, -4800),
		"a glider that will hit the gun":      stray.Moved(5020, -5000),
		"an oscillator on the lane":           cellsOf(t, figureEight).Moved(5014, 5000),
	} {
		id := identityOf(t, gun.With(other), 5000)
		if id.Kind != fate.Unknown || !strings.Contains(id.Reason, "5000 generations are too few") {
			t.Errorf("%s: %v", name, id)
		}
	}
	if id := identityOf(t, gun.With(stray.Moved(-5000, -4800)), 5000); id.Kind != fate.Gun {
		t.Errorf("a glider that misses everything: %v", id)
	}
}

func TestTooLowALimitIsNamed(t *testing.T) {
	for name, limit := range map[string]int64{"puffer-train": 2000, "infinite-growth": 1000, "acorn": 5000} {
		w := Must(world.New(Must(input.Open(name, input.Options{}))(t).Source, world.Options{}))(t)
		if id := Must(Identify(t.Context(), w, big.NewInt(limit)))(t); id.Kind != fate.Unknown || !strings.Contains(id.Reason, "limit (-n)") {
			t.Errorf("%s: %v", name, id)
		}
		w.Close()
	}
}
