package job

import (
	"context"
	"errors"
	"fmt"
	"image/gif"
	"math/big"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/life/life/fate"
	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/engine/dense"
	"github.com/life/life/internal/engine/enginetest"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/input"
	"github.com/life/life/internal/naive"
	"github.com/life/life/internal/sys/progress"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

func open(t *testing.T, name string, o world.Options) *world.World {
	d := Must(input.Open(name, input.Options{}))(t)
	defer d.Close()
	w := Must(world.New(d.Source, o))(t)
	t.Cleanup(w.Close)
	return w
}

// plan returns a job that samples every generation, unless the options say otherwise.
func plan(t *testing.T, o Options) *Job {
	if o.Every == nil {
		o.Every = big.NewInt(1)
	}
	o.Warn = func(message string) { t.Log(message) }
	j := Must(Plan(o))(t)
	t.Cleanup(j.Close)
	return j
}

// run takes a world to some generation, by way of its checkpoint.
func run(ctx context.Context, j *Job, start *world.World, last int64) error {
	w, err := j.Resume(start, big.NewInt(last))
	if err != nil {
		return err
	}
	defer w.Close()
	return j.Run(ctx, w, big.NewInt(last))
}

// atGeneration returns a context under which a run calls do when it has come to a generation.
func atGeneration(ctx context.Context, generation int64, do func()) context.Context {
	return progress.With(ctx, func(u progress.Update) {
		if u.Done.Int64() == generation {
			do()
		}
	})
}

func contents(t *testing.T, name string) string { return string(Must(os.ReadFile(name))(t)) }

// holdsGlider fails the test unless a file has the built-in glider at some generation.
func holdsGlider(t *testing.T, name string, generation int) {
	t.Helper()
	w := open(t, name, world.Options{})
	naive.Glider().Step(naive.Life(), naive.Grid{}, 0, generation).Check(t, w.Cells())
	if w.Generation.Int64() != int64(generation) {
		t.Errorf("%s is at generation %v, want %d", name, w.Generation, generation)
	}
}

func TestSeriesSampleTheMultiplesAndTheEnd(t *testing.T) {
	t.Chdir(t.TempDir())
	var out strings.Builder
	j := plan(t, Options{Outputs: []string{"a.csv", "%d.rle", "a.gif", "end.mc", "-"}, Every: big.NewInt(4), Stdout: &out})
	NoError(t, run(t.Context(), j, open(t, "glider", world.Options{}), 9))
	if got := contents(t, "a.csv"); got != "generation,population,x,y,width,height\n0,5,0,0,3,3\n4,5,1,1,3,3\n8,5,2,2,3,3\n9,5,2,3,3,3\n" {
		t.Errorf("the table is\n%s", got)
	}
	for name, generation := range map[string]int{"0.rle": 0, "1.rle": 4, "2.rle": 8, "3.rle": 9, "end.mc": 9, out.String(): 9} {
		holdsGlider(t, name, generation)
	}
	if frames := len(Must(gif.DecodeAll(strings.NewReader(contents(t, "a.gif"))))(t).Image); frames != 4 {
		t.Errorf("the film has %d frames", frames)
	}
}

func TestEndIsReportedOnceWithItsCycle(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, outputs := range [][]string{nil, {"a.gif"}, {"a.gif", "a.rle"}} { // in one pass, and in two
		var reports []string
		j := plan(t, Options{Outputs: outputs, UntilStable: true, Reached: func(w *world.World, e *fate.Identity) {
			reports = append(reports, fmt.Sprint(w.Cells().Population(), e.Generation, e.Period))
		}})
		NoError(t, run(t.Context(), j, open(t, "diehard", world.Options{}), 1e4))
		if fmt.Sprint(reports) != "[0 130 1]" {
			t.Errorf("with %v: %q", outputs, reports)
		}
	}
}

func TestAJobIsTheSameAfterItHasRun(t *testing.T) {
	t.Chdir(t.TempDir())
	j := plan(t, Options{Outputs: []string{"a.gif", "a.rle"}})
	NoError(t, run(t.Context(), j, open(t, "glider", world.Options{}), 12))
	first := contents(t, "a.gif")
	NoError(t, run(t.Context(), j, open(t, "acorn", world.Options{}), 50))
	NoError(t, run(t.Context(), j, open(t, "glider", world.Options{}), 12))
	if holdsGlider(t, "a.rle", 12); contents(t, "a.gif") != first {
		t.Error("the film differs")
	}
}

func TestStoppedRunGoesOnFromItsCheckpoint(t *testing.T) {
	t.Chdir(t.TempDir())
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	ctx = atGeneration(ctx, 7, stop)
	o := Options{Outputs: []string{"a.csv"}, Checkpoint: "c.rle", CheckpointEvery: time.Hour}
	if err := run(ctx, plan(t, o), open(t, "glider", world.Options{}), 20); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	holdsGlider(t, "c.rle", 7)
	for name, last := range map[string]int64{"acorn": 20, "glider": 6} {
		if _, ok := errors.AsType[*CheckpointError](run(t.Context(), plan(t, o), open(t, name, world.Options{}), last)); !ok {
			t.Errorf("%s to generation %d was not refused", name, last)
		}
	}
	steps := 0
	NoError(t, run(progress.With(t.Context(), func(progress.Update) { steps++ }), plan(t, o), open(t, "glider", world.Options{}), 20))
	NoError(t, run(t.Context(), plan(t, Options{Outputs: []string{"whole.csv"}}), open(t, "glider", world.Options{}), 20))
	if holdsGlider(t, "c.rle", 20); steps != 13 || contents(t, "a.csv") != contents(t, "whole.csv") {
		t.Errorf("after %d more steps the table is\n%s", steps, contents(t, "a.csv"))
	}
}

// The folder out turns into a file at generation 5, so that every later write into it fails.
func TestLastStateIsRescuedUnlessAnOutputHoldsIt(t *testing.T) {
	for name, c := range map[string]struct {
		Options
		isRescued bool
	}{
		"the only output":             {Options{Outputs: []string{"out/a.rle"}}, true},
		"an earlier checkpoint":       {Options{Checkpoint: "out/c.rle"}, true},
		"earlier numbered states":     {Options{Outputs: []string{"out/%d.rle", "out/a.rle"}}, true},
		"a file without a generation": {Options{Outputs: []string{"out/a.rle", "b.cells"}}, true},
		"a whole file":                {Options{Outputs: []string{"out/a.rle", "b.mc"}}, false},
		"the last checkpoint":         {Options{Outputs: []string{"out/a.rle"}, Checkpoint: "c.rle"}, false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			t.Setenv("TMPDIR", ".") // where a rescue goes last
			NoError(t, os.Mkdir("out", 0o777))
			c.Rescue, c.Outputs = true, append(c.Outputs, "a.csv")
			ctx := atGeneration(t.Context(), 5, func() { NoError(t, errors.Join(os.RemoveAll("out"), os.WriteFile("out", nil, 0o666))) })
			err := run(ctx, plan(t, c.Options), open(t, "glider", world.Options{}), 9)
			if err == nil || strings.Contains(err.Error(), "rescued.mc") != c.isRescued {
				t.Fatalf("got %v", err)
			}
			if c.isRescued {
				holdsGlider(t, "rescued.mc", 9)
			}
		})
	}
}

