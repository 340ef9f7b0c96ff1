package web

import (
	"errors"
	"fmt"
	"image/color"
	"io/fs"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/ui/player"
)

// maxFiles bounds the library, which a page takes whole.
const maxFiles = 50_000

// An entry is a pattern of the library. A page knows it by its number alone.
type entry struct {
	ID    int        `json:"id"`
	Name  string     `json:"name"`
	About string     `json:"about"`
	Cells [][2]int64 `json:"cells"` // of a built-in one

	source player.Source
}

// Offer makes the library of the built-in patterns, and of the pattern files in some folders. It follows no link inside
// those. It must be called before [Server.Serve].
func (s *Server) Offer(folders []string) error {
	s.entries = classics()
	most := len(s.entries) + maxFiles
	for _, folder := range folders {
		if err := fs.WalkDir(os.DirFS(folder), ".", func(name string, file fs.DirEntry, failure error) error {
			switch isReadable := failure == nil; {
			case isReadable && file.IsDir() && name != "." && strings.HasPrefix(file.Name(), "."):
				return fs.SkipDir
			case !isReadable || !file.Type().IsRegular() || !isPatternFile(file.Name()):
				return nil
			case len(s.entries) == most:
				return fmt.Errorf("with %s, the library has more than %s pattern files; name smaller folders", folder, humanize.Comma(maxFiles))
			}
			s.entries = append(s.entries, entry{
				ID: len(s.entries), Name: file.Name(), About: path.Join(filepath.Base(folder), path.Dir(name)),
				source: func(o format.ReadOptions) (*format.Document, error) {
					return format.Open(filepath.Join(folder, name), o)
				},
			})
			return nil
		}); err != nil {
			return err
		}
	}
	return nil
}

// classics lists the built-in patterns.
func classics() (entries []entry) {
	for _, classic := range format.Classics() {
		e := entry{ID: len(entries), Name: classic.Name, About: classic.About, source: func(format.ReadOptions) (*format.Document, error) {
			document, _ := format.Builtin(classic.Name)
			return document, nil
		}}
		document, _ := format.Builtin(classic.Name)
		document.Spans(func(span field.Span) bool {
			for x := range span.Cells() {
				e.Cells = append(e.Cells, [2]int64{x, span.Y})
			}
			return true
		})
		entries = append(entries, e)
	}
	return entries
}

func isPatternFile(name string) bool {
	extension := path.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz"))
	return !strings.HasPrefix(name, ".") && slices.Contains([]string{".rle", ".mc", ".cells", ".lif", ".life", ".l", ".mcl", ".pbm", ".zip"}, extension)
}

// entry returns the source of the entry that has a number.
func (s *Server) entry(number string) (player.Source, error) {
	id, err := strconv.Atoi(number)
	if err != nil || id < 0 || id >= len(s.entries) {
		return nil, errors.New("the library has no such pattern")
	}
	return s.entries[id].source, nil
}

// menu lists what the page offers: the themes and the library.
func (s *Server) menu(a *answer, _ *http.Request) error {
	type swatch struct {
		Name   string `json:"name"`
		Ground string `json:"ground"`
		Ink    string `json:"ink"`
	}
	offer := struct {
		Themes   []string `json:"themes"`
		Swatches []swatch `json:"swatches"`
		Stamps   []entry  `json:"stamps"`
	}{Themes: picture.Themes(), Stamps: s.entries}
	for _, name := range offer.Themes {
		const typical = 160 // among the shades of live cells
		theme, _ := picture.ThemeNamed(name)
		offer.Swatches = append(offer.Swatches, swatch{name, css(theme.Palette[0]), css(theme.Palette[typical])})
	}
	return a.json(offer)
}

func css(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }
