package world

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/life/life/fault"
	"github.com/life/life/internal/engine/enginetest"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/input"
	"github.com/life/life/internal/naive"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/spell"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/rule"
)

func start(t testing.TB, d *state.Source, o Options) *World {
	t.Helper()
	w := Must(New(d, o))(t)
	t.Cleanup(w.Close)
	return w
}

func text(t testing.TB, content string) *state.Source {
	t.Helper()
	return Must(input.Read(strings.NewReader(content), "test", input.Options{}))(t).Source
}

func builtin(name string) *state.Source { return input.Builtin(name).Source }

func patternOf(t testing.TB, w *World) Pattern {
	return Must(NewPattern(w.State().Source(), Options{}))(t)
}

func jump(t testing.TB, w *World, n int64) {
	t.Helper()
	if err := w.Jump(t.Context(), big.NewInt(n)); err != nil {
		t.Fatal(err)
	}
}

// TestConformance holds each engine against the naive oracle as a world assembles it, with edits between steps.
func TestConformance(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, engine := range (Options{}).Engines() {
		for _, g := range append(enginetest.Grids(), naive.Torus(70, 60)) {
			r, finite := naive.RandomRule(random), g.Width > 0 && g.Height > 0
			if b0 := r.Next(func(int, int) uint8 { return 0 }) == 1; engine == "dense" && !finite || finite && b0 && engine != "dense" && engine != Auto {
				continue
			}
			t.Run(fmt.Sprintf("%s/%.20s%s", engine, r.Spelling, g.Spelling), func(t *testing.T) { conform(t, random, r, g, engine) })
		}
	}
}

func conform(t *testing.T, random *rand.Rand, r naive.Rule, g naive.Grid, engine string) {
	area := field.Centred(min(cmp.Or(g.Width, 22), 22), min(cmp.Or(g.Height, 14), 14))
	w := start(t, state.Soup(0.4, random.Uint64(), area.W, area.H), Options{Rule: rule.MustParse(r.Spelling + g.Spelling), Engine: engine, Threads: 2})
	want, generation := naive.Of(w.Cells()), 0
	for _, n := range []int{1, 1, 2, 1 + random.IntN(20)} {
		jump(t, w, int64(n))
		want, generation = want.Step(r, g, generation, n), generation+n
		want.Check(t, w.Cells())
		at, cell := naive.Cell{X: area.X + random.Int64N(area.W), Y: area.Y + random.Int64N(area.H)}, uint8(random.IntN(2))
		NoError(t, w.SetState(big.NewInt(at.X), big.NewInt(at.Y), cell))
		delete(want, at)
		if cell != 0 {
			want[at] = cell
		}
	}
}

// Long runs reach what short ones cannot: sleeping and freed tiles, every level of HashLife, threads, collections and
// changes of engine. The dense engine, on a box that the pattern never touches, is the reference.
func TestEnginesAgreeOnLongRuns(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for _, r := range []rule.Rule{{}, rule.MustParse("HighLife"), rule.MustParse("B2-a/S12")} {
		soup := func(o Options) *World {
			o.Rule, o.Threads = r, 3
			return start(t, state.Soup(0.37, 9, 700, 500), o)
		}
		reference := soup(Options{Engine: "dense", Grid: rule.Box(3000, 3000)})
		others := []*World{
			soup(Options{}), soup(Options{Engine: "tiles"}), soup(Options{Engine: "hashlife"}),
			soup(Options{Engine: "hashlife", Memory: 1 << 20}), soup(Options{Grid: rule.Torus(1e9, 1e9)}),
		}
		for range 12 {
			n := []int64{1, 1, 2, 3, 100, random.Int64N(600)}[random.IntN(6)]
			x, y := big.NewInt(random.Int64N(200)), big.NewInt(random.Int64N(200))
			for i, w := range append([]*World{reference}, others...) {
				if err := w.SetState(x, y, 1); err != nil {
					t.Fatal(err)
				}
				jump(t, w, n)
				if w.Cells().Checksum() != reference.Cells().Checksum() {
					t.Fatalf("%v: world %d differs at generation %v", r, i, w.Generation)
				}
			}
		}
	}
}

