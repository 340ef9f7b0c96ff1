//go:build unix

package child

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	. "github.com/life/life/internal/testkit"
)

func shell(script string) Command { return Command{Line: []string{"sh", "-c", script}} }

// expectGone waits until the process with some ID has ended. One that nobody has waited for counts as ended.
func expectGone(t *testing.T, id string) {
	t.Helper()
	var number int
	Must(fmt.Sscan(id, &number))(t)
	Eventually(t, func() error {
		stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", number))
		if syscall.Kill(number, 0) == nil && !bytes.Contains(stat, []byte(") Z ")) {
			return fmt.Errorf("process %d is still there", number)
		}
		return nil
	})
}

func TestAProgramGetsItsFolderVariablesAndInput(t *testing.T) {
	c, all := shell(`cat here -; echo "$WORD" >&2`), new(bytes.Buffer)
	c.Folder, c.Environment, c.Stdin, c.Stdout = t.TempDir(), []string{"WORD=no", "WORD=yes"}, strings.NewReader("input\n"), all
	NoError(t, os.WriteFile(filepath.Join(c.Folder, "here"), []byte("file\n"), 0o600))
	result := Must(Run(t.Context(), c))(t)
	if all.String() != "file\ninput\n" || result.Stdout != "file\ninput" || result.Stderr != "yes" || result.Elapsed <= 0 {
		t.Errorf("got %q and %+v", all, result)
	}
}

func TestFailuresAreToldApart(t *testing.T) {
	for _, name := range []string{"no-such-program", "./no/such/program"} {
		if _, err := Run(t.Context(), Command{Line: []string{name}}); !errors.Is(err, ErrNotFound) || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: %v", name, err)
		}
	}
	for script, want := range map[string]ExitError{"exit 3": {Status: 3}, "kill -KILL $$": {-1, syscall.SIGKILL}} {
		result, err := Run(t.Context(), shell("echo last words >&2; "+script))
		if got, ok := errors.AsType[*ExitError](err); !ok || *got != want || result.Stderr != "last words" {
			t.Errorf("%s: %v, %+v", script, err, result)
		}
	}
	flood, all, errFlood := shell("yes"), new(bytes.Buffer), errors.New("a flood")
	flood.Stdout = writerFunc(func(data []byte) (int, error) { // it must get no more after its error
		if all.Write(data); all.Len() > 1<<19 {
			return 0, errFlood
		}
		return len(data), nil
	})
	if result, err := Run(t.Context(), flood); !errors.Is(err, errFlood) || all.Len() > 1<<20 || len(result.Stdout) > 100 {
		t.Errorf("a flood: %v, with %d and %d bytes", err, all.Len(), len(result.Stdout))
	}
	hang := shell("sleep 600")
	hang.TimeLimit = 50 * time.Millisecond
	hang.Stdin, _ = io.Pipe()
	if _, err := Run(t.Context(), hang); !errors.Is(err, ErrTimeLimit) {
		t.Errorf("a hang: %v", err)
	}
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(data []byte) (int, error) { return f(data) }

// interrupted runs a script, and ends its context when it first prints.
func interrupted(t *testing.T, script string) Result {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	c := shell(script)
	c.Stdout = writerFunc(func(data []byte) (int, error) {
		cancel()
		return len(data), nil
	})
	result, err := Run(ctx, c)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("%s: %v", script, err)
	}
	return result
}

func TestAWritersErrorStopsTheProgram(t *testing.T) {
	c := shell("echo; sleep 600")
	c.Stdout = writerFunc(func([]byte) (int, error) { return 0, io.ErrShortWrite })
	if _, err := Run(t.Context(), c); !errors.Is(err, io.ErrShortWrite) {
		t.Error(err)
	}
}

func TestNothingIsLeftAfterANormalExit(t *testing.T) {
	expectGone(t, Must(Run(t.Context(), shell("sleep 600 & echo $!")))(t).Stdout)
}

func TestAProgramIsAskedToEndBeforeItIsKilled(t *testing.T) {
	t.Parallel()
	if said := interrupted(t, `trap "echo tidied >&2; exit" TERM; echo; while :; do :; done`).Stderr; said != "tidied" {
		t.Errorf("it said %q", said)
	}
	expectGone(t, interrupted(t, `trap "" TERM; sleep 600 & echo $!; wait`).Stdout)
}

func TestRanksInSessionsOfTheirOwnAreEnded(t *testing.T) {
	Program(t, "setsid")
	expectGone(t, interrupted(t, `setsid sh -c 'echo $$; exec sleep 600' & wait`).Stdout)
}

func TestADaemonMayTidyUp(t *testing.T) {
	Program(t, "setsid")
	t.Chdir(t.TempDir())
	interrupted(t, `setsid sh -c 'trap "sleep 0.1; rm lock; exit" TERM; touch lock; echo; while :; do sleep 0.05; done' & wait`)
	if _, err := os.Stat("lock"); err == nil {
		t.Error("its file is left")
	}
}

func TestNothingIsLeftWhenTheCallerIsKilled(t *testing.T) {
	if os.Getenv("BE_THE_CALLER") != "" {
		c := shell("sleep 600 & echo $!; wait")
		c.Stdout = os.Stdout
		Must(Run(t.Context(), c))(t)
	}
	caller := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	caller.Env = append(os.Environ(), "BE_THE_CALLER=1")
	output := Must(caller.StdoutPipe())(t)
	NoError(t, caller.Start())
	var id string
	Must(fmt.Fscan(output, &id))(t)
	NoError(t, caller.Process.Kill())
	_ = caller.Wait()
	expectGone(t, id)
}

func TestAnExcerptHasBothEnds(t *testing.T) {
	for _, count := range []int{1, 31, 32, 700, 100_000} {
		var e excerpt
		var all []string
		for i := range count {
			all = append(all, fmt.Sprint(i))
			e.add(fmt.Appendln(nil, i))
		}
		want := strings.Join(all, "\n")
		if count > 31 {
			want = strings.Join(all[:15], "\n") + "\n...\n" + strings.Join(all[count-15:], "\n")
		}
		if e.String() != want {
			t.Errorf("of %d lines it keeps %q", count, e.String())
		}
	}
}
