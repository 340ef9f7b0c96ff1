package input

import (
	"bytes"
	"encoding/base64"
	"io"

	"github.com/life/life/internal/format/scan"
	"github.com/life/life/internal/sys/lazy"
)

// The editor can save a copy of its page with a pattern inside. Near its start, that has the pattern's file in base64:
//
//	<meta id="pattern" data-version="1" content="H4sI…">
var sharedPattern = lazy.Regexp(`<meta id="pattern" data-version="(\d+)" content="[^"]`)

const pageVersion = "1"

// enterPage goes on with the pattern that a web page holds.
func (d *Document) enterPage() error {
	start := d.Ahead(sampleBytes)
	found := sharedPattern().FindSubmatchIndex(start)
	switch {
	case found == nil || d.isPacked:
		return d.Errorf("this is a web page, not a pattern; did a download fail?")
	case string(start[found[2]:found[3]]) != pageVersion:
		return d.Errorf("this page was saved by a later life; open it in a browser, and download its pattern")
	}
	d.Pass(start[:found[1]-1])
	d.LeaveOut("the editor")
	d.reread, d.Disk, d.isPacked = nil, nil, true
	d.start(base64.NewDecoder(base64.StdEncoding, attribute{d.Reader}), d.Origin)
	return d.recognise()
}

// An attribute reads up to the next quotation mark.
type attribute struct{ page *scan.Reader }

func (a attribute) Read(data []byte) (int, error) {
	text, _, isClosed := bytes.Cut(a.page.Available(), []byte(`"`))
	switch {
	case len(text) > 0:
		n := copy(data, text)
		a.page.Pass(text[:n])
		return n, nil
	case isClosed:
		return 0, io.EOF
	}
	return 0, io.ErrUnexpectedEOF
}
