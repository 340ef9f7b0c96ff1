package job

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/life/life/internal/film"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/safefile"
	"github.com/life/life/internal/spell"
)

// A stateFile is a pattern file.
type stateFile struct {
	name   string
	format format.Format
}

// sizeIsKnown reports whether the pattern's size now is its size at the end, as far as an output is concerned.
func (j *Job) sizeIsKnown(wholeBoard bool) bool {
	_, finite := format.Board(j.world.Rule.Grid())
	return finite && wholeBoard || j.world.Generation.Cmp(j.last) == 0
}

func named(name string, err error) error {
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func (f *stateFile) check(j *Job) error {
	if r := j.world.Rule; f.format.DropsRule(r) {
		j.Warn(fmt.Sprintf("%s cannot hold the rule %v; .rle, .mc and .pbm can", f.name, r))
	}
	if !j.sizeIsKnown(f.format.Framed) {
		return nil
	}
	return named(f.name, f.format.Check(j.world.State()))
}

func (f *stateFile) write(j *Job) error {
	err := format.Save(f.name, j.world.State())
	j.saved = j.saved || err == nil && f.format.Whole
	return err
}

// Save writes a state to a pattern file, and returns its name. With no name, or if that format is too small for the
// pattern, it makes a new file, of a name that is not taken.
func Save(name string, s format.State) (string, error) {
	stem := strings.TrimSuffix(name, filepath.Ext(name))
	if name == "" {
		stem = s.FileStem()
		name = unusedName(stem, ".rle")
	}
	if f, _ := format.ForName(name); f.Check(s) != nil {
		name = unusedName(stem, ".mc")
	}
	return name, format.Save(name, s)
}

// standardOutput is RLE.
type standardOutput struct{}

func (standardOutput) file() *stateFile {
	rle, _ := format.ForName(".rle")
	return &stateFile{"standard output", rle}
}

func (o standardOutput) check(j *Job) error { return o.file().check(j) }

func (o standardOutput) write(j *Job) error {
	f := o.file()
	err := f.format.Write(j.Stdout, j.world.State())
	j.saved = j.saved || err == nil
	return named(f.name, err)
}

// A still is a picture of the last state.
type still struct {
	name string
	kind film.Kind
}

func (s still) check(j *Job) error {
	if !j.sizeIsKnown(!j.Picture.Follow) && j.Picture.Box.Empty() && j.Picture.Width == 0 {
		return nil
	}
	_, err := film.NewShot(j.world.State(), j.Picture, s.kind.Medium)
	return named(s.name, err)
}

func (s still) write(j *Job) error {
	shot, err := film.NewShot(j.world.State(), j.Picture, s.kind.Medium)
	if err != nil {
		return fmt.Errorf("%s: %w; %w", s.name, err, format.ErrTooLarge)
	}
	return safefile.Write(s.name, true, func(w io.Writer) error { return s.kind.Still(w, shot.Frame(j.world.State())) })
}

// rescue saves the last state under a new name, beside the outputs or else among the temporary files.
// The error that it returns says where.
func (j *Job) rescue() error {
	folder := "."
	if len(j.Outputs) > 0 {
		folder = filepath.Dir(j.Outputs[0])
	}
	var err error
	for _, folder := range []string{folder, os.TempDir()} {
		var name string
		if name, err = Save(unusedName(filepath.Join(folder, "rescued"), ".mc"), j.world.State()); err == nil {
			return fmt.Errorf("generation %s is saved in %s", spell.Rough(j.world.Generation), name)
		}
	}
	return fmt.Errorf("the state could not be saved elsewhere either: %w", err)
}

func unusedName(stem, extension string) string {
	for i, name := 2, stem+extension; ; i, name = i+1, fmt.Sprintf("%s-%d%s", stem, i, extension) {
		if _, err := os.Lstat(name); err != nil {
			return name
		}
	}
}
