// Package dense runs finite boards: one bit a cell, updated in place, at the speed of the vector units.
//
// Layout. A row is V vectors, and bit k of vector j is column k·V + j, so a cell's left and right neighbours are the
// same bit of the vectors beside it (see package kernel). Cells are turned to and from plain order only when they are
// read or written, 64 rows at a time, by two transpositions.
//
// Stepping. A pass advances the board by up to 64 generations while reading and writing it once. Each stripe of rows
// streams through a small buffer in which every generation trails the one before it by two rows:
//
//	board ──copy──▶ ┌──────────────┐
//	                │ generation 0 │ newest rows
//	                │ generation 1 │
//	                │      ⋮       │
//	board ◀──copy── │ generation k │ oldest rows
//	                └──────────────┘
//
// A stripe needs k rows from beyond each of its ends. They are saved before the pass, so stripes are independent and
// threads meet only between passes.
//
// Edges. The kernel joins the two ends of a row, or leaves them dead. If the width does not fill the vectors, the
// spare columns of a torus get copies of the far side's, k deep, and those of a box are cleared at each generation.
// Grids with twisted edges are a box one cell larger all round, whose frame is filled in before each generation.
//
// The cost is the same for every cell, live or dead, so this engine loses on a board that is mostly empty.
package dense

import (
	"fmt"
	"math"
	"math/big"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/mem"
	"github.com/life/life/rule"
)

// A Shape says which cells a board has.
type Shape struct {
	Held         field.Rect // all that it stores and steps
	Owned        field.Rect // those that it answers for; the rest is a halo that someone else keeps right
	WrapX, WrapY bool       // whether opposite edges of Held are joined

	seams rule.Grid // a grid whose edges the board joins by itself, through its halo
}

// Whole returns the shape of a finite grid.
func Whole(grid rule.Grid) Shape {
	w, h := grid.Size()
	s := Shape{Held: field.Centred(w, h), Owned: field.Centred(w, h)}
	switch grid {
	case rule.Torus(w, h):
		s.WrapX, s.WrapY = true, true
	case rule.Box(w, h):
	default:
		s.Held, s.seams = s.Owned.Grown(1), grid
	}
	return s
}

// A Board is a rectangle of cells.
type Board struct {
	Shape
	plan
	circuit *kernel.Circuit
	budget  *mem.Budget
	cells   mem.Array[uint64]

	ownedColumns []uint64 // a row in which the owned columns are set
	ghosts       []move
	stripes      []stripe
	workers      []worker
	skipsCycles  bool
	lap          lap
}

// A plan is how a board is laid out and how its work is divided.
type plan struct {
	lanes, vectors, rowWords int
	depth                    int // generations in a pass
	chunkRows, bufferRows    int
	threads, stripeCount     int
}

const (
	chunkBytes   = 24 << 10  // the rows that every generation works on in turn, to stay in the first cache
	trailBytes   = 256 << 10 // the rows that wait between generations, to stay in the second
	maxDepth     = 64
	minGhosts    = 8       // spare columns on each side; fewer would make the passes too short to pay
	threadCells  = 1 << 19 // below this, a thread costs more than it saves
	passSeconds  = 0.25    // a pass cannot be interrupted
	stripeDepths = 64      // a stripe of this many times the depth wastes little on its halos
)

func newPlan(s Shape, circuit *kernel.Circuit, threads int) plan {
	p := plan{lanes: circuit.Set.Lanes}
	w, h, bits := s.Held.W, s.Held.H, int64(64*p.lanes)
	p.vectors = int((w + bits - 1) / bits)
	if s.WrapX && w%bits != 0 {
		p.vectors = int((w + 2*minGhosts + bits - 1) / bits)
	}
	p.rowWords = p.vectors * p.lanes
	area := float64(w) * float64(h)
	p.threads = int(max(min(float64(threads), area/threadCells, float64(h/4)), 1))
	rows := float64(h) / float64(p.threads)

	// Halos waste depth/rows of the work, and copying 1/depth.
	depth := min(math.Sqrt(rows), maxDepth, max(trailBytes/float64(16*p.rowWords), 8))
	depth = min(depth, passSeconds*circuit.CellsPerSecond()*float64(p.threads)/area)
	if spare := 64*int64(p.rowWords) - w; s.WrapX && spare > 0 {
		depth = min(depth, float64(spare/2), float64(max(w, 4)))
	}
	if p.depth = max(int(depth), 1); s.seams != (rule.Grid{}) {
		p.depth = 1
	}
	if p.stripeCount = 1; p.threads > 1 { // several for each thread, so that a slow core does not hold up the rest
		p.stripeCount = p.threads * int(min(max(rows/float64(stripeDepths*p.depth), 1), 8))
	}
	p.chunkRows = max(chunkBytes/(8*p.rowWords), 2)
	p.bufferRows = 2*p.depth + max(4*p.depth, 4*p.chunkRows)
	return p
}

