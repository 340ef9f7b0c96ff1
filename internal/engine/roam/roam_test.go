package roam

import (
	"errors"
	"math/big"
	"testing"

	"github.com/life/life/fault"
	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/engine/enginetest"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/naive"
)

func TestConformance(t *testing.T) {
	enginetest.Conform(t, Kind, []naive.Grid{{}, {}})
}

func TestBoxFollowsAGlider(t *testing.T) {
	e := enginetest.Start(t, Kind(enginetest.Fastest()), enginetest.Within(t, 256<<10, naive.Life(), naive.Grid{}), naive.Glider())
	e.Step(t, 40_000)
	naive.Glider().Moved(10_000, 10_000).Check(t, e.Cells())
}

func TestGrowthAtFullSpeedMeetsNoEdgeUntilTheMemoryIsUp(t *testing.T) {
	r, soup := naive.Counting("2", "", ""), naive.Square(30)
	e := enginetest.Start(t, Kind(enginetest.Fastest()), enginetest.Within(t, 128<<10, r, naive.Grid{}), soup)
	if err := e.Try(t, 1e6); !errors.Is(err, fault.ErrMemory) || e.Generation < 100 {
		t.Fatalf("at generation %d: %v", e.Generation, err)
	}
	soup.CheckGolly(t, r, e.Generation, naive.Of(e.Cells()))
}

func TestCellsOutsideTheBoxAreHandedBack(t *testing.T) {
	e, far := enginetest.Start(t, Kind(enginetest.Fastest()), enginetest.Plane(t, naive.Life()), nil), naive.Cells{{X: 1000, Y: 7}: 1}
	rest, _ := errors.AsType[engine.Unwritten](e.Write(field.Set, new(big.Int), new(big.Int), naive.Glider().With(far).Spans))
	if len(rest) != 1 || rest[0].Bounds() != (field.Rect{X: 1000, Y: 7, W: 1, H: 1}) {
		t.Errorf("it handed back %+v", []field.Span(rest))
	}
	naive.Glider().Check(t, e.Cells())
}
