package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/life/life/internal/lesson"
	"github.com/life/life/internal/lesson/frames"
	"github.com/life/life/rule"
)

// checkFlags are the flags that all forms of check share.
type checkFlags struct {
	rule rule.Rule
	json bool
}

func (p *program) checkCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "check {FILE | FRAMES | -- COMMAND...}",
		Short: "Tell whether your own Life program is right, and name its mistake",
		Long: `Tell whether your own Life program is right. The exit status is 0 if it is, and 1 if not.

FILE     has a function gameOfLife that steps a matrix in place: .py .js .java .cpp .c or .go
COMMAND  in any language, reads one JSON matrix a line until its input ends, and writes one a line
FRAMES   is a PBM, PGM, PPM, PNG or .npy file for each generation, with %d or %04d for its number

Your program runs with your own compiler and your own rights.`,
		Example: `  life check solution.py
  life check -- ruby step.rb
  life check 'out/%04d.pgm' -o wrong.png`,
	}
	var f checkFlags
	addFlag(command, &f.rule, lesson.ParseRule, "rule", "", "a `RULE` in place of B3/S23")
	command.Flags().BoolVar(&f.json, "json", false, "print the verdict as JSON")
	forFrames := addFrameFlags(command)
	command.RunE = func(_ *cobra.Command, arguments []string) error {
		isCommand := command.ArgsLenAtDash() == 0 && len(arguments) > 0
		first := append(arguments, "")[0]
		if err := exclusive(command, "torus", "box"); err != nil {
			return err
		}
		switch pattern, areFrames := frames.PatternFor(first); {
		case !isCommand && areFrames && pattern != first:
			return usagef("give the frames as one name, with %%d for their number: life check '%s'", pattern)
		case !isCommand && len(arguments) != 1:
			return usagef("check takes one FILE, one name of FRAMES such as 'out/%%04d.pgm', or -- and a COMMAND")
		case !isCommand && areFrames:
			return p.checkFrames(f, forFrames, pattern)
		case slices.ContainsFunc([]string{"torus", "box", "every", "scale", "output"}, command.Flags().Changed):
			return usagef("--torus, --box, --every, --scale and -o are for frames, whose name has %%d or %%04d in it")
		case isCommand:
			return p.checkFilter(f, arguments)
		}
		return p.checkSolution(f, first)
	}
	return command
}
