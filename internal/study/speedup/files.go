package speedup

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/kballard/go-shellquote"

	"github.com/life/life/internal/film"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/safefile"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

// files are what passes between a study and its runs. They lie in one folder, which is made when it is first needed.
type files struct {
	start    func(rule.Rule) (*world.World, error) // opens the study's pattern under a rule, on that rule's board
	memory   int64                                 // the limit for reading a file, or 0 for the default
	isShared bool                                  // ranks on other hosts may need them

	mutex     sync.Mutex // for the folder, which any goroutine may remove
	folder    string
	inputs    map[inputFile]string // the paths of those that have been written
	checksums map[Config]string    // of the right cells, by rule and generations
}

// An inputFile is the start on one board, in one format.
type inputFile struct {
	rule   rule.Rule
	ending string
}

func newFiles(start func(rule.Rule) (*world.World, error), memory int64, isShared bool) *files {
	return &files{start: start, memory: memory, isShared: isShared, inputs: map[inputFile]string{}, checksums: map[Config]string{}}
}

// path returns the path of a file in the folder.
func (f *files) path(name string) (string, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	var err error
	if f.folder == "" && f.isShared {
		f.folder = makeFolderHere()
	}
	if f.folder == "" {
		f.folder, err = os.MkdirTemp("", "life-speedup-")
	}
	return filepath.Join(f.folder, name), err
}

// makeFolderHere returns a new folder in the working one, which the hosts of a cluster share, or "" if it can make none.
// The path is absolute, in case a program changes its folder, unless a script would have to quote that.
func makeFolderHere() string {
	folder, err := os.MkdirTemp(".", "life-speedup-")
	if err != nil {
		return ""
	}
	if absolute, err := filepath.Abs(folder); err == nil && shellquote.Join(absolute) == absolute {
		return absolute
	}
	return folder
}

// remove deletes the folder and all in it.
func (f *files) remove() error {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return os.RemoveAll(f.folder)
}

// keep copies a stream to a file, so that every run can read it, and returns the path.
func (f *files) keep(stream io.Reader) (string, error) {
	r := bufio.NewReader(stream)
	_, _ = r.Peek(1) // Ctrl-C in this wait leaves no folder; the copy meets an error again
	path, err := f.path("stdin")
	if err != nil {
		return "", err
	}
	return path, safefile.Write(path, false, func(w io.Writer) error {
		_, err := io.Copy(w, r)
		return err
	})
}

// prepare writes the inputs of a program's run, and removes the outputs of the last. It returns their paths, by the names
// of their placeholders.
func (f *files) prepare(ctx context.Context, c Config) (map[string]string, error) {
	paths := map[string]string{}
	for _, ending := range c.subject.program.inputs {
		path, err := f.input(ctx, inputFile{c.Rule, ending})
		if err != nil {
			return nil, err
		}
		paths["input"+ending] = path
	}
	for _, ending := range c.subject.program.outputs {
		path, err := f.path("output" + ending)
		if err != nil {
			return nil, err
		}
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		paths["output"+ending] = path
	}
	return paths, nil
}

// input returns the path of an input, which it writes if no run has needed it before.
func (f *files) input(ctx context.Context, file inputFile) (string, error) {
	if path, ok := f.inputs[file]; ok {
		return path, nil
	}
	path, err := f.path(fmt.Sprintf("input-%d%s", len(f.inputs)+1, file.ending))
	if err != nil {
		return "", err
	}
	start, err := f.start(file.rule)
	if err != nil {
		return "", err
	}
	defer start.Close()
	bare := state.State{Meta: state.Meta{Rule: start.Rule, Generation: new(big.Int)}, Cells: start.Cells()}
	err = safefile.WriteContext(ctx, path, false, func(w io.Writer) error { return writeStart(w, file.ending, bare) })
	if err != nil {
		return "", fmt.Errorf("{input%s}: %w", file.ending, err)
	}
	written, err := f.read(path, file.rule, false)
	if err != nil {
		return "", err
	}
	defer written.Close()
	if written.Cells().Checksum() != start.Cells().Checksum() {
		return "", fmt.Errorf("{input%s} cannot hold the pattern's place on the board; use {input.pbm} or {input.txt}", file.ending)
	}
	f.inputs[file] = path
	return path, nil
}

// inputEndings lists the formats in which a program can get its start.
func inputEndings() []string { return append(format.Extensions(), ".pgm", ".png") }

// isPicture reports whether the files with some ending have shades, of which either may stand for a live cell.
func isPicture(ending string) bool {
	ending = strings.ToLower(ending)
	return ending == ".pgm" || ending == ".ppm" || ending == ".png"
}

// checkStates returns an error if the files with some ending cannot hold the states of a rule.
func checkStates(ending string, r rule.Rule) error {
	if isPicture(ending) && r.States() > 2 {
		return fmt.Errorf("%s holds 2 states, and the rule has %d; %w", ending, r.States(), format.ErrStates)
	}
	if f, err := format.Named(ending); err == nil {
		return f.CheckRule(r)
	}
	return nil
}

// writeStart writes a pattern in the format of an ending. An image has one pixel a cell, and no comments.
func writeStart(w io.Writer, ending string, s state.State) error {
	if kind, ok := film.KindOf(ending); ok {
		shot, err := film.NewStill(s, picture.Options{Scale: big.NewRat(1, 1)}, kind.Medium)
		if err != nil {
			return err
		}
		return kind.Still(w, shot.Frame(s))
	}
	f, err := format.Named(ending)
	if err != nil {
		return err
	}
	if f.Extension == ".pbm" {
		w = &uncommented{out: w, headerLines: 2}
	}
	return f.Write(w, s)
}

// uncommented passes a file on without the comments in its header.
type uncommented struct {
	out         io.Writer
	headerLines int    // that are still to come, apart from comments
	line        []byte // the part of one that has come
}

func (u *uncommented) Write(data []byte) (int, error) {
	var header []byte
	rest := data
	for ; u.headerLines > 0 && len(rest) > 0; rest = rest[1:] {
		u.line = append(u.line, rest[0])
		if rest[0] != '\n' {
			continue
		}
		if u.line[0] != '#' {
			header = append(header, u.line...)
			u.headerLines--
		}
		u.line = u.line[:0]
	}
	_, err := io.Copy(u.out, io.MultiReader(bytes.NewReader(header), bytes.NewReader(rest)))
	return len(data), err
}
