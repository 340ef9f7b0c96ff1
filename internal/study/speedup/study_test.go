package speedup

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/life/life/internal/engine/gpu"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/rule"
)

// always makes the runs of a study out of a function of their configuration.
func always(timing func(Config) Timing) func(context.Context, Config, time.Duration) (Timing, error) {
	return func(_ context.Context, c Config, _ time.Duration) (Timing, error) { return timing(c), nil }
}

// amdahl returns a study of an engine that is one tenth serial, and steps 10^5 cells a second on one worker. Its ranks
// communicate for a fifth of their time. Of three repeats, the first is 10% slower and the last 5% faster.
func amdahl() *Study {
	repeats := map[Config]int{}
	return &Study{
		Flags:    Flags{Ranks: []int{1, 2}, Threads: []int{2}, Generations: 10, Repeat: 3, Cores: 2},
		subjects: []*subject{life()}, rules: []rule.Rule{rule.MustParse("Life:T100,100")}, files: new(files),
		run: always(func(c Config) Timing {
			seconds := c.cells() * float64(c.Generations) / 1e5 * (0.1 + 0.9/float64(c.Workers())) * []float64{1.1, 1, 0.95}[repeats[c]%3]
			repeats[c]++
			timing := Timing{Seconds: seconds, Checksum: fmt.Sprint("sum", c.board().H), Kernel: "avx2", ThreadsUsed: c.Threads}
			if c.Ranks > 1 {
				timing.ProcessGrid, timing.Halo, timing.ComputeSeconds, timing.CommunicateSeconds = fmt.Sprint("1x", c.Ranks), 4, 0.8*seconds, 0.2*seconds
			}
			return timing
		}),
	}
}

func measured(t *testing.T, s *Study) *Report {
	t.Helper()
	return Must(s.Measure(t.Context()))(t)
}

func TestFigures(t *testing.T) {
	r := measured(t, amdahl())
	var csv, table strings.Builder
	NoError(t, r.WriteCSV(&csv))
	if want := `rule,ranks,threads,seconds,cells_per_second,speedup,efficiency,serial_fraction,checksum,` +
		`width,height,generations,process_grid,compute_seconds,communicate_seconds,seconds_min,seconds_max,threads_used,grid,repeats,partial,program
B3/S23,1,2,0.55,1.818e+05,1.818,0.9091,0.1,sum100,100,100,10,1x1,0.55,0,0.5225,0.605,2,torus,3,false,life
B3/S23,2,2,0.325,3.077e+05,3.077,0.7692,0.1,sum100,100,100,10,1x2,0.26,0.065,0.3087,0.3575,2,torus,3,false,life
`; csv.String() != want {
		t.Errorf("got\n%s", &csv)
	}
	NoError(t, r.WriteText(&table))
	if want := "2 2 0.325 0.309 0.358 3.08e+05 3.08 77% 0.100 1x2 4 20% * * more workers than the 2 cores"; !strings.Contains(strings.Join(strings.Fields(table.String()), " "), want) {
		t.Errorf("got\n%s", &table)
	}
	if got, want := r.findings()[0], "1.82, with 1 rank × 2 threads"; !strings.Contains(got, want) || r.Warnings() != nil {
		t.Errorf("got %q and %q", got, r.Warnings())
	}
}

func TestWeakScalingGrowsTheBoard(t *testing.T) {
	s := amdahl()
	s.Weak = true
	if last := measured(t, s).Cases[0].Rows[2]; last.Rule.String() != "B3/S23:T100,400" || last.Seconds != 1.3 {
		t.Errorf("got %v in %v s", last.Rule, last.Seconds)
	}
}

func TestWrongCellsFailTheStudy(t *testing.T) {
	s := amdahl()
	s.run = always(func(c Config) Timing { return Timing{Seconds: 1, Checksum: strings.Repeat("a", c.Ranks)} })
	if r, err := s.Measure(t.Context()); r != nil || err == nil || !strings.Contains(err.Error(), "2 ranks") {
		t.Errorf("got %v", err)
	}
}

func TestLengthIsChosenToBeTimed(t *testing.T) {
	for name, c := range map[string]struct {
		serial, parallel float64 // seconds a generation; a run with too many workers is as slow as the serial one
		want             int64
	}{
		"the parallel run takes 0.2 s or more": {4e-6, 1.3e-6, 200_000},
		"so does a faster serial run":          {1.5e-3, 1e-2, 200},
		"slow ranks do not take hours":         {1e-9, 1e-4, 500_000},
		"a large board uses up a halo":         {0.1, 0.05, 100},
		"a huge one does not take hours":       {40, 20, 1},
		"a clock that stands still":            {0, 0, 1e12},
	} {
		s := amdahl()
		s.Generations = 0
		s.run = always(func(run Config) Timing {
			if run.Crew == serial || run.Workers() > s.Cores {
				return Timing{Seconds: c.serial * float64(run.Generations)}
			}
			return Timing{Seconds: c.parallel * float64(run.Generations)}
		})
		if got := measured(t, s).Cases[0].Rows[1].Generations; got != c.want {
			t.Errorf("%s: got %d generations, want %d", name, got, c.want)
		}
	}
}

