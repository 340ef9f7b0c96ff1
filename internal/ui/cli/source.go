package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/life/life/fault"
	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/engine/gpu"
	"github.com/life/life/internal/input"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

// A source is the flags that say which pattern to run, on what board and with what means.
type source struct {
	world.Options
	command  *cobra.Command
	boards   []boardChoice // all that --torus and --box named; the last is in the options
	plane    bool
	invert   bool
	markings bool
	folders  []string // of rule files
	ruleName string   // of a --rule that waits for the pattern
	device   gpu.Choice
	density  float64
	seed     uint64
	size     [2]int64
}

// A boardChoice is a grid, or how to make one that fits the pattern.
type boardChoice struct {
	grid rule.Grid
	fit  func(width, height int64) rule.Grid
}

const maxSide = 1e15

// parseBoard returns a parser of a size, or "fit", for one kind of grid.
func parseBoard(grid func(width, height int64) rule.Grid) func(string) (boardChoice, error) {
	return func(text string) (boardChoice, error) {
		if strings.EqualFold(text, "fit") {
			return boardChoice{fit: grid}, nil
		}
		size, err := sizeUpTo[int64](maxSide)(text)
		return boardChoice{grid: grid(size[0], size[1])}, err
	}
}

const aboutPatterns = `PATTERN is a file, - for standard input, a built-in name (see 'life patterns'), an apgcode,
soup:SYMMETRY:ID, or RLE or a matrix typed in place: 'bo$2bo$3o!' or '[[0,1],[1,1]]'.`

// newSource gives a command the flags for the grid and for reading.
func newSource(command *cobra.Command) *source {
	s := &source{command: command}
	board := func(name, usage string, grid func(width, height int64) rule.Grid) {
		addFlag(command, &s.boards, func(text string) ([]boardChoice, error) {
			choice, err := parseBoard(grid)(text)
			s.Grid, s.Fit = choice.grid, choice.fit
			return append(s.boards, choice), err
		}, name, "", usage)
	}
	board("torus", "a board of `WxH` cells whose edges wrap; 'fit' for the pattern's own size", rule.Torus)
	board("box", "a board of `WxH` cells with dead edges; or 'fit'", rule.Box)
	command.Flags().BoolVar(&s.plane, "plane", false, "no edges, whatever the file says")
	command.Flags().BoolVar(&s.invert, "invert", false, "in an image that is read, light is alive")
	command.Flags().BoolVar(&s.markings, "markings", true, "keep all states of a History or Super rule; =false runs the live cells alone")
	command.Flags().StringArrayVar(&s.folders, "rules", nil, "look for rule files in `FOLDER`; may be repeated")
	command.ValidArgsFunction = completePatterns
	return s
}

func (s *source) addSoupFlags() {
	addFlag(s.command, &s.density, parseDensity, "random", "", "start from a soup of this `DENSITY`, from 0 to 1")
	addFlag(s.command, &s.seed, parseSeed, "seed", "1", "the `NUMBER` that picks the soup")
	addFlag(s.command, &s.size, sizeUpTo[int64](maxSide), "size", "", "the soup's `WxH` (default: the whole board)")
}

func (s *source) addMemoryFlag() {
	limit := func(text string) (int64, error) {
		debug.SetGCPercent(40) // garbage on Go's heap is outside the budget
		return parseMemory(text)
	}
	addFlag(s.command, &s.Memory, limit, "memory", "", "the most memory to use, a `SIZE` such as 4GiB (default: half of what there is)")
}

