package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"os"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"github.com/life/life/fate"
	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/engine/cluster"
	"github.com/life/life/internal/engine/gpu"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/film"
	"github.com/life/life/internal/job"
	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/internal/sys/stopwatch"
	"github.com/life/life/internal/ui/setup"
	"github.com/life/life/internal/world"
)

type runFlags struct {
	*source
	job             job.Options
	generations, to *big.Int
	resolution      [2]int
	processGrid     [2]int
	halo            int
	json, checksum  bool
	quiet           bool
	loop, showRanks bool
}

func (p *program) runCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "run [PATTERN]",
		Short: "Run a pattern; save it, draw it or film it",
		Long: "Run a pattern for an exact number of generations.\n\n" + aboutPatterns + `
With no grid named, a matrix or an image is a box of its own size, and anything else lies on the plane.

The name given to -o says what is written:
  .rle .mc .pbm (also .gz)      the last state, whole; a later run can go on from it
  .cells .lif .json .txt .npy   the last state's cells
  -                             RLE on standard output
  .png .pgm                     a picture of the last state
  a name with %d or %05d        one file for each sampled generation
  .gif .mp4 .webm               a film; MP4 and WebM need FFmpeg
  .csv                          population, bounds and states at each sampled generation

Ctrl-C stops at a whole generation and writes every output.`,
		Example: `  life run acorn -n 5206
  life run gosper-gun -n 300 -o gun.gif
  life run glider --loop --grid-lines -o glider.gif
  life run gosper-gun -n 2^100 -o far.mc
  life run --random 0.3 --torus 512x512 --rule StarWars -n 300 -o wars.gif
  life run --random 0.37 --torus 4096x4096 -n 1000 -o end.rle
  life run end.rle --to 1e6 --checkpoint state.pbm
  mpirun -n 4 life run --random 0.37 --torus 65536x65536 -n 1000 -o end.pbm`,
		Args: atMostOne,
	}
	f, flags := new(runFlags), command.Flags()
	addFlag(command, &f.generations, spell.ParseCount, "generations,n", "100", "advance `N` generations: 1000, 1,000, 1e6 or 2^100")
	addFlag(command, &f.to, spell.ParseCount, "to", "", "advance to generation `G` instead")
	flags.BoolVar(&f.job.UntilStable, "until-stable", false, "stop early, once a cycle is found")
	flags.BoolVar(&f.loop, "loop", false, "run exactly one period of an oscillator or a spaceship instead, so that a film joins up")
	f.source = newSource(command)
	f.addRuleFlag()
	f.addSoupFlags()
	flags.StringArrayVarP(&f.job.Outputs, "output", "o", nil, "write `FILE`; may be repeated")
	addFlag(command, &f.job.Every, parsePositive, "every", "1", "frames and rows sample the multiples of `K`, and the last generation")
	flags.StringVar(&f.job.Checkpoint, "checkpoint", "", "keep the state in `FILE` (.rle, .mc or .pbm) as the run goes; the same command goes on from it")
	addFlag(command, &f.job.CheckpointEvery, parseInterval, "checkpoint-every", "10m", "the `TIME` between checkpoints")
	f.addPictureFlags()
	flags.BoolVar(&f.showRanks, "show-ranks", false, "under MPI, draw the borders between the ranks")
	flags.BoolVar(&f.job.Picture.Follow, "follow", false, "move and zoom with the pattern")
	addFlag(command, &f.job.FPS, parseFPS, "fps", "", "a film's `RATE` in frames a second (default 30, and 25 for GIF)")
	addChoice(command, &f.job.Quality, film.Qualities(), "quality", "the `QUALITY` of MP4 and WebM")
	f.addEngineFlags()
	addFlag(command, &f.processGrid, setup.SizeUpTo(1<<20), "process-grid", "", "under MPI, the columns and rows of ranks, `CxR` (default: what sends least)")
	addFlag(command, &f.halo, setup.Between(1, cluster.MaxHalo), "halo", "", "under MPI, exchange halos `K` cells deep every K generations")
	flags.BoolVar(&f.json, "json", false, "print the summary as JSON")
	flags.BoolVar(&f.checksum, "checksum", false, "add a checksum of the cells and their positions to the summary")
	flags.BoolVarP(&f.quiet, "quiet", "q", false, "print no summary")
	command.RunE = func(_ *cobra.Command, arguments []string) error { return p.run(f, arguments) }
	return command
}

