package recovery

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/adrg/xdg"

	"github.com/life/life/internal/format"
	"github.com/life/life/internal/sys/safefile"
)

// A Folder is where recovery files lie.
type Folder string

// UserFolder returns the one in the user's state folder.
func UserFolder() Folder { return Folder(filepath.Join(xdg.StateHome, "life", "recovery")) }

const (
	// mostFiles is the number of files that players which have ended may leave.
	mostFiles = 10
	// namedList is the file that lists those which a starting player has told of.
	namedList = ".named"
)

// News returns the files that earlier players have left and that no start has named yet, newest first. It removes the
// oldest of the others.
func (f Folder) News() (paths []string) {
	list := filepath.Join(string(f), namedList)
	named, _ := os.ReadFile(list) // without it, all are news
	all := f.prune(mostFiles)
	for _, name := range all {
		if !slices.Contains(strings.Split(string(named), "\n"), name) {
			paths = append(paths, filepath.Join(string(f), name))
		}
	}
	if paths != nil {
		_ = os.WriteFile(list, []byte(strings.Join(all, "\n")), 0o600) // or else they are named once more
	}
	return paths
}

// prune removes all but some of the files that no player has locked. It returns the names of those, newest first.
func (f Folder) prune(keep int) (names []string) {
	entries, _ := os.ReadDir(string(f)) // there may be no folder yet
	written := map[string]time.Time{}
	for _, entry := range entries {
		name, ending := entry.Name(), filepath.Ext(entry.Name())
		info, err := entry.Info()
		kind, _ := format.Named(ending)
		if err != nil || !kind.Whole || !isOurName(name) {
			continue
		}
		unlock, err := safefile.Lock(filepath.Join(string(f), strings.TrimSuffix(name, ending)))
		if err == nil {
			unlock()
		}
		if !errors.Is(err, safefile.ErrBusy) {
			names, written[name] = append(names, name), info.ModTime()
		}
	}
	slices.SortFunc(names, func(a, b string) int { return written[b].Compare(written[a]) })
	keep = min(max(keep, 0), len(names))
	for _, name := range names[keep:] {
		_ = os.Remove(filepath.Join(string(f), name)) // the next player tries again
	}
	return names[:keep]
}

// nameLayout starts the name of a recovery file.
const nameLayout = "2006-01-02-150405-"

// isOurName tells a recovery file from one that the user has put beside it.
func isOurName(name string) bool {
	_, err := time.Parse(nameLayout, name[:min(len(name), len(nameLayout))])
	return err == nil
}
