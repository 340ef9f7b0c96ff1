package speedup

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/life/life/internal/sys/safefile"
)

// saverFor returns how to write a file of some name, or nil.
func saverFor(name string) func(*Report, string) error {
	oneFile := func(write func(*Report, io.Writer) error) func(*Report, string) error {
		return func(r *Report, name string) error {
			return safefile.Write(name, true, func(w io.Writer) error { return write(r, w) })
		}
	}
	return map[string]func(*Report, string) error{
		".html": oneFile((*Report).WriteHTML),
		".md":   (*Report).saveMarkdown,
		".csv":  oneFile((*Report).WriteCSV),
		".svg":  oneFile(func(r *Report, w io.Writer) error { return r.sheet().WriteSVG(w) }),
		".png":  oneFile(func(r *Report, w io.Writer) error { return r.sheet().WritePNG(w) }),
	}[strings.ToLower(filepath.Ext(name))]
}

// checkWritable reports, before the study, whether its report could be saved under a name.
func checkWritable(name string) error {
	if _, err := os.Lstat(chartFolder(name)); err == nil && strings.EqualFold(filepath.Ext(name), ".md") {
		if err := safefile.Check(filepath.Join(chartFolder(name), "1-communication.png")); err != nil {
			return err
		}
	}
	return safefile.Check(name)
}

// Save writes the study's outputs. If one fails, and no other has all the figures, those are rescued. The error joins
// what there is to tell of that.
func (r *Report) Save() error {
	var failures []error
	failed, hasFigures := "", false
	for _, name := range r.Outputs {
		if err := saverFor(name)(r, name); err != nil {
			failures, failed = append(failures, err), name
		} else if strings.EqualFold(filepath.Ext(name), ".csv") {
			hasFigures = true
		}
	}
	if failed == "" {
		return nil
	}
	if !hasFigures {
		_, where := safefile.Rescue("the table of results", failed, ".csv", r.WriteCSV)
		failures = append(failures, where)
	}
	if !strings.EqualFold(filepath.Ext(failed), ".csv") {
		_, where := safefile.Rescue("the report", failed, ".html", r.WriteHTML)
		failures = append(failures, where)
	}
	return errors.Join(failures...)
}
