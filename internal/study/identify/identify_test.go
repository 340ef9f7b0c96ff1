package identify

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/life/life/fate"
	"github.com/life/life/internal/input"
	"github.com/life/life/internal/naive"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/progress"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

func verdict(t *testing.T, d *input.Document, limit int64) string {
	w := Must(world.New(d.Source, world.Options{}))(t)
	defer w.Close()
	switch r := Must(Identify(t.Context(), w, big.NewInt(limit)))(t); r.Kind {
	case fate.Unknown:
		return string(r.Kind)
	case fate.Dies, fate.Settles:
		return fmt.Sprint(r.Kind, " ", r.Generation, " ", r.Population)
	default:
		return strings.TrimSpace(fmt.Sprint(r.Kind, " ", r.Apgcode, " ", r.Speed))
	}
}

func TestPublishedValues(t *testing.T) {
	for name, want := range map[string]string{
		"block": "still life xs4_33", "beehive": "still life xs6_696", "eater": "still life xs7_178c",
		"blinker": "oscillator xp2_7", "toad": "oscillator xp2_7e", "beacon": "oscillator xp2_318c",
		"pulsar": "oscillator xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pentadecathlon": "oscillator xp15_4r4z4r4",
		"xp30_w33z8kqrqk8zzzx33": "oscillator xp30_w33z8kqrqk8zzzx33",
		"glider":                 "spaceship xq4_153 c/4 diagonal", "lwss": "spaceship xq4_6frc c/2 orthogonal",
		"copperhead": "spaceship xq10_o5995ozes88sezw33 c/10 orthogonal",
		"diehard":    "dies 130 0", "pi-heptomino": "settles 173 55", "r-pentomino": "settles 1103 116", "acorn": "settles 5206 633",
		"rabbits": "settles 17331 1744", "gosper-gun": "gun yl30_1_5_74055a5f5e513fd2e62fb8d6117d3f03",
	} {
		if got := verdict(t, Must(input.Open(name, input.Options{}))(t), 20000); got != want {
			t.Errorf("%s: %s; want %s", name, got, want)
		}
	}
}

func TestWhatOnlyLooksSettled(t *testing.T) {
	read := func(text string) *input.Document {
		return Must(input.Read(strings.NewReader(text), "test", input.Options{}))(t)
	}
	// The population stays 9 for 4,000 generations, and then the glider hits the block.
	const aimed = "bo$2bo$3o998$1000b2o$1000b2o!"
	if got := verdict(t, read(aimed), 1000); got != "unknown" {
		t.Errorf("a glider on its way to a block: %s", got)
	}
	if got := verdict(t, read("bo$2bo$3o20$2o$2o!"), 1000); got != "settles 0 9" {
		t.Errorf("a glider that misses a block: %s", got)
	}
	for limit, want := range map[int64]string{1102: "unknown", 1103: "settles 1103 116"} {
		if got := verdict(t, read("b2o$2o$bo!"), limit); got != want {
			t.Errorf("within %d generations: %s", limit, got)
		}
	}
}

// On a small board the oracle can remember every state, and so knows the cycle for certain.
func TestCyclesAgreeWithTheOracle(t *testing.T) {
	for seed := range uint64(40) {
		plain := []naive.Rule{naive.Life(), naive.Counting("36", "23", ""), naive.Life(), naive.Counting("013", "24", "")}[seed%4]
		grid := []naive.Grid{naive.Torus(9, 8), naive.Box(12, 9), naive.Twisted(8, 7)[2], naive.Torus(5, 4)}[seed%4]
		r := rule.MustParse(plain.Spelling + grid.Spelling)
		w := Must(world.New(state.Soup(0.4, seed, 0, 0), world.Options{Rule: r}))(t)
		defer w.Close()
		seen, cells, generation := map[string]int{}, naive.Of(w.Cells()), 0
		for ; seen[fmt.Sprint(cells)] == 0; generation++ {
			seen[fmt.Sprint(cells)], cells = generation+1, cells.Step(plain, grid, generation, 1)
		}
		from := seen[fmt.Sprint(cells)] - 1
		if got := Must(Identify(t.Context(), w, big.NewInt(1e5)))(t); got.Period == nil || got.Generation.Int64() != int64(from) || got.Period.Int64() != int64(generation-from) {
			t.Errorf("%v, seed %d: %+v; want period %d from %d", r, seed, got, generation-from, from)
		}
	}
}

