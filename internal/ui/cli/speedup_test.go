//go:build linux && !nompi

package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/life/life/internal/testkit"
)

// expectNoFolderOfAStudy checks that a study of ranks has removed its files from the working folder.
func expectNoFolderOfAStudy(t *testing.T) {
	t.Helper()
	if left := Must(filepath.Glob("life-speedup-*"))(t); left != nil {
		t.Errorf("%v is left", left)
	}
}

func TestSpeedupOfAProgramInC(t *testing.T) {
	example := Must(filepath.Abs("../../../docs/examples/torus.c"))(t)
	eachMPI(t, systemMPIs[:1], func(t *testing.T, launch launcher) {
		compiler := Program(t, "mpicc.openmpi")
		study := func(fault string) result {
			if done := call(t, compiler, "-O1", "-fopenmp", "-DFAULT="+fault, example, "-o", "torus"); done.status != 0 {
				t.Fatalf("%+v", done)
			}
			defer expectNoFolderOfAStudy(t)
			return call(t, append(strings.Fields("life speedup --torus 61x48 -n 1 --ranks 1,2 --threads 1 --repeat 1 -o s.html -o s.csv"),
				"--launcher", strings.Join(launch.line, " "), "--program", "./torus -c 1 -i {input.pbm} -o {output.pbm} {width} {height} {generations}")...)
		}
		if done := study("NONE"); done.status != 0 || !strings.Contains(done.stdout, "Every run of ./torus ended with the same cells as life") {
			t.Fatalf("%+v", done)
		}
		if got := strings.Count(contents(t, "s.csv"), run(t, "--random 0.37 --torus 61x48 -n 1").Checksum+",61,48,1,"); got < 3 {
			t.Errorf("only %d rows have the right checksum:\n%s", got, contents(t, "s.csv"))
		}
		if !strings.Contains(contents(t, "s.html"), "Ranks: Open MPI ") {
			t.Error("the report does not name the MPI")
		}

		// A strip that wraps around on itself is right as long as it is the whole board.
		done := study("OWN_HALO")
		if done.status != statusFailed || !strings.Contains(done.stderr, "with 2 ranks") || !strings.Contains(done.stderr, "all in rows 0, 23, 24, 47") {
			t.Errorf("%+v", done)
		}
	})
}

func TestInterruptedSpeedupLeavesNoRankAndNoFile(t *testing.T) {
	eachMPI(t, systemMPIs, func(t *testing.T, launch launcher) {
		command, wait := start(t, "life", "speedup", "--torus", "9x9", "--ranks", "2", "--launcher", strings.Join(launch.line, " "),
			"--program", `sh -c 'echo $$ > id.new; mv id.new id; exec sleep 600' {input.pbm} {generations}`)
		Eventually(t, func() error {
			_, err := os.Stat("id")
			return err
		})
		NoError(t, command.Process.Signal(os.Interrupt))
		if done := wait(); done.status != 130 {
			t.Errorf("%+v", done)
		}
		expectNoFolderOfAStudy(t)
		Eventually(t, func() error {
			if line, _ := os.ReadFile("/proc/" + strings.TrimSpace(contents(t, "id")) + "/cmdline"); len(line) > 0 {
				return fmt.Errorf("%q is still running", line)
			}
			return nil
		})
	})
}
