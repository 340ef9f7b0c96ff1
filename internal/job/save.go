package job

import (
	"io"
	"path/filepath"
	"strings"

	"github.com/life/life/internal/format"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/safefile"
	"github.com/life/life/internal/sys/spell"
)

// Save is [format.Save], and returns the file's name. With no name, or if that format is too small for the
// pattern, it makes a new file, of a name that is not taken.
func Save(name string, s state.State) (string, error) {
	stem := strings.TrimSuffix(name, filepath.Ext(name))
	if name == "" {
		stem = s.FileStem()
		name = safefile.NumberedName(stem + ".rle")
	}
	if f, _ := format.ForName(name); f.Check(s) != nil {
		name = safefile.NumberedName(stem + ".mc")
	}
	return name, format.Save(name, s)
}

// Rescue is [safefile.Rescue] for a state, which it saves in the format that holds any.
func Rescue(beside string, s state.State) (saved bool, err error) {
	macrocell, _ := format.ForName(".mc")
	return safefile.Rescue("generation "+spell.Rough(s.Generation), beside, ".mc", func(w io.Writer) error { return macrocell.Write(w, s) })
}
