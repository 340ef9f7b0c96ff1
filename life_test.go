package life_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/life/life"
	"github.com/life/life/cells"
	"github.com/life/life/fault"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/input"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/internal/world"
	"github.com/life/life/pattern"
	"github.com/life/life/rule"
)

func describe(t *testing.T, u *life.Universe) string {
	return fmt.Sprint(u.Generation(), " ", u.Rule(), " ", u.Bounds(), "\n", Must(u.Read(u.Bounds()))(t))
}

func TestSnapshotsAndFilesHoldTheState(t *testing.T) {
	for _, config := range []life.Config{{}, {Engine: "tiles"}, {Engine: "hashlife"}, {Rule: rule.MustParse("B03/S23:K50*,40")}} {
		u := Must(life.Random(life.Soup{Density: 0.4, Seed: 3, Width: 40, Height: 30}, config))(t)
		NoError(t, u.Step(t.Context(), 33))
		snapshot, want, name := Must(u.Snapshot())(t), describe(t, u), filepath.Join(t.TempDir(), "saved.rle")
		NoError(t, u.Save(name))
		NoError(t, u.Step(t.Context(), 1))
		u.Close()
		NoError(t, snapshot.Save(name+".mc.gz"))
		var copies sync.WaitGroup
		for _, p := range []*pattern.Pattern{snapshot, snapshot, Must(pattern.Open(name))(t), Must(pattern.Open(name + ".mc.gz"))(t)} {
			copies.Go(func() {
				if got := describe(t, Must(life.New(p, life.Config{}))(t)); got != want {
					t.Errorf("%+v: got %s, want %s", config, got, want)
				}
			})
		}
		copies.Wait()
	}
}

