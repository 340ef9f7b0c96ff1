package cli

import (
	"errors"
	"math/big"

	"github.com/spf13/cobra"

	"github.com/life/life/internal/film"
	"github.com/life/life/internal/format"
)

func (p *program) convertCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "convert IN OUT",
		Short: "Write a pattern in another format",
		Long: `Write a pattern in another format, keeping all that the format can hold.

IN is a file of any known format, - for standard input, or any other PATTERN of 'life run'.
OUT ends in .rle .mc .pbm .cells .lif .json .txt or .npy, each also with .gz; or in .png or .pgm,
at one pixel a cell unless a flag says otherwise; or it is - for RLE on standard output.`,
		Example: `  life convert gun.rle gun.mc.gz
  life convert xq4_153 -
  life convert drawing.png drawing.rle --plane`,
		Args: func(_ *cobra.Command, arguments []string) error {
			if len(arguments) != 2 {
				return errors.New("convert takes an input and an output, as in: life convert gun.rle gun.mc")
			}
			return nil
		},
	}
	f := &runFlags{source: newSource(command)}
	f.addRuleFlag()
	f.addPictureFlags()
	f.addMemoryFlag()
	command.RunE = func(_ *cobra.Command, arguments []string) error { return p.convert(f, arguments[:1], arguments[1]) }
	return command
}

func (p *program) convert(f *runFlags, in []string, out string) error {
	if !f.Given("scale") && !f.Given("resolution") {
		f.job.Picture.Scale = big.NewRat(1, 1)
	}
	f.job.Outputs, f.job.Every = []string{out}, big.NewInt(1)
	j, err := p.plan(f, in)
	if err != nil {
		return err
	}
	w, err := f.open(&p.console, in)
	if err != nil {
		return err
	}
	defer w.Close()
	if _, isPicture := film.KindOf(out); isPicture {
		if loss := (format.Format{Framed: true}).Loss(out, w.Rule); loss != nil {
			p.warn(loss.Error())
		}
	}
	return withAdvice(j.Run(p.signals.context(), w, w.Generation))
}
