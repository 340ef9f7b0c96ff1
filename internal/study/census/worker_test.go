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

	"github.com/life/life/fate"
	"github.com/life/life/internal/input"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/naive"
	"github.com/life/life/internal/study/identify"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

var scale = flag.Int64("scale", 1, "compare so many times more soups with identify")

func searchOf(t testing.TB, ruleText, symmetry string) Search {
	return Search{Rule: rule.MustParse(ruleText), Symmetry: Must(input.ParseSymmetry(symmetry))(t), Seed: "shown"}
}

func workerOf(t testing.TB, s Search) *worker {
	return newWorker(s, s.layout(Must(kernel.Choose())(t)), maxMemory)
}

// objectsOf returns what one soup leaves.
func objectsOf(t testing.TB, c *worker, soup int64) (counts map[string]int64, settledBy int64) {
	settledBy = Must(c.run(t.Context(), soup))(t)
	return countFound(c), settledBy
}

func countFound(c *worker) map[string]int64 {
	counts := map[string]int64{}
	for _, k := range c.found {
		counts[k.code]++
	}
	return counts
}

// agreeWithIdentify compares a soup that settles with the plain path, and reports whether it does settle.
func agreeWithIdentify(t *testing.T, c *worker, soup int64) bool {
	got, settledBy := objectsOf(t, c, soup)
	maps.DeleteFunc(got, func(code string, _ int64) bool { return isRecord(code) })
	if settledBy == 0 {
		return false
	}
	w := Must(world.New(c.Symmetry.Soup(c.id(soup)).Source, world.Options{Rule: c.Rule, Threads: 1}))(t)
	defer w.Close()
	plain, want := Must(identify.Identify(t.Context(), w, big.NewInt(maxGenerations)))(t), map[string]int64{}
	for _, tally := range plain.Objects {
		want[tally.Apgcode] += tally.Count
	}
	if plain.Kind == fate.Unknown || !maps.Equal(got, want) {
		t.Errorf("%s left %v, and identify says %s %v", c.SoupName(soup), got, plain.Kind, want)
	} else if late := settledBy - plain.Generation.Int64(); late < 0 || late > 2000 {
		t.Errorf("%s settles at %v, and not by %d", c.SoupName(soup), plain.Generation, settledBy)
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
		{"23/3/3", "C1", 40}, {"23/36/5", "D2_+1", 10}, {"12/34/3", "C1", 20}, // the last has many ships, whose cells have several states
		{"B2/S34H", "C1", 40}, {"WireWorld", "C1", 5}, {"LifeHistory", "C1", 5}, {"R2,C2,S6-9,B7-8", "C1", 20}, {"B45/S34L", "C1", 10},
	} {
		t.Run(fmt.Sprint(each), func(t *testing.T) {
			c, soups, compared := workerOf(t, searchOf(t, each.rule, each.symmetry)), each.soups**scale, int64(0)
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
			c := workerOf(b, searchOf(b, text, "C1"))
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
		if !agreeWithIdentify(t, workerOf(t, searchOf(t, each.rule, each.symmetry)), each.soup) {
			t.Errorf("%+v does not settle", each)
		}
	}
}

func TestSlowPathAgreesWithTheArena(t *testing.T) {
	for _, ruleText := range []string{"B3/S23", "B3/S2-i34q", "B0124/S013", "12/34/3"} {
		c := workerOf(t, searchOf(t, ruleText, "C1"))
		for soup := range 30 * *scale {
			want, _ := objectsOf(t, c, soup)
			c.found = nil
			Must(c.runSlow(t.Context(), soup, 0))(t)
			if got := countFound(c); !maps.Equal(got, want) {
				t.Errorf("%s, soup %d: got %v, want %v", ruleText, soup, got, want)
			}
		}
	}
}

func TestGrowthHasCatagoluesName(t *testing.T) {
	const blockLaying, gliderProducing = "yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326"
	c := workerOf(t, Search{Seed: "million_"})
	for soup, code := range map[int64]string{265494: blockLaying, 80494: gliderProducing} {
		if got, _ := objectsOf(t, c, soup); got[code] != 1 || got["xs4_33"] == 0 {
			t.Errorf("soup %d left %v", soup, got)
		}
	}
}

func TestFourRakesCountAsFourThoughTheirStreamsCross(t *testing.T) {
	got, _ := objectsOf(t, workerOf(t, searchOf(t, "B3cekaiqjr4j5j6i/S2cekain3ckaiyqjr4iz", "D4_x1")), 103)
	maps.DeleteFunc(got, func(code string, _ int64) bool { return code[0] == 'x' })
	if codes := slices.Collect(maps.Keys(got)); len(codes) != 1 || !strings.HasPrefix(codes[0], "yl") || got[codes[0]] != 4 {
		t.Errorf("it left %v", got)
	}
}

// inArena runs some cells of Life in an arena. It returns their objects, or nil if the arena gives up.
func inArena(t *testing.T, cells naive.Cells) (counts map[string]int64, flights int) {
	w := workerOf(t, Search{})
	var rows []input.SoupRow
	for c := range cells {
		rows = append(rows, input.SoupRow{X: int(c.X), Y: int(c.Y), Bits: 1})
	}
	w.sow(rows)
	if _, period := w.settle(t.Context()); period == 0 || !w.classify(t.Context(), period) {
		return nil, w.flights
	}
	return countFound(w), w.flights
}

// The arena repeats long before the glider arrives, whether it sleeps or not.
func TestTheArenaWaitsForAShipThatIsOnItsWay(t *testing.T) {
	for name, target := range map[string]naive.Cells{
		"block": naive.Drawn("oo", "oo"), "pentadecathlon": naive.Drawn("..o....o", "oo.oooo.oo", "..o....o"),
	} {
		got, flights := inArena(t, target.Moved(220, 220).With(naive.Glider().Moved(-400, -400)))
		want, _ := inArena(t, target.Moved(220, 220).With(naive.Glider().Moved(200, 200)))
		if !maps.Equal(got, want) || want == nil || flights < 2 {
			t.Errorf("the %s leaves %v after %d flights; want %v", name, got, flights, want)
		}
	}
}

// Its gliders are lifted out one by one, so the cells that stay in the arena repeat.
func TestAGunDoesNotSettleInTheArena(t *testing.T) {
	w := Must(world.New(Must(input.Open("simkin-gun", input.Options{}))(t).Source, world.Options{}))(t)
	defer w.Close()
	cells := naive.Of(w.Cells())
	for generation := 0; generation < 120; generation += 20 {
		if got, flights := inArena(t, cells); got != nil || flights < 10 {
			t.Errorf("from generation %d it leaves %v after %d flights", generation, got, flights)
		}
		cells = cells.Step(naive.Life(), naive.Grid{}, generation, 20)
	}
}

func TestALongPeriodIsNoExplosion(t *testing.T) {
	s := searchOf(t, "B4678/S35678", "D8_4")
	s.Seed = "a"
	if !agreeWithIdentify(t, workerOf(t, s), 17) {
		t.Error("it does not settle")
	}
}

func TestAReplicatorIsGrowth(t *testing.T) {
	if got, _ := objectsOf(t, workerOf(t, Search{Rule: rule.MustParse("HighLife"), Seed: "s1_"}), 289); len(got) != 1 || got["zz_REPLICATOR"] != 1 {
		t.Errorf("it left %v", got)
	}
}

func TestOscillatorsThatShareGroundAtDifferentTimesAreTwo(t *testing.T) {
	if got, _ := objectsOf(t, workerOf(t, Search{Rule: rule.MustParse("B3/S2-i34q"), Seed: "a"}), 9107); got["xp160_3v"] != 2 {
		t.Errorf("it left %v", got)
	}
}

func TestHugeMazeIsOneObject(t *testing.T) {
	s := searchOf(t, "B3-jqy/S1e234eq5j", "C1")
	if got, _ := objectsOf(t, workerOf(t, s), 1); got["ov_p840"] != 1 {
		t.Errorf("it left %v", got)
	}
}

// In this soup, the sights of two gliders that fly side by side have hashes that begin alike.
func TestShipsAreLiftedThoughTheirSightsCollide(t *testing.T) {
	s := searchOf(t, "Life", "D8_1")
	s.Seed = "x_"
	c := workerOf(t, s)
	if counts, _ := objectsOf(t, c, 4661); counts["xq4_153"] != 8 || c.overflowed {
		t.Errorf("%v, and the arena has overflowed: %t", counts, c.overflowed)
	}
}
