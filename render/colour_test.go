package render_test

import (
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/life/life"
	"github.com/life/life/cells"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/render"
)

// eachFFmpeg runs a test in an empty folder, with the FFmpeg on the PATH and with each that LIFE_TEST_FFMPEG lists, in the
// manner of PATH. Versions from 7.1 on treat colours differently, and builds under the LGPL have another encoder.
func eachFFmpeg(t *testing.T, test func(t *testing.T, ffmpeg string)) {
	try := func(t *testing.T, name string) {
		ffmpeg := Program(t, name)
		t.Chdir(t.TempDir())
		t.Setenv("PATH", filepath.Dir(ffmpeg))
		test(t, ffmpeg)
	}
	t.Run("usual", func(t *testing.T) { try(t, "ffmpeg") })
	t.Run("others", func(t *testing.T) {
		others := filepath.SplitList(os.Getenv("LIFE_TEST_FFMPEG"))
		if len(others) == 0 {
			Lacking(t, "LIFE_TEST_FFMPEG names no newer ffmpeg")
		}
		for _, other := range others {
			try(t, other)
		}
	})
}

func TestVideoKeepsItsColours(t *testing.T) { eachFFmpeg(t, checkColours) }

func checkColours(t *testing.T, ffmpeg string) {
	const side = 64
	old := color.RGBA{R: 0x1f, G: 0xb5, B: 0xb0} // a cell of lagoon that has long been alive
	for _, name := range []string{"a.mp4", "a.webm"} {
		block := Must(life.Open("block", life.Config{}))(t)
		NoError(t, render.Film(t.Context(), name, block, 30, render.Options{Theme: "lagoon", View: cells.Rect(0, 0, 1, 1), Scale: side}))
		pixels := Must(exec.Command(ffmpeg, "-i", name, "-pix_fmt", "rgb24", "-f", "rawvideo", "-").Output())(t)
		got := pixels[len(pixels)-3*(side*side/2+side/2):][:3] // in the middle of the last frame
		for i, want := range []uint8{old.R, old.G, old.B} {
			if max(got[i], want)-min(got[i], want) > 4 {
				t.Fatalf("%s: %s has the colour %x; want %v", ffmpeg, name, got, old)
			}
		}
	}
}
