package rulefile_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/life/life/fault"
	"github.com/life/life/internal/automaton/rulefile"
	. "github.com/life/life/internal/testkit"
)

func TestFindTakesTheFirstFolderThatHasTheRule(t *testing.T) {
	first, second, listed := t.TempDir(), t.TempDir(), t.TempDir()
	t.Setenv("LIFE_RULES", t.TempDir()+string(filepath.ListSeparator)+listed)
	for states, path := range map[int][2]string{
		3: {first, "Both.rule"}, 4: {second, "Both.rule"}, 5: {listed, "Late.rule"}, 6: {second, "Icons.rule"}, 7: {first, "Maze.rule"},
		8: {first, "Life.rule"}, 9: {first, "B3S23-v2.rule"}, 10: {first, "MyHistory.rule"},
	} {
		write(t, path[0], path[1], strings.NewReplacer(":3", fmt.Sprint(":", states), "Test", strings.TrimSuffix(path[1], ".rule")).Replace(head))
	}
	write(t, first, "Icons.rule", "@RULE Icons\n@ICONS\n")
	write(t, first, "Old.table", settings)
	write(t, first, "Renamed.rule", head)
	for name, want := range map[string]string{
		"Both": "Both 3", "late": "Late 5", "Icons": "Icons 6", "Maze": "Maze 7", "Life": "B3/S23 2", "Seeds": "B2/S 2", "B3S23-v2": "B3S23-v2 9",
		"MyHistory": "MyHistory 10", "Old": "Old 3", "Renamed": "Renamed 3", "wireworld": "WireWorld 4", "LifeHistory": "LifeHistory 7",
	} {
		if a, err := (rulefile.Loader{Folders: []string{first, second}}).Find(name); err != nil || fmt.Sprint(a, a.States()) != want {
			t.Errorf("%s gives %v with %d states, %v; want %s", name, a, a.States(), err, want)
		}
	}
}

func TestMissingRuleSaysWhereItWasSought(t *testing.T) {
	given, listed := t.TempDir(), t.TempDir()
	t.Setenv("LIFE_RULES", listed)
	for name, says := range map[string]string{"Porridge": "no Porridge.rule", "B9S2": "8 neighbours", "Nobili32": "built in"} {
		_, err := (rulefile.Loader{Folders: []string{given}}).Find(name)
		if text := fmt.Sprint(err); !errors.Is(err, fault.ErrUnknownRule) || !strings.Contains(text, given+", "+listed) || !strings.Contains(text, says) {
			t.Errorf("%s gives %v", name, err)
		}
	}
}

func TestNameIsNeverAPath(t *testing.T) {
	outside := t.TempDir()
	folder := filepath.Join(outside, "rules")
	NoError(t, os.MkdirAll(filepath.Join(folder, "inner"), 0o700))
	write(t, outside, "Test.rule", head)
	write(t, folder, "inner/Test.rule", head)
	for _, name := range []string{"../Test", `..\Test`, "inner/Test", filepath.Join(outside, "Test"), filepath.Join(outside, "Test.rule"), "..", ""} {
		if a, err := (rulefile.Loader{Folders: []string{folder}}).Find(name); err == nil {
			t.Errorf("%q gives %v", name, a)
		}
	}
}

func TestRuleTakesTheColoursThatItsFamilyShares(t *testing.T) {
	folder := t.TempDir()
	write(t, folder, "Ant-shared.rule", "@RULE Ant-shared\n@COLORS\n1 10 20 30\n@ICONS\n")
	write(t, folder, "Ant-1.rule", strings.Replace(head, "Test", "Ant-1", 1))
	write(t, folder, "Ant-2.rule", strings.Replace(head, "Test", "Ant-2", 1)+"@COLORS\n1 40 50 60\n")
	for name, red := range map[string]uint8{"Ant-1": 10, "Ant-2": 40} {
		a := Must(rulefile.Loader{Folders: []string{folder}}.Find(name))(t)
		if again := Must(rulefile.Loader{}.Read(strings.NewReader(a.Source()), "", 1))(t); a.Colours() == nil || a.Colours()[1].R != red || again != a {
			t.Errorf("%s has the colours %v, and from its own text %v", name, a.Colours(), again.Colours())
		}
	}
}
