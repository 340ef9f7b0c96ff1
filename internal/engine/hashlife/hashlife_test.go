package hashlife

import (
	"context"
	"errors"
	"math/big"
	"runtime"
	"testing"

	"github.com/life/life/fault"
	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/engine/enginetest"
	"github.com/life/life/internal/engine/fence"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/kernel/asm"
	"github.com/life/life/internal/naive"
	. "github.com/life/life/internal/testkit"
)

func TestConformance(t *testing.T) {
	enginetest.Conform(t, func(m asm.Machine) engine.Kind { return fence.Around(Kind(m)) }, enginetest.Grids())
}

func TestAcornSettlesAsPublished(t *testing.T) {
	e := enginetest.Start(t, Kind(enginetest.Fastest()), enginetest.Plane(t, naive.Life()), naive.Acorn())
	for _, n := range []int{5206, 1e9} {
		e.Step(t, n)
		if got := e.Cells().Population(); got.Int64() != 633 {
			t.Errorf("generation %d has %v cells", e.Generation, got)
		}
	}
}

func TestThreadsShareTheWork(t *testing.T) {
	s, soup := enginetest.Plane(t, naive.Life()), naive.Square(500)
	s.Threads = 4
	e := enginetest.Start(t, Kind(enginetest.Fastest()), s, soup)
	e.Step(t, 777)
	for e.Status().Threads == 1 && e.Generation < 20_000 { // on a busy machine the others may come late
		e.Step(t, 333)
	}
	soup.CheckGolly(t, naive.Life(), e.Generation, naive.Of(e.Cells()))
	if e.Status().Threads == 1 && runtime.GOMAXPROCS(0) > 1 {
		t.Error("one thread did all the work")
	}
}

func TestCollectsInTheMiddleOfAStep(t *testing.T) {
	for _, threads := range []int{1, 3} {
		s, soup := enginetest.Within(t, 200<<10, naive.Life(), naive.Grid{}), naive.Square(200)
		s.Threads = threads
		e := enginetest.Start(t, Kind(enginetest.Fastest()), s, soup)
		start := Must(e.Snapshot())(t)
		t.Cleanup(start.Close)
		e.Step(t, 1001) // it makes megabytes of squares
		soup.Check(t, start.Cells())
		soup.CheckGolly(t, naive.Life(), 1001, naive.Of(e.Cells()))
	}
}

func TestOutgrownMemoryLeavesAWholeGeneration(t *testing.T) {
	r, soup := naive.Counting("2", "", ""), naive.Square(30)
	e := enginetest.Start(t, Kind(enginetest.Fastest()), enginetest.Within(t, 64<<10, r, naive.Grid{}), soup)
	for range 2 {
		if err := e.Try(t, 1e6); !errors.Is(err, fault.ErrMemory) {
			t.Fatalf("got %v", err)
		}
	}
	soup.CheckGolly(t, r, e.Generation, naive.Of(e.Cells()))
}

func TestEqualStepsSweepTheirGarbage(t *testing.T) {
	soup := naive.Square(100)
	e := enginetest.Start(t, Kind(enginetest.Fastest()), enginetest.Plane(t, naive.Life()), soup)
	inner, sweeps := e.Engine.(*Engine), 0
	for range 200 {
		before := inner.tree.Bytes()
		inner.sweepFrom = 100 << 10
		e.Step(t, 3)
		if inner.tree.Bytes() < before {
			sweeps++
		}
	}
	if sweeps < 2 || inner.tree.Bytes() > 200<<10 {
		t.Errorf("%d sweeps left %d bytes", sweeps, inner.tree.Bytes())
	}
	soup.CheckGolly(t, naive.Life(), 600, naive.Of(e.Cells()))
}

func TestInterruptedStepsChangeNothingAndGetFurther(t *testing.T) {
	for want, advance := range map[error]func(engine.Engine, engine.Request) (*big.Int, error){
		context.Canceled: func(e engine.Engine, r engine.Request) (*big.Int, error) {
			return e.Advance(enginetest.CancelledAfter(t, 12), r)
		},
		engine.ErrImpatient: func(e engine.Engine, r engine.Request) (*big.Int, error) {
			r.Patience.Seconds = 100e-6
			return e.Advance(t.Context(), r)
		},
	} {
		soup, interruptions := naive.Square(200), 0
		e := enginetest.Start(t, Kind(enginetest.Fastest()), enginetest.Plane(t, naive.Life()), soup)
		for e.Generation < 301 && interruptions < 10_000 {
			before := e.Cells().Checksum()
			n, err := advance(e, engine.Request{Limit: big.NewInt(int64(301 - e.Generation))})
			switch {
			case err == nil:
				e.Generation += int(n.Int64())
			case !errors.Is(err, want) || e.Cells().Checksum() != before:
				t.Fatalf("got %v and checksum %v, want %v and %v", err, e.Cells().Checksum(), want, before)
			default:
				interruptions++
			}
		}
		if interruptions == 0 {
			t.Errorf("no step ended with %v", want)
		}
		soup.CheckGolly(t, naive.Life(), 301, naive.Of(e.Cells()))
	}
}

func TestPatienceGrowsWithTheStep(t *testing.T) {
	e := enginetest.Start(t, Kind(enginetest.Fastest()), enginetest.Plane(t, naive.Life()), naive.Square(200))
	Must(e.Advance(t.Context(), engine.Request{Limit: big.NewInt(16), Patience: engine.Patience{Seconds: 1e-9, PerGeneration: 1}}))(t)
}

func TestTwoRulesShareAStore(t *testing.T) {
	rules, soup := []naive.Rule{naive.Life(), naive.Counting("36", "125", "")}, naive.Square(24)
	s := enginetest.Plane(t, rules[0])
	first := enginetest.Start(t, Kind(enginetest.Fastest()), s, soup)
	s.Rule = enginetest.Plane(t, rules[1]).Rule
	second := enginetest.Start(t, Kind(enginetest.Fastest()), s, nil)
	NoError(t, second.Restore(first.Cells()))
	if second.Engine.(*Engine).tree.Store != first.Engine.(*Engine).tree.Store {
		t.Fatal("the tree was copied")
	}
	want := []naive.Cells{soup, soup}
	for _, n := range []int{16, 16, 35} {
		for i, e := range []*enginetest.Run{first, second} {
			want[i] = want[i].Step(rules[i], naive.Grid{}, e.Generation, n)
			e.Step(t, n)
			want[i].Check(t, e.Cells())
		}
		s.Budget.Reclaim()
	}
}

func TestSnapshotOutlivesItsEngine(t *testing.T) {
	e := Must(Kind(enginetest.Fastest()).New(enginetest.Plane(t, naive.Life())))(t)
	run := enginetest.Run{Engine: e}
	run.Edit(t, field.Set, naive.Glider())
	snapshot := Must(e.Snapshot())(t)
	defer snapshot.Close()
	run.Step(t, 100)
	e.Close()
	other := enginetest.Start(t, Kind(enginetest.Fastest()), enginetest.Plane(t, naive.Life()), naive.Acorn()) // on another budget
	NoError(t, other.Restore(snapshot.Cells()))
	other.Step(t, 400)
	naive.Glider().Moved(100, 100).Check(t, other.Cells())
	naive.Glider().Check(t, snapshot.Cells())
}
