package dense

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/mem"
	"github.com/life/life/internal/naive"
	"github.com/life/life/rule"
)

func soupBoard(t testing.TB, set *kernel.Set, r rule.Rule, threads int) *Board {
	b, err := New(Whole(r.Grid()), kernel.Literal(set, r), threads, mem.NewBudget(1<<30))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(b.Close)
	b.Sow(field.Soup{Rect: b.Owned, Density: 0.37, Seed: 1})
	return b
}

func TestAwkwardSizes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, set := range kernel.Sets() {
		for _, size := range [][2]int64{{1, 1}, {1, 9}, {2, 70}, {63, 5}, {64, 17}, {65, 3}, {256, 9}, {511, 4}, {512, 5}, {1030, 2}} {
			for _, grid := range []rule.Grid{rule.Torus(size[0], size[1]), rule.Box(size[0], size[1])} {
				r, n := naive.Rule(random).On(grid), 1+random.IntN(12)
				t.Run(fmt.Sprint(set.Name, r), func(t *testing.T) {
					b := soupBoard(t, set, r, 1)
					want := naive.Of(b).Step(r, 0, n)
					b.Step(int64(n))
					want.Check(t, b)
				})
			}
		}
	}
}

// Boards that are large enough for deep passes and for threads are too slow for the oracle. They are held against
// the plainest way through this package, which the test above holds against the oracle.
func TestDeepPassesAndThreadsChangeNothing(t *testing.T) {
	portable := kernel.Sets()[len(kernel.Sets())-1]
	for _, spelling := range []string{"B3/S23:T2051,1031", "B3/S23:P1024,2200", "B03/S23:P4100,300", "B36/S23:T20011,90", "B3/S23:K1500*,900"} {
		r := rule.MustParse(spelling)
		plain := soupBoard(t, portable, r, 1)
		for range 70 {
			plain.Step(1)
		}
		for _, set := range kernel.Sets() {
			for _, threads := range []int{1, 3} {
				b := soupBoard(t, set, r, threads)
				if b.Step(70); b.Checksum() != plain.Checksum() {
					t.Errorf("%v differs with %s on %d threads", r, set.Name, threads)
				}
			}
		}
	}
}

func BenchmarkBoard(b *testing.B) {
	for _, set := range kernel.Sets() {
		for _, spelling := range []string{
			"B3/S23:T256", "B3/S23:T4096", "B3/S23:T4099,4093", "B3/S23:P4096", "B3/S23:T32768", "B36/S125:T4096", "B2-a/S12:T2048",
		} {
			for _, threads := range []int{1, 2} {
				b.Run(fmt.Sprintf("%s/%s/threads=%d", set.Name, spelling, threads), func(b *testing.B) {
					board := soupBoard(b, set, rule.MustParse(spelling), threads)
					n := max(int64(board.depth), 1<<32/(board.Owned.W*board.Owned.H))
					for b.Loop() {
						board.Step(n)
					}
					b.ReportMetric(float64(n*board.Owned.W*board.Owned.H)*float64(b.N)/b.Elapsed().Seconds()/1e9, "Gcells/s")
				})
			}
		}
	}
}
