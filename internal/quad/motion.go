package quad

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"math/bits"
	"slices"

	"github.com/life/life/internal/field"
)

// An Orientation is one of the eight ways to turn and flip the plane about the cell (0, 0). The flips among its bits
// apply in the order in which they are listed.
type Orientation uint8

// The orientations that have names. Turns are clockwise, as y grows downwards.
const (
	FlipDiagonal Orientation = 1 << iota // to (y, x)
	FlipX                                // to (−x, y)
	FlipY                                // to (x, −y)

	Turn90  = FlipDiagonal | FlipX
	Turn180 = FlipX | FlipY
	Turn270 = FlipDiagonal | FlipY

	// Orientations is how many there are. The first, 0, changes nothing.
	Orientations Orientation = 8
)

// Turn returns the orientation of a clockwise turn, by any multiple of 90 degrees.
func Turn(degrees int) (Orientation, error) {
	if degrees%90 != 0 {
		return 0, fmt.Errorf("%d degrees is not a multiple of 90", degrees)
	}
	return [...]Orientation{0, Turn90, Turn180, Turn270}[degrees/90&3], nil
}

// Apply returns where a cell goes.
func (o Orientation) Apply(x, y int) (int, int) { return Orient(o, x, y) }

// Orient is [Orientation.Apply] for either size of coordinate.
func Orient[N int | int64](o Orientation, x, y N) (N, N) {
	return orient(o, x, y, func(at N) N { return -at })
}

// orient is [Orientation.Apply] for a flip that takes a coordinate to its mirror image.
func orient[N any](o Orientation, x, y N, mirror func(N) N) (N, N) {
	if o&FlipDiagonal != 0 {
		x, y = y, x
	}
	if o&FlipX != 0 {
		x = mirror(x)
	}
	if o&FlipY != 0 {
		y = mirror(y)
	}
	return x, y
}

// inverse returns the orientation that undoes o.
func (o Orientation) inverse() Orientation {
	if o == Turn90 || o == Turn270 {
		return o ^ Turn180
	}
	return o
}

// A Motion orients the plane and then moves it. A distance that is nil is 0.
type Motion struct {
	Orientation
	DX, DY *big.Int
}

// Take returns where the motion takes the cell (x, y).
func (m Motion) Take(x, y *big.Int) (toX, toY *big.Int) {
	x, y = orient(m.Orientation, x, y, func(at *big.Int) *big.Int { return new(big.Int).Neg(at) })
	return new(big.Int).Add(x, cmp.Or(m.DX, new(big.Int))), new(big.Int).Add(y, cmp.Or(m.DY, new(big.Int)))
}

// Moved returns a tree of any store after a motion. The zero Motion copies it.
//
// A square is easily oriented about its own centre, which is not a cell. So the tree is first shifted by whatever makes
// that come out right. Each shifted square is cut from a block of four, and each of its quarters from four of theirs.
func (s *Store) Moved(ctx context.Context, t *Tree, m Motion) (*Tree, error) {
	mirror := func(at *big.Int) *big.Int { return new(big.Int).Not(at) }
	// The cell (0, 0), which is (0, −1) here, must land on (DX, DY).
	x, y := m.Take(new(big.Int), new(big.Int))
	y = field.Plus(y, -1)
	x, y = orient(m.inverse(), x, y, mirror)
	half := field.Pow2(t.Level - 1)
	left, top := new(big.Int).Sub(x, half), new(big.Int).Sub(field.Plus(y, 1), half) // of the shifted root

	return operate(ctx, s, func(o *operation[Kids], moved *Tree) {
		o.expect(t.Store)
		// The root comes to lie across up to four squares of its own size, whose corners are this far into their blocks.
		mover := mover{o, t.Store, m.Orientation, new(big.Int).Neg(left), new(big.Int).Neg(top)}
		mover.x.Mod(mover.x, field.Pow2(t.Level))
		mover.y.Mod(mover.y, field.Pow2(t.Level))
		for i := range 4 {
			var block [4]ID
			block[i] = t.Root
			if square := mover.cut(block, t.Level); square != Empty {
				corner := func(root, into *big.Int, side int) *big.Int {
					at := new(big.Int).Lsh(big.NewInt(int64(-side)), uint(t.Level))
					return at.Add(at, root).Add(at, into)
				}
				x, y := orient(m.Orientation, corner(left, mover.x, i%2), corner(top, mover.y, i/2), mirror)
				moved.replace(x, y, t.Level, square)
			}
		}
	})
}

type mover struct {
	*operation[Kids]
	from        *Store
	orientation Orientation
	x, y        *big.Int // modulo the side of a square: how far it lies into its block
}

// cut returns the oriented square that lies in a block of four of its own level.
func (m *mover) cut(block [4]ID, level int) ID {
	aligned := func(into *big.Int) bool { return into.Sign() == 0 || int(into.TrailingZeroBits()) >= level }
	if aligned(m.x) { // what plays no part must not make one question into many
		block[1], block[3] = Empty, Empty
	}
	if aligned(m.y) {
		block[2], block[3] = Empty, Empty
	}
	if block == [4]ID{} {
		return Empty
	}
	if id, ok := m.known[KidsOf(block)]; ok {
		return id
	}
	if level == LeafLevel {
		return m.remember(KidsOf(block), m.cutLeaf(block))
	}
	var grid [4][4]ID
	for i, id := range block {
		for j, kid := range m.from.Node(id).All() {
			grid[i/2*2+j/2][i%2*2+j%2] = kid
		}
	}
	var quarters [4]ID
	for i := range quarters {
		x, y := int(m.x.Bit(level-1))+i%2, int(m.y.Bit(level-1))+i/2
		toX, toY := orient(m.orientation, i%2, i/2, func(side int) int { return 1 - side })
		quarters[2*toY+toX] = m.cut([4]ID{grid[y][x], grid[y][x+1], grid[y+1][x], grid[y+1][x+1]}, level-1)
	}
	return m.remember(KidsOf(block), m.Join(KidsOf(quarters)))
}

func (m *mover) cutLeaf(block [4]ID) ID {
	x, y := intoLeaf(m.x), intoLeaf(m.y)
	for p := range m.leaf {
		plane := &m.leaf[p]
		west, east := m.from.plane(block[0], p), m.from.plane(block[1], p)
		for row := range plane {
			if y+row == LeafSide {
				west, east = m.from.plane(block[2], p), m.from.plane(block[3], p)
			}
			at := (y + row) % LeafSide
			plane[row] = west[at]>>x | east[at]<<(LeafSide-x)
		}
		plane.orient(m.orientation)
	}
	return m.Intern(m.leaf)
}

// intoLeaf returns a coordinate, which is not negative, modulo the side of a leaf.
func intoLeaf(at *big.Int) int {
	if at.Sign() == 0 {
		return 0
	}
	return int(at.Bits()[0] % LeafSide)
}

// orient turns and flips a plane about its centre.
func (p *Plane) orient(o Orientation) {
	if o&FlipDiagonal != 0 { // exchange the two quarters off the diagonal, then those of each quarter, and so on
		for side, west := LeafSide/2, uint32(0xffff); side > 0; side, west = side/2, west^west<<(side/2) {
			for y := 0; y < LeafSide; y = (y + side + 1) &^ side {
				differ := (p[y]>>side ^ p[y+side]) & west
				p[y], p[y+side] = p[y]^differ<<side, p[y+side]^differ
			}
		}
	}
	if o&FlipX != 0 {
		for y, row := range p {
			p[y] = bits.Reverse32(row)
		}
	}
	if o&FlipY != 0 {
		slices.Reverse(p[:])
	}
}
