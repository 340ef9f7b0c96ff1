package speedup

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/engine/gpu"
	"github.com/life/life/internal/sys/child"
	"github.com/life/life/internal/sys/mpi"
)

// A runner does each run as a process of its own, so that threads and ranks are measured alike.
type runner struct {
	Flags
	life         string // the path of this binary
	launcher     []string
	processGrids map[int][2]int                 // columns and rows, for some numbers of ranks
	ruleFiles    map[automaton.Automaton]string // the paths of the rules that were named by one
	files        *files
}

// run does one run, within a time limit unless that is 0. The time of a program is that of its whole command.
func (r *runner) run(ctx context.Context, c Config, limit time.Duration) (Timing, error) {
	if c.subject.program != nil {
		return r.runProgram(ctx, c, limit)
	}
	return r.runEngine(ctx, c, limit)
}

// runEngine times a `life run`.
func (r *runner) runEngine(ctx context.Context, c Config, limit time.Duration) (Timing, error) {
	var output bytes.Buffer
	line := r.engineLine(c)
	result, err := child.Run(ctx, child.Command{Line: line, Environment: environment(c), Stdout: &output, TimeLimit: limit})

	var summary struct {
		Timing
		Ranks int `json:"ranks"`
	}
	if err == nil { // a launcher may print lines of its own, and may exit with 0 after a failure
		output.Next(max(bytes.Index(output.Bytes(), []byte(`{"generation"`)), 0))
		err = json.NewDecoder(&output).Decode(&summary)
	}
	if err == nil && summary.Ranks != c.Ranks {
		err = fmt.Errorf("it ran as one job of %d ranks, not %d", summary.Ranks, c.Ranks)
	}
	if err != nil {
		return Timing{}, failure(ctx, c, line, result, err)
	}
	return summary.Timing, nil
}

// engineLine returns the command line of a `life run`.
func (r *runner) engineLine(c Config) []string {
	line := slices.Concat([]string{
		r.life, "run", "--json", "--checksum", "--engine=" + c.subject.engine, "--rule=" + r.ruleText(c) + c.Rule.Grid().String(),
		fmt.Sprint("--generations=", c.Generations), fmt.Sprint("--threads=", c.Threads),
	}, r.RunFlags)
	if c.subject.engine == gpu.Name && r.Device != nil {
		line = append(line, fmt.Sprint("--device=", *r.Device))
	}
	if c.Ranks > 1 {
		line = r.launch(c, line)
		if r.Halo > 0 {
			line = append(line, fmt.Sprint("--halo=", r.Halo))
		}
		if grid, ok := r.processGrids[c.Ranks]; ok {
			line = append(line, fmt.Sprintf("--process-grid=%dx%d", grid[0], grid[1]))
		}
	}
	if len(r.Pattern) > 0 {
		line = append(line, "--", r.Pattern[0])
	}
	return line
}

// runProgram times a program of the user's, and checks the cells that it leaves.
func (r *runner) runProgram(ctx context.Context, c Config, limit time.Duration) (Timing, error) {
	paths, err := r.files.prepare(ctx, c)
	if err != nil {
		return Timing{}, err
	}
	line := r.programLine(c, paths)
	result, err := child.Run(ctx, child.Command{Line: line, Environment: environment(c), TimeLimit: limit})
	timing := Timing{Seconds: result.Elapsed.Seconds()}
	if err == nil && c.Generations > 0 { // a program that writes from inside its loop has written nothing without one
		timing.Checksum, err = r.files.check(ctx, c)
	}
	if err != nil {
		return Timing{}, failure(ctx, c, line, result, err)
	}
	return timing, nil
}

// programLine returns the command line of a program, given the paths of its files by their placeholders.
//
// In a study of ranks, one rank starts under the launcher too, since a program that uses MPI may not run without.
func (r *runner) programLine(c Config, paths map[string]string) []string {
	values := map[string]string{
		"width": fmt.Sprint(c.board().W), "height": fmt.Sprint(c.board().H), "generations": fmt.Sprint(c.Generations),
		"rule": r.ruleText(c), "threads": strconv.Itoa(c.Threads), "ranks": strconv.Itoa(c.Ranks),
	}
	maps.Copy(values, paths)
	line := c.subject.program.fill(values)
	if !r.usesMPI() || c.subject.program.startsRanks() {
		return line
	}
	// Open MPI does not pass the variable on to other hosts, so env sets it there. But env takes any word with a = for one.
	if runtime.GOOS != "windows" && !strings.Contains(line[0], "=") {
		line = append([]string{"env", openMPThreads(c)}, line...)
	}
	return r.launch(c, line)
}

func (r *runner) launch(c Config, line []string) []string {
	return slices.Concat(r.launcher, []string{"-n", strconv.Itoa(c.Ranks)}, line)
}

// ruleText returns the rule of a run as a command line names it, without the board.
func (r *runner) ruleText(c Config) string {
	return cmp.Or(r.ruleFiles[automaton.Of(c.Rule)], c.ruleSpelling())
}

func openMPThreads(c Config) string { return fmt.Sprint("OMP_NUM_THREADS=", c.Threads) }

// environment returns the variables that a run gets besides the study's own.
func environment(c Config) []string {
	if c.Ranks == 1 { // the study itself may be a task of a Slurm step
		return []string{openMPThreads(c), mpi.SwitchVariable + "=off"}
	}
	variables := []string{openMPThreads(c), mpi.SwitchVariable + "=on"}
	for _, oversubscribe := range []string{"OMPI_MCA_rmaps_base_oversubscribe=1", "PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe"} {
		name, _, _ := strings.Cut(oversubscribe, "=")
		if _, isSet := os.LookupEnv(name); !isSet {
			variables = append(variables, oversubscribe)
		}
	}
	return variables
}

// failure returns the error of a run: its cause, the command, the command's own words, and what to do.
func failure(ctx context.Context, c Config, line []string, result child.Result, cause error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	details := slices.DeleteFunc([]string{"$ " + shellquote.Join(line...), result.Stdout, result.Stderr}, isEmpty)
	if c.Generations == 0 {
		details = append(details, "That was the run of 0 generations, by which its start-up is timed.")
	}
	if errors.Is(cause, child.ErrTimeLimit) {
		details = append(details, "If it is slow and does not hang, give it more time with --timeout.")
	}
	if _, isWrong := errors.AsType[wrongCellsError](cause); isWrong {
		details = append(details, "If it writes an image of each generation, 'life check' can name the mistake.")
	}
	return fmt.Errorf("%s failed with %s: %w\n%s", c.subject.label, c.name(), cause, strings.Join(details, "\n"))
}

func isEmpty(text string) bool { return text == "" }