func TestNoiseIsNotPresentedAsAResult(t *testing.T) {
	for want, timing := range map[string]Timing{
		"too short to time on the 100×100 torus": {Seconds: 0.0004},
		"fewer threads used than asked for":      {Seconds: 1, ThreadsUsed: 1},
	} {
		s := amdahl()
		s.run = always(func(Config) Timing { return timing })
		r := measured(t, s)
		if got := r.Warnings(); len(got) != 1 || !strings.Contains(got[0], want) || r.marks(r.Cases[0].Rows[1]) == "" {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestProgressMovesWhileTheLengthIsChosen(t *testing.T) {
	s := amdahl()
	s.Generations, s.rules = 0, append(s.rules, rule.MustParse("Life:T10,10"))
	run, last, trials := s.run, 0.0, 0
	s.run = func(ctx context.Context, c Config, limit time.Duration) (Timing, error) {
		done, text := s.Progress.Poll()
		if done <= last || done >= 1 || !strings.Contains(text, c.name()) {
			t.Errorf("after %g comes %g: %s", last, done, text)
		}
		last, trials = done, trials+strings.Count(text, "trying "+c.lengthName())
		return run(ctx, c, limit)
	}
	if measured(t, s); trials < 6 {
		t.Errorf("%d trials were shown", trials)
	}
}

func TestEnginesAreSubjectsOfTheirOwn(t *testing.T) {
	s := amdahl()
	s.Engines, s.Generations, s.Ranks, s.Threads = []string{"dense", "gpu"}, 0, []int{1}, []int{1, 2}
	s.subjects = []*subject{engineSubject("dense"), engineSubject("gpu")}
	checksumOfGPU := "same"
	s.run = always(func(c Config) Timing {
		if c.subject.engine == gpu.Name {
			return Timing{Seconds: 1e-5 * float64(c.Generations), Checksum: checksumOfGPU, Kernel: "opencl", Device: "Big Card", ThreadsUsed: 1}
		}
		return Timing{Seconds: 1e-3 * float64(c.Generations) / float64(c.Threads), Checksum: "same"}
	})
	r := measured(t, s)
	var rows []string
	for _, row := range r.rows() {
		rows = append(rows, fmt.Sprint(row.subject.name, " ", row.Threads, row.Generations))
	}
	if got := strings.Join(rows, "; "); got != "life --engine dense 1 500; life --engine dense 2 500; life --engine gpu 1 20000" {
		t.Errorf("got %s", got)
	}
	expectInPage(t, r, "gpu engine, opencl kernel, on Big Card",
		"the gpu engine is 50 times as fast as the dense engine, each at its best: 1 billion cells a second against 20 million.")

	checksumOfGPU = "other"
	if _, err := s.Measure(t.Context()); err == nil || !strings.Contains(err.Error(), "the gpu engine with 1 rank has the checksum other") {
		t.Errorf("got %v", err)
	}
}

func TestStoppedStudyReportsWhatItMeasured(t *testing.T) {
	for _, weak := range []bool{false, true} {
		for done := range 9 {
			s, left := amdahl(), done
			s.rules, s.Weak = append(s.rules, rule.MustParse("HighLife:T100,100")), weak
			run := s.run
			s.run = func(ctx context.Context, c Config, limit time.Duration) (Timing, error) {
				if left--; left < 0 {
					return Timing{}, context.Canceled
				}
				return run(ctx, c, limit)
			}
			r, err := s.Measure(t.Context())
			if !errors.Is(err, context.Canceled) || (r == nil) != (done == 0) {
				t.Fatalf("after %d runs: %v, %v", done, r, err)
			} else if r == nil {
				continue
			}
			var page, table, charts strings.Builder
			NoError(t, errors.Join(r.WriteHTML(&page), r.WriteCSV(&table), r.sheet().WriteSVG(&charts)))
			if len(r.rows()) != min(done, 6) || !strings.Contains(page.String(), fmt.Sprintf("stopped after %d of", done)) ||
				!strings.HasSuffix(table.String(), ",true,life\n") || !strings.Contains(charts.String(), "partial") || strings.Contains(charts.String(), "NaN") {
				t.Errorf("after %d runs there are %d rows:\n%s", done, len(r.rows()), &table)
			}
		}
	}
}