func (f *runFlags) addPictureFlags() {
	addFlag(f.command, &f.job.Picture.Scale, parseScale, "scale", "", "`PIXELS` a cell, such as 4, or 1/16 for 16 cells a pixel")
	addFlag(f.command, &f.job.Picture.Box, parseView, "view", "", "the cells that pictures show, `X,Y,WxH`")
	addFlag(f.command, &f.resolution, setup.SizeUpTo(1<<24), "resolution", "", "the size of pictures in pixels, `WxH`")
	addChoice(f.command, &f.job.Picture.Theme, picture.Themes(), "theme", "the `THEME` of pictures")
	f.command.Flags().BoolVar(&f.job.Picture.Lines.Grid, "grid-lines", false, "draw lines between the cells")
	f.command.Flags().BoolVar(&f.job.Picture.Caption, "caption", false, "write the generation, the population and the rule under pictures")
}

// plan checks the flags and the outputs.
func (p *program) plan(f *runFlags, arguments []string) (*job.Job, error) {
	if err := f.check(arguments); err != nil {
		return nil, err
	}
	f.job.Picture.Width, f.job.Picture.Height = f.resolution[0], f.resolution[1]
	f.job.Stdout, f.job.Warn, f.job.Rescue = stdout{}, p.warn, true
	f.job.Continues = len(arguments) > 0 && sameFile(arguments[0], f.job.Checkpoint)
	j, err := job.Plan(f.job)
	if _, ok := errors.AsType[job.NameError](err); ok {
		return nil, usageError{err}
	}
	return j, err
}

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// checkRun finds flags of run that contradict each other.
func (f *runFlags) checkRun() error {
	if f.Given("checkpoint-every") && f.job.Checkpoint == "" {
		return usagef("--checkpoint-every needs a --checkpoint FILE")
	}
	return cmp.Or(exclusive(f.command, "generations", "to", "loop"), exclusive(f.command, "until-stable", "loop"), exclusive(f.command, "follow", "loop"))
}

// lastGeneration returns where the flags say that the run ends.
func (p *program) lastGeneration(ctx context.Context, f *runFlags, j *job.Job, w *world.World) (*big.Int, error) {
	switch {
	case f.loop:
		ctx, stop := p.showRun(ctx, w.Generation, field.Plus(w.Generation, 2*job.MaxLoop)) // a period must be seen twice
		defer stop()
		last, err := j.FindLoop(ctx, w)
		return last, withAdvice(err)
	case f.to == nil:
		return new(big.Int).Add(w.Generation, f.generations), nil
	case f.to.Cmp(w.Generation) < 0:
		return nil, fmt.Errorf("--to %s is in the past: the pattern is at generation %v", f.command.Flag("to").Value, w.Generation)
	}
	return f.to, nil
}

// setOut takes over the start of a run. It returns the world to run, which may be the checkpoint's, and its last generation.
func (p *program) setOut(ctx context.Context, f *runFlags, j *job.Job, start *world.World) (w *world.World, last *big.Int, err error) {
	last, err = p.lastGeneration(ctx, f, j, start)
	if err != nil {
		start.Close()
		return nil, nil, err
	}
	w, err = j.Resume(start, last)
	if refused, ok := errors.AsType[*job.CheckpointError](err); ok {
		return nil, nil, fmt.Errorf("%w\nTo start anew, delete it or name another. To go on with it:\n  %s", err, f.continuing(refused, last))
	} else if err != nil {
		return nil, nil, withAdvice(err)
	}
	if w != start {
		p.say(fmt.Sprintf("going on from the checkpoint %s, at generation %s", j.Checkpoint, spell.Count(w.Generation)))
	}
	return w, last, nil
}

