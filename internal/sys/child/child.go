// Package child runs a program that may be wrong in any way: it may be missing, crash, hang, print without end, or
// start others and forget them. [Run] returns in bounded time, says which of those it was, keeps the program's own
// words, and leaves none of its processes running.
//
// It is no sandbox. The program has the user's rights, and one that detaches itself on purpose is not followed.
package child

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"syscall"
	"time"
)

// A Command says what to run. Only Line is needed.
type Command struct {
	Line        []string // the program and its arguments; no shell sees them
	Folder      string   // where it runs, if not in the current folder
	Environment []string // NAME=value, in addition to this process's variables or in place of them

	// Stdin is what the program reads; nil is an empty input. Run does not wait for a Read that blocks.
	Stdin io.Reader
	// Stdout and Stderr, unless they are nil, get all that the program writes. Their calls never overlap, and are
	// over when Run returns. An error from either stops the program, and Run returns it.
	Stdout, Stderr io.Writer

	TimeLimit time.Duration // or 0, for none
}

// A Result is what is known of a run, however it has ended.
type Result struct {
	Elapsed time.Duration // from the program's start to its exit
	// Stdout and Stderr are what the program wrote, or if that is long, its first and last lines. They may hold any
	// bytes, and have no white space at their ends.
	Stdout, Stderr string
}

// These are the errors of [Run], for [errors.Is].
var (
	ErrNotFound  = errors.New("there is no program")
	ErrTimeLimit = errors.New("it ran out of time")
)

// An ExitError says that a program ended by itself, and badly.
type ExitError struct {
	Status int            // or -1 after a signal
	Signal syscall.Signal // or 0
}

func (e *ExitError) Error() string {
	if e.Signal != 0 {
		return fmt.Sprintf("it was ended by signal %d (%v)", int(e.Signal), e.Signal)
	}
	return fmt.Sprint("it ended with exit status ", e.Status)
}

// grace is how long a program has to end after it is asked to. Open MPI's launcher takes two seconds to stop its ranks.
const grace = 3 * time.Second

// Run runs a program until it ends, or is stopped by its time limit, a writer or the end of ctx. Then it ends all that
// the program has started. The error is [ErrNotFound], [ErrTimeLimit], an [*ExitError], the [context.Cause] of ctx,
// that of a writer, or the system's reason for not starting the program.
func Run(ctx context.Context, c Command) (Result, error) {
	if ctx.Err() != nil {
		return Result{}, context.Cause(ctx)
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	command := exec.Command(c.Line[0], c.Line[1:]...)
	command.Dir = c.Folder
	command.Env = append(command.Environ(), c.Environment...)

	streams := &streams{stop: stop}
	err := streams.connect(command, c)
	var result Result
	if err == nil {
		result.Elapsed, err = supervise(ctx, command, c.TimeLimit)
	}
	streams.close()
	result.Stdout, result.Stderr = streams.stdout.String(), streams.stderr.String()
	if ctx.Err() != nil && !errors.Is(err, ErrTimeLimit) {
		err = context.Cause(ctx)
	}
	return result, err
}

// supervise starts a command, and returns when neither it nor any process of its group is left.
func supervise(ctx context.Context, command *exec.Cmd, limit time.Duration) (time.Duration, error) {
	group := newGroup()
	defer group.kill()
	began := time.Now()
	err := group.start(command)
	if errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist) {
		return 0, fmt.Errorf("%w %q", ErrNotFound, command.Args[0])
	} else if err != nil {
		return 0, fmt.Errorf("it could not be started: %w", err)
	}
	if limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, limit, fmt.Errorf("%w after %v", ErrTimeLimit, limit))
		defer cancel()
	}

	exited := make(chan error, 1)
	go func() { exited <- command.Wait() }()
	select {
	case err := <-exited:
		return time.Since(began), explain(err, command.ProcessState)
	case <-ctx.Done():
	}
	elapsed := time.Since(began)
	group.terminate()
	select {
	case <-exited:
	case <-time.After(grace):
		_ = command.Process.Kill() // it fails only if the program has just ended
		<-exited
	}
	return elapsed, context.Cause(ctx)
}

// explain turns the error of a wait into an [*ExitError], if it is the program's failure.
func explain(err error, state *os.ProcessState) error {
	if state == nil || state.Success() {
		return err
	}
	failure := &ExitError{Status: state.ExitCode()}
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		failure.Signal = status.Signal()
	}
	return failure
}
