package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/life/life/internal/input"
	"github.com/life/life/internal/job"
	"github.com/life/life/internal/study/census"
	"github.com/life/life/internal/sys/progress"
	"github.com/life/life/internal/sys/safefile"
	"github.com/life/life/internal/ui/setup"
	"github.com/life/life/rule"
)

type censusFlags struct {
	*source // for the rule and the memory
	census.Search
	ruleText        string
	soups           int64
	checkpoint      string
	checkpointEvery time.Duration
	outputs         []string
	json            bool
}

func (p *program) censusCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "census",
		Short: "Run random soups and count what they leave",
		Long: `Run random soups until they settle, and count the objects that they leave, by their apgcodes.

The soups and the names are those of apgsearch and Catagolue. Soup number k has the id SEED followed by k, and any
command opens it as soup:SYMMETRY:ID. The symmetries are
` + strings.Join(input.SymmetryNames(), " ") + ".",
		Example: `  life census -o census.html
  life census --rule B36/S23 --symmetry D2_+1 -n 1e6
  life census --seed mine_ -n 1e10 --checkpoint mine.json`,
		Args: func(_ *cobra.Command, arguments []string) error {
			if len(arguments) > 0 {
				return fmt.Errorf("a census makes its own soups and takes no %q; -n says how many", arguments[0])
			}
			return nil
		},
	}
	f, flags := &censusFlags{source: bareSource(command)}, command.Flags()
	addFlag(command, &f.soups, setup.Between[int64](0, census.MaxSoups), "soups,n", "100,000", "run `N` soups in all")
	flags.StringVar(&f.Seed, "seed", "", "the `TEXT` that each soup's id starts with (default: the checkpoint's, or a new one)")
	addFlag(command, &f.From, setup.Between[int64](0, census.MaxSoups), "from", "0", "the number of the first soup, `K`")
	addFlag(command, &f.Symmetry, input.ParseSymmetry, "symmetry", "C1", "the soups' `SYMMETRY`")
	flags.StringVar(&f.ruleText, "rule", "B3/S23", "the `RULE`: HighLife, 345/2/4, B2/S34H, Bosco, or FILE.rule")
	flags.StringArrayVar(&f.Folders, "rules", nil, "look for rule files in `FOLDER`; may be repeated")
	flags.StringArrayVarP(&f.outputs, "output", "o", nil, "write a `FILE`: .html, .csv, .json, or .txt for a haul; may be repeated")
	flags.BoolVar(&f.json, "json", false, "print the summary as JSON")
	flags.StringVar(&f.checkpoint, "checkpoint", "", "keep the census in `FILE`.json as it goes, and continue the one that is there")
	addFlag(command, &f.checkpointEvery, parseInterval, "checkpoint-every", "1m", "the `TIME` between checkpoints")
	addFlag(command, &f.Threads, setup.Between(1, maxWorkers), "threads", "", "the number of threads, `T` (default: one for each core)")
	f.addMemoryFlag()
	command.RunE = func(*cobra.Command, []string) error { return withAdvice(p.census(f)) }
	return command
}

// censusWriter returns what writes a file of some name, or nil.
func censusWriter(c *census.Census, name string) func(io.Writer) error {
	return map[string]func(io.Writer) error{
		".html": c.WriteHTML, ".csv": c.WriteCSV, ".json": c.WriteJSON,
		".txt": func(w io.Writer) error { return c.WriteHaul(w, version()) },
	}[strings.ToLower(filepath.Ext(name))]
}

// check finds what would go wrong before any soup is run.
func (f *censusFlags) check() error {
	if err := f.SetRule(f.ruleText, nil); err != nil {
		return err
	}
	f.Rule = f.source.Rule
	if err := f.Check(); err != nil {
		return usageError{err}
	}
	if f.Given("checkpoint-every") && f.checkpoint == "" {
		return usagef("--checkpoint-every needs a --checkpoint FILE.json")
	}
	if f.Given("checkpoint") && (!strings.EqualFold(filepath.Ext(f.checkpoint), ".json") || safefile.IsStream(f.checkpoint)) {
		return usagef("the checkpoint %q must be a file whose name ends in .json", f.checkpoint)
	}
	for _, name := range f.files() {
		if censusWriter(new(census.Census), name) == nil {
			return usagef("cannot tell what to write to %q; a census goes to .html, .csv, .json or .txt", name)
		}
		if err := safefile.Check(name); err != nil {
			return err
		}
	}
	return nil
}

// files lists what is written at the end, with the checkpoint first.
func (f *censusFlags) files() []string {
	if f.checkpoint == "" {
		return f.outputs
	}
	return append([]string{f.checkpoint}, f.outputs...)
}