// continuing returns the command that goes on from a checkpoint which this one has refused.
func (f *runFlags) continuing(refused *job.CheckpointError, last *big.Int) string {
	name, goal := refused.Name, []string{"-n", f.command.Flag("generations").Value.String()}
	if strings.HasPrefix(name, "-") {
		name = "./" + name
	}
	if f.to != nil && last.Cmp(refused.Generation) >= 0 {
		goal = []string{"--to", f.command.Flag("to").Value.String()}
	}
	return shellquote.Join(slices.Concat([]string{"life", "run", name}, goal, []string{"--checkpoint", name})...)
}

// spread has the run use the ranks of a cluster, if there is one.
func (f *runFlags) spread(c *cluster.Cluster) error {
	if c == nil {
		return nil
	}
	o := cluster.Options{Columns: f.processGrid[0], Rows: f.processGrid[1], Halo: f.halo, Threads: f.Threads, Memory: f.Memory}
	if f.Engine == gpu.Name {
		o.GPU = &f.device
	}
	f.Kinds = []engine.Kind{c.Kind(o)}
	if !slices.Contains(f.Engines(), f.Engine) {
		return fmt.Errorf("the %s engine cannot be spread over MPI ranks; only dense and gpu can", f.Engine)
	}
	if f.Threads == 0 {
		f.Threads, _ = c.Share(0)
	}
	return nil
}

func (p *program) run(f *runFlags, arguments []string) error {
	if err := f.checkRun(); err != nil {
		return err
	}
	f.job.KeepsFilms = !f.loop
	j, err := p.plan(f, arguments)
	if err != nil {
		return err
	}
	defer j.Close()
	release, err := job.Claim(j.Checkpoint, p.warn)
	if err != nil {
		return err
	}
	defer release()
	if err := f.spread(p.cluster); err != nil {
		return err
	}
	watch := new(stopwatch.Watch)
	watch.Enter(stopwatch.Loading)
	w, err := f.open(&p.console, arguments)
	if err != nil {
		return err
	}
	ctx := stopwatch.With(p.signals.context(), watch)
	w, last, err := p.setOut(ctx, f, j, w)
	if err != nil {
		return err
	}
	defer w.Close()
	watch.Enter(stopwatch.Other)

	if f.showRanks && p.cluster != nil {
		j.Picture.Lines.Parts = p.cluster.Layout.Parts()
	}
	if f.showRanks && len(j.Picture.Lines.Parts) < 2 {
		p.warn("--show-ranks has no border to draw, since one process holds the whole board; start life under mpirun")
	}
	first, reached := w.Generation, w.Generation
	var s *summary
	j.Reached = func(end *world.World, ending *fate.Identity) {
		reached = end.Generation
		if !f.quiet {
			s = summarise(end, ending, f.checksum)
			s.threadsAsked = f.Given("threads")
		}
	}
	ctx, stop := p.showRun(ctx, first, last)
	err = withAdvice(j.Run(ctx, w, last))
	stop()
	if p.signals.caught() != 0 {
		p.say("stopped at generation " + spell.Exactly(reached))
	}
	if s == nil || err != nil && (reached.Cmp(first) == 0 || w.Cells().Err() != nil) {
		return err
	}

	s.Seconds = watch.Spent.Seconds()
	if len(j.Outputs) > 0 || j.Checkpoint != "" {
		s.times = watch.Spent
	}
	if c := p.cluster; c != nil {
		grid := fmt.Sprintf("%dx%d", c.Layout.Columns, c.Layout.Rows)
		s.Ranks, s.ClusterSummary = c.Ranks(), &ClusterSummary{grid, c.Layout.Halo, c.Times}
	}
	out := io.Writer(stdout{})
	if slices.Contains(j.Outputs, "-") {
		out = os.Stderr
	}
	if f.json {
		return errors.Join(err, writeJSON(out, s))
	}
	return errors.Join(err, s.write(out, new(big.Int).Sub(reached, first), j.UntilStable))
}