// workingRows is the memory that a board needs beside its cells, in rows.
func (p plan) workingRows() int {
	return p.threads*(p.bufferRows+bandRows) + p.stripeCount*2*p.depth
}

// Bytes returns the memory that a board needs.
func Bytes(s Shape, circuit *kernel.Circuit, threads int) float64 {
	p := newPlan(s, circuit, threads)
	return 8 * float64(p.rowWords) * (float64(s.Held.H) + float64(p.workingRows()))
}

// New returns a board of dead cells. It allocates nothing if the budget is too small.
func New(s Shape, circuit *kernel.Circuit, threads int, budget *mem.Budget) (*Board, error) {
	if need := Bytes(s, circuit, threads); need > float64(budget.Left()) {
		return nil, &mem.Error{What: fmt.Sprintf("a board of %dx%d cells", s.Owned.W, s.Owned.H), Need: need, Limit: budget.Limit()}
	}
	b := &Board{Shape: s, plan: newPlan(s, circuit, threads), circuit: circuit, budget: budget}
	if err := b.cells.Resize(budget, b.rowWords*(int(s.Held.H)+b.workingRows())); err != nil {
		return nil, err
	}
	spare := b.cells.S[b.rowWords*int(s.Held.H):]
	takeRows := func(n int) (rows []uint64) {
		rows, spare = spare[:n*b.rowWords], spare[n*b.rowWords:]
		return rows
	}
	for range b.threads {
		b.workers = append(b.workers, worker{circuit.NewKernel(), takeRows(b.bufferRows), takeRows(bandRows)})
	}
	for i := range int64(b.stripeCount) {
		first, end := int(s.Held.H*i/int64(b.stripeCount)), int(s.Held.H*(i+1)/int64(b.stripeCount))
		b.stripes = append(b.stripes, stripe{first: first, end: end, halo: takeRows(2 * b.depth)})
	}
	b.ownedColumns = b.columnMask(s.Owned.X-s.Held.X, s.Owned.W)
	b.ghosts = b.ghostMoves()
	return b, nil
}

// Close gives the board's memory back.
func (b *Board) Close() {
	b.forgetLap()
	b.cells.Free(b.budget)
}

// row returns a strided row, counted from the top of the held cells.
func (b *Board) row(y int) []uint64 { return b.cells.S[y*b.rowWords:][:b.rowWords] }

// place returns the word and the bit of a column, counted from the left of the held cells.
func (p plan) place(column int64) (word int, bit uint) {
	k, j := column/int64(p.vectors), column%int64(p.vectors)
	return int(j)*p.lanes + int(k/64), uint(k % 64)
}

// columnMask returns a strided row in which width columns are set, from first on.
func (p plan) columnMask(first, width int64) []uint64 {
	mask, v := make([]uint64, p.rowWords), int64(p.vectors)
	for j := range v {
		from, to := (first-j+v-1)/v, (first+width-j+v-1)/v
		field.Fill(mask[int(j)*p.lanes:], from, to-from)
	}
	return mask
}

func (b *Board) get(x, y int64) uint64 {
	word, bit := b.place(x - b.Held.X)
	return b.row(int(y - b.Held.Y))[word] >> bit & 1
}

func (b *Board) put(x, y int64, state uint64) {
	word, bit := b.place(x - b.Held.X)
	row := b.row(int(y - b.Held.Y))
	row[word] = row[word]&^(1<<bit) | state<<bit
}

// Set changes a cell, which must be one of the board's own.
func (b *Board) Set(x, y *big.Int, alive bool) error {
	if b.forgetLap(); alive {
		b.put(x.Int64(), y.Int64(), 1)
	} else {
		b.put(x.Int64(), y.Int64(), 0)
	}
	return nil
}
