package quad

import (
	"math/big"
	"testing"

	"github.com/life/life/internal/engine/enginetest"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/naive"
)

func TestAimForgetsWhatDoesNotServeIt(t *testing.T) {
	for _, c := range []struct {
		aim           Aim
		full, partial bool // whether it is kept
	}{
		{Aim{Rule: "a", Step: big.NewInt(3)}, true, true},
		{Aim{Rule: "a", Step: big.NewInt(5)}, true, false},
		{Aim{Rule: "a", Step: big.NewInt(3), Odd: true}, true, false},
		{Aim{Rule: "b", Step: big.NewInt(3)}, false, false},
	} {
		tree := newTree(t, 1, enginetest.Ample)
		write(t, tree, field.Set, naive.Glider())
		tag, _ := tree.Aim(Aim{Rule: "a", Step: big.NewInt(3)})
		for _, each := range []uint32{0, tag} {
			tree.Remember([]ID{tree.Root}, []ID{tree.Intern(Leaf{{1}})}, each)
		}
		tag, same := tree.Aim(c.aim)
		full, partial := tree.Result(tree.Root, 0) != Unknown, tree.Result(tree.Root, tag) != Unknown
		if full != c.full || partial != c.partial || same != c.partial || tree.Result(Empty, 0) != Empty {
			t.Errorf("%+v: kept the full result %v, the partial one %v; the same aim %v", c.aim, full, partial, same)
		}
	}
}
