//go:build linux && !nompi

package cli

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/life/life/internal/testkit"
)

// TestPlantedFaultsAreNamed runs the manual's C program for real, on three strips and on blocks of uneven sizes.
func TestPlantedFaultsAreNamed(t *testing.T) {
	source, compiler := Must(filepath.Abs("../../../docs/examples/torus.c"))(t), Program(t, "mpicc.openmpi")
	t.Setenv("OMP_NUM_THREADS", "2")
	t.Setenv("OMP_WAIT_POLICY", "passive") // there are more threads than cores
	eachMPI(t, systemMPIs[:1], func(t *testing.T, launch launcher) {
		for fault, mistake := range map[string]string{
			"NONE": "", "NO_HALO": "halo", "STALE_HALO": "halo", "OWN_HALO": "halo", "SWAPPED_HALO": "halo",
			"NO_CORNERS": "corners", "NOT_WRAPPED": "not-wrapped", "OVERWRITTEN": "overwritten",
		} {
			if done := call(t, compiler, "-O1", "-fopenmp", "-Wall", "-Werror", "-DFAULT="+fault, source, "-o", "torus"); done.status != 0 {
				t.Fatalf("%s: %+v", fault, done)
			}
			for _, layout := range []struct {
				ranks            int
				columns, borders string
			}{{3, "1", "[0 16 33] [0]"}, {4, "2", "[0 25] [0 35]"}} {
				frames := filepath.Join(t.TempDir(), "%04d.pgm")
				if done := call(t, launch.on(layout.ranks, "./torus", "-c", layout.columns, "-f", frames, "71", "50", "20")...); done.status != 0 {
					t.Fatalf("%s: %+v", fault, done)
				}
				var verdict struct {
					Right   bool
					Mistake string
					Rows    []int `json:"border_rows"`
					Columns []int `json:"border_columns"`
				}
				done := call(t, "life", "check", frames, "--json")
				NoError(t, json.Unmarshal([]byte(done.stdout), &verdict))
				if fault == "OWN_HALO" && layout.columns == "1" { // a strip that wraps on itself is right at its sides
					verdict.Columns = append(verdict.Columns, 0)
				}
				isPlaced := mistake != "halo" && mistake != "corners" || fmt.Sprint(verdict.Rows, verdict.Columns) == layout.borders
				if verdict.Mistake != mistake || verdict.Right != (mistake == "") || verdict.Right != (done.status == 0) || !isPlaced {
					t.Errorf("%s on %d ranks: %+v", fault, layout.ranks, done)
				}
			}
		}
	})
}

func TestTheSerialExampleIsRight(t *testing.T) {
	source, compiler := Must(filepath.Abs("../../../docs/examples/serial.c"))(t), Program(t, "cc")
	t.Chdir(t.TempDir())
	done := call(t, "sh", "-c", `"$0" -Wall -Werror "$1" -o serial && mkdir out && ./serial 64 48 9 && life check out/%04d.pgm`, compiler, source)
	if done.status != 0 || !strings.HasPrefix(done.stdout, "Right: all 10 frames") {
		t.Errorf("%+v", done)
	}
}
