package film

import (
	"cmp"
	"io"

	"github.com/life/life/internal/safefile"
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
	// encode returns the bytes of the frame with the given number. It is called for several frames at once.
	encode(f Frame, number int) []byte
}

// Check reports whether the programs that this kind needs are there.
func (k Kind) Check() error {
	if k.video == nil {
		return nil
	}
	return k.video.check(k.Name)
}

// Create starts a film. With 0 frames per second it takes the usual rate of its kind.
func (k Kind) Create(name string, width, height int, fps float64, threads int) (*Movie, error) {
	file, err := safefile.Create(name)
	if err != nil {
		return nil, err
	}
	m := NewGIF(file, width, height, fps, threads)
	if m.file = file; k.video == nil {
		return m, nil
	}
	if m.stream, err = k.video.start(name, file, width, height, cmp.Or(fps, 30)); err != nil {
		file.Discard()
		return nil, err
	}
	return m, nil
}

// NewGIF starts a GIF that goes to a writer.
func NewGIF(w io.Writer, width, height int, fps float64, threads int) *Movie {
	return &Movie{stream: gifStream{w, cmp.Or(fps, 25)}, pipeline: NewPipeline(threads, 3*int64(width)*int64(height))}
}

// Add appends a frame. After an error, only Close is of use.
func (m *Movie) Add(f Frame) error {
	f, number := f.Detached(), m.frames
	m.frames++
	return m.pipeline.Add(func() (func() error, error) {
		data := m.stream.encode(f, number)
		return func() error {
			_, err := m.stream.Write(data)
			return err
		}, nil
	})
}

// Close finishes the film. If it failed or has no frame, any old file of its name stays as it was.
func (m *Movie) Close() error {
	err := m.pipeline.Wait()
	// What the stream says comes first: when FFmpeg dies, the broken pipe is only a symptom.
	if err = cmp.Or(m.stream.Close(), err); m.file == nil {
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