func TestSpeedsAreInLowestTerms(t *testing.T) {
	for want, move := range map[string][3]int64{"2c/5 orthogonal": {0, -4, 10}, "c orthogonal": {1, 0, 1}, "c/12 diagonal": {-8, 8, 96}, "(2,1)c/6 oblique": {1, -2, 6}} {
		if got := speed(big.NewInt(move[0]), big.NewInt(move[1]), big.NewInt(move[2])); got != want {
			t.Errorf("%v is %s; want %s", move, got, want)
		}
	}
}

// identified takes a name or RLE, and a rule or "".
func identified(t *testing.T, pattern, spelling string) fate.Identity {
	var o world.Options
	if spelling != "" {
		o.Rule = rule.MustParse(spelling)
	}
	d := Must(input.Open(pattern, input.Options{}))(t)
	w := Must(world.New(d.Source, o))(t)
	defer w.Close()
	before := naive.Of(w.Cells())
	r := Must(Identify(t.Context(), w, big.NewInt(DefaultLimit)))(t)
	if !maps.Equal(before, naive.Of(w.Cells())) || w.Generation.Sign() != 0 {
		t.Errorf("%s is left at generation %v", pattern, w.Generation)
	}
	return r
}

const (
	gosperGun = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o"
	period64  = "14b2o$14b2o3$5b2o$2o2b2o$2o3bob2o$8bo$6b3o4$12b3o$12bo$12b2obo3b2o$15b2o2b2o$14b2o3$5b2o$5b2o"
)

func TestWhatIsSaid(t *testing.T) {
	for _, c := range []struct {
		pattern, rule string
		want          []string
	}{
		{"r-pentomino", "", []string{"objects 8 × block", " 6 × glider (xq4_153), going 3 SE, 2 NW, 1 NE", " 4 × blinker", " 1 × loaf"}},
		{"pulsar", "", []string{"known as pulsar", "mod 3", "cells 48 to 72", "heat 42.67", "volatility 0.73"}},
		{"glider", "", []string{"mod 2", "heat 4.00", "min rule B3aijn/S2ae3jnr", "max rule B2ikn34-r5-n678/S0234-k5678"}},
		{"2ob2o$2ob2o!", "", []string{"kind still life", "apgcode xs8_rr", "objects 2 × block"}},
		{period64 + "!", "", []string{"kind oscillator, period 64", "apgcode xp64_"}},
		{period64 + "9$30bo$31bo$29b3o!", "", []string{"kind settles at generation 0, with population 43 and period 64", "× xp64_"}},
		{"simkin-gun", "", []string{"kind gun, period 120", "each period 1 × glider", "inferred that"}},
		{"infinite-growth", "", []string{"kind puffer, c/12 diagonal", "period 288", "known as block-laying switch engine", "each period 8 × block"}},
		// Robert Wainwright's blinker puffer, whose blinkers are all close to each other and to it.
		{"3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!", "", []string{"kind puffer, c/2 orthogonal", "period 8", "each period 1 × blinker"}},
		{"2A$2B!", "/2/3", []string{"kind spaceship, c orthogonal", "apgcode xq1_03_3", "min rule /2a/3"}},
		{"xq1_03_3", "/2/3", []string{"kind spaceship, c orthogonal"}},
		{"bosco", "", []string{"kind oscillator, period 166", "mod 83"}},
		{"o!", "R1,C0,S,B1,N@02L", []string{"kind oscillator, period 2"}}, // it goes down from one triangle, and up from the next
		{"x=12,y=12\no10bo$o10bo4$5b3o!", "B3/S23:T12,12", []string{"kind oscillator, period 2", "1 × block", "1 × blinker"}},
	} {
		var text strings.Builder
		for _, line := range identified(t, c.pattern, c.rule).Lines() {
			fmt.Fprintln(&text, line[0], line[1])
		}
		for _, want := range c.want {
			if !strings.Contains(text.String(), want) {
				t.Errorf("%.20q lacks %q:\n%s", c.pattern, want, &text)
			}
		}
	}
}

// For 12,000 generations its population grows just as that of a gun alone does.
func TestGunThatFiresAtADistantEater(t *testing.T) {
	const eater = "2o$obo$2bo$2b2o!"
	indent := "3023b"
	r := identified(t, gosperGun+"3001$"+indent+strings.ReplaceAll(eater, "$", "$"+indent), "")
	if r.Kind != fate.Settles || r.Period.Int64() != 30 || r.Generation.Int64() < 11000 {
		t.Errorf("%v", r.Lines()[0])
	}
}

