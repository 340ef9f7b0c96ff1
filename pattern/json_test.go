package pattern_test

import (
	"encoding/json"
	"fmt"
	"math/big"
	"os"
	"testing"

	"github.com/life/life"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/pattern"
	"github.com/life/life/rule"
)

// all returns what there is to know of a pattern, with where a board would put it.
func all(p *pattern.Pattern) string {
	onBoard := "outside"
	if u, err := life.New(p, life.Config{Rule: p.Rule().On(rule.Torus(30, 30))}); err == nil {
		defer u.Close()
		onBoard = u.Bounds().String()
	}
	return fmt.Sprintf("%x %v %s %v %q %v %q %q %q", p.Hash(), p.Bounds(), onBoard, p.Rule(), p.Rule().Source(), p.Generation(), p.Name(), p.Author(), p.Comments())
}

func TestPatternSurvivesJSON(t *testing.T) {
	const ownRule = "x = 2, y = 1, rule = Own\nAB!\n@RULE Own\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n"
	far := new(big.Int).Lsh(big.NewInt(-1), 200)
	for name, p := range map[string]*pattern.Pattern{
		"empty":    new(pattern.Pattern),
		"built-in": Must(pattern.Open("glider"))(t),
		"margins":  Must(pattern.Parse("#C <a> \"b\"\nx = 9, y = 5\n$2b3o!"))(t),
		"matrix":   Must(pattern.Parse("[[0,0,0,0],[0,1,1,0]]"))(t),
		"own rule": Must(pattern.Parse(ownRule))(t),
		"far":      Must(Must(pattern.Open("star-wars"))(t).Edit(t.Context(), pattern.Advance(9), pattern.MoveFar(far, far)))(t),
		"vast":     Must(Must(pattern.Open("gosper-gun"))(t).Edit(t.Context(), pattern.Advance(1<<60)))(t),
	} {
		var back struct {
			Pointer *pattern.Pattern
			Value   pattern.Pattern
		}
		text := Must(json.Marshal(map[string]any{"Pointer": p, "Value": *p}))(t)
		NoError(t, json.Unmarshal(text, &back))
		if all(back.Pointer) != all(p) || all(&back.Value) != all(p) || !back.Pointer.Equal(p) {
			t.Errorf("%s: %s came back as %s", name, all(p), all(back.Pointer))
		}
	}
	if err := json.Unmarshal([]byte(`"Dear Sir"`), new(pattern.Pattern)); err == nil {
		t.Error("any text is a pattern")
	}
}

func TestSavedJSONStillOpens(t *testing.T) {
	var saved struct{ Glider *pattern.Pattern }
	NoError(t, json.Unmarshal(Must(os.ReadFile("../testdata/saved/4-pattern.json"))(t), &saved))
	want := Must(Must(pattern.Open("glider"))(t).Edit(t.Context(), pattern.Advance(4)))(t)
	if all(saved.Glider) != all(want) {
		t.Errorf("got %s, want %s", all(saved.Glider), all(want))
	}
}
