package life_test

import (
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	. "github.com/life/life/internal/testkit"
)

const module = "github.com/life/life"

// layers returns the packages in each row of the table in docs/architecture.md.
func layers(t *testing.T) (rows [][]string) {
	_, table, _ := strings.Cut(string(Must(os.ReadFile("docs/architecture.md"))(t)), "| Packages |")
	table, _, _ = strings.Cut(table, "\n\n")
	for _, row := range strings.Split(table, "\n")[2:] {
		rows = append(rows, regexp.MustCompile(`[a-z/]+`).FindAllString(strings.Split(row, "|")[1], -1))
	}
	return rows
}

func TestImportsRunOneWay(t *testing.T) {
	rows := layers(t)
	unseen := slices.Concat(rows...)
	layerOf := func(importPath string) int {
		name := strings.TrimPrefix(strings.TrimPrefix(importPath, module+"/"), "internal/")
		if importPath == module {
			name = path.Base(module)
		}
		unseen = slices.DeleteFunc(unseen, func(other string) bool { return other == name })
		layer := slices.IndexFunc(rows, func(names []string) bool { return slices.Contains(names, name) })
		if layer < 0 {
			t.Fatalf("%s is in no layer", name)
		}
		return layer
	}
	const withImports = `{{.ImportPath}} {{join .Imports " "}}`
	listed := goTool(t, "list", "-f", withImports, "./...")
	t.Setenv("GOOS", "js")
	t.Setenv("GOARCH", "wasm")
	listed += goTool(t, "list", "-f", withImports, "./internal/ui/worker")
	for line := range strings.Lines(listed) {
		names := strings.Fields(line)
		own := layerOf(names[0])
		for _, imported := range names[1:] {
			if strings.HasPrefix(imported, module) && layerOf(imported) <= own {
				t.Errorf("%s imports %s", names[0], imported)
			}
		}
	}
	if len(unseen) > 0 {
		t.Errorf("the table lists %v, which are no packages", unseen)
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
