package film

import (
	"cmp"
	"context"
	"io"

	"github.com/life/life/internal/sys/safefile"
	"github.com/life/life/internal/sys/stopwatch"
)

// A Movie is a film that is being written. Its file appears when it is closed.
type Movie struct {
	file     *safefile.File // nil if it goes to some other writer
	stream   stream
	pipeline *Pipeline
	frames   int
}

// A stream is one film format.
type stream interface {
	io.WriteCloser
	// encode makes the bytes of the frame with the given number. It is called for several frames at once.
	encode(w io.Writer, f Frame, number int) error
	// stage says what it is doing while it takes those bytes, and when it is closed.
	stage() stopwatch.Stage
}

// Create starts a film of a shot. With 0 frames per second it takes the usual rate of its kind.
// Once the context has ended, a reader or an FFmpeg that stands still is given up.
func (k Kind) Create(ctx context.Context, name string, shot *Shot, fps float64, pipeline *Pipeline) (*Movie, error) {
	ctx = stopwatch.With(ctx, nil) // other goroutines write the file
	file, err := safefile.Create(ctx, name)
	if err != nil {
		return nil, err
	}
	m := NewGIF(file, fps, pipeline)
	m.file = file
	if k.video == nil {
		return m, nil
	}
	m.stream, err = k.video.start(ctx, name, file, shot, cmp.Or(fps, 30))
	if err != nil {
		file.Discard()
		return nil, err
	}
	return m, nil
}

// NewGIF starts a GIF that goes to a writer.
func NewGIF(w io.Writer, fps float64, pipeline *Pipeline) *Movie {
	return &Movie{stream: gifStream{w, cmp.Or(fps, 25)}, pipeline: pipeline}
}

// Add appends a frame. After an error, only Close is of use. If it was the cells that could not be read, the film keeps
// its earlier frames, unless a part of this one has gone into it.
func (m *Movie) Add(ctx context.Context, f Frame) error {
	if err := f.Err(); err != nil {
		return err
	}
	number := m.frames
	err := m.pipeline.add(ctx, f, m.stream, func(_ context.Context, w io.Writer, f Frame) error {
		return m.stream.encode(w, f, number)
	})
	if f.Err() == nil {
		m.frames++
	}
	return err
}

// Frames returns the number of frames so far.
func (m *Movie) Frames() int { return m.frames }

// Close finishes the film. If it failed or has no frame, any old file of its name stays as it was.
func (m *Movie) Close(ctx context.Context) error {
	err, watch := m.pipeline.Wait(ctx), stopwatch.Of(ctx)
	defer watch.Enter(watch.Enter(m.stream.stage()))
	err = cmp.Or(m.stream.Close(), err) // when FFmpeg dies, the broken pipe is only a symptom
	watch.Enter(stopwatch.Writing)
	if m.file == nil {
		return err
	}
	defer m.file.Discard()
	if m.frames == 0 {
		return nil
	} else if err != nil {
		return err
	}
	return m.file.Commit(true)
}

// Discard ends the film, and leaves any old file of its name as it was.
func (m *Movie) Discard(ctx context.Context) {
	m.frames = 0
	_ = m.Close(ctx) // nothing is kept
}
