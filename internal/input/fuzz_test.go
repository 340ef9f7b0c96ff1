package input

import (
	"reflect"
	"strings"
	"testing"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/state"
	. "github.com/life/life/internal/testkit"
)

// fuzz feeds one parser, which the fixed start of the input selects. Whatever it accepts must survive being saved.
func fuzz(f *testing.F, start string, seeds ...string) {
	for _, seed := range seeds {
		f.Add(strings.TrimPrefix(seed, start))
	}
	f.Fuzz(func(t *testing.T, rest string) {
		d, tree, err := parse(start + rest)
		if err != nil || tree.Planes() != automaton.Of(d.Rule).Planes() { // a rule among the cells is left to a world
			return
		}
		extensions := []string{".mc"}
		if box := tree.Bounds(); box.Empty() || box.Width.BitLen()+box.Height.BitLen() < 20 {
			extensions = append(extensions, ".rle")
		}
		for _, extension := range extensions {
			again, back, err := parse(written(t, extension, state.State{Meta: d.Meta, Cells: tree}))
			if NoError(t, err); back.Checksum() != tree.Checksum() || again.Generation.Cmp(d.Generation) != 0 || again.Rule.String() != d.Rule.String() {
				t.Errorf("through %s, %v cells at %v became %v at %v", extension, tree.Population(), tree.Bounds(), back.Population(), back.Bounds())
			}
		}
	})
}

func FuzzRLE(f *testing.F) {
	fuzz(f, "", gliders["rle"], "#CXRLE Pos=-5,99999999999999999999 Gen=7\nx=0,y=0,rule=LifeHistory:T9,9\n2.A5000C$3o!", gzipped("3o$o!"))
}
func FuzzStates(f *testing.F) {
	fuzz(f, "x = 0, y = 0, rule = /2/200\n", "2.A5000pC$3qvXo!", "p\nA$y")
}
func FuzzRuleAfterCells(f *testing.F) {
	fuzz(f, "x = 0, y = 0, rule = Paint\n", "AB!\n"+paintRule("Paint", 3), "!\n@RULEPaint"+paintRule("", 3)[6:], "o!\n@RULE Other\n"+paintRule("paint", 2)+"0,1,0,0,0,1")
}
func FuzzPlaintext(f *testing.F) { fuzz(f, "!", gliders["plaintext"]) }
func FuzzLife105(f *testing.F)   { fuzz(f, "#Life 1.05\n", gliders["life105"]) }
func FuzzLife106(f *testing.F)   { fuzz(f, "#Life 1.06\n", gliders["life106"]) }
func FuzzMCell(f *testing.F) {
	fuzz(f, "#MCell", gliders["mcell"]+"#BOARD 9x9\n#WRAP 1\n", "\n#GAME Generations\n#RULE /2/99\n#L 2aB$X")
}
func FuzzApgcode(f *testing.F)  { fuzz(f, "xq4_", gliders["apgcode"], "w33z8kyaqk8zzzx33") }
func FuzzBrackets(f *testing.F) { fuzz(f, "", gliders["json"], gliders["java"], gliders["numpy"]) }
func FuzzPairs(f *testing.F)    { fuzz(f, "5 -5\n", gliders["pairs"]) }
func FuzzPicture(f *testing.F) {
	fuzz(f, "", gliders["hashes"], gliders["spaced"], gliders["dblife"], " *\n  *")
}
func FuzzZip(f *testing.F) {
	fuzz(f, "PK\x03\x04", zipped(f, "a.rle", "3o!", "notes", "none"), zipped(f, "a.rle", "#r P\nA$B!", "P.rule", paintRule("P", 3)))
}
func FuzzPage(f *testing.F) {
	fuzz(f, "<html>", page("1", "3o!"), page("1", gzipped("3o!")))
}
func FuzzWrappers(f *testing.F) {
	fuzz(f, "", "See\n```rle\n3o!\n```", "[code]o![/code]", "sep=;\nTitle\n0;1\n;1", ",0,1\n0,0,1\n1,1,0", "#C life checkpoint 1 start=1 state=2\no!")
}
func FuzzDigits(f *testing.F) { fuzz(f, "0", "10\n001\n", ";1,0\n1;0\n") }
func FuzzNpy(f *testing.F) {
	fuzz(f, "\x93NUMPY", array("|u1", false, "1, 3", "\x01\x00\x01"), array(">f2", true, "2, 1", "\x3c\x00\x00\x00"), array("<c8", false, "1, 1", "\x00\x00\x80\x3f\x00\x00\x00\x00"))
}
func FuzzPNG(f *testing.F) { fuzz(f, "\x89PNG", gliderPNG(f)) }
func FuzzMacrocell(f *testing.F) {
	fuzz(f, "[M2]", gliders["macrocell"], "\n#R LifeHistory\n#G 9\n1 0 1 2 3\n2 1 0 0 1\n3 2 2 0 2\n",
		"\n#@@RULE P\n#@@TABLE\n#@n_states:3\n#@neighborhood:Moore\n#@symmetries:none\n#R P\n1 0 1 2 0\n")
}
func FuzzNetpbm(f *testing.F) {
	fuzz(f, "P", gliders["netpbm"], "3 1 1 9\n1 2 3", "6 1 1 255\nabc", "5 2 1 999\n\x00\x01\x03\x00", "4\n# life 1\n# generation 4\n3 1\n\xa0")
}

func FuzzMatrices(f *testing.F) {
	for _, name := range []string{"json", "digits", "java", "numpy", "spaced"} {
		f.Add(gliders[name])
	}
	for _, text := range []string{"A = [0 1; 1 0];", "[0 1\n1 0]", `Input"[[0,1]]"`, `{"n": 1, "matrix": [[0,1]], "a": "b"}`} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		boards, printed, err := reprinted(t, text)
		if err != nil || len(boards) > 1 || len(boards[0]) == 1 && strings.Trim(printed, ". \n") == "" { // a row of dots alone is no pattern
			return
		}
		if back, _, err := reprinted(t, printed); !reflect.DeepEqual(back, boards) {
			t.Errorf("%v was written as %q, and came back as %v, %v", boards, printed, back, err)
		}
	})
}
