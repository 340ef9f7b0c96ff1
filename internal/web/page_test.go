package web

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	. "github.com/life/life/internal/testkit"
)

// A page is the player in headless Chromium.
type page struct {
	*testing.T
	ctx context.Context
}

func openPage(t *testing.T, url string) page {
	// No name resolves, so the page and the browser can reach nothing but the test's own server.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(Program(t, "chromium", "chromium-browser", "google-chrome")),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	ctx, closeBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(closeBrowser)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	p := page{t, ctx}
	p.do(chromedp.EmulateViewport(1280, 760), chromedp.Navigate(url))
	p.shows("generation", "0")
	return p
}

func (p page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	NoError(p, chromedp.Do(p.ctx, steps...))
}

func (p page) evaluate(script string) string {
	p.Helper()
	return Must(chromedp.Run(p.ctx, chromedp.Evaluate[string]("String("+script+")")))(p)
}

// gives waits until a script's value matches a pattern.
func (p page) gives(script, pattern string) {
	p.Helper()
	Eventually(p, func() error {
		if got := p.evaluate(script); !regexp.MustCompile("^(?s)" + pattern + "$").MatchString(got) {
			return fmt.Errorf("%s is %q, not %q", script, got, pattern)
		}
		return nil
	})
}

func (p page) shows(id, pattern string) {
	p.Helper()
	p.gives(fmt.Sprintf("$(%q).textContent", id), pattern)
}

// lit waits until the cell at a point of the window is drawn alive.
func (p page) lit(x, y int) {
	p.Helper()
	p.gives(fmt.Sprintf(`$("screen").getContext("2d").getImageData(%d, %d - $("screen").getBoundingClientRect().top, 1, 1).data[1] > 150`, x, y), "true")
}

func (p page) drag(fromX, fromY, toX, toY float64) {
	p.do(chromedp.MouseEvent(chromedp.MousePressed, fromX, fromY, chromedp.ButtonLeft),
		chromedp.MouseEvent(chromedp.MouseMoved, toX, toY, chromedp.ButtonLeft), chromedp.MouseEvent(chromedp.MouseReleased, toX, toY, chromedp.ButtonLeft))
}

func (p page) paste(text string) {
	p.evaluate(fmt.Sprintf(`(d => (d.setData("text/plain", %q), document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData: d, bubbles: true}))))(new DataTransfer)`, text))
}

func TestPage(t *testing.T) {
	p := openPage(t, serve(t, "glider"))
	p.do(chromedp.Click("#step"), chromedp.KeyEvent("n"))
	p.shows("generation", "2")

	// A line of cells is drawn, panned and zoomed, and stays under the pointer.
	p.do(chromedp.Click("#draw"))
	p.drag(100, 200, 164, 200)
	p.shows("population", "10")
	p.lit(100, 200)
	p.do(chromedp.Click("#pan"))
	p.drag(400, 400, 432, 464)
	p.lit(132, 264)
	p.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseWheel, 132, 264, func(e *input.DispatchMouseEventParams) { e.DeltaX, e.DeltaY = 1, 100 }))
	p.shows("scale", "8:1")
	p.do(chromedp.Click("#erase"), chromedp.MouseClickXY(132, 264))
	p.shows("population", "9")
	p.do(chromedp.Click(`[name="pulsar"]`), chromedp.KeyEvent("t"), chromedp.MouseClickXY(700, 500))
	p.shows("population", "57")

	folder := t.TempDir()
	Must(chromedp.CallBrowser(p.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder}))(t)
	p.do(chromedp.Click("#download"))
	Eventually(t, func() error {
		_, err := os.Stat(filepath.Join(folder, "glider-2.rle"))
		return err
	})

	p.paste("<html>oops")
	p.shows("notice", ".*web page.*")
	p.shows("population", "57")
	const markup = `<img src=x onerror=document.title=1>`
	p.paste("#N " + markup + "\n#C " + markup + "\n3o!")
	p.shows("name", markup)
	p.gives("document.images.length", "0")
	p.do(chromedp.SetUploadFiles("#file", []string{filepath.Join(folder, "glider-2.rle")}))
	p.shows("population", "57")
	p.evaluate(`(d => (d.items.add(new File(["2o$2o!"], "block.rle")), document.body.dispatchEvent(new DragEvent("drop", {dataTransfer: d, bubbles: true}))))(new DataTransfer)`)
	p.shows("population", "4")

	p.do(chromedp.Click("#rule"), chromedp.KeyEvent("9\r"))
	p.shows("notice", ".*B3/S239.*")
	p.gives(`$("rule").value`, "B3/S23")
	p.do(chromedp.Click("#rule"), chromedp.KeyEvent("4\r"), chromedp.KeyEvent(strings.Repeat("]", 50)+" "))
	p.gives(`$("rule").dataset.shown`, "B3/S234")
	p.shows("generation", `.*e\+\d+`)
	p.do(chromedp.Click("#reset"))
	p.shows("generation", "0")
}

var screenshot = flag.String("screenshot", "", "save a picture of the page for the manual in this `file`")

func TestPageShowsARunningPattern(t *testing.T) {
	p := openPage(t, serve(t, "puffer-train"))
	p.do(chromedp.KeyEvent("--]"))
	p.drag(900, 400, 450, 400)
	p.do(chromedp.KeyEvent(" "))
	p.gives(`Number($("generation").textContent.replaceAll(",", "")) > 430`, "true")
	p.gives(`$("graph").getContext("2d").getImageData(9, 0, 1, 99).data.some(value => value > 0)`, "true")
	if *screenshot != "" {
		NoError(t, os.WriteFile(*screenshot, Must(chromedp.Run(p.ctx, chromedp.CaptureScreenshot()))(t), 0o666))
	}
}
