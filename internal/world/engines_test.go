package world

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/mem"
	"github.com/life/life/internal/naive"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/rule"
)

func open(t testing.TB, d *format.Document, o Options) *World {
	t.Helper()
	w := Must(New(d, o))(t)
	t.Cleanup(w.Close)
	return w
}

func text(t testing.TB, content string) *format.Document {
	t.Helper()
	return Must(format.Read(strings.NewReader(content), "test", format.ReadOptions{}))(t)
}

func builtin(name string) *format.Document {
	d, _ := format.Builtin(name)
	return d
}

func jump(t testing.TB, w *World, n int64) {
	t.Helper()
	if err := w.Jump(t.Context(), big.NewInt(n)); err != nil {
		t.Fatal(err)
	}
}

// TestConformance holds every engine and kernel against the naive oracle, on every kind of grid, with edits between
// steps of many lengths.
func TestConformance(t *testing.T) {
	grids := []string{"", "", "", ":P12,9", ":T12,9", ":T1,1", ":T0,9", ":P12,0", ":T12+5,9", ":T12,9-2", ":K12*,9", ":K12,9*",
		":K12*+1,9", ":C12,9", ":S12", ":T70,60"}
	random := rand.New(rand.NewPCG(5, 6))
	for _, set := range kernel.Sets() {
		t.Setenv("LIFE_KERNEL", set.Name)
		for _, engine := range Engines() {
			for _, suffix := range grids {
				r := naive.Rule(random).On(rule.MustParse("Life" + suffix).Grid())
				_, finite := format.Board(r.Grid())
				if engine == Dense && !finite || finite && kernel.Background(r, true) && engine != Dense && engine != Auto {
					continue
				}
				t.Run(fmt.Sprintf("%s/%s/%.20s%s", set.Name, engine, r.On(rule.Plane()), suffix), func(t *testing.T) {
					conform(t, random, r, engine)
				})
			}
		}
	}
}

func conform(t *testing.T, random *rand.Rand, r rule.Rule, engine string) {
	area := field.Centred(22, 14).Intersect(extent(r.Grid()))
	w := open(t, format.OfSoup(0.4, random.Uint64(), area.W, area.H), Options{Rule: r, Engine: engine, Threads: 2})
	want, generation := naive.Of(w.Cells()), 0
	for _, n := range []int{1, 1, 2, 1 + random.IntN(20)} {
		jump(t, w, int64(n))
		want, generation = want.Step(r, generation, n), generation+n
		want.Check(t, w.Cells())
		at, alive := naive.Cell{X: area.X + random.Int64N(area.W), Y: area.Y + random.Int64N(area.H)}, random.IntN(2) == 0
		if err := w.Set(big.NewInt(at.X), big.NewInt(at.Y), alive); err != nil {
			t.Fatal(err)
		}
		if delete(want, at); alive {
			want[at] = true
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
			return open(t, format.OfSoup(0.37, 9, 700, 500), o)
		}
		reference := soup(Options{Engine: Dense, Grid: rule.Box(3000, 3000)})
		others := []*World{
			soup(Options{}), soup(Options{Engine: Tiles}), soup(Options{Engine: HashLife}),
			soup(Options{Engine: HashLife, Memory: 1 << 20}), soup(Options{Grid: rule.Torus(1e9, 1e9)}),
		}
		for range 12 {
			n := []int64{1, 1, 2, 3, 100, random.Int64N(600)}[random.IntN(6)]
			x, y := big.NewInt(random.Int64N(200)), big.NewInt(random.Int64N(200))
			for i, w := range append([]*World{reference}, others...) {
				if err := w.Set(x, y, true); err != nil {
					t.Fatal(err)
				}
				if jump(t, w, n); w.Cells().Checksum() != reference.Cells().Checksum() {
					t.Fatalf("%v: world %d differs at generation %v", r, i, w.Generation)
				}
			}
		}
	}
}

