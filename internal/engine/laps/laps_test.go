package laps

import (
	"context"
	"errors"
	"math/big"
	"testing"
	"time"

	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/engine/dense"
	"github.com/life/life/internal/engine/enginetest"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/naive"
	. "github.com/life/life/internal/testkit"
)

// A slow engine takes seven generations at a time, and counts them.
type slow struct {
	engine.Engine
	stepped int64
	collide bool // all its checksums are equal
}

const mostSteps = 50_000 // generations

func (s *slow) Advance(ctx context.Context, r engine.Request) (*big.Int, error) {
	if s.stepped > mostSteps {
		return nil, errors.New("it does not skip")
	}
	r.Limit = big.NewInt(field.AtMost(r.Limit, 7))
	n, err := s.Engine.Advance(ctx, r)
	if err == nil {
		s.stepped += n.Int64()
	}
	return n, err
}

func (s *slow) Cells() field.Field {
	if s.collide {
		return colliding{s.Engine.Cells()}
	}
	return s.Engine.Cells()
}

type colliding struct{ field.Field }

func (colliding) Checksum() field.Sum { return 1 }

func stoppedClock() time.Time { return time.Time{} }

// side is that of a torus, round which a glider goes in 4·side generations.
const side = 10

func start(t *testing.T, clock func() time.Time) (*enginetest.Run, *slow) {
	inner, kind := new(slow), dense.Kind(enginetest.Fastest())
	kind.New = func(s engine.Spec) (engine.Engine, error) {
		inner.Engine = Must(dense.Kind(enginetest.Fastest()).New(s))(t)
		return Skipping(inner, clock), nil
	}
	return enginetest.Start(t, kind, enginetest.Within(t, enginetest.Ample, naive.Life(), naive.Torus(side, side)), naive.Glider()), inner
}

func after(c naive.Cells, n int) naive.Cells {
	return c.Step(naive.Life(), naive.Torus(side, side), 0, n)
}

func TestWholeLapsAreSkipped(t *testing.T) {
	e, _ := start(t, stoppedClock)
	for _, n := range []int{1e15 + 13, 1, 1e12 + 39} {
		e.Step(t, n)
		after(naive.Glider(), e.Generation%(4*side)).Check(t, e.Cells())
	}
}

func TestEqualChecksumsAreNoProof(t *testing.T) {
	e, inner := start(t, stoppedClock)
	inner.collide = true
	e.Step(t, 3001)
	after(naive.Glider(), 3001%(4*side)).Check(t, inner.Engine.Cells())
}

func TestEditsForgetTheLap(t *testing.T) {
	dying := naive.Drawn("o", ".o", "..o")
	replace := func(e *enginetest.Run) {
		e.Edit(t, field.Clear, naive.Of(e.Cells()))
		e.Edit(t, field.Set, dying)
	}
	for name, edit := range map[string]func(*enginetest.Run){
		"write": replace,
		"soup": func(e *enginetest.Run) {
			NoError(t, engine.Sow(e.Engine, field.Soup{Rect: field.Centred(side, side), Density: 1}))
		},
		"restore": func(e *enginetest.Run) {
			other, _ := start(t, stoppedClock)
			replace(other)
			NoError(t, e.Restore(other.Cells()))
		},
	} {
		e, _ := start(t, stoppedClock)
		e.Step(t, 1e9)
		lap := e.Engine.(*skipper).lap
		edit(e)
		e.Step(t, 1000*int(lap.Int64()))
		if left := e.Cells().Population(); left.Sign() != 0 {
			t.Errorf("after a %s, %v cells are left", name, left)
		}
	}
}

func TestCloseDuringATrialLapFreesItsSnapshot(t *testing.T) {
	e, _ := start(t, stoppedClock) // which checks the budget at the end
	for e.Engine.(*skipper).start == nil {
		e.Generation += int(Must(e.Advance(t.Context(), engine.Request{Limit: big.NewInt(1e9), Odd: e.Generation%2 == 1}))(t).Int64())
	}
	after(naive.Glider(), e.Generation%(4*side)).Check(t, e.Cells())
}

func TestCostlyLooksAreRare(t *testing.T) {
	var now time.Time
	e, _ := start(t, func() time.Time {
		now = now.Add(time.Second)
		return now
	})
	e.Step(t, firstLook+7*3*patience) // a look takes one tick, and so does each call between two
	if looks := len(e.Engine.(*skipper).seen); looks < 2 || looks > 4 {
		t.Errorf("it looked %d times", looks)
	}
}

// Under some rules with B0, equal cells have different futures at odd and at even generations.
func TestLapKeepsThePhase(t *testing.T) {
	e, _ := start(t, stoppedClock)
	e.Edit(t, field.Clear, naive.Glider())
	e.Step(t, 1e9)
	if lap := e.Engine.(*skipper).lap; lap.Bit(0) != 0 {
		t.Errorf("a lap is %v generations", lap)
	}
}
