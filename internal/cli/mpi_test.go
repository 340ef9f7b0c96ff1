//go:build linux && !nompi

package cli

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	. "github.com/life/life/internal/testkit"
)

// eachMPI runs a test under both implementations. launch returns the start of a command line.
func eachMPI(t *testing.T, test func(t *testing.T, launch func(ranks int) []string)) {
	for program, flags := range map[string]string{
		"mpirun.openmpi": "--allow-run-as-root --oversubscribe --bind-to none --mca btl self,vader", "mpirun.mpich": "-launcher fork",
	} {
		t.Run(program, func(t *testing.T) {
			line := append([]string{Program(t, program)}, strings.Fields(flags)...)
			t.Chdir(t.TempDir())
			test(t, func(ranks int) []string { return slices.Concat(line, []string{"-n", strconv.Itoa(ranks)}) })
		})
	}
}

func TestRanksGiveTheFilesOfOneProcess(t *testing.T) {
	eachMPI(t, func(t *testing.T, launch func(int) []string) {
		for _, c := range []struct {
			ranks        int
			board, flags string
		}{
			{2, "--torus 5x3", ""}, {5, "--box 2x2 --rule B012/S3", ""}, {3, "--torus 700x11 --rule B2-a/S12", ""},
			{4, "--torus 601x517", "--process-grid 2x2 --halo 7"}, {6, "--box 301x157 --rule HighLife", "--process-grid 3x2 --threads 2"},
		} {
			run(t, "--random 0.37 -n 3 -o start.pbm "+c.board)
			outputs := func(folder string) string {
				return strings.ReplaceAll(" --to 30 --every 20 -o @/%d.pgm -o @/a.rle -o @/a.mc -o @/a.csv -o @/a.gif --scale 1/3 ", "@", folder)
			}
			want := run(t, "start.pbm"+outputs("one"))
			fromFile, fromSoup := run(t, "start.pbm"+outputs("many")+c.flags, launch(c.ranks)...), run(t, "--random 0.37 -n 30 "+c.board, launch(c.ranks)...)
			if fromFile.Checksum != want.Checksum || fromSoup.Checksum != want.Checksum || fromFile.Ranks != c.ranks {
				t.Errorf("%+v: got %+v and %+v, want %+v", c, fromFile, fromSoup, want)
			}
			for _, file := range Must(os.ReadDir("one"))(t) {
				if !bytes.Equal(Must(os.ReadFile("one/"+file.Name()))(t), Must(os.ReadFile("many/"+file.Name()))(t)) {
					t.Errorf("%+v: %s differs", c, file.Name())
				}
			}
		}
	})
}

func TestAnErrorEndsAllRanksWithOneMessage(t *testing.T) {
	eachMPI(t, func(t *testing.T, launch func(int) []string) {
		for flags, want := range map[string]string{
			"absent.rle --torus 9x9": "absent.rle", "glider": "plane cannot be spread", "glider --torus 9x9 --process-grid 2x2": "needs 4 ranks",
			"--random 0.5 --torus 9999x9999 --memory 1MiB": "of memory", "--sead 1": "did you mean",
		} {
			done := call(t, slices.Concat(launch(3), strings.Fields("life run "+flags))...)
			if done.status == 0 || strings.Count(done.stderr, want) != 1 {
				t.Errorf("%s: %+v", flags, done)
			}
		}
	})
}

// The wrong library raises no error of its own: every process just finds itself alone.
func TestWrongLibraryIsRefused(t *testing.T) {
	Program(t, "mpirun.openmpi")
	t.Setenv("LIFE_MPI_LIBRARY", "libmpi.so.40")
	if done := call(t, Program(t, "mpirun.mpich"), "-launcher", "fork", "-n", "2", "life", "run", "glider", "--torus", "9x9"); done.stdout != "" || !strings.Contains(done.stderr, "LIFE_MPI_LIBRARY") {
		t.Errorf("%+v", done)
	}
}

func TestSpeedupOverRanks(t *testing.T) {
	eachMPI(t, func(t *testing.T, launch func(int) []string) {
		launcher := launch(0)
		done := call(t, append(strings.Fields("life speedup acorn --torus 300x200 --threads 1,2 --ranks 1,2 --repeat 1 --rule Life --rule Seeds -o s.csv -o s.svg"),
			"--launcher", strings.Join(launcher[:len(launcher)-2], " "))...)
		if done.status != 0 {
			t.Fatalf("%+v", done)
		}
		rows := Must(csv.NewReader(bytes.NewReader(Must(os.ReadFile("s.csv"))(t))).ReadAll())(t)
		if want := run(t, "acorn --torus 300x200 --rule Seeds"); len(rows) != 9 || fmt.Sprint(rows[8][:3], rows[8][8:]) != "[B2/S 2 2] ["+want.Checksum+"]" {
			t.Errorf("got %v", rows)
		}
	})
}

func TestTwoHostsOverTCP(t *testing.T) {
	script := Must(filepath.Abs("testdata/two-hosts.sh"))(t)
	isolated := []string{Program(t, "unshare"), "--user", "--map-root-user", "--net", "--uts", "--mount"}
	if err := exec.Command(isolated[0], append(isolated[1:], Program(t, "ip"), "link", "add", "type", "veth")...).Run(); err != nil {
		Lacking(t, "this machine does not allow network namespaces: "+err.Error())
	}
	const soup = "--random 0.37 --torus 4000x3000 -n 200"
	want := run(t, soup)
	// Unless its ranks leave with care, MPICH hangs at the end of one such run in four.
	for _, implementation := range []string{"openmpi", "mpich", "mpich", "mpich", "mpich", "mpich"} {
		Program(t, "mpirun."+implementation)
		t.Chdir(t.TempDir())
		NoError(t, os.Mkdir("private", 0o777))
		got := run(t, soup+" -o private/end.pbm", append(isolated, "sh", script, implementation)...)
		crossed := Must(strconv.Atoi(strings.TrimSpace(string(Must(os.ReadFile("received-bytes"))(t)))))(t)
		if got.Checksum != want.Checksum || run(t, "private/end.pbm -n 0") != want || crossed < 4000*1500/8 {
			t.Errorf("%s: got %+v, want %+v; %d bytes crossed the link", implementation, got, want, crossed)
		}
	}
}
