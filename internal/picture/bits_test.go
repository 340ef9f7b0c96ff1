package picture

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/sys/mem"
	. "github.com/life/life/internal/testkit"
)

func TestBitsShowWhatShadesShow(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	soup, origin := field.Soup{Rect: field.Centred(150, 20), Density: 0.4}, new(big.Int)
	cells := Must(quad.Make(1, mem.HeapBudget(1<<30), func(s *quad.Store) (*quad.Tree, error) {
		return s.Build(origin, origin, soup.Spans(soup.Rect))
	}))(t)
	for range 200 {
		painter := Painter{Theme: Must(ThemeNamed("night"))(t)}
		painter.Theme.gaps = random.IntN(2) == 0
		corner := func() *big.Rat { return big.NewRat(random.Int64N(100)-90, 7) }
		step := big.NewRat(3, 3+random.Int64N(4)*random.Int64N(12))
		v := View{corner(), corner(), step, 1 + random.IntN(300), 1 + random.IntN(40)}
		got := Gather(nil, Shades(painter.Bits(cells, v), v.Width, 0, 255), 0)
		if want := Gather(nil, painter.Rows(cells, v), 0); !slices.Equal(got, want) || len(got) != v.Width*v.Height {
			t.Fatalf("the two differ in %v", v)
		}
	}
}
