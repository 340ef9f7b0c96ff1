package job

import (
	"context"
	"fmt"

	"github.com/life/life/internal/film"
	"github.com/life/life/internal/sys/safefile"
	"github.com/life/life/internal/sys/spell"
)

// A movie is a film with one frame for each sample.
type movie struct {
	pictures
	file   *film.Movie
	path   string // its name, or a numbered one if that holds an earlier part
	hasOld bool   // there was a film of its name
}

func (m *movie) secure() error { return nil } // no run can add to a film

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

func (m *movie) sample(_ context.Context, p *pass) error { return m.file.Add(m.shot.Frame(p.state())) }

// close keeps the old film if this one shows only where the run began.
func (m *movie) close(p *pass) error {
	isPart := m.path != m.name
	if m.hasOld && m.file.Frames() == 1 && (p.isStopped || isPart) {
		m.file.Discard()
		p.untouched = append(p.untouched, m)
		p.Warn(m.name + " is left as it was, since this run has filmed no new generation")
		return nil
	}
	err := m.file.Close()
	if err == nil && isPart && m.file.Frames() > 0 {
		p.Warn(fmt.Sprintf("%s is kept, and this part of the film is in %s", m.name, m.path))
	}
	return err
}
