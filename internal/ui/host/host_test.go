package host

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/gif"
	"io"
	"math/big"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/life/life/internal/film"
	"github.com/life/life/internal/input"
	"github.com/life/life/internal/naive"
	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/state"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/internal/ui/player"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

func watch(t testing.TB, s *state.Source, o world.Options, size image.Point) *Window {
	h := Start(Must(world.New(s, o))(t), input.Options{Memory: o.Memory})
	t.Cleanup(h.Close)
	w := h.NewWindow(Must(picture.ThemeNamed("lagoon"))(t), 0)
	w.Send(player.Message{Do: "screen", At: size})
	return w
}

func watchGlider(t *testing.T) *Window {
	return watch(t, input.Builtin("glider").Source, world.Options{}, image.Pt(40, 30))
}

func pasted(text string) Reader {
	return func(o input.Options) (*input.Document, error) {
		return input.Pasted(strings.NewReader(text), "text", o)
	}
}

func (w *Window) cells(t *testing.T) (cells naive.Cells) {
	NoError(t, w.host.Export((*player.Player).State, func(s state.State) error {
		cells = naive.Of(s.Cells)
		return nil
	}))
	return cells
}

func TestNoEditIsLostWhileItRuns(t *testing.T) {
	// Under this rule nothing changes, so every cell that was drawn must still be there.
	w := watch(t, state.Soup(0, 0, 1, 1), world.Options{Rule: rule.MustParse("B/S012345678")}, image.Pt(100, 100))
	w.Send(player.Message{Do: "faster", By: 30})
	w.Send(player.Message{Do: "toggle"})
	for Must(w.Next(t.Context()))(t).Generation.Sign() == 0 {
		continue
	}
	for i := range 40 * 40 {
		w.Send(player.Message{Do: "draw", At: image.Pt(i%40, i/40)})
	}
	if left := len(w.cells(t)); left != 40*40 {
		t.Errorf("%d cells are left", left)
	}
}

func TestStrayTextAndCutFilesOpenNothing(t *testing.T) {
	w := watchGlider(t)
	for _, stray := range []string{"", "10", "1,001", "12 34\n", "...", "o", "Hello!", "x = 3, y = 2\n3o$o", "x = 9, y = 9\n3o$", "[[0,1],[1"} {
		if _, err := w.host.Open(t.Context(), pasted(stray)); err == nil || len(w.cells(t)) != 5 {
			t.Errorf("%q opens", stray)
		}
	}
	for _, line := range []string{"3o!", "xp2_7", "[[1,1,1]]", "1 0 1 1\n"} {
		if Must(w.host.Open(t.Context(), pasted(line)))(t); len(w.cells(t)) != 3 {
			t.Errorf("%q does not open", line)
		}
	}
}

// An endless file has rows of one cell, and calls back whenever it is read.
type endless func()

func (onRead endless) Read(data []byte) (int, error) {
	onRead()
	return copy(data, "o$"), nil
}

func TestCancelEndsReadingAndChangesNothing(t *testing.T) {
	w, reads := watchGlider(t), 0
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := w.host.Open(ctx, func(o input.Options) (*input.Document, error) {
		return input.Read(io.MultiReader(strings.NewReader("x = 0, y = 0\n"), endless(func() {
			if reads++; reads == 1e6 {
				cancel()
			}
		})), "file", o)
	})
	if !errors.Is(err, context.Canceled) || reads != 1e6 || len(w.cells(t)) != 5 {
		t.Errorf("after %d reads: %v", reads, err)
	}
}

func TestFloatOfAnotherRuleSaysSo(t *testing.T) {
	w := watchGlider(t)
	warnings := Must(w.Float(t.Context(), pasted("x = 3, y = 1, rule = HighLife\n3o!"), false))(t)
	_, err := w.Float(t.Context(), pasted("x = 3, y = 1, rule = WireWorld\nABC!"), false)
	if len(warnings) != 1 || !strings.Contains(warnings[0], "B36/S23") || err == nil || !strings.Contains(err.Error(), "own rule is WireWorld") {
		t.Errorf("got %q and %v", warnings, err)
	}
}

func TestExportHoldsUpNothing(t *testing.T) {
	w := watch(t, input.Builtin("glider").Source, world.Options{Engine: "hashlife"}, image.Pt(9, 9))
	NoError(t, w.host.Export((*player.Player).State, func(s state.State) error {
		w.Send(player.Message{Do: "clear"})
		if left := w.cells(t); len(left) > 0 {
			t.Errorf("the player has %v", left)
		}
		naive.Glider().Check(t, s.Cells)
		return nil
	}))
}

