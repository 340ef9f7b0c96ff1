package job

import (
	"context"
	"io"

	"github.com/life/life/internal/film"
	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/sys/safefile"
)

// patternFiles is one pattern file for each sample.
type patternFiles struct {
	file     stateFile
	numbered numberedFiles
}

func (f *patternFiles) String() string                   { return f.file.name }
func (f *patternFiles) needsCanvas(picture.Options) bool { return f.file.format.Framed }
func (f *patternFiles) check(p *pass) error              { return f.file.check(p) }
func (f *patternFiles) secure() error                    { return nil }

func (f *patternFiles) open(_ context.Context, p *pass) error {
	return named(f.file.name, f.file.format.Check(p.state()))
}

func (f *patternFiles) sample(ctx context.Context, p *pass) error {
	name := f.numbered.next(ctx, p)
	if name == "" {
		return nil
	}
	return f.file.format.Save(ctx, name, false, p.state())
}

func (f *patternFiles) close(p *pass) error {
	f.numbered.warnOfStrangers(p)
	return nil
}

// pictures is what all series of pictures share.
type pictures struct {
	name     string
	kind     film.Kind
	shot     *film.Shot
	pipeline *film.Pipeline
}

func (s *pictures) String() string { return s.name }

func (s *pictures) needsCanvas(o picture.Options) bool {
	return o.Box.Empty() && !o.Follow && o.Loop == nil
}

// check sets up the shot for the canvas as far as it is known.
func (s *pictures) check(p *pass) (err error) {
	s.shot, err = film.NewShot(p.state(), p.Picture, s.kind.Medium)
	if err == nil {
		err = s.kind.TakeRoom(s.shot, p.room)
	}
	return named(s.name, err)
}

func (s *pictures) open(ctx context.Context, p *pass) (err error) {
	if err := s.check(p); err != nil {
		return err
	}
	if err := p.leadIn(ctx, s.shot); err != nil {
		return err
	}
	s.pipeline, err = s.kind.NewPipeline(s.shot, p.room, p.world.Options().Threads)
	return named(s.name, err)
}

// pictureFiles is one picture file for each sample.
type pictureFiles struct {
	pictures
	numbered numberedFiles
}

func (f *pictureFiles) secure() error { return f.pipeline.Wait() }

func (f *pictureFiles) sample(ctx context.Context, p *pass) error {
	name := f.numbered.next(ctx, p)
	if name == "" {
		return nil
	}
	if err := p.world.Partial.Protect(name); err != nil {
		return err
	}
	return f.pipeline.Add(f.shot.Frame(p.state()), nil, func(_ io.Writer, frame film.Frame) error {
		return safefile.WriteContext(ctx, name, false, func(w io.Writer) error { return f.kind.Still(w, frame) })
	})
}

func (f *pictureFiles) close(p *pass) error {
	err := f.pipeline.Wait()
	f.numbered.warnOfStrangers(p)
	return err
}
