package render_test

import (
	"bytes"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/life/life"
	"github.com/life/life/cells"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/render"
)

// filmed films a busy pattern, and returns its pixels as FFmpeg decodes them: red, green and blue.
func filmed(t *testing.T, ffmpeg, name string, o render.Options) ([]byte, error) {
	u := Must(life.Open("soup:C1:sharp", life.Config{}))(t)
	defer u.Close()
	o.View = cells.Rect(-24, -24, 64, 64)
	if err := render.Film(t.Context(), name, u, 60, o); err != nil {
		return nil, err
	}
	return exec.Command(ffmpeg, "-i", name, "-pix_fmt", "rgb24", "-f", "rawvideo", "-").Output()
}

func TestEachQualityKeepsItsPromise(t *testing.T) {
	usual := Program(t, "ffmpeg")
	eachFFmpeg(t, func(t *testing.T, ffmpeg string) {
		for _, o := range []render.Options{{Scale: 1}, {Scale: 3}, {Scale: 0.5}, {Scale: 1, Theme: "ember"}} {
			want := Must(filmed(t, usual, "%d.png", o))(t)
			for _, name := range []string{"a.mp4", "a.webm"} {
				o.Quality = "lossless"
				got, err := filmed(t, ffmpeg, name, o)
				lacksX264 := ffmpeg != usual && name == "a.mp4" && err != nil && strings.Contains(err.Error(), "lossless MP4 needs the encoder libx264")
				if !lacksX264 && !bytes.Equal(got, want) {
					t.Errorf("%s with %+v has other pixels: %v", name, o, err)
				}
				if o.Theme == "" && o.Scale >= 1 {
					checkLossy(t, ffmpeg, name, o, want)
				}
			}
		}
	})
}

// checkLossy wants each pixel nearer to its own colour than to the other, and a small film smaller than a fast one.
func checkLossy(t *testing.T, ffmpeg, name string, o render.Options, want []byte) {
	var sizes []int64
	for _, o.Quality = range []string{"fast", "small"} {
		got := Must(filmed(t, ffmpeg, name, o))(t)
		if !slices.EqualFunc(got, want, func(a, b byte) bool { return a>>7 == b>>7 }) {
			t.Errorf("%s with %+v shows other cells", name, o)
		}
		sizes = append(sizes, Must(os.Stat(name))(t).Size())
	}
	if sizes[1] >= sizes[0] {
		t.Errorf("%s at scale %v has %d bytes if fast, and %d if small", name, o.Scale, sizes[0], sizes[1])
	}
}
