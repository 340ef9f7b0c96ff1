// Package tiles runs patterns on the plane as a sparse set of small bitmaps, and spends time only where cells change.
//
// A tile is 24×24 cells. With a margin of 4 from its neighbours it makes a square of 32×32, which is a few vectors, and
// that margin is good for a round of 4 generations:
//
//	┌─┬──────┬─┐
//	├─┼──────┼─┤ 4
//	│ │ tile │ │ 24
//	├─┼──────┼─┤ 4
//	└─┴──────┴─┘
//
// Tiles are stored as the kernel wants them, and its compiled code does all the work on cells: it gathers the margin,
// steps in registers, stores the result and says which borders changed. Go only keeps the list of tiles to step.
//
// Each tile has two copies. A round reads one copy of every tile and writes the other. If the last round changed no
// cell in a tile or its margin, the next would not change the tile either, and both its copies are already right. So it
// sleeps. Empty space, still lifes and oscillators of period 2 or 4 cost nothing, and empty tiles are swept up when room
// runs out. A number of generations that is no multiple of 4 takes a shorter round, which wakes every tile once.
//
// A wide rule reaches past the next tile, and has its tiles stepped many at a time: see patches.go.
//
// The cost is by the active area, with no memory of the past. That wins on chaos and loses to HashLife on anything
// else that repeats, such as a stream of gliders.
package tiles

import (
	"iter"
	"math/big"
	"unsafe"

	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/kernel/asm"
	"github.com/life/life/internal/sys/mem"
)

// Name is the engine's.
const Name = "tiles"

const (
	side   = kernel.TileSide
	margin = kernel.TileMargin

	tilesPerSquare = 2.5 // that exist for each square of 32×32 with a live cell: between 1.8 for a soup and 3 for scattered gliders
)

// Kind returns the engine's kind, with code for machine m.
func Kind(m asm.Machine) engine.Kind {
	return engine.Kind{
		Name:    Name,
		Pricing: engine.PerChange,
		Check:   func(s engine.Spec) error { return s.CheckSparse(Name) },
		New:     func(s engine.Spec) (engine.Engine, error) { return New(kernel.For(m, s.Rule), s) },
		Estimate: func(s engine.Spec, size engine.Size) engine.Cost {
			k := kernel.For(m, s.Rule)
			if k.Wide() {
				return newPatches(k).estimate(size)
			}
			stepped, round := size.Squares*32*32/(side*side), longestRound(k)
			return engine.Cost{Seconds: roundSeconds(stepped, tileSeconds(k, round)) / float64(round), Bytes: size.Squares * tilesPerSquare * float64(tileBytes(k))}
		},
	}
}

// A ref is the index of a tile. Tile 0 is always empty, and stands for all those that do not exist.
type ref = uint32

// A place numbers a tile along the two axes.
type place struct{ x, y int64 }

// A tile is what is known about a square of cells, apart from the cells and the neighbours.
type tile struct {
	place
	nextFree ref
	stirs    uint16 // the tiles around it that an edit has reached
}

const self = 4 // in a kernel.Around

// An Engine is a pattern as tiles.
type Engine struct {
	spec    engine.Spec
	kernel  *kernel.Kernel
	planes  int
	order   [32]uint8
	borders [9]uint64

	// These have an element for each tile, but for cells, which has two for each plane, and index, which has two slots.
	tiles  mem.Array[tile]
	around mem.Array[kernel.Around] // all 0 for a tile that is free
	cells  mem.Array[kernel.Tile]
	index  mem.Array[ref]
	jobs   mem.Array[kernel.Job]
	edits  mem.Array[ref]

	count, edited int // tiles in use, and those of them that have stirs
	free          ref
	leastGrowth   int
	copy          int  // the one that holds the present generation
	length        int  // of the last round, in generations; 0 before the first
	odd           bool // whether it began at an odd generation

	patches *patches // under a wide rule

	workers []worker // of which status.Threads have been used
	status  engine.Status
}

// A worker is what one thread needs.
type worker struct {
	alarm
	frame asm.Frame
	bench mem.Array[uint64] // for a patch
	_     [64]byte          // keeps two off one cache line
}

func tileBytes(k *kernel.Kernel) int64 {
	return int64(unsafe.Sizeof(tile{})+unsafe.Sizeof(kernel.Around{})+unsafe.Sizeof(kernel.Job{})+3*unsafe.Sizeof(ref(0))) + 2*int64(k.Planes)*int64(unsafe.Sizeof(kernel.Tile{}))
}

