//go:build unix

package cli

import (
	"fmt"
	"net"
	"os"
	"strings"
	"syscall"
	"testing"

	. "github.com/life/life/internal/testkit"
)

func TestSameCommandGoesOnAfterAKill(t *testing.T) {
	const board = "--torus 300x200 --every 7 "
	stop(t, board+"-o a.csv", syscall.SIGKILL)
	var saved int
	Must(fmt.Sscan(run(t, "c.pbm -n 0").Generation, &saved))(t)
	goal := fmt.Sprint("-n ", saved+20)
	done := lifeLine(t, "run --checkpoint c.pbm -o a.csv "+restless+board+goal)
	if !strings.Contains(strings.ReplaceAll(done.stderr, ",", ""), fmt.Sprint("going on from the checkpoint c.pbm at generation ", saved)) {
		t.Errorf("%+v", done)
	}
	if run(t, "c.pbm -n 0") != run(t, restless+board+goal+" -o whole.csv") || contents(t, "a.csv") != contents(t, "whole.csv") {
		t.Error("it does not end as an unbroken run does")
	}
}

func TestCheckpointInUseIsRefused(t *testing.T) {
	for name, line := range map[string]string{"c.mc": "run " + restless + "--torus 99x99", "c.json": "census --threads 1"} {
		t.Chdir(t.TempDir())
		line += " -n 1e15 --checkpoint-every 20ms --checkpoint "
		first, wait := start(t, strings.Fields("life "+line+name)...)
		NoError(t, os.Symlink(name, "link-"+name))
		Eventually(t, func() error {
			_, err := os.Stat(name)
			return err
		})
		if done := lifeLine(t, line+"link-"+name); done.status != statusFailed || !strings.Contains(done.stderr, "another process") {
			t.Errorf("%s: %+v", name, done)
		}
		NoError(t, first.Process.Signal(syscall.SIGINT))
		if wait(); len(Must(os.ReadDir("."))(t)) != 2 {
			t.Errorf("%s: the lock is left behind", name)
		}
	}
}

func TestRunStoppedBeforeItDrawsLeavesTheOldFilm(t *testing.T) {
	t.Chdir(t.TempDir())
	run(t, "glider -n 20 -o a.gif -o %d.png")
	before := contents(t, "a.gif") + contents(t, "0.png")
	command, wait := start(t, strings.Fields("life run --size 50x50 -n 5e6 --every 10 --checkpoint c.pbm --checkpoint-every 20ms -o a.gif -o %d.png "+restless)...)
	Eventually(t, func() error {
		_, err := os.Stat("c.pbm")
		return err
	})
	NoError(t, command.Process.Signal(syscall.SIGINT))
	if done := wait(); contents(t, "a.gif")+contents(t, "0.png") != before || !strings.Contains(done.stderr, "a.gif is left as it was") {
		t.Errorf("%+v", done)
	}
}

func TestFailedLastWriteIsRescued(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip(err)
	}
	for line, rescued := range map[string][2]string{
		"run acorn -n 9 -o full.rle":              {"rescued.mc", "#G 9"},
		"edit acorn --advance 9 -o full.rle":      {"rescued.mc", "#G 9"},
		"census --seed a -n 9 -o full.csv":        {"rescued.json", `"soups": "9"`},
		"speedup --torus 64x64 -n 9 -o full.html": {"rescued.csv", ",64,64,9,"},
	} {
		t.Chdir(t.TempDir())
		_, output, _ := strings.Cut(line, "-o ")
		NoError(t, os.Symlink("/dev/full", output))
		if done := lifeLine(t, line); done.status != statusFailed || !strings.Contains(done.stderr, rescued[0]) || !strings.Contains(contents(t, rescued[0]), rescued[1]) {
			t.Errorf("%s: %+v", line, done)
		}
	}
}

func TestPlayerThatCannotStartWritesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	taken := Must(net.Listen("tcp", "127.0.0.1:0"))(t)
	defer taken.Close()
	run(t, "acorn -n 0 -o old.rle")
	for _, name := range []string{"old.rle", "new.rle"} {
		done := lifeLine(t, fmt.Sprintf("play glider --web --listen %v -o %s", taken.Addr(), name))
		if done.status != statusFailed || len(Must(os.ReadDir("."))(t)) != 1 || run(t, "old.rle -n 0").Population != "7" {
			t.Errorf("%s: %+v", name, done)
		}
	}
}
