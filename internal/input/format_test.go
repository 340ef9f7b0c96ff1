package input

import (
	"bytes"
	"compress/gzip"
	"errors"
	"image"
	"image/color"
	"image/png"
	"math/big"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/naive"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/mem"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/rule"
)

// gliders has the same glider in each text format, with its top-left cell at the origin.
var gliders = map[string]string{
	"rle":       "#N Glider\n#C a comment\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n",
	"plaintext": "!Name: Glider\n!\n.O\n..O\nOOO\n",
	"life105":   "#Life 1.05\n#D a comment\n#N\n#P 0 0\n.*\n..*\n***\n",
	"life106":   "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n",
	"macrocell": "[M2] (test)\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
	"mcell":     "#MCell 4.20\n#RULE 23/3\n#L .A$..A$3A\n",
	"apgcode":   "xq4_456\n",
	"json":      "[[0,1,0],\n[0,0,1],\n[true,1,1],]\n",
	"digits":    "# saved by a program\n0.0e+00, 1.0e+00, 0\n0, 0, 1\n,,\n1, 1, 1\n",
	"hashes":    ".#.\n..#\n###\n",
	"spaced":    ". O .\n. . O\nO O O\n",
	"dblife":    "! a comment\n.O\n2.O\n3O\n",
	"pairs":     "1 0\n2 1\n0 2\n1 2\n2 2\n",
	"numpy":     "[[0 1 0]\n [0 0 1]\n [1 1 1]]\n",
	"java":      "int[][] board = {\n{0,1,0},\n{0,0,1},\n{1,1,1}};\n",
	"netpbm":    "P1\n# a comment\n3 3\n0 1 0\n0 0 1\n1 1 1\n",
}

var glider = naive.Cells{{X: 1}: 1, {X: 2, Y: 1}: 1, {Y: 2}: 1, {X: 1, Y: 2}: 1, {X: 2, Y: 2}: 1}

func parse(content string) (*Document, *quad.Tree, error) { return parseUnder(content, "") }

// parseUnder reads a pattern under a rule that is given from outside, if one is.
func parseUnder(content, spelling string) (*Document, *quad.Tree, error) {
	d, err := Read(strings.NewReader(content), "test", Options{})
	if err != nil {
		return nil, nil, err
	}
	r := d.Rule
	if spelling != "" {
		r = rule.MustParse(spelling)
	}
	tree, err := treeUnder(d, r, 64<<20)
	return d, tree, err
}

func treeOf(d *Document) (*quad.Tree, error) { return treeUnder(d, d.Rule, 64<<20) }

func treeUnder(d *Document, r rule.Rule, memory int64) (*quad.Tree, error) {
	return quad.Make(automaton.Of(r).Planes(), mem.HeapBudget(memory), func(s *quad.Store) (*quad.Tree, error) { return d.File.Tree(r, s) })
}

// formats lists those that can be written.
func formats() (all []format.Format) {
	for _, extension := range format.Extensions() {
		f, _ := format.Named(extension)
		all = append(all, f)
	}
	return all
}

func gzipped(content string) string {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, _ = packer.Write([]byte(content))
	_ = packer.Close()
	return packed.String()
}

func written(t testing.TB, extension string, s state.State) string {
	t.Helper()
	var file strings.Builder
	NoError(t, Must(format.Named(extension))(t).Write(&file, s))
	return file.String()
}

func TestTextAsEditorsSaveIt(t *testing.T) {
	replacing := func(with string) func(string) string {
		return func(text string) string { return strings.ReplaceAll(text, "\n", with) }
	}
	for variant, change := range map[string]func(string) string{
		"plain": replacing("\n"), "CRLF": replacing("\r\n"), "CR": replacing("\r"), "trailing blanks": replacing(" \t\n"),
		"indented": replacing("\n  "), "gzip": gzipped, "no final newline": strings.TrimSpace,
		"fenced":              func(text string) string { return "```text\n" + text + "```\n" },
		"forum tags":          func(text string) string { return "[code]" + text + "[/code]" },
		"zip":                 func(text string) string { return zipped(t, "glider", text) },
		"byte-order mark":     func(text string) string { return "\ufeff" + text },
		"leading blank lines": func(text string) string { return "\n \n" + text },
		"UTF-16": func(text string) string {
			return Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text))(t)
		},
	} {
		for name, text := range gliders {
			t.Run(name+"/"+variant, func(t *testing.T) {
				d, tree, err := parse(change(text))
				if NoError(t, err); len(d.Warnings) > 0 {
					t.Error(d.Warnings)
				}
				glider.Check(t, tree)
			})
		}
	}
}

