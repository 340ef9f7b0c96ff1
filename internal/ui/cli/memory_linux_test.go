//go:build !race

package cli

import (
	"fmt"
	"os"
	"strings"
	"testing"

	. "github.com/life/life/internal/testkit"
)

// tiling returns a macrocell file of one leaf, repeated over a square of some level.
func tiling(leaf string, level int) []byte {
	text := fmt.Appendf(nil, "[M2]\n%s\n", leaf)
	for n := 1; n <= level-3; n++ {
		text = fmt.Appendln(text, n+3, n, n, n, n)
	}
	return text
}

func TestMemoryLimitIsKeptOrTheWorkRefused(t *testing.T) {
	timer := Program(t, "/usr/bin/time") // a child of this process would be charged with this one's peak
	t.Chdir(t.TempDir())
	NoError(t, os.WriteFile("blinkers.mc", tiling("$$..***$", 40), 0o666))
	NoError(t, os.WriteFile("deep.mc", tiling("$$..**$..**$", 30000), 0o666))
	for line, want := range map[string]string{
		"run glider -n 1 -o a.gif --resolution 8000x8000":                 "generation",
		"run --random 0.4 --torus 3000x3000 -n 8 -o %d.png --threads 16":  "generation",
		"run --random 0.4 --torus 6000x6000 -n 0 -o a.pgm --theme ember":  "generation",
		"run --random 0.4 --torus 8192x8192 -n 1 -o %d.pgm --theme ember": "a picture of 8192x8192 pixels needs",
		"run --random 0.4 --torus 1000000x64 -n 1 -o a.csv --threads 16":  "generation",
		"identify blinkers.mc":                        "oscillator, period 2",
		"identify deep.mc":                            "raise --memory",
		"run gosper-gun -n 2^10000 -o far.mc":         "raise --memory to go on from the saved state",
		"edit gosper-gun --advance 2^10000 -o far.mc": "raise --memory",
		"run deep.mc -n 1":                            "raise --memory",
	} {
		done := call(t, strings.Fields(timer+" -q -f %M -o peak life "+line+" --memory 16MiB")...)
		var peakKiB int
		Must(fmt.Sscan(contents(t, "peak"), &peakKiB))(t)
		if peakKiB > (16+32)<<10 || !strings.Contains(done.stdout+done.stderr, want) {
			t.Errorf("%s took %d KiB: %+v", line, peakKiB, done)
		}
	}
}
