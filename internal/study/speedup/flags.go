package speedup

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/automaton/rulefile"
	"github.com/life/life/internal/engine/gpu"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/input"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

// Flags are what the user asks of a study. A zero value leaves the choice to the study, unless its comment says otherwise.
type Flags struct {
	Programs []string // commands, with placeholders
	Engines  []string
	Device   *int // for the runs on a GPU; nil leaves the choice to `life run`

	Pattern  []string // its name, or nothing for a soup
	Rules    []string // as they were typed
	RunFlags []string // for each `life run`: how to make or read the pattern
	Memory   int64    // the limit for reading a program's files

	Ranks, Threads []int // in rising order
	Generations    int64
	Weak           bool          // the board's height grows with the workers
	Repeat         int           // at least 1
	Timeout        time.Duration // for each run

	Launcher     string // a command; it is needed for more than one rank
	Cores        int    // that the ranks have in all
	ProcessGrids [][2]int
	Halo         int

	Outputs          []string
	Command, Version string // for the report: the command line, and the version of life
	Warn             func(message string)
}

// A Source opens the pattern that a study starts from. Its methods take the pattern's name, or nothing for a soup.
type Source interface {
	// Boards returns a rule as it was typed, or for nil the pattern's own, on each board that the user has named.
	// A soup with no board gets the usual one.
	Boards(pattern []string, ruleText *string, usual rule.Grid) ([]rule.Rule, error)
	// Start returns the pattern under a rule, on that rule's board.
	Start(pattern []string, r rule.Rule) (*world.World, error)
}

// A UsageError is a mistake in the flags.
type UsageError struct{ error }

func usagef(format string, arguments ...any) error {
	return UsageError{fmt.Errorf(format, arguments...)}
}

// Prepare checks all that can be checked before a run, and returns the study, which must be closed.
// A pattern called "-" is read from stdin.
func (f Flags) Prepare(source Source, stdin io.Reader) (*Study, error) {
	s := &Study{Flags: f}
	r := &runner{processGrids: map[int][2]int{}, ruleFiles: map[automaton.Automaton]string{}}
	for _, step := range []func() error{s.checkOutputs, s.chooseSubjects, func() error { return s.chooseRanks(r.processGrids) }} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	s.chooseThreads()
	var err error
	if r.launcher, err = s.findLauncher(); err != nil {
		return nil, err
	}
	if r.life, err = os.Executable(); err != nil {
		return nil, err
	}
	s.files = newFiles(func(r rule.Rule) (*world.World, error) { return source.Start(s.Pattern, r) }, s.Memory, s.usesMPI())
	if err := s.chooseRules(source, stdin, r.ruleFiles); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	s.cautionOfPlaceholders()
	s.setting = here(r.launcher)
	r.Flags, r.files, s.run = s.Flags, s.files, r.run
	return s, nil
}

func (f Flags) usesMPI() bool { return slices.Max(f.Ranks) > 1 }

func (s *Study) checkOutputs() error {
	for _, name := range s.Outputs {
		if saverFor(name) == nil {
			return usagef("cannot tell what to write to %s: its name must end in .html, .md, .csv, .svg or .png", name)
		}
		if err := checkWritable(name); err != nil {
			return err
		}
	}
	return nil
}

// chooseSubjects lists the programs and the engines. If no engine is named, life is timed on its usual one.
func (s *Study) chooseSubjects() error {
	add := func(added *subject) {
		if !slices.ContainsFunc(s.subjects, func(other *subject) bool { return other.name == added.name }) {
			s.subjects = append(s.subjects, added)
		}
	}
	for _, text := range s.Programs {
		p, err := parseProgram(text)
		if err != nil {
			return usagef("--program %q: %w", text, err)
		}
		if err := p.find(); err != nil {
			return err
		}
		add(programSubject(p))
	}
	for _, name := range s.Engines {
		engine := strings.ToLower(strings.TrimSpace(name))
		if !slices.Contains(Engines(), engine) {
			return usagef("there is no engine %q; the engines are %s", name, strings.Join(Engines(), ", "))
		}
		add(engineSubject(engine))
	}
	if len(s.Engines) == 0 {
		yardstick := life()
		yardstick.isYardstick = len(s.Programs) > 0
		add(yardstick)
	}
	if s.Device != nil && !slices.ContainsFunc(s.subjects, func(subject *subject) bool { return subject.engine == gpu.Name }) {
		return usagef("--device is for the runs of --engine gpu, and there are none")
	}
	tellApart(s.subjects)
	return nil
}

// chooseRanks gives each process grid to its number of ranks. Without --ranks, the grids say which to try.
func (s *Study) chooseRanks(grids map[int][2]int) error {
	const mostRanks = 1 << 12
	areGiven := s.Ranks != nil
	if !areGiven {
		s.Ranks = []int{1}
	}
	for _, grid := range s.ProcessGrids {
		ranks := grid[0] * grid[1]
		switch other, taken := grids[ranks]; {
		case taken && other != grid:
			return usagef("the process grids %dx%d and %dx%d are both for %d ranks; give each a study of its own", other[0], other[1], grid[0], grid[1], ranks)
		case slices.Contains(s.Ranks, ranks):
		case areGiven || ranks > mostRanks:
			return usagef("a process grid of %dx%d needs %d ranks, which --ranks does not list", grid[0], grid[1], ranks)
		default:
			s.Ranks = append(s.Ranks, ranks)
		}
		grids[ranks] = grid
	}
	slices.Sort(s.Ranks)
	for _, subject := range s.subjects {
		if p := subject.program; p != nil && p.startsRanks() && !p.has("ranks") {
			return usagef("--program %q starts its own ranks, so it needs {ranks}; or leave that to --launcher", p.text)
		}
	}
	if !s.usesMPI() {
		if s.Halo > 0 {
			s.Warn("--halo does nothing on one rank; add --ranks 1,2")
		}
		return nil
	}
	for _, subject := range s.subjects {
		if !subject.usesRanks() {
			s.caution("%s cannot be spread over MPI ranks, and is timed on one", subject.label)
		}
	}
	return nil
}