func TestBoardThatFillsTheMemoryIsExportedInPlace(t *testing.T) {
	w := watch(t, state.Soup(0.4, 1, 0, 0), world.Options{Grid: rule.Torus(4096, 4096), Memory: 3 << 20}, image.Pt(9, 9))
	var population int64
	NoError(t, w.host.Export((*player.Player).State, func(s state.State) error {
		population = s.Cells.Population().Int64()
		return nil
	}))
	if population < 4096*4096*39/100 {
		t.Errorf("it has %d cells", population)
	}
}

func TestFilmShowsTheViewAndLeavesThePlayer(t *testing.T) {
	w, file := watchGlider(t), new(bytes.Buffer)
	kind, _ := film.KindOf(".gif")
	Must(w.Next(t.Context()))(t)
	NoError(t, w.Film(t.Context(), Filming{Kind: kind, Frames: 5, Stride: big.NewInt(4)}, func(state.Meta) io.Writer { return file }))
	if g := Must(gif.DecodeAll(file))(t); len(g.Image) != 5 || g.Config.Width != 40 || g.Config.Height != 30 {
		t.Errorf("it has %d frames of %dx%d", len(g.Image), g.Config.Width, g.Config.Height)
	}
	w.Send(player.Message{Do: "fit"})
	if f := Must(w.Next(t.Context()))(t); f.Generation.Sign() != 0 {
		t.Errorf("the player is at generation %v", f.Generation)
	}
}

func TestClosedHostAnswersAtOnce(t *testing.T) {
	w := watchGlider(t)
	w.host.Close()
	w.Send(player.Message{Do: "step"})
	_, next := w.Next(t.Context())
	if call := w.host.Call(func(*player.Player) error { return nil }); !errors.Is(next, errClosed) || !errors.Is(call, errClosed) {
		t.Errorf("got %v and %v", next, call)
	}
}

// runLargeSoup returns a window on the whole of a large soup, which runs at some doublings of the first speed.
func runLargeSoup(b *testing.B, faster int) *Window {
	w := watch(b, state.Soup(0.37, 1, 0, 0), world.Options{Grid: rule.Torus(16384, 16384)}, image.Pt(1600, 1026))
	w.Send(player.Message{Do: "faster", By: faster})
	w.Send(player.Message{Do: "toggle"})
	Must(w.Next(b.Context()))(b)
	return w
}

// BenchmarkFrames gives the time from one frame to the next.
func BenchmarkFrames(b *testing.B) {
	w := runLargeSoup(b, 1)
	for b.Loop() {
		Must(w.Next(b.Context()))(b)
	}
}

// BenchmarkInput gives the time from an input to the frame that shows it, while the soup runs as fast as it can.
// The target is 100 ms, for the worst one too.
func BenchmarkInput(b *testing.B) {
	type messages = []player.Message
	for name, input := range map[string]func(i int) messages{
		"pan": func(i int) messages { return messages{{Do: "pan", At: image.Pt(i%2*2-1, 0)}} },
		"draw": func(i int) messages {
			at := image.Pt(4*i%1600, 500)
			return messages{{Do: "look", Text: "0 0 2 false"}, {Do: "draw", At: at}, {Do: "release", At: at}}
		},
		"pause": func(int) messages { return messages{{Do: "toggle"}} },
		"back":  func(int) messages { return messages{{Do: "back"}, {Do: "toggle"}} },
	} {
		b.Run(name, func(b *testing.B) {
			w := runLargeSoup(b, 20)
			mark, shown := player.Notice{Text: "shown"}, make(chan struct{}, 1)
			go func() { // as a page does, it fetches frames all the time
				for f, err := w.Next(b.Context()); err == nil; f, err = w.Next(b.Context()) {
					if slices.Contains(f.Notices, mark) {
						shown <- struct{}{}
					}
				}
			}()
			var worst time.Duration
			for i := 0; b.Loop(); i++ {
				b.StopTimer()
				time.Sleep(time.Duration(20+i%7*10) * time.Millisecond) // so that it comes at any point of a step
				b.StartTimer()
				start := time.Now()
				w.host.postNow(func() { // as one command, so that the input and its mark come in one frame
					for _, m := range input(i) {
						w.viewer.Handle(m)
					}
					w.host.player.Announce(mark)
				})
				<-shown
				worst = max(worst, time.Since(start))
			}
			b.ReportMetric(float64(worst.Milliseconds()), "worst-ms")
		})
	}
}
