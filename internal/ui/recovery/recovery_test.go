package recovery

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/life/life/internal/input"
	"github.com/life/life/internal/picture"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/internal/ui/host"
	"github.com/life/life/internal/ui/player"
	"github.com/life/life/internal/world"
	"github.com/life/life/pattern"
)

// A session is a player of a block, with its keeper.
type session struct {
	window *host.Window
	host   *host.Host
	keeper *Keeper
}

func start(t *testing.T, folder Folder) session {
	h := host.Start(Must(world.New(input.Builtin("block").Source, world.Options{}))(t), input.Options{})
	t.Cleanup(h.Close)
	w := h.NewWindow(Must(picture.ThemeNamed("night"))(t), 0)
	w.Send(player.Message{Do: "screen", At: image.Pt(100, 100)})
	return session{w, h, Keep(h, folder)}
}

func (s session) do(messages ...string) {
	for _, do := range messages {
		s.window.Send(player.Message{Do: do})
	}
}

// draw adds a row of cells, far from the block.
func (s session) draw(cells int) {
	s.do("draw")
	s.window.Send(player.Message{Do: "drag", At: image.Pt(cells-1, 0)})
	s.do("release")
}

// populations returns those of the files in a folder, in rising order. A soup's is given as 1000.
func populations(t *testing.T, folder Folder) (all []int64) {
	for _, path := range Must(filepath.Glob(filepath.Join(string(folder), "2*")))(t) {
		all = append(all, min(Must(pattern.Open(path))(t).Population().Int64(), 1000))
	}
	slices.Sort(all)
	return all
}

func TestWhatIsKept(t *testing.T) {
	save := func(s session) { NoError(t, s.host.Call(func(p *player.Player) error { p.MarkSaved(); return nil })) }
	open := func(s session) {
		Must(s.host.Open(t.Context(), func(input.Options) (*input.Document, error) { return input.Builtin("blinker"), nil }))(t)
	}
	for name, c := range map[string]struct {
		do   func(session)
		want []int64
	}{
		"nothing, for watching":          {func(s session) { s.do("step", "step"); open(s) }, nil},
		"a drawing as it was drawn":      {func(s session) { s.draw(2); s.do("step", "step") }, []int64{6}},
		"nothing once it is saved":       {func(s session) { s.draw(2); save(s) }, nil},
		"nothing once it is undone":      {func(s session) { s.draw(2); s.do("undo") }, nil},
		"an edit after a save":           {func(s session) { s.draw(2); save(s); s.draw(1) }, []int64{5}},
		"a drawing that was cleared":     {func(s session) { s.draw(2); s.do("clear") }, []int64{6}},
		"each pattern that was drawn on": {func(s session) { s.draw(2); s.do("clear"); s.draw(3) }, []int64{3, 6}},
		"a drawing, and the last soup":   {func(s session) { s.draw(2); s.do("soup", "soup", "soup") }, []int64{6, 1000}},
	} {
		folder := Folder(t.TempDir())
		s := start(t, folder)
		c.do(s)
		if paths, got := Must(s.keeper.Close())(t), populations(t, folder); !slices.Equal(got, c.want) || len(paths) != len(got) {
			t.Errorf("%s: the files %v have %v cells", name, paths, got)
		}
	}
}

func TestEditIsWrittenWhileThePlayerRuns(t *testing.T) {
	folder := Folder(t.TempDir())
	s := start(t, folder)
	expect := func(want ...int64) {
		Eventually(t, func() error {
			if files := Must(filepath.Glob(filepath.Join(string(folder), "2*")))(t); len(files) != len(want) {
				return fmt.Errorf("the files are %v", files)
			}
			return nil
		})
		if got := populations(t, folder); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	s.draw(3)
	expect(7)
	if news := folder.News(); news != nil {
		t.Errorf("a second player names the first's %v", news)
	}
	s.do("undo")
	expect()
	Must(s.keeper.Close())(t)
}

func TestOldFilesAreNamedOnceAndDoNotPileUp(t *testing.T) {
	folder := Folder(t.TempDir())
	own := filepath.Join(string(folder), "mine.rle")
	NoError(t, os.WriteFile(own, nil, 0o600))
	var newest string
	for i := range 2 * mostFiles {
		when := time.Now().Add(time.Duration(i-100) * time.Hour)
		newest = filepath.Join(string(folder), when.Format(nameLayout)+"abcd.rle")
		NoError(t, os.WriteFile(newest, []byte("o!"), 0o600))
		NoError(t, os.Chtimes(newest, when, when))
	}
	if first, second := folder.News(), folder.News(); len(first) != mostFiles || first[0] != newest || second != nil {
		t.Errorf("it names %v, and then %v", first, second)
	}
	if _, err := os.Stat(own); err != nil || len(populations(t, folder)) != mostFiles {
		t.Errorf("%d files are left; the user's own: %v", len(populations(t, folder)), err)
	}
}
