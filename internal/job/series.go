package job

import (
	"bufio"
	"fmt"
	"io"
	"math/big"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/film"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/safefile"
)

// picksItsView reports whether it is up to the job to find what pictures show.
func (j *Job) picksItsView() bool { return j.Picture.Box.Empty() && !j.Picture.Follow }

// frames is one file for each sample: a picture, or else a pattern.
type frames struct {
	name      string
	numbering numbering
	data      format.Format
	kind      film.Kind
	shot      *film.Shot
	pipeline  *film.Pipeline
}

// detachUpTo is the number of pixels up to which a picture is copied, so that stepping can go on while it is encoded.
const detachUpTo = 1 << 25

func (f *frames) String() string { return f.name }

func (f *frames) framed(j *Job) bool {
	return f.data.Framed || f.kind.Still != nil && j.picksItsView()
}

func (f *frames) open(j *Job) (err error) {
	if f.kind.Still == nil {
		if err := (&stateFile{f.name, f.data}).check(j); err != nil {
			return err
		}
		return named(f.name, f.data.Check(j.state()))
	}
	if f.shot, err = film.NewShot(j.state(), j.Picture, f.kind.Medium); err != nil {
		return named(f.name, err)
	}
	if pixels := int64(f.shot.Width) * int64(f.shot.Height); pixels <= detachUpTo {
		f.pipeline = film.NewPipeline(j.world.Threads, pixels)
	}
	return nil
}

func (f *frames) sample(j *Job) error {
	// Rounding up gives a last generation that is no multiple the number of the next multiple, which a run that
	// goes on from it then replaces.
	number := new(big.Int).Add(j.world.Generation, field.Plus(j.Every, -1))
	name := f.numbering.name(number.Div(number, j.Every))
	if f.shot == nil {
		return safefile.Write(name, false, func(w io.Writer) error { return f.data.Write(w, j.state()) })
	}
	frame := f.shot.Frame(j.state())
	write := func() error {
		return safefile.Write(name, false, func(w io.Writer) error { return f.kind.Still(w, frame) })
	}
	if f.pipeline == nil {
		return write()
	}
	frame = frame.Detached()
	return f.pipeline.Add(func() (func() error, error) { return nil, write() })
}

func (f *frames) close() error {
	if f.pipeline == nil {
		return nil
	}
	return f.pipeline.Wait()
}

// A movie is a film with one frame for each sample.
type movie struct {
	name string
	kind film.Kind
	shot *film.Shot
	file *film.Movie
}

func (m *movie) String() string     { return m.name }
func (m *movie) framed(j *Job) bool { return j.picksItsView() }

func (m *movie) open(j *Job) (err error) {
	if m.shot, err = film.NewShot(j.state(), j.Picture, m.kind.Medium); err != nil {
		return named(m.name, err)
	}
	m.file, err = m.kind.Create(m.name, m.shot.Width, m.shot.Height, j.FPS, j.world.Threads)
	return err
}

func (m *movie) sample(j *Job) error { return m.file.Add(m.shot.Frame(j.state())) }

func (m *movie) close() error {
	if m.file == nil {
		return nil
	}
	return m.file.Close()
}

// A table is the population and the bounds at each sample, as CSV.
type table struct {
	name string
	file *safefile.File
	text *bufio.Writer
	rows int
}

func (t *table) String() string   { return t.name }
func (t *table) framed(*Job) bool { return false }

func (t *table) open(*Job) (err error) {
	file, err := safefile.Create(t.name)
	if err != nil {
		return err
	}
	t.file, t.text = file, bufio.NewWriter(file)
	_, err = t.text.WriteString("generation,population,x,y,width,height\n")
	return err
}

func (t *table) sample(j *Job) error {
	cells, bounds := j.world.Cells(), ",,0,0" // no cell has no place
	if b := cells.Bounds(); !b.Empty() {
		bounds = fmt.Sprintf("%v,%v,%v,%v", b.X, b.Y, b.Width, b.Height)
	}
	t.rows++
	_, err := fmt.Fprintf(t.text, "%v,%v,%s\n", j.world.Generation, cells.Population(), bounds)
	return err
}

func (t *table) close() error {
	if t.file == nil {
		return nil
	}
	defer t.file.Discard()
	if err := t.text.Flush(); err != nil || t.rows == 0 {
		return err
	}
	return t.file.Commit(true)
}
