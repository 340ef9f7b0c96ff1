package cli

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/life/life/internal/format"
	"github.com/life/life/internal/safefile"
	"github.com/life/life/internal/speedup"
	"github.com/life/life/rule"
)

type speedupFlags struct {
	*source
	study    speedup.Study
	runner   speedup.Runner
	rules    []string
	outputs  []string
	advances int64
}

func (p *program) speedupCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "speedup [PATTERN]",
		Short: "Measure the speed-up over threads, MPI ranks and rules",
		Long: `Time the same run on the dense engine for each combination of rule, ranks and threads, and check that all
give the same cells. The times are medians, and cover stepping alone.

` + aboutPatterns + "\nWith no pattern and no board it runs a soup on a 16384x16384 torus.",
		Example: `  life speedup
  life speedup --random 0.37 --torus 16384x16384 -n 500 --threads 1,2 --ranks 1,2 -o speedup.svg
  life speedup --random 0.37 --torus 8192x2048 --weak --rule Life --rule HighLife -o weak.csv`,
		Args: atMostOne,
	}
	f, flags := new(speedupFlags), command.Flags()
	addFlag(command, &f.advances, between[int64](1, math.MaxInt64), "generations,n", "100", "time `N` generations")
	addFlag(command, &f.study.Threads, parseList, "threads", "", "a `LIST` of threads for each rank, such as 1,2,4 (default: up to the cores)")
	addFlag(command, &f.study.Ranks, parseList, "ranks", "1", "a `LIST` of numbers of MPI ranks")
	flags.StringArrayVar(&f.rules, "rule", nil, "a `RULE` to time; may be repeated")
	flags.BoolVar(&f.study.Weak, "weak", false, "weak scaling: the board's height grows with the workers")
	addFlag(command, &f.study.Repeat, between(1, 1000), "repeat", "3", "take the median of `R` runs")
	addFlag(command, &f.runner.Launcher, shellquote.Split, "launcher", "mpirun --bind-to none", "the `COMMAND` that starts ranks; -n N and life's own command are added")
	flags.StringArrayVarP(&f.outputs, "output", "o", nil, "write a .csv or .svg `FILE`; may be repeated")
	f.source = newSource(command)
	f.addSoupFlags()
	f.addMemoryFlag()
	command.RunE = func(_ *cobra.Command, arguments []string) error {
		if err := p.alone(command); err != nil {
			return err
		}
		return p.speedup(f, arguments)
	}
	return command
}

func (f *speedupFlags) writerFor(name string) func(io.Writer, []speedup.Row) error {
	return map[string]func(io.Writer, []speedup.Row) error{".csv": f.study.WriteCSV, ".svg": f.study.WriteSVG}[strings.ToLower(filepath.Ext(name))]
}

func (p *program) speedup(f *speedupFlags, arguments []string) error {
	if len(arguments) == 1 && arguments[0] == "-" { // every run must read it anew
		copied, err := spool(os.Stdin)
		if err != nil {
			return err
		}
		defer os.Remove(copied)
		arguments[0] = copied
	}
	if err := f.prepare(&p.console, arguments); err != nil {
		return err
	}
	var done, total atomic.Int64
	stop := p.showProgress(func() (float64, string) {
		return float64(done.Load()) / float64(max(total.Load(), 1)), fmt.Sprintf("run %d of %d", done.Load()+1, total.Load())
	})
	rows, err := f.study.Measure(p.signals.context(), func(runs, all int) { done.Store(int64(runs)); total.Store(int64(all)) })
	if stop(); err != nil {
		return err
	}
	var failures []error
	for _, name := range f.outputs {
		failures = append(failures, safefile.Write(name, true, func(w io.Writer) error { return f.writerFor(name)(w, rows) }))
	}
	return errors.Join(append(failures, f.study.WriteTable(stdout{}, rows))...)
}

func spool(r io.Reader) (name string, err error) {
	file, err := os.CreateTemp("", "life-")
	if err != nil {
		return "", err
	}
	_, err = io.Copy(file, r)
	return file.Name(), errors.Join(err, file.Close())
}

// prepare checks all that can be checked, and fills in the study.
func (f *speedupFlags) prepare(c *console, arguments []string) (err error) {
	for _, name := range f.outputs {
		if f.writerFor(name) == nil {
			return usagef("cannot tell what to write to %s: its name must end in .csv or .svg", name)
		} else if err := safefile.Check(name); err != nil {
			return err
		}
	}
	if slices.Max(f.study.Ranks) > 1 {
		if _, err := exec.LookPath(append(f.runner.Launcher, "")[0]); err != nil {
			return fmt.Errorf("--ranks needs an MPI launcher: %w; install Open MPI or MPICH, or name one with --launcher", err)
		}
	}
	if len(arguments) == 0 && !f.given("random") {
		_ = f.command.Flags().Set("random", "0.37") // it is a density
	}
	if err := f.chooseRules(c, arguments); err != nil {
		return err
	}

	f.study.Cores, f.study.Generations = runtime.GOMAXPROCS(0), float64(f.advances)
	if f.study.Threads == nil {
		for threads := 1; threads*slices.Max(f.study.Ranks) < f.study.Cores; threads *= 2 {
			f.study.Threads = append(f.study.Threads, threads)
		}
		f.study.Threads = append(f.study.Threads, max(f.study.Cores/slices.Max(f.study.Ranks), 1))
		f.study.Threads = slices.Compact(slices.Sorted(slices.Values(f.study.Threads)))
	}
	f.runner.Flags = []string{fmt.Sprint("-n=", f.advances)}
	f.command.Flags().Visit(func(flag *pflag.Flag) {
		if slices.Contains([]string{"random", "seed", "size", "invert", "memory"}, flag.Name) {
			f.runner.Flags = append(f.runner.Flags, fmt.Sprintf("--%s=%s", flag.Name, flag.Value))
		}
	})
	f.runner.Pattern = arguments
	f.runner.Program, err = os.Executable()
	f.study.Run = f.runner.Run
	return err
}

// chooseRules puts each rule on the board that a run would give it.
func (f *speedupFlags) chooseRules(c *console, arguments []string) error {
	rules := make([]rule.Rule, max(len(f.rules), 1))
	for i, text := range f.rules {
		var err error
		if rules[i], err = rule.Parse(text); err != nil {
			return usageError{err}
		}
	}
	for _, r := range rules {
		s := *f.source
		if s.Rule = r; len(arguments) == 0 && !s.namesGrid() {
			s.Grid = rule.Torus(16384, 16384)
		}
		if err := s.check(arguments); err != nil {
			return err
		}
		s.density = 0 // only the board is wanted, and an empty soup is quick
		w, err := s.open(c, arguments)
		if err != nil {
			return err
		}
		w.Close()
		if _, finite := format.Board(w.Rule.Grid()); !finite {
			return usagef("a speed-up study needs a finite board: give --torus WxH or --box WxH")
		}
		if r = rule.MustParse(w.Rule.String()); !slices.Contains(f.study.Rules, r) {
			f.study.Rules = append(f.study.Rules, r)
		}
	}
	return nil
}
