package frames

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/naive"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/rule"
)

func rightRun(frames int) []board {
	return program{}.run(soup(rand.New(rand.NewPCG(6, 1)), 67, 21), frames, 1)
}

func TestVerdictsAgreeWithTheOracle(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 1))
	for range 15 {
		width, height, every := 1+random.IntN(80), 1+random.IntN(12), 1+random.IntN(3)
		r := naive.RandomRule(random)
		grid := []func(w, h int64) naive.Grid{naive.Torus, naive.Box}[random.IntN(2)](int64(width), int64(height))
		area := field.Centred(grid.Width, grid.Height)
		cells := naive.Soup(random, area, 2)
		var frames []board
		for i := range 5 {
			frames = append(frames, boardOf(width, height, func(y, x int) byte { return cells[naive.Cell{X: area.X + int64(x), Y: area.Y + int64(y)}] }))
			cells = cells.Step(r, grid, i*every, every)
		}
		check := &Check{Rule: rule.MustParse(r.Spelling + grid.Spelling), Every: int64(every)}
		if v := verdictOn(t, check, frames); !v.Right || v.Frames != 5 {
			t.Fatalf("%v: %s", check.Rule, v.Report())
		}
		at, y, x := 2+random.IntN(2), random.IntN(height), random.IntN(width)
		frames[at][y][x] ^= 1
		if v := verdictOn(t, check, frames); v.Right || *v.Generation != int64(at*every) || !reflect.DeepEqual(v.Cells, [][2]int{{y, x}}) {
			t.Fatalf("%v, row %d and column %d of frame %d: %s", check.Rule, y, x, at, v.Report())
		}
	}
}

// pngOf returns an encoder of frames whose cells are blocks of pixels, in the colours that a function gives.
func pngOf(t *testing.T, scale int, colour func(cell byte, y, x int) color.Color) func(board) []byte {
	return func(b board) []byte {
		picture := image.NewNRGBA(image.Rect(0, 0, scale*len(b[0]), scale*len(b)))
		for y := range picture.Rect.Dy() {
			for x := range picture.Rect.Dx() {
				picture.Set(x, y, colour(b[y/scale][x/scale], y, x))
			}
		}
		var file bytes.Buffer
		NoError(t, png.Encode(&file, picture))
		return file.Bytes()
	}
}

func TestTheLiveShadeIsFound(t *testing.T) {
	as := func(header string, pixels ...string) func(board) []byte {
		return func(b board) []byte { return netpbm(b, header, pixels...) }
	}
	for _, c := range []struct {
		alive  string
		scale  int
		encode func(board) []byte
	}{
		{"black", 1, as("P1\n%d %d\n", "0", "1")},
		{"white", 1, as("P1\r\n# mine\r\n%d %d\r\n", "1 ", "0 ")},
		{"white", 1, as("P2 %d %d 1 ", "0\n", "1\n")},
		{"#010101", 1, as("P5 %d %d 255\n", "\x00", "\x01")},
		{"black", 1, as("P5\r\n%d %d\r\n255\r\n", "\xff", "\x00")},
		{"white", 1, as("P5\n%d %d\n1\n", "\x00", "\xff")},
		{"#010101", 1, as("P5\n%d %d\n65535\n", "\x00\x00", "\x00\x01")},
		{"#ff0000", 1, as("P6\n%d %d\n255\n", "\x00\x00\xff", "\xff\x00\x00")},
		{"#00ff00", 1, as("P3\n%d %d\n15\n", "15 15 15 ", "0 15 0 ")},
		{"black", 1, pngOf(t, 1, func(cell byte, _, _ int) color.Color { return color.NRGBA{A: 255 * cell} })},
		{"any shade but black", 1, pngOf(t, 1, func(cell byte, y, _ int) color.Color { // by rank
			return color.RGBA{R: cell * byte(20+y/6*70), B: cell * 9, A: 255}
		})},
		{"white", 1, pngOf(t, 1, func(cell byte, y, _ int) color.Color { return color.Gray{Y: max(255*cell, byte(y/6*70))} })},
		{"dark", 1, pngOf(t, 1, func(cell byte, y, x int) color.Color { return color.Gray{Y: 200 - 200*cell + byte(x*y%50)} })},
		{"any shade but white", 4, pngOf(t, 4, func(cell byte, y, x int) color.Color {
			if y%4 == 0 || x%4 == 0 {
				return color.Gray{Y: 200}
			}
			return color.Gray{Y: 255 - 255*cell}
		})},
	} {
		check := &Check{Pattern: save(t, rightRun(3), c.encode), Scale: c.scale}
		if v := Must(check.Run(t.Context()))(t); !v.Right || v.Alive != c.alive || v.Notes != nil {
			t.Errorf("%s: %s", c.alive, v.Report())
		}
		check.Pattern = save(t, program{halo: deadHalo, rowCuts: []int{10}}.run(rightRun(0)[0], 3, 1), c.encode)
		if v := Must(check.Run(t.Context()))(t); v.mistake() != "halo" || v.Alive != c.alive {
			t.Errorf("%s: %s", c.alive, v.Report())
		}
	}
}

