package gpu

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/life/life/fault"
	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/engine/dense"
	"github.com/life/life/internal/engine/enginetest"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/kernel/asm"
	"github.com/life/life/internal/naive"
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/internal/sys/opencl"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/rule"
)

// firstDevice returns a GPU if there is one, and else PoCL's processor.
func firstDevice(t testing.TB) *Device {
	d := On(Choice{Number: new(0)})
	if err := d.open(); err != nil {
		Lacking(t, err.Error())
	}
	return d
}

func specOf(t testing.TB, r string) engine.Spec {
	return engine.Spec{Rule: rule.MustParse(r), Threads: 2, Budget: enginetest.Budget(t, 1<<36)}
}

func wantError(t *testing.T, err error, words ...string) {
	t.Helper()
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("got %v, want %q in it", err, word)
		}
	}
}

func TestConformance(t *testing.T) {
	t.Parallel()
	kind, lookedUp := firstDevice(t).Kind(), enginetest.Tables()[2].Spelling
	kind.Check = func(s engine.Spec) error {
		if s.Source() == lookedUp {
			return errors.ErrUnsupported
		}
		return Check(s)
	}
	enginetest.ConformOn(t, []asm.Machine{enginetest.Fastest()}, func(asm.Machine) engine.Kind { return kind },
		[]naive.Grid{naive.Torus(67, 9), naive.Box(70, 11), naive.Torus(1, 1)})
}

// report returns all that can be read from a field.
func report(f field.Field, r field.Rect) string {
	m := field.Mesh{
		X: big.NewInt(r.X - 3), Y: big.NewInt(r.Y + 1), Cols: []int64{0, 2, 5, 700, 701, 1e6}, Rows: []int64{0, 1, 600, 1e6}, Bins: make([]float32, 15),
		Layer: field.InState(uint8(1<<f.Planes() - 1)),
	}
	f.Count(&m)
	inner := field.Rect{X: r.X + r.W/3, Y: r.Y + r.H/3, W: r.W/2 + 1, H: r.H/2 + 1}
	return fmt.Sprint(f.Population(), f.Bounds(), f.Checksum(), field.SumOf(f, r), field.SumOf(f, inner), field.StateCounts(f), m.Bins, f.Err())
}

func TestBoardsOfAnySizeAgreeWithDense(t *testing.T) {
	t.Parallel()
	d, random := firstDevice(t), rand.New(rand.NewPCG(1, 2))
	sizes := [][2]int64{{1, 70}, {2, 2}, {11, 5000}, {40, 41}, {41, 3}, {63, 30}, {64, 64}, {65, 1}, {1920, 50}, {3968, 37}, {3969, 300}, {9001, 2100}}
	for _, r := range []string{"Life:T", "B0123478/S01234678:P", "345/2/4:T", "WireWorld:P"} {
		for _, size := range sizes {
			s, board := specOf(t, fmt.Sprintf("%s%d,%d", r, size[0], size[1])), field.Centred(size[0], size[1])
			soup, n := field.Soup{Rect: board, Density: 0.4, Seed: random.Uint64()}, 1+random.IntN(60)
			if random.IntN(2) == 0 { // which leaves the bounds something to find
				soup.Rect = field.Rect{X: random.Int64N(board.W) + board.X, Y: -40, W: 200, H: 90}.Intersect(board)
			}
			var reports [2]string
			for i, kind := range []engine.Kind{d.Kind(), dense.Kind(enginetest.Fastest())} {
				e := enginetest.Start(t, kind, s, nil)
				NoError(t, engine.Sow(e.Engine, soup))
				reports[i] = report(e.Cells(), board)
				e.Step(t, n)
				reports[i] += report(e.Cells(), board)
			}
			if reports[0] != reports[1] {
				t.Errorf("%v after %d: got %s, want %s", s.Rule, n, reports[0], reports[1])
			}
		}
	}
}

func TestWhatIsLargerThanTheParcelGoesInBatches(t *testing.T) {
	t.Parallel()
	d := firstDevice(t)
	for _, board := range []field.Rect{field.Centred(64*parcelWords+70, 3), field.Centred(3, parcelWords+70)} {
		s := specOf(t, fmt.Sprintf("Life:T%d,%d", board.W, board.H))
		want := enginetest.Start(t, dense.Kind(enginetest.Fastest()), s, nil)
		NoError(t, engine.Sow(want.Engine, field.Soup{Rect: board, Density: 0.4, Seed: 1}))
		got := enginetest.Start(t, d.Kind(), s, nil)
		NoError(t, got.Restore(want.Cells()))
		bins := func(f field.Field) []float32 { // of one cell each, as far as they go
			edges := func(length int64) (all []int64) {
				for at := range min(length, parcelWords+9) + 1 {
					all = append(all, at)
				}
				return all
			}
			m := field.Mesh{X: big.NewInt(board.X), Y: big.NewInt(board.Y), Cols: edges(board.W), Rows: edges(board.H)}
			m.Bins = make([]float32, m.Width()*(len(m.Rows)-1))
			f.Count(&m)
			return m.Bins
		}
		if !slices.Equal(bins(got.Cells()), bins(want.Cells())) {
			t.Errorf("%v: the pictures differ", s.Rule)
		}
		if got, want := report(got.Cells(), board), report(want.Cells(), board); got != want {
			t.Errorf("%v: got %s, want %s", s.Rule, got, want)
		}
	}
}

