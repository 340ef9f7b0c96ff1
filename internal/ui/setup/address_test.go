package setup

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	. "github.com/life/life/internal/testkit"
)

// opened spells what an address opens, on a page that may have a pattern of its own.
func opened(fragment, ownPattern string) (string, error) {
	a, err := ParseAddress(fragment)
	if err != nil {
		return "", err
	}
	if ownPattern != "" {
		a.Stdin = strings.NewReader(ownPattern)
	}
	w, err := a.World()
	if err != nil {
		return "", err
	}
	defer w.Close()
	return fmt.Sprint(w.Cells().Population(), " ", w.Rule, " ", a.To, " ", a.Play), nil
}

func TestAddressOpensWhatItsFieldsSay(t *testing.T) {
	const file = "#C 1 + 1 & more\nx = 3, y = 1, rule = B36/S23:T30+5,20\n3o!"
	for _, c := range []struct{ fragment, ownPattern, want string }{
		{"", "", "36 B3/S23 <nil> false"},
		{"pattern=acorn&to=2^10&play&embed", "", "7 B3/S23 1024 true"},
		{"&play=0&pattern=bo$2bo$3o!&", "", "5 B3/S23 <nil> false"},
		{"pattern=glider&rule=Day+%26+Night&box=9x9", "", "5 B3678/S34678:P9,9 <nil> false"},
		{"pattern=glider&rule=B3/S23:T30+5,20", "", "5 B3/S23:T30+5,20 <nil> false"},
		{"pattern=" + url.QueryEscape(file), "", "3 B36/S23:T30+5,20 <nil> false"},
		{"random=100%25&seed=7&torus=20x10", "", "200 B3/S23:T20,10 <nil> false"},
		{"torus=20x10", "", "0 B3/S23:T20,10 <nil> false"},
		{"to=1,000", file, "3 B36/S23:T30+5,20 1000 false"},
		{"pattern=glider", file, "5 B3/S23 <nil> false"},
	} {
		if got := Must(opened(c.fragment, c.ownPattern))(t); got != c.want {
			t.Errorf("#%s opens %s, want %s", c.fragment, got, c.want)
		}
	}
}

func TestBadAddressNamesItsFault(t *testing.T) {
	for fragment, want := range map[string]string{
		"patern=glider":             `no field "patern"`,
		"to=soon":                   `to="soon"`,
		"pattern=%zz":               "%zz",
		"torus=9x9&box=9x9":         "together",
		"random=0.3":                "needs a board",
		"pattern=glider&rule=B9":    "B9",
		"pattern=glider&random=0.3": "not both",
	} {
		if _, err := opened(fragment, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("#%s gives %v, want %q", fragment, err, want)
		}
	}
}

// Any text comes through as a pattern, whichever way it is escaped, and no other field makes the parser fail badly.
func FuzzAddress(f *testing.F) {
	f.Add("x = 1, y = 1\no!", "torus=9x9&to=1e3")
	f.Add("1+1 & 2%", "seed=0x&memory=1G&size=2×2&random=5%25")
	f.Fuzz(func(t *testing.T, text, others string) {
		asScriptsDo := strings.ReplaceAll(url.QueryEscape(text), "+", "%20")
		for _, escaped := range []string{url.QueryEscape(text), asScriptsDo} {
			if a, err := ParseAddress(others + "&pattern=" + escaped); err == nil && a.pattern != text {
				t.Errorf("%q came as %q", text, a.pattern)
			}
		}
	})
}
