package job

import (
	"context"
	"fmt"
	"math/big"
	"path/filepath"
	"slices"
	"strings"

	"github.com/life/life/internal/film"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/sys/numbered"
	"github.com/life/life/internal/sys/safefile"
)

// A series is an output that takes each sampled generation.
type series interface {
	fmt.Stringer
	// needsCanvas reports whether it needs one box that holds the pattern throughout.
	needsCanvas(picture.Options) bool
	// check finds what it can before the run.
	check(*pass) error
	open(context.Context, *pass) error
	sample(context.Context, *pass) error
	// secure makes the samples so far outlast a kill, if a run that goes on from a checkpoint could add to them.
	secure(context.Context) error
	// close is called only after open has succeeded.
	close(context.Context, *pass) error
}

// A final is an output that takes the last generation.
type final interface {
	check(*pass) error
	write(context.Context, *pass) error
	urgency() urgency
	// isWhole reports whether a later run could go on from it.
	isWhole() bool
}

// An urgency is a final's turn to be written. What can be resumed comes first, and what can block comes last.
type urgency int

const (
	stateTurn urgency = iota
	pictureTurn
	streamTurn
	stdoutTurn // so that a closed pipe costs no file
)

// outputs are what a run, or one pass of it, writes.
type outputs struct {
	series     []series
	finals     []final
	checkpoint *checkpoint
}

// A NameError says that the name of an output makes no sense.
type NameError string

func (e NameError) Error() string { return string(e) }

// Plan checks that every output can be written, before any work is done.
func Plan(o Options) (*Job, error) {
	j := &Job{Options: o}
	var paths []string
	for i, name := range o.Outputs {
		if slices.ContainsFunc(append([]string{o.Checkpoint}, o.Outputs[:i]...), func(other string) bool { return samePath(name, other) }) {
			continue
		}
		path, err := j.add(name)
		if err != nil {
			return nil, err
		}
		paths = append(paths, path)
	}
	if o.Checkpoint != "" {
		f, err := format.Named(o.Checkpoint)
		if err != nil || !f.Whole {
			return nil, NameError(fmt.Sprintf("the checkpoint %s must keep the whole state: use .rle, .mc or .pbm", o.Checkpoint))
		}
		j.checkpoint, paths = &checkpoint{stateFile: stateFile{o.Checkpoint, f}}, append(paths, o.Checkpoint)
	}
	if slices.Contains(o.Outputs, "-") {
		rle, _ := format.Named(".rle")
		j.finals = append(j.finals, &standardOutput{stateFile{"standard output", rle}})
	}
	if o.Quality != "" && o.Quality != string(film.Fast) && !slices.ContainsFunc(o.Outputs, isVideo) {
		o.Warn("the quality is that of .mp4 and .webm alone; all other outputs are lossless")
	}
	for _, path := range paths {
		if path != "-" {
			if err := safefile.Check(path); err != nil {
				return nil, err
			}
		}
	}
	return j, nil
}

func isVideo(name string) bool {
	kind, _ := film.KindOf(name)
	return kind.IsVideo()
}

// samePath reports whether two names, which need not exist, are spellings of one.
func samePath(a, b string) bool {
	first, firstErr := filepath.Abs(a)
	second, secondErr := filepath.Abs(b)
	return b != "" && firstErr == nil && secondErr == nil && first == second
}

// add makes the output that a name stands for, and returns a path that it will write.
func (j *Job) add(name string) (path string, err error) {
	names, isNumbered := numbered.Parse(name)
	data, notData := format.Named(name)
	kind, isPicture := film.KindOf(name)
	switch isData, isCSV := notData == nil, strings.EqualFold(filepath.Ext(name), ".csv"); {
	case name == "-":
	case !isData && !isPicture && !isCSV:
		known := slices.Concat(format.Extensions(), film.Extensions(), []string{".csv"})
		return "", NameError(fmt.Sprintf("cannot tell what to write to %s: its name must end in one of %s", name, strings.Join(known, " ")))
	case isNumbered && !isData && kind.Still == nil:
		return "", NameError(fmt.Sprintf("%s is one file for the whole run, so its name takes no %%d", name))
	case isNumbered && isData:
		j.series = append(j.series, &patternFiles{file: stateFile{name, data}, numbered: numberedFiles{Names: names}})
		return names.Name(new(big.Int)), nil
	case isNumbered:
		j.series = append(j.series, &pictureFiles{pictures{name: name, kind: kind}, numberedFiles{Names: names}})
		return names.Name(new(big.Int)), nil
	case isData:
		j.finals = append(j.finals, &stateFile{name, data})
	case isCSV:
		j.series = append(j.series, &table{name: name})
	case kind.Still != nil:
		j.finals = append(j.finals, still{name, kind})
	default:
		kind, err = kind.Installed(film.Quality(j.Quality))
		j.series = append(j.series, &movie{pictures: pictures{name: name, kind: kind}})
	}
	return name, named(name, err)
}