func TestPlanesMayTakeTurnsInAWrite(t *testing.T) {
	t.Parallel()
	s, board := specOf(t, "345/2/4:T9001,2100"), field.Centred(9001, 2100) // more than one batch
	want := enginetest.Start(t, dense.Kind(enginetest.Fastest()), s, nil)
	NoError(t, engine.Sow(want.Engine, field.Soup{Rect: board, Density: 0.3, Seed: 1}))
	want.Step(t, 3)
	got := enginetest.Start(t, firstDevice(t).Kind(), s, nil)
	NoError(t, got.Write(field.Set, big.NewInt(board.X), big.NewInt(board.Y), field.SpansByRow(want.Cells(), board.Window())))
	if got, want := report(got.Cells(), board), report(want.Cells(), board); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestGoroutinesShareADevice(t *testing.T) {
	t.Parallel()
	kind := firstDevice(t).Kind()
	var group sync.WaitGroup
	var populations [3]int64
	for i := range populations {
		e := enginetest.Start(t, kind, specOf(t, "Life:T30,30"), naive.Glider())
		group.Go(func() {
			for range 100 {
				populations[i] += e.Cells().Population().Int64()
				if err := e.Try(t, 3); err != nil {
					t.Error(err)
				}
			}
		})
	}
	if group.Wait(); populations != [3]int64{500, 500, 500} {
		t.Errorf("got %v", populations)
	}
}

func TestFaultyCodeIsRefused(t *testing.T) {
	for name, fault := range map[string][3]string{
		"a build that fails": {"INLINE int modulo", "INLINE innt modulo", "innt"},
		"a wrong gate":       {" ^ w", " | w", "wrong cells"},
		"a wrong seam":       {"i < DEEPEST;", "i < 2;", "wrong cells"},
		"rows do not wrap":   {"? 0 : *row + 1", "? *row : *row + 1", "wrong cells"},
		"a wrong checksum":   {"bits < less ?", "bits > less ?", "wrong cells"},
		"a wrong reading":    {"i < 2 && 64 * j", "i < 1 && 64 * j", "wrong cells"},
		"a wrong halo":       {"(*cells & ~inside) | given", "given", "wrong cells"},
		"a wrong eraser":     {"*cells & ~given", "*cells ^ given", "wrong cells"},
		"a wrong soup":       {"z >> 27", "z >> 28", "wrong cells"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := firstDevice(t)
			d.edit = func(source string) string { return strings.Replace(source, fault[0], fault[1], 1) }
			_, err := d.Kind().New(specOf(t, "Life:T100,100"))
			wantError(t, err, d.queue.Name+" cannot be used", fault[2], "update its driver")
		})
	}
}

func TestALostDeviceFailsEveryLaterCall(t *testing.T) {
	t.Parallel()
	d := firstDevice(t)
	e := enginetest.Start(t, d.Kind(), specOf(t, "Life:T30,30"), naive.Glider())
	d.use(func(q *opencl.Queue) { q.Write(opencl.Buffer{}, []uint64{0}) }) // which the driver refuses
	_, snapshot := e.Snapshot()
	for _, err := range []error{
		e.Cells().Err(), e.Try(t, 1), snapshot, e.Restore(field.Nothing{}), e.Write(field.Set, new(big.Int), new(big.Int), naive.Glider().Spans),
	} {
		wantError(t, err, "was lost", "--checkpoint")
	}
}

func TestWhatCannotRunIsRefused(t *testing.T) {
	t.Parallel()
	d := firstDevice(t)
	for r, want := range map[string]string{"Life": "finite board", "Life:K9*,9": "not K9*,9", "R2,C0,S9-17,B11-14:T30,30": "next cell"} {
		wantError(t, Check(specOf(t, r)), want)
	}
	_, err := d.Kind().New(specOf(t, "Life:T4000000,4000000"))
	wantError(t, err, "memory on the device")

	_, err = Must(d.programFor(dense.Shape{WrapX: true, WrapY: true}, specOf(t, "Life:T9,9")))(t).
		newBoard(dense.Shape{Held: field.Centred(1<<26, 1<<26)}, mem.NewBudget(1<<60))
	wantError(t, err, "no memory left", "--engine dense")

	small := specOf(t, "Life:T1024,1024")
	small.Budget = mem.NewBudget(300 << 10) // room for the board, twice
	e := enginetest.Start(t, d.Kind(), small, nil)
	if _, err := e.Snapshot(); !errors.Is(err, fault.ErrMemory) {
		t.Errorf("got %v", err)
	}

	d.dialects = dialectsOf(opencl.Device{}) // with gates of three inputs, this table has a circuit
	_, err = d.Kind().New(enginetest.Spec(t, enginetest.Fastest(), enginetest.Tables()[2], naive.Torus(9, 9)))
	wantError(t, err, "table is too large")
}

