package identify

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/life/life/cells"
	"github.com/life/life/fate"
	"github.com/life/life/internal/input"
	"github.com/life/life/internal/naive"
	"github.com/life/life/internal/state"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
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

// Under this rule a cell counts through 41 states, and then sends a signal each way. A wall that blinks swallows the one
// that goes west, and is never disturbed by it. The signals have a period of 41, but the whole gun needs twice that.
func TestAnOscillatorThatAGunNeedsIsPartOfIt(t *testing.T) {
	const count, east, west, wall = 41, 42, 43, 44
	table := "@RULE Blink\n@TABLE\nn_states:46\nneighborhood:oneDimensional\nsymmetries:none\n" +
		fmt.Sprintf("var any={0,%d,%d}\nvar other=any\nvar early={0,1,2,3}\n", east, west) +
		fmt.Sprintf("%d,early,0,0\n%d,0,early,0\n", east, west)
	for s := 1; s <= count; s++ {
		table += fmt.Sprintf("%d,any,other,%d\n", s, s%count+1)
	}
	for _, c := range [][4]int{ // the cell, its neighbours to the west and east, and its next state
		{0, count, 0, east}, {0, 0, count, west}, {0, east, 0, east}, {0, 0, west, west},
		{wall, 0, 0, wall + 1}, {wall + 1, 0, 0, wall},
	} {
		table += fmt.Sprintf("%d,%d,%d,%d\n", c[0], c[1], c[2], c[3])
	}
	r := Must(rule.Read(strings.NewReader(table), "Blink"))(t)
	for distance := 60; distance < 100; distance += 8 {
		p := Must(world.PatternOf(r, state.Frame{}, []cells.Cell{{X: 0, State: wall}, {X: distance, State: 1}}))(t)
		w := Must(world.New(p.Source(), world.Options{}))(t)
		if id := Must(Identify(t.Context(), w, big.NewInt(DefaultLimit)))(t); id.Kind != fate.Gun || id.Period.Int64() != 2*count {
			t.Errorf("with the wall %d cells away: %v", distance, id)
		}
		w.Close()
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