func TestNothingWraps(t *testing.T) {
	w := start(t, builtin("glider"), Options{})
	n := Must(spell.ParseBig("4000000000000000000000000000000000000000"))(t)
	if err := w.Jump(t.Context(), n); err != nil {
		t.Fatal(err)
	}
	far := new(big.Int).Rsh(n, 2)
	if got, want := w.Cells().Bounds().String(), fmt.Sprintf("%v,%[1]v,3x3", far); got != want {
		t.Errorf("the glider is at %s, want %s", got, want)
	}
	if want := start(t, builtin("glider"), Options{}).Cells().Checksum().Times(field.Weight(far, far)); w.Cells().Checksum() != want {
		t.Error("the checksum is not that of the moved glider")
	}
}

func TestSmallPatternOnHugeTorusCrossesTheEdge(t *testing.T) {
	w := start(t, builtin("glider"), Options{Grid: rule.Torus(1e9, 1e9)})
	before := w.Cells().Checksum()
	jump(t, w, 4e9)
	if w.Cells().Checksum() != before {
		t.Errorf("after a lap the glider is at %v", w.Cells().Bounds())
	}
}

func TestSmallBoardSkipsItsCycle(t *testing.T) {
	for _, grid := range []string{"T100,100", "K25*,20", "P50,50"} {
		o := Options{Rule: rule.MustParse("Life:" + grid)}
		w := start(t, builtin("glider"), o)
		o.Engine = "dense"
		reference := start(t, builtin("glider"), o)
		for range 2 { // on each of these grids, the glider's period divides 4,000, and so does a block's
			NoError(t, w.Jump(t.Context(), Must(spell.ParseBig("1000000000000000000000000000123"))(t)))
			jump(t, reference, 4123)
			if w.Cells().Checksum() != reference.Cells().Checksum() {
				t.Fatalf("on %s the cells are at %v, not %v", grid, w.Cells().Bounds(), reference.Cells().Bounds())
			}
			for _, each := range []*World{w, reference} { // without its corner the glider dies, or leaves something still
				box := each.Cells().Bounds()
				NoError(t, each.SetState(box.X, field.Plus(box.Y, 1), 0))
			}
		}
	}
}

func TestGrowingPatternMovesToTheDenseEngine(t *testing.T) {
	o := Options{Rule: rule.MustParse("B2/S:T1500,1500")}
	w := start(t, builtin("acorn"), o)
	o.Engine = "dense"
	reference := start(t, builtin("acorn"), o)
	first := w.Status().Name
	jump(t, w, 1000)
	jump(t, reference, 1000)
	if first == "dense" || w.Status().Name != "dense" || w.Cells().Checksum() != reference.Cells().Checksum() {
		t.Errorf("it went from %s to %s, with checksum %v for %v", first, w.Status().Name, w.Cells().Checksum(), reference.Cells().Checksum())
	}
}

func TestStoppedRunHoldsAWholeGeneration(t *testing.T) {
	for _, engine := range []string{Auto, "tiles", "hashlife"} {
		for _, memory := range []int64{0, 300 << 10} {
			o := Options{Rule: rule.MustParse("B34/S34"), Engine: engine, Memory: memory}
			w := start(t, state.Soup(0.5, 1, 200, 200), o)
			ctx := enginetest.CancelledAfter(t, 20)
			if memory != 0 {
				ctx = t.Context()
			}
			err := w.Jump(ctx, big.NewInt(1e15))
			if _, outgrown := errors.AsType[*fault.Memory](err); outgrown != (memory != 0) || !outgrown && !errors.Is(err, context.Canceled) {
				t.Fatalf("%s in %d bytes: %v", engine, memory, err)
			}
			o.Engine, o.Memory = "tiles", 0
			again := start(t, state.Soup(0.5, 1, 200, 200), o)
			jump(t, again, w.Generation.Int64())
			if again.Cells().Checksum() != w.Cells().Checksum() {
				t.Errorf("%s in %d bytes: the cells are not those of generation %v", engine, memory, w.Generation)
			}
		}
	}
}