func TestPatternGoesWhereItsFileWould(t *testing.T) {
	for _, config := range []life.Config{{}, {Grid: rule.Torus(40, 11)}} {
		viaPattern := Must(life.New(Must(pattern.Open("gosper-gun"))(t), config))(t)
		if got, want := describe(t, viaPattern), describe(t, Must(life.Open("gosper-gun", config))(t)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestWatchingAndCancellingFromAnotherGoroutine(t *testing.T) {
	soup, config := life.Soup{Density: 0.5}, life.Config{Rule: rule.MustParse("B34/S34:T64,64")}
	u := Must(life.Random(soup, config))(t)
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		for u.Generation().Sign() == 0 {
			runtime.Gosched()
		}
		cancel()
	}()
	if err := u.Step(ctx, math.MaxUint64); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	again := Must(life.Random(soup, config))(t)
	if NoError(t, again.Jump(t.Context(), u.Generation())); describe(t, again) != describe(t, u) {
		t.Errorf("the cells are not those of generation %v", u.Generation())
	}
}

func TestMisuseIsAnError(t *testing.T) {
	u, closed := Must(life.New(nil, life.Config{Grid: rule.Box(4, 4)}))(t), Must(life.Open("glider", life.Config{}))(t)
	closed.Close()
	closed.Close()
	failure := func(_ *life.Universe, err error) error { return err }
	_, vastRead := u.Read(cells.Rect(0, 0, 1e9, 1e9))
	for name, err := range map[string]error{
		"outside the board": u.Set(2, 0, 1), "a third state": u.Set(0, 0, 2), "backwards": u.Jump(t.Context(), big.NewInt(-1)),
		"a vast read": vastRead, "an unknown format": u.Save("state.docx"), "closed": closed.Step(t.Context(), 1),
		"zero value": new(life.Universe).Set(0, 0, 1), "density": failure(life.Random(life.Soup{Density: 2, Width: 1, Height: 1}, life.Config{})),
		"a soup with no size": failure(life.Random(life.Soup{}, life.Config{})), "engine": failure(life.New(nil, life.Config{Engine: "steam"})),
		"a negative side": failure(life.New(nil, life.Config{Grid: rule.Torus(-4, 4)})),
	} {
		if err == nil {
			t.Errorf("%s: no error", name)
		}
	}
	if err := failure(life.Random(life.Soup{Density: 0.5}, life.Config{Grid: rule.Torus(1e5, 1e5), Memory: 1 << 20})); !errors.Is(err, life.ErrMemory) {
		t.Errorf("a board beyond the limit: %v", err)
	}
}

// The files in testdata/saved were written by released versions. Add to them, and never change one.
func TestSavedFilesStillOpen(t *testing.T) {
	const gliderAt2To70 = "1180591620717411303424 B36/S23 295147905179352825856,295147905179352825856,3x3\n.O.\n..O\nOOO\n"
	const gliderOnTorus = "9 B3/S23:T12,10 1,2,3x3\nO.O\n.OO\n.O.\n"
	for _, extension := range []string{".rle", ".mc", ".pbm", ".mc.gz"} {
		for name, want := range map[string]string{"1-plane": gliderAt2To70, "1-torus": gliderOnTorus} {
			p := Must(pattern.Open(filepath.Join("testdata", "saved", name+extension)))(t)
			if got := describe(t, Must(life.New(p, life.Config{}))(t)); got != want {
				t.Errorf("%s%s holds %s", name, extension, got)
			}
			if notes := fmt.Sprint(p.Name(), "|", p.Author(), "|", p.Comments(), p.Warnings()); notes != "Glider|Richard Guy|[It travels.] []" {
				t.Errorf("%s%s says %s", name, extension, notes)
			}
		}
	}
}

func TestSavedArrayStillOpens(t *testing.T) {
	u := Must(life.Open(filepath.Join("testdata", "saved", "5-glider.npy"), life.Config{}))(t)
	if got := describe(t, u); got != "0 B3/S23:P5,4 -1,-1,3x3\n.O.\n..O\nOOO\n" {
		t.Errorf("it holds %s", got)
	}
}

func TestSavedPageStillOpens(t *testing.T) {
	u := Must(life.Open(filepath.Join("testdata", "saved", "7-page.html"), life.Config{}))(t)
	if got := describe(t, u); got != "3 B36/S23:T30+5,20 5,-7,3x3\n.O.\n..O\nOOO\n" {
		t.Errorf("it holds %s", got)
	}
}

func TestSavedStatesAndRuleFilesStillOpen(t *testing.T) {
	for name, want := range map[string]string{
		"2-states.rle": "ApF$.yO", "2-states.mc": "ApF$.yO", "2-rule.rle": "A$.B", "2-rule.mc": "A$.B", "2-rule.pbm": "A$.A",
	} {
		saved := filepath.Join(t.TempDir(), "saved.rle")
		NoError(t, Must(pattern.Open(filepath.Join("testdata", "saved", name)))(t).Save(saved))
		text, header := string(Must(os.ReadFile(saved))(t)), "rule = /2/256\n"
		if strings.HasPrefix(name, "2-rule") {
			header, want = "rule = Shift\n", want+"!\n\n@RULE Shift\n"
		}
		if !strings.Contains(text, "Pos=3,-4 Gen=7\nx = 2, y = 2, "+header+want) {
			t.Errorf("%s holds %s", name, text)
		}
	}
}

// BenchmarkSmallUniverses is the work of a search program: two gliders are parsed, run and thrown away.
func BenchmarkSmallUniverses(b *testing.B) {
	for i := 0; b.Loop(); i++ {
		p := Must(pattern.Parse(fmt.Sprintf("bo$2bo$3o%d$%db3o$%[2]dbo$%[2]dbbo!", 3+i%7, 4+i%11)))(b)
		u := Must(life.New(p, life.Config{}))(b)
		NoError(b, u.Step(b.Context(), 256))
		u.Close()
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "universes/s")
}

func TestSavedCheckpointsStillOpenAndNameTheirStart(t *testing.T) {
	start := Must(input.Open("glider", input.Options{}))(t)
	want := format.Fingerprint(Must(world.NewPattern(start.Source, world.Options{Grid: rule.Torus(12, 10)}))(t).State())
	for _, name := range []string{"3-checkpoint.rle", "3-checkpoint.mc", "3-checkpoint.pbm"} {
		path := filepath.Join("testdata", "saved", name)
		if got := describe(t, Must(life.Open(path, life.Config{}))(t)); got != "9 B3/S23:T12,10 1,2,3x3\nO.O\n.OO\n.O.\n" {
			t.Errorf("%s holds %s", name, got)
		}
		d := Must(input.Open(path, input.Options{}))(t)
		defer d.Close()
		if s := Must(world.NewPattern(d.Source, world.Options{}))(t).State(); s.Stamp.Start != want || s.Stamp.State != format.Fingerprint(s) || s.Comments != nil {
			t.Errorf("%s has the stamp %x and the comments %q", name, s.Stamp, s.Comments)
		}
	}
}

func TestLibraryTellsWhatTheCommandTells(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, c := range map[string][2]string{
		"cut.rle": {"x = 3, y = 3\nbo$2bo$2o", "cut short"}, "two.rle": {"x = 1, y = 1, rule = B2/S34H\no!\nx = 2, y = 1\n2o!\n", "only the first"},
	} {
		NoError(t, os.WriteFile(name, []byte(c[0]), 0o666))
		opened := Must(life.Open(name, life.Config{}))(t)
		for _, u := range []*life.Universe{opened, Must(opened.Clone())(t), Must(life.New(Must(pattern.Open(name))(t), life.Config{}))(t)} {
			if got := u.Warnings(); len(got) != 1 || !strings.Contains(got[0], c[1]) {
				t.Errorf("%s: %q", name, got)
			}
		}
	}
	p := Must(pattern.Open("two.rle"))(t)
	if got := Must(p.Edit(t.Context(), pattern.Turn(90)))(t).Warnings(); len(got) != 2 || !strings.Contains(got[1], "symmetry") {
		t.Errorf("a turn under a hexagonal rule: %q", got)
	}
	if err := p.Save("two.rle"); err == nil || len(Must(pattern.Open("two.rle"))(t).Warnings()) != 1 {
		t.Errorf("the second pattern is lost: %v", err)
	}
	dropped, ok := errors.AsType[*fault.RuleDropped](p.Save("x.cells"))
	if !ok || dropped.Rule != "B2/S34H" || !Must(pattern.Open("x.cells"))(t).Equal(p) {
		t.Errorf("saving as plaintext gives %v", dropped)
	}
}

func TestConfigFindsRulesInItsFolders(t *testing.T) {
	folder := t.TempDir()
	const table = "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,2\n"
	NoError(t, os.WriteFile(filepath.Join(folder, "Fade.rule"), []byte(table), 0o666))
	const text = "x = 1, y = 1, rule = Fade\nA!"
	if _, err := life.Open(text, life.Config{}); !errors.Is(err, fault.ErrUnknownRule) {
		t.Errorf("with no folder: %v", err)
	}
	u := Must(life.Open(text, life.Config{RuleFolders: []string{folder}}))(t)
	defer u.Close()
	NoError(t, u.Step(t.Context(), 1))
	if got := Must(u.Read(u.Bounds()))(t).Bytes(); len(got) != 1 || got[0] != 2 {
		t.Errorf("got %v", got)
	}
}

func TestLongCallsReportTheirProgress(t *testing.T) {
	const long = 100_000 // more generations than the fastest processor takes in one step
	u := Must(life.Open("acorn", life.Config{}))(t)
	defer u.Close()
	for name, c := range map[string]struct {
		call  func(context.Context) error
		least int64 // that the highest report must reach
	}{
		"step": {func(ctx context.Context) error { return u.Step(ctx, long) }, long},
		"edit": {func(ctx context.Context) error {
			_, err := Must(pattern.Open("acorn"))(t).Edit(ctx, pattern.Advance(long))
			return err
		}, long},
		"identify": {func(ctx context.Context) error { _, err := u.Identify(ctx, 0); return err }, 5206},
		"census":   {func(ctx context.Context) error { _, err := life.TakeCensus(ctx, life.Search{Soups: 500}); return err }, 500},
	} {
		var reports []int64
		NoError(t, c.call(life.WithProgress(t.Context(), func(done *big.Int) {
			reports = append(reports, done.Int64())
			done.SetInt64(-1) // it is the caller's own
		})))
		if len(reports) < 2 || slices.Max(reports) < c.least || u.Generation().Sign() < 0 {
			t.Errorf("%s reports %v", name, reports)
		}
	}
}

func TestStepsReportMayUseTheUniverse(t *testing.T) {
	u := Must(life.Open("glider", life.Config{}))(t)
	defer u.Close()
	var last string
	NoError(t, u.Step(life.WithProgress(t.Context(), func(done *big.Int) { last = fmt.Sprint(done, u.Generation()) }), 40))
	if last != "40 40" {
		t.Errorf("the last report saw %s", last)
	}
}

func TestCensusReportsOnlyItsSoups(t *testing.T) {
	var highest int64
	ctx := life.WithProgress(t.Context(), func(done *big.Int) { highest = max(highest, done.Int64()) })
	// Every soup of this rule takes the slow path, on a universe of its own.
	if c, _ := life.TakeCensus(ctx, life.Search{Rule: rule.MustParse("Seeds"), Soups: 3, Threads: 1}); highest != c.Soups || highest == 0 {
		t.Errorf("it reports %d for %d soups", highest, c.Soups)
	}
}

func TestCloneHasItsOwnMemoryLimit(t *testing.T) {
	u := Must(life.Random(life.Soup{Density: 0.4}, life.Config{Grid: rule.Torus(4096, 4096), Memory: 3 << 20}))(t) // a board of 2 MiB
	defer u.Close()
	clone := Must(u.Clone())(t)
	defer clone.Close()
	if clone.Population().Cmp(u.Population()) != 0 {
		t.Errorf("it has %v cells, not %v", clone.Population(), u.Population())
	}
}
