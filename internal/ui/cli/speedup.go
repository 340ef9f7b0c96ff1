package cli

import (
	"errors"
	"math"
	"os"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"github.com/life/life/internal/engine/cluster"
	"github.com/life/life/internal/study/speedup"
	"github.com/life/life/internal/ui/setup"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

func (p *program) speedupCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "speedup [PATTERN]",
		Short: "Measure the speed-up of life, or of your own program, over threads and MPI ranks",
		Long: `Time the same run for each combination of board, rule, ranks and threads, and check that all give the same cells.
The times are medians, and cover stepping alone. --torus and --box may be repeated.

--program times your own command, with life as a yardstick. No shell runs it. It gets OMP_NUM_THREADS, and these:
  {width} {height} {generations} {rule} {threads} {ranks}   what to run; with 0 generations its start-up is timed
  {input.pbm} {output.pbm}   the start, and where to put the last generation, which is checked; or other formats

` + aboutPatterns + `
With no pattern it runs a soup, and with no board either, on a 16384x16384 torus, or 2048x2048 for a program.`,
		Example: `  life speedup -o report.html
  life speedup --program './gol {width} {height} {generations}' --ranks 1,2,4 -o report.html
  life speedup --torus 8192x2048 --weak --rule Life --rule HighLife -o weak.png -o weak.csv`,
		Args: atMostOne,
	}
	f, flags := new(speedup.Flags), command.Flags()
	flags.StringArrayVar(&f.Programs, "program", nil, "a `COMMAND` to time; may be repeated")
	flags.StringArrayVar(&f.Engines, "engine", nil, "an `ENGINE` to time: "+strings.Join(speedup.Engines(), ", ")+"; may be repeated (default dense)")
	addDeviceFlag(command, &f.Device)
	addFlag(command, &f.Generations, setup.Between[int64](1, math.MaxInt64), "generations,n", "", "time `N` generations (default: enough to time well)")
	addFlag(command, &f.Threads, parseList, "threads", "", "a `LIST` of threads for each rank, such as 1,2,4 (default: up to the cores)")
	addFlag(command, &f.Ranks, parseList, "ranks", "", "a `LIST` of numbers of MPI ranks (default 1)")
	flags.StringArrayVar(&f.Rules, "rule", nil, "a `RULE` to time; may be repeated")
	flags.BoolVar(&f.Weak, "weak", false, "weak scaling: the board's height grows with the workers")
	addFlag(command, &f.Repeat, setup.Between(1, 1000), "repeat", "3", "take the median of `R` runs")
	addFlag(command, &f.Timeout, parseInterval, "timeout", "", "the most `TIME` for one run (default: for a program, well above what its shorter runs predict)")
	flags.StringVar(&f.Launcher, "launcher", "mpirun --bind-to none", "the `COMMAND` that starts ranks; -n N and the run's own command are added")
	addFlag(command, &f.Cores, setup.Between(1, maxWorkers*maxWorkers), "cores", "", "the `NUMBER` of cores on all the launcher's hosts (default: this machine's)")
	addFlag(command, &f.ProcessGrids, func(text string) ([][2]int, error) {
		grid, err := setup.SizeUpTo(maxWorkers)(text)
		return append(f.ProcessGrids, grid), err
	}, "process-grid", "", "the columns and rows, `CxR`, of life's runs with that many ranks; may be repeated")
	addFlag(command, &f.Halo, setup.Between(1, cluster.MaxHalo), "halo", "", "life's ranks exchange halos `K` cells deep every K generations")
	flags.StringArrayVarP(&f.Outputs, "output", "o", nil, "write `FILE`: the report (.html, .md), its charts (.svg, .png) or its rows (.csv); may be repeated")
	s := studySource{newSource(command), &p.console}
	s.addSoupFlags()
	s.addMemoryFlag()
	markRepeatable(command, "torus", "box", "process-grid")
	command.RunE = func(_ *cobra.Command, arguments []string) error { return p.speedup(f, s, arguments) }
	return command
}

func (p *program) speedup(f *speedup.Flags, s studySource, arguments []string) error {
	if err := p.alone(s.command); err != nil {
		return err
	}
	if len(arguments) == 0 && !s.Given("random") {
		_ = s.command.Flags().Set("random", "0.37") // it is a density
	}
	f.Pattern, f.RunFlags, f.Memory, f.Warn = arguments, s.runFlags(), s.Memory, p.warn
	f.Command, f.Version = "life "+shellquote.Join(p.arguments...), version()
	study, err := f.Prepare(s, os.Stdin)
	if _, isUsage := errors.AsType[speedup.UsageError](err); isUsage {
		return usageError{err}
	} else if err != nil {
		return err
	}
	defer study.Close()
	stop := p.showProgress(study.Progress.Poll)
	report, stopped := study.Measure(p.signals.context())
	stop()
	if report == nil {
		return stopped
	}
	err = errors.Join(stopped, report.Save(), report.WriteText(stdout{}))
	p.warnOfAll(report.Warnings())
	return err
}

// A studySource is the flags of a source as a [speedup.Source].
type studySource struct {
	*source
	console *console
}

// runFlags returns the flags with which `life run` makes or reads the same pattern.
func (s studySource) runFlags() (flags []string) {
	for _, name := range []string{"random", "seed", "size", "invert", "markings", "memory"} {
		if s.Given(name) {
			flags = append(flags, "--"+name+"="+s.command.Flag(name).Value.String())
		}
	}
	for _, folder := range s.Folders {
		flags = append(flags, "--rules="+folder)
	}
	return flags
}

func (s studySource) Boards(pattern []string, ruleText *string, usual rule.Grid) (rules []rule.Rule, err error) {
	for i := range max(len(s.boards), 1) {
		one := *s.source
		one.Density = 0 // only the board is wanted, and an empty soup is quick
		if s.boards != nil {
			one.Grid, one.Fit = s.boards[i].Grid, s.boards[i].Fit
		}
		if ruleText != nil {
			if err := one.SetRule(*ruleText, pattern); err != nil {
				return nil, usageError{err}
			}
		}
		if len(pattern) == 0 && !one.NamesGrid() {
			one.Grid = usual
		}
		if err := one.checkPattern(pattern); err != nil {
			return nil, err
		}
		w, err := one.open(s.console, pattern)
		if err != nil {
			return nil, err
		}
		w.Close()
		rules = append(rules, w.Rule)
	}
	return rules, nil
}

func (s studySource) Start(pattern []string, r rule.Rule) (*world.World, error) {
	one := *s.source
	one.Rule, one.Grid, one.Fit, one.DropMarkings = r, r.Grid(), nil, !s.markings
	return one.open(s.console, pattern)
}
