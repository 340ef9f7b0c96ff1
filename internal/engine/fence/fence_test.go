package fence

import (
	"errors"
	"fmt"
	"math/big"
	"testing"

	"github.com/life/life/fault"
	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/engine/enginetest"
	"github.com/life/life/internal/engine/hashlife"
	"github.com/life/life/internal/engine/tiles"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/naive"
	. "github.com/life/life/internal/testkit"
)

func start(t *testing.T, g naive.Grid, c naive.Cells) *enginetest.Run {
	return enginetest.Start(t, Around(hashlife.Kind(enginetest.Fastest())), enginetest.Within(t, enginetest.Ample, naive.Life(), g), c)
}

func TestNoWallAlongAStripOrATube(t *testing.T) {
	const from, generations = -1<<60 + 1<<53, 1<<55 + 400
	for _, g := range []naive.Grid{naive.Box(0, 1e15), naive.Torus(0, 1e15)} {
		e := start(t, g, nil)
		NoError(t, e.Write(field.Set, big.NewInt(from), new(big.Int), naive.LWSS().Spans))
		e.Step(t, generations)
		naive.LWSS().CheckAt(t, e.Cells(), big.NewInt(from-generations/2), new(big.Int))
	}
}

func TestEdgesWorkAtAnyDistance(t *testing.T) {
	soup := naive.Square(9)
	for _, g := range []naive.Grid{naive.Torus(0, 9), naive.Torus(9, 0), naive.Box(0, 9), naive.Box(9, 0)} {
		want := soup.Step(naive.Life(), g, 0, 21)
		for _, far := range []*big.Int{big.NewInt(1 << 60), big.NewInt(-1 << 63), field.Pow2(64), field.Pow2(200)} {
			e, x, y := start(t, g, nil), far, new(big.Int)
			if g.Width > 0 {
				x, y = y, x
			}
			NoError(t, e.Write(field.Set, x, y, soup.Spans))
			e.Step(t, 21)
			want.CheckAt(t, e.Cells(), x, y)
		}
	}
}

func TestGliderMeetsEdgesFromAfar(t *testing.T) {
	for _, g := range append(naive.Twisted(40, 30), naive.Box(40, 30), naive.Torus(0, 30), naive.Box(40, 0)) {
		e := start(t, g, naive.Glider())
		e.Step(t, 130)
		naive.Glider().Step(naive.Life(), g, 0, 130).Check(t, e.Cells())
	}
}

func TestOutgrownMemoryLeavesAWholeGeneration(t *testing.T) {
	r, g, soup := naive.Counting("2", "", ""), naive.Torus(0, 8), naive.Square(8)
	for _, kind := range []engine.Kind{hashlife.Kind(enginetest.Fastest()), tiles.Kind(enginetest.Fastest())} {
		want, generation := soup, 0
		for bytes := int64(9 << 10); bytes < 16<<10; bytes += 1 << 10 {
			t.Run(fmt.Sprint(kind.Name, "/", bytes), func(t *testing.T) {
				e := enginetest.Start(t, Around(kind), enginetest.Within(t, bytes, r, g), soup)
				if err := e.Try(t, 1e4); !errors.Is(err, fault.ErrMemory) {
					t.Fatalf("got %v", err)
				}
				if e.Generation < generation {
					want, generation = soup, 0
				}
				want, generation = want.Step(r, g, generation, e.Generation-generation), e.Generation
				want.Check(t, e.Cells())
			})
		}
	}
}
