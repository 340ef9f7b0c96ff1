package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"

	"github.com/spf13/pflag"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/automaton/rulefile"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/input"
	"github.com/life/life/internal/study/speedup"
	"github.com/life/life/rule"
)

// prepare checks all that can be checked, and fills in the study.
func (f *speedupFlags) prepare(c *console, arguments []string, localCores int) (err error) {
	for _, name := range f.outputs {
		if err := speedup.Check(name); errors.Is(err, speedup.ErrName) {
			return usagef("cannot tell what to write to %s: %w", name, err)
		} else if err != nil {
			return err
		}
	}
	if err := f.chooseRanks(c); err != nil {
		return err
	}
	f.chooseThreads(localCores)
	if len(arguments) == 0 && !f.given("random") {
		_ = f.command.Flags().Set("random", "0.37") // it is a density
	}
	if err := f.chooseRules(c, arguments); err != nil {
		return err
	}
	f.command.Flags().Visit(func(flag *pflag.Flag) {
		if slices.Contains([]string{"random", "seed", "size", "invert", "markings", "memory"}, flag.Name) {
			f.runner.Flags = append(f.runner.Flags, fmt.Sprintf("--%s=%s", flag.Name, flag.Value))
		}
	})
	for _, folder := range f.folders {
		f.runner.Flags = append(f.runner.Flags, "--rules="+folder)
	}
	f.runner.Pattern = arguments
	f.runner.Program, err = os.Executable()
	f.study.Run = f.runner.Run
	return err
}

// chooseRanks gives each process grid to its number of ranks. Without --ranks, the grids say which to try.
func (f *speedupFlags) chooseRanks(c *console) error {
	f.runner.ProcessGrids = map[int][2]int{}
	for _, grid := range f.processGrids {
		ranks := grid[0] * grid[1]
		switch other, taken := f.runner.ProcessGrids[ranks]; {
		case taken && other != grid:
			return usagef("the process grids %dx%d and %dx%d are both for %d ranks; give each a study of its own", other[0], other[1], grid[0], grid[1], ranks)
		case slices.Contains(f.study.Ranks, ranks):
		case f.given("ranks") || ranks > maxWorkers:
			return usagef("a process grid of %dx%d needs %d ranks, which --ranks does not list", grid[0], grid[1], ranks)
		default:
			f.study.Ranks = append(f.study.Ranks, ranks)
		}
		f.runner.ProcessGrids[ranks] = grid
	}
	slices.Sort(f.study.Ranks)
	if slices.Max(f.study.Ranks) == 1 {
		if f.given("halo") {
			c.warn("--halo does nothing on one rank; add --ranks 1,2")
		}
		return nil
	}
	program := append(f.runner.Launcher, "")[0]
	if _, err := exec.LookPath(program); err != nil {
		return fmt.Errorf("--ranks needs an MPI launcher, and there is no program %q; install Open MPI or MPICH, or name one with --launcher", program)
	}
	return nil
}

// chooseThreads doubles them, unless they are given, until the most ranks fill the cores, or one rank this machine.
func (f *speedupFlags) chooseThreads(localCores int) {
	f.study.Cores = cmp.Or(f.study.Cores, localCores)
	if f.study.Threads != nil {
		return
	}
	most := max(min(f.study.Cores/slices.Max(f.study.Ranks), localCores), 1)
	for threads := 1; threads < most; threads *= 2 {
		f.study.Threads = append(f.study.Threads, threads)
	}
	f.study.Threads = append(f.study.Threads, most)
}

// chooseRules puts each rule on each board.
func (f *speedupFlags) chooseRules(c *console, arguments []string) error {
	f.runner.RuleFiles = map[automaton.Automaton]string{}
	rules := make([]source, max(len(f.rules), 1))
	for i := range rules {
		rules[i] = *f.source
	}
	for i, text := range f.rules {
		if err := rules[i].setRule(text, arguments); err != nil {
			return usageError{err}
		}
		if name, _, _ := input.CutPath(text); rulefile.IsPath(name) {
			f.runner.RuleFiles[automaton.Of(rules[i].Rule)] = name
		}
	}
	boards := f.boards
	if boards == nil {
		boards = []boardChoice{{}}
	}
	for _, board := range boards {
		for _, s := range rules {
			s.Grid, s.Fit = board.grid, board.fit
			placed, err := s.ruleOnBoard(c, arguments)
			if err != nil {
				return err
			}
			if !slices.Contains(f.study.Rules, placed) {
				f.study.Rules = append(f.study.Rules, placed)
			}
		}
	}
	return nil
}

// ruleOnBoard returns the rule and the finite board that a run would have. It uses the source up.
func (s *source) ruleOnBoard(c *console, arguments []string) (rule.Rule, error) {
	if len(arguments) == 0 && !s.namesGrid() {
		s.Grid = rule.Torus(16384, 16384)
	}
	if err := s.checkPattern(arguments); err != nil {
		return rule.Rule{}, err
	}
	s.density = 0 // only the board is wanted, and an empty soup is quick
	w, err := s.open(c, arguments)
	if err != nil {
		return rule.Rule{}, err
	}
	w.Close()
	if !field.Finite(w.Rule.Grid()) {
		return rule.Rule{}, usagef("a speed-up study needs a finite board: give --torus WxH or --box WxH")
	}
	if w.Rule.Source() != "" {
		return w.Rule, nil
	}
	return rule.MustParse(w.Rule.String()), nil
}
