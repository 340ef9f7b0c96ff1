package cli

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/life/life/internal/sys/progress"
	"github.com/life/life/internal/sys/spell"
)

// A console is standard error, which messages and a progress bar share.
type console struct {
	mutex  sync.Mutex
	bar    *progressbar.ProgressBar // while one is drawn
	warned sync.Map                 // the set of warnings given
}

// say writes a message. It may quote a file, so nothing in it may act on the terminal.
func (c *console) say(message string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.bar != nil {
		_ = c.bar.Clear() // there is nowhere to report a failure of standard error
	}
	lines := strings.Split(strings.TrimRight(message, "\n"), "\n")
	for i, line := range lines {
		lines[i] = spell.Printable(strings.ReplaceAll(line, "\t", "  "))
	}
	fmt.Fprintln(os.Stderr, "life:", strings.Join(lines, "\n"))
}

// warn gives a warning once, however often its cause is met.
func (c *console) warn(message string) {
	_, given := c.warned.LoadOrStore(message, true)
	if !given {
		c.say("warning: " + message)
	}
}

func (c *console) warnOfAll(messages []string) {
	for _, message := range messages {
		c.warn(message)
	}
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// showProgress draws a bar, if standard error is a terminal and the work takes more than a moment, until stop is
// called. It asks another goroutine's poll for the share that is done.
func (c *console) showProgress(poll func() (done float64, text string)) (stop func()) {
	if !isTerminal(os.Stderr) {
		return func() {}
	}
	const steps, barWidth = 1000, 20
	bar := progressbar.NewOptions(steps, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetWidth(barWidth),
		progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false), progressbar.OptionShowDescriptionAtLineEnd())
	stopped := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		for {
			select {
			case <-stopped:
				return
			case <-time.After(250 * time.Millisecond):
			}
			done, text := poll()
			if columns, _, err := term.GetSize(int(os.Stderr.Fd())); err == nil && columns > 0 {
				text = fmt.Sprintf("%.*s", max(columns-barWidth-12, 0), text)
			}
			c.mutex.Lock()
			c.bar = bar
			_ = bar.Set(min(int(done*steps), steps-1)) // a full bar would not be drawn again
			bar.Describe(text)
			c.mutex.Unlock()
		}
	})
	return func() {
		close(stopped)
		drawing.Wait()
		c.mutex.Lock()
		defer c.mutex.Unlock()
		if c.bar != nil {
			_, c.bar = c.bar.Clear(), nil
		}
	}
}

// showRun is [console.showProgress] for work under the context that it returns, from generation first to last.
func (c *console) showRun(ctx context.Context, first, last *big.Int) (_ context.Context, stop func()) {
	meter := progress.NewMeter(first, last)
	return progress.With(ctx, meter.Note), c.showProgress(meter.Poll)
}

var errClosedOutput = errors.New("its reader has gone")

// stdout is standard output, with errors that tell a reader who has had enough from a real failure.
type stdout struct{}

var stdoutIsTerminal = sync.OnceValue(func() bool { return isTerminal(os.Stdout) })

// Write escapes what is not UTF-8, such as a comment in another encoding, if it would be shown on a terminal.
func (stdout) Write(data []byte) (n int, err error) {
	if stdoutIsTerminal() {
		_, err = os.Stdout.WriteString(spell.Valid(string(data)))
		n = len(data)
	} else {
		n, err = os.Stdout.Write(data)
	}
	if isClosedPipe(err) {
		err = errClosedOutput
	}
	return n, err
}
