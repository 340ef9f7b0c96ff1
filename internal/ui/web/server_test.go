package web

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/life/life/internal/input"
	"github.com/life/life/internal/picture"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/internal/ui/host"
	"github.com/life/life/internal/ui/protocol"
	"github.com/life/life/internal/world"
)

// serve starts a server of a glider on a free port, and returns its address.
func serve(t *testing.T, s *Server, library ...string) string {
	w := Must(world.New(input.Builtin("glider").Source, world.Options{}))(t)
	s.Host, s.Library, s.Theme = host.Start(w, input.Options{}), Must(protocol.NewLibrary(library))(t), Must(picture.ThemeNamed("lagoon"))(t)
	url := Must(s.Listen("0"))(t)
	ended := make(chan error)
	go func() { ended <- s.Serve(t.Context()) }()
	t.Cleanup(func() {
		NoError(t, <-ended)
		s.Host.Close()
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
	url := serve(t, new(Server))
	if status, _ := ask(t, "GET", url, nil, "Host", "localhost:9"); status != http.StatusOK || !strings.HasPrefix(url, "http://127.0.0.1:") {
		t.Errorf("%s answers %d", url, status)
	}
	for _, path := range []string{"", "page.js", "menu", "state", "socket", "formats", "picture", "identity", "selection"} {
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

func TestModulesNeedTheTokenInTheirPath(t *testing.T) {
	root, token, _ := strings.Cut(serve(t, new(Server)), "?token=")
	for path, want := range map[string]int{
		"static/" + token + "/page.js": http.StatusOK, "page.js?token=" + token: http.StatusOK,
		"static/wrong/page.js": http.StatusForbidden, "static/" + token + "/..%2fserver.go": http.StatusNotFound,
	} {
		if status, _ := ask(t, "GET", root+path, nil); status != want {
			t.Errorf("/%s answers %d", path, status)
		}
	}
}

func TestBehindAnHTTPSProxy(t *testing.T) {
	for _, keepsHost := range []bool{false, true} {
		s := new(Server)
		proxy := httptest.NewTLSServer(http.StripPrefix("/life", &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(&url.URL{Scheme: "http", Host: s.Address().String()})
			if keepsHost {
				r.Out.Host = "life.example"
			}
		}}))
		t.Cleanup(proxy.Close)
		s.Proxy = &url.URL{Scheme: "https", Host: "life.example", Path: "/life/"}
		socket := strings.Replace(at(serve(t, s), "socket"), "https://life.example", proxy.URL, 1)
		for origin, admitted := range map[string]bool{"https://life.example": true, "https://other.example": false} {
			conn, _, err := websocket.Dial(t.Context(), socket, &websocket.DialOptions{HTTPClient: proxy.Client(), HTTPHeader: http.Header{"Origin": {origin}}}) //nolint:bodyclose // Dial closes it
			if (err == nil) != admitted {
				t.Errorf("from %s: %v", origin, err)
			} else if admitted {
				NoError(t, conn.CloseNow())
			}
		}
	}
}

func TestStalledUploadHoldsUpNoOther(t *testing.T) {
	state := at(serve(t, new(Server)), "state")
	body, sender := io.Pipe()
	request := Must(http.NewRequestWithContext(t.Context(), "POST", state, body))(t)
	request.Header.Set("Expect", "100-continue") // so that the first write ends only when the server reads
	ended := make(chan error)
	go func() {
		response, err := http.DefaultClient.Do(request)
		if err == nil {
			err = response.Body.Close()
		}
		ended <- err
	}()
	Must(io.WriteString(sender, "x = 3, y = 3\n3o$"))(t)
	ask(t, "POST", state, strings.NewReader("2o$2o!"))
	sender.CloseWithError(io.ErrUnexpectedEOF)
	if err := <-ended; err == nil {
		t.Error("half an upload was answered")
	}
	if _, got := ask(t, "GET", state+"&format=cells", nil); got != "OO\nOO\n" {
		t.Errorf("the state is %q", got)
	}
}

func TestUploadsThatStallAreFewAndAreGivenUp(t *testing.T) {
	t.Parallel()
	s := new(Server)
	state := Must(url.Parse(at(serve(t, s), "state")))(t)
	statuses := make(chan int)
	const extra = 5
	for range maxUploads + extra {
		conn := Must(net.Dial("tcp", s.Address().String()))(t)
		defer conn.Close()
		fmt.Fprintf(conn, "POST %s HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100000\r\n\r\nx", state.RequestURI())
		go func() {
			status := 0
			_, _ = fmt.Fscanf(conn, "HTTP/1.1 %d", &status)
			statuses <- status
		}()
	}
	counts := map[int]int{}
	for range maxUploads + extra {
		counts[<-statuses]++
	}
	if counts[http.StatusServiceUnavailable] != extra || counts[http.StatusBadRequest] != maxUploads {
		t.Errorf("the answers are %v", counts)
	}
	if status, answer := ask(t, "POST", state.String(), strings.NewReader("2o$2o!")); status != http.StatusOK {
		t.Errorf("afterwards an upload gets %d, %s", status, answer)
	}
}

func TestLibraryOffersOnlyItsFolders(t *testing.T) {
	inside, outside := t.TempDir(), filepath.Join(t.TempDir(), "secret.rle")
	for _, name := range []string{outside, filepath.Join(inside, "row.rle"), filepath.Join(inside, "notes.doc")} {
		NoError(t, os.WriteFile(name, []byte("4o!"), 0o666))
	}
	_ = os.Symlink(outside, filepath.Join(inside, "link.rle")) // not every user of Windows may
	page := serve(t, new(Server), inside)
	_, text := ask(t, "GET", at(page, "menu"), nil)
	var menu struct{ Stamps protocol.Library }
	NoError(t, json.Unmarshal([]byte(text), &menu))
	files := menu.Stamps[len(input.Classics()):]
	if len(files) != 1 || files[0].Name != "row.rle" {
		t.Fatalf("it offers %v", files)
	}
	for entry, want := range map[string]int{strconv.Itoa(files[0].ID): http.StatusOK, strconv.Itoa(files[0].ID + 1): http.StatusBadRequest, url.QueryEscape(outside): http.StatusBadRequest} {
		if status, answer := ask(t, "POST", at(page, "state")+"&entry="+entry, nil); status != want {
			t.Errorf("entry %s answers %d: %s", entry, status, answer)
		}
	}
	for _, e := range menu.Stamps[:len(input.Classics())] {
		if len(e.Cells) == 0 {
			t.Errorf("%s has no cells to show", e.Name)
		}
	}
}

func TestRuleFromAPageIsNeverAPath(t *testing.T) {
	folder := t.TempDir()
	NoError(t, os.WriteFile(filepath.Join(folder, "Own.rule"), []byte("@RULE Own\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n"), 0o666))
	state := at(serve(t, new(Server)), "state") + "&label=" + url.QueryEscape(filepath.Join(folder, "sent.rle"))
	for _, name := range []string{"Own", filepath.Join(folder, "Own"), filepath.Join(folder, "Own.rule")} {
		if status, answer := ask(t, "POST", state, strings.NewReader("x = 1, y = 1, rule = "+name+"\nA!")); status != http.StatusBadRequest {
			t.Errorf("the rule %s answers %d: %s", name, status, answer)
		}
	}
}

func TestBadUploadChangesNothing(t *testing.T) {
	state := at(serve(t, new(Server)), "state") + "&label=sent&format="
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
	url := at(serve(t, new(Server)), "socket")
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
