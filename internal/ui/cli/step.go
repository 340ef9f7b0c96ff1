package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/life/life/board"
	"github.com/life/life/fault"
	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/automaton/rulefile"
	"github.com/life/life/internal/input"
	"github.com/life/life/internal/lesson"
	"github.com/life/life/rule"
)

type stepFlags struct {
	lesson.Exercise
	explain bool
	answer  string
}

func (p *program) stepCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "step [BOARD]",
		Short: "Compute the next state of a 0/1 matrix, in place",
		Long: `Compute the next state of a matrix of 0 and 1, in place.

BOARD is a file, the matrix itself, or else standard input. Paste it as you have it: JSON,
'Input: board = [[...]]', a literal of Java, C, Go or Python, a printed NumPy array, rows of
0 and 1, or rows of . and O. The result is printed the same way. Several boards in brackets
give one result each.`,
		Example: `  life step '[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]'
  life step board.txt -n 4 --wrap
  life step '[[0,0,0],[1,1,1],[0,0,0]]' --method states --explain
  life step '{{1,1,1}}' --plane
  life step board.txt --check my-answer.txt`,
		Args: atMostOne,
	}
	f, method, methods := new(stepFlags), "", []string{board.Bits: "bits", board.States: "states", board.Copy: "copy"}
	addFlag(command, &f.Generations, between[int64](0, math.MaxInt64), "generations,n", "1", "advance `N` generations")
	addChoice(command, &method, methods, "method", "the `METHOD` that keeps the old cells readable")
	addFlag(command, &f.Rule, parseMatrixRule, "rule", "", "a `RULE` in place of B3/S23")
	command.Flags().BoolVar(&f.Wrap, "wrap", false, "join opposite edges; otherwise cells outside are dead")
	command.Flags().BoolVar(&f.OnPlane, "plane", false, "no edges: the matrix grows to hold every live cell")
	command.Flags().BoolVar(&f.explain, "explain", false, "show the neighbour counts and the encoded board on standard error")
	command.Flags().StringVar(&f.answer, "check", "", "mark the wrong cells of your own `ANSWER`, a file or a matrix, and name the mistake")
	command.RunE = func(_ *cobra.Command, arguments []string) error {
		name := append(arguments, "-")[0]
		if err := cmp.Or(exclusive(command, "plane", "wrap"), exclusive(command, "plane", "method")); err != nil {
			return err
		}
		if f.Rule.Grid().String() != "" {
			return usagef("the rule %v names a grid, but the matrix is the board; use --wrap for a torus", f.Rule)
		}
		f.Method, f.Say = board.Method(slices.Index(methods, method)), p.say
		if f.explain {
			f.Explanation = os.Stderr
		}
		switch checks := command.Flags().Changed("check"); {
		case checks && name == "-" && f.answer == "-":
			return usagef("the board and the answer cannot both come from standard input")
		case checks:
			return p.checkAnswers(f, name)
		}
		return p.step(f, name)
	}
	return command
}

// parseMatrixRule reads a rule that a matrix of 0 and 1 can be stepped under.
func parseMatrixRule(text string) (rule.Rule, error) {
	r, err := rule.Parse(text)
	switch a := automaton.Of(r); {
	case errors.Is(err, fault.ErrUnknownRule) || rulefile.IsPath(text):
		return r, fmt.Errorf("rule %.120q: unknown name; step takes a rule in the form B3/S23, and 'life run' takes rule files too", text)
	case a.States() > 2 || a.Reach() > 1:
		return r, fmt.Errorf("step is for rules with two states and a range of one; 'life run MATRIX --rule %s -n 1 -o next.json' takes any", a)
	}
	return r, err
}

// boards yields the boards of an argument, which is "-", a file, or else the text itself. Errors call that typed.
func (p *program) boards(argument, typed string) iter.Seq2[input.Matrix, error] {
	return func(yield func(input.Matrix, error) bool) {
		if argument == "-" {
			if isTerminal(os.Stdin) {
				p.say("type the matrix, then Ctrl-D")
			}
			input.Matrices(os.Stdin, "standard input", p.warn)(yield)
			return
		}
		file, err := os.Open(argument)
		switch {
		case err == nil:
			defer file.Close()
			input.Matrices(file, argument, p.warn)(yield)
		case input.LooksLikeMatrix(argument):
			input.Matrices(strings.NewReader(argument), typed, p.warn)(yield)
		default:
			yield(input.Matrix{}, fmt.Errorf("%s: %w", argument, errors.Unwrap(err)))
		}
	}
}

func (p *program) step(f *stepFlags, name string) error {
	out := bufio.NewWriter(stdout{})
	for m, err := range p.boards(name, "the argument") {
		if err == nil {
			m.Rows, err = f.Solve(m.Rows)
		}
		if err == nil {
			err = m.Write(out)
		}
		if err != nil {
			_ = out.Flush() // the boards before it were sound
			return err
		}
	}
	return out.Flush()
}

// checkAnswers judges one answer for each board, on standard output.
func (p *program) checkAnswers(f *stepFlags, name string) (failure error) {
	nextAnswer, stop := iter.Pull2(p.boards(f.answer, "the answer"))
	defer stop()
	for start, err := range p.boards(name, "the argument") {
		if err != nil {
			return err
		}
		answer, err, ok := nextAnswer()
		if err != nil {
			return err
		} else if !ok {
			return errors.New("there are more boards than answers")
		}
		verdict, isRight, err := f.Judge(start.Rows, answer.Rows)
		if err != nil {
			return err
		} else if !isRight {
			failure = errReported
		}
		if _, err := io.WriteString(stdout{}, verdict); err != nil {
			return err
		}
	}
	if _, _, more := nextAnswer(); more {
		return errors.New("there are more answers than boards")
	}
	return failure
}
