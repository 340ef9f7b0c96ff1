package runner

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/life/life/internal/testkit"
)

// testBoards are what the programs get. Those that fail do so on the last.
func testBoards() []Board { return []Board{{{0}}, {{0, 1, 0}, {1, 1, 0}}, {{1}, {0}, {1}}} }

func testLimits() Limits { return Limits{Time: 20 * time.Second, Output: 1 << 20} }

// saved writes a source file into a new folder, if the tools of its language are there.
func saved(t *testing.T, name, text string) string {
	testkit.Program(t, map[string]string{".py": "python3", ".js": "node", ".java": "javac", ".cpp": "g++", ".c": "gcc", ".go": "go"}[filepath.Ext(name)])
	path := filepath.Join(t.TempDir(), name)
	testkit.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// outcome builds and runs a file, and fails the test if that leaves any other behind.
func outcome(ctx context.Context, t *testing.T, path string, limits Limits) (answers []Board, err error) {
	p, err := Build(ctx, path)
	if err == nil {
		answers, err = p.Run(ctx, testBoards(), limits)
		p.Close()
		if _, statErr := os.Stat(p.source.folder); statErr == nil {
			t.Error("the temporary folder is left")
		}
	}
	if files := testkit.Must(os.ReadDir(filepath.Dir(path)))(t); len(files) != 1 {
		t.Errorf("the learner's folder has %v", files)
	}
	return answers, err
}

func TestFormsOfSource(t *testing.T) {
	for _, file := range testkit.Must(txtar.ParseFile("testdata/forms.txtar"))(t).Files {
		t.Run(file.Name, func(t *testing.T) {
			t.Parallel()
			answers, err := outcome(t.Context(), t, saved(t, file.Name, string(file.Data)), testLimits())
			if got := fmt.Sprint(answers); err != nil || got != "[[[-1]] [[0 1 0] [1 1 -3]] [[1] [0] [0]]]" {
				t.Errorf("%s, %v", got, err)
			}
		})
	}
}

func TestFailuresOfSource(t *testing.T) {
	for _, file := range testkit.Must(txtar.ParseFile("testdata/failures.txtar"))(t).Files {
		t.Run(file.Name, func(t *testing.T) {
			t.Parallel()
			text, wants, _ := strings.Cut(string(file.Data), "===\n")
			answers, err := outcome(t.Context(), t, saved(t, file.Name, text), testLimits())
			failure, ok := errors.AsType[*Failure](err)
			if onBoard := ok && failure.OnBoard && len(answers) == 2; onBoard != strings.HasPrefix(file.Name, "crash") {
				t.Errorf("%v, %#v", answers, err)
			}
			for want := range strings.Lines(wants) {
				if message := fmt.Sprint(err); !strings.Contains(message, strings.TrimSpace(want)) || strings.Contains(message, "life_") {
					t.Errorf("expected %q, and no harness, in:\n%s", want, message)
				}
			}
		})
	}
}

func TestSourceAsItIsSavedOrPasted(t *testing.T) {
	const clean = "def gameOfLife(b):\n    b[-1][-1] -= len(b[0])\n"
	utf16 := "\xff\xfe" + strings.Join(strings.Split(clean, ""), "\x00") + "\x00"
	for _, text := range []string{
		"\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), utf16, strings.ReplaceAll(clean, " ", "\u00a0"),
		"```python\n" + clean + "```\n", "# Life\n```\n[[1]]\n```\nMine:\n```py\n" + clean + "```\nThanks!\n",
	} {
		path := filepath.Join(t.TempDir(), "s.py")
		testkit.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		if got := testkit.Must(readSource(path))(t); strings.TrimSpace(got) != strings.TrimSpace(clean) {
			t.Errorf("%q is read as %q", text, got)
		}
	}
}

func TestEndlessFunctionsAreStopped(t *testing.T) {
	const start = "def gameOfLife(b):\n    while len(b) == 3: "
	for _, c := range []struct {
		loop string
		time time.Duration
		want error
	}{{"pass", time.Second, ErrHang}, {"print('x' * 1000)", time.Minute, ErrFlood}} {
		answers, err := outcome(t.Context(), t, saved(t, "s.py", start+c.loop), Limits{Time: c.time, Output: 1 << 20})
		if len(answers) != 2 || !errors.Is(err, c.want) {
			t.Errorf("%s: %v, %v", c.loop, answers, err)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Second/2)
	defer cancel()
	if _, err := outcome(ctx, t, saved(t, "s.py", start+"pass"), testLimits()); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("the end of the context gives %v", err)
	}
}

func TestMissingCompiler(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("PATH", "")
	t.Setenv("TMPDIR", folder)
	path := filepath.Join(folder, "Solution.java")
	testkit.NoError(t, os.WriteFile(path, nil, 0o600))
	if _, err := outcome(t.Context(), t, path, testLimits()); !strings.Contains(fmt.Sprint(err), "needs javac") {
		t.Error(err)
	}
}

func TestCommands(t *testing.T) {
	for _, c := range []struct {
		script  string
		answers int
		want    string
	}{
		{`echo '[info] ready'; cat`, 3, "<nil>"},
		{`printf %s "$(cat)"`, 3, "<nil>"},
		{`head -n 1`, 1, "it wrote 1 answer for 3 boards"},
		{`sed p`, 3, "more answers than there are boards"},
		{`sed 's/,0]]/]]/'`, 1, "no matrix of whole numbers on one line: [[0,1,0],[1,1]]"},
		{`cat; echo EOFError >&2; exit 1`, 3, "at the end of its input it ended with exit status 1:\n\nEOFError"},
		// It holds its answers back, so they are lost when it fails on the second board.
		{`all=$(cat); case $all in *1,1*) echo oops >&2; exit 4;; esac; echo "$all"`, 1, "exit status 4:\n\noops"},
	} {
		answers, err := Command([]string{testkit.Program(t, "sh"), "-c", c.script}).Run(t.Context(), testBoards(), testLimits())
		if len(answers) != c.answers || !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%s: %v, %v", c.script, answers, err)
		}
	}
}