func TestNumbers(t *testing.T) {
	right := rightRun(30)
	for _, c := range []struct {
		numbers, generations []int
		every                int64
		says                 string
	}{
		{[]int{1, 2, 3}, []int{0, 1, 2}, 0, "all 3 frames agree, from generation 1 to 3"},
		{[]int{0, 10, 20, 25}, []int{0, 10, 20, 25}, 0, "all 4 frames agree, from generation 0 to 25"},
		{[]int{0, 10, 20}, []int{0, 10, 20}, 10, "all 3 frames agree, from generation 0 to 20"},
		{[]int{0, 1, 2, 3}, []int{0, 10, 20, 25}, 10, "all 4 frames agree, from generation 0 to 25"},
		{[]int{0, 1, 2, 3}, []int{0, 10, 15, 25}, 10, "Wrong at generation 20"},
		{[]int{0, 1, 2, 4, 6, 8, 10}, []int{0, 1, 2, 4, 6, 8, 10}, 0, "03.pgm is missing"},
		{[]int{0, 2, 3, 4}, []int{0, 2, 3, 4}, 0, "01.pgm is missing"},
		{[]int{0, 10, 30, 40}, []int{0, 10, 30, 30}, 0, "20.pgm is missing"},
		{[]int{0, 1, 2, 4}, []int{0, 1, 3, 4}, 0, "Note: 03.pgm is missing"},
		{[]int{7}, []int{0}, 0, "07.pgm is the only frame"},
		{nil, nil, 0, "no file has a name such as 00.pgm"},
	} {
		t.Chdir(t.TempDir())
		for i, number := range c.numbers {
			NoError(t, os.WriteFile(fmt.Sprintf("%02d.pgm", number), pgm(right[c.generations[i]]), 0o666))
		}
		v, _ := (&Check{Pattern: "%02d.pgm", Every: c.every}).Run(t.Context())
		if !strings.Contains(v.Report()+v.Problem, c.says) || v.Right != strings.HasPrefix(c.says, "all") {
			t.Errorf("%v: %s%s", c.numbers, v.Report(), v.Problem)
		}
	}
}

func TestABadFrameIsNamed(t *testing.T) {
	whole := pgm(rightRun(3)[3])
	for says, content := range map[string][]byte{
		"is it cut short?":               whole[:len(whole)-1],
		"it has 5x4 pixels":              pgm(glider(5, 4, 0, 0)),
		"is not a PBM, PGM, PPM or PNG":  []byte("3o!"),
		"it has 1000000000000x21 pixels": []byte("P5 1000000000000 21 255\n"),
		"empty":                          nil,
	} {
		check := &Check{Pattern: save(t, rightRun(5), pgm)}
		NoError(t, os.WriteFile(fmt.Sprintf(check.Pattern, 3), content, 0o666))
		if v, err := check.Run(t.Context()); err == nil || v.Right || v.Frames != 3 || !strings.Contains(v.Problem, "003.img") || !strings.Contains(v.Problem, says) {
			t.Errorf("%s: %+v", says, v)
		}
	}
}

