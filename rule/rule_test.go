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
	"B3/S23":         {"B3/S23", "b3s23", "S23/B3", "23/3", "B3/23", "B33/S32", "b3_s23", " B3 / S23 ", "Life", "CONWAY", "LifeHistory", "Life:P0,0"},
	"B2/S":           {"B2/S", "B2", "/2", "Seeds"},
	"B3678/S34678":   {"Day & Night", "DayAndNight"},
	"B3/S012345678":  {"Life without Death"},
	"B36/S125":       {"2x2"},
	"B2/S013V":       {"b2/s013v", "013/2V"},
	"B2/S34H":        {"B2/S34h"},
	"B2-a/S12":       {"b2-a/s12", "B2ceikn/S12"},
	"W22":            {"w22"},
	"B3/S23:T10,10":  {"Life:T10", "b3/s23:t10,10"},
	"B3/S23:K8,6*":   {"Life:K8,6"},
	"B3/S23:T8+3,6":  {"Life:T8+3,6"},
	"B3/S23:S7":      {"Life:S7"},
	"B3/S23:T0,9":    {"Life:T0,9"},
	"B3/S23:K8*+1,6": {"Life:K8*+1,6"},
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
		"345/2/4": "more than two states", "WireWorld": "more than two states", "B2/S/C3": "more than two states",
		"R5,C0,M1,S34..58,B34..45,NM": "wider range", "Porridge": "unknown name", "B9/S2": "9", "": "empty", "B5/S1V": "5",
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
