package engine_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/life/life/fault"
	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/engine/dense"
	"github.com/life/life/internal/engine/enginetest"
	"github.com/life/life/internal/engine/fence"
	"github.com/life/life/internal/engine/roam"
	"github.com/life/life/internal/engine/tiles"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/kernel/asm"
	"github.com/life/life/internal/naive"
	. "github.com/life/life/internal/testkit"
)

// startWide starts each engine that takes a wide rule.
func startWide(t *testing.T, m asm.Machine, s engine.Spec, cells naive.Cells) (runs []*enginetest.Run) {
	t.Helper()
	for _, kind := range []engine.Kind{dense.Kind(m), roam.Kind(m), fence.Around(tiles.Kind(m))} {
		if kind.Check(s) == nil {
			plane := enginetest.Start(t, tiles.Kind(m), s, cells)
			e := Must(kind.Start(s, plane.Cells()))(t)
			t.Cleanup(e.Close)
			runs = append(runs, &enginetest.Run{Engine: e})
		}
	}
	if len(runs) == 0 {
		t.Fatal("no engine takes the rule")
	}
	return runs
}

func TestWideRulesOnEveryGrid(t *testing.T) {
	random, machines := rand.New(rand.NewPCG(1, 2)), enginetest.Machines()
	grids := append(naive.Twisted(16, 13), naive.Grid{}, naive.Torus(0, 13), naive.Box(14, 0), naive.Torus(13, 15), naive.Torus(66, 12), naive.Box(15, 14), naive.Box(2, 1))
	for i := range 5 * len(naive.WideShapes) {
		letter, g, m := rune(naive.WideShapes[i%len(naive.WideShapes)]), grids[i%len(grids)], machines[i%len(machines)]
		r := naive.RandomWide(random, letter, min(1+random.IntN(5), 3), random.IntN(4) == 0)
		t.Run(fmt.Sprintf("%s/%.50s%s", m.Name, r.Spelling, g.Spelling), func(t *testing.T) {
			area := field.Centred(g.Width, g.Height)
			if g.Width == 0 {
				area.X, area.W = random.Int64N(64)-40, 9
			}
			if g.Height == 0 {
				area.Y, area.H = random.Int64N(64)-40, 8
			}
			want := naive.Soup(random, area, 2).Written(field.Set, naive.Soup(random, field.Rect{X: area.X, Y: area.Y, W: area.W, H: 1}, r.States&^1))
			runs := startWide(t, m, enginetest.Spec(t, m, r, g), want)
			for _, n := range []int{1, 4, 2} {
				want = want.Step(r, g, runs[0].Generation, n)
				for _, e := range runs {
					e.Step(t, n)
					want.Check(t, e.Cells())
				}
			}
		})
	}
}

// The oracle is too slow for these, so it checks some cells of each generation. The engines check each other's rest.
func TestWideRulesOnLargeBoards(t *testing.T) {
	random, machines := rand.New(rand.NewPCG(3, 4)), enginetest.Machines()
	for i, letter := range naive.WideShapes + "MMBC" {
		radius, g := 6+random.IntN(20), []naive.Grid{naive.Torus(1030, 1023), {}, naive.Box(577, 1900)}[i%3]
		m := machines[0]
		if i >= len(naive.WideShapes) {
			radius = []int{500, 64, 130, 97}[i-len(naive.WideShapes)]
		} else if i%2 == 1 {
			m = machines[i/2%len(machines)]
			g = naive.Grid{}
		}
		r := naive.RandomWide(random, letter, radius, false)
		t.Run(fmt.Sprintf("%s/R%d,N%c%s", m.Name, radius, letter, g.Spelling), func(t *testing.T) {
			area := field.Centred(g.Width, g.Height)
			if area.Empty() {
				area = field.Rect{X: -77, Y: -30, W: 150, H: 101}
			}
			s := enginetest.Spec(t, m, r, g)
			kinds := []engine.Kind{roam.Kind(m), tiles.Kind(m)}
			if g.Width > 0 { // at the edges the tiles would be slow, so only the threads differ
				kinds = []engine.Kind{dense.Kind(m), dense.Kind(m)}
			}
			var runs [2]*enginetest.Run
			for k, kind := range kinds {
				s.Threads = 3 - 2*(k^i&1)
				runs[k] = enginetest.Start(t, kind, s, nil)
				NoError(t, engine.Sow(runs[k].Engine, field.Soup{Rect: area, Density: 0.4, Seed: uint64(i)}))
			}
			for range 2 {
				before := plain(runs[0].Cells())
				runs[0].Step(t, 1)
				after, near := plain(runs[0].Cells()), area.Grown(int64(radius)).Intersect(field.Centred(g.Width, g.Height))
				if g.Width == 0 {
					near = area.Grown(int64(radius))
				}
				for range max(200_000/(4*radius*radius), 2) {
					cell := naive.Cell{X: near.X + random.Int64N(near.W), Y: near.Y + random.Int64N(near.H)}
					if want := r.NextAt(cell, g, before, 0); after(cell) != want {
						t.Fatalf("%v is %d, want %d", cell, after(cell), want)
					}
				}
			}
			runs[0].Step(t, 2)
			runs[1].Step(t, 4)
			if !field.Same(runs[0].Cells(), runs[1].Cells(), new(big.Int), new(big.Int)) {
				t.Error("the two runs differ")
			}
		})
	}
}

