package cluster

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/engine/dense"
	"github.com/life/life/internal/engine/enginetest"
	"github.com/life/life/internal/engine/gpu"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/kernel/asm"
	"github.com/life/life/internal/naive"
	"github.com/life/life/internal/sys/mem"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/rule"
)

func specOf(r rule.Rule) engine.Spec {
	return engine.Spec{Rule: r, Threads: 1, Budget: mem.NewBudget(enginetest.Ample)}
}

func TestConformance(t *testing.T) {
	for ranks, o := range map[int]Options{2: {}, 3: {Columns: 3, Rows: 1, Halo: 2}, 4: {Columns: 2, Rows: 2, Halo: 3}} {
		c, _ := launch(t, ranks, nil)
		kind := c.Kind(o)
		kind.Check = func(s engine.Spec) error {
			if s.Source() != "" { // the oracle's tables have no file to send
				return errors.ErrUnsupported
			}
			return nil
		}
		enginetest.Conform(t, func(asm.Machine) engine.Kind { return kind }, []naive.Grid{naive.Torus(19, 13), naive.Box(14, 11), naive.Box(2, 1)})
	}
}

func TestRanksAgreeWithOneBoardUnderEveryFamily(t *testing.T) {
	const table = "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n0,1,0,2\n2,0,0,1\n1,0,1,0\n0,0,2,1\n"
	c, _ := launch(t, 4, nil)
	for r, o := range map[rule.Rule]Options{
		rule.MustParse("Life:T601,517"):                                                   {Columns: 2, Rows: 2, Halo: 7},
		rule.MustParse("B2-a/S12:T700,11"):                                                {},
		rule.MustParse("HighLife:P301,157"):                                               {Columns: 4, Rows: 1, Threads: 2},
		rule.MustParse("R5,C5,S20-57,B24-45:T301,203"):                                    {Columns: 2, Rows: 2, Halo: 17},
		rule.MustParse("R70,C0,S2000-9000,B3000-7000:P150,333"):                           {Columns: 4, Rows: 1}, // there is room for two
		rule.MustParse("R2,C0,S9-17,B11-14,NL:T123,98"):                                   {Columns: 2, Rows: 2, Halo: 3},
		rule.MustParse("R2,C0,S9-17,B0,11-14,NL:T122,98"):                                 {Columns: 2, Rows: 2, Halo: 3},
		Must(rule.Read(strings.NewReader(table), "Drift.rule"))(t).On(rule.Torus(90, 70)): {Columns: 2, Rows: 2},
	} {
		t.Run(r.String(), func(t *testing.T) {
			board := field.Centred(r.Grid().Size())
			var reports [2]string
			for i, kind := range []engine.Kind{c.Kind(o), dense.Kind(enginetest.Fastest())} {
				e := enginetest.Start(t, kind, specOf(r), nil)
				NoError(t, engine.Sow(e.Engine, field.Soup{Rect: board, Density: 0.45, Seed: 1}))
				e.Step(t, 35)
				f := e.Cells()
				if f.Population().Sign() == 0 || f.Planes() != automaton.Of(r).Planes() {
					t.Errorf("it has %v cells in %d planes", f.Population(), f.Planes())
				}
				reports[i] = fmt.Sprint(f.Population(), f.Bounds(), f.Checksum(), field.SumOf(f, board), field.StateCounts(f)[1:])
			}
			if reports[0] != reports[1] {
				t.Errorf("got %s, want %s", reports[0], reports[1])
			}
		})
	}
}

// On a huge board, or a slow device, the generations of a whole halo would keep Ctrl-C waiting.
func TestTheFirstStepIsOneGeneration(t *testing.T) {
	c, _ := launch(t, 2, nil)
	e := enginetest.Start(t, c.Kind(Options{Halo: 40}), specOf(rule.MustParse("Life:T99,99")), naive.Glider())
	if got := Must(e.Advance(t.Context(), engine.Request{Limit: big.NewInt(1000)}))(t); got.Int64() != 1 {
		t.Errorf("it ran %v", got)
	}
}

