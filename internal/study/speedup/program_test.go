package speedup

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/life/life/internal/sys/child"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/rule"
)

func subjectOf(t *testing.T, command string) *subject {
	return programSubject(Must(parseProgram(command))(t))
}

// studyOf returns a study of a program that takes some time to start, and some for a generation on one worker.
// Its yardstick takes a millisecond. A run that passes its limit fails, as a real one does.
func studyOf(t *testing.T, command string, startUp, generation float64) *Study {
	s, yardstick := amdahl(), life()
	yardstick.isYardstick = true
	s.Programs, s.subjects, s.Threads = []string{command}, []*subject{subjectOf(t, command), yardstick}, []int{1}
	s.run = func(_ context.Context, c Config, limit time.Duration) (Timing, error) {
		perWorker := float64(c.Generations) / float64(c.Workers())
		if c.subject == yardstick {
			return Timing{Seconds: 0.001 * perWorker, Checksum: "life"}, nil
		}
		if seconds := startUp + generation*perWorker; seconds < limit.Seconds() {
			return Timing{Seconds: seconds, Checksum: "own"}, nil
		}
		return Timing{}, child.ErrTimeLimit
	}
	return s
}

func TestCommandLines(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it has no env")
	}
	r := runner{
		Flags: Flags{Pattern: []string{"-a.rle"}, Halo: 3, Device: new(1), Ranks: []int{1, 2, 4}},
		life:  "life", launcher: []string{"mpirun"}, processGrids: map[int][2]int{4: {4, 1}},
	}
	config := func(s *subject, ranks int) Config {
		return Config{s, rule.MustParse("HighLife:T9,8"), 7, Crew{ranks, 2}}
	}
	const flags = "--rule=B36/S23:T9,8|--generations=7|--threads=2"
	for want, line := range map[string][]string{
		"life|run|--json|--checksum|--engine=dense|" + flags + "|--|-a.rle":                                         r.engineLine(config(life(), 1)),
		"life|run|--json|--checksum|--engine=gpu|" + flags + "|--device=1|--|-a.rle":                                r.engineLine(config(engineSubject("gpu"), 1)),
		"mpirun|-n|2|life|run|--json|--checksum|--engine=dense|" + flags + "|--halo=3|--|-a.rle":                    r.engineLine(config(life(), 2)),
		"mpirun|-n|4|life|run|--json|--checksum|--engine=dense|" + flags + "|--halo=3|--process-grid=4x1|--|-a.rle": r.engineLine(config(life(), 4)),

		"mpirun|-n|1|env|OMP_NUM_THREADS=2|./my gol|9x8|7|--rule=B36/S23|2|1": r.programLine(
			config(subjectOf(t, "'./my gol'\u00a0{width}x{height} {generations} --rule={rule} {threads} {ranks}\r\n"), 1), nil),
		"srun|-n|4|gol|7|/a {width}/in": r.programLine(
			config(subjectOf(t, "srun -n {ranks} gol {generations} {input.pbm}"), 4), map[string]string{"input.pbm": "/a {width}/in"}),
		"mpiexec|-n|2|sh|-c|gol 7 ${threads} {print} > x|>y z": r.programLine(
			config(subjectOf(t, `mpiexec -n {ranks} sh -c 'gol {generations} ${threads} {print} > x' ">y z"`), 2), nil),
	} {
		if got := strings.Join(line, "|"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestMistakesInACommandAreNamed(t *testing.T) {
	for command, want := range map[string]string{
		" ":                             "no program",
		"gol '{generations}":            "left open",
		"gol {width} 100":               "needs {generations}",
		"gol {generations} {widht}":     "no placeholder {widht}",
		"gol {generations} {input}":     "no placeholder {input}",
		"gol {generations} {input.mp4}": "cannot write {input.mp4}",
		"gol {generations} >/dev/null":  ">/dev/null would be an argument",
		"make && gol {generations}":     "&& would be an argument",
	} {
		if _, err := parseProgram(command); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", command, err)
		}
	}
}

func FuzzProgram(f *testing.F) {
	f.Add(`mpirun -n {ranks} "./a b" {generations} x{input.pbm} ${HOME} '{output.txt} {x}'`)
	f.Fuzz(func(t *testing.T, command string) {
		p, err := parseProgram(command)
		if err != nil {
			return
		}
		if !slices.Equal(p.fill(nil), p.words) || len([]rune(p.label())) > 24 {
			t.Errorf("got %q, called %q", p.fill(nil), p.label())
		}
		if filled := p.fill(map[string]string{"generations": "7"}); slices.Equal(filled, p.words) {
			t.Errorf("%q has no generations", filled)
		}
	})
}

func TestProgramsAreToldApart(t *testing.T) {
	var subjects []*subject
	for _, command := range []string{"./gol -a {generations}", "./gol -b {generations}", "/opt/python/3.11/bin/python3 src/gol.py {generations}",
		"sh -c 'java Gol < in {generations}'", "mpirun -n {ranks} go run {generations}"} {
		subjects = append(subjects, subjectOf(t, command))
	}
	tellApart(subjects)
	if got := list(subjects[0].label, subjects[1].label, subjects[2].label, subjects[3].label, subjects[4].label); got != "./gol #1, ./gol #2, python3 gol.py, java Gol, go run" {
		t.Errorf("got %s", got)
	}
}

func TestStartUpDoesNotCount(t *testing.T) {
	r := measured(t, studyOf(t, "gol {generations}", 3, 0.5))
	var table strings.Builder
	NoError(t, r.WriteCSV(&table))
	if want := "\nB3/S23,2,1,2.5,4e+04,2,1,0,own,100,100,10,,,,2.5,2.5,,torus,3,false,gol {generations}\n"; !strings.Contains(table.String(), want) {
		t.Errorf("got\n%s", &table)
	}
	if r.Warnings() != nil {
		t.Errorf("the yardstick is warned of: %q", r.Warnings())
	}
	expectInPage(t, r, "<th>start-up</th>", "<td>3.00</td>", "gol reaches a speed-up of 2.00", "life is 500 times as fast as gol", "cells of gol were not checked")
}

func TestEachProgramGetsALengthThatOutweighsItsStartUp(t *testing.T) {
	for _, c := range []struct {
		startUp, generation float64
		timeout             time.Duration
		want                int64
	}{{0.001, 1e-4, 0, 5000}, {0.4, 1e-4, 0, 20_000}, {0.001, 2, 0, 5}, {4, 1e-2, 10 * time.Second, 500}} {
		s := studyOf(t, "gol {generations}", c.startUp, c.generation)
		s.Generations, s.Timeout = 0, c.timeout
		if cases := measured(t, s).Cases; cases[0].baseline().Generations != c.want || cases[1].baseline().Generations != 500 {
			t.Errorf("%+v: got %d, and %d for life", c, cases[0].baseline().Generations, cases[1].baseline().Generations)
		}
	}
	s := studyOf(t, "gol {generations}", 0.1, 0)
	s.Generations = 0
	if _, err := s.Measure(t.Context()); err == nil || !strings.Contains(err.Error(), "does it use {generations}") {
		t.Errorf("got %v", err)
	}
}

func TestASlowProgramIsNotTakenForOneThatHangs(t *testing.T) {
	s := studyOf(t, "gol {generations}", 10, 15)
	s.Generations = 100_000
	if got := measured(t, s).Cases[0].baseline().Seconds; got != 1.5e6 {
		t.Errorf("got %v s", got)
	}
}

func TestAHangIsStoppedSoonAtAnyLength(t *testing.T) {
	for _, hangsFrom := range []int64{0, 1, 2, 5000} {
		s := studyOf(t, "gol {generations}", 0.4, 1e-6)
		run, waited := s.run, time.Duration(math.MaxInt64)
		s.Generations, s.run = 1e6, func(ctx context.Context, c Config, limit time.Duration) (Timing, error) {
			if c.subject.program != nil && c.Ranks == 2 && c.Generations >= hangsFrom {
				waited = limit
				return Timing{}, fmt.Errorf("rank 1 waits: %w", child.ErrTimeLimit)
			}
			return run(ctx, c, limit)
		}
		r, err := s.Measure(t.Context())
		if !errors.Is(err, child.ErrTimeLimit) || waited < patience || waited > 30*time.Second {
			t.Fatalf("from generation %d: %v after %v", hangsFrom, err, waited)
		}
		expectInPage(t, r, "(partial)", "<pre>rank 1 waits")
	}
}

func TestWeakScalingChecksAProgramByItsSerialRuns(t *testing.T) {
	s := studyOf(t, "gol {generations} {output.pbm}", 0.1, 0.1)
	s.Weak = true
	expectInPage(t, measured(t, s), "The runs of gol agree")

	run := s.run
	s.run = func(ctx context.Context, c Config, limit time.Duration) (Timing, error) {
		timing, err := run(ctx, c, limit)
		timing.Checksum += strings.Repeat("!", c.Ranks)
		return timing, err
	}
	if r, err := s.Measure(t.Context()); r != nil || err == nil || !strings.Contains(err.Error(), "100×200 torus:\ngol with 2 ranks") {
		t.Errorf("got %v", err)
	}
}

func TestYardstickDoesWithoutALauncherThatItCannotUse(t *testing.T) {
	s := studyOf(t, "gol {generations}", 0.1, 0.1)
	run := s.run
	s.run = func(ctx context.Context, c Config, limit time.Duration) (Timing, error) {
		if c.subject.isYardstick && c.Ranks > 1 {
			return Timing{}, errors.New("there is no library\nat all")
		}
		return run(ctx, c, limit)
	}
	r := measured(t, s)
	if len(r.rows()) != 3 || !slices.Equal(r.Warnings(), []string{"the yardstick has only one rank, since there is no library"}) {
		t.Errorf("got %d rows and %q", len(r.rows()), r.Warnings())
	}
}
