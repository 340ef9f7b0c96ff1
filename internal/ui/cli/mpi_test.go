//go:build linux && !nompi

package cli

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	. "github.com/life/life/internal/testkit"
)

// An mpiSetup is a launcher and a library. Those outside the system are in the folder that a variable names.
type mpiSetup struct {
	name, prefixVariable, launcher string
	library                        string // the start of the name of the file that must be loaded
	named                          bool   // in LIFE_MPI_LIBRARY
}

const (
	openMPI5, mpich5 = "LIFE_TEST_OPENMPI5", "LIFE_TEST_MPICH5"
	openMPIFlags     = " --allow-run-as-root --bind-to none --map-by :oversubscribe"
)

var (
	systemMPIs = []mpiSetup{
		{name: "Open MPI", launcher: "mpirun.openmpi --allow-run-as-root --oversubscribe --bind-to none --mca btl self,vader", library: "libmpi.so.40"},
		{name: "MPICH", launcher: "mpirun.mpich -launcher fork", library: "libmpich.so.12"},
	}
	allMPIs = append([]mpiSetup{
		{name: "MPICH by port", launcher: "mpirun.mpich -launcher fork -pmi-port", library: "libmpich.so.12"},
		{name: "Open MPI 5", prefixVariable: openMPI5, launcher: "mpirun" + openMPIFlags, library: "libmpi.so.40"},
		{name: "prterun", prefixVariable: openMPI5, launcher: "prterun" + openMPIFlags, library: "libmpi.so.40"},
		{name: "MPICH 5", prefixVariable: mpich5, launcher: "mpirun -launcher fork", library: "libmpi.so.12"},
		{name: "standard ABI", prefixVariable: mpich5, launcher: "mpirun -launcher fork", library: "libmpi_abi.so.1", named: true},
	}, systemMPIs...)
)

// A launcher is the start of a command line, and the library that goes with it.
type launcher struct {
	line    []string
	library string
}

// on returns the command line that starts some ranks.
func (l launcher) on(ranks int, command ...string) []string {
	return slices.Concat(l.line, []string{"-n", strconv.Itoa(ranks)}, command)
}

// eachMPI runs a test under each of some setups, in an empty folder.
func eachMPI(t *testing.T, setups []mpiSetup, test func(*testing.T, launcher)) {
	for _, setup := range setups {
		t.Run(setup.name, func(t *testing.T) {
			l := launcher{strings.Fields(setup.launcher), setup.library}
			if setup.prefixVariable != "" {
				prefix := os.Getenv(setup.prefixVariable)
				if prefix == "" {
					Lacking(t, setup.prefixVariable+" does not name an installation")
				}
				prefix = Must(filepath.EvalSymlinks(prefix))(t)
				l.line[0], l.library = filepath.Join(prefix, "bin", l.line[0]), filepath.Join(prefix, "lib", l.library)
			}
			l.line[0] = Program(t, l.line[0])
			if setup.named {
				t.Setenv("LIFE_MPI_LIBRARY", l.library)
			}
			t.Chdir(t.TempDir())
			test(t, l)
		})
	}
}

