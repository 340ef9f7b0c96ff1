package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/life/life"
	"github.com/life/life/internal/sys/spell"
	. "github.com/life/life/internal/testkit"
)

// TestMain puts this test binary on the PATH as "life".
func TestMain(m *testing.M) {
	_ = os.Setenv("GORACE", "atexit_sleep_ms=0") // or under the race detector each command takes a second
	testscript.Main(m, map[string]func(){"life": func() { os.Exit(Main(os.Args[1:])) }})
}

// TestScripts runs testdata/script, where `fails STATUS ARGUMENTS...` runs life and checks its exit status.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata/script", Cmds: map[string]func(*testscript.TestScript, bool, []string){
		"fails": func(ts *testscript.TestScript, _ bool, arguments []string) {
			if err := ts.Exec("life", arguments[1:]...); fmt.Sprint(err) != "exit status "+arguments[0] {
				ts.Fatalf("got %v", err)
			}
		},
	}})
}

// A result is how a command ended.
type result struct {
	status         int
	stdout, stderr string
}

// start starts a command, and returns a function that waits for it.
func start(t testing.TB, line ...string) (command *exec.Cmd, wait func() result) {
	var stdout, stderr strings.Builder
	command = exec.CommandContext(t.Context(), line[0], line[1:]...)
	command.Stdout, command.Stderr = &stdout, &stderr
	NoError(t, command.Start())
	return command, func() result {
		_ = command.Wait() // the status tells
		return result{command.ProcessState.ExitCode(), stdout.String(), stderr.String()}
	}
}

func call(t testing.TB, line ...string) result {
	_, wait := start(t, line...)
	return wait()
}

// A report is the JSON summary, as another program would read it.
type report struct {
	Generation, Population, Rule, Checksum string
	Ranks                                  int
	ProcessGrid                            string `json:"process_grid"`
}

// run does `life run` with some flags, which have blanks between them, under a launcher if one is given.
func run(t testing.TB, flags string, launcher ...string) (r report) {
	t.Helper()
	done := call(t, slices.Concat(launcher, []string{"life", "run", "--json", "--checksum"}, strings.Fields(flags))...)
	if err := json.Unmarshal([]byte(done.stdout), &r); err != nil || done.status != 0 {
		t.Fatalf("%s: %v, %+v", flags, err, done)
	}
	return r
}

// TestCases tries small inputs of the kinds that Life programs get wrong.
func TestCases(t *testing.T) {
	var cases []struct {
		report
		File, Cells, Refusal string
		At                   [2]int64
		Generations          int
		Flags                []string
		Warning              bool
	}
	NoError(t, json.Unmarshal(Must(os.ReadFile("testdata/cases/cases.json"))(t), &cases))
	for _, c := range cases {
		t.Run(c.File, func(t *testing.T) {
			saved := filepath.Join(t.TempDir(), "out.mc")
			done := call(t, append([]string{"life", "run", "testdata/cases/" + c.File, "-n", strconv.Itoa(c.Generations), "--json", "-o", saved}, c.Flags...)...)
			if c.Refusal != "" {
				if done.status != statusFailed || !strings.Contains(done.stderr, c.Refusal) {
					t.Errorf("%+v", done)
				}
				return
			}
			got := c.report
			NoError(t, json.Unmarshal([]byte(done.stdout), &got))
			if c.Rule != "" && got.Rule != c.Rule || c.Generation != "" && got.Generation != c.Generation ||
				c.Population != "" && got.Population != c.Population || c.Warning != (done.stderr != "") {
				t.Errorf("%+v", done)
			}
			if c.Cells == "" {
				return
			}
			expected := filepath.Join(t.TempDir(), "want.rle")
			NoError(t, os.WriteFile(expected, fmt.Appendf(nil, "#CXRLE Pos=%d,%d\nx = 0, y = 0\n%s", c.At[0], c.At[1], c.Cells), 0o666))
			if got, want := drawn(t, saved), drawn(t, expected); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		})
	}
}

func drawn(t *testing.T, name string) string {
	u := Must(life.Open(name, life.Config{}))(t)
	defer u.Close()
	return fmt.Sprint(u.Bounds(), "\n", Must(u.Read(u.Bounds()))(t))
}

func TestCounts(t *testing.T) {
	for text, want := range map[string]string{
		"0": "0", "1000": "1000", "1,000": "1000", "1_000": "1000", "1e6": "1000000", "1.5E3": "1500", "1e+2": "100", "10^3": "1000",
		"2^100": "1267650600228229401496703205376", "12,345,678": "12345678",
		"": "", "abc": "", "-1": "", "1.5": "", "1,5": "", "1e-3": "", "2^": "", "0x10": "", "1.25e1": "", "2^99999999999999999999": "", "1e99999": "",
	} {
		if n, err := spell.ParseCount(text); (err != nil) != (want == "") || err == nil && n.String() != want {
			t.Errorf("%q gives %v, %v", text, n, err)
		}
	}
}

func FuzzFlagValues(f *testing.F) {
	for _, seed := range []string{"1,000", "2^100", "1.5e3", "-5,7,10x2^70", "1/16", "0.1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if n, err := spell.ParseCount(text); err == nil && Must(spell.ParseCount(n.String()))(t).Cmp(n) != 0 {
			t.Errorf("the count %q does not survive printing", text)
		}
		if box, err := parseView(text); err == nil && Must(parseView(box.String()))(t).String() != box.String() {
			t.Errorf("the view %q does not survive printing", text)
		}
		if scale, err := parseScale(text); err == nil && scale.Sign() <= 0 {
			t.Errorf("the scale %q is %v", text, scale)
		}
	})
}
