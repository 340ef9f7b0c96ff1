package protocol

import (
	"errors"
	"fmt"
	"image/color"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/input"
	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/spell"
)

// maxFiles bounds the library, which a page takes whole.
const maxFiles = 50_000

// An entry is a pattern of the library. A page knows it by its number alone.
type entry struct {
	ID    int        `json:"id"`
	Name  string     `json:"name"`
	About string     `json:"about"`
	Cells [][2]int64 `json:"cells"` // of a built-in one

	read func(input.Options) (*input.Document, error)
}

// A Library is the patterns that a page offers.
type Library []entry

// NewLibrary returns the built-in patterns, and the pattern files in some folders. It follows no link inside those.
func NewLibrary(folders []string) (Library, error) {
	library := classics()
	most := len(library) + maxFiles
	for _, folder := range folders {
		if err := fs.WalkDir(os.DirFS(folder), ".", func(name string, file fs.DirEntry, failure error) error {
			switch isReadable := failure == nil; {
			case isReadable && file.IsDir() && name != "." && strings.HasPrefix(file.Name(), "."):
				return fs.SkipDir
			case !isReadable || !file.Type().IsRegular() || !isPatternFile(file.Name()):
				return nil
			case len(library) == most:
				return fmt.Errorf("with %s, the library has more than %s pattern files; name smaller folders", folder, humanize.Comma(maxFiles))
			}
			library = append(library, entry{
				ID: len(library), Name: file.Name(), About: path.Join(filepath.Base(folder), path.Dir(name)),
				read: func(o input.Options) (*input.Document, error) {
					return input.Open(filepath.Join(folder, name), o)
				},
			})
			return nil
		}); err != nil {
			return nil, err
		}
	}
	return library, nil
}

// classics lists the built-in patterns.
func classics() (library Library) {
	for _, classic := range input.Classics() {
		e := entry{ID: len(library), Name: classic.Name, About: classic.About}
		e.read = func(input.Options) (*input.Document, error) { return input.Builtin(classic.Name), nil }
		d := input.Builtin(classic.Name)
		_ = d.File.Spans(d.Rule, func(span field.Span) bool { // it is sound
			for x := range span.Cells() {
				e.Cells = append(e.Cells, [2]int64{x, span.Y})
			}
			return true
		})
		library = append(library, e)
	}
	return library
}

func isPatternFile(name string) bool {
	extension := path.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz"))
	return !strings.HasPrefix(name, ".") && slices.Contains([]string{".rle", ".mc", ".cells", ".lif", ".life", ".l", ".mcl", ".pbm", ".zip"}, extension)
}

// Read reads the header of the pattern that a page knows by some number.
func (library Library) Read(number string, o input.Options) (*input.Document, error) {
	id, err := strconv.Atoi(number)
	if err != nil || id < 0 || id >= len(library) {
		return nil, errors.New("the library has no such pattern")
	}
	return library[id].read(o)
}

// Menu returns what a page offers, for JSON: the themes and the library.
func (library Library) Menu() any {
	type swatch struct {
		Name   string `json:"name"`
		Ground string `json:"ground"`
		Ink    string `json:"ink"`
	}
	choices := struct {
		Themes   []string `json:"themes"`
		Swatches []swatch `json:"swatches"`
		Stamps   []entry  `json:"stamps"`
	}{Themes: picture.Themes(), Stamps: library}
	for _, name := range choices.Themes {
		const typical = 160 // among the shades of live cells
		theme, _ := picture.ThemeNamed(name)
		choices.Swatches = append(choices.Swatches, swatch{name, css(theme.Palette[0]), css(theme.Palette[typical])})
	}
	return choices
}

func css(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

// An offer tells what the downloads of one generation would be.
type offer struct {
	Generation string    `json:"generation"`
	Formats    []outlook `json:"formats"`
}

type outlook struct {
	Name    string  `json:"name"`
	Bytes   float64 `json:"bytes"`
	Drops   string  `json:"drops"`
	Refusal string  `json:"refusal"`
}

func offerOf(s state.State) offer {
	all := offer{Generation: spell.Count(s.Generation)}
	for _, extension := range format.Extensions() {
		f, _ := format.Named(extension)
		file, err := f.Outlook(s)
		o := outlook{Name: extension[1:], Bytes: file.Bytes, Drops: strings.Join(file.Drops, ", ")}
		if err != nil {
			o.Refusal = err.Error()
		}
		all.Formats = append(all.Formats, o)
	}
	return all
}