// The oracle runs each soup, and checks that the generation of settling is the first with the final populations.
func TestSettlingAgreesWithTheOracle(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 40 {
		plain := []naive.Rule{naive.Life(), naive.Counting("36", "125", ""), naive.JustFriends(), naive.Generations("3", "23", 3)}[i%4]
		w := Must(world.New(state.Soup(0.4, random.Uint64(), 6, 6), world.Options{Rule: rule.MustParse(plain.Spelling)}))(t)
		defer w.Close()
		r := Must(Identify(t.Context(), w, big.NewInt(200)))(t)
		if r.Kind == fate.Unknown {
			continue
		}
		from, period := int(r.Generation.Int64()), int(r.Period.Int64())
		history := []naive.Cells{naive.Of(w.Cells())}
		for generation := range from + 2*period + 20 {
			history = append(history, history[generation].Step(plain, naive.Grid{}, generation, 1))
		}
		for generation := from; generation+period < len(history); generation++ {
			if len(history[generation]) != len(history[generation+period]) || len(history[from]) != int(r.Population.Int64()) {
				t.Fatalf("soup %d has not settled at %d: %v", i, generation, r.Lines())
			}
		}
		stays := r.DX != nil && r.DX.Sign() == 0 && r.DY.Sign() == 0
		if stays && (!maps.Equal(history[from], history[from+period]) || from > 0 && maps.Equal(history[from-1], history[from-1+period])) {
			t.Errorf("the cycle of soup %d does not start at %d", i, from)
		}
	}
}

func TestCancelling(t *testing.T) {
	w := Must(world.New(Must(input.Open("puffer-train", input.Options{}))(t).Source, world.Options{}))(t)
	defer w.Close()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := Identify(progress.With(ctx, func(u progress.Update) {
		if u.Done.Int64() > 2000 {
			cancel()
		}
	}), w, big.NewInt(DefaultLimit))
	if !errors.Is(err, context.Canceled) || w.Generation.Sign() != 0 || w.Cells().Population().Int64() != 22 {
		t.Errorf("%v, at generation %v", err, w.Generation)
	}
}

func TestDirections(t *testing.T) {
	for want, move := range map[string][2]int64{"": {0, 0}, "N": {0, -2}, "SW": {-3, 3}, "ENE": {2, -1}, "SSE": {1, 2}} {
		if got := direction(move[0], move[1]); got != want {
			t.Errorf("%v is %q; want %q", move, got, want)
		}
	}
}

// The population of these two ships swings by more than half, so that it never looks steady.
func TestSparkyShipsThatFlyApart(t *testing.T) {
	r := identified(t, "20b3o$22bo$22bo20$o$o$3o!", "B3-q4e5k/S2-k3-eq4nw5n7c")
	if r.Kind != fate.Settles || len(r.Objects) != 1 || r.Objects[0].Apgcode != "xq14_117" || r.Objects[0].Count != 2 {
		t.Error(r.Lines())
	}
}

func TestTooFarOutToSplit(t *testing.T) {
	w := Must(world.New(Must(input.Open("glider", input.Options{}))(t).Source, world.Options{}))(t)
	defer w.Close()
	far := new(big.Int).Lsh(big.NewInt(-1), 100)
	for i := range int64(4) {
		NoError(t, w.SetState(new(big.Int).Add(far, big.NewInt(i%2)), big.NewInt(i/2), 1))
	}
	if r := Must(Identify(t.Context(), w, big.NewInt(DefaultLimit)))(t); !strings.Contains(r.Reason, "too far out") {
		t.Error(r.Lines())
	}
}

func TestMarkedPatternsGoByTheirLiveCellsAndWalls(t *testing.T) {
	const gun = "24.A$22.A.A$12.2A6.2A12.2A$11.A3.A4.2A12.2A$2A8.A5.A3.2A$2A8.A3.A.2A4.A.A$10.A5.A7.A$11.A3.A$12.2A"
	for _, c := range []struct{ rule, cells, want string }{
		{"LifeHistory", "BA$2BCD$AEA", "spaceship xq4_153 c/4 diagonal"},
		{"LifeSuper", ".I$2.I$3I", "spaceship xq4_153 c/4 diagonal"},
		{"LifeHistory:T30,30", ".2A$2A$.A2$5D", verdict(t, Must(input.Open("x = 5, y = 5, rule = Life:T30,30 b2o$2o$bo!", input.Options{}))(t), 5000)},
		{"LifeHistory", gun, "gun yl30_1_5_74055a5f5e513fd2e62fb8d6117d3f03"},
		{"LifeHistory", "48.F12$" + gun, "gun yl30_1_5_74055a5f5e513fd2e62fb8d6117d3f03"},
		{"LifeHistory", "2AF$2A", "settles 2 1"},    // the wall kills the two cells beside it, and then the others starve
		{"LifeSuper", ".A$.AP$.A.F", "settles 2 1"}, // the label keeps the blinker from turning
	} {
		text := fmt.Sprintf("x = 5, y = 5, rule = %s\n%s!", c.rule, c.cells)
		if got := verdict(t, Must(input.Open(text, input.Options{}))(t), 5000); got != c.want {
			t.Errorf("%s: %s; want %s", text, got, c.want)
		}
	}
}

