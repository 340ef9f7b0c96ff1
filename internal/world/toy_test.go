package world

import (
	"context"
	"errors"
	"iter"
	"maps"
	"math/big"
	"path/filepath"
	"testing"

	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/engine/enginetest"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/naive"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/mem"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/rule"
)

// This file is all that a new engine takes. The toy has no kernel, and nothing in the product knows its name or its type.

// withToy is the one line that adds it.
func withToy(o Options, seconds float64, device *error) Options {
	o.Kinds = append(Kinds(enginetest.Fastest()), toyKind(seconds, device))
	return o
}

// toyKind runs Life on a torus, and claims to take some seconds a generation. Once device is an error, it is lost.
func toyKind(seconds float64, device *error) engine.Kind {
	return engine.Kind{
		Name: "toy", Pricing: engine.PerCell,
		Check: func(s engine.Spec) error {
			if !s.Finite() || s.Grid() != rule.Torus(s.Grid().Size()) || s.Automaton().String() != "B3/S23" {
				return errors.New("the toy runs only Life on a torus")
			}
			return nil
		},
		New: func(s engine.Spec) (engine.Engine, error) {
			return &toy{grid: naive.Torus(s.Grid().Size()), live: naive.Cells{}, device: device}, nil
		},
		Estimate: func(engine.Spec, engine.Size) engine.Cost { return engine.Cost{Seconds: seconds} },
	}
}

type toy struct {
	grid   naive.Grid
	live   naive.Cells
	device *error
}

func (e *toy) Close() {}
func (e *toy) Status() engine.Status {
	return engine.Status{Name: "toy", Pricing: engine.PerCell, Threads: 1}
}

func (e *toy) Snapshot() (engine.Snapshot, error) {
	return &toy{e.grid, maps.Clone(e.live), e.device}, *e.device
}

func (e *toy) Advance(context.Context, engine.Request) (*big.Int, error) {
	e.live = e.live.Step(naive.Life(), e.grid, 0, 1)
	return big.NewInt(1), *e.device
}

func (e *toy) Restore(from field.Field) error {
	e.live = naive.Of(from)
	return *e.device
}

func (e *toy) Write(op field.Op, x, y *big.Int, spans iter.Seq[field.Span]) error {
	edit := naive.Cells{}
	for span := range spans {
		for column := range span.Cells() {
			edit[naive.Cell{X: x.Int64() + column, Y: y.Int64() + span.Y}] = 1
		}
	}
	e.live = e.live.Written(op, edit)
	return *e.device
}

// Cells borrows the reading of a tree, and hides that it is one.
func (e *toy) Cells() field.Field {
	tree, _ := quad.Make(1, mem.HeapBudget(enginetest.Ample), func(s *quad.Store) (*quad.Tree, error) {
		return s.Build(new(big.Int), new(big.Int), e.live.Spans)
	})
	return toyCells{tree, e.device}
}

type toyCells struct {
	field.Field
	device *error
}

func (c toyCells) Err() error { return *c.device }

func TestToyEngineRunsByNameOrWhereItIsCheapest(t *testing.T) {
	for _, c := range []struct {
		engine, rule string
		seconds      float64
		want         string
	}{
		{"toy", "Life:T20,16", 1, "toy"}, {Auto, "Life:T20,16", 1e-12, "toy"},
		{Auto, "Life:T20,16", 1, "dense"}, {Auto, "Life:P20,16", 1e-12, "dense"},
	} {
		o := Options{Rule: rule.MustParse(c.rule), Engine: c.engine}
		w := start(t, state.Soup(0.4, 1, 0, 0), withToy(o, c.seconds, new(error)))
		clone := Must(w.Clone(nil))(t)
		t.Cleanup(clone.Close)
		o.Engine = "tiles"
		reference := start(t, state.Soup(0.4, 1, 0, 0), o)
		jump(t, reference, 30)
		for _, w := range []*World{w, clone} {
			jump(t, w, 30)
			naive.Of(reference.Cells()).Check(t, w.Cells())
			if got := w.Status().Name; got != c.want {
				t.Errorf("%+v: it is on %s", c, got)
			}
		}
	}
}

func TestToyEngineRefusesInItsOwnWords(t *testing.T) {
	if _, err := New(builtin("glider"), withToy(Options{Engine: "toy"}, 1, new(error))); err == nil || err.Error() != "the toy runs only Life on a torus" {
		t.Errorf("got %v", err)
	}
}

func TestWhatIsReadFromALostEngineIsNotKept(t *testing.T) {
	device, lost := new(error), errors.New("the device is gone")
	w := start(t, builtin("glider"), withToy(Options{Engine: "toy", Grid: rule.Torus(9, 9)}, 1, device))
	*device = lost
	_, pattern := NewPattern(w.State().Source(), Options{})
	_, part := w.Part(t.Context(), w.Cells().Bounds())
	errs := map[string]error{"pattern": pattern, "part": part, "step": w.Jump(t.Context(), big.NewInt(1))}
	for _, name := range (Options{}).Engines() {
		_, errs[name] = New(w.State().Source(), Options{Engine: name})
	}
	for _, extension := range format.Extensions() {
		errs[extension] = format.Save(filepath.Join(t.TempDir(), "a"+extension), w.State())
	}
	for what, err := range errs {
		if !errors.Is(err, lost) {
			t.Errorf("%s: got %v", what, err)
		}
	}
}