// start returns the census in the checkpoint, or else an empty one.
func (f *censusFlags) start() (*census.Census, error) {
	f.Rule = f.Rule.On(rule.Grid{})
	text, err := os.ReadFile(f.checkpoint)
	if f.checkpoint == "" || errors.Is(err, fs.ErrNotExist) {
		if !f.Given("seed") {
			f.Seed = census.NewSeed()
		}
		return &census.Census{Search: f.Search}, nil
	} else if err != nil {
		return nil, err
	}
	c, err := census.Read(text)
	if err == nil {
		if !f.Given("seed") {
			f.Seed = c.Seed
		}
		err = c.Continues(f.Search)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot continue the checkpoint %s: %w", f.checkpoint, err)
	}
	return c, nil
}

// resources returns what a rank may use.
func (f *censusFlags) resources(p *program, rank int) census.Resources {
	if p.cluster == nil {
		return census.Resources{Threads: f.Threads, Memory: f.Memory}
	}
	threads, memory := p.cluster.Share(rank)
	return census.Resources{Threads: cmp.Or(f.Threads, threads), Memory: cmp.Or(f.Memory, memory)}
}

func (p *program) census(f *censusFlags) error {
	if err := f.check(); err != nil {
		return err
	}
	release, err := job.Claim(f.checkpoint, p.warn)
	if err != nil {
		return err
	}
	defer release()
	c, err := f.start()
	if err != nil {
		return err
	}
	if c.Soups > f.soups {
		p.warn(fmt.Sprintf("%s already has %s soups; a larger -n goes on", f.checkpoint, humanize.Comma(c.Soups)))
	}
	s := &censusRun{program: p, flags: f, census: c, resumed: c.Soups, began: time.Now(), scheduler: census.NewScheduler(c, f.soups)}
	s.scheduler.Watch, s.saved = s.watch, s.began
	if p.cluster == nil {
		return s.run()
	}
	result := make(chan error, 1)
	go func() { result <- s.run() }()
	first := func(rank int) []byte { return s.scheduler.First(f.resources(p, rank)) }
	if err := p.cluster.Delegate(first, s.scheduler.Next); err != nil {
		s.scheduler.Next(nil, err) // which ends the search
	}
	return <-result
}

// A censusRun is a search under way.
type censusRun struct {
	*program
	flags     *censusFlags
	census    *census.Census
	scheduler *census.Scheduler

	resumed      int64        // the soups that the checkpoint had
	done         atomic.Int64 // and those run since
	began, saved time.Time
}

// run takes the census, and shows and saves as much as there is of it however that ends.
func (s *censusRun) run() error {
	f, c, resources := s.flags, s.census, s.flags.resources(s.program, 0)
	ctx, stop := s.signals.context(), s.showProgress(s.poll)
	failures := []error{s.scheduler.Take(ctx, resources)}
	stop()
	summary := s.summarise(resources)
	if failures[0] != nil && s.done.Load() == 0 && ctx.Err() == nil && c.Soups == 0 {
		return failures[0]
	}
	failures = append(failures, s.save(ctx)...)
	if f.json {
		return errors.Join(append(failures, writeJSON(stdout{}, summary))...)
	}
	return errors.Join(append(failures, summary.write(stdout{}, c))...)
}

// save writes the checkpoint and the outputs. If one fails and no other holds the whole census, that is rescued.
func (s *censusRun) save(ctx context.Context) (failures []error) {
	failed, isWhole := "", false
	for _, name := range s.flags.files() {
		if err := safefile.WriteContext(ctx, name, name == s.flags.checkpoint, censusWriter(s.census, name)); err != nil {
			failures, failed = append(failures, err), name
		} else if strings.EqualFold(filepath.Ext(name), ".json") {
			isWhole = true
		}
	}
	if failed != "" && !isWhole {
		_, where := safefile.Rescue("the census, which --checkpoint takes,", failed, ".json", s.census.WriteJSON)
		failures = append(failures, where)
	}
	return failures
}

func (s *censusRun) watch(finds []census.Find) error {
	f, c := s.flags, s.census
	s.done.Store(c.Soups - s.resumed)
	for _, find := range finds {
		s.say(fmt.Sprintf("found %s (%s): %s", find.Code, c.Title(find.Code), c.Command("play", c.SoupName(find.Soup))))
	}
	if f.checkpoint == "" || time.Since(s.saved) < f.checkpointEvery {
		return nil
	}
	err := safefile.Write(f.checkpoint, true, c.WriteJSON)
	s.saved = time.Now()
	return err
}

func (s *censusRun) poll() (share float64, text string) {
	done := s.done.Load()
	soups, rate := s.resumed+done, float64(done)/time.Since(s.began).Seconds()
	return float64(soups) / float64(max(s.flags.soups, 1)), fmt.Sprintf("%s soups%s", humanize.Comma(soups), progress.Pace(rate, float64(s.flags.soups-soups)))
}