// New returns an empty plane.
func New(k *kernel.Kernel, s engine.Spec) (*Engine, error) { return newEngine(k, s, firstTiles) }

// firstTiles are enough for a small pattern.
const firstTiles = 24

func newEngine(k *kernel.Kernel, s engine.Spec, leastGrowth int) (*Engine, error) {
	e := &Engine{spec: s, kernel: k, planes: k.Planes, order: k.TileOrder(), borders: k.TileBorders(), leastGrowth: leastGrowth}
	e.workers, e.status = make([]worker, s.Threads), engine.Status{Name: Name, Pricing: engine.PerChange, Threads: 1}
	if k.Wide() {
		e.patches = newPatches(k)
	}
	if err := e.grow(); err != nil {
		e.Close()
		return nil, err
	}
	return e, nil
}

// Close implements [engine.Engine].
func (e *Engine) Close() {
	_ = e.resize(0) // to shrink takes no memory
	for i := range e.workers {
		e.workers[i].bench.Free(e.spec.Budget)
	}
}

// Cells implements [engine.Engine].
func (e *Engine) Cells() field.Field { return e }

// Squares returns about how many squares of 32×32 have a live cell.
func (e *Engine) Squares() float64 { return float64(e.count) / tilesPerSquare }

// Status implements [engine.Engine].
func (e *Engine) Status() engine.Status {
	e.status.Kernel = e.kernel.Name()
	return e.status
}

// Snapshot implements [engine.Engine]. It never steps, so a small one takes no room to grow in: identify makes many.
func (e *Engine) Snapshot() (engine.Snapshot, error) {
	live := 0
	for r := range e.all() {
		if !e.empty(r) {
			live++
		}
		if live == firstTiles-2 {
			break
		}
	}
	return engine.Kind{New: func(s engine.Spec) (engine.Engine, error) { return newEngine(e.kernel, s, live+2) }}.Start(e.spec, e)
}

// Restore implements [engine.Engine].
func (e *Engine) Restore(from field.Field) error {
	e.clear()
	if b := e.spec.Budget; b.Left() < b.Limit()/2 { // others may need what the last pattern took
		e.Close()
		if err := e.grow(); err != nil {
			return err
		}
	}
	other, ok := from.(*Engine)
	if !ok || other.order != e.order || other.planes != e.planes {
		return engine.Pour(e, from)
	}
	for original := range other.all() {
		if other.empty(original) {
			continue
		}
		r, err := e.tileAt(other.tiles.S[original].place)
		if err != nil {
			return err
		}
		copy(e.now(r), other.now(original))
		e.stir(r, e.reach(r))
	}
	return nil
}

// now returns the planes of a tile's present generation.
func (e *Engine) now(r ref) []kernel.Tile { return e.cells.S[(2*int(r)+e.copy)*e.planes:][:e.planes] }

func (e *Engine) empty(r ref) bool {
	for i := range e.planes {
		if e.now(r)[i] != (kernel.Tile{}) {
			return false
		}
	}
	return true
}

// split returns the tile along one axis that holds a coordinate, and the place within it.
func split(at int64) (number, within int64) {
	within = (at%side + side) % side
	return (at - within) / side, within
}

// Write implements [engine.Engine].
func (e *Engine) Write(op field.Op, x, y *big.Int, spans iter.Seq[field.Span]) error {
	if x.BitLen() > 61 || y.BitLen() > 61 {
		return engine.ErrFar
	}
	for span := range spans {
		span = span.Moved(x.Int64(), y.Int64())
		if max(-span.X, span.X+span.Len(), -span.Y, span.Y) > field.Reach+64 {
			return engine.ErrFar
		}
		tileX, column := split(span.X)
		tileY, row := split(span.Y)
		var r ref
		for at := -column; at < span.Len(); at, tileX = at+side, tileX+1 {
			r = e.around.S[r][self+1] // the next to the east, which saves a look-up
			bits := uint32(span.Word(at)) << margin & kernel.TileColumns
			if bits == 0 {
				continue
			}
			if r == 0 {
				var err error
				if r, err = e.tileAt(place{tileX, tileY}); err != nil {
					return err
				}
			}
			word := &e.now(r)[span.Plane][e.order[margin+row]%32]
			*word = field.Apply(op, *word, bits)
			e.stir(r, reachOf(bits, int(row)))
		}
	}
	return nil
}