func TestNothingWraps(t *testing.T) {
	w := open(t, builtin("glider"), Options{})
	n := Must(format.ParseBig("4000000000000000000000000000000000000000"))(t)
	if err := w.Jump(t.Context(), n); err != nil {
		t.Fatal(err)
	}
	far := new(big.Int).Rsh(n, 2)
	if got, want := w.Cells().Bounds().String(), fmt.Sprintf("%v,%[1]v,3x3", far); got != want {
		t.Errorf("the glider is at %s, want %s", got, want)
	}
	if want := open(t, builtin("glider"), Options{}).Cells().Checksum().Times(field.Weight(far, far)); w.Cells().Checksum() != want {
		t.Error("the checksum is not that of the moved glider")
	}
}

func TestSmallPatternOnHugeTorusCrossesTheEdge(t *testing.T) {
	w := open(t, builtin("glider"), Options{Grid: rule.Torus(1e9, 1e9)})
	before := w.Cells().Checksum()
	if jump(t, w, 4e9); w.Cells().Checksum() != before {
		t.Errorf("after a lap the glider is at %v", w.Cells().Bounds())
	}
}

func TestSmallBoardSkipsItsCycle(t *testing.T) {
	for _, grid := range []string{"T100,100", "K25*,20", "P50,50"} {
		o := Options{Rule: rule.MustParse("Life:" + grid)}
		w := open(t, builtin("glider"), o)
		o.Engine = Dense
		reference := open(t, builtin("glider"), o)
		for range 2 { // on each of these grids, the glider's period divides 4,000, and so does a block's
			NoError(t, w.Jump(t.Context(), Must(format.ParseBig("1000000000000000000000000000123"))(t)))
			if jump(t, reference, 4123); w.Cells().Checksum() != reference.Cells().Checksum() {
				t.Fatalf("on %s the cells are at %v, not %v", grid, w.Cells().Bounds(), reference.Cells().Bounds())
			}
			for _, each := range []*World{w, reference} { // without its corner the glider dies, or leaves something still
				box := each.Cells().Bounds()
				NoError(t, each.Set(box.X, field.Plus(box.Y, 1), false))
			}
		}
	}
}

func TestGrowingPatternMovesToTheDenseEngine(t *testing.T) {
	o := Options{Rule: rule.MustParse("B2/S:T1500,1500")}
	w := open(t, builtin("acorn"), o)
	o.Engine = Dense
	reference := open(t, builtin("acorn"), o)
	first := w.Engine()
	jump(t, w, 1000)
	if jump(t, reference, 1000); first == Dense || w.Engine() != Dense || w.Cells().Checksum() != reference.Cells().Checksum() {
		t.Errorf("it went from %s to %s, with checksum %v for %v", first, w.Engine(), w.Cells().Checksum(), reference.Cells().Checksum())
	}
}

func TestStoppedRunHoldsAWholeGeneration(t *testing.T) {
	for _, engine := range []string{Auto, Tiles, HashLife} {
		for _, memory := range []int64{0, 300 << 10} {
			o := Options{Rule: rule.MustParse("B34/S34"), Engine: engine, Memory: memory}
			w := open(t, format.OfSoup(0.5, 1, 200, 200), o)
			ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
			if memory != 0 {
				ctx = t.Context()
			}
			err := w.Jump(ctx, big.NewInt(1e15))
			cancel()
			if _, outgrown := errors.AsType[*mem.Error](err); outgrown != (memory != 0) || !outgrown && !errors.Is(err, context.DeadlineExceeded) {
				t.Fatalf("%s in %d bytes: %v", engine, memory, err)
			}
			o.Engine, o.Memory = Tiles, 0
			again := open(t, format.OfSoup(0.5, 1, 200, 200), o)
			if jump(t, again, w.Generation.Int64()); again.Cells().Checksum() != w.Cells().Checksum() {
				t.Errorf("%s in %d bytes: the cells are not those of generation %v", engine, memory, w.Generation)
			}
		}
	}
}

func TestCloseReturnsAllMemory(t *testing.T) {
	for _, o := range []Options{{}, {Engine: Tiles}, {Engine: HashLife}, {Grid: rule.Torus(300, 300)}, {Grid: rule.Torus(0, 40)}} {
		w := open(t, text(t, "x = 7, y = 3\nbo$3bo$2o2b3o!"), o)
		jump(t, w, 2000)
		if w.Close(); w.budget.Left() != w.budget.Limit() {
			t.Errorf("%+v: %d bytes were not given back", o, w.budget.Limit()-w.budget.Left())
		}
	}
}
