package quad

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/life/life/fault"
	"github.com/life/life/internal/engine/enginetest"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/naive"
	. "github.com/life/life/internal/testkit"
)

func newTree(t *testing.T, planes int, bytes int64) *Tree {
	tree := Must(NewStore(planes, enginetest.Budget(t, bytes)))(t).NewTree().Pin()
	t.Cleanup(tree.Close)
	return tree
}

func write(t *testing.T, tree *Tree, op field.Op, c naive.Cells) {
	t.Helper()
	NoError(t, tree.Write(op, new(big.Int), new(big.Int), c.Spans))
}

func TestBuildKeepsEveryPlaneAtAnyDistance(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	places := []*big.Int{new(big.Int), big.NewInt(-33), big.NewInt(1 << 61), big.NewInt(-1<<61 - 1), big.NewInt(1 << 62), field.Pow2(63), new(big.Int).Neg(field.Pow2(300))}
	for planes := 1; planes <= 3; planes++ {
		for _, area := range []field.Rect{{W: 3, H: 3}, field.Centred(90, 40), {X: 60, Y: -300, W: 6, H: 2 * smallStrips * LeafSide}} {
			want, store := naive.Soup(random, area, 1<<planes), newTree(t, planes, enginetest.Ample).Store
			want.Check(t, Must(store.Build(new(big.Int), new(big.Int), want.Spans))(t))
			for _, x := range places {
				y := places[random.IntN(len(places))]
				want.CheckAt(t, Must(store.Build(x, y, want.Spans))(t), x, y)
			}
		}
	}
}

func TestRunsAreTheirCells(t *testing.T) {
	runs := []field.Span{
		{X: -5000, Y: -1, Run: 2*longRun + 7}, {X: -3, Run: longRun - 1}, {X: longRun, Run: longRun}, {X: 31, Y: 1, Run: 1}, {X: 64, Y: 40, Run: longRun},
		{X: -70, Y: -1, Run: longRun + 1, Plane: 1}, {X: 9, Run: 65, Plane: 1},
	}
	want := naive.Cells{}
	for _, run := range runs {
		for i := range run.Run {
			want[naive.Cell{X: run.X + i, Y: run.Y}] |= 1 << run.Plane
		}
	}
	want.Check(t, Must(newTree(t, 2, enginetest.Ample).Build(new(big.Int), new(big.Int), slices.Values(runs)))(t))
}

func TestRunCostsNothingByItsLength(t *testing.T) {
	tree, far := newTree(t, 1, 1<<20), field.Pow2(100)
	NoError(t, tree.Write(field.Set, far, far, slices.Values([]field.Span{{X: -7, Y: 3, Run: 1e18}})))
	if want := fmt.Sprintf("%v,%v,%dx1", field.Plus(far, -7), field.Plus(far, 3), int64(1e18)); tree.Bounds().String() != want || tree.Population().Int64() != 1e18 {
		t.Errorf("got %v cells in %v, want 10^18 in %s", tree.Population(), tree.Bounds(), want)
	}
}

func TestWritesSetAndClear(t *testing.T) {
	random, tree, want := rand.New(rand.NewPCG(3, 4)), newTree(t, 2, enginetest.Ample), naive.Cells{}
	for i := range 30 {
		op, edit := field.Op(i%3/2), naive.Soup(random, field.Rect{X: random.Int64N(100) - 70, Y: random.Int64N(100) - 70, W: 40, H: 35}, 4)
		write(t, tree, op, edit)
		want = want.Written(op, edit)
		want.Check(t, tree)
	}
	write(t, tree, field.Clear, want)
	if tree.Root != Empty {
		t.Error("a tree with no live cell is not Empty")
	}
}

func TestWriteThatLacksMemoryChangesNothing(t *testing.T) {
	tree := newTree(t, 1, 16<<10)
	write(t, tree, field.Set, naive.Glider())
	if err := tree.Write(field.Set, new(big.Int), new(big.Int), naive.Square(400).Spans); !errors.Is(err, fault.ErrMemory) {
		t.Fatalf("got %v", err)
	}
	naive.Glider().Check(t, tree)
}

// carpet returns a tree that has a glider in three of the four quarters of each square above the leaves.
func carpet(t *testing.T, level int) *Tree {
	tree := newTree(t, 1, enginetest.Ample)
	id := tree.Intern(Leaf{{0b010, 0b100, 0b111}})
	for range level - LeafLevel {
		id = tree.Join(KidsOf([4]ID{id, id, id, Empty}))
	}
	tree.Root, tree.Level = id, level
	return tree
}

func TestPopulationOfDeepTrees(t *testing.T) {
	for _, level := range []int{6, 31, 32, 33, 64, 1000} {
		want := new(big.Int).Exp(big.NewInt(3), big.NewInt(int64(level-LeafLevel)), nil)
		if got := carpet(t, level).Population(); got.Cmp(want.Mul(want, big.NewInt(5))) != 0 {
			t.Errorf("level %d has %v cells, want %v", level, got, want)
		}
	}
}

func TestCountOfADeepTree(t *testing.T) {
	const level = 80
	edges, corner := []int64{0, 4, 8}, big.NewInt(-4)
	mesh := field.Mesh{Unit: level - 3, X: corner, Y: corner, Cols: edges, Rows: edges, Bins: make([]float32, 4)}
	carpet(t, level).Count(&mesh)
	quarter := 5 * math.Pow(3, level-1-LeafLevel) / math.Pow(4, level-3)
	for i, want := range []float64{quarter, quarter, quarter, 0} {
		if got := float64(mesh.Bins[i]); math.Abs(got-want) > want/1000 {
			t.Errorf("bin %d holds %g blocks, want %g", i, got, want)
		}
	}
}
