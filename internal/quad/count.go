package quad

import (
	"math"
	"math/bits"

	"github.com/life/life/internal/field"
)

// A counter counts a tree into a mesh. It stops at squares that lie within one bin, so its cost is by the bin and not
// by the cell.
//
// The tree's squares lie one row lower than the mesh's blocks. So the last row of a square belongs to the block below,
// and is counted apart from the rest.
type counter struct {
	*Store
	mesh   *field.Mesh
	extent field.Rect
	splits map[ID]split
	room   Plane
}

// A split is the share of a square's cells that are alive in its last row, and in the others.
type split struct{ body, lastRow float32 }

// Count implements [field.Field].
func (t *Tree) Count(m *field.Mesh) {
	c := &counter{Store: t.Store, mesh: m, extent: m.Extent(), splits: map[ID]split{}}
	above := min(int64(m.Unit), 1) // the last rows of the blocks above the mesh are in it
	strips, level := t.cover(field.Window{X: m.X, Y: field.Plus(m.Y, -1), W: c.extent.W, H: c.extent.H + above}, int(m.Unit))
	for _, s := range strips {
		for _, square := range s.squares {
			y := s.y - above
			if isLower := field.Plus(m.Y, y).Sign() >= 0; level < int(m.Unit) && isLower { // it ends inside its block
				c.add(square.x, y, c.density(square.id), level)
			} else {
				c.count(square.id, level, square.x, y)
			}
		}
	}
}

// add counts a share of a square's cells into the bin of a block, if there is one.
func (c *counter) add(x, y int64, share float32, level int) {
	if m := c.mesh; share > 0 && c.extent.Holds(x, y) {
		m.Bins[field.Bin(m.Rows, y)*m.Width()+field.Bin(m.Cols, x)] += field.Share(float64(share), int(m.Unit)-level)
	}
}

// count takes a square whose top-left block is (x, y).
func (c *counter) count(id ID, level int, x, y int64) {
	m := c.mesh
	size := int64(1) << max(level-int(m.Unit), 0)
	last := y + size - 1 + min(int64(m.Unit), 1) // the block of its last row
	if id == Empty || x >= c.extent.W || y >= c.extent.H || x+size <= 0 || last < 0 {
		return
	}
	col, row := field.Bin(m.Cols, x), field.Bin(m.Rows, y)
	inColumn := x >= 0 && x+size <= m.Cols[col+1]
	switch {
	case inColumn && y >= 0 && last < m.Rows[row+1]:
		if share := c.density(id); share > 0 {
			m.Bins[row*m.Width()+col] += field.Share(float64(share), int(m.Unit)-level)
		}
	case inColumn && (y+size == 0 || y >= 0 && y+size == m.Rows[row+1]):
		parts := c.split(id)
		c.add(x, y, parts.body, level)
		c.add(x, last, parts.lastRow, level)
	case level == LeafLevel:
		plane := c.Leaf(id).Layer(m.Layer, &c.room)
		for at := max(y, 0); at < min(y+size, c.extent.H); at++ {
			if at == m.Rows[row+1] {
				row++
			}
			if word := uint64(plane[at-y]); word != 0 {
				field.AddWord(m.Bins[row*m.Width():][:m.Width()], m.Cols, col, x, word, 1)
			}
		}
	default:
		for i, kid := range c.Node(id).All() {
			c.count(kid, level-1, x+int64(i%2)*size/2, y+int64(i/2)*size/2)
		}
	}
}

// quarterOf returns the share of a square from the sum of those of its quarters: roughly, but 0 only if that is.
func quarterOf(sum float32) float32 {
	if sum == 0 {
		return 0
	}
	return field.Share(float64(sum), 1)
}

func (c *counter) split(id ID) split {
	if id == Empty || id&leafFlag != 0 {
		plane := c.Leaf(id).Layer(c.mesh.Layer, &c.room)
		last := bits.OnesCount32(plane[LeafSide-1])
		return split{float32(int(plane.population())-last) / (LeafSide * LeafSide), float32(last) / (LeafSide * LeafSide)}
	}
	parts, ok := c.splits[id]
	if !ok {
		kids := c.Node(id).All()
		west, east := c.split(kids[2]), c.split(kids[3])
		parts = split{quarterOf(c.density(kids[0]) + c.density(kids[1]) + west.body + east.body), quarterOf(west.lastRow + east.lastRow)}
		if len(c.splits) == maxSplits {
			clear(c.splits)
		}
		c.splits[id] = parts
	}
	return parts
}

// maxSplits bounds the memory of a count.
const maxSplits = 1 << 18

// density returns the share of a square's cells that are alive.
func (c *counter) density(id ID) float32 {
	if id&leafFlag != 0 || id == Empty {
		return float32(c.Leaf(id).Layer(c.mesh.Layer, &c.room).population()) / (LeafSide * LeafSide)
	}
	n := c.Node(id)
	if c.mesh.Layer != field.Live { // a node remembers no other layer
		parts := c.split(id)
		return parts.body + parts.lastRow
	}
	if n.note <= 1 {
		var sum float32
		for _, kid := range n.All() {
			sum += c.density(kid)
		}
		n.note |= math.Float32bits(quarterOf(sum)) &^ 1
	}
	return math.Float32frombits(n.note &^ 1)
}

// Err implements [field.Field].
func (t *Tree) Err() error { return nil }