// If a cycle starts just before an epoch's single steps end, only a few of its states are remembered. The first stride
// to land on one may then be several periods later.
func TestLeastPeriodIsFoundWheneverTheCycleStarts(t *testing.T) {
	for fuse := 100; fuse < 330; fuse += 3 {
		// The fuse is a diagonal line, which burns from both ends at a cell a generation.
		size := int64(2*fuse + 50)
		cells := naive.Cells{}
		for i := range int64(2 * fuse) {
			cells[naive.Cell{X: i - int64(fuse), Y: i - int64(fuse)}] = 1
		}
		var text strings.Builder
		for c := range cells.With(naive.Drawn("..o....o", "oo.oooo.oo", "..o....o").Moved(40, -40)).With(naive.Drawn("ooo").Moved(-40, 40)) {
			fmt.Fprintln(&text, c.X, c.Y)
		}
		r := identified(t, "#Life 1.06\n"+text.String(), fmt.Sprintf("Life:T%d,%d", size, size))
		if r.Period.Int64() != 30 || r.Generation.Int64() != int64(fuse) {
			t.Errorf("a fuse of %d: period %v from %v", fuse, r.Period, r.Generation)
		}
	}
}

// Where the limit cuts an epoch short, its end is among its single steps. A state is not its own return.
func TestAShortEpochShowsNoCycle(t *testing.T) {
	for limit := int64(1030); limit < 1100; limit += 23 {
		w := Must(world.New(state.Soup(0.4, 1, 0, 0), world.Options{Rule: rule.MustParse("B2/S:T30,30")}))(t)
		if r := Must(Identify(t.Context(), w, big.NewInt(limit)))(t); r.Kind != fate.Unknown {
			t.Errorf("within %d generations: %v", limit, r)
		}
		w.Close()
	}
}

// What goes round a grid with edges may widen its bounds for a while, but it is not spreading.
func TestACycleOnAGridIsFoundAtATightLimit(t *testing.T) {
	for _, c := range []struct {
		rule                      string
		seed                      uint64
		limit, generation, period int64
	}{{"B3/S23:T6+1,16", 2813, 100, 21, 96}, {"B3/S23:C64,1", 200, 63, 37, 62}} {
		w := Must(world.New(state.Soup(0.35, c.seed, 0, 0), world.Options{Rule: rule.MustParse(c.rule)}))(t)
		r := Must(Identify(t.Context(), w, big.NewInt(c.limit)))(t)
		if r.Kind != fate.Settles || r.Generation.Int64() != c.generation || r.Period.Int64() != c.period {
			t.Errorf("%s: %v", c.rule, r)
		}
		w.Close()
	}
}

func TestLongPeriodsHaveObjects(t *testing.T) {
	r := identified(t, "soup:D8_4:a17", "B4678/S35678")
	if r.Period.Int64() != 6*2047 || len(r.Objects) != 2 || !strings.HasPrefix(r.Objects[0].Apgcode, "xp12282_") {
		t.Errorf("%.200v", r)
	}
}

func TestACodeThatDoesNotDoWhatItSaysIsDoubted(t *testing.T) {
	for _, c := range [][3]string{
		{"xp10_lry1rl", "", "oscillator of period 10"}, {"xs5_33", "", "still life of 5 cells"}, {"xq4_7", "", "spaceship of period 4"},
		{"xq4_153", "", ""}, {"xq4_153", "Life:T20,20", ""}, {"xs0_0", "", ""}, {"xq1_003_33_03", "345/2/4", ""},
	} {
		if got := identified(t, c[0], c[1]).Warning; (got == "") != (c[2] == "") || !strings.Contains(got, c[2]) {
			t.Errorf("%s: %q", c[0], got)
		}
	}
}
