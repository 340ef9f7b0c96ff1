package cli

import (
	"cmp"
	"math"

	"github.com/spf13/cobra"

	"github.com/life/life/internal/lesson/frames"
	"github.com/life/life/internal/ui/setup"
	"github.com/life/life/rule"
)

// frameFlags are the flags of check that only frames take.
type frameFlags struct {
	frames.Check
	board setup.Board
}

func addFrameFlags(command *cobra.Command) *frameFlags {
	f := new(frameFlags)
	addFlag(command, &f.board, setup.ParseBoard(rule.Torus), "torus", "", "frames: the edges wrap, as by default; `WxH` or 'fit'")
	addFlag(command, &f.board, setup.ParseBoard(rule.Box), "box", "", "frames: cells beyond the edges are dead; `WxH` or 'fit'")
	addFlag(command, &f.Every, setup.Between[int64](1, math.MaxInt64), "every", "", "frames: `K` generations lie between two (default: as their numbers say)")
	addFlag(command, &f.Scale, setup.Between(1, 1<<20), "scale", "1", "frames: a cell is `N` pixels wide")
	command.Flags().StringVarP(&f.Picture, "output", "o", "", "frames: mark the wrong cells in `FILE.png`")
	return f
}

// checkFrames checks the images that a pattern such as out/%04d.pgm names.
func (p *program) checkFrames(shared checkFlags, f *frameFlags, pattern string) error {
	if shared.rule.Grid() != (rule.Grid{}) && (f.board.Fit != nil || f.board.Grid != rule.Grid{}) {
		return usagef("the rule names the grid %s, so leave out --torus and --box", shared.rule.Grid().String()[1:])
	}
	f.Pattern, f.Rule, f.Fit = pattern, shared.rule.On(cmp.Or(shared.rule.Grid(), f.board.Grid)), f.board.Fit
	stop := p.showProgress(f.Poll)
	verdict, err := f.Run(p.signals.context())
	stop()
	if shared.json {
		return cmp.Or(err, writeJSON(stdout{}, verdict), printVerdict("", verdict.Right))
	}
	return cmp.Or(err, printVerdict(verdict.Report(), verdict.Right))
}
