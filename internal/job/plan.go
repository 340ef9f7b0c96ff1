package job

import (
	"fmt"
	"math/big"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/life/life/internal/film"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/safefile"
)

// A series is an output that takes each sampled generation.
type series interface {
	fmt.Stringer
	// framed reports whether it needs one box that holds the pattern throughout.
	framed(*Job) bool
	open(*Job) error
	sample(*Job) error
	// close may be called on a series that was never opened.
	close() error
}

// A final is an output that takes the last generation.
type final interface {
	// check finds what it can before the run.
	check(*Job) error
	write(*Job) error
}

// A NameError says that the name of an output makes no sense.
type NameError string

func (e NameError) Error() string { return string(e) }

// Plan checks that every output can be written, before any work is done.
func Plan(o Options) (*Job, error) {
	j := &Job{Options: o}
	if o.Warn == nil {
		j.Warn = func(string) {}
	}
	var paths []string
	for i, name := range o.Outputs {
		if slices.ContainsFunc(o.Outputs[:i], func(other string) bool { return filepath.Clean(other) == filepath.Clean(name) }) {
			continue
		}
		path, err := j.add(name)
		if err != nil {
			return nil, err
		}
		paths = append(paths, path)
	}
	if o.Checkpoint != "" {
		f, ok := format.ForName(o.Checkpoint)
		if !ok || !f.Whole {
			return nil, NameError(fmt.Sprintf("the checkpoint %s must keep the whole state: use .rle, .mc or .pbm", o.Checkpoint))
		}
		j.checkpoint, paths = &stateFile{o.Checkpoint, f}, append(paths, o.Checkpoint)
	}
	if slices.Contains(o.Outputs, "-") { // last, so that a closed pipe costs no file
		j.finals = append(j.finals, standardOutput{})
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

// add makes the output that a name stands for, and returns a path that it will write.
func (j *Job) add(name string) (path string, err error) {
	numbering, numbered := parseNumbering(name)
	data, isData := format.ForName(name)
	kind, isPicture := film.KindOf(name)
	switch isCSV := strings.EqualFold(filepath.Ext(name), ".csv"); {
	case name == "-":
	case !isData && !isPicture && !isCSV:
		known := slices.Concat(format.Extensions(), film.Extensions(), []string{".csv"})
		return "", NameError(fmt.Sprintf("cannot tell what to write to %s: its name must end in one of %s", name, strings.Join(known, " ")))
	case numbered && !isData && kind.Still == nil:
		return "", NameError(fmt.Sprintf("%s is one file for the whole run, so its name takes no %%d", name))
	case numbered:
		j.series = append(j.series, &frames{name: name, numbering: numbering, data: data, kind: kind})
		return numbering.name(new(big.Int)), nil
	case isData:
		j.finals = append(j.finals, &stateFile{name, data})
	case isCSV:
		j.series = append(j.series, &table{name: name})
	case kind.Still != nil:
		j.finals = append(j.finals, still{name, kind})
	default:
		j.series = append(j.series, &movie{name: name, kind: kind})
		if err := kind.Check(); err != nil {
			return "", fmt.Errorf("%s: %w", name, err)
		}
	}
	return name, nil
}

// A numbering is a name with %d or %05d in it.
type numbering struct {
	before, after string
	digits        int
}

func parseNumbering(name string) (n numbering, ok bool) {
	for at := 0; at < len(name)-1; at++ {
		if name[at] != '%' {
			continue
		}
		rest := strings.TrimLeft(name[at+1:], "0123456789")
		if width := name[at+1 : len(name)-len(rest)]; strings.HasPrefix(rest, "d") && len(width) <= 3 {
			n.digits, _ = strconv.Atoi("0" + width) // it is digits
			n.before, n.after = strings.ReplaceAll(name[:at], "%%", "%"), strings.ReplaceAll(rest[1:], "%%", "%")
			return n, true
		} else if name[at+1] == '%' {
			at++
		}
	}
	return n, false
}

func (n numbering) name(number *big.Int) string {
	return fmt.Sprintf("%s%0*d%s", n.before, n.digits, number, n.after)
}
