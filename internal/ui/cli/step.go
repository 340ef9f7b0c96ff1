package cli

import (
	"cmp"
	"io"
	"math"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/life/life/board"
	"github.com/life/life/internal/input"
	"github.com/life/life/internal/lesson"
	"github.com/life/life/internal/ui/setup"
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
'Input: board = [[...]]', a literal of Java, C, Go, Python or MATLAB, a printed NumPy array,
rows of 0 and 1, or rows of . and O. The result is printed the same way. Several boards in
brackets give one result each.`,
		Example: `  life step '[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]'
  life step board.txt -n 4 --wrap
  life step '[[0,0,0],[1,1,1],[0,0,0]]' --method states --explain
  life step '{{1,1,1}}' --plane
  life step board.txt --check my-answer.txt`,
		Args: atMostOne,
	}
	f, method, methods := new(stepFlags), "", []string{board.Bits: "bits", board.States: "states", board.Copy: "copy"}
	addFlag(command, &f.Generations, setup.Between[int64](0, math.MaxInt64), "generations,n", "1", "advance `N` generations")
	addChoice(command, &method, methods, "method", "the `METHOD` that keeps the old cells readable")
	addFlag(command, &f.Rule, lesson.ParseRule, "rule", "", "a `RULE` in place of B3/S23")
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
		if name == "-" && f.answer == "-" {
			return usagef("the board and the answer cannot both come from standard input")
		}
		stdin := p.stdinFor(name, f.answer)
		boards := input.Matrices(name, stdin, p.warn)
		if !command.Flags().Changed("check") {
			return f.Solve(stdout{}, boards)
		}
		verdict, isRight, err := f.Judge(boards, input.Answers(f.answer, stdin, p.warn))
		if err != nil {
			return err
		}
		return printVerdict(verdict, isRight)
	}
	return command
}

// stdinFor returns standard input, and asks for a matrix if an argument will have it typed there.
func (p *program) stdinFor(arguments ...string) io.Reader {
	if slices.Contains(arguments, "-") && isTerminal(os.Stdin) {
		p.say("type the matrix, then Ctrl-D")
	}
	return os.Stdin
}

// printVerdict writes to standard output, and fails the command unless the learner is right.
func printVerdict(text string, isRight bool) error {
	_, err := io.WriteString(stdout{}, text)
	if err == nil && !isRight {
		return errReported
	}
	return err
}
