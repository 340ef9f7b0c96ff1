package quad

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/life/life/internal/engine/enginetest"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/naive"
	. "github.com/life/life/internal/testkit"
)

func TestPinsSurviveCollections(t *testing.T) {
	for name, collect := range map[string]func(*Store){
		"bare": func(s *Store) { s.Collect(nil, 0) }, "with a cache": func(s *Store) { s.Collect(nil, s.Bytes()/2) }, "shed": (*Store).Shed,
	} {
		t.Run(name, func(t *testing.T) {
			random, tree, want := rand.New(rand.NewPCG(5, 6)), newTree(t, 2, enginetest.Ample), naive.Cells{}
			pins := map[*Tree]naive.Cells{}
			for i := range 12 {
				edit := naive.Soup(random, field.Rect{X: random.Int64N(300), Y: -random.Int64N(300), W: 40, H: 40}, 4)
				write(t, tree, field.Op(i%3/2), edit)
				want = want.Written(field.Op(i%3/2), edit)
				if i%4 == 1 {
					pins[tree.Pin()] = want
				}
			}
			before := tree.Bytes()
			collect(tree.Store)
			if tree.Bytes() >= before {
				t.Errorf("it went from %d bytes to %d", before, tree.Bytes())
			}
			want.Check(t, tree)
			for pin, cells := range pins {
				cells.Check(t, pin)
				again := Must(tree.Build(new(big.Int), new(big.Int), cells.Spans))(t)
				pin.Shrink()
				if again.Root != pin.Root {
					t.Error("equal squares have two IDs")
				}
				pin.Close()
			}
		})
	}
}

func TestBudgetReclaimsGarbage(t *testing.T) {
	tree := newTree(t, 1, 1<<20)
	write(t, tree, field.Set, naive.Square(500))
	write(t, tree, field.Clear, naive.Square(500))
	write(t, tree, field.Set, naive.Glider())
	if budget := tree.Budget(); !budget.Reclaim() || budget.Limit()-budget.Left() > 8<<10 {
		t.Errorf("a glider holds %d bytes", budget.Limit()-budget.Left())
	}
	naive.Glider().Check(t, tree)
}

func TestCollectionKeepsResultsOrForgetsThem(t *testing.T) {
	for _, inHand := range []bool{true, false} {
		tree := newTree(t, 1, enginetest.Ample)
		tag, _ := tree.Aim(Aim{Rule: "a", Step: big.NewInt(3)})
		tree.Intern(Leaf{{7}}) // garbage, so that the others move
		full, partial := tree.Intern(Leaf{{1}}), tree.Intern(Leaf{{2}})
		write(t, tree, field.Set, naive.Glider())
		square := []ID{tree.Root}
		tree.Remember(square, []ID{full}, 0)
		tree.Remember(square, []ID{partial}, tag)
		full, partial = Unknown, Unknown
		if inHand {
			tree.Collect(square, 0)
			full, partial = tree.Intern(Leaf{{1}}), tree.Intern(Leaf{{2}})
		} else {
			tree.Collect(nil, 0)
		}
		if got, want := [2]ID{tree.Result(tree.Root, 0), tree.Result(tree.Root, tag)}, [2]ID{full, partial}; got != want {
			t.Errorf("in hand %v: the results are %x, want %x", inHand, got, want)
		}
	}
}
