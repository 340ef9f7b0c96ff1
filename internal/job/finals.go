package job

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/film"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/safefile"
	"github.com/life/life/internal/sys/spell"
)

// A stateFile is a pattern file.
type stateFile struct {
	name   string
	format format.Format
}

// sizeIsKnown reports whether the pattern's size now is its size at the end, as far as an output is concerned.
func (p *pass) sizeIsKnown(wholeBoard bool) bool {
	return field.Finite(p.world.Rule.Grid()) && wholeBoard || p.world.Generation.Cmp(p.last) == 0
}

// turnOf returns a file's usual turn, unless it is a stream.
func turnOf(name string, usual urgency) urgency {
	if safefile.IsStream(name) {
		return streamTurn
	}
	return usual
}

func named(name string, err error) error {
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func (f *stateFile) urgency() urgency { return turnOf(f.name, stateTurn) }
func (f *stateFile) isWhole() bool    { return f.format.Whole }

func (f *stateFile) check(p *pass) error {
	if err := f.format.CheckRule(p.world.Rule); err != nil && p.world.Generation.Cmp(p.last) != 0 {
		return named(f.name, err)
	}
	if p.sizeIsKnown(f.format.Framed) {
		if err := f.format.Check(p.world.State()); err != nil {
			return named(f.name, err)
		}
	}
	if loss := f.format.Loss(f.name, p.world.Rule); loss != nil {
		p.Warn(loss.Error())
	}
	return nil
}

func (f *stateFile) write(ctx context.Context, p *pass) error {
	return f.format.Save(ctx, f.name, true, p.world.State())
}

// standardOutput is a pattern file that goes there.
type standardOutput struct{ stateFile }

func (*standardOutput) urgency() urgency { return stdoutTurn }

func (o *standardOutput) write(ctx context.Context, p *pass) error {
	return named(o.name, o.format.Write(safefile.Impatient(ctx, p.Stdout, nil), p.world.State()))
}

// A still is a picture of the last state.
type still struct {
	name string
	kind film.Kind
}

func (s still) urgency() urgency { return turnOf(s.name, pictureTurn) }
func (s still) isWhole() bool    { return false }

// shoot sets up the picture, and calls use while it has the memory for it.
func (s still) shoot(p *pass, use func(*film.Shot) error) error {
	shot, err := film.NewStill(p.world.State(), p.Picture, s.kind.Medium)
	if err != nil {
		return named(s.name, err)
	}
	room := p.world.Budget().NewRoom()
	defer room.Close()
	if err := s.kind.TakeRoom(shot, room); err != nil {
		return named(s.name, err)
	}
	return use(shot)
}

func (s still) check(p *pass) error {
	if !p.sizeIsKnown(!p.Picture.Follow) && p.Picture.Box.Empty() && p.Picture.Width == 0 {
		return nil
	}
	return s.shoot(p, func(*film.Shot) error { return nil })
}

func (s still) write(ctx context.Context, p *pass) error {
	return s.shoot(p, func(shot *film.Shot) error { return s.kind.Save(ctx, s.name, drawFrame(ctx, shot, p.world.State())) })
}

// Save is [format.Save], and returns the file's name. With no name, or if that format is too small for the
// pattern, it makes a new file, of a name that is not taken.
func Save(name string, s state.State) (string, error) {
	stem := strings.TrimSuffix(name, filepath.Ext(name))
	if name == "" {
		stem = s.FileStem()
		name = safefile.NumberedName(stem + ".rle")
	}
	if f, _ := format.Named(name); f.Check(s) != nil {
		name = safefile.NumberedName(stem + ".mc")
	}
	return name, format.Save(name, s)
}

// Rescue is [safefile.Rescue] for a state, which it saves in the format that holds any.
func Rescue(beside string, s state.State) (saved bool, err error) {
	macrocell, _ := format.Named(".mc")
	return safefile.Rescue("generation "+spell.Rough(s.Generation), beside, ".mc", func(w io.Writer) error { return macrocell.Write(w, s) })
}