func TestDevicesHoldTheParts(t *testing.T) {
	if _, err := gpu.Devices(); err != nil {
		Lacking(t, err.Error())
	}
	c, _ := launch(t, 4, nil)
	for r, o := range map[string]Options{"Life:T301,203": {Columns: 2, Rows: 2, Halo: 11}, "Life:T70,99": {Columns: 1, Rows: 4}, "345/2/4:P150,90": {}} {
		o.GPU = &gpu.Choice{Number: new(0)}
		s := specOf(rule.MustParse(r))
		var sums [2]field.Sum
		for i, kind := range []engine.Kind{c.Kind(o), dense.Kind(enginetest.Fastest())} {
			e := enginetest.Start(t, kind, s, nil)
			NoError(t, engine.Sow(e.Engine, field.Soup{Rect: field.Centred(s.Grid().Size()), Density: 0.45, Seed: 1}))
			e.Step(t, 35)
			sums[i] = e.Cells().Checksum()
			if isOnDevice := e.Status().Device != ""; isOnDevice != (i == 0) {
				t.Errorf("its status is %+v", e.Status())
			}
		}
		if sums[0] != sums[1] {
			t.Errorf("%s: got %v, want %v", r, sums[0], sums[1])
		}
	}
}

func TestTheRanksOfAHostTakeItsDevicesInTurn(t *testing.T) {
	c := &Cluster{hosts: []host{{Name: "a"}, {Name: "b"}, {Name: "a"}, {Name: "a"}, {Name: "b"}}}
	for rank, want := range []int{0, 0, 1, 2, 1} {
		if got := c.turn(rank); got != want {
			t.Errorf("rank %d has turn %d, want %d", rank, got, want)
		}
	}
}

func TestRanksDivideTheCoresAndTheMemoryOfTheirHost(t *testing.T) {
	c := &Cluster{hosts: []host{{"a", "all", 8, 600}, {"a", "all", 8, 600}, {"a", "bound", 2, 600}, {"b", "all", 8, 600}}}
	for rank, want := range []string{"4 200", "4 200", "2 200", "8 600"} {
		if got := fmt.Sprint(c.Share(rank)); got != want {
			t.Errorf("rank %d takes %s, want %s", rank, got, want)
		}
	}
}

func TestEachRankKeepsToItsShareOfTheMemory(t *testing.T) {
	c, _ := launch(t, 4, nil)
	for rank := range c.hosts {
		c.hosts[rank].Memory = 4 << 20
	}
	s := specOf(rule.MustParse("Life:T8192,8192")) // 2 MiB for each
	if _, err := c.Kind(Options{}).New(s); err == nil || !strings.Contains(err.Error(), "rank 0:") || !strings.Contains(err.Error(), "1.0 MiB") {
		t.Errorf("got %v", err)
	}
	Must(c.Kind(Options{Memory: 4 << 20}).New(s))(t).Close() // the refusal has left the ranks in step
}

func TestALostRankFailsEveryLaterCall(t *testing.T) {
	c, n := launch(t, 3, nil)
	e := enginetest.Start(t, c.Kind(Options{}), specOf(rule.MustParse("Life:T30,30")), naive.Glider())
	n.fail()
	e.Cells().Population()
	_, snapshot := e.Snapshot()
	for what, err := range map[string]error{
		"read": e.Cells().Err(), "step": e.Try(t, 1), "snapshot": snapshot, "restore": e.Restore(field.Nothing{}),
		"write": e.Write(field.Set, new(big.Int), new(big.Int), naive.Glider().Spans),
	} {
		if !errors.Is(err, errDown) {
			t.Errorf("%s: got %v", what, err)
		}
	}
}

func TestOnlyPlainBoardsAreSpread(t *testing.T) {
	for grid, want := range map[string]string{"": "plane cannot be spread", ":T0,9": "plane cannot be spread", ":K9*,9": "K9*,9 cannot be spread"} {
		if err := new(Cluster).Kind(Options{}).Check(specOf(rule.MustParse("Life" + grid))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", grid, err)
		}
	}
}

func TestDelegatedTasksComeBackWithTheirErrors(t *testing.T) {
	c, _ := launch(t, 3, func(task []byte) ([]byte, error) {
		if len(task) == 3 {
			return nil, fmt.Errorf("%s is too long", task)
		}
		return append(task, '+'), nil
	})
	var failures []string
	NoError(t, c.Delegate(func(rank int) []byte { return fmt.Append(nil, rank) }, func(result []byte, failure error) []byte {
		if failure != nil {
			failures = append(failures, failure.Error())
		}
		return result
	}))
	if slices.Sort(failures); !slices.Equal(failures, []string{"1++ is too long", "2++ is too long"}) {
		t.Errorf("got %q", failures)
	}
}
