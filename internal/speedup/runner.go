package speedup

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"syscall"
	"time"

	"github.com/kballard/go-shellquote"
)

// A Runner times each configuration as a `life run` of its own, so that threads and ranks are measured alike.
type Runner struct {
	Program        string
	Launcher       []string
	Flags, Pattern []string // what all the runs have in common
}

// Run does one run.
func (r Runner) Run(ctx context.Context, c Config) (Timing, error) {
	line := slices.Concat([]string{r.Program, "run", "--json", "--checksum", "--engine=dense", "--rule=" + c.Rule.String(), fmt.Sprint("--threads=", c.Threads)}, r.Flags)
	if len(r.Pattern) > 0 {
		line = append(line, "--", r.Pattern[0])
	}
	if c.Ranks > 1 {
		line = slices.Concat(r.Launcher, []string{"-n", strconv.Itoa(c.Ranks)}, line)
	}
	command := exec.CommandContext(ctx, line[0], line[1:]...)
	// More ranks than cores are a part of the study. The user's own setting comes later, and wins.
	command.Env = append([]string{"OMPI_MCA_rmaps_base_oversubscribe=1", "PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe"}, os.Environ()...)
	command.Cancel, command.WaitDelay = func() error { return command.Process.Signal(syscall.SIGTERM) }, 3*time.Second
	var messages bytes.Buffer
	command.Stderr = &messages
	output, err := command.Output()
	if ctx.Err() != nil {
		return Timing{}, ctx.Err()
	}

	var summary struct {
		Seconds  float64 `json:"step_seconds"`
		Checksum string  `json:"checksum"`
		Ranks    int     `json:"ranks"`
	}
	if err == nil { // a launcher may print lines of its own, and may exit with 0 after a failure
		err = json.NewDecoder(bytes.NewReader(output[max(bytes.Index(output, []byte(`{"generation"`)), 0):])).Decode(&summary)
	}
	if err == nil && summary.Ranks != c.Ranks {
		err = fmt.Errorf("it ran as one job of %d ranks, not %d", summary.Ranks, c.Ranks)
	}
	if err != nil {
		return Timing{}, fmt.Errorf("this run failed (%w):\n%s\n%s", err, shellquote.Join(line...), bytes.TrimSpace(messages.Bytes()))
	}
	return Timing{summary.Seconds, summary.Checksum}, nil
}
