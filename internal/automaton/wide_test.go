package automaton_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/naive"
	. "github.com/life/life/internal/testkit"
)

func TestWideSpellings(t *testing.T) {
	for canonical, spellings := range map[string][]string{
		"R5,C0,M1,S34..58,B34..45,NM": {"Bosco", "5,34,45,34,58", "r5,c2,s33-57,b34-45", "R5,C1,M0,S33..57,B34..45,NM", "R5,B34-40,41-45,S33-57,", "r5b34t45s34t58"},
		"R2,C4,M1,S3..5,B3..3,NM":     {"g4r2b3t3s3t5", "R2,C4,S4,2,3,B3"},
		"R2,C0,M1,S1..25,B3..24,NM":   {"R2,C0,M1,S0..25,B3..25,NM", "R2,C0,M0,S0..25,B3..24,NM"}, // as MCell allows
		"R2,C0,S,B":                   {"R2,C0,M1,S0..0,B25..25,NM"},
		"R3,C0,S0,7-12,B8,N2":         {"R3,C2,S0,7-12,B8,N2"},
		"R2,C0,S2,B3,N@891891H":       {"R2,C0,M1,S3..3,B3..3,N@891891h"},
		"R1,C3,S2,B3,NW1111F1111,012": {"R1,C3,M1,S2..2,B3..3,NW1111f1111,012"},
		"B3/S23":                      {"R1,C0,M0,S2..3,B3..3,NM", "1,3,3,3,4", "R1,C0,S2-3,B3,NC", "R1,C0,S2-3,B3,N@FF"},
		"R2,C0,S2-4,B0-2,NN":          {"R2,C0,M1,S3..5,B0..2,NN"}, // which Golly would run wrongly
		"R2,C0,M1,S6..11,B6..8,NM":    {"r2b0000e0s0003f0"},
		"R2,C4,S0,4-9,B6-7":           {"g4r2b000060s0001f8z"},
		"R1,C0,S3-4,B4-5,NL":          {"B45/S34L", "b45s34l", "34/45L", "S34/B45L"},
		"R1,C3,S2,10-12,B4,NL":        {"B4/S2XYZ/C3L", "2xyz/4/3L"},
		"B1/S0V":                      {"R1,C0,M1,S1..1,B1..1,NN"},
		"34/2/4H":                     {"R1,C4,S3-4,B2,NH"},
	} {
		want := Must(automaton.Parse(canonical))(t)
		for _, spelling := range spellings {
			if got := Must(automaton.Parse(spelling))(t); got != want || got.String() != canonical {
				t.Errorf("%s is %s, want %s", spelling, got, canonical)
			}
		}
	}
}

func TestWideFaults(t *testing.T) {
	for spelling, want := range map[string]string{
		"R501,C0,S2,B3": "1 to 500", "R0,C0,S2,B3": "1 to 500", "R251,C0,S2,B3,NL": "1 to 250", "R51,C0,S2,B3,NG": "1 to 50",
		"R2,C257,S2,B3": "256 states", "R2,C0,M2,S2,B3": "M is", "R2,C0,S2": "a B", "R2,C0,S2,B3,S4": "S twice", "R2,C0,S5..3,B3": "backwards",
		"R2,C0,S2,B26": "up to 24", "R2,C0,S2,Bx": `"BX"`, "R2,C0,S2,B99999999999": "cannot read", "R2,C3,S2,B0": "B0", "1,2,3,4,5,6": "five",
		"R2,C0,S2,B3,N": "letter", "R2,C0,S2,B3,NQ": `"NQ"`, "R2,C0,S2,B3,NMN": `"NMN"`, "R2,C0,S2,B3,N@FF": "6 digits", "R1,C0,S2,B3,NW11": "9 or 18",
		"r2b00e0s0003f0": "6 hexadecimal digits", "R1,C0,S2,B3,NW1111x1111": "hexadecimal", "R1,C3,S2,B3,NW111111111,01": "weights for 2",
		"R200,C0,S2,B3,NW" + strings.Repeat("12", 401*401/2) + "1": "irregular",
	} {
		if _, err := automaton.Parse(spelling); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %q", spelling, err, want)
		}
	}
}

