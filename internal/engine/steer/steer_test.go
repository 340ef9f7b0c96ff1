package steer

import (
	"context"
	"errors"
	"math/big"
	"slices"
	"testing"

	"github.com/life/life/fault"
	"github.com/life/life/internal/engine"
	board "github.com/life/life/internal/engine/dense"
	"github.com/life/life/internal/engine/enginetest"
	"github.com/life/life/internal/engine/fence"
	"github.com/life/life/internal/engine/hashlife"
	"github.com/life/life/internal/engine/roam"
	"github.com/life/life/internal/engine/tiles"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/naive"
	. "github.com/life/life/internal/testkit"
)

// A rigged engine has made-up costs and failures, and real cells.
type rigged struct {
	engine.Engine
	seconds float64 // of a generation
	full    *bool
	work    float64
}

func (r *rigged) Advance(ctx context.Context, request engine.Request) (*big.Int, error) {
	if *r.full {
		return nil, &fault.Memory{}
	}
	request.Limit, request.Patience = big.NewInt(field.AtMost(request.Limit, 5)), engine.Patience{}
	n, err := r.Engine.Advance(ctx, request)
	if err == nil {
		r.work += r.seconds * float64(n.Int64())
	}
	return n, err
}

func (r *rigged) Status() engine.Status {
	status := r.Engine.Status()
	status.Work = r.work
	return status
}

// A rig is a steered engine, with the pricings that the pattern has been in and those that have no memory.
type rig struct {
	*enginetest.Run
	path []engine.Pricing
	full [pricings]bool
}

func newRig(t *testing.T, seconds [pricings]float64, s engine.Spec, c naive.Cells) *rig {
	r, m := new(rig), enginetest.Fastest()
	var kinds []engine.Kind
	for _, real := range []engine.Kind{fence.Around(tiles.Kind(m)), fence.Around(hashlife.Kind(m)), roam.Kind(m), board.Kind(m)} {
		kind, pricing := real, real.Pricing
		kind.New = func(s engine.Spec) (engine.Engine, error) {
			if r.full[pricing] {
				return nil, &fault.Memory{}
			}
			r.path = append(r.path, pricing)
			return &rigged{Engine: Must(real.New(s))(t), seconds: seconds[pricing], full: &r.full[pricing]}, nil
		}
		kind.Estimate = func(engine.Spec, engine.Size) engine.Cost { return engine.Cost{Seconds: seconds[pricing], Bytes: 1000} }
		if kind.Check(s) == nil {
			kinds = append(kinds, kind)
		}
	}
	r.Run = enginetest.Start(t, engine.Kind{New: func(s engine.Spec) (engine.Engine, error) {
		return New(Must(kinds[0].New(s))(t), kinds, 0, s, kernel.For(m, s.Rule)), nil
	}}, s, c)
	return r
}

func TestMovesKeepTheCellsAndThePhase(t *testing.T) {
	for _, law := range []naive.Rule{naive.Life(), naive.Counting("01245678", "014567", ""), naive.Counting("03", "23", "")} {
		for _, start := range []int{0, 1} {
			want := naive.Square(10)
			r := newRig(t, [pricings]float64{sparse: 1e-3, tree: 1, dense: never}, enginetest.Plane(t, law), want)
			r.Generation = start
			for len(r.path) < 3 && r.Generation < 50 {
				work := r.Status().Work
				n := int(Must(r.Advance(t.Context(), engine.Request{Limit: big.NewInt(1000), Odd: r.Generation%2 == 1}))(t).Int64())
				want, r.Generation = want.Step(law, naive.Grid{}, r.Generation, n), r.Generation+n
				want.Check(t, r.Cells())
				if r.Status().Work <= work {
					t.Errorf("its work went from %g to %g", work, r.Status().Work)
				}
			}
			if !slices.Equal(r.path, []engine.Pricing{sparse, tree, sparse}) {
				t.Errorf("%s from generation %d: it went through pricings %v", law.Spelling, start, r.path)
			}
		}
	}
}

func TestPlaneMovesToDenseUnlessItsBackgroundAlternates(t *testing.T) {
	for birth, want := range map[string]bool{"3": true, "03": false} {
		law, soup := naive.Counting(birth, "23", ""), naive.Square(10)
		r := newRig(t, [pricings]float64{sparse: 1e-3, tree: 1, dense: 1e-4}, enginetest.Plane(t, law), soup)
		r.Step(t, 31)
		soup.Step(law, naive.Grid{}, 0, 31).Check(t, r.Cells())
		if slices.Contains(r.path, dense) != want {
			t.Errorf("under %s it went through pricings %v", law.Spelling, r.path)
		}
	}
}

func TestBoardMovesToDenseIfThatIsFaster(t *testing.T) {
	g, soup := naive.Torus(20, 16), naive.Square(16)
	for seconds, want := range map[float64]bool{1e-5: true, 2e-3: false} {
		r := newRig(t, [pricings]float64{sparse: 1e-3, tree: 1e-3, dense: seconds}, enginetest.Within(t, enginetest.Ample, naive.Life(), g), soup)
		r.Step(t, 100)
		soup.Step(naive.Life(), g, 0, 100).Check(t, r.Cells())
		if slices.Contains(r.path, dense) != want {
			t.Errorf("at %g s on dense it went through pricings %v", seconds, r.path)
		}
	}
}

func TestLackOfMemoryMovesThePattern(t *testing.T) {
	for _, full := range []engine.Pricing{sparse, tree} {
		r := newRig(t, [pricings]float64{sparse: 1e-3, tree: 1e-9, dense: never}, enginetest.Plane(t, naive.Life()), naive.Glider())
		if full == tree {
			r.Step(t, 400)
		}
		if on := r.path[len(r.path)-1]; on != full {
			t.Fatalf("it is in pricing %d, not %d", on, full)
		}
		r.full[full] = true
		r.Step(t, 8)
		r.full[sparse], r.full[tree] = true, true
		if err := r.Try(t, 8); !errors.Is(err, fault.ErrMemory) {
			t.Errorf("with no memory anywhere: %v", err)
		}
		moved := int64(r.Generation / 4)
		naive.Glider().Moved(moved, moved).Check(t, r.Cells())
	}
}

func TestLackOfMemoryIsReportedEveryTime(t *testing.T) {
	r := newRig(t, [pricings]float64{sparse: 1e-3, tree: 1e-9, dense: 1e-4}, enginetest.Plane(t, naive.Life()), naive.Glider())
	r.Step(t, 4000)
	r.full = [pricings]bool{sparse: true, dense: true, tree: true}
	for i := range 3 {
		if n, err := r.Advance(t.Context(), engine.Request{Limit: big.NewInt(8)}); !errors.Is(err, fault.ErrMemory) {
			t.Fatalf("call %d gave %v, %v", i, n, err)
		}
	}
}

func TestFarCellsGoToHashLife(t *testing.T) {
	far, seconds := field.Pow2(100), [pricings]float64{sparse: 1e-3, tree: 1, dense: never}
	s := enginetest.Plane(t, naive.Life())
	written, restored := newRig(t, seconds, s, nil), newRig(t, seconds, s, naive.Acorn())
	NoError(t, written.Write(field.Set, far, far, naive.Glider().Spans))
	NoError(t, restored.Restore(written.Cells()))
	for _, r := range []*rig{written, restored} {
		r.Step(t, 40)
		naive.Glider().Moved(10, 10).CheckAt(t, r.Cells(), far, far)
	}
}