func TestCloseReturnsAllMemory(t *testing.T) {
	for _, o := range []Options{{}, {Engine: "tiles"}, {Engine: "hashlife"}, {Grid: rule.Torus(300, 300)}, {Grid: rule.Torus(0, 40)}} {
		w := start(t, text(t, "x = 7, y = 3\nbo$3bo$2o2b3o!"), o)
		jump(t, w, 2000)
		w.Close()
		if w.Budget().Left() != w.Budget().Limit() {
			t.Errorf("%+v: %d bytes were not given back", o, w.Budget().Limit()-w.Budget().Left())
		}
	}
}

func TestAutoChoosesByThePattern(t *testing.T) {
	for _, c := range []struct {
		d           *state.Source
		o           Options
		generations int64
		want        string
	}{
		{builtin("r-pentomino"), Options{}, 100, "tiles"},
		{state.Soup(0.4, 1, 2000, 2000), Options{}, 100, "dense"},
		{builtin("gosper-gun"), Options{}, 1e9, "hashlife"},
		{state.Soup(0.4, 1, 0, 0), Options{Grid: rule.Torus(500, 500)}, 100, "dense"},
	} {
		w := start(t, c.d, c.o)
		jump(t, w, c.generations)
		if w.Status().Name != c.want {
			t.Errorf("%s is on %s after %d generations, want %s", c.d.Label, w.Status().Name, c.generations, c.want)
		}
	}
}

func TestSoupInATreeMovesToTheTiles(t *testing.T) {
	soup := start(t, state.Soup(0.4, 1, 800, 800), Options{})
	NoError(t, soup.SetState(big.NewInt(1e6), big.NewInt(1e6), 1)) // too far for the dense engine
	w := start(t, patternOf(t, soup).Source(), Options{})
	jump(t, w, 1)
	if w.Status().Name != "tiles" {
		t.Errorf("it is on %s", w.Status().Name)
	}
}

func TestLongRunsEnd(t *testing.T) {
	for _, c := range []struct {
		d                       *state.Source
		grid                    rule.Grid
		generations, population int64
	}{
		{state.Soup(0.4, 3, 0, 0), rule.Torus(4, 4), 1e12, 0},
		{builtin("glider"), rule.Box(1e6, 1e6), 1e12, 4},
		{builtin("puffer-train"), rule.Grid{}, 1 << 40, 3_455_607_973_901}, // from bgolly 3.3
	} {
		w := start(t, c.d, Options{Grid: c.grid})
		NoError(t, w.Jump(enginetest.CancelledAfter(t, 200_000), big.NewInt(c.generations)))
		if got := w.Cells().Population(); got.Int64() != c.population {
			t.Errorf("%s%v has %v cells, want %d", c.d.Label, c.grid, got, c.population)
		}
	}
}

func TestNamedDenseEngineSkipsNothing(t *testing.T) {
	w := start(t, builtin("block"), Options{Grid: rule.Torus(8, 8), Engine: "dense"})
	if err := w.Jump(enginetest.CancelledAfter(t, 20), big.NewInt(1e15)); !errors.Is(err, context.Canceled) || w.Generation.Int64() > 1e10 {
		t.Errorf("it came to generation %v: %v", w.Generation, err)
	}
}

func TestFarStateOnAStripIsSavedAndReopened(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes half a minute under the race detector")
	}
	const generations = 2305843009213694400 // the ship goes 224 cells beyond 2^60
	w := start(t, builtin("lwss"), Options{Grid: rule.Box(0, 1e15)})
	ship := naive.Of(w.Cells())
	jump(t, w, generations)
	for _, name := range []string{"far.rle", "far.mc"} {
		path := filepath.Join(t.TempDir(), name)
		NoError(t, format.Save(path, w.State()))
		again := start(t, text(t, string(Must(os.ReadFile(path))(t))), Options{})
		jump(t, again, 400)
		ship.CheckAt(t, again.Cells(), big.NewInt(-(generations+400)/2), new(big.Int))
		if again.Generation.Int64() != generations+400 || again.Rule.String() != w.Rule.String() {
			t.Errorf("%s is at generation %v under %v", name, again.Generation, again.Rule)
		}
	}
}