// Each picture is the cells that make the middle one alive, going by what Golly 5.1 makes of a single cell.
func TestWideShapesAreGollys(t *testing.T) {
	for around, want := range map[string]string{
		"C": ".ooo. ooooo oo.oo ooooo .ooo.", "2": "..o.. .ooo. oo.oo .ooo. ..o..", "B": ".o.o. o.o.o .o.o. o.o.o .o.o.", "D": "o.o.o .o.o. o...o .o.o. o.o.o",
		"#": ".o.o. ooooo .o.o. ooooo .o.o.", "H": "ooo.. oooo. oo.oo .oooo ..ooo", "A": "o.o.. .oo.. oo.oo ..oo. ..o.o", "3": "..o.. ..o.. oo... ...o. ....o",
		"@C00001": "oo... ..... ..... ..... ....o",
		"L":       "......... ......... .ooooooo. ooooooooo oooo.oooo .ooooooo. ..ooooo.. ......... .........",
	} {
		a := Must(automaton.Parse("R2,C0,S,B1,N" + around))(t)
		want = strings.ReplaceAll(want, " ", "")
		for i := range want {
			square := make([]uint8, len(want))
			if square[i] = 1; (a.Next(square) == 1) != (want[i] == 'o') {
				t.Errorf("N%s is wrong about cell %d", around, i)
			}
		}
	}
}

// The values are Golly 5.1's, where its help is silent.
func TestWideCountsAreGollys(t *testing.T) {
	alone, corner := []uint8{0, 0, 0, 0, 1, 0, 0, 0, 0}, []uint8{1, 0, 0, 0, 0, 0, 0, 0, 0}
	for _, c := range []struct {
		spelling string
		square   []uint8
		want     uint8
	}{
		{"R1,C2,S4,B9,NG", alone, 1}, {"R1,C2,M1,S4..4,B9..9,NG", alone, 0}, {"R1,C2,M1,S5..5,B9..9,NG", alone, 1},
		{"R1,C2,M1,S1..1,B1..1,NW100010000", alone, 1}, {"R1,C2,S0-1,B1,NW100090000", alone, 0},
		{"R1,C3,S,B10,NW111111111,123", corner, 1}, {"R1,C3,S,B2,NW111111111,123", corner, 0},
	} {
		if got := Must(automaton.Parse(c.spelling))(t).Next(c.square); got != c.want {
			t.Errorf("%s makes %d of %v", c.spelling, got, c.square)
		}
	}
}

func TestWideRulesOfRangeOneReachOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, letter := range naive.WideShapes + "WWWWWW" {
		r := naive.RandomWide(random, letter, 1, false)
		if a := Must(automaton.Parse(r.Spelling))(t); (a.Reach() == 1) == r.Triangular || a.States() != r.States {
			t.Errorf("%s has a reach of %d and %d states", r.Spelling, a.Reach(), a.States())
		}
	}
}

func TestWideIsotropy(t *testing.T) {
	for around, want := range map[string]bool{"M": true, "C": true, "#": true, "G": true, "@891891": true, "@C00001": false, "H": false, "3": false, "L": false} {
		if got := Must(automaton.Parse("R2,C0,S1,B1,N" + around))(t).Isotropic(); got != want {
			t.Errorf("that N%s is isotropic is %v", around, got)
		}
	}
}

func FuzzWide(f *testing.F) {
	for _, seed := range []string{"R5,C0,M1,S34..58,B34..45,NM", "2,3,4,1,9", "R2,C3,S1,3-4,B2,N@891891L", "R1,C3,S2,B3,NW1111F1111,012H", "g4r2b3t3s3t5", "R3,S,B0,NL"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		a, err := automaton.Parse(text)
		if err != nil {
			return
		}
		if again, err := automaton.Parse(a.String()); err != nil || again != a {
			t.Errorf("%q is %s, which is %s: %v", text, a, again, err)
		}
		side := 2*a.Reach() + 1
		if born := a.Next(make([]uint8, side*side)); (born != 0) != a.B0() {
			t.Errorf("under %s empty space becomes %d", a, born)
		}
	})
}
