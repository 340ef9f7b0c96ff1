package tiles

import (
	"errors"
	"math/big"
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

// ash returns oscillators of period 1 and 2 that lie across the borders of tiles.
func ash() naive.Cells {
	block, blinker := naive.Drawn("oo", "oo"), naive.Drawn("ooo")
	return block.Moved(-1, -1).With(blinker.Moved(side-1, 0)).With(blinker.Moved(5, -side)).With(block.Moved(3*side, 3*side))
}

func TestAshSleeps(t *testing.T) {
	e := enginetest.Start(t, Kind(enginetest.Fastest()), enginetest.Plane(t, naive.Life()), ash())
	e.Step(t, 8)
	before, limit := e.Status().Work, field.Pow2(100)
	if n := Must(e.Advance(t.Context(), engine.Request{Limit: limit}))(t); n.Cmp(limit) != 0 || e.Status().Work != before {
		t.Errorf("it ran %v generations, for %g s", n, e.Status().Work-before)
	}
	ash().Check(t, e.Cells())
}

func TestSleepersWakeForOtherRoundsAndPhases(t *testing.T) {
	for _, c := range []struct {
		rule  naive.Rule
		cells naive.Cells
	}{
		{naive.Life(), ash().With(naive.Glider().Moved(2*side+4, 2*side+4))},
		{naive.Counting("0123478", "01234678", ""), ash()}, // Life with dead and alive exchanged
		{naive.Counting("01245678", "0145678", ""), naive.Square(12)},
		{naive.Counting("01245678", "014567", ""), naive.Square(12)},
		{naive.Counting("03", "23", ""), naive.Square(10)},
		{naive.Counting("0", "", ""), ash()},
	} {
		t.Run(c.rule.Spelling, func(t *testing.T) {
			e, want := enginetest.Start(t, Kind(enginetest.Fastest()), enginetest.Plane(t, c.rule), c.cells), c.cells
			for _, n := range []int{12, 1, 8, 2, 2, 1, 1, 1, 4, 6, 16, 3, 8, 5, 12} {
				want = want.Step(c.rule, naive.Grid{}, e.Generation, n)
				e.Step(t, n)
				want.Check(t, e.Cells())
			}
		})
	}
}

func TestEmptyTilesAreSweptUp(t *testing.T) {
	e := enginetest.Start(t, Kind(enginetest.Fastest()), enginetest.Within(t, 32<<10, naive.Life(), naive.Grid{}), ash().With(naive.Glider().Moved(200, 0)))
	e.Step(t, 400_000) // through thousands of tiles
	ash().With(naive.Glider().Moved(100_200, 100_000)).Check(t, e.Cells())
}

func TestThreadsShareTheWork(t *testing.T) {
	s, soup := enginetest.Plane(t, naive.Life()), naive.Square(700)
	s.Threads = 3
	e := enginetest.Start(t, Kind(enginetest.Fastest()), s, soup)
	for _, n := range []int{100, 1, 402} {
		e.Step(t, n)
	}
	if e.Status().Threads != 3 {
		t.Errorf("%d threads worked", e.Status().Threads)
	}
	soup.CheckGolly(t, naive.Life(), e.Generation, naive.Of(e.Cells()))
}

func TestOutgrownMemoryLeavesAWholeGeneration(t *testing.T) {
	r, soup := naive.Counting("2", "", ""), naive.Square(30)
	s := enginetest.Within(t, 128<<10, r, naive.Grid{})
	NoError(t, s.Budget.Take(64<<10))
	e := enginetest.Start(t, Kind(enginetest.Fastest()), s, soup)
	for _, n := range []int{1e6, 1e6 + 1} {
		if err := e.Try(t, n); !errors.Is(err, fault.ErrMemory) {
			t.Fatalf("got %v", err)
		}
	}
	s.Budget.Give(64 << 10)
	soup.CheckGolly(t, r, e.Generation, naive.Of(e.Cells()))
	e.Step(t, 20)
	soup.CheckGolly(t, r, e.Generation, naive.Of(e.Cells()))
}

func TestFarCellsAreRefused(t *testing.T) {
	e, near := enginetest.Start(t, Kind(enginetest.Fastest()), enginetest.Plane(t, naive.Life()), nil), big.NewInt(field.Reach-1000)
	for _, far := range []*big.Int{big.NewInt(field.Reach + 1000), big.NewInt(-field.Reach - 1000), field.Pow2(64)} {
		for _, at := range [][2]*big.Int{{far, near}, {near, far}} {
			if err := e.Write(field.Set, at[0], at[1], naive.Glider().Spans); !errors.Is(err, engine.ErrFar) {
				t.Errorf("at %v: %v", at, err)
			}
		}
	}
	NoError(t, e.Write(field.Set, near, near, naive.Glider().Spans))
	e.Step(t, 400)
	naive.Glider().Moved(100, 100).CheckAt(t, e.Cells(), near, near)
}

// Under this rule a cell's influence travels at full speed, so it crosses the whole margin in one round.
func TestEditWakesEveryTileThatItReaches(t *testing.T) {
	r := naive.Counting("1", "", "")
	for at := range int64(side) {
		for _, cell := range []naive.Cell{{X: at, Y: side / 2}, {X: side / 2, Y: at}, {X: at, Y: at}, {X: at, Y: side - 1 - at}} {
			seed := naive.Cells{cell: 1}
			e := enginetest.Start(t, Kind(enginetest.Fastest()), enginetest.Plane(t, r), seed)
			e.Step(t, margin)
			seed.Step(r, naive.Grid{}, 0, margin).Check(t, e.Cells())
		}
	}
}
