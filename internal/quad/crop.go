package quad

import (
	"context"
	"math/big"

	"github.com/life/life/cells"
	"github.com/life/life/internal/field"
)

// Cropped returns the cells of a tree, of any store, that lie in a box.
func (s *Store) Cropped(ctx context.Context, t *Tree, box cells.Box) (*Tree, error) {
	return operate(ctx, s, func(o *operation[crossed], cropped *Tree) {
		if box.Empty() {
			return
		}
		c, root := cropper{operation: o, from: t.Store}, crossed{id: t.Root}
		top := field.Plus(box.Y, -1)
		lastOf := func(first, length *big.Int) *big.Int { return field.Plus(new(big.Int).Add(first, length), -1) }
		for edge, line := range [4]*big.Int{box.X, top, lastOf(box.X, box.Width), lastOf(top, box.Height)} {
			c.edges[edge], root.by[edge] = t.fromCorner(line)
			if !root.by[edge] && (line.Sign() < 0) == isLast(edge) {
				return
			}
		}
		cropped.Root, cropped.Level = c.crop(root, t.Level), t.Level
	})
}

// A crossed square has some of a box's edges running through it: its first column and row, and its last.
type crossed struct {
	id ID
	by [4]bool
}

func isLast(edge int) bool { return edge >= 2 }

type cropper struct {
	*operation[crossed]
	from  *Store
	edges [4]*big.Int // from the root's corner, so that their bits lead down the tree
}

func (c *cropper) crop(square crossed, level int) ID {
	if id, ok := c.known[square]; ok || square.id == Empty {
		return id
	}
	if level == LeafLevel {
		return c.remember(square, c.cropLeaf(square))
	}
	quarters := c.from.Node(square.id).All()
	for i, id := range quarters {
		quarter := crossed{id: id}
		for edge, crosses := range square.by {
			if !crosses {
				continue
			}
			side, edgeSide := uint(i>>(edge%2)&1), c.edges[edge].Bit(level-1)
			quarter.by[edge] = side == edgeSide
			if side != edgeSide && (side > edgeSide) == isLast(edge) {
				quarter.id = Empty
			}
		}
		quarters[i] = c.crop(quarter, level-1)
	}
	return c.remember(square, c.Join(KidsOf(quarters)))
}

func (c *cropper) cropLeaf(square crossed) ID {
	lines := [4]int{0, 0, LeafSide - 1, LeafSide - 1}
	for edge, crosses := range square.by {
		if crosses {
			lines[edge] = intoLeaf(c.edges[edge])
		}
	}
	columns := ^uint32(0) << lines[0] & (^uint32(0) >> (LeafSide - 1 - lines[2]))
	clear(c.leaf)
	for p := range c.leaf {
		for y := lines[1]; y <= lines[3]; y++ {
			c.leaf[p][y] = c.from.plane(square.id, p)[y] & columns
		}
	}
	return c.Intern(c.leaf)
}

// Solid returns a box full of cells in state 1.
func (s *Store) Solid(box cells.Box) (_ *Tree, err error) {
	defer Catch(&err)
	leaf := make(Leaf, s.planes)
	for y := range leaf[0] {
		leaf[0][y] = ^uint32(0)
	}
	whole := &Tree{s, s.Intern(leaf), LeafLevel}
	for reach := max(box.X.BitLen(), box.Y.BitLen(), box.Width.BitLen(), box.Height.BitLen(), LeafLevel); whole.Level < reach+3; whole.Level++ {
		whole.Root = s.Join(KidsOf([4]ID{whole.Root, whole.Root, whole.Root, whole.Root}))
	}
	return s.Cropped(context.Background(), whole, box)
}
