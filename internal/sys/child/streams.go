package child

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"
)

// streams are the pipes to and from a program. Those of package exec would not do: it waits for them to close, and a
// process that the program has left behind keeps them open.
type streams struct {
	stop func(error) // stops the program

	theirs, ours []*os.File // the two ends of each pipe
	readers      sync.WaitGroup

	mutex          sync.Mutex
	stdout, stderr excerpt
	closed         bool
}

// connect gives a command its pipes, and starts to serve them.
func (s *streams) connect(command *exec.Cmd, c Command) error {
	stdout, stdoutErr := s.output(&s.stdout, c.Stdout)
	stderr, stderrErr := s.output(&s.stderr, c.Stderr)
	if err := errors.Join(stdoutErr, stderrErr); err != nil {
		return err
	}
	command.Stdout, command.Stderr = stdout, stderr
	if c.Stdin == nil {
		return nil
	}
	theirs, ours, err := os.Pipe()
	if err != nil {
		return err
	}
	command.Stdin, s.theirs, s.ours = theirs, append(s.theirs, theirs), append(s.ours, ours)
	go func() {
		defer ours.Close()
		_, _ = io.Copy(ours, c.Stdin) // a program need not read all of it
	}()
	return nil
}

// output returns the program's end of a pipe whose bytes go to kept, and to all unless that is nil.
func (s *streams) output(kept *excerpt, all io.Writer) (*os.File, error) {
	ours, theirs, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	s.theirs, s.ours = append(s.theirs, theirs), append(s.ours, ours)
	s.readers.Go(func() {
		buffer := make([]byte, 64<<10)
		for {
			n, err := ours.Read(buffer)
			if err != nil {
				return
			}
			s.pass(buffer[:n], kept, all)
		}
	})
	return theirs, nil
}

// pass hands on a piece of output. After a failure the rest is dropped, but still read, so that the program can end.
func (s *streams) pass(piece []byte, kept *excerpt, all io.Writer) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.closed {
		return
	}
	kept.add(piece)
	if all == nil {
		return
	}
	if _, err := all.Write(piece); err != nil {
		s.closed = true
		s.stop(err)
	}
}

// close takes the last output of a program that has ended, and closes the pipes.
func (s *streams) close() {
	closeAll(s.theirs)
	drained := make(chan struct{})
	go func() {
		s.readers.Wait()
		close(drained)
	}()
	select {
	case <-drained:
	case <-time.After(grace): // a process that has detached itself still holds a pipe
	}
	s.mutex.Lock()
	s.closed = true
	s.mutex.Unlock()
	closeAll(s.ours)
}

func closeAll(files []*os.File) {
	for _, file := range files {
		_ = file.Close() // a pipe has nothing to flush
	}
}
