package protocol

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/life/life/internal/input"
	"github.com/life/life/internal/picture"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/internal/ui/host"
	"github.com/life/life/internal/ui/player"
	"github.com/life/life/internal/world"
)

// answer gives the player of a glider some messages as a page sends them, and reads the next frame as a page does.
func answer(t *testing.T, messages ...string) (h header, shades []byte) {
	playing := host.Start(Must(world.New(input.Builtin("glider").Source, world.Options{Memory: 32 << 20}))(t), input.Options{})
	defer playing.Close()
	w := playing.NewWindow(Must(picture.ThemeNamed("lagoon"))(t), 0)
	w.Send(player.Message{Do: "screen", At: image.Pt(12, 8)})
	for _, text := range messages {
		if m, err := ParseMessage([]byte(text)); err == nil && m.IsKnown() {
			w.Send(m)
		}
	}
	var sent bytes.Buffer
	NoError(t, WriteFrame(&sent, Must(w.Next(t.Context()))(t)))
	const palette = 4 * 256
	sent.Next(palette)
	NoError(t, json.Unmarshal(sent.Next(int(binary.LittleEndian.Uint32(sent.Next(4)))), &h))
	return h, sent.Bytes()
}

func TestMessagesAreAnsweredByAFrame(t *testing.T) {
	h, shades := answer(t, `{"do":"screen","x":20,"y":10}`, `{"do":"rule","text":"HighLife:T9,9"}`, `{"do":"goto","text":"soon"}`)
	lit := len(shades) - bytes.Count(shades, []byte{0})
	if got := fmt.Sprint(h.Rule, h.Grid, " ", h.Columns, h.Rows, lit, " ", h.Labels["population"]); got != "B36/S23:T9,9 20 10 5 5" {
		t.Errorf("got %s", got)
	}
	if len(h.Notices) != 1 || !h.Notices[0].IsError || !strings.Contains(h.Notices[0].Text, `"soon"`) {
		t.Errorf("the notices are %v", h.Notices)
	}
}

func FuzzMessages(f *testing.F) {
	f.Add(`{"do":"zoom","by":-100,"x":3,"y":-30000}`, `{"do":"draw","x":1e9}`)
	f.Add(`{"do":"look","text":"-ff 7 3 true"}`, `{"do":"select","x":5}`)
	f.Fuzz(func(t *testing.T, first, second string) {
		if h, shades := answer(t, first, second); len(shades) != h.Columns*h.Rows && len(h.Ghosts) == 0 {
			t.Errorf("a frame of %dx%d has %d shades", h.Columns, h.Rows, len(shades))
		}
	})
}

func TestLibraryPastItsLimitIsRefused(t *testing.T) {
	const files = 100
	folder := t.TempDir()
	for i := range files {
		NoError(t, os.WriteFile(filepath.Join(folder, fmt.Sprint(i, ".rle")), nil, 0o666))
	}
	folders := slices.Repeat([]string{folder}, maxFiles/files)
	Must(NewLibrary(folders))(t)
	if _, err := NewLibrary(append(folders, folder)); err == nil || !strings.Contains(err.Error(), "50,000") {
		t.Errorf("got %v", err)
	}
}