// Layouts and rules are tried in package cluster, with no launcher.
func TestRanksGiveTheFilesOfOneProcess(t *testing.T) {
	eachMPI(t, systemMPIs, func(t *testing.T, launch launcher) {
		for _, c := range []struct {
			ranks        int
			board, flags string
		}{
			{5, "--box 2x2 --rule B012/S3", ""}, {4, "--torus 601x517", "--process-grid 2x2 --halo 7"},
		} {
			run(t, "--random 0.37 -n 3 -o start.pbm "+c.board)
			outputs := func(folder string) string {
				return strings.ReplaceAll(" --to 30 --every 20 -o @/%d.pgm -o @/a.rle -o @/a.mc -o @/a.csv -o @/a.gif --scale 1/3 ", "@", folder)
			}
			want := run(t, "start.pbm"+outputs("one"))
			fromFile, fromSoup := run(t, "start.pbm"+outputs("many")+c.flags, launch.on(c.ranks)...), run(t, "--random 0.37 -n 30 "+c.board, launch.on(c.ranks)...)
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

// The file is large enough to be shared. The system tells how many bytes each rank has passed to it.
func TestRanksReadAndWriteALargeFileTogether(t *testing.T) {
	const fileBytes = 8203 * 4201 / 8
	start := filepath.Join(t.TempDir(), "start.pbm")
	run(t, "--random 0.37 --torus 8203x4201 -n 0 -o "+start)
	run(t, start+" -n 3 -o "+start+".next.pbm")
	eachMPI(t, allMPIs, func(t *testing.T, launch launcher) {
		script := "life run " + start + " -n 3 -o next.pbm && cat /proc/$$/io >io.$$"
		if done := call(t, launch.on(2, "sh", "-c", script)...); done.status != 0 {
			t.Fatalf("%+v", done)
		}
		if contents(t, "next.pbm") != contents(t, start+".next.pbm") {
			t.Error("the file differs from that of one process")
		}
		files := Must(filepath.Glob("*"))(t)
		if len(files) != 3 {
			t.Fatalf("the folder has %v", files)
		}
		for _, name := range files[:2] {
			var read, written int
			Must(fmt.Sscanf(contents(t, name), "rchar: %d\nwchar: %d", &read, &written))(t)
			if read < fileBytes/3 || written < fileBytes/3 {
				t.Errorf("a rank has read %d bytes and written %d", read, written)
			}
		}
	})
}

// Open MPI calls a write to a full disk a success.
func TestAFullDiskUnderASharedFileLeavesTheOldOne(t *testing.T) {
	isolated := []string{Program(t, "unshare"), "--user", "--map-root-user", "--mount"}
	if err := exec.Command(isolated[0], append(isolated[1:], "true")...).Run(); err != nil {
		Lacking(t, "this machine does not allow namespaces: "+err.Error())
	}
	eachMPI(t, systemMPIs, func(t *testing.T, launch launcher) {
		const script = `mkdir small; mount -t tmpfs -o size=3m none small
			echo old >small/a.pbm; TMPDIR=$PWD "$@" --random 0.37 --torus 8203x4201 -n 0 -q -o small/a.pbm; cat small/a.pbm; ls -A small`
		done := call(t, slices.Concat(isolated, []string{"sh", "-c", script, "sh"}, launch.on(2, "life", "run"))...)
		if !strings.Contains(done.stderr, "no space left") || !strings.Contains(done.stdout, "old\na.pbm\n") || strings.Contains(done.stdout, "part") {
			t.Errorf("%+v", done)
		}
	})
}

func TestAnErrorEndsAllRanksWithOneMessage(t *testing.T) {
	eachMPI(t, systemMPIs, func(t *testing.T, launch launcher) {
		for flags, want := range map[string]string{
			"absent.rle --torus 9x9": "absent.rle", "glider --torus 9x9 --engine tiles": "only dense and gpu can",
			"--random 0.5 --torus 9999x9999 --memory 1MiB": "of memory",
		} {
			done := call(t, launch.on(3, strings.Fields("life run "+flags)...)...)
			if done.status == 0 || strings.Count(done.stderr, want) != 1 {
				t.Errorf("%s: %+v", flags, done)
			}
		}
	})
}

func TestEveryLauncherMakesOneJob(t *testing.T) {
	eachMPI(t, allMPIs, func(t *testing.T, launch launcher) {
		// A box has ranks with no neighbour, and on so small a one a rank is left over.
		for ranks, flags := range map[int]string{1: "acorn", 2: "--random 0.37 --torus 601x517", 3: "--random 0.5 --box 2x2 --rule B012/S3"} {
			if got, want := run(t, flags, launch.on(ranks)...), run(t, flags); got.Checksum != want.Checksum || got.Ranks != ranks {
				t.Errorf("%d ranks: got %+v, want %+v", ranks, got, want)
			}
		}
	})
}

func TestEveryRankTakesLeaveOfItsLauncher(t *testing.T) {
	verbose := mpiSetup{name: "MPICH 5", prefixVariable: mpich5, launcher: "mpirun -launcher fork -verbose"}
	eachMPI(t, []mpiSetup{verbose}, func(t *testing.T, launch launcher) {
		done := call(t, launch.on(3, "life", "run", "glider", "--torus", "9x9")...)
		if got := strings.Count(done.stdout, "cmd=finalize\n"); got != 3 || done.status != 0 {
			t.Errorf("%d of 3 ranks did, and the status is %d", got, done.status)
		}
	})
}

func TestTheLaunchersOwnLibraryIsLoaded(t *testing.T) {
	eachMPI(t, allMPIs, func(t *testing.T, launch launcher) {
		// The system's loader lists what it loads. A shell stands between the launcher and life, as a job's script does.
		call(t, launch.on(2, "sh", "-c", "LD_DEBUG=files life run glider --torus 9x9 2>loaded.$$; true")...)
		lists := Must(filepath.Glob("loaded.*"))(t)
		if len(lists) != 2 {
			t.Fatalf("got %v", lists)
		}
		loaded := regexp.MustCompile(`calling init: (.*/libmpi(ch|_abi)?\.so.*)`).FindAllStringSubmatch(string(Must(os.ReadFile(lists[0]))(t)), -1)
		if len(loaded) != 1 || !strings.HasSuffix(loaded[0][1], launch.library) {
			t.Errorf("got %q, want %s", loaded, launch.library)
		}
	})
}

func TestARankWithoutMPISaysSoAndEndsTheJob(t *testing.T) {
	eachMPI(t, allMPIs, func(t *testing.T, launch launcher) {
		const script = `[ "${PMIX_RANK-}${PMI_RANK-}${PMI_ID-}" = 1 ] && export LIFE_MPI_LIBRARY=/none.so; exec life run glider --torus 9x9`
		done := call(t, launch.on(2, "sh", "-c", script)...)
		if done.status == 0 || !strings.Contains(done.stderr, "rank 1 on") || !strings.Contains(done.stderr, "/none.so") {
			t.Errorf("%+v", done)
		}
	})
}

func TestOtherCommandsNeedNoMPI(t *testing.T) {
	eachMPI(t, systemMPIs, func(t *testing.T, launch launcher) {
		t.Setenv("LIFE_MPI_LIBRARY", "/none.so")
		if done := call(t, launch.on(2, "life", "identify", "glider")...); done.status != 0 || !strings.Contains(done.stdout, "xq4_153") {
			t.Errorf("%+v", done)
		}
		if done := call(t, launch.on(2, "life", "speedup")...); done.status == 0 || !strings.Contains(done.stderr, "by itself") {
			t.Errorf("%+v", done)
		}
	})
}

// The wrong library raises no error of its own: every process just finds itself alone.
func TestWrongLibraryIsRefused(t *testing.T) {
	Program(t, "mpirun.openmpi")
	t.Setenv("LIFE_MPI_LIBRARY", "libmpi.so.40")
	for _, flags := range []string{"", "-pmi-port"} {
		done := call(t, strings.Fields(Program(t, "mpirun.mpich")+" -launcher fork "+flags+" -n 2 life run glider --torus 9x9")...)
		if done.status == 0 || strings.Contains(done.stdout, "generation") || !strings.Contains(done.stderr, "LIFE_MPI_LIBRARY") {
			t.Errorf("%s: %+v", flags, done)
		}
	}
}

func TestSpeedupOverRanks(t *testing.T) {
	eachMPI(t, systemMPIs, func(t *testing.T, launch launcher) {
		done := call(t, append(strings.Fields("life speedup acorn --torus 300x200 --threads 1,2 --ranks 1,2 -n 100 --repeat 1 --process-grid 2x1 --halo 5 --rule Life --rule Seeds -o s.csv -o s.svg"),
			"--launcher", strings.Join(launch.line, " "))...)
		if done.status != 0 {
			t.Fatalf("%+v", done)
		}
		rows := Must(csv.NewReader(bytes.NewReader(Must(os.ReadFile("s.csv"))(t))).ReadAll())(t)
		if want := run(t, "acorn --torus 300x200 --rule Seeds"); len(rows) != 9 || fmt.Sprint(rows[8][:3], rows[8][8:13]) != "[B2/S 2 2] ["+want.Checksum+" 300 200 100 2x1]" {
			t.Errorf("got %v", rows)
		}
		if !regexp.MustCompile(` 2x1 +5 `).MatchString(done.stdout) {
			t.Errorf("the halo is not 5:\n%s", done.stdout)
		}
	})
}

func TestTwoHostsOverTCP(t *testing.T) {
	script := Must(filepath.Abs("testdata/two-hosts.sh"))(t)
	isolated := []string{Program(t, "unshare"), "--user", "--map-root-user", "--net", "--uts", "--mount"}
	if err := exec.Command(isolated[0], append(isolated[1:], Program(t, "ip"), "link", "add", "type", "veth")...).Run(); err != nil {
		Lacking(t, "this machine does not allow network namespaces: "+err.Error())
	}
	const soup, fileBytes = "--random 0.37 --torus 8000x5000 -n 50", 8000 * 5000 / 8
	want := run(t, soup)
	// Unless its ranks leave with care, MPICH hangs at the end of one such run in four.
	for i, implementation := range []string{"openmpi", "openmpi", "mpich", "mpich", "mpich", "mpich", "mpich"} {
		Program(t, "mpirun."+implementation)
		t.Chdir(t.TempDir())
		NoError(t, os.Mkdir("private", 0o777))
		name := []string{"private/end.pbm", "end.pbm"}[i%2] // half of the first has to cross the link
		got := run(t, soup+" --process-grid 1x4 --halo 1 -o "+name, append(isolated, "sh", script, implementation)...)
		crossed := Must(strconv.Atoi(strings.TrimSpace(string(Must(os.ReadFile("received-bytes"))(t)))))(t)
		if got.Checksum != want.Checksum || run(t, name+" -n 0") != want || (crossed >= fileBytes/2) != (i%2 == 0) {
			t.Errorf("%s, %s: got %+v, want %+v; %d bytes crossed the link", implementation, name, got, want, crossed)
		}
	}
}
