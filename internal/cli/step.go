package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/life/life/board"
	"github.com/life/life/internal/format"
	"github.com/life/life/rule"
)

type stepFlags struct {
	board.Options
	generations int64
	explain     bool
}

func (p *program) stepCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "step [BOARD]",
		Short: "Compute the next state of a 0/1 matrix, in place",
		Long: `Compute the next state of a matrix of 0 and 1, in place.

BOARD is a file, the matrix itself, or else standard input. It is JSON, or rows of 0 and 1,
and the result is printed the same way. Several JSON boards give one result each.`,
		Example: `  life step '[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]'
  life step board.txt -n 4 --wrap
  life step '[[0,0,0],[1,1,1],[0,0,0]]' --method states --explain`,
		Args: atMostOne,
	}
	f, method, methods := new(stepFlags), "", []string{board.Bits: "bits", board.States: "states", board.Copy: "copy"}
	addFlag(command, &f.generations, between[int64](0, math.MaxInt64), "generations,n", "1", "advance `N` generations")
	addChoice(command, &method, methods, "method", "the `METHOD` that keeps the old cells readable")
	addFlag(command, &f.Rule, rule.Parse, "rule", "", "a `RULE` in place of B3/S23")
	command.Flags().BoolVar(&f.Wrap, "wrap", false, "join opposite edges; otherwise cells outside are dead")
	command.Flags().BoolVar(&f.explain, "explain", false, "show the neighbour counts and the encoded board on standard error")
	command.RunE = func(_ *cobra.Command, arguments []string) error {
		if f.Rule.Grid().String() != "" {
			return usagef("the rule %v names a grid, but the matrix is the board; use --wrap for a torus", f.Rule)
		}
		f.Method = board.Method(slices.Index(methods, method))
		return p.step(f, append(arguments, "-")[0])
	}
	return command
}

func (p *program) step(f *stepFlags, name string) error {
	in := io.Reader(os.Stdin)
	if name == "-" {
		if name = "standard input"; isTerminal(os.Stdin) {
			p.say("type the matrix, then Ctrl-D")
		}
	} else if file, err := os.Open(name); err == nil {
		defer file.Close()
		in = file
	} else if strings.Contains(name, "[") || strings.Trim(name, "0123456789,;\"' \t\r\n") == "" {
		in, name = strings.NewReader(name), "the argument"
	} else {
		return fmt.Errorf("%s: %w", name, errors.Unwrap(err))
	}

	out := bufio.NewWriter(stdout{})
	for matrix, err := range format.Matrices(in, name) {
		if err == nil {
			err = f.advance(matrix.Rows)
		}
		if err == nil {
			err = matrix.Write(out)
		}
		if err != nil {
			_ = out.Flush() // the boards before it were sound
			return err
		}
	}
	return out.Flush()
}

func (f *stepFlags) advance(rows [][]uint8) error {
	for generation := range f.generations {
		options := f.Options
		var lesson *lesson
		if f.explain {
			lesson = newLesson(rows)
			options.Explain = lesson.note
		}
		if err := board.Step(rows, options); err != nil {
			return err
		}
		if f.explain {
			lesson.write(os.Stderr, generation, rows, f.Method)
		}
	}
	return nil
}

// A lesson is the stages of one step, to be shown side by side.
type lesson struct{ before, neighbours, encoded [][]uint8 }

func newLesson(rows [][]uint8) *lesson {
	copied := func() (all [][]uint8) {
		for _, row := range rows {
			all = append(all, slices.Clone(row))
		}
		return all
	}
	return &lesson{copied(), copied(), copied()}
}

func (l *lesson) note(row, column, neighbours, encoded int) {
	l.neighbours[row][column], l.encoded[row][column] = uint8(neighbours), uint8(encoded)
}

func (l *lesson) write(w io.Writer, generation int64, after [][]uint8, method board.Method) {
	var text strings.Builder
	width := max(2*len(after[0])+3, 16)
	fmt.Fprintf(&text, "%-*s%-*s%-*sgeneration %d\n", width, fmt.Sprint("generation ", generation), width, "neighbours", width, "encoded", generation+1)
	for y := range after {
		spaced := func(stage [][]uint8) string { return strings.Trim(fmt.Sprintf("%d", stage[y]), "[]") }
		fmt.Fprintf(&text, "%-*s%-*s%-*s%s\n", width, spaced(l.before), width, spaced(l.neighbours), width, spaced(l.encoded), spaced(after))
	}
	fmt.Fprintf(w, "%sencoded: %s\n\n", &text, []string{
		board.Bits:   "bit 0 is the old state and bit 1 the new: 0 stays dead, 1 dies, 2 is born, 3 lives on",
		board.States: "0 stays dead, 1 lives on, 2 dies, 3 is born",
		board.Copy:   "nothing needs encoding, because the old states are read from a copy",
	}[method])
}