func gliderPNG(t testing.TB) string {
	picture := image.NewNRGBA(image.Rect(0, 0, 3, 3)) // black, but transparent
	picture.Set(2, 0, color.White)
	for cell := range glider {
		picture.Set(int(cell.X), int(cell.Y), color.NRGBA{R: 90, A: 255})
	}
	var file strings.Builder
	NoError(t, png.Encode(&file, picture))
	return file.String()
}

func TestDarkIsAliveAndTransparentIsDead(t *testing.T) {
	for _, content := range []string{gliderPNG(t), "P5 3 3 255\n\xff\x00\xff\xff\xff\x10\x00\x00\x00", "P2 3 3 9\n9 0 9 9 9 1 0 0 0", "P4\n3 3\n\x5f\x3f\xff"} {
		_, tree, err := parse(content)
		NoError(t, err)
		glider.Check(t, tree)
	}
}

func TestWholeFormatsKeepEverything(t *testing.T) {
	far := new(big.Int).Lsh(big.NewInt(-3), 100)
	store := Must(quad.NewStore(1, mem.HeapBudget(1<<30)))(t)
	soup := naive.Soup(rand.New(rand.NewPCG(1, 2)), field.Rect{W: 150, H: 70}, 2)
	for _, extension := range []string{".rle", ".mc", ".pbm", ".rle.gz", ".mc.gz", ".pbm.gz"} {
		for _, c := range []struct {
			rule string
			x    *big.Int
		}{{"B2-a/S12", far}, {"B36/S23:K400*,300", big.NewInt(-99)}, {"B3/S23:T0,200", far}} {
			meta := state.Meta{Name: "näme", Author: "an author", Comments: []string{"one", "", "  x = 1, rule = B1/S", "generation 5"},
				Rule: rule.MustParse(c.rule), Generation: new(big.Int).Neg(far)}
			tree := Must(store.Build(c.x, big.NewInt(-7), soup.Spans))(t)
			d, back, err := parse(written(t, extension, state.State{Meta: meta, Cells: tree}))
			if NoError(t, err); !reflect.DeepEqual(d.Meta, meta) || back.Checksum() != tree.Checksum() {
				t.Errorf("%s, %s: came back at %v as %+v", extension, c.rule, back.Bounds(), d.Meta)
			}
		}
	}
}

func TestDamageIsNamed(t *testing.T) {
	_, tree, err := parse(gliders["rle"])
	NoError(t, err)
	pbm, packed := written(t, ".pbm", state.State{Meta: state.Meta{Generation: new(big.Int)}, Cells: tree}), gzipped(gliders["rle"])
	for content, want := range map[string]string{
		"":                             "no pattern",
		"Dear Sir,\nbob!":              "not a pattern",
		"<!DOCTYPE html>\n<p>404":      "web page",
		"x = 3, y = 9\nbo$2bo$\n3o":    "cut short",
		"x = 3, y = 3\nbo$\n2b?!":      "test:3:",
		"x = 1, y = 1\n2B!":            "no state 2",
		"x=1,y=1,rule=LifeHistory\nG!": "no state 7",
		"x = 1, y = 1\n" + strings.Repeat("9", 1e6) + "o!": "test:2:",
		"[M2]\n*$\n99999999999 1 1 1 1\n":                  "test:3:",
		"[M2]\n*$\n5 1 1 1 1\n":                            "level",
		"P4\n60000 60000\n\x00\x00":                        "cut short",
		"#DIV/0!,1\n0,1\n":                                 "row 1, column 1",
		"0,1,#N/A\n0,1,#N/A\n":                             "row 1, column 3",
		"01\n\n10\n":                                       "blank line",
		"[[0,1],[1]]":                                      "row 2",
		"#Life 1.06\n1 2\n3\n":                             "test:3:",
		pbm[:len(pbm)-1] + "\xa0":                          "checksum",
		packed[:len(packed)/2]:                             "cut short",
		packed[:len(packed)-8] + "\x00\x00\x00\x00" + packed[len(packed)-4:]: "checksum",
	} {
		if _, _, err := parse(content); err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "test:") {
			t.Errorf("%.40q gives %v; want %q", content, err, want)
		}
	}
}

func TestVastPatternFitsOnlyMacrocell(t *testing.T) {
	d, tree, err := parse("x = 0, y = 0\n99999999999999o99999999$o!")
	NoError(t, err)
	for _, f := range formats() {
		if err := f.Check(state.State{Meta: d.Meta, Cells: tree}); errors.Is(err, format.ErrTooLarge) == (f.Extension == ".mc") {
			t.Errorf("%s: %v", f.Extension, err)
		}
	}
}
