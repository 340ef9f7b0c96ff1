package film

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"sync"

	"github.com/life/life/internal/sys/safefile"
	"github.com/life/life/internal/sys/stopwatch"
)

// A videoStream feeds FFmpeg.
type videoStream struct {
	ctx      context.Context
	name     string
	layout   layout
	command  *exec.Cmd
	pipe     io.Closer
	input    io.Writer // to the pipe
	stalled  bool
	output   relay
	messages tail
}

// A relay passes FFmpeg's output on, and keeps the reason why it could not. FFmpeg itself only sees a broken pipe.
type relay struct {
	to  io.Writer
	err error
}

func (r *relay) Write(data []byte) (n int, _ error) {
	n, r.err = r.to.Write(data)
	return n, r.err
}

// A tail keeps the end of what is written to it.
type tail struct{ text []byte }

func (t *tail) Write(data []byte) (int, error) {
	t.text = append(t.text, data...)
	t.text = t.text[max(len(t.text)-2000, 0):]
	return len(data), nil
}

func (c *codec) start(ctx context.Context, name string, file *safefile.File, shot *Shot, fps float64) (stream, error) {
	path, seekable := file.Path()
	v := &videoStream{ctx: ctx, name: name, layout: layoutFor(c.quality, shot.Painter.Theme), output: relay{to: file}}
	v.command = exec.Command("ffmpeg", c.arguments(path, v.layout, shot.Width, shot.Height, fps)...)
	v.command.Stderr = &v.messages
	if !seekable {
		v.command.Stdout = &v.output
	}
	ownProcessGroup(v.command)
	pipe, err := v.command.StdinPipe()
	if err == nil {
		err = v.command.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: cannot start ffmpeg: %w", name, err)
	}
	widen(pipe)
	v.pipe, v.input = pipe, safefile.Impatient(ctx, pipe, v.effort)
	return v, nil
}

func (v *videoStream) effort() int64 { return groupEffort(v.command.Process.Pid) }

func (v *videoStream) encode(w io.Writer, f Frame, _ int) error { return v.layout.write(w, f) }

func (*videoStream) stage() stopwatch.Stage { return stopwatch.Encoding }

func (v *videoStream) Write(data []byte) (int, error) {
	n, err := v.input.Write(data)
	if err != nil {
		v.stalled = errors.Is(err, safefile.ErrStalled)
		err = fmt.Errorf("%s: ffmpeg stopped reading before the film's end", v.name)
	}
	return n, err
}

func (v *videoStream) Close() error {
	_ = v.pipe.Close() // Wait tells whether all went well
	wait := sync.OnceValue(v.command.Wait)
	if v.stalled || errors.Is(safefile.Await(v.ctx, wait, v.effort), safefile.ErrStalled) {
		killGroup(v.command)
		go func() { _ = wait() }() // it was killed
		return fmt.Errorf("%s: ffmpeg is stuck, so the film is given up", v.name)
	}
	switch err := wait(); {
	case err == nil:
		return nil
	case v.output.err != nil:
		return v.output.err
	case bytes.Contains(v.messages.text, []byte("No space left on device")): // among lines that only repeat it
		return fmt.Errorf("cannot write %s: no space left on device", v.name)
	default:
		return fmt.Errorf("%s: ffmpeg failed (%w): %s", v.name, err, bytes.TrimSpace(v.messages.text))
	}
}
