package census

import (
	"flag"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/input"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/study/identify"
	"github.com/life/life/internal/study/objects"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

var scale = flag.Int64("scale", 1, "compare so many times more soups with identify")

func searchOf(t testing.TB, ruleText, symmetry string) Search {
	return Search{Rule: rule.MustParse(ruleText), Symmetry: Must(input.ParseSymmetry(symmetry))(t), Seed: "shown"}
}

func cookOf(t testing.TB, s Search) *cook {
	return newCook(s, compile(Must(kernel.Choose())(t), s.Rule), mostMemory)
}

// objectsOf returns what one soup leaves.
func objectsOf(t testing.TB, c *cook, soup int64) (counts map[string]int64, settledBy int64) {
	settledBy = Must(c.run(t.Context(), soup))(t)
	return countFound(c), settledBy
}

func countFound(c *cook) map[string]int64 {
	counts := map[string]int64{}
	for _, k := range c.found {
		counts[k.code]++
	}
	return counts
}

// agreeWithIdentify compares a soup that settles with the plain path, and reports whether it does settle.
func agreeWithIdentify(t *testing.T, c *cook, soup int64) bool {
	got, settledBy := objectsOf(t, c, soup)
	if settledBy == 0 {
		return false
	}
	w := Must(world.New(c.Symmetry.Soup(c.id(soup)).Source, world.Options{Rule: c.Rule, Threads: 1}))(t)
	defer w.Close()
	plain, want := Must(identify.Identify(t.Context(), w, big.NewInt(maxOddGenerations)))(t), map[string]int64{}
	for _, tally := range plain.Objects {
		want[tally.Code] += tally.Count
	}
	if plain.Ending == nil || !maps.Equal(got, want) {
		t.Errorf("%s left %v, and identify says %s %v", c.SoupName(soup), got, plain.Kind, want)
	} else if late := settledBy - plain.From.Int64(); late < 0 || late > 2000 {
		t.Errorf("%s settles at %v, and not by %d", c.SoupName(soup), plain.From, settledBy)
	}
	return true
}

func TestEachSoupLeavesWhatIdentifySays(t *testing.T) {
	for _, each := range []struct {
		rule, symmetry string
		soups          int64
	}{
		{"B3/S23", "C1", 80}, {"B3/S23", "D8_1", 20}, {"B3/S23", "D2_+1", 20}, {"B3/S23", "1x256", 10},
		{"B36/S23", "C1", 20}, {"B3/S2-i34q", "C1", 40}, // the latter has a ship of period 5, and an oscillator of 160
		{"B3678/S34678", "C2_2", 20}, {"B368/S245", "C1", 40}, {"B2-a/S12", "C1", 10},
		{"B0123478/S01234678", "C1", 10}, {"B0124/S013", "C1", 10}, // space is alive always, and at times
	} {
		t.Run(fmt.Sprint(each), func(t *testing.T) {
			c, soups, compared := cookOf(t, searchOf(t, each.rule, each.symmetry)), each.soups**scale, int64(0)
			for soup := range soups {
				if agreeWithIdentify(t, c, soup) {
					compared++
				}
			}
			if compared < soups*9/10 {
				t.Errorf("only %d of %d soups settle", compared, soups)
			}
		})
	}
}

func BenchmarkSoup(b *testing.B) {
	for name, text := range map[string]string{"Life": "B3/S23", "HighLife": "B36/S23", "tlife": "B3/S2-i34q"} {
		b.Run(name, func(b *testing.B) {
			c := cookOf(b, searchOf(b, text, "C1"))
			for done := int64(0); done < int64(b.N); {
				done += Must(c.tally(b.Context(), batch{done, int64(b.N)}, time.Now().Add(time.Second)))(b).Soups
			}
		})
	}
}

func TestSoupsThatTakeTheRareWays(t *testing.T) {
	for _, each := range []struct {
		why, rule, symmetry string
		soup                int64
	}{
		{"ships are put back", "B3/S23", "C1", 13656},
		{"and again", "B3/S23", "D2_+1", 17542},
		{"the period is 15", "B3/S23", "C1", 9800},
		{"the period is 14", "B3/S23", "D2_+1", 4121},
		{"ships reach the edge", "B3/S23", "C1", 1451},
		{"and again", "B3/S23", "D8_1", 1301},
		{"it settles late, with a period of 492", "B3ekaiqjr4w5jr6n/S1c2ekain3ckainyqjr4iw5in6cen", "C1", 10},
		{"a spark is loose", "B3/S2-i34q", "C1", 29},
	} {
		if !agreeWithIdentify(t, cookOf(t, searchOf(t, each.rule, each.symmetry)), each.soup) {
			t.Errorf("%+v does not settle", each)
		}
	}
}

func TestSlowPathAgreesWithTheArena(t *testing.T) {
	for _, ruleText := range []string{"B3/S23", "B3/S2-i34q", "B0124/S013"} {
		c := cookOf(t, searchOf(t, ruleText, "C1"))
		for soup := range 30 * *scale {
			want, _ := objectsOf(t, c, soup)
			c.found = nil
			Must(c.runOdd(t.Context(), soup))(t)
			if got := countFound(c); !maps.Equal(got, want) {
				t.Errorf("%s, soup %d: got %v, want %v", ruleText, soup, got, want)
			}
		}
	}
}

func TestGrowthHasCatagoluesName(t *testing.T) {
	const blockLaying, gliderProducing = "yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326"
	c := cookOf(t, Search{Seed: "million_"})
	for soup, code := range map[int64]string{265494: blockLaying, 80494: gliderProducing} {
		if got, _ := objectsOf(t, c, soup); got[code] != 1 || got["xs4_33"] == 0 {
			t.Errorf("soup %d left %v", soup, got)
		}
	}
}

func TestFourRakesCountAsFourThoughTheirStreamsCross(t *testing.T) {
	got, _ := objectsOf(t, cookOf(t, searchOf(t, "B3cekaiqjr4j5j6i/S2cekain3ckaiyqjr4iz", "D4_x1")), 103)
	maps.DeleteFunc(got, func(code string, _ int64) bool { return code[0] == 'x' })
	if codes := slices.Collect(maps.Keys(got)); len(codes) != 1 || !strings.HasPrefix(codes[0], "yl") || got[codes[0]] != 4 {
		t.Errorf("it left %v", got)
	}
}

func TestAFlierMeetsThoseOnItsCourse(t *testing.T) {
	glider := func(x, y, dx, dy int64) flier {
		return flier{ship: &ship{phases: make([][]objects.Cell, 4), box: field.Rect{W: 4, H: 4}, dx: dx, dy: dy}, x: x, y: y}
	}
	for other, want := range map[flier]bool{
		glider(900, 900, -1, -1): true, glider(900, 0, -1, 1): true, glider(5, 0, 1, 1): true, glider(-900, -450, 2, 1): false,
		glider(900, 700, -1, -1): false, glider(-50, -50, -1, -1): false, glider(30, 30, 1, 1): false, glider(-900, 900, 2, 0): true,
	} {
		if got := glider(0, 0, 1, 1).mayMeet(other, 40); got != want {
			t.Errorf("from (%d, %d): %v", other.x, other.y, got)
		}
	}
}

func TestOscillatorsThatShareGroundAtDifferentTimesAreTwo(t *testing.T) {
	if got, _ := objectsOf(t, cookOf(t, Search{Rule: rule.MustParse("B3/S2-i34q"), Seed: "a"}), 9107); got["xp160_3v"] != 2 {
		t.Errorf("it left %v", got)
	}
}

func TestHugeMazeIsOneObject(t *testing.T) {
	s := searchOf(t, "B3-jqy/S1e234eq5j", "C1")
	if got, _ := objectsOf(t, cookOf(t, s), 1); got["ov_p840"] != 1 {
		t.Errorf("it left %v", got)
	}
}
