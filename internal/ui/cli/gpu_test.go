package cli

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	. "github.com/life/life/internal/testkit"
)

const onDevice = " --engine gpu --device 0"

// firstDevice returns a GPU if there is one, and else PoCL's processor.
func firstDevice(t *testing.T) (first listedDevice) {
	listed := call(t, "life", "devices", "--json")
	if listed.status != 0 {
		Lacking(t, listed.stderr)
	}
	NoError(t, json.NewDecoder(strings.NewReader(listed.stdout)).Decode(&first))
	return first
}

func TestTheGPUEngineWritesWhatDenseWrites(t *testing.T) {
	first := firstDevice(t)
	t.Chdir(t.TempDir())
	const soup = "--random 0.4 --torus 301x203 --every 7 --scale 1/2 "
	want := run(t, soup+"-n 45 -o dense.csv -o dense.png -o dense.rle -o dense.gif")
	run(t, soup+"-n 45 -o gpu.gif"+onDevice)
	run(t, soup+"-n 21 -o gpu.csv --checkpoint kept.pbm"+onDevice)
	if got := run(t, soup+"-n 45 -o gpu.csv -o gpu.png -o gpu.rle --checkpoint kept.pbm"+onDevice); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	for _, ending := range []string{".csv", ".png", ".rle", ".gif"} {
		if string(Must(os.ReadFile("gpu"+ending))(t)) != string(Must(os.ReadFile("dense"+ending))(t)) {
			t.Errorf("the %s files differ", ending)
		}
	}
	for command, want := range map[string]string{
		"run glider --torus 20x20":              first.Name,
		"identify glider --torus 20x20":         "period 80",
		"edit glider --torus 20x20 --advance 8": "Pos=1,1 Gen=8",
	} {
		if got := call(t, strings.Fields("life "+command+onDevice)...); !strings.Contains(got.stdout, want) {
			t.Errorf("%s: got %+v, want %q", command, got, want)
		}
	}
}

func TestRanksHoldTheirPartsOnDevices(t *testing.T) {
	firstDevice(t)
	eachMPI(t, systemMPIs[:1], func(t *testing.T, launch launcher) {
		const soup = "--random 0.4 --torus 301x203 -n 70 --process-grid 2x1"
		if got, want := run(t, soup+onDevice, launch.on(2)...), run(t, soup, launch.on(2)...); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	})
}

// useFailingDriver has all later commands load testdata/failing_driver.c.
func useFailingDriver(t *testing.T) {
	gcc, folder := Program(t, "gcc"), t.TempDir()
	loader := strings.TrimSpace(call(t, gcc, "-print-file-name=libOpenCL.so.1").stdout)
	if !filepath.IsAbs(loader) {
		Lacking(t, "gcc finds no libOpenCL.so.1")
	}
	built := call(t, gcc, "-shared", "-fPIC", "-Wall", "-Wextra", "-Werror", "-DREAL="+strconv.Quote(loader),
		"-o", filepath.Join(folder, "libOpenCL.so.1"), "testdata/failing_driver.c")
	if built.status != 0 {
		t.Fatal(built.stderr)
	}
	t.Setenv("LD_LIBRARY_PATH", folder)
}

// Each run gets one command further than the last before it loses its device, and goes on from the last checkpoint.
func TestALostDeviceLeavesATrueCheckpoint(t *testing.T) {
	firstDevice(t)
	useFailingDriver(t)
	t.Chdir(t.TempDir())
	const soup = "--random 0.4 --torus 301x203 -n 12 --every 4 "
	want, losses := run(t, soup+"-o dense.csv"), 0
	const line = "life run " + soup + "-o gpu.csv -o end.rle --checkpoint kept.pbm --checkpoint-every 1ns" + onDevice
	for command := 1; ; command++ {
		t.Setenv("LOSE_AT", strconv.Itoa(command))
		done := call(t, strings.Fields(line)...)
		if done.status == 0 {
			break
		} else if strings.Count(done.stderr, "OpenCL's error") != 1 || strings.Contains(done.stderr, "warning") || done.stdout != "" {
			t.Fatalf("at command %d: %+v", command, done)
		} else if strings.Contains(done.stderr, "cannot be used") {
			command += 4 // the trial has many
		} else if _, err := os.Stat("kept.pbm"); err == nil {
			losses++
		}
	}
	if got := run(t, "end.rle -n 0"); got != want || losses < 5 {
		t.Errorf("after %d losses with a checkpoint, got %+v, want %+v", losses, got, want)
	}
	if got, want := Must(os.ReadFile("gpu.csv"))(t), Must(os.ReadFile("dense.csv"))(t); !bytes.Equal(got, want) {
		t.Errorf("got the table\n%s\nwant\n%s", got, want)
	}
}

func TestOneRanksLostDeviceEndsTheJob(t *testing.T) {
	firstDevice(t)
	useFailingDriver(t)
	t.Setenv("LOSE_AT", "300")
	t.Setenv("LOSE_ON_RANK", "1")
	eachMPI(t, systemMPIs[:1], func(t *testing.T, launch launcher) {
		const soup = "--random 0.4 --torus 301x203 "
		done := call(t, launch.on(2, strings.Fields("life run "+soup+"-n 1e6 --checkpoint kept.pbm --checkpoint-every 1ns"+onDevice)...)...)
		if done.status == 0 || strings.Count(done.stderr, "was lost") != 1 || !strings.Contains(done.stderr, "rank 1: ") {
			t.Errorf("%+v", done)
		}
		kept := run(t, "kept.pbm -n 0")
		if want := run(t, soup+"-n "+kept.Generation); kept != want {
			t.Errorf("the checkpoint has %+v, want %+v", kept, want)
		}
	})
}

func TestOnlyTheGPUEngineNeedsADriver(t *testing.T) {
	t.Setenv("OCL_ICD_VENDORS", t.TempDir())
	run(t, "glider --torus 9x9")
	for flags, want := range map[string]string{"--engine gpu": "OpenCL", "--device 0": "--engine gpu"} {
		if got := call(t, strings.Fields("life run glider --torus 9x9 "+flags)...); got.status == 0 || !strings.Contains(got.stderr, want) {
			t.Errorf("%s: got %+v, want %q", flags, got, want)
		}
	}
}
