package field

import (
	"math"
	"math/big"
	"math/bits"
	"sort"
)

// A Mesh is a grid of bins, one for each pixel of a zoomed-out picture, in which live cells are counted.
//
// It measures in blocks of 2^Unit cells on a side, so that a quadtree can count a whole node at once. Block (i, j) has
// its top-left cell at (i·2^Unit, j·2^Unit).
type Mesh struct {
	Layer      Layer
	Unit       uint      // 0, or MinUnit or more
	X, Y       *big.Int  // the block that the edges are measured from
	Cols, Rows []int64   // the edges of the bins, ascending from 0: bin i reaches from edge i to edge i+1
	Bins       []float32 // by rows: the live cells, in full blocks. Never 0 for a bin with a live cell
}

// MinUnit is the least unit of a mesh that does not measure in cells.
const MinUnit = 5

// Width returns the number of bins in a row.
func (m *Mesh) Width() int { return len(m.Cols) - 1 }

// Extent returns the mesh's rectangle, in blocks from its own corner.
func (m *Mesh) Extent() Rect { return Rect{0, 0, m.Cols[len(m.Cols)-1], m.Rows[len(m.Rows)-1]} }

// Bin returns the index of the bin that holds the place at, or of the nearest bin.
func Bin(edges []int64, at int64) int {
	last := len(edges) - 1
	at = min(max(at, 0), edges[last]-1)
	// Bins are nearly equal, so a guess is nearly right.
	i := min(int(float64(at)/float64(edges[last])*float64(last)), last-1)
	for edges[i] > at {
		i--
	}
	for edges[i+1] <= at {
		i++
	}
	return i
}

// Share returns count·4^-levels as a value for a bin.
func Share(count float64, levels int) float32 {
	return float32(max(math.Ldexp(count, -2*levels), 1e-30))
}

// A Tally counts spans into a mesh, for a field that lies within [Reach] of the origin.
type Tally struct {
	mesh       *Mesh
	Cols, Rows []int64 // the edges in cells
	Cell       float32 // the share of one cell
}

// NewTally returns a tally that adds to m.
func NewTally(m *Mesh) *Tally {
	inCells := func(edges []int64, corner *big.Int) []int64 {
		result := make([]int64, len(edges))
		var at big.Int
		for i, edge := range edges {
			at.Lsh(at.Add(at.SetInt64(edge), corner), m.Unit)
			result[i] = int64(at.Sign()) * 2 * Reach
			if at.BitLen() <= 61 {
				result[i] = at.Int64()
			}
		}
		return result
	}
	return &Tally{m, inCells(m.Cols, m.X), inCells(m.Rows, m.Y), Share(1, int(m.Unit))}
}

// Extent returns the mesh's rectangle in cells.
func (t *Tally) Extent() Rect {
	return Rect{t.Cols[0], t.Rows[0], t.Cols[len(t.Cols)-1] - t.Cols[0], t.Rows[len(t.Rows)-1] - t.Rows[0]}
}

// binOf is [Bin] for the edges of a tally. For a place beyond the last it returns the number of bins.
func binOf(edges []int64, at int64) int {
	return max(sort.Search(len(edges), func(i int) bool { return edges[i] > at })-1, 0)
}

// AddRows counts a block of rows, of rowWords words each, whose top-left cell is (x, y).
func (t *Tally) AddRows(x, y int64, words []uint64, rowWords int) {
	row, firstCol, width := binOf(t.Rows, y), binOf(t.Cols, x), t.mesh.Width()
	for ; len(words) > 0 && y < t.Rows[len(t.Rows)-1]; y, words = y+1, words[rowWords:] {
		for y >= t.Rows[row+1] {
			row++
		}
		bins, col := t.mesh.Bins[row*width:][:width], firstCol
		for i, word := range words[:rowWords] {
			if word != 0 && y >= t.Rows[0] {
				col = AddWord(bins, t.Cols, col, x+64*int64(i), word, t.Cell)
			}
		}
	}
}

// AddWord counts the cells of a word, whose lowest bit is column x, into one row of bins. It looks for bins from col
// on, and returns the col for the next word.
func AddWord(bins []float32, edges []int64, col int, x int64, word uint64, cell float32) int {
	if x < edges[0] {
		word &= ^uint64(0) << uint64(edges[0]-x)
	}
	for ; col < len(bins); col++ {
		if inside := edges[col+1] - x; inside >= 64 {
			bins[col] += cell * float32(bits.OnesCount64(word))
			break
		} else if inside > 0 {
			rest := word >> inside << inside
			bins[col] += cell * float32(bits.OnesCount64(word^rest))
			if word = rest; word == 0 {
				break
			}
		}
	}
	return col
}
