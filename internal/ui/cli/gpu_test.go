package cli

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	. "github.com/life/life/internal/testkit"
)

func TestTheGPUEngineWritesWhatDenseWrites(t *testing.T) {
	listed := call(t, "life", "devices", "--json")
	if listed.status != 0 {
		Lacking(t, listed.stderr)
	}
	var first listedDevice
	NoError(t, json.NewDecoder(strings.NewReader(listed.stdout)).Decode(&first))

	t.Chdir(t.TempDir())
	const soup, onDevice = "--random 0.4 --torus 301x203 --every 7 --scale 1/2 ", " --engine gpu --device 0"
	want := run(t, soup+"-n 45 -o dense.csv -o dense.png -o dense.rle")
	run(t, soup+"-n 21 -o gpu.csv --checkpoint kept.pbm"+onDevice)
	if got := run(t, soup+"-n 45 -o gpu.csv -o gpu.png -o gpu.rle --checkpoint kept.pbm"+onDevice); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	for _, ending := range []string{".csv", ".png", ".rle"} {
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

func TestOnlyTheGPUEngineNeedsADriver(t *testing.T) {
	t.Setenv("OCL_ICD_VENDORS", t.TempDir())
	run(t, "glider --torus 9x9")
	for flags, want := range map[string]string{"--engine gpu": "OpenCL", "--device 0": "--engine gpu"} {
		if got := call(t, strings.Fields("life run glider --torus 9x9 "+flags)...); got.status == 0 || !strings.Contains(got.stderr, want) {
			t.Errorf("%s: got %+v, want %q", flags, got, want)
		}
	}
}
