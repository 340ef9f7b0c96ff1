// Package cli is the command line: one file for each command, with flags and wiring but no Life in it.
package cli

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"syscall"

	"github.com/agnivade/levenshtein"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/life/life/internal/cluster"
	"github.com/life/life/internal/mpi"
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
	signals *signals
	cluster *cluster.Cluster // nil unless an MPI launcher started this process
}

// Main runs a command line and returns its exit status.
func Main(arguments []string) (status int) {
	p := new(program)
	if launch, ok := mpi.Launched(); ok {
		var err error
		if p.cluster, err = cluster.Join(launch); err != nil {
			if launch.Rank == 0 {
				p.say(err.Error())
			}
			return statusFailed
		}
		if !p.cluster.Leads() {
			ignoreSignals() // rank 0 needs this rank's cells to save them
			return p.cluster.Serve()
		}
	}
	p.signals = watchSignals()
	status = p.execute(arguments)
	if p.cluster != nil {
		p.cluster.Quit(status)
	}
	return status
}

func (p *program) execute(arguments []string) int {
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
	root.AddCommand(p.runCommand(), p.playCommand(), p.identifyCommand(), p.convertCommand(), p.stepCommand(), p.speedupCommand(), patternsCommand())
	root.SetArgs(arguments)
	root.SetFlagErrorFunc(suggestFlag)

	// An error from before a command starts is one of usage.
	started := false
	for _, command := range root.Commands() {
		run := command.RunE
		command.Flags().SortFlags = false
		command.RunE = func(command *cobra.Command, arguments []string) error {
			started = true
			return run(command, arguments)
		}
	}
	command, err := root.ExecuteC()
	_, usage := errors.AsType[usageError](err)
	switch caught := p.signals.caught(); {
	case caught != 0:
		p.report(err, context.Canceled)
		return statusSignal + caught
	case err == nil:
		return 0
	case usage || !started:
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
func causes(err error) []error {
	if joined, ok := err.(interface{ Unwrap() []error }); ok && err.Error() == errors.Join(joined.Unwrap()...).Error() {
		return joined.Unwrap()
	} else if err != nil {
		return []error{err}
	}
	return nil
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

func usagef(format string, arguments ...any) error {
	return usageError{fmt.Errorf(format, arguments...)}
}

func suggestFlag(command *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok || len(unknown.GetSpecifiedName()) < 3 {
		return err
	}
	best, least := "", 3
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		if distance := levenshtein.ComputeDistance(flag.Name, unknown.GetSpecifiedName()); distance < least {
			best, least = flag.Name, distance
		}
	})
	if best == "" {
		return err
	}
	return fmt.Errorf("%w; did you mean --%s?", err, best)
}

// alone refuses a command that cannot share its work among the ranks of a launcher.
func (p *program) alone(command *cobra.Command) error {
	if p.cluster != nil {
		return usagef("%s does not run under an MPI launcher; start it by itself", command.CommandPath())
	}
	return nil
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
