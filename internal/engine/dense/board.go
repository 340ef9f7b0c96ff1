// Package dense runs finite boards: one bit a cell, updated in place, at the speed of the vector units.
//
// Layout. A row is V vectors, and bit k of vector j is column k·V + j, so a cell's left and right neighbours are the
// same bit of the vectors beside it (see package kernel). A board too narrow to fill long rows of vectors is folded: it
// is cut into bands, which lie side by side in the vectors and are stepped together.
//
//	┌────────┐
//	│ band 0 │       ┌────────┬────────┬────────┐
//	│ band 1 │  ──▶  │ band 0 │ band 1 │ band 2 │  one row of vectors
//	│ band 2 │       └────────┴────────┴────────┘
//	└────────┘
//
// Cells are turned to and from plain order only when they are read or written: see turn.go.
//
// Stepping. The rows are cut into stripes, each with spare rows at both ends. A pass first copies a halo of k rows from
// each neighbour, and then advances the stripe by k generations in one sweep, each generation trailing the one before,
// so that the board is read from memory once. Stripes are independent, and threads meet only between passes. The kernel
// writes each row where another has just been used up, so a stripe drifts through its spare rows, and the next pass
// sweeps the other way to bring it back. Nothing else is copied.
//
// Edges. The kernel joins the two ends of a row, or leaves them dead. Grids with twisted edges are a box with a frame as
// deep as the rule's reach, which is filled in before each generation.
//
// Wide rules. Their rows are in plain order: that is the same layout with V = 1, and a vector as long as the row. They
// spend far longer on a cell than it takes to fetch, so a pass is one generation, and the rows stay where they are.
//
// The cost is the same for every cell, live or dead, so this engine loses on a board that is mostly empty.
package dense

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/life/life/fault"
	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/kernel/asm"
	"github.com/life/life/internal/sys/crew"
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/rule"
)

// Name is the engine's.
const Name = "dense"

// Kind returns the engine's kind, with code for machine m.
func Kind(m asm.Machine) engine.Kind {
	return engine.Kind{
		Name:    Name,
		Pricing: engine.PerCell,
		Check: func(s engine.Spec) error {
			if !s.Finite() {
				return errors.New("the dense engine needs a finite board, such as a torus or a box")
			}
			return nil
		},
		New:      func(s engine.Spec) (engine.Engine, error) { return New(Whole(s), kernel.For(m, s.Rule), s) },
		Estimate: func(s engine.Spec, _ engine.Size) engine.Cost { return Estimate(Whole(s), kernel.For(m, s.Rule), s) },
	}
}

// Estimate returns the cost of a board.
func Estimate(shape Shape, k *kernel.Kernel, s engine.Spec) engine.Cost {
	p := newPlan(shape, k, s.Threads)
	return engine.Cost{Seconds: p.generationSeconds(), Bytes: p.bytes()}
}

// A Shape says which cells a board has.
type Shape struct {
	Held         field.Rect // all that it stores and steps
	Owned        field.Rect // those that it answers for; the rest is a halo that someone else keeps right
	WrapX, WrapY bool       // whether opposite edges of Held are joined

	seams rule.Grid // a grid whose edges the board joins by itself, through its halo
}

// Describe names the board in an error.
func (s Shape) Describe() string { return fmt.Sprintf("a board of %dx%d cells", s.Owned.W, s.Owned.H) }

// Whole returns the shape of a finite grid.
func Whole(spec engine.Spec) Shape {
	grid := spec.Grid()
	w, h := grid.Size()
	s := Shape{Held: field.Centred(w, h), Owned: field.Centred(w, h)}
	switch grid {
	case rule.Torus(w, h):
		s.WrapX, s.WrapY = true, true
	case rule.Box(w, h):
	default:
		s.Held, s.seams = s.Owned.Grown(int64(spec.Automaton().Reach())), grid
	}
	return s
}

