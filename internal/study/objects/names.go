package objects

import (
	"fmt"
	"sync"

	"github.com/life/life/internal/automaton"
)

// Name returns the common name of the object that has a code under rule a, or "" if it has none.
func Name(a automaton.Automaton, code string) string {
	const wallCode = "xs1_0_1_1" // one cell in state 6
	if marked, ok := a.Annotated(); ok {
		if code == wallCode {
			return "wall"
		}
		a = marked.Plain()
	}
	if a.Family() != automaton.Conway() {
		return ""
	}
	return names()[code]
}

// Describe says what kind of thing a code stands for, such as "oscillator of period 2".
func Describe(code string) string {
	var n int
	for _, kind := range [][2]string{
		{"xs%d", "still life of %d cells"}, {"xp%d", "oscillator of period %d"}, {"xq%d", "spaceship of period %d"},
		{"ov_s%d", "huge still life of %d cells"}, {"ov_p%d", "huge oscillator of period %d"}, {"ov_q%d", "huge spaceship of period %d"},
		{"yl%d", "linear growth of period %d"},
		{"methuselah_%d", "a soup that lasts %d,000 generations"}, {"messless_%d", "a soup that dies after %d00 generations"},
		{"megasized_%d", "a soup that leaves %d00 cells"},
	} {
		if _, err := fmt.Sscanf(code, kind[0], &n); err == nil {
			return fmt.Sprintf(kind[1], n)
		}
	}
	if code == Pathological {
		return "a soup that neither settles nor grows"
	}
	return "irregular growth"
}

var names = sync.OnceValue(func() map[string]string {
	return map[string]string{
		"xs4_33":            "block",
		"xs4_252":           "tub",
		"xs5_253":           "boat",
		"xs6_696":           "beehive",
		"xs6_356":           "ship",
		"xs6_25a4":          "barge",
		"xs6_39c":           "aircraft carrier",
		"xs6_bd":            "snake",
		"xs7_2596":          "loaf",
		"xs7_25ac":          "long boat",
		"xs7_178c":          "eater 1",
		"xs7_3lo":           "long snake",
		"xs8_6996":          "pond",
		"xs8_69ic":          "mango",
		"xs8_25ak8":         "long barge",
		"xs8_35ac":          "long ship",
		"xs8_3pm":           "shillelagh",
		"xs8_178k8":         "tub with tail",
		"xs8_312ko":         "canoe",
		"xs8_32qk":          "hook with tail",
		"xs8_31248c":        "very long snake",
		"xs9_31ego":         "integral sign",
		"xs9_178ko":         "trans-boat with tail",
		"xs9_178kc":         "cis-boat with tail",
		"xs9_4aar":          "hat",
		"xs9_25ako":         "very long boat",
		"xs10_35ako":        "very long ship",
		"xs10_g8o652z01":    "boat-tie",
		"xs10_178kk8":       "beehive with tail",
		"xs10_69ar":         "loop",
		"xs10_32qr":         "block on table",
		"xs11_g8o652z11":    "boat tie ship",
		"xs11_g0s453z11":    "elevener",
		"xs12_g8o653z11":    "ship-tie",
		"xs12_raar":         "table on table",
		"xs12_330f96":       "block on cap",
		"xs14_g88m952z121":  "half-bakery",
		"xs14_69bqic":       "paperclip",
		"xs14_g88b96z123":   "big S",
		"xs14_6970796":      "cis-mirrored bun",
		"xs16_g88m996z1221": "bipond",
		"xs16_69egmiczx1":   "scorpion",
		"xs18_rhe0ehr":      "dead spark coil",
		"xp2_7":             "blinker",
		"xp2_7e":            "toad",
		"xp2_318c":          "beacon",
		"xp2_2a54":          "clock",
		"xp2_31ago":         "bipole",
		"xp2_0g0k053z32":    "quadpole",
		"xp2_rhewehr":       "spark coil",
		"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401": "pulsar",
		"xp3_695qc8zx33":         "jam",
		"xp4_37bkic":             "mold",
		"xp4_ssj3744zw3":         "mazing",
		"xp5_idiidiz01w1":        "octagon 2",
		"xp6_ccb7w66z066":        "unix",
		"xp8_gk2gb3z11":          "figure eight",
		"xp14_j9d0d9j":           "tumbler",
		"xp15_4r4z4r4":           "pentadecathlon",
		"xp30_w33z8kqrqk8zzzx33": "trans-queen bee shuttle",
		"xp30_w33z8kqrqk8zzzw33": "cis-queen bee shuttle",
		"xq4_153":                "glider",
		"xq4_6frc":               "lightweight spaceship",
		"xq4_27dee6":             "middleweight spaceship",
		"xq4_27deee6":            "heavyweight spaceship",
		"xq7_3nw17862z6952":      "loafer",
		"xq10_o5995ozes88sezw33": "copperhead",
		"yl144_1_16_afb5f3db909e60548f086e22ee3353ac": "block-laying switch engine",
		"yl384_1_59_7aeb1999980c43b4945fb7fcdb023326": "glider-producing switch engine",
	}
})