func TestAHugeBoardReachesTheDeepestLaunch(t *testing.T) {
	for took, want := range map[time.Duration]int64{time.Millisecond: 96, 40 * time.Millisecond: 12, time.Second: 1} {
		stride := int64(1)
		for range 5 {
			stride = nextStride(stride, 12, took)
		}
		if stride != want {
			t.Errorf("with %v for each, it runs %d generations at once, want %d", took, stride, want)
		}
	}
}

func TestChoosingADevice(t *testing.T) {
	devices := []opencl.Device{{Name: "a", Type: opencl.GPU}, {Name: "b", Type: opencl.GPU}, {Name: "c", Type: opencl.CPU}}
	for c, want := range map[Choice]string{{}: "a", {Turn: 1}: "b", {Turn: 2}: "a", {Number: new(2), Turn: 1}: "c"} {
		if got := Must(c.among(devices))(t); got.Name != want {
			t.Errorf("%+v took %s, want %s", c, got.Name, want)
		}
	}
	_, err := Choice{Number: new(3)}.among(devices)
	wantError(t, err, "no device 3")
	_, err = Choice{}.among(devices[2:])
	wantError(t, err, "no GPU", "--device 0")
	_, err = devicesOf("no-such-library")
	wantError(t, err, "cannot load OpenCL", "install")
}

// A processor runs the lanes of a group one after another, and so forgives races. Oclgrind does not. It reports them on
// standard error, so the test runs itself again as a process.
func TestKernelsHaveNoRaces(t *testing.T) {
	const library, cut = "/usr/lib/oclgrind/liboclgrind-rt.so", "LIFE_TEST_CUT"
	if text, isChild := os.LookupEnv(cut); isChild {
		d := On(Choice{Number: new(0)})
		d.library, d.edit = library, func(source string) string { return strings.Replace(source, text, "", 1) }
		NoError(t, d.open())
		d.dialects[0].lanes = 8                                               // Oclgrind is slow
		Must(d.Kind().New(specOf(t, os.Getenv("LIFE_TEST_RULE"))))(t).Close() // the trial runs every kernel
		return
	}
	if _, err := os.Stat(library); err != nil {
		Lacking(t, "Oclgrind is not installed")
	}
	for _, c := range []struct{ rule, cut string }{
		{"Life:T9,9", ""},
		{"B2/S/3V:P9,9", ""},
		{"Life:T9,9", "barrier(CLK_LOCAL_MEM_FENCE); // all have read the rows before"},
		{"Life:T9,9", "barrier(CLK_LOCAL_MEM_FENCE); // all have posted these"},
	} {
		t.Run(c.rule, func(t *testing.T) {
			t.Parallel()
			command := exec.CommandContext(t.Context(), os.Args[0], "-test.run", "^TestKernelsHaveNoRaces$")
			command.Env = append(os.Environ(), cut+"="+c.cut, "LIFE_TEST_RULE="+c.rule, "OCLGRIND_DATA_RACES=1", "OCLGRIND_MAX_ERRORS=3",
				"OCLGRIND_BUILD_OPTIONS=-cl-opt-disable")
			output, err := command.CombinedOutput()
			isClean := err == nil && strings.TrimSpace(string(output)) == "PASS"
			if c.cut == "" && !isClean || c.cut != "" && !strings.Contains(string(output), "data race") {
				t.Errorf("%v: %.2000s", err, output)
			}
		})
	}
}

func BenchmarkBoard(b *testing.B) {
	d := firstDevice(b)
	for _, r := range []string{"Life:T1024,1024", "Life:T4096,4096", "Life:T16384,16384", "Life:T65536,65536"} {
		b.Run(r, func(b *testing.B) {
			s := specOf(b, r)
			board := Must(d.New(dense.Whole(s), s))(b)
			defer board.Close()
			NoError(b, board.Sow(field.Soup{Rect: board.Owned, Density: 0.37, Seed: 1}))
			n := 16 * board.depths[0]
			for b.Loop() {
				board.Step(n)
			}
			b.ReportMetric(float64(n*board.Owned.W*board.Owned.H)*float64(b.N)/b.Elapsed().Seconds()/1e9, "Gcells/s")
		})
	}
}
