package runner

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/life/life/fault"
	"github.com/life/life/internal/format/scan"
	"github.com/life/life/internal/sys/child"
	"github.com/life/life/internal/sys/lazy"
)

//go:embed harness
var harnesses embed.FS

// harness returns the text of a file in the folder harness.
func harness(name string) string {
	text, _ := harnesses.ReadFile("harness/" + name) // it is part of the binary
	return string(text)
}

const (
	maxSourceBytes = 4 << 20
	compileLimit   = time.Minute // the first build of a Go program also compiles Go's own library
)

// A source is a learner's file, on its way to being a program.
type source struct {
	language
	path   string // as the learner gave it
	home   string // the folder that it is in, as an absolute path
	text   string
	folder string // a temporary one, in which the program is built and run
	copy   string // what the text is called in that folder, if the program's messages call it that
}

// A language is what [Build] knows of one.
type language struct {
	endings []string
	example string // of the function
	// build makes a source into a program, and returns the command line that runs it.
	build func(*source, context.Context) ([]string, error)
}

// languageOf tells a file's language by its name.
func languageOf(path string) (_ language, ok bool) {
	for _, l := range []language{
		{[]string{".py"}, "def gameOfLife(board):", (*source).buildPython},
		{[]string{".js", ".mjs", ".cjs"}, "var gameOfLife = function(board)", (*source).buildJavaScript},
		{[]string{".java"}, "public void gameOfLife(int[][] board)", (*source).buildJava},
		{[]string{".cpp", ".cc", ".cxx"}, "void gameOfLife(vector<vector<int>>& board)", (*source).buildCPP},
		{[]string{".c"}, "void gameOfLife(int** board, int boardSize, int* boardColSize)", (*source).buildC},
		{[]string{".go"}, "func gameOfLife(board [][]int)", (*source).buildGo},
	} {
		if slices.Contains(l.endings, strings.ToLower(filepath.Ext(path))) {
			return l, true
		}
	}
	return language{}, false
}

// Build makes a program of the function gameOfLife in a source file. The caller closes it.
func Build(ctx context.Context, path string) (*Program, error) {
	language, ok := languageOf(path)
	if !ok {
		return nil, fmt.Errorf("%s: expected a file that ends in .py, .js, .java, .cpp, .c or .go; 'life check -- COMMAND' takes any language", path)
	}
	text, err := readSource(path)
	if err != nil {
		return nil, err
	}
	s := &source{language: language, path: path, text: text}
	if s.home, err = filepath.Abs(filepath.Dir(path)); err != nil {
		return nil, err
	}
	parent, err := filepath.Abs(os.TempDir())
	if err != nil {
		return nil, err
	}
	if s.folder, err = os.MkdirTemp(parent, "life-check-"); err != nil {
		return nil, err
	}
	p := &Program{name: path, source: s, startup: firstStartup}
	line, err := s.build(s, ctx)
	if err != nil {
		p.Close()
		return nil, err
	}
	p.command = s.command(line...)
	return p, nil
}

var (
	// fenced matches a block of code in Markdown. Its group is the code, with the line break before it.
	fenced  = lazy.Regexp("(?ms)^[ \\t]*```[^\\n]*(\\n.*?)^[ \\t]*```")
	mention = lazy.Regexp(functionName)
)

// unfenced returns the block of code that has the function, if a text is Markdown. Each line keeps its number.
func unfenced(text string) string {
	for _, at := range fenced().FindAllStringSubmatchIndex(text, -1) {
		above, code, below := text[:at[0]], text[at[2]:at[3]], text[at[1]:]
		isInComment := strings.TrimSpace(above) != "" && mention().MatchString(above+below)
		if mention().MatchString(code) && !isInComment {
			return strings.Repeat("\n", strings.Count(above, "\n")) + code
		}
	}
	return text
}

// readSource returns the code in a file, without what copying from a page adds. Each line keeps its number.
func readSource(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", &fault.File{Name: path, Err: errors.Unwrap(err)}
	}
	defer file.Close()
	in := scan.NewReader(file, path, 0)
	in.DecodeText()
	data, err := io.ReadAll(io.LimitReader(in, maxSourceBytes+1))
	if err = errors.Join(err, in.Failed()); err != nil {
		return "", err
	} else if len(data) > maxSourceBytes {
		return "", fmt.Errorf("%s: it is larger than %d MiB; is it source code?", path, maxSourceBytes>>20)
	}
	text := strings.NewReplacer("\u00a0", " ", "\u200b", "").Replace(strings.ToValidUTF8(string(data), "\ufffd"))
	return unfenced(text) + "\n", nil
}

// write puts a file into the temporary folder.
func (s *source) write(name, text string) error {
	return os.WriteFile(filepath.Join(s.folder, name), []byte(text), 0o600)
}

// command returns a command that keeps its files in the temporary folder.
func (s *source) command(line ...string) child.Command {
	return child.Command{Line: line, Folder: s.folder, Environment: []string{
		"TMPDIR=" + s.folder, "GOTMPDIR=" + s.folder,
		"GOFLAGS=", "GOWORK=off", "GO111MODULE=off", "GOOS=", "GOARCH=", // the file stands alone, and runs here
		"ASAN_OPTIONS=detect_leaks=0:handle_abort=1:print_legend=0",
	}}
}

// tool returns the first of some programs that is installed.
func (s *source) tool(names ...string) (string, error) {
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("checking %s needs %s, which is not installed or not on the PATH", s.path, strings.Join(names, " or "))
}

// compile runs a compiler.
func (s *source) compile(ctx context.Context, line ...string) error {
	command := s.command(line...)
	command.TimeLimit = compileLimit
	result, err := child.Run(ctx, command)
	if _, refused := errors.AsType[*child.ExitError](err); refused {
		return fmt.Errorf("%s does not compile:\n\n%s", s.path, s.tidy(result.Stdout+"\n"+result.Stderr))
	} else if err != nil {
		return fmt.Errorf("compiling %s with %s: %w", s.path, line[0], err)
	}
	return nil
}

// executable is the file that a compiler makes. Only Windows needs its ending.
func (s *source) executable() string { return filepath.Join(s.folder, "program.exe") }

// noFunction is the error for a file that lacks the function.
func (s *source) noFunction() error {
	return fmt.Errorf("%s has no function gameOfLife that takes a board of any size, as in: %s", s.path, s.example)
}

// statusNoFunction is the exit status of a harness that has looked for the function in vain.
const statusNoFunction = 3

// loadError explains why a harness has not come as far as the first board.
func (s *source) loadError(cause error, words string) error {
	if exit, ok := errors.AsType[*child.ExitError](cause); ok && exit.Status == statusNoFunction {
		return s.noFunction()
	} else if ok && words != "" {
		return fmt.Errorf("%s cannot be loaded:\n\n%s", s.path, words)
	} else if cause == nil {
		cause = errExit
	}
	return fmt.Errorf("%s cannot be loaded: before gameOfLife was called, %s", s.path, (&Failure{Cause: cause, Words: words}).Error())
}
