package world

import (
	"errors"
	"math/big"
	"testing"

	"github.com/life/life/fault"
	"github.com/life/life/internal/naive"
	"github.com/life/life/internal/state"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/rule"
)

// crowded returns a world in which HashLife's cache has taken nearly all the memory, and a snapshot of its start.
func crowded(t *testing.T, engine string) (*World, *Snapshot) {
	w := start(t, state.Soup(0.4, 1, 150, 150), Options{Engine: engine, Memory: 1 << 20, Threads: 1})
	first := Must(w.Snapshot())(t)
	t.Cleanup(first.Close)
	hog := Must(New(w.State().Source(), Options{Engine: "hashlife", Threads: 1, Budget: w.Budget()}))(t)
	t.Cleanup(hog.Close)
	jump(t, hog, 2000)
	if w.Budget().Left() > 100<<10 {
		t.Fatalf("%d bytes are left", w.Budget().Left())
	}
	release := Must(w.Budget().Reserve("the rest", w.Budget().Left()))(t)
	t.Cleanup(release)
	return w, first
}

func TestCacheGivesWay(t *testing.T) {
	for name, try := range map[string]func(t *testing.T, w *World, first *Snapshot, soup naive.Cells){
		"snapshot": func(t *testing.T, w *World, _ *Snapshot, soup naive.Cells) {
			s := Must(w.Snapshot())(t)
			defer s.Close()
			soup.Check(t, s.Cells())
		},
		"restore": func(t *testing.T, w *World, first *Snapshot, soup naive.Cells) {
			NoError(t, w.SetState(big.NewInt(1000), big.NewInt(0), 1))
			NoError(t, w.Restore(first))
			soup.Check(t, w.Cells())
		},
		"sow": func(t *testing.T, w *World, _ *Snapshot, _ naive.Cells) {
			NoError(t, w.Reset(state.Soup(0.4, 2, 400, 400)))
			naive.Of(start(t, state.Soup(0.4, 2, 400, 400), Options{}).Cells()).Check(t, w.Cells())
		},
		"clone": func(t *testing.T, w *World, _ *Snapshot, soup naive.Cells) {
			r := naive.Counting("36", "125", "")
			clone := Must(cloneUnder(w, r.Spelling))(t)
			defer clone.Close()
			jump(t, clone, 3)
			soup.Step(r, naive.Grid{}, 0, 3).Check(t, clone.Cells())
			soup.Check(t, w.Cells())
		},
		"step": func(t *testing.T, w *World, _ *Snapshot, soup naive.Cells) {
			jump(t, w, 1000)
			soup.CheckGolly(t, naive.Life(), 1000, naive.Of(w.Cells()))
		},
	} {
		for _, engine := range []string{Auto, "tiles", "hashlife"} {
			t.Run(name+"/"+engine, func(t *testing.T) {
				w, first := crowded(t, engine)
				try(t, w, first, naive.Of(w.Cells()))
			})
		}
	}
}

func TestOutgrownWorldSaysSoEveryTime(t *testing.T) {
	for _, engine := range []string{Auto, "tiles", "hashlife"} {
		w := start(t, builtin("acorn"), Options{Rule: rule.MustParse("Seeds"), Engine: engine, Memory: 100 << 10})
		for range 3 {
			if err := w.Jump(t.Context(), big.NewInt(1e9)); !errors.Is(err, fault.ErrMemory) {
				t.Fatalf("%s: %v", engine, err)
			}
		}
	}
}

func TestRefillTakesNoMoreMemoryThanThePatternHas(t *testing.T) {
	for _, engine := range []string{Auto, "tiles", "hashlife"} {
		t.Run(engine, func(t *testing.T) {
			w := start(t, state.Soup(0.4, 1, 500, 500), Options{Engine: engine, Memory: 4 << 20})
			t.Cleanup(Must(w.Budget().Reserve("the rest", w.Budget().Left()))(t))
			NoError(t, w.Reset(state.Soup(0, 0, 1, 1)))
			naive.Cells{}.Check(t, w.Cells())
		})
	}
}
