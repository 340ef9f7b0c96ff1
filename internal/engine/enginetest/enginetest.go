// Package enginetest holds any engine against the oracle of package naive.
package enginetest

import (
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/kernel/asm"
	"github.com/life/life/internal/naive"
	"github.com/life/life/internal/sys/mem"
	. "github.com/life/life/internal/testkit"
)

// Machines returns all that this processor runs, and the other instruction sets as the interpreter runs them.
// A short run has the best one alone.
func Machines() []asm.Machine {
	machines := kernel.Machines()
	if testing.Short() {
		return machines[:1]
	}
	for _, m := range []asm.Machine{asm.AVX512(), asm.AVX2(), asm.NEON()} {
		if m.Name != machines[0].Name {
			m = m.Interpreted()
			m.Name += ", interpreted"
			machines = append(machines, m)
		}
	}
	return machines
}

// Fastest returns the best instruction set that this processor runs.
func Fastest() asm.Machine { return kernel.Machines()[0] }

// Kernel returns the kernel of a rule of the oracle's. The test fails if the interpreter has to stand in for its code.
func Kernel(t testing.TB, m asm.Machine, r naive.Rule, g naive.Grid) *kernel.Kernel {
	k := kernel.For(m, ruleOf(r, g))
	t.Cleanup(func() {
		if k.Name() != k.Machine.Name {
			t.Errorf("some code for %s failed its trial", m.Name)
		}
	})
	return k
}

// Spec returns the spec for a rule of the oracle's, which is to run on machine m, with ample memory.
func Spec(t testing.TB, m asm.Machine, r naive.Rule, g naive.Grid) engine.Spec {
	Kernel(t, m, r, g)
	return engine.Spec{Rule: ruleOf(r, g), Threads: 2, Budget: Budget(t, Ample)}
}

// Within returns the spec for the fastest instruction set, and a budget of some bytes that the test must leave whole.
func Within(t testing.TB, bytes int64, r naive.Rule, g naive.Grid) engine.Spec {
	s := Spec(t, Fastest(), r, g)
	s.Budget = Budget(t, bytes)
	return s
}

// Plane returns such a spec for the plane, with ample memory.
func Plane(t testing.TB, r naive.Rule) engine.Spec { return Within(t, Ample, r, naive.Grid{}) }

// Ample is more bytes than any test needs.
const Ample = 1 << 30

// Budget returns a budget that the test must leave whole.
func Budget(t testing.TB, bytes int64) *mem.Budget {
	b := mem.NewBudget(bytes)
	t.Cleanup(func() {
		if b.Left() != bytes {
			t.Errorf("%d bytes were not given back", bytes-b.Left())
		}
	})
	return b
}

// A Run is an engine and its generation.
type Run struct {
	engine.Engine
	Generation int
}

// Start returns an engine that holds some cells, and is closed when the test ends.
func Start(t testing.TB, kind engine.Kind, s engine.Spec, cells naive.Cells) *Run {
	t.Helper()
	e := Must(kind.New(s))(t)
	t.Cleanup(e.Close)
	r := &Run{Engine: e}
	r.Edit(t, field.Set, cells)
	return r
}

// Edit writes some cells.
func (r *Run) Edit(t testing.TB, op field.Op, cells naive.Cells) {
	t.Helper()
	NoError(t, r.Write(op, new(big.Int), new(big.Int), cells.Spans))
}

// Try runs n generations, or as many as it can.
func (r *Run) Try(t testing.TB, n int) error {
	for end := r.Generation + n; r.Generation < end; {
		done, err := r.Advance(t.Context(), engine.Request{Limit: big.NewInt(int64(end - r.Generation)), Odd: r.Generation%2 == 1})
		if err != nil {
			return err
		}
		r.Generation += int(done.Int64())
		if done.Sign() <= 0 || r.Generation > end {
			t.Fatalf("it ran %v generations, to %d, and was to stop at %d", done, r.Generation, end)
		}
	}
	return nil
}

// Step runs n generations.
func (r *Run) Step(t testing.TB, n int) {
	t.Helper()
	NoError(t, r.Try(t, n))
}

// Conform tries a kind on every instruction set and on some grids, under random rules of every family that it accepts.
func Conform(t *testing.T, kindFor func(asm.Machine) engine.Kind, grids []naive.Grid) {
	ConformOn(t, Machines(), kindFor, grids)
}

// ConformOn is [Conform] for some instruction sets.
func ConformOn(t *testing.T, machines []asm.Machine, kindFor func(asm.Machine) engine.Kind, grids []naive.Grid) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, m := range machines {
		kind := kindFor(m)
		for _, g := range grids {
			rules := []naive.Rule{naive.RandomRule(random), naive.RandomRule(random), naive.RandomGenerations(random), Tables()[random.IntN(len(Tables()))]}
			if wide := naive.RandomWide(random, 'N', 2, false); Spec(t, m, wide, g).CheckGrid() == nil {
				rules = append(rules, wide)
			}
			for _, r := range rules {
				if kind.Check(Spec(t, m, r, g)) == nil {
					t.Run(fmt.Sprintf("%s/%.20s%s", m.Name, r.Spelling, g.Spelling), func(t *testing.T) { conform(t, random, kind, Spec(t, m, r, g), r, g) })
				}
			}
		}
	}
}

// conform has edits between steps of many lengths, and at the end goes back to a snapshot.
func conform(t *testing.T, random *rand.Rand, kind engine.Kind, s engine.Spec, r naive.Rule, g naive.Grid) {
	area := field.Centred(g.Width, g.Height)
	if g.Width == 0 {
		area.X, area.W = random.Int64N(64)-40, 22
	}
	if g.Height == 0 {
		area.Y, area.H = random.Int64N(64)-40, 14
	}
	want := naive.Soup(random, area, r.States)
	e := Start(t, kind, s, want)
	kept, snapshot := maps.Clone(want), Must(e.Snapshot())(t)
	defer snapshot.Close()
	step := func(n int) {
		want = want.Step(r, g, e.Generation, n)
		e.Step(t, n)
		want.Check(t, e.Cells())
	}
	for i, n := range []int{1, 2, 1, 4 + random.IntN(16)} {
		step(n)
		op, edit := field.Op(i%2), naive.Soup(random, area.Intersect(field.Rect{X: area.X + random.Int64N(area.W), Y: area.Y, W: 3, H: 5}), r.States)
		after := want.Written(op, edit)
		maps.DeleteFunc(edit, func(cell naive.Cell, _ uint8) bool { return int(after[cell]) >= r.States })
		want = want.Written(op, edit)
		e.Edit(t, op, edit)
	}
	kept.Check(t, snapshot.Cells())
	NoError(t, e.Restore(snapshot.Cells()))
	want, e.Generation = kept, 0
	step(3)
}

// Grids returns the plane, a tube, a strip, and one small board of each kind.
func Grids() []naive.Grid {
	return append(naive.Twisted(12, 9), naive.Grid{}, naive.Grid{}, naive.Torus(0, 9), naive.Box(12, 0), naive.Box(12, 9), naive.Torus(12, 9), naive.Torus(1, 1))
}
