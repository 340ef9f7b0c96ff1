package format

import (
	"bufio"
	"reflect"
	"strings"
	"testing"

	. "github.com/life/life/internal/testkit"
)

// fuzz feeds one parser, which the fixed start of the input selects. Whatever it accepts must survive being saved.
func fuzz(f *testing.F, start string, seeds ...string) {
	for _, seed := range seeds {
		f.Add(strings.TrimPrefix(seed, start))
	}
	f.Fuzz(func(t *testing.T, rest string) {
		d, tree, err := parse(start + rest)
		if err != nil {
			return
		}
		extensions := []string{".mc"}
		if box := tree.Bounds(); box.Empty() || box.Width.BitLen()+box.Height.BitLen() < 20 {
			extensions = append(extensions, ".rle")
		}
		for _, extension := range extensions {
			again, back, err := parse(written(t, extension, State{Meta: d.Meta, Cells: tree}))
			if NoError(t, err); back.Checksum() != tree.Checksum() || again.Generation.Cmp(d.Generation) != 0 || again.Rule.String() != d.Rule.String() {
				t.Errorf("through %s, %v cells at %v became %v at %v", extension, tree.Population(), tree.Bounds(), back.Population(), back.Bounds())
			}
		}
	})
}

func FuzzRLE(f *testing.F) {
	fuzz(f, "", gliders["rle"], "#CXRLE Pos=-5,99999999999999999999 Gen=7\nx=0,y=0,rule=LifeHistory:T9,9\n2.A5000C$3o!", gzipped("3o$o!"))
}
func FuzzPlaintext(f *testing.F) { fuzz(f, "!", gliders["plaintext"]) }
func FuzzLife105(f *testing.F)   { fuzz(f, "#Life 1.05\n", gliders["life105"]) }
func FuzzLife106(f *testing.F)   { fuzz(f, "#Life 1.06\n", gliders["life106"]) }
func FuzzMCell(f *testing.F)     { fuzz(f, "#MCell", gliders["mcell"]+"#BOARD 9x9\n#WRAP 1\n") }
func FuzzApgcode(f *testing.F)   { fuzz(f, "xq4_", gliders["apgcode"], "w33z8kyaqk8zzzx33") }
func FuzzJSON(f *testing.F)      { fuzz(f, "[", gliders["json"]) }
func FuzzDigits(f *testing.F)    { fuzz(f, "0", "10\n001\n", ";1,0\n1;0\n") }
func FuzzPNG(f *testing.F)       { fuzz(f, "\x89PNG", gliderPNG(f)) }
func FuzzMacrocell(f *testing.F) {
	fuzz(f, "[M2]", gliders["macrocell"], "\n#R LifeHistory\n#G 9\n1 0 1 2 3\n2 1 0 0 1\n3 2 2 0 2\n")
}
func FuzzNetpbm(f *testing.F) {
	fuzz(f, "P", gliders["netpbm"], "5 2 1 999\n\x00\x01\x03\x00", "4\n# life 1\n# generation 4\n3 1\n\xa0")
}

func FuzzMatrices(f *testing.F) {
	f.Add(gliders["json"] + "[[1]]")
	f.Add(gliders["digits"])
	f.Fuzz(func(t *testing.T, text string) {
		for m, err := range Matrices(strings.NewReader(text), "test") {
			if err != nil {
				return
			}
			var printed strings.Builder
			buffered := bufio.NewWriter(&printed)
			NoError(t, m.Write(buffered))
			NoError(t, buffered.Flush())
			for back, err := range Matrices(strings.NewReader(printed.String()), "test") {
				if NoError(t, err); !reflect.DeepEqual(back.Rows, m.Rows) {
					t.Errorf("%v came back as %v", m.Rows, back.Rows)
				}
			}
		}
	})
}