// plain returns a look-up of the states that a field has now.
func plain(f field.Field) func(naive.Cell) uint8 {
	r, _ := field.RectOf(f.Bounds())
	states := make([]uint8, r.W*r.H)
	for span := range field.Spans(f, r.Window()) {
		for x := range span.Cells() {
			states[span.Y*r.W+x] |= 1 << span.Plane
		}
	}
	return func(c naive.Cell) uint8 {
		if !r.Holds(c.X, c.Y) {
			return 0
		}
		return states[(c.Y-r.Y)*r.W+c.X-r.X]
	}
}

// Under a majority rule a soup settles, piece by piece, so tiles fall asleep and must be woken by an edit.
func TestWideTilesSleepAndWake(t *testing.T) {
	s := enginetest.Plane(t, naive.Rule{Spelling: "R4,C0,M1,S41..81,B41..81,NM"})
	runs := []*enginetest.Run{enginetest.Start(t, roam.Kind(enginetest.Fastest()), s, nil), enginetest.Start(t, tiles.Kind(enginetest.Fastest()), s, nil)}
	for seed, n := range []int{400, 7, 64, 401} {
		for _, e := range runs {
			NoError(t, engine.Sow(e.Engine, field.Soup{Rect: field.Centred(900>>seed, 500>>seed), Density: 0.52, Seed: uint64(seed)}))
			e.Step(t, n)
		}
		if a, b := runs[0].Cells(), runs[1].Cells(); a.Population().Sign() == 0 || a.Checksum() != b.Checksum() {
			t.Fatalf("after soup %d the populations are %v and %v", seed, a.Population(), b.Population())
		}
	}
	runs[1].Step(t, 1<<40)
}

func TestWideRuleOutgrowsItsMemory(t *testing.T) {
	r := naive.Rule{Spelling: "R9,C0,M1,S1..361,B1..360,NM"} // a square that grows by its range
	for _, kind := range []engine.Kind{roam.Kind(enginetest.Fastest()), tiles.Kind(enginetest.Fastest())} {
		e := enginetest.Start(t, kind, enginetest.Within(t, 400<<10, r, naive.Grid{}), naive.Cells{{}: 1})
		err := e.Try(t, 1000)
		if side := int64(18*e.Generation + 1); !errors.Is(err, fault.ErrMemory) || e.Generation < 10 || e.Cells().Population().Int64() != side*side {
			t.Errorf("%s: %v at generation %d, with %v cells", kind.Name, err, e.Generation, e.Cells().Population())
		}
	}
}

// Golly 3.3 knows three of the neighbourhoods.
func TestWideRulesAgainstGolly(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, r := range []naive.Rule{
		{Spelling: "R5,C0,M1,S34..58,B34..45,NM", States: 2}, {Spelling: "R7,C5,M0,S12..60,B20..44,NN", States: 5}, {Spelling: "R17,C0,M1,S250..480,B230..390,NC", States: 2},
	} {
		soup := naive.Soup(random, field.Centred(120, 90), 2)
		for _, e := range startWide(t, enginetest.Fastest(), enginetest.Plane(t, r), soup) {
			e.Step(t, 41)
			soup.CheckGolly(t, r, 41, naive.Of(e.Cells()), "-a", "Larger than Life")
			if e.Cells().Population().Sign() == 0 {
				t.Errorf("the soup dies out under %s", r.Spelling)
			}
		}
	}
}

func TestWideTilesGiveUpARound(t *testing.T) {
	s := enginetest.Plane(t, naive.Rule{Spelling: "Bosco"})
	runs := []*enginetest.Run{enginetest.Start(t, roam.Kind(enginetest.Fastest()), s, nil), enginetest.Start(t, tiles.Kind(enginetest.Fastest()), s, nil)}
	for _, e := range runs {
		NoError(t, engine.Sow(e.Engine, field.Soup{Rect: field.Centred(900, 500), Density: 0.5}))
	}
	if _, err := runs[1].Advance(enginetest.CancelledAfter(t, 3), engine.Request{Limit: big.NewInt(8)}); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	for _, e := range runs {
		e.Step(t, 9)
	}
	if runs[0].Cells().Checksum() != runs[1].Cells().Checksum() {
		t.Error("the round that was given up left a trace")
	}
}
