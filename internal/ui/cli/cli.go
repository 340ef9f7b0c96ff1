// Package cli is the command line: one file for each command, with flags and wiring but no Life in it.
package cli

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/life/life/fault"
	"github.com/life/life/internal/engine/cluster"
	"github.com/life/life/internal/engine/gpu"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/job"
	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/sys/mpi"
	"github.com/life/life/internal/ui/setup"
)

// The exit statuses.
const (
	statusFailed = 1
	statusUsage  = 2
	statusSignal = 128 // plus the signal's number
)

// A program is what the commands share.
type program struct {
	console
	arguments []string // the whole command line, without the program's name
	signals   *signals
	cluster   *cluster.Cluster // nil unless several MPI ranks share the command's work
}

// Main runs a command line and returns its exit status.
func Main(arguments []string) int {
	p := &program{arguments: arguments}
	if launch, ok := mpi.Launched(); ok && p.sharesWork() {
		return p.executeTogether(launch)
	}
	return p.execute()
}

func (p *program) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "life",
		Short: "Conway's Game of Life: exact, and very fast",
		Example: `  life run gosper-gun -n 300 -o gun.gif
  life run --random 0.37 --torus 4096x4096 -n 1000 -o end.rle
  life identify acorn
  life play --web`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	cobra.EnableCommandSorting = false
	root.AddCommand(p.runCommand(), p.playCommand(), p.editCommand(), p.identifyCommand(), p.censusCommand(), p.convertCommand(),
		p.stepCommand(), p.checkCommand(), p.speedupCommand(), patternsCommand(), devicesCommand())
	root.SetFlagErrorFunc(explainFlagError)
	return root
}

func (p *program) execute() int {
	p.signals = watchSignals()
	root := p.rootCommand()
	root.SetArgs(p.arguments)

	// An error from before a command starts is one of usage.
	started := false
	for _, command := range root.Commands() {
		run := command.RunE
		command.Flags().SortFlags = false
		command.RunE = func(command *cobra.Command, arguments []string) error {
			started = true
			p.warnOfRepeats(command, p.arguments)
			return run(command, arguments)
		}
	}
	command, err := root.ExecuteC()
	_, usage := errors.AsType[usageError](err)
	_, isOfRule := errors.AsType[setup.RuleError](err)
	switch caught := p.signals.caught(); {
	case caught != 0:
		p.report(err, context.Canceled)
		return statusSignal + caught
	case err == nil:
		return 0
	case usage || isOfRule || !started:
		p.say(fmt.Sprintf("%v\nRun '%s --help' for usage.", err, command.CommandPath()))
		return statusUsage
	case onlyCause(err, errClosedOutput):
		return statusSignal + int(syscall.SIGPIPE)
	}
	p.report(err, errReported)
	return statusFailed
}

// errReported stands for failures that have been shown already.
var errReported = errors.New("see the errors above")

// causes lists the separate failures in an error that may have been joined from several.
func causes(err error) (all []error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, part := range joined.Unwrap() {
			all = append(all, causes(part)...)
		}
	} else if err != nil {
		all = append(all, err)
	}
	return all
}

func onlyCause(err, cause error) bool { return len(causes(err)) == 1 && errors.Is(err, cause) }

// report shows each failure but the one that goes without saying.
func (p *program) report(err, known error) {
	for _, cause := range causes(err) {
		if !errors.Is(cause, known) {
			p.say(cause.Error())
		}
	}
}

// A usageError is a command line that makes no sense.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

// asUsage returns an error as a [usageError], and nil as nil.
func asUsage(err error) error {
	if err == nil {
		return nil
	}
	return usageError{err}
}

func usagef(format string, arguments ...any) error {
	return usageError{fmt.Errorf(format, arguments...)}
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// withAdvice adds to each of a job's failures the flags that would help, which the library does not know of.
func withAdvice(err error) error {
	var advised []error
	for _, cause := range causes(err) {
		if advice := adviceFor(cause); advice != "" {
			cause = fmt.Errorf("%w; %s", cause, advice)
		}
		advised = append(advised, cause)
	}
	return errors.Join(advised...)
}

func adviceFor(err error) string {
	outgrown, isOutgrown := errors.AsType[*job.OutgrownError](err)
	_, isDeviceFull := errors.AsType[gpu.FullError](err)
	switch {
	case isDeviceFull:
		return "" // it has its own
	case isOutgrown && outgrown.Saved:
		return "raise --memory to go on from the saved state"
	case isOutgrown:
		return "raise --memory to go on"
	case errors.Is(err, fault.ErrMemory):
		return "raise --memory"
	case errors.Is(err, format.ErrMarkings):
		return "--markings=false takes the live cells alone"
	case errors.Is(err, job.ErrNoLoop):
		return "-n in place of --loop films any pattern"
	case errors.Is(err, picture.ErrTooLarge):
		return "choose a --resolution, a smaller --scale or a --view"
	}
	return ""
}
