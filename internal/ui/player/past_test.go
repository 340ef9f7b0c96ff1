package player

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/naive"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

// A recording is a player's state, kept the plain way: every generation in full.
type recording struct {
	generations []naive.Cells // from 0 to the present
	starts      []int         // the generations at which it was edited
	cleared     *recording    // what Reset goes to, after Clear
}

func (r recording) now() int { return len(r.generations) - 1 }

func (r recording) cutTo(generation int) recording {
	r.generations = slices.Clip(r.generations[:generation+1])
	r.starts = slices.DeleteFunc(slices.Clone(r.starts), func(start int) bool { return start > generation })
	return r
}

// reset returns where Reset goes.
func (r recording) reset() recording {
	if len(r.starts) == 0 {
		return *r.cleared
	}
	return r.cutTo(r.starts[len(r.starts)-1])
}

func TestPastAgreesWithARecording(t *testing.T) {
	for seed, o := range []world.Options{{}, {Engine: "hashlife"}, {Engine: "tiles"}, {Grid: rule.Torus(12, 12)}} {
		random, v := rand.New(rand.NewPCG(uint64(seed), 1)), watchOrigin(t, o)
		grid := naive.Grid{}
		if o.Grid != (rule.Grid{}) {
			grid = naive.Torus(12, 12)
		}
		present := recording{generations: []naive.Cells{{}}, starts: []int{0}}
		var undo, redo []recording
		change := func(to recording) { undo, redo, present = append(undo, present), nil, to }
		retrace := func(from, onto *[]recording) {
			if last := len(*from) - 1; last >= 0 {
				*onto, present, *from = append(*onto, present), (*from)[last], (*from)[:last]
			}
		}
		for range 20 {
			for range 12 {
				next := present.cutTo(present.now())
				switch action := random.IntN(20); {
				case action < 7: // a stroke of three cells, which flips the first
					first := naive.Cell{X: random.Int64N(6) - 3, Y: random.Int64N(6) - 3}
					cells := next.generations[next.now()].With(naive.Drawn("ooo").Moved(first.X, first.Y))
					if next.generations[next.now()][first] != 0 {
						cells = cells.Written(field.Clear, naive.Drawn("ooo").Moved(first.X, first.Y))
					}
					Must(v.player.State())(t) // a stroke would stop it on its way
					v.lookAtOrigin(0)
					v.at("draw", pixel(first.X, first.Y))
					v.at("drag", pixel(first.X+2, first.Y))
					v.at("release", pixel(first.X+2, first.Y))
					next.generations, next.starts = append(slices.Clone(next.generations[:next.now()]), cells), append(next.starts, next.now())
					change(next)
				case action < 11:
					v.do("step")
					next.generations = append(next.generations, next.generations[next.now()].Step(naive.Life(), grid, 0, 1))
					change(next)
				case action < 13 && next.now() > 0:
					v.do("back")
					change(next.cutTo(next.now() - 1))
				case action == 13:
					v.do("clear")
					start := next.reset()
					change(recording{generations: []naive.Cells{{}}, cleared: &start})
				case action == 14:
					v.do("reset")
					if len(next.starts) == 0 || next.reset().now() != next.now() {
						change(next.reset())
					}
				case action < 18:
					v.do("undo")
					retrace(&undo, &redo)
				default:
					v.do("redo")
					retrace(&redo, &undo)
				}
			}
			v.holds(present.generations[present.now()], present.now())
		}
	}
}

// checksum returns what tells large patterns apart.
func (r *rig) checksum() field.Sum {
	r.settled()
	return r.player.world.Cells().Checksum()
}

func TestUndoCoversRunningSoupAndOpening(t *testing.T) {
	v := watch(t, builtin("acorn"), world.Options{}, image.Pt(9, 9))
	var sums []field.Sum
	for _, act := range []func(){
		func() {
			v.do("toggle")
			v.until(func(f *Frame) bool { return f.Generation.Int64() > 2 })
			v.do("toggle")
		},
		func() { v.do("soup") },
		func() { NoError(t, v.open("x = 3, y = 1, rule = 345/2/4:T9,9\nABC!")) },
		func() { v.do("clear") },
	} {
		sums = append(sums, v.checksum())
		act()
	}
	for i, want := range slices.Backward(sums) {
		v.do("undo")
		if v.checksum() != want {
			t.Errorf("act %d is not undone", i)
		}
	}
}

func TestUndoOfAnEditOnTheWayStopsWhereItWasMade(t *testing.T) {
	v := watchOrigin(t, world.Options{})
	v.drawCells(naive.Drawn("oo", "oo"))
	v.clock.isHurried = true
	v.typed("goto", "1000")
	v.at("draw", pixel(9, 9))
	v.do("undo")
	v.holds(naive.Drawn("oo", "oo"), 0)
}

func TestPastGivesWayToThePresent(t *testing.T) {
	// A board takes an eighth of the memory, so only the latest edits can be undone.
	v := watchOrigin(t, world.Options{Grid: rule.Torus(2048, 2048), Engine: "dense", Memory: 4 << 20})
	want := naive.Cells{}
	for x := range int64(20) {
		v.at("draw", pixel(2*x, 0))
		want[naive.Cell{X: 2 * x}] = 1
	}
	v.holds(want, 0)
	v.do("undo")
	delete(want, naive.Cell{X: 38})
	v.holds(want, 0)
	for range 20 {
		v.do("undo")
	}
	if f := v.settled(); f.CanUndo || f.Population.Int64() < 12 {
		t.Errorf("it went back to %v cells", f.Population)
	}

	// A pattern that needs most of the memory opens all the same.
	NoError(t, v.open("x = 4800, y = 4800, rule = B3/S23:T4900,4900\n"+strings.Repeat(strings.Repeat("o29b", 160)+"30$", 160)+"!"))
	if f := v.settled(); f.Population.Int64() != 160*160 {
		t.Errorf("it has %v cells; notices: %v", f.Population, f.Notices)
	}
}

func TestRunThatFillsTheMemoryLosesNothing(t *testing.T) {
	v := watchOrigin(t, world.Options{Rule: rule.MustParse("Seeds"), Engine: "tiles", Memory: 1 << 20})
	v.at("draw", pixel(0, 0))
	v.at("draw", pixel(1, 0))
	v.at("draw", pixel(0, 2))
	v.at("draw", pixel(1, 1))
	v.typed("goto", "1000000")
	if f := v.settled(); len(f.Notices) != 1 || !strings.Contains(f.Notices[0].Text, "memory limit") {
		t.Fatalf("at generation %v: %v", f.Generation, f.Notices)
	}
	v.do("clear")
	v.do("reset")
	v.holds(naive.Drawn("oo", ".o", "o"), 0)
}

func TestStepBackStartsFromACheckpoint(t *testing.T) {
	v := watchOrigin(t, world.Options{})
	v.drawCells(naive.Glider())
	p := v.player
	for i := range 2 * maxCheckpoints {
		v.typed("goto", fmt.Sprint(4*i+4))
		p.sinceSnapshot = time.Hour
		p.checkpointIfSaving(checkpointGap)
	}
	v.typed("goto", "252")
	v.holds(naive.Glider().Moved(63, 63), 252)
	if from := p.nearest(p.here()).Generation; len(p.checkpoints) > maxCheckpoints || from.Int64() < 200 {
		t.Errorf("of %d checkpoints, the nearest is at generation %v", len(p.checkpoints), from)
	}
}
