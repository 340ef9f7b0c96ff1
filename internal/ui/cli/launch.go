package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/life/life/internal/engine/cluster"
	"github.com/life/life/internal/study/census"
	"github.com/life/life/internal/sys/mpi"
)

// sharesWork reports whether the ranks of a launcher do the command line together. Any other needs no MPI: each process
// that is given it does it alone.
func (p *program) sharesWork() bool {
	name := p.workingCommand()
	return name == "run" || name == "census"
}

// workingCommand returns the name of the command that the command line runs, or "" if it only asks for help.
func (p *program) workingCommand() string {
	command, rest, err := p.rootCommand().Find(p.arguments)
	if err != nil {
		return ""
	}
	command.InitDefaultHelpFlag()
	if slices.ContainsFunc(settings(command, rest), func(s setting) bool { return s.flag.Name == "help" }) {
		return ""
	}
	return command.Name()
}

// executeTogether joins the other ranks, and then runs the command line on rank 0 and serves it on the others.
func (p *program) executeTogether(launch mpi.Launch) (status int) {
	comm, err := mpi.Init(launch)
	if err == nil {
		status, err = p.executeOn(comm)
	}
	if err != nil {
		p.say(err.Error())
		mpi.Abandon(statusFailed)
		return statusFailed
	}
	comm.Finalize(status)
	return status
}

// executeOn returns the command's exit status, or else why the ranks have lost each other.
func (p *program) executeOn(t cluster.Transport) (status int, err error) {
	c, err := cluster.Join(t)
	switch {
	case err != nil:
		return 0, err
	case !c.Leads():
		ignoreSignals() // rank 0 needs this rank's cells to save them
		return c.Serve(new(census.Helper).Do)
	case c.Ranks() > 1: // not every launcher says beforehand that it has started only one
		p.cluster = c
	}
	status = p.execute()
	return status, c.Quit(status)
}

// alone refuses a command of which a launcher's copies would be in each other's way. A task of a Slurm step may well be
// someone's shell, so there it only warns.
func (p *program) alone(command *cobra.Command) error {
	launch, launched := mpi.Launched()
	if launched && !launch.Slurm {
		return usagef("%s does not run under an MPI launcher; start it by itself, or set %s=off", command.CommandPath(), mpi.SwitchVariable)
	}
	if launched {
		p.warn(fmt.Sprintf("this is one of several tasks of a Slurm step, and %s shares no work with the others", command.CommandPath()))
	}
	return nil
}
