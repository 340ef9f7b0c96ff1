package speedup

import (
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/life/life/internal/sys/lazy"
)

// A program is a command of the user's, with placeholders for what changes from run to run.
type program struct {
	text  string   // as it was typed
	words []string // never empty

	placeholders    []string // the names of those that it has
	inputs, outputs []string // the endings of its {input.X} and {output.X}, with their dots
}

var (
	// placeholder matches a name in braces. With a $ before it, it is a shell's.
	placeholder = lazy.Regexp(`\$?\{[A-Za-z][\w.-]*\}`)
	// filePlaceholder matches the name of a placeholder that stands for a file.
	filePlaceholder = lazy.Regexp(`^(input|output)(\.\w+)$`)
	// shellOperator matches the start of a word with which a shell joins or redirects commands.
	shellOperator = lazy.Regexp(`^([|&;<]|\d?>)`)
	// launcherName matches the usual programs that start ranks.
	launcherName = lazy.Regexp(`^(mpirun|mpiexec|orterun|prterun|srun)(\..*)?$`)
)

// splitCommand returns the words of a command, as a shell finds them.
func splitCommand(text string) ([]string, error) {
	text = strings.NewReplacer("\u00a0", " ", "\r", "").Replace(text) // as it may be pasted from a page or a file
	words, err := shellquote.Split(text)
	if err != nil {
		return nil, errors.New("a quote or a backslash is left open")
	}
	if len(words) == 0 {
		return nil, errors.New("it names no program")
	}
	for _, word := range words {
		isUnquoted := slices.Contains(strings.Fields(text), word)
		if isUnquoted && shellOperator().MatchString(word) {
			return nil, fmt.Errorf("no shell runs it, so %s would be an argument; use sh -c \"...\", or a script", word)
		}
	}
	return words, nil
}

// parseProgram reads the text of --program.
func parseProgram(text string) (*program, error) {
	words, err := splitCommand(text)
	if err != nil {
		return nil, err
	}
	p := &program{text: strings.TrimSpace(text), words: words}
	for _, word := range words {
		isScript := strings.ContainsAny(word, " \t\n") // whose language may have braces of its own
		for _, match := range placeholder().FindAllString(word, -1) {
			if match[0] == '$' {
				continue
			}
			if err := p.addPlaceholder(strings.Trim(match, "{}")); err != nil && !isScript {
				return nil, err
			}
		}
	}
	if !p.has("generations") {
		return nil, errors.New("it needs {generations}, as in './gol {width} {height} {generations}': " +
			"its start-up is timed by a run of 0 generations")
	}
	for _, ending := range p.inputs {
		if !slices.Contains(inputEndings(), strings.ToLower(ending)) {
			return nil, fmt.Errorf("life cannot write {input%s}; the endings are %s", ending, strings.Join(inputEndings(), " "))
		}
	}
	return p, nil
}

// addPlaceholder notes a placeholder, or returns an error if there is none of that name.
func (p *program) addPlaceholder(name string) error {
	values := []string{"width", "height", "generations", "rule", "threads", "ranks"}
	switch file := filePlaceholder().FindStringSubmatch(name); {
	case p.has(name):
		return nil
	case file != nil && file[1] == "input":
		p.inputs = append(p.inputs, file[2])
	case file != nil:
		p.outputs = append(p.outputs, file[2])
	case !slices.Contains(values, name):
		return fmt.Errorf("there is no placeholder {%s}; there are {%s}, {input.pbm} and {output.pbm}", name, strings.Join(values, "}, {"))
	}
	p.placeholders = append(p.placeholders, name)
	return nil
}

func (p *program) has(placeholder string) bool { return slices.Contains(p.placeholders, placeholder) }

// fill returns the words with a value, by its name, in place of each placeholder.
func (p *program) fill(values map[string]string) []string {
	line := make([]string, len(p.words))
	for i, word := range p.words {
		line[i] = placeholder().ReplaceAllStringFunc(word, func(match string) string {
			if value, ok := values[strings.Trim(match, "{}")]; ok {
				return value
			}
			return match
		})
	}
	return line
}

func isLauncher(word string) bool { return launcherName().MatchString(filepath.Base(word)) }

func isProgram(word string) bool {
	_, err := exec.LookPath(word)
	return err == nil
}

// startsRanks reports whether the command has a launcher of its own.
func (p *program) startsRanks() bool { return isLauncher(p.words[0]) }

// label returns a short name: the words before the first option or placeholder. If those are long, they lose their folders.
func (p *program) label() string {
	const longest = 24
	words := p.words
	if p.startsRanks() { // the program is the first among the launcher's arguments
		words = words[1+slices.IndexFunc(words[1:], isProgram):]
	}
	isShell := len(words) > 2 && strings.HasSuffix(words[0], "sh") && words[1] == "-c"
	if isShell && strings.TrimSpace(words[2]) != "" {
		words = strings.Fields(words[2])
	}
	names := []string{words[0]}
	for _, word := range words[1:] {
		if word == "" || word[0] == '-' || strings.ContainsAny(word, "{$<>|&; \t\n") {
			break
		}
		names = append(names, word)
	}
	if len(strings.Join(names, " ")) > longest {
		for i, name := range names {
			names[i] = filepath.Base(name)
		}
	}
	label := []rune(strings.Join(names, " "))
	if len(label) > longest {
		return string(label[:longest-1]) + "…"
	}
	return string(label)
}

// find returns an error, with the likely cause, if the command's first word is no program.
func (p *program) find() error {
	name := p.words[0]
	_, err := exec.LookPath(name)
	if err == nil || strings.Contains(name, "{") { // which depends on the run
		return nil
	}
	switch {
	case isProgram("./" + name):
		return fmt.Errorf("there is no program %q on the PATH; write ./%s for the one in this folder", name, name)
	case strings.Contains(name, "="):
		return fmt.Errorf("there is no program %q; to set a variable, put env before it", name)
	case strings.ContainsAny(name, "~$"):
		return fmt.Errorf("there is no program %q; no shell runs the command, so write the path out", name)
	case errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("there is no program %q", name)
	}
	return fmt.Errorf("cannot run the program %q: %w", name, errors.Unwrap(err))
}
