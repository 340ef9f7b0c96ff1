package rule_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/life/life/rule"
)

func ExampleParse() {
	r, err := rule.Parse("HighLife")
	if err != nil {
		panic(err)
	}
	fmt.Println(r, r.On(rule.Torus(100, 80)))
	// Output: B36/S23 B36/S23:T100,80
}

var spellings = map[string][]string{
	"B3/S23":              {"B3/S23", "b3s23", "S23/B3", "23/3", "B3/23", "B33/S32", "b3_s23", " B3 / S23 ", "Life", "CONWAY", "Life:P0,0", "Life:T"},
	"B23/S":               {"B2-3/S"},
	"B2/S":                {"B2/S", "B2", "/2", "Seeds"},
	"B3678/S34678":        {"Day & Night", "DayAndNight"},
	"B3/S012345678":       {"Life without Death"},
	"B36/S125":            {"2x2"},
	"B2/S013V":            {"b2/s013v", "013/2V"},
	"B2/S34H":             {"B2/S34h"},
	"B2-a/S12":            {"b2-a/s12", "B2ceikn/S12"},
	"345/2/4":             {"345/2/4", "B2/S345/C4", "B2/S345/4", "g4b2s345", "G4/B2/S345", "B2S345C4", "b2s345g4", "Star Wars"},
	"/2/3":                {"/2/3", "B2/S/C3", "Brian's Brain"},
	"12/2/4H":             {"12/2/4H", "B2/S12H/C4", "g4b2s12h"},
	"12-a34/2ce3/5":       {"12-a34/2ce3/5", "B2ce3/S12-a34/C5"},
	"LifeHistory":         {"LifeHistory", "B3/S23History", "23/3history"},
	"LifeSuper":           {"LifeSuper", "B3/S23Super", "Life Super"},
	"B2/S34HInvestigator": {"b2/s34hinvestigator"},
	"WireWorld":           {"WireWorld", "wireworld", "Wire World"},
	"W22":                 {"w22"},
	"B3/S23:T10,10":       {"Life:T10", "b3/s23:t10,10"},
	"B3/S23:K8,6*":        {"Life:K8,6"},
	"B3/S23:T8+3,6":       {"Life:T8+3,6"},
	"B3/S23:S7":           {"Life:S7"},
	"B3/S23:T0,9":         {"Life:T0,9"},
	"B3/S23:K8*+1,6":      {"Life:K8*+1,6"},
}

func TestSpellings(t *testing.T) {
	for want, texts := range spellings {
		for _, text := range texts {
			if r, err := rule.Parse(text); err != nil || r.String() != want {
				t.Errorf("%q gives %v, %v; want %s", text, r, err, want)
			}
		}
	}
}

func TestRefusalsNameTheRuleAndTheReason(t *testing.T) {
	for text, reason := range map[string]string{
		"345/2/1": "2 to 256 states", "B2/S/C257": "2 to 256 states",
		"Porridge": "unknown name", "B9/S2": "9", "": "empty", "B5/S1V": "5",
		"B3/S23|B36/S23": "alternates", "B3/S23/B2/S": "alternates",
		"345/2/4History": "two states", "B03/S23Super": "B0", "LifeSuperHistory": "two kinds",
		"W256": "255", "MAPabc": "86", "B1k/S": "k", "Life:Q4": "grid", "Life:S4,5": "square", "Life:C0,5": "unbounded",
	} {
		if _, err := rule.Parse(text); err == nil || !strings.Contains(err.Error(), reason) || !strings.Contains(err.Error(), `"`+text+`"`) {
			t.Errorf("%q gives %v; want %q", text, err, reason)
		}
	}
}

func TestNext(t *testing.T) {
	for _, c := range []struct {
		rule   string
		square [3][3]uint8
		want   uint8
	}{
		{"Life", [3][3]uint8{{1, 1, 1}}, 1},
		{"Life", [3][3]uint8{{1, 1, 0}}, 0},
		{"Life", [3][3]uint8{{1, 1, 0}, {0, 1, 0}}, 1},
		{"B1/SV", [3][3]uint8{{1, 0, 0}}, 0},
		{"B1/SH", [3][3]uint8{{1, 0, 0}}, 1},
		{"B1/SH", [3][3]uint8{{0, 0, 1}}, 0},
		{"B2-a/S", [3][3]uint8{{0, 1, 1}}, 0},
		{"B2-a/S", [3][3]uint8{{1, 0, 1}}, 1},
		{"MAPAAAAAAAAAAD//////////w", [3][3]uint8{2: {0, 1, 0}}, 1}, // the highest bit is the south, in bgolly 3.3 and 5
		{"MAPAAAAAAAAAAD//////////w", [3][3]uint8{{1, 0, 0}}, 0},
		{"MAPVVVVVVVVVVVVVVVVVVVVVQ", [3][3]uint8{{0, 1, 0}}, 1}, // and the lowest is the north
		{"W16", [3][3]uint8{{1, 0, 0}}, 1},
		{"W16", [3][3]uint8{{0, 0, 1}}, 0},
	} {
		if got := rule.MustParse(c.rule).Next(c.square); got != c.want {
			t.Errorf("%s on %v gives %d", c.rule, c.square, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range spellings {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if r, err := rule.Parse(text); err == nil {
			again, err := rule.Parse(r.String())
			if err != nil || again.On(rule.Grid{}) != r.On(rule.Grid{}) || again.String() != r.String() {
				t.Errorf("%q prints as %v, which reads as %v, %v", text, r, again, err)
			}
		}
	})
}

func ExampleRead() {
	r, err := rule.Read(strings.NewReader(`@RULE Fire
@TABLE
n_states:3 # ground, tree, flame
neighborhood:vonNeumann
symmetries:permute
var a={0,1,2}
var b={a}
var c={a}
var d={a}
1,2,a,b,c,2
2,a,b,c,d,0
`), "Fire.rule")
	if err != nil {
		panic(err)
	}
	fmt.Println(r, r.States(), r.Next([3][3]uint8{{0, 0, 0}, {2, 1, 0}, {0, 0, 0}}))
	// Output: Fire 3 2
}

func TestNextAmongSeesTheWholeReach(t *testing.T) {
	r := rule.MustParse("R3,C2,S,B2,NM")
	corners := func(dx, dy int) uint8 { return map[[2]int]uint8{{-3, -3}: 1, {3, 3}: 9}[[2]int{dx, dy}] }
	if r.Reach() != 3 || r.NextAmong(corners) != 1 || r.Next([3][3]uint8{{1, 1}}) != 1 || r.Next([3][3]uint8{{1}}) != 0 {
		t.Errorf("%v has reach %d, and gives %d for two far corners", r, r.Reach(), r.NextAmong(corners))
	}
}

func TestLifeHistoryHasOneMeaning(t *testing.T) {
	r, err := rule.Find("LifeHistory:T9,9")
	if err != nil || r.States() != 7 || r.String() != "LifeHistory:T9,9" || rule.MustParse("B3/S23History:T9,9") != r || rule.MustParse(r.String()) != r {
		t.Errorf("it gives %v, %v", r, err)
	}
}
