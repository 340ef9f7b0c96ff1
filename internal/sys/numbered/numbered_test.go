package numbered

import (
	"math/big"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	. "github.com/life/life/internal/testkit"
)

func TestNames(t *testing.T) {
	for pattern, want := range map[string]string{
		"%d.pgm": "7.pgm", "a/%04d.png": "a/0007.png", "100%%/%d%%": "100%/7%", "50%.png": "", "%%d": "", "%s": "",
	} {
		if names, ok := Parse(pattern); ok != (want != "") || ok && names.Name(big.NewInt(7)) != want {
			t.Errorf("%s gives %v, %v", pattern, names, ok)
		}
	}
}

func TestFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"g07.pgm", "g12.pgm", "g  3.pgm", "g.pgm", "g-1.pgm", "g5.png", "h6.pgm", "run1/a.pgm", "run2/b.pgm"} {
		NoError(t, os.MkdirAll(filepath.Dir(name), 0o777))
		NoError(t, os.WriteFile(name, nil, 0o666))
	}
	for pattern, want := range map[string]map[string]int64{
		"g%02d.pgm":   {"g07.pgm": 7, "g12.pgm": 12, "g  3.pgm": 3},
		"run%d/a.pgm": {"run1/a.pgm": 1},
	} {
		names, _ := Parse(pattern)
		got := map[string]int64{}
		for file, err := range names.Files() {
			NoError(t, err)
			got[file.Name] = file.Number.Int64()
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives %v", pattern, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("out/%04d%%.pgm")
	f.Fuzz(func(t *testing.T, pattern string) {
		if names, ok := Parse(pattern); ok && names.Name(big.NewInt(1)) == names.Name(big.NewInt(2)) {
			t.Errorf("%q gives two numbers one name", pattern)
		}
	})
}
