package cli

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"sync/atomic"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"github.com/life/life/internal/engine/cluster"
	"github.com/life/life/internal/study/speedup"
)

type speedupFlags struct {
	*source
	study        speedup.Study
	runner       speedup.Runner
	rules        []string
	processGrids [][2]int
	outputs      []string
}

func (p *program) speedupCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "speedup [PATTERN]",
		Short: "Measure the speed-up over threads, MPI ranks, rules and sizes",
		Long: `Time the same run on the dense engine for each combination of board, rule, ranks and threads, and check that
all give the same cells. The times are medians, and cover stepping alone. --torus and --box may be repeated.

` + aboutPatterns + `
With no pattern it runs a soup, and with no board either, on a 16384x16384 torus.

The name given to -o says what is written:
  .html       the whole report, as one page
  .md         the same in Markdown, with each chart as a PNG in the folder NAME-charts
  .svg .png   all the charts on one sheet
  .csv        one row for each combination`,
		Example: `  life speedup -o report.html
  life speedup --torus 4096x4096 --torus 16384x16384 --threads 1,2 --ranks 1,2 -o report.md
  life speedup --torus 8192x2048 --weak --rule Life --rule HighLife -o weak.png -o weak.csv`,
		Args: atMostOne,
	}
	f, flags := new(speedupFlags), command.Flags()
	addFlag(command, &f.study.Generations, between[int64](1, math.MaxInt64), "generations,n", "", "time `N` generations (default: enough to time well)")
	addFlag(command, &f.study.Threads, parseList, "threads", "", "a `LIST` of threads for each rank, such as 1,2,4 (default: up to the cores)")
	addFlag(command, &f.study.Ranks, parseList, "ranks", "1", "a `LIST` of numbers of MPI ranks")
	flags.StringArrayVar(&f.rules, "rule", nil, "a `RULE` to time; may be repeated")
	flags.BoolVar(&f.study.Weak, "weak", false, "weak scaling: the board's height grows with the workers")
	addFlag(command, &f.study.Repeat, between(1, 1000), "repeat", "3", "take the median of `R` runs")
	addFlag(command, &f.runner.Launcher, parseCommand, "launcher", "mpirun --bind-to none", "the `COMMAND` that starts ranks; -n N and life's own command are added")
	addFlag(command, &f.study.Cores, between(1, maxWorkers*maxWorkers), "cores", "", "the `NUMBER` of cores on all the launcher's hosts (default: this machine's)")
	addFlag(command, &f.processGrids, func(text string) ([][2]int, error) {
		grid, err := sizeUpTo(maxWorkers)(text)
		return append(f.processGrids, grid), err
	}, "process-grid", "", "the columns and rows, `CxR`, of the runs with that many ranks; may be repeated")
	addFlag(command, &f.runner.Halo, between(1, cluster.MaxHalo), "halo", "", "ranks exchange halos `K` cells deep every K generations")
	flags.StringArrayVarP(&f.outputs, "output", "o", nil, "write `FILE`; may be repeated")
	f.source = newSource(command)
	f.addSoupFlags()
	f.addMemoryFlag()
	markRepeatable(command, "torus", "box", "process-grid")
	command.RunE = func(_ *cobra.Command, arguments []string) error {
		if err := p.alone(command); err != nil {
			return err
		}
		return p.speedup(f, arguments)
	}
	return command
}

func parseCommand(text string) ([]string, error) {
	words, err := shellquote.Split(text)
	if err != nil {
		return nil, errors.New("a quote or a backslash is left open")
	}
	return words, nil
}

func (p *program) speedup(f *speedupFlags, arguments []string) error {
	setting := speedup.Here()
	setting.Command, setting.Launcher, setting.Version = "life "+shellquote.Join(p.arguments...), shellquote.Join(f.runner.Launcher...), version()
	if len(arguments) == 1 && arguments[0] == "-" { // every run must read it anew
		copied, err := spool(os.Stdin)
		if err != nil {
			return err
		}
		defer os.Remove(copied)
		arguments[0] = copied
	}
	if err := f.prepare(&p.console, arguments, setting.Cores); err != nil {
		return err
	}
	report, stopped := p.measure(f.study)
	if report == nil {
		return stopped
	}
	report.Setting = setting
	failures := slices.Concat([]error{stopped}, report.SaveAll(f.outputs), []error{report.WriteTables(stdout{})})
	p.warnOfAll(report.Warnings())
	return errors.Join(failures...)
}

// measure does a study, and shows its progress.
func (p *program) measure(study speedup.Study) (*speedup.Report, error) {
	var done, total atomic.Int64
	defer p.showProgress(func() (float64, string) {
		if total.Load() == 0 {
			return 0, "choosing the number of generations"
		}
		return float64(done.Load()) / float64(total.Load()), fmt.Sprintf("run %d of %d", done.Load()+1, total.Load())
	})()
	return study.Measure(p.signals.context(), func(runs, all int) {
		done.Store(int64(runs))
		total.Store(int64(all))
	})
}

func spool(r io.Reader) (name string, err error) {
	file, err := os.CreateTemp("", "life-")
	if err != nil {
		return "", err
	}
	_, err = io.Copy(file, r)
	return file.Name(), errors.Join(err, file.Close())
}