func TestOutgrownRunSaysWhetherItIsSaved(t *testing.T) {
	t.Chdir(t.TempDir())
	for output, isSaved := range map[string]bool{"a.mc": true, "a.csv": false} {
		w := open(t, "acorn", world.Options{Rule: rule.MustParse("Seeds"), Engine: "tiles", Memory: 1 << 20})
		err := run(t.Context(), plan(t, Options{Outputs: []string{output}, Every: big.NewInt(1e9), Rescue: true}), w, 1e9)
		if outgrown, ok := errors.AsType[*OutgrownError](err); !ok || outgrown.Saved != isSaved || strings.Contains(err.Error(), "rescued") == isSaved {
			t.Errorf("%s: %v", output, err)
		}
	}
}

func TestNamesAreCheckedBeforeAnyWork(t *testing.T) {
	for want, o := range map[string]Options{
		"must end in": {Outputs: []string{"a.doc"}}, "takes no %d": {Outputs: []string{"%d.gif"}}, "whole state": {Checkpoint: "c.cells"},
	} {
		_, err := Plan(o)
		if _, ok := errors.AsType[NameError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: %v", o, err)
		}
	}
}

func TestFramesOfThePlaneShareOneCanvas(t *testing.T) {
	t.Chdir(t.TempDir())
	NoError(t, run(t.Context(), plan(t, Options{Outputs: []string{"%d.txt"}, Every: big.NewInt(4)}), open(t, "glider", world.Options{}), 8))
	if got := contents(t, "1.txt"); got != "0 0 0 0 0\n0 0 1 0 0\n0 0 0 1 0\n0 1 1 1 0\n0 0 0 0 0\n" {
		t.Errorf("the middle frame is\n%s", got)
	}
}

// A fragile engine is lost after its second step.
type fragile struct {
	engine.Engine
	field.Field
	steps int
}

var errLost = errors.New("the device is gone")

func (f *fragile) Cells() field.Field {
	f.Field = f.Engine.Cells()
	if f.steps > 2 {
		f.Field = field.Nothing{}
	}
	return f
}

func (f *fragile) Err() error {
	if f.steps > 2 {
		return errLost
	}
	return nil
}

func (f *fragile) Advance(ctx context.Context, r engine.Request) (*big.Int, error) {
	if err := f.Err(); err != nil {
		return nil, err
	}
	f.steps++
	return f.Engine.Advance(ctx, r)
}

func TestALostEngineLeavesWhatCameBefore(t *testing.T) {
	t.Chdir(t.TempDir())
	kind := dense.Kind(enginetest.Fastest())
	kind.New = func(s engine.Spec) (engine.Engine, error) {
		e, err := dense.Kind(enginetest.Fastest()).New(s)
		return &fragile{Engine: e}, err
	}
	w := open(t, "blinker", world.Options{Grid: rule.Box(9, 9), Kinds: []engine.Kind{kind}})
	j := plan(t, Options{Outputs: []string{"a.csv", "a.gif", "a.rle", "a.png"}, Rescue: true})
	j.Warn = func(message string) { t.Error(message) }
	if err := run(t.Context(), j, w, 9); !errors.Is(err, errLost) || err.Error() != errLost.Error() {
		t.Errorf("got %v, want the loss told once", err)
	}
	film := Must(gif.DecodeAll(strings.NewReader(contents(t, "a.gif"))))(t)
	if files := Must(os.ReadDir("."))(t); len(files) != 2 || len(film.Image) != 3 || strings.Count(contents(t, "a.csv"), "\n") != 1+3 {
		t.Errorf("got %v, with %d frames and the table\n%s", files, len(film.Image), contents(t, "a.csv"))
	}
}
