package web

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/life/life/internal/format"
	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/player"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/internal/world"
)

// serve starts a server on a free port, and returns its address.
func serve(t *testing.T, pattern string) string {
	w := Must(world.New(Must(format.Open(pattern, format.ReadOptions{}))(t), world.Options{}))(t)
	s := &Server{Player: player.New(w), Theme: Must(picture.ThemeNamed("lagoon"))(t)}
	url := Must(s.Listen("0"))(t)
	ended := make(chan error)
	go func() { ended <- s.Serve(t.Context()) }()
	t.Cleanup(func() {
		NoError(t, <-ended)
		s.Player.Close()
	})
	return url
}

func at(url, path string) string { return strings.Replace(url, "/?", "/"+path+"?", 1) }

// ask makes a request, with headers as names and values in turn.
func ask(t *testing.T, method, url string, body io.Reader, headers ...string) (int, string) {
	request := Must(http.NewRequestWithContext(t.Context(), method, url, body))(t)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultClient.Do(request)
	NoError(t, err)
	defer response.Body.Close()
	return response.StatusCode, string(Must(io.ReadAll(response.Body))(t))
}

func TestOnlyOurOwnPageIsAnswered(t *testing.T) {
	url := serve(t, "glider")
	if status, _ := ask(t, "GET", url, nil, "Host", "localhost:9"); status != http.StatusOK || !strings.HasPrefix(url, "http://127.0.0.1:") {
		t.Errorf("%s answers %d", url, status)
	}
	for _, path := range []string{"", "page.js", "menu", "state", "socket"} {
		bare, _, _ := strings.Cut(at(url, path), "?")
		for fault, request := range map[string][]string{
			"no token": {bare}, "a wrong token": {at(url, path) + "A"},
			"another host": {at(url, path), "Host", "life.example"}, "another address": {at(url, path), "Host", "192.0.2.1"},
			"another origin": {at(url, path), "Origin", "http://life.example"}, "another port": {at(url, path), "Origin", "http://127.0.0.1:1"},
		} {
			if status, _ := ask(t, "GET", request[0], nil, request[1:]...); status != http.StatusForbidden {
				t.Errorf("/%s with %s answers %d", path, fault, status)
			}
		}
	}
}

func TestBadUploadChangesNothing(t *testing.T) {
	state := at(serve(t, "glider"), "state") + "&label=sent&format="
	_, before := ask(t, "GET", state+"rle", nil)
	for want, body := range map[string]io.Reader{
		"cut short":     strings.NewReader("x = 9, y = 9\n3o$"),
		"not a pattern": strings.NewReader("static/index.html"), // a path is only text
		"64 MiB":        io.MultiReader(strings.NewReader("x = 1, y = 1\n"), strings.NewReader(strings.Repeat("b", maxUploadBytes))),
	} {
		if status, answer := ask(t, "POST", state, body); status/100 != 4 || !strings.Contains(answer, want) {
			t.Errorf("got %d, %s; want %q", status, answer, want)
		}
	}
	if _, after := ask(t, "GET", state+"rle", nil); after != before || !strings.HasSuffix(after, "bo$2bo$3o!\n") {
		t.Errorf("the state is now %s", after)
	}
	if status, _ := ask(t, "GET", state+"./x.rle", nil); status != http.StatusBadRequest {
		t.Errorf("a path for a format answers %d", status)
	}
}

func TestSocketDropsWhatIsNoCommand(t *testing.T) {
	url := at(serve(t, "glider"), "socket")
	for text, want := range map[string]websocket.StatusCode{
		`{"do":"save"}`: websocket.StatusUnsupportedData, `{"do":"screen","x":1000000}`: websocket.StatusUnsupportedData,
		strings.Repeat(" ", maxCommandBytes+1): websocket.StatusMessageTooBig,
	} {
		conn, _, err := websocket.Dial(t.Context(), url, nil) //nolint:bodyclose // Dial closes it
		NoError(t, err)
		NoError(t, conn.Write(t.Context(), websocket.MessageText, []byte(text)))
		if _, _, err := conn.Read(t.Context()); websocket.CloseStatus(err) != want {
			t.Errorf("after %.30q: %v", text, err)
		}
	}
}
