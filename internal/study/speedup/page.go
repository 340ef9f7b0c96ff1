package speedup

import (
	_ "embed" // for the templates
	"errors"
	html "html/template"
	"io"
	"net/url"
	"path/filepath"
	"strings"
	"text/template"

	"github.com/life/life/internal/sys/safefile"
	"github.com/life/life/internal/sys/spell"
)

var (
	//go:embed report.html
	htmlTemplate string
	//go:embed report.md.tmpl
	markdownTemplate string
)

// WriteHTML writes the report as one page that needs no other file.
func (r *Report) WriteHTML(w io.Writer) error {
	svg := func(f figure) (html.HTML, error) {
		var drawn strings.Builder
		err := f.WriteSVG(&drawn) // which escapes its labels
		return html.HTML(drawn.String()), err
	}
	page := html.New("").Funcs(html.FuncMap{"text": spell.Printable, "svg": svg})
	return html.Must(page.Parse(htmlTemplate)).Execute(w, r.contents())
}

// chartFolder returns where the charts of a Markdown file go.
func chartFolder(name string) string { return strings.TrimSuffix(name, filepath.Ext(name)) + "-charts" }

// saveMarkdown writes the report, and its charts as PNG files in a folder beside it.
func (r *Report) saveMarkdown(name string) error {
	var linked []figure
	link := func(f figure) string {
		linked = append(linked, f)
		folder := url.QueryEscape(filepath.Base(chartFolder(name)))
		return strings.ReplaceAll(folder, "+", "%20") + "/" + f.name + ".png"
	}
	page := template.New("").Funcs(template.FuncMap{"text": escaped, "printable": spell.Printable, "link": link})
	failure := safefile.Write(name, true, func(w io.Writer) error {
		return template.Must(page.Parse(markdownTemplate)).Execute(w, r.contents())
	})
	for _, f := range linked {
		failure = errors.Join(failure, safefile.Write(filepath.Join(chartFolder(name), f.name+".png"), true, f.WritePNG))
	}
	return failure
}

// escaped returns text that Markdown shows as it is, anywhere but at the start of a line.
func escaped(text string) string {
	var safe strings.Builder
	for _, r := range spell.Printable(text) {
		if strings.ContainsRune("\\`*_[]<>|&~$#", r) {
			safe.WriteByte('\\')
		}
		safe.WriteRune(r)
	}
	return safe.String()
}