func TestWhatIsOddIsNoted(t *testing.T) {
	frames := rightRun(3)
	for says, spoil := range map[string]func(name string) error{
		"goes on after": func(name string) error { return os.WriteFile(name, append(pgm(frames[2]), 0), 0o666) },
		"third shade": func(name string) error {
			return os.WriteFile(name, bytes.Replace(pgm(frames[2]), []byte{255}, []byte{9}, 1), 0o666)
		},
		"earlier run": func(name string) error {
			return errors.Join(os.WriteFile(name, pgm(frames[0]), 0o666), os.Chtimes(name, time.Time{}, time.Now().Add(-time.Hour)))
		},
	} {
		check := &Check{Pattern: save(t, frames, pgm)}
		NoError(t, spoil(fmt.Sprintf(check.Pattern, 2)))
		if v := Must(check.Run(t.Context()))(t); len(v.Notes) != 1 || !strings.Contains(v.Notes[0], says) || v.Right == (says == "earlier run") {
			t.Errorf("%s: %s", says, v.Report())
		}
	}
	if v := verdictOn(t, &Check{}, []board{glider(9, 9, 20, 20), glider(9, 9, 20, 20)}); !strings.Contains(v.Report(), "no frame has a live cell") {
		t.Error(v.Report())
	}
}

func TestThePictureMarksWrongCells(t *testing.T) {
	frames := program{}.run(glider(10, 8, 1, 1), 1, 1)
	frames[1][2][1], frames[1][6][7] = 0, 1
	check := &Check{Picture: filepath.Join(t.TempDir(), "wrong.png")}
	verdictOn(t, check, frames)
	picture := Must(png.Decode(bytes.NewReader(Must(os.ReadFile(check.Picture))(t))))(t)
	for cell, want := range map[image.Point]string{{1, 2}: "0060df", {7, 6}: "e0301e", {3, 2}: "c4c4c4", {0, 0}: "ffffff"} {
		if red, green, blue, _ := picture.At(80*cell.X+40, 80*cell.Y+40).RGBA(); fmt.Sprintf("%02x%02x%02x", red>>8, green>>8, blue>>8) != want {
			t.Errorf("%v is not %s", cell, want)
		}
	}
}

func TestAStoppedCheckHasNoVerdict(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if v, err := (&Check{Pattern: save(t, rightRun(3), pgm)}).Run(ctx); !errors.Is(err, context.Canceled) || v.Right {
		t.Errorf("%+v, %v", v, err)
	}
}

func TestPatternFor(t *testing.T) {
	t.Chdir(t.TempDir())
	NoError(t, os.Mkdir("out", 0o777))
	for _, name := range []string{"out/gen2_0007.pgm", "my%20dog.py"} {
		NoError(t, os.WriteFile(name, nil, 0o666))
	}
	found := filepath.Join("out", "gen2_%04d.pgm")
	for argument, want := range map[string]string{
		"a/%d.png": "a/%d.png", "out": found, "out/*.pgm": found, "50%_3.PNG": "50%%_%d.PNG", "my%20dog.py": "", "day1.py": "",
		"%04i.pgm": "%04d.pgm", "%05ld.pgm": "%05d.pgm", "%.4d.pgm": "%04d.pgm", "%zu.pgm": "%d.pgm",
	} {
		if pattern, ok := PatternFor(argument); pattern != want || ok != (want != "") {
			t.Errorf("%s gives %q", argument, pattern)
		}
	}
}