func FuzzAnswers(f *testing.F) {
	f.Add("[[0,1],[true,2.0]]\r\nlog\n[[]]\n", 5)
	f.Fuzz(func(t *testing.T, text string, cut int) {
		cut = min(max(cut, 0), len(text))
		whole, pieces := answerList{most: 9}, answerList{most: 9}
		_, _ = whole.Write([]byte(text))
		if _, err := pieces.Write([]byte(text[:cut])); err == nil {
			_, _ = pieces.Write([]byte(text[cut:]))
		}
		if fmt.Sprint(whole.answers) != fmt.Sprint(pieces.answers) {
			t.Errorf("%v, but in pieces %v", whole.answers, pieces.answers)
		}
		for _, answer := range whole.answers {
			if len(answer[0]) == 0 || len(answer[0]) != len(answer[len(answer)-1]) {
				t.Errorf("%v is no rectangle", answer)
			}
		}
	})
}

func FuzzCode(f *testing.F) {
	for _, file := range testkit.Must(txtar.ParseFile("testdata/forms.txtar"))(f).Files {
		f.Add(string(file.Data))
	}
	f.Fuzz(func(t *testing.T, text string) {
		code := codeOf(text)
		findFunction(code, func(f function) bool {
			_, ok := f.macros()
			return ok
		})
		_, goText, _ := strings.Cut(completeGo(text), "//line life_source.go:1\n")
		lines := strings.Count(text, "\n")
		if len(code) != len(text) || strings.Count(completeJava(text, false), "\n") != lines || strings.Count(goText, "\n") != lines {
			t.Error("offsets or lines have moved")
		}
		if order := scriptOrder(text); !slices.Contains([]string{"012", "021", "120", "210"}, order) {
			t.Errorf("the order is %q", order)
		}
	})
}
