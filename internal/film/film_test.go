package film

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/sys/mem"
	. "github.com/life/life/internal/testkit"
)

const width, height = 67, 41

// shades returns those of some frames, each of which differs from the last in a few places.
func shades(count int, twoTone bool) (all [][]uint8) {
	random, now := rand.New(rand.NewPCG(1, 2)), make([]uint8, width*height)
	for i := range count {
		for range 1 + 900/(1+i*i) {
			now[random.IntN(len(now))] = uint8(random.IntN(256))
		}
		for j := 0; twoTone && j < len(now); j++ {
			now[j] = 255 * (now[j] >> 7)
		}
		all = append(all, slices.Clone(now))
	}
	return all
}

func frameOf(t *testing.T, shades []uint8, twoTone bool, failure error) Frame {
	theme := Must(picture.ThemeNamed("lagoon"))(t)
	f := Frame{Width: width, Height: height, Theme: theme, Shades: slices.Chunk(shades, width), Err: func() error { return failure }}
	if twoTone {
		across := field.Words(width)
		words := make([]uint64, across*height)
		for i, shade := range shades {
			words[i/width*across+i%width/64] |= uint64(shade&1) << (i % width % 64)
		}
		f.Bits = slices.Chunk(words, across)
	}
	return f
}

func check(t *testing.T, got image.Image, want Frame) {
	t.Helper()
	for i, shade := range want.Pixels() {
		if c := color.RGBAModel.Convert(got.At(i%width, i/width)); c != want.Theme.Palette[shade] {
			t.Fatalf("pixel (%d, %d) is %v, want %v", i%width, i/width, c, want.Theme.Palette[shade])
		}
	}
}

// newPipeline returns one for a GIF, within some memory.
func newPipeline(t *testing.T, threads int, memory int64) *Pipeline {
	kind, _ := KindOf("a.gif")
	room := mem.NewBudget(memory).NewRoom()
	t.Cleanup(room.Close)
	return Must(kind.NewPipeline(&Shot{Width: width, Height: height}, room, threads))(t)
}

func TestPNGHasEveryPixel(t *testing.T) {
	kind, _ := KindOf("A.PNG")
	for _, twoTone := range []bool{false, true} {
		var file bytes.Buffer
		f := frameOf(t, shades(1, twoTone)[0], twoTone, nil)
		NoError(t, kind.Still(&file, f))
		check(t, Must(png.Decode(&file))(t), f)
	}
}

func TestGIFShowsEveryFrameInOrderAndOnTime(t *testing.T) {
	for _, threads := range []int{1, 4} {
		var file bytes.Buffer
		all, movie := shades(12, false), NewGIF(&file, 20, newPipeline(t, threads, 1<<30))
		for _, s := range all {
			NoError(t, movie.Add(t.Context(), frameOf(t, s, false, nil)))
		}
		NoError(t, movie.Close(t.Context()))
		g, screen := Must(gif.DecodeAll(&file))(t), image.NewRGBA(image.Rect(0, 0, width, height))
		if !slices.Equal(g.Delay, slices.Repeat([]int{5}, len(all))) {
			t.Fatalf("the delays are %v", g.Delay)
		}
		for i, change := range g.Image {
			draw.Draw(screen, change.Rect, change, change.Rect.Min, draw.Over)
			check(t, screen, frameOf(t, all[i], false, nil))
		}
	}
}

func TestFrameOfALostEngineIsAnError(t *testing.T) {
	lost := errors.New("the device is gone")
	f := frameOf(t, shades(1, false)[0], false, lost)
	for _, name := range []string{"a.png", "a.pgm"} {
		if kind, _ := KindOf(name); !errors.Is(kind.Still(io.Discard, f), lost) {
			t.Errorf("%s was written", name)
		}
	}
	movie := NewGIF(io.Discard, 0, newPipeline(t, 2, 1<<30))
	if err := errors.Join(movie.Add(t.Context(), f), movie.Close(t.Context())); !errors.Is(err, lost) {
		t.Errorf("a GIF gives %v", err)
	}
}

func TestOnlyAFinishedFilmReplacesTheOldOne(t *testing.T) {
	kind, _ := KindOf("a.gif")
	f := frameOf(t, shades(1, false)[0], false, nil)
	for name, end := range map[string]func(*Movie){
		"finished":  func(m *Movie) { NoError(t, errors.Join(m.Add(t.Context(), f), m.Close(t.Context()))) },
		"discarded": func(m *Movie) { NoError(t, m.Add(t.Context(), f)); m.Discard(t.Context()) },
		"empty":     func(m *Movie) { _ = m.Close(t.Context()) },
	} {
		path := filepath.Join(t.TempDir(), "a.gif")
		NoError(t, os.WriteFile(path, []byte("old"), 0o666))
		end(Must(kind.Create(t.Context(), path, &Shot{Width: width, Height: height}, 0, newPipeline(t, 1, 1<<30)))(t))
		isOld := string(Must(os.ReadFile(path))(t)) == "old"
		if files := Must(os.ReadDir(filepath.Dir(path)))(t); isOld == (name == "finished") || len(files) != 1 {
			t.Errorf("%s: the old film is there: %t, among %v", name, isOld, files)
		}
	}
}