// A Board is a rectangle of cells.
type Board struct {
	plan
	spec     engine.Spec
	routine  *kernel.Rows
	turn     *kernel.Turn      // nil if a row is one vector, and so in plain order
	sweeper  *kernel.Sweep     // in place of the routine, under a wide rule
	work     mem.Array[uint64] // the sweeper's, for each thread
	cells    mem.Array[uint64] // the stripes, each with its spare rows
	offset   int               // the spare rows that lie before each stripe now
	stitches mem.Array[stitch]
	crew     crew.Standby
	frames   []asm.Frame // by thread
	seconds  float64     // of work so far
}

// New returns a board of dead cells. It allocates nothing if the budget is too small.
func New(shape Shape, k *kernel.Kernel, s engine.Spec) (*Board, error) {
	p := newPlan(shape, k, s.Threads)
	if need := p.bytes(); need > float64(s.Budget.Left()) {
		return nil, &fault.Memory{What: shape.Describe(), Need: need, Limit: s.Budget.Limit()}
	}
	if 8*max(float64(p.rowWords)*float64(2*p.reach+1), float64(p.workWords)) > kernel.MaxWindowBytes {
		return nil, fmt.Errorf("rows of %d cells are too long for the dense engine", shape.Owned.W)
	}
	b := &Board{plan: p, spec: s, offset: p.haloRows(p.depth), frames: make([]asm.Frame, p.threads)}
	err := cmp.Or(b.cells.Resize(s.Budget, p.rowWords*p.storedRows()), b.work.Resize(s.Budget, p.threads*p.workWords))
	if err == nil {
		err = b.stitch()
	}
	if err != nil {
		b.Close()
		return nil, err
	}
	if p.vectors > 1 {
		b.turn = kernel.TurnFor(k.Machine, p.vectors)
	}
	if k.Wide() {
		b.sweeper = k.Sweep(shape.Held.W, shape.WrapX, false, b.work.S, b.cells.S)
	} else {
		b.routine = k.Rows(p.layout, b.cells.S)
	}
	return b, nil
}

// Close implements [engine.Engine].
func (b *Board) Close() {
	b.cells.Free(b.spec.Budget)
	b.work.Free(b.spec.Budget)
	b.stitches.Free(b.spec.Budget)
}

// Cells implements [engine.Engine].
func (b *Board) Cells() field.Field { return b }

// Status implements [engine.Engine].
func (b *Board) Status() engine.Status {
	return engine.Status{Name: Name, Kernel: b.kernel.Name(), Pricing: engine.PerCell, Threads: b.threads, Work: b.seconds}
}

// Snapshot implements [engine.Engine].
func (b *Board) Snapshot() (engine.Snapshot, error) {
	copied, err := New(b.Shape, b.kernel, b.spec)
	if err != nil {
		return nil, err
	}
	return copied, copied.Restore(b)
}

// Restore implements [engine.Engine].
func (b *Board) Restore(from field.Field) error {
	if other, ok := from.(*Board); ok && other.geometry == b.geometry {
		b.offset = other.offset
		copy(b.cells.S, other.cells.S)
		return nil
	}
	clear(b.cells.S)
	return engine.Pour(b, from)
}

// stored returns the place in memory, in rows, of row i of the bands.
func (b *Board) stored(i int) int {
	return b.offset + i + min(i/b.stripeRows, b.stripes-1)*b.spareRows()
}

// storedRange returns the vectors of some rows, from a place in memory.
func (b *Board) storedRange(at, rows int) []uint64 {
	return b.cells.S[at*b.rowWords:][:rows*b.rowWords]
}

// planeWords returns the size of one plane of a row in memory.
func (g *geometry) planeWords() int { return g.vectors * g.lanes }

// row returns the vectors that hold a row of the board, and the first of its bits in each.
func (b *Board) row(y int64) (vectors []uint64, firstBit int) {
	at := int(y - b.Held.Y)
	return b.storedRange(b.stored(at%b.bandRows), 1), at / b.bandRows * b.layout.Span
}

// bit returns the place in memory, in bits, of a cell's first plane.
func (b *Board) bit(x, y int64) int {
	at := int(y - b.Held.Y)
	j, k := b.layout.Place(x - b.Held.X)
	return 64*(b.stored(at%b.bandRows)*b.rowWords+j*b.lanes) + at/b.bandRows*b.layout.Span + k
}
