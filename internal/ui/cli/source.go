package cli

import (
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/engine/gpu"
	"github.com/life/life/internal/input"
	"github.com/life/life/internal/ui/setup"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

// A source is the flags that say which pattern to run, on what board and with what means.
type source struct {
	setup.Choices
	command  *cobra.Command
	boards   []setup.Board // all that --torus and --box named; the last is in the options
	markings bool
	device   gpu.Choice
}

const aboutPatterns = `PATTERN is a file, - for standard input, a built-in name (see 'life patterns'), an apgcode,
soup:SYMMETRY:ID, or RLE or a matrix typed in place: 'bo$2bo$3o!' or '[[0,1],[1,1]]'.`

// bareSource returns a source that has no flags yet.
func bareSource(command *cobra.Command) *source {
	return &source{Choices: setup.Choices{Given: command.Flags().Changed, Stdin: os.Stdin}, command: command}
}

// newSource gives a command the flags for the grid and for reading.
func newSource(command *cobra.Command) *source {
	s := bareSource(command)
	board := func(name, usage string, grid func(width, height int64) rule.Grid) {
		addFlag(command, &s.boards, func(text string) ([]setup.Board, error) {
			choice, err := setup.ParseBoard(grid)(text)
			s.Grid, s.Fit = choice.Grid, choice.Fit
			return append(s.boards, choice), err
		}, name, "", usage)
	}
	board("torus", "a board of `WxH` cells whose edges wrap; 'fit' for the pattern's own size", rule.Torus)
	board("box", "a board of `WxH` cells with dead edges; or 'fit'", rule.Box)
	command.Flags().BoolVar(&s.Plane, "plane", false, "no edges, whatever the file says")
	command.Flags().BoolVar(&s.Invert, "invert", false, "in an image that is read, light is alive")
	command.Flags().BoolVar(&s.markings, "markings", true, "keep all states of a History or Super rule; =false runs the live cells alone")
	command.Flags().StringArrayVar(&s.Folders, "rules", nil, "look for rule files in `FOLDER`; may be repeated")
	command.ValidArgsFunction = completePatterns
	return s
}

func (s *source) addSoupFlags() {
	addFlag(s.command, &s.Density, setup.ParseDensity, "random", "", "start from a soup of this `DENSITY`, from 0 to 1")
	addFlag(s.command, &s.Seed, setup.ParseSeed, "seed", "1", "the `NUMBER` that picks the soup")
	addFlag(s.command, &s.Size, setup.SizeUpTo[int64](setup.MaxSide), "size", "", "the soup's `WxH` (default: the whole board)")
}

func (s *source) addMemoryFlag() {
	limit := func(text string) (int64, error) {
		debug.SetGCPercent(40) // garbage on Go's heap is outside the budget
		return setup.ParseMemory(text)
	}
	addFlag(s.command, &s.Memory, limit, "memory", "", "the most memory to use, a `SIZE` such as 4GiB (default: half of what there is)")
}

func (s *source) addEngineFlags() {
	addChoice(s.command, &s.Engine, append(s.Engines(), gpu.Name), "engine", "the `ENGINE`")
	addDeviceFlag(s.command, &s.device.Number)
	addFlag(s.command, &s.Threads, setup.Between(1, maxWorkers), "threads", "", "the number of threads, `T` (default: one for each core)")
	s.addMemoryFlag()
}

func completePatterns(_ *cobra.Command, _ []string, start string) (names []string, _ cobra.ShellCompDirective) {
	for _, c := range input.Classics() {
		if start != "" && strings.HasPrefix(c.Name, start) {
			names = append(names, c.Name)
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}

// exclusive refuses more than one of some flags.
func exclusive(command *cobra.Command, flags ...string) error {
	return asUsage(setup.Exclusive(command.Flags().Changed, flags...))
}

// check finds flags that contradict each other, or the arguments.
func (s *source) check(arguments []string) error {
	if err := exclusive(s.command, "torus", "box", "plane"); err != nil {
		return err
	}
	if s.Engine == gpu.Name {
		s.Kinds = []engine.Kind{gpu.On(s.device).Kind()}
	} else if s.device.Number != nil {
		return usagef("--device chooses where --engine gpu runs; add that")
	}
	return s.checkPattern(arguments)
}

// checkPattern is check for one choice of board.
func (s *source) checkPattern(arguments []string) error {
	s.DropMarkings = !s.markings
	return asUsage(s.Check(arguments))
}

// open is [setup.Choices.Open], and tells of what was odd.
func (s *source) open(c *console, arguments []string) (*world.World, error) {
	w, err := s.Open(arguments)
	if err == nil {
		c.warnOfAll(w.Warnings)
	}
	return w, err
}

// atMostOne accepts one argument or none.
func atMostOne(command *cobra.Command, arguments []string) error {
	if len(arguments) > 1 {
		return fmt.Errorf("%s takes one input, but got %q and %q", command.CommandPath(), arguments[0], arguments[1])
	}
	return nil
}

// addRuleFlag gives the command --rule, which is taken before the command runs.
func (s *source) addRuleFlag() {
	text := s.command.Flags().String("rule", "", "a `RULE` in place of the file's: B36/S23, 345/2/4, WireWorld, B3/S23:K100*,80, or FILE.rule")
	s.command.PreRunE = func(_ *cobra.Command, arguments []string) error {
		if !s.Given("rule") {
			return nil
		}
		return withAdvice(s.SetRule(*text, arguments))
	}
}
