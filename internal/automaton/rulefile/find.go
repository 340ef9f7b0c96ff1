package rulefile

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode"

	"github.com/life/life/fault"
	"github.com/life/life/internal/automaton"
)

// Extensions returns the endings of rule files, in the order in which they are tried.
func Extensions() []string { return []string{".rule", ".table", ".tree"} }

// IsPath reports whether some text ends like a rule file.
func IsPath(text string) bool {
	return slices.Contains(Extensions(), strings.ToLower(filepath.Ext(text)))
}

// IsName reports whether a rule file can have a name. No such name leads out of a folder, breaks a pattern's header,
// or passes for a flag or a formula.
func IsName(name string) bool {
	foreign := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_+.'()&~^", r)
	}
	return len(name) <= 240 && filepath.IsLocal(name) && !strings.ContainsAny(name[:1], ".+-") && !strings.ContainsFunc(name, foreign)
}

// Find reads a rule that has no blanks and no grid. If it is not spelled out, it is the name of a file in one of the
// loader's folders, of LIFE_RULES, or of an installed Golly. If there is none, the error is
// [fault.ErrUnknownRule], and lists the folders.
//
// A nickname such as Maze gives way to a file of the user's, as it would in Golly, which knows no nicknames.
func (l Loader) Find(name string) (automaton.Automaton, error) {
	a, err := automaton.Parse(name)
	if err != nil && IsPath(name) {
		return a, errPath
	}
	if err == nil && !automaton.IsNickname(name) || !IsName(name) {
		return a, err
	}
	folders := l.userFolders()
	if err != nil {
		folders = append(folders, gollyFolders()...)
	}
	var looked []string
	for _, folder := range folders {
		if folder == "" || slices.Contains(looked, folder) {
			continue
		}
		looked = append(looked, folder)
		for _, path := range filesOf(name, folder) {
			if found, err := l.load(path, name); !errors.Is(err, errNoBody) { // a file may give only colours and icons
				return found, err
			}
		}
	}
	if err == nil {
		return a, nil
	}
	return a, &missing{name, looked, err}
}

// userFolders returns where the user keeps rules.
func (l Loader) userFolders() []string {
	return slices.Concat(l.Folders, filepath.SplitList(os.Getenv("LIFE_RULES")))
}

var errPath = errors.New("here a rule goes by its name alone, without the folder and the ending of its file")

// filesOf returns the files of a rule in a folder. Those whose case is right come first.
// It goes by the folder's listing, so a name never becomes part of a path.
func filesOf(name, folder string) []string {
	entries, _ := os.ReadDir(folder) // one that cannot be read has no rules
	var exact, others []string
	for _, extension := range Extensions() {
		for _, entry := range entries {
			if !strings.EqualFold(entry.Name(), name+extension) {
				continue
			}
			path := filepath.Join(folder, entry.Name())
			switch info, err := os.Stat(path); {
			case err != nil || !info.Mode().IsRegular():
			case entry.Name() == name+extension:
				exact = append(exact, path)
			default:
				others = append(others, path)
			}
		}
	}
	return append(exact, others...)
}

// gollyFolders returns where Golly keeps its user's rules, and then its own.
func gollyFolders() []string {
	var folders []string
	if home, err := os.UserHomeDir(); err == nil && runtime.GOOS == "linux" {
		folders = append(folders, filepath.Join(home, ".golly", "Rules"))
	} else if settings, err := os.UserConfigDir(); err == nil {
		folders = append(folders, filepath.Join(settings, "Golly", "Rules"))
	}
	pattern := map[string]string{"darwin": "/Applications/[Gg]olly*/Rules", "windows": filepath.Join(os.Getenv("ProgramFiles"), "[Gg]olly*", "Rules")}[runtime.GOOS]
	if pattern == "" {
		return append(folders, "/usr/local/share/golly/Rules", "/usr/share/golly/Rules")
	}
	installed, _ := filepath.Glob(pattern)
	return append(folders, installed...)
}

// missing is the error for a name that has no file.
type missing struct {
	name     string
	folders  []string
	spelling error // why it is not a rule by itself
}

func (m *missing) Is(target error) bool { return target == fault.ErrUnknownRule }

func (m *missing) Error() string {
	nowhere := fmt.Sprintf("there is no %s.rule in %s", m.name, strings.Join(m.folders, ", "))
	switch {
	case slices.Contains([]string{"jvn29", "nobili32", "hutton32"}, strings.ToLower(m.name)):
		return "Golly has this rule built in and ships no file for it, but life needs one, as in Golly's Rule Table Repository; " + nowhere
	case errors.Is(m.spelling, fault.ErrUnknownRule):
		return "unknown name: " + nowhere + "; give its folder with --rules or LIFE_RULES, or write the rule in the form B3/S23"
	}
	return fmt.Sprintf("%v; and %s", m.spelling, nowhere)
}