// chooseThreads doubles them, unless they are given, until the most ranks fill the cores, or one rank this machine.
func (s *Study) chooseThreads() {
	localCores := runtime.GOMAXPROCS(0)
	s.Cores = cmp.Or(s.Cores, localCores)
	if s.Threads != nil {
		return
	}
	most := max(min(s.Cores/slices.Max(s.Ranks), localCores), 1)
	for threads := 1; threads < most; threads *= 2 {
		s.Threads = append(s.Threads, threads)
	}
	s.Threads = append(s.Threads, most)
}

// findLauncher returns the words of the launcher, or nil if the study starts no ranks.
func (s *Study) findLauncher() ([]string, error) {
	if !s.usesMPI() {
		return nil, nil
	}
	words, err := splitCommand(s.Launcher)
	if err != nil {
		return nil, usagef("--launcher %q: %w", s.Launcher, err)
	}
	isNeeded := slices.ContainsFunc(s.subjects, func(subject *subject) bool {
		return !subject.isYardstick && (subject.program == nil || !subject.program.startsRanks())
	})
	if _, err := exec.LookPath(words[0]); err != nil && isNeeded {
		return nil, fmt.Errorf("--ranks needs an MPI launcher, and there is no program %q; install Open MPI or MPICH, or name one with --launcher", words[0])
	}
	return words, nil
}

// chooseRules puts each rule on each board, and notes the paths of those that were named by one.
func (s *Study) chooseRules(source Source, stdin io.Reader, paths map[automaton.Automaton]string) error {
	if slices.Equal(s.Pattern, []string{"-"}) {
		path, err := s.files.keep(stdin)
		if err != nil {
			return err
		}
		s.Pattern = []string{path}
	}
	usual := rule.Torus(16384, 16384)
	if len(s.Programs) > 0 { // which may be ten thousand times slower, and may take a word for each cell
		usual = rule.Torus(2048, 2048)
	}
	byRule := make([][]rule.Rule, max(len(s.Rules), 1))
	for i := range byRule {
		var text *string
		if len(s.Rules) > 0 {
			text = &s.Rules[i]
		}
		boards, err := source.Boards(s.Pattern, text, usual)
		if err != nil {
			return err
		}
		byRule[i] = boards
		if text != nil {
			if name, _, _ := input.CutPath(*text); rulefile.IsPath(name) {
				paths[automaton.Of(boards[0])] = name
			}
		}
	}
	for board := range byRule[0] {
		for _, boards := range byRule {
			if err := s.addRule(boards[board]); err != nil {
				return err
			}
		}
	}
	return nil
}

// addRule adds a rule with its board, if the study can be done on that.
func (s *Study) addRule(r rule.Rule) error {
	if !field.Finite(r.Grid()) {
		return usagef("a speed-up study needs a finite board: give --torus WxH or --box WxH")
	}
	if s.Weak && !field.TorusOrBox(r.Grid()) {
		return fmt.Errorf("weak scaling needs a plain torus or a box, not %s", r.Grid().String()[1:])
	}
	for _, p := range s.programs() {
		for _, ending := range slices.Concat(p.program.inputs, p.program.outputs) {
			if err := checkStates(ending, r); err != nil {
				return usagef("--program %q: %w", p.name, err)
			}
		}
	}
	if r.Source() == "" { // in the one spelling that the runs will be given
		r = rule.MustParse(r.String())
	}
	if !slices.Contains(s.rules, r) {
		s.rules = append(s.rules, r)
	}
	return nil
}

// programs returns the subjects that are programs.
func (s *Study) programs() []*subject {
	return slices.DeleteFunc(slices.Clone(s.subjects), func(subject *subject) bool { return subject.program == nil })
}

// cautionOfPlaceholders warns of each program that cannot know what the report says that it ran.
func (s *Study) cautionOfPlaceholders() {
	isAllLife := !slices.ContainsFunc(s.rules, func(r rule.Rule) bool { return automaton.Of(r).String() != rule.Rule{}.String() })
	isAllSquare := !s.Weak && !slices.ContainsFunc(s.rules, func(r rule.Rule) bool {
		w, h := r.Grid().Size()
		return w != h
	})
	for _, subject := range s.programs() {
		p := subject.program
		if subject.takesStart() && subject.showsCells() { // its cells will tell
			continue
		}
		knowsBoard := subject.takesStart() || p.has("width") && p.has("height") || isAllSquare && (p.has("width") || p.has("height"))
		if !knowsBoard {
			s.caution("%s is not told the board by {width} and {height}, so its cells a second may be wrong", subject.label)
		}
		if !isAllLife && !p.has("rule") {
			s.caution("%s is not told the rule by {rule}, so it may run another", subject.label)
		}
	}
}