func (s *source) addEngineFlags() {
	addChoice(s.command, &s.Engine, append(s.Engines(), gpu.Name), "engine", "the `ENGINE`")
	addDeviceFlag(s.command, &s.device.Number)
	addFlag(s.command, &s.Threads, between(1, maxWorkers), "threads", "", "the number of threads, `T` (default: one for each core)")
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

func (s *source) given(flag string) bool { return s.command.Flags().Changed(flag) }

// exclusive refuses more than one of some flags.
func exclusive(command *cobra.Command, flags ...string) error {
	var given []string
	for _, flag := range flags {
		if command.Flags().Changed(flag) {
			given = append(given, flag)
		}
	}
	if len(given) > 1 {
		return usagef("--%s and --%s cannot be used together", given[0], given[1])
	}
	return nil
}

func (s *source) namesGrid() bool {
	return s.plane || s.Fit != nil || s.Grid != rule.Grid{} || s.Rule.Grid() != rule.Grid{}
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
	for _, folder := range s.folders {
		if info, err := os.Stat(folder); err != nil || !info.IsDir() {
			return usagef("--rules takes a folder, and %q is none; --rule takes one rule file", folder)
		}
	}
	if s.plane {
		s.Grid = rule.Plane()
	}
	s.DropMarkings = !s.markings
	none, suffix := rule.Grid{}, s.Rule.Grid()
	switch soup := s.given("random"); {
	case suffix != none && (s.Fit != nil || s.Grid != none && s.Grid != suffix):
		return usagef("the rule names the grid %s, and a flag names another", suffix.String()[1:])
	case soup && len(arguments) > 0:
		return usagef("give either the pattern %s or --random, not both", arguments[0])
	case soup && !s.given("size") && (s.plane || s.Fit != nil || !s.namesGrid()):
		return usagef("--random needs a board to fill (--torus WxH or --box WxH), or a --size WxH")
	case !soup && (s.given("seed") || s.given("size")):
		return usagef("--seed and --size describe a soup; add --random 0.37")
	case !soup && len(arguments) == 0:
		return usageError{errNoPattern}
	}
	return nil
}

var errNoPattern = errors.New("name a pattern (a file, - for standard input, or a built-in such as glider), or give --random 0.37")

func (s *source) readOptions() input.Options {
	return input.Options{Invert: s.invert, Stdin: os.Stdin, Rules: s.folders, Memory: s.Memory}
}

// document reads the header of a pattern. The first settles the rule in the options.
func (s *source) document(name string) (*input.Document, error) {
	d, err := input.Open(name, s.readOptions())
	if err != nil {
		return nil, err
	}
	if err := s.findRuleFor(d); err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

// open reads the pattern that the arguments name, or else makes the soup, and puts it in a world.
func (s *source) open(c *console, arguments []string) (*world.World, error) {
	pattern := state.Soup(s.density, s.seed, s.size[0], s.size[1])
	if len(arguments) > 0 {
		document, err := s.document(arguments[0])
		if err != nil {
			return nil, err
		}
		defer document.Close()
		pattern = document.Source
	}
	if s.Memory > 0 && cmp.Or(s.Rule, pattern.Rule).Source() != "" { // to read a table can take all of the limit
		debug.FreeOSMemory()
	}
	w, err := world.New(pattern, s.Options)
	if _, misfit := errors.AsType[*fault.Misfit](err); misfit && !s.namesGrid() {
		return nil, fmt.Errorf("%w, with --torus, --box or --plane", err)
	} else if err != nil {
		return nil, err
	}
	c.warnOfAll(w.Warnings)
	return w, nil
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
		if !s.given("rule") {
			return nil
		}
		return withAdvice(s.setRule(*text, arguments))
	}
}

// setRule puts the rule that the user has named in the options. But a name may be that of a rule which comes with the
// pattern, so with one among the arguments they get only its grid, until the pattern is opened.
func (s *source) setRule(text string, arguments []string) (err error) {
	var isPending bool
	s.Rule, isPending, err = s.readOptions().UserRule(text, len(arguments) > 0)
	if isPending {
		s.ruleName = text
	}
	return err
}

// findRuleFor settles a --rule that has waited for the pattern.
func (s *source) findRuleFor(d *input.Document) (err error) {
	if s.ruleName == "" {
		return nil
	}
	s.Rule, err = d.FindRule(s.ruleName)
	s.ruleName = ""
	if _, inFile := errors.AsType[*fault.File](err); err != nil && !inFile {
		return usageError{err}
	}
	return err
}
