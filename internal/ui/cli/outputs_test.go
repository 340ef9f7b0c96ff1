//go:build unix

package cli

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"

	. "github.com/life/life/internal/testkit"
)

func contents(t *testing.T, name string) string { return string(Must(os.ReadFile(name))(t)) }

// lifeLine calls life with some arguments, which have blanks between them.
func lifeLine(t *testing.T, arguments string) result {
	return call(t, strings.Fields("life "+arguments)...)
}

func TestFramingLosesNoWork(t *testing.T) {
	const soup = restless + "--size 50x50 --every 10 "
	done := stop(t, soup+"-n 5e6 -o a.gif -o a.csv -o end.rle", syscall.SIGINT)
	saved := run(t, "end.rle -n 0")
	if saved != run(t, soup+"-o whole.csv -n "+saved.Generation) || saved != run(t, "c.pbm -n 0") || saved.Generation == "0" {
		t.Errorf("generation %s is saved: %+v", saved.Generation, done)
	}
	if contents(t, "a.csv") != contents(t, "whole.csv") || !strings.Contains(done.stderr, "a.gif ends at generation 0") {
		t.Errorf("the table is not whole, or the short film gets no warning: %+v", done)
	}
}

func TestContinuedRunEndsWithTheTableOfAnUnbrokenOne(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGKILL} {
		const board, table = "--torus 300x200 ", " --every 7 -o a.csv"
		stop(t, board+table, signal)
		var saved int
		Must(fmt.Sscan(run(t, "c.pbm -n 0").Generation, &saved))(t)
		rows := Must(os.OpenFile("a.csv", os.O_WRONLY|os.O_APPEND, 0))(t)
		fmt.Fprint(rows, "1") // as if the kill had cut a row short
		NoError(t, rows.Close())
		end := fmt.Sprint(" --to ", saved+20)
		run(t, "./c.pbm --checkpoint c.pbm"+table+end)
		run(t, restless+board+"--every 7 -o whole.csv"+end)
		if contents(t, "a.csv") != contents(t, "whole.csv") {
			t.Errorf("after %v at generation %d, the table differs", signal, saved)
		}
		run(t, "glider -n 0"+table)
		if rows := strings.Count(contents(t, "a.csv"), "\n"); rows != 2 {
			t.Errorf("another run leaves %d lines", rows)
		}
	}
}

func TestBlockedOutputsYieldToTheFirstSignal(t *testing.T) {
	for _, blocked := range []string{"pipe.rle", "pipe.csv", "pipe.gif", "stuck.mp4"} {
		t.Run(blocked, func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			script := "#!/bin/sh\necho ' V libx264 '; [ $2 = -encoders ] || sleep 1000"
			NoError(t, os.WriteFile(folder+"/ffmpeg", []byte(script), 0o777))
			if strings.HasPrefix(blocked, "pipe") {
				NoError(t, syscall.Mkfifo(folder+"/"+blocked, 0o600))
			}
			line := `cd "$0" && PATH=$0:$PATH exec life run --random 0.5 --torus 99x99 -n 1e5 --checkpoint c.rle --checkpoint-every 1ns -o ` + blocked + " -o keep.mc"
			command, wait := start(t, "sh", "-c", line, folder)
			Eventually(t, func() error {
				_, err := os.Stat(folder + "/c.rle")
				return err
			})
			NoError(t, command.Process.Signal(syscall.SIGINT))
			done := wait()
			if saved := run(t, folder+"/keep.mc -n 0"); done.status != statusSignal+int(syscall.SIGINT) || saved.Generation == "0" || !strings.Contains(done.stderr, "given up") {
				t.Errorf("generation %s is saved: %+v", saved.Generation, done)
			}
		})
	}
}

func TestLinkToStandardOutputKeepsTheLog(t *testing.T) {
	t.Chdir(t.TempDir())
	NoError(t, os.Symlink("/dev/stdout", "link.csv"))
	call(t, "sh", "-c", "{ echo before; life run block -n 0 -q -o link.csv; echo after; } >log")
	if log := contents(t, "log"); log != "before\ngeneration,population,x,y,width,height\n0,4,0,0,2,2\nafter\n" {
		t.Errorf("the log holds %q", log)
	}
}

func TestFramesThatLeadToOneStreamKeepTheirOrder(t *testing.T) {
	for _, name := range []string{"%d.pbm", "%d.pgm"} {
		t.Chdir(t.TempDir())
		const line = "run --random 0.3 --torus 1500x1500 -q -n 12 -o "
		lifeLine(t, line+"files/"+name)
		var want strings.Builder
		for i := range 13 {
			NoError(t, os.Symlink("/dev/stdout", fmt.Sprintf(name, i)))
			want.WriteString(contents(t, "files/"+fmt.Sprintf(name, i)))
		}
		if done := lifeLine(t, line+name); done.stdout != want.String() {
			t.Errorf("%s: the stream differs from the files: %s", name, done.stderr)
		}
	}
}

func TestFramesOfALongerRunGetAWarning(t *testing.T) {
	for _, name := range []string{"f/%03d.pgm", "%d.rle", "at-%d/a.png"} {
		t.Chdir(t.TempDir())
		line := "run glider --torus 9x9 -q -o " + name + " -n "
		first, again, shorter := lifeLine(t, line+"11"), lifeLine(t, line+"11"), lifeLine(t, line+"3")
		_, err := os.Stat(fmt.Sprintf(name, 11))
		if first.stderr+again.stderr != "" || !strings.Contains(shorter.stderr, "8 frames") || !strings.Contains(shorter.stderr, fmt.Sprintf(name, 4)) || err != nil {
			t.Errorf("%s: %+v, %+v, %+v, %v", name, first, again, shorter, err)
		}
	}
}

func TestFullDiskUnderAFilmIsNamed(t *testing.T) {
	Program(t, "ffmpeg")
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip(err)
	}
	t.Chdir(t.TempDir())
	NoError(t, os.Symlink("/dev/full", "a.mp4"))
	if done := lifeLine(t, "run --random 0.5 --torus 320x200 --scale 1 -n 600 -o a.mp4"); done.status != statusFailed || !strings.Contains(done.stderr, "a.mp4: no space left") {
		t.Errorf("%+v", done)
	}
}
