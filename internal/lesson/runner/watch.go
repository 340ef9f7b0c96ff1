package runner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"github.com/life/life/internal/sys/child"
	"github.com/life/life/internal/sys/spell"
)

// Limits say what a program may spend on one board.
type Limits struct {
	Time   time.Duration
	Output int64 // the bytes that it may print
}

const (
	runLimit     = 30 * time.Second // for all the boards of a run
	pollInterval = 25 * time.Millisecond
	// A program that has printed so many bytes on one board when its time is up is taken to print without end.
	floodBytes = 100_000
)

// These are the causes of a [Failure] for which the program was stopped.
var (
	ErrHang  = errors.New("it ran out of time")
	ErrFlood = errors.New("it flooded its output")
	errSlow  = errors.New("it is too slow")
)

// watch runs a command, and stops it when it goes past the limits while the number that progress returns stands still.
// That number is 0 until the program has started.
func (p *Program) watch(ctx context.Context, command child.Command, limits Limits, progress func() int64) (child.Result, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	printed := new(byteCounter)
	command.Stderr, command.TimeLimit = printed, runLimit
	if command.Stdout == nil {
		command.Stdout = printed
	} else {
		command.Stdout = io.MultiWriter(printed, command.Stdout)
	}

	since, patience := time.Now(), p.startup+limits.Time
	go func() {
		var reached int64
		for ; ctx.Err() == nil; time.Sleep(pollInterval) {
			if now := progress(); now != reached {
				reached, since, patience = now, time.Now(), limits.Time
				printed.Store(0)
			}
			switch bytes, isLate := printed.Load(), time.Since(since) > patience; {
			case bytes > limits.Output, isLate && bytes > floodBytes:
				stop(fmt.Errorf("%w with %s and no answer; does a loop that prints never end?",
					ErrFlood, spell.Bytes(float64(bytes))))
			case isLate:
				stop(fmt.Errorf("%w after %v with no answer; does a loop never end?", ErrHang, patience.Round(time.Second/10)))
			}
		}
	}()

	result, err := child.Run(ctx, command)
	if errors.Is(err, child.ErrTimeLimit) {
		err = fmt.Errorf("%w: its time ran out after %v, with boards still to do", errSlow, runLimit)
	}
	return result, err
}

// A byteCounter counts what is written to it.
type byteCounter struct{ atomic.Int64 }

func (c *byteCounter) Write(data []byte) (int, error) {
	c.Add(int64(len(data)))
	return len(data), nil
}
