package job

import (
	"context"
	"fmt"

	"github.com/life/life/internal/film"
	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/safefile"
	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/internal/sys/stopwatch"
)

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

// drawFrame is [film.Shot.Frame], with its time put down to drawing.
func drawFrame(ctx context.Context, shot *film.Shot, s state.State) film.Frame {
	watch := stopwatch.Of(ctx)
	defer watch.Enter(watch.Enter(stopwatch.Drawing))
	return shot.Frame(s)
}

// pictureFiles is one picture file for each sample.
type pictureFiles struct {
	pictures
	numbered numberedFiles
}

func (f *pictureFiles) secure(ctx context.Context) error { return f.pipeline.Wait(ctx) }

func (f *pictureFiles) sample(ctx context.Context, p *pass) error {
	name := f.numbered.next(ctx, p)
	if name == "" {
		return nil
	}
	if err := p.world.Partial.Protect(name); err != nil {
		return err
	}
	frame := drawFrame(ctx, f.shot, p.state())
	if safefile.IsStream(name) { // several names may lead to one
		return f.kind.Save(ctx, name, frame)
	}
	return f.pipeline.AddFile(ctx, f.kind, name, frame)
}

func (f *pictureFiles) close(ctx context.Context, p *pass) error {
	err := f.pipeline.Wait(ctx)
	f.numbered.warnOfStrangers(p)
	return err
}

// A movie is a film with one frame for each sample.
type movie struct {
	pictures
	file   *film.Movie
	path   string // its name, or a numbered one if that holds an earlier part
	hasOld bool   // there was a film of its name
}

func (m *movie) secure(context.Context) error { return nil } // no run can add to a film

func (m *movie) open(ctx context.Context, p *pass) (err error) {
	if err := m.pictures.open(ctx, p); err != nil {
		return err
	}
	m.path, m.hasOld = m.name, safefile.Holds(m.name)
	if first := p.world.Generation; p.KeepsFilms && first.Sign() > 0 {
		if m.hasOld {
			m.path = safefile.NumberedName(m.name)
		} else if p.Continues {
			p.Warn(fmt.Sprintf("%s starts at generation %s, where the checkpoint is; a run from the start without --checkpoint films it all", m.name, spell.Count(first)))
		}
	}
	m.file, err = m.kind.Create(ctx, m.path, m.shot, p.FPS, m.pipeline)
	return err
}

func (m *movie) sample(ctx context.Context, p *pass) error {
	return m.file.Add(ctx, drawFrame(ctx, m.shot, p.state()))
}

// close keeps the old film if this one shows only where the run began.
func (m *movie) close(ctx context.Context, p *pass) error {
	isPart := m.path != m.name
	if m.hasOld && m.file.Frames() == 1 && (p.isStopped || isPart) {
		m.file.Discard(ctx)
		p.untouched = append(p.untouched, m)
		p.Warn(m.name + " is left as it was, since this run has filmed no new generation")
		return nil
	}
	err := m.file.Close(ctx)
	if err == nil && isPart && m.file.Frames() > 0 {
		p.Warn(fmt.Sprintf("%s is kept, and this part of the film is in %s", m.name, m.path))
	}
	return err
}
