package life_test

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/life/life/internal/kernel"
	. "github.com/life/life/internal/testkit"
)

// prepareWine gives Wine a Windows of its own in a folder, and returns the program.
func prepareWine(t *testing.T, folder string) string {
	wine, server, linker := Program(t, "wine"), Program(t, "wineserver"), Program(t, "ld")
	t.Setenv("WINEPREFIX", folder)
	t.Setenv("WINEDEBUG", "-all")
	t.Setenv("WINEDLLOVERRIDES", "mscoree,mshtml=") // so that it fetches neither Mono nor Gecko
	t.Cleanup(func() {
		_ = exec.Command(server, "--kill").Run() // that of this folder, which may have ended by itself
		NoError(t, exec.Command(server, "--wait").Run())
	})
	NoError(t, exec.Command(wine, "wineboot").Run())

	// Go's runtime takes random bytes from a library that Wine 8 lacks. An older function does the same.
	library := filepath.Join(folder, "drive_c/windows/system32/bcryptprimitives.dll")
	if _, err := os.Stat(library); err != nil {
		exports := filepath.Join(folder, "exports.def")
		NoError(t, os.WriteFile(exports, []byte("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n"), 0o600))
		NoError(t, exec.Command(linker, "-m", "i386pep", "--shared", "-e", "0", "-o", library, exports).Run())
	}
	return wine
}

func TestWindowsBinaryAgreesUnderWine(t *testing.T) {
	if testing.Short() || runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("it takes a full run, on Linux for x86-64")
	}
	wine, folder := prepareWine(t, t.TempDir()), t.TempDir()
	t.Setenv("LIFE_KERNEL", "")
	for _, system := range []string{"linux", "windows"} {
		t.Setenv("GOOS", system)
		goTool(t, "build", "-o", folder, "./cmd/life")
	}

	type summary struct{ Population, Checksum, Engine, Kernel string }
	run := func(arguments string, program ...string) (s summary) {
		// Wine's own processes would keep a pipe open.
		out := Must(os.Create(filepath.Join(folder, "out")))(t)
		defer out.Close()
		command := exec.Command(program[0], append(program[1:], strings.Fields("run -n 300 --threads 2 --checksum --json "+arguments)...)...)
		command.Stdout = out
		NoError(t, command.Run())
		NoError(t, json.Unmarshal(Must(os.ReadFile(out.Name()))(t), &s))
		return s
	}
	for _, arguments := range []string{
		"--engine dense --random .4 --seed 3 --torus 1100x700",
		"--engine dense --random .4 --seed 3 --box 100x100 --rule B2-a/S12",
		"--engine tiles acorn",
		"--engine hashlife acorn",
	} {
		got, want := run(arguments, wine, filepath.Join(folder, "life.exe")), run(arguments, filepath.Join(folder, "life"))
		if got != want || got.Checksum == "" || got.Kernel != kernel.Machines()[0].Name {
			t.Errorf("%s: Windows gives %+v, and Linux %+v", arguments, got, want)
		}
	}

	// The second run goes on from the first's checkpoint, whose lock must have been given up.
	t.Chdir(folder)
	for range 2 {
		if got := run("acorn --checkpoint c.rle", wine, "life.exe"); got.Checksum != run("acorn", "./life").Checksum {
			t.Errorf("with a checkpoint, Windows gives %+v", got)
		}
	}

	reader, writer, err := os.Pipe()
	NoError(t, errors.Join(err, reader.Close()))
	defer writer.Close()
	messages := Must(os.Create("messages"))(t)
	defer messages.Close()
	command := exec.Command(wine, "life.exe", "convert", "acorn", "-")
	command.Stdout, command.Stderr = writer, messages
	if err := command.Run(); command.ProcessState.ExitCode() != 141 {
		t.Errorf("into a closed pipe: %v, %s", err, Must(os.ReadFile("messages"))(t))
	}
}
