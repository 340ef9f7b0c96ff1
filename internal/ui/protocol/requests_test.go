package protocol

import (
	"bytes"
	"image"
	"net/url"
	"strings"
	"testing"

	"github.com/life/life/internal/format"
	"github.com/life/life/internal/input"
	"github.com/life/life/internal/picture"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/internal/ui/host"
	"github.com/life/life/internal/ui/player"
	"github.com/life/life/internal/world"
)

// A page makes requests of a player that starts with a glider.
type page struct {
	Request
	t *testing.T
}

func newPage(t *testing.T) page {
	playing := host.Start(Must(world.New(input.Builtin("glider").Source, world.Options{}))(t), input.Options{})
	t.Cleanup(playing.Close)
	session := NewSession(playing, Must(picture.ThemeNamed("lagoon"))(t))
	session.Send(player.Message{Do: "screen", At: image.Pt(200, 200)})
	return page{Request{Host: playing, Session: session}, t}
}

type file struct{ bytes.Buffer }

func (*file) Name(string) {}

func (p page) ask(route, query, body string) (string, error) {
	var answer file
	p.Query, p.Body, p.Answer = Must(url.ParseQuery(query))(p.t), strings.NewReader(body), &answer
	err := Routes()[route](p.t.Context(), p.Request)
	return answer.String(), err
}

func TestEveryDownloadOpensAgain(t *testing.T) {
	for _, cells := range []string{"!", "o!", "3o!", "obo!", "o$o!"} {
		for _, extension := range format.Extensions() {
			p := newPage(t)
			Must(p.ask("POST /state", "", "x = 0, y = 0\n"+cells))(t)
			saved := Must(p.ask("GET /state", "format="+extension[1:], ""))(t)
			Must(p.ask("POST /state", "", "9o!"))(t)
			_, err := p.ask("POST /state", "label=saved"+extension, saved)
			if got := Must(p.ask("GET /selection", "", ""))(t); err != nil || !strings.HasSuffix(got, "\n"+cells+"\n") {
				t.Errorf("%s as %s came back as %q, %v", cells, extension, got, err)
			}
		}
	}
}

func TestDownloadIsTheGenerationThatWasOffered(t *testing.T) {
	p := newPage(t)
	p.Session.Send(player.Message{Do: "goto", Text: "4"})
	Must(p.ask("GET /formats", "", ""))(t)
	p.Session.Send(player.Message{Do: "goto", Text: "8"})
	for _, want := range []string{"Gen=4", "Gen=8"} {
		if got := Must(p.ask("GET /state", "format=rle", ""))(t); !strings.Contains(got, want) {
			t.Errorf("want %s in %s", want, got)
		}
	}
}

func TestIdentifySaysWhatItLookedAt(t *testing.T) {
	p := newPage(t)
	for _, want := range []string{"the whole pattern", "the selection of 3 × 3 cells"} {
		if got := Must(p.ask("GET /identity", "", ""))(t); !strings.Contains(got, want) {
			t.Errorf("want %s in %s", want, got)
		}
		p.Session.Send(player.Message{Do: "selectAll"})
	}
}
