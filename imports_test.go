package life_test

import (
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"

	. "github.com/life/life/internal/testkit"
)

const module = "github.com/life/life"

// layers is the map in docs/architecture.md. A package may import only from the layers below its own.
var layers = []string{
	"cmd/life bench",
	"ui/cli",
	"ui/tui ui/web ui/recovery study/speedup render",
	"life ui/player job",
	"study/census",
	"pattern study/identify film",
	"study/objects",
	"world picture",
	"format engine/cluster engine/roam engine/steer engine/enginetest",
	"engine/dense engine/tiles engine/hashlife engine/fence engine/laps",
	"engine engine/quad",
	"kernel state naive",
	"kernel/asm field board",
	"kernel/circuit rule",
	"automaton/rulefile",
	"automaton",
	"sys/seal sys/mem sys/crew sys/safefile sys/mpi testkit study/speedup/chart",
	"fault",
	"cells sys/spell sys/tint",
}

func TestImportsRunOneWay(t *testing.T) {
	layerOf := func(importPath string) int {
		name := strings.TrimPrefix(strings.TrimPrefix(importPath, module+"/"), "internal/")
		if importPath == module {
			name = path.Base(module)
		}
		layer := slices.IndexFunc(layers, func(names string) bool { return slices.Contains(strings.Fields(names), name) })
		if layer < 0 {
			t.Fatalf("%s is in no layer", name)
		}
		return layer
	}
	for line := range strings.Lines(string(Must(exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output())(t))) {
		names := strings.Fields(line)
		for _, imported := range names[1:] {
			if strings.HasPrefix(imported, module) && layerOf(imported) <= layerOf(names[0]) {
				t.Errorf("%s imports %s", names[0], imported)
			}
		}
	}
}

func TestLibraryLeavesOutWhatOnlyTheBinaryNeeds(t *testing.T) {
	needs := string(Must(exec.Command("go", "list", "-deps", ".", "./board", "./pattern", "./render").Output())(t))
	for _, heavy := range []string{"purego", "cobra", "bubbletea", "net/http"} {
		if strings.Contains(needs, heavy) {
			t.Errorf("the library depends on %s", heavy)
		}
	}
}
