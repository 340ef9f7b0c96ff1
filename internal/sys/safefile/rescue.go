package safefile

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// Holds reports whether a name is that of a file on a disk with something in it.
func Holds(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular() && info.Size() > 0 && !IsStream(name)
}

// NumberedName returns a name if it is not taken, and else the first with -2, -3 and so on before its extension that is not.
func NumberedName(name string) string {
	extension := filepath.Ext(name)
	stem := strings.TrimSuffix(name, extension)
	for i := 2; ; i++ {
		if _, err := os.Lstat(name); err != nil {
			return name
		}
		name = fmt.Sprintf("%s-%d%s", stem, i, extension)
	}
}

// Rescue saves a result whose own file could not be written, under a new name with some extension: beside that file, or
// else among the temporary ones. It reports whether it could, and returns the error that tells the user either way.
func Rescue(what, beside, extension string, write func(io.Writer) error) (saved bool, err error) {
	for _, folder := range []string{filepath.Dir(beside), os.TempDir()} {
		name := NumberedName(filepath.Join(folder, "rescued"+extension))
		if err = Write(name, true, write); err == nil {
			return true, fmt.Errorf("%s is saved in %s", what, name)
		}
	}
	return false, fmt.Errorf("%s could not be saved elsewhere either: %w", what, err)
}
