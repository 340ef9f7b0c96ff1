package quad

import (
	"context"
	"errors"
	"maps"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/life/life/cells"
	"github.com/life/life/fault"
	"github.com/life/life/internal/engine/enginetest"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/naive"
	. "github.com/life/life/internal/testkit"
)

func treeOf(t *testing.T, planes int, c naive.Cells) *Tree {
	tree := newTree(t, planes, enginetest.Ample)
	write(t, tree, field.Set, c)
	return tree
}

func storeOf(t *testing.T, planes int) *Store { return newTree(t, planes, enginetest.Ample).Store }

func someRect(random *rand.Rand, within int64) field.Rect {
	return field.Rect{X: random.Int64N(2*within) - within - 20, Y: random.Int64N(2*within) - within - 20, W: 1 + random.Int64N(70), H: 1 + random.Int64N(70)}
}

func TestMotionsTakeEachCellWhereTheySay(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	distances := []*big.Int{new(big.Int), big.NewInt(1), big.NewInt(-1), big.NewInt(32), big.NewInt(-64), big.NewInt(1001), field.Pow2(64), field.Plus(field.Pow2(200), -7), new(big.Int).Neg(field.Pow2(63))}
	for orientation, to := range [8][4]int64{ // the new x and y, as multiples of the old
		0: {1, 0, 0, 1}, Turn90: {0, -1, 1, 0}, Turn180: {-1, 0, 0, -1}, Turn270: {0, 1, -1, 0},
		FlipX: {-1, 0, 0, 1}, FlipY: {1, 0, 0, -1}, FlipDiagonal: {0, 1, 1, 0}, FlipDiagonal | Turn180: {0, -1, -1, 0},
	} {
		for i, dx := range distances {
			planes, dy := 1+i%3, distances[random.IntN(len(distances))]
			start, want := naive.Soup(random, someRect(random, 100), 1<<planes).With(naive.Glider()), naive.Cells{}
			for c, state := range start {
				want[naive.Cell{X: to[0]*c.X + to[1]*c.Y, Y: to[2]*c.X + to[3]*c.Y}] = state
			}
			motion := Motion{Orientation(orientation), dx, dy}
			want.CheckAt(t, Must(storeOf(t, planes+i%2).Moved(t.Context(), treeOf(t, planes, start), motion))(t), dx, dy)
		}
	}
}

func TestCropKeepsABox(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	start := naive.Soup(random, field.Rect{X: -64, Y: -63, W: 128, H: 128}, 3)
	tree := treeOf(t, 2, start)
	boxes := []field.Rect{{}, field.Centred(1000, 1000), {X: -64, Y: -63, W: 128, H: 128}, {X: 64, W: 9, H: 9}, {Y: -70, W: 9, H: 7}}
	for range 40 {
		boxes = append(boxes, someRect(random, 80))
	}
	for _, box := range boxes {
		want := maps.Clone(start)
		maps.DeleteFunc(want, func(c naive.Cell, _ uint8) bool { return !box.Holds(c.X, c.Y) })
		want.Check(t, Must(storeOf(t, 2).Cropped(t.Context(), tree, box.Box()))(t))
	}
}

func TestMixesChooseEachCell(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	for i := range 48 {
		way, planes := Mix(i%4), 1+i%3
		first, other := naive.Soup(random, someRect(random, 20), 1<<planes), naive.Soup(random, someRect(random, 20), 2+i%2*(1<<planes-2))
		far := []naive.Cells{first, other}[random.IntN(2)]
		far[naive.Cell{X: random.Int64N(2000) - 1000, Y: random.Int64N(2000) - 1000}] = 1
		want := naive.Cells{}
		for c := range first.With(other) {
			switch a, b := first[c], other[c]; {
			case b == 0 && way != And, a != 0 && b != 0 && way == And:
				want[c] = a
			case b != 0 && (way == Or || way == Xor && a != b):
				want[c] = b
			}
		}
		want.Check(t, Must(storeOf(t, planes).Mixed(t.Context(), way, treeOf(t, planes, first), treeOf(t, 1+i%2*(planes-1), other)))(t))
	}
}

func TestEqualLooksAtCellsAlone(t *testing.T) {
	soup := naive.Square(90)
	tree, padded := treeOf(t, 1, soup), treeOf(t, 3, soup)
	padded.Expand()
	if !tree.Equal(padded) || !padded.Equal(tree) || !newTree(t, 1, 1<<20).Equal(newTree(t, 2, 1<<20)) {
		t.Error("equal trees differ")
	}
	for _, other := range []naive.Cells{{}, soup.Moved(32, 0), soup.With(naive.Cells{{X: 3}: 2}), soup.With(naive.Cells{{X: 60}: 1}), soup.With(naive.Cells{{X: 600}: 1})} {
		if other := treeOf(t, 2, other); tree.Equal(other) || other.Equal(tree) {
			t.Errorf("the %v cells in %v equal the soup", other.Population(), other.Bounds())
		}
	}
}

func TestOperationsDoNotExpandATree(t *testing.T) {
	ctx, start, far := t.Context(), carpet(t, 200), field.Plus(field.Pow2(150), 12345)
	small := func() *Store { return newTree(t, 1, 8<<20).Store }
	there := Must(small().Moved(ctx, start, Motion{Turn90, far, big.NewInt(-7)}))(t)
	back := Must(small().Moved(ctx, there, Motion{Turn270, big.NewInt(7), far}))(t)
	if there.Population().Cmp(start.Population()) != 0 || there.Equal(start) || !back.Equal(start) {
		t.Errorf("%v became %v, and then %v", start.Bounds(), there.Bounds(), back.Bounds())
	}
	part := Must(small().Cropped(ctx, start, cells.Box{X: new(big.Int).Neg(far), Y: new(big.Int).Neg(field.Pow2(300)), Width: field.Pow2(190), Height: field.Pow2(301)}))(t)
	rest := Must(small().Mixed(ctx, Minus, start, part))(t)
	if part.Root == Empty || new(big.Int).Add(part.Population(), rest.Population()).Cmp(start.Population()) != 0 || !Must(small().Mixed(ctx, Xor, rest, part))(t).Equal(start) {
		t.Errorf("%v and %v cells are not the parts of %v", part.Population(), rest.Population(), start.Population())
	}
}

// fading is a context that ends when it has been asked once.
type fading struct {
	context.Context
	asked bool
}

func (f *fading) Err() error {
	if f.asked {
		return context.Canceled
	}
	f.asked = true
	return nil
}

func TestOperationsStopWhenTheyMust(t *testing.T) {
	start, motion := carpet(t, 2000), Motion{Orientation: Turn90}
	if _, err := storeOf(t, 1).Moved(&fading{Context: t.Context()}, start, motion); !errors.Is(err, context.Canceled) {
		t.Errorf("after a cancellation: %v", err)
	}
	if _, err := newTree(t, 1, 100<<10).Moved(t.Context(), start, motion); !errors.Is(err, fault.ErrMemory) {
		t.Errorf("in too little memory: %v", err)
	}
	if _, err := storeOf(t, 1).Moved(t.Context(), start, Motion{DX: field.Pow2(MaxLevel)}); err == nil {
		t.Error("a tree grew past the highest level")
	}
}
