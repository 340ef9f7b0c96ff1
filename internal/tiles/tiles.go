// Package tiles runs patterns on the plane as a sparse set of small bitmaps, and spends time only where cells change.
//
// A tile is 48×48 cells. With a margin of 8 from its neighbours it makes the 64×64 square that the vector kernel
// steps, and that margin is good for a round of up to 8 generations:
//
//	┌─┬──────┬─┐
//	├─┼──────┼─┤ 8
//	│ │ tile │ │ 48
//	├─┼──────┼─┤ 8
//	└─┴──────┴─┘
//
// Each tile keeps its last two generations, by parity. If no cell in a tile or its margin differs from what it was two
// generations ago, the tile will only alternate between those two for the next round. So it sleeps, and shows the
// right one of them at any generation. Empty space, still lifes and blinkers cost nothing, and a tile that falls
// asleep empty is freed.
//
// The cost is by the active area, with no memory of the past. That wins on chaos and loses to HashLife on anything
// that repeats with a period above two, such as a stream of gliders.
package tiles

import (
	"errors"
	"iter"
	"math/big"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/mem"
)

const (
	side   = 48
	margin = (64 - side) / 2
	inner  = (1<<side - 1) << margin // a tile's own columns, where they lie in the kernel's square

	// TileBytes is the memory of a tile, with its share of the map and the lists.
	TileBytes  = 3*8*side + 72 + extraBytes
	extraBytes = 56
)

// rows are one generation of a tile.
type rows [side]uint64

// A place numbers a tile along the two axes.
type place struct{ x, y int64 }

// A ref is the index of a tile. Tile 0 is always empty and stands for all those that do not exist.
type ref int32

// A tile is what is known about a square of cells, apart from the cells.
type tile struct {
	place
	around [9]ref   // in reading order, with the tile itself in the middle; all 0 if the tile is free
	round  uint64   // the last round for which it was listed
	stirs  uint16   // which of around have a changing cell of this tile in reach
	phase  [2]uint8 // which of its three buffers hold even and odd generations; the third is written in a round
	edited bool     // its last generation is not the parent of this one
	empty  bool     // in both generations
}

const self, everyone = 4, 1<<9 - 1

// An Engine is a pattern as tiles.
type Engine struct {
	tiles  mem.Array[tile]
	cells  mem.Array[[3]rows]
	at     map[place]ref
	free   []ref
	parity int
	round  uint64
	listed []ref // the tiles that were stepped in the last round, or edited since
	spare  []ref // the memory of the list before

	budget  *mem.Budget
	workers []worker
}

// New returns an empty plane, at an even or an odd generation.
func New(circuit *kernel.Circuit, threads int, odd bool, budget *mem.Budget) (*Engine, error) {
	e := &Engine{at: map[place]ref{}, round: 1, budget: budget}
	if odd {
		e.parity = 1
	}
	for range threads {
		e.workers = append(e.workers, worker{circuit.NewKernel(), (*[3]kernel.Square)(mem.Aligned[kernel.Square](3))})
	}
	if err := e.grow(); err != nil {
		e.Close()
		return nil, err
	}
	return e, nil
}

// Close gives the engine's memory back.
func (e *Engine) Close() {
	e.budget.Give(extraBytes * int64(len(e.tiles.S)))
	e.tiles.Free(e.budget)
	e.cells.Free(e.budget)
}

// Odd reports whether the generation is odd.
func (e *Engine) Odd() bool { return e.parity == 1 }

// Len returns the number of tiles, awake or not.
func (e *Engine) Len() int { return len(e.at) }

func (e *Engine) grow() error {
	old := len(e.tiles.S)
	more := int(min(int64(max(old/2, 32)), e.budget.Left()/TileBytes, 1<<31-1-int64(old)))
	if more < 2 {
		return &mem.Error{Limit: e.budget.Limit()}
	}
	if err := e.cells.Resize(e.budget, old+more); err != nil {
		return err
	}
	if err := e.tiles.Resize(e.budget, old+more); err != nil {
		return err
	}
	for i := old + more - 1; i >= max(old, 1); i-- {
		e.free = append(e.free, ref(i))
	}
	return e.budget.Take(extraBytes * int64(more))
}

func (p place) neighbour(i int) place { return place{p.x + int64(i%3-1), p.y + int64(i/3-1)} }

// tileAt returns the tile at a place, and makes it if there is none.
func (e *Engine) tileAt(p place) (ref, error) {
	if r := e.at[p]; r != 0 {
		return r, nil
	}
	if len(e.free) == 0 {
		if err := e.grow(); err != nil {
			return 0, err
		}
	}
	r := e.free[len(e.free)-1]
	e.free, e.at[p] = e.free[:len(e.free)-1], r
	t := &e.tiles.S[r]
	t.place, t.phase = p, [2]uint8{0, 1}
	for i := range t.around {
		if t.around[i] = e.at[p.neighbour(i)]; t.around[i] != 0 {
			e.tiles.S[t.around[i]].around[8-i] = r
		}
	}
	return r, nil
}

func (e *Engine) release(r ref) {
	t := &e.tiles.S[r]
	for i, other := range t.around {
		e.tiles.S[other].around[8-i] = 0
	}
	delete(e.at, t.place)
	*t, e.cells.S[r] = tile{}, [3]rows{}
	e.free = append(e.free, r)
}

// now returns a tile's present generation.
func (e *Engine) now(r ref) *rows { return &e.cells.S[r][e.tiles.S[r].phase[e.parity&1]] }

// split returns the tile along one axis that holds a coordinate, and the place within it.
func split(at int64) (number, within int64) {
	within = (at%side + side) % side
	return (at - within) / side, within
}

// edit returns a row of a tile, for changing.
func (e *Engine) edit(tileX, y int64) (*uint64, error) {
	tileY, row := split(y)
	r, err := e.tileAt(place{tileX, tileY})
	if err != nil {
		return nil, err
	}
	t := &e.tiles.S[r]
	t.stirs, t.edited, t.empty = everyone, true, false
	if t.round != e.round {
		t.round, e.listed = e.round, append(e.listed, r)
	}
	return &e.now(r)[row], nil
}

// ErrFar is the error for a cell that is out of this engine's reach.
var ErrFar = errors.New("the tiles engine reaches 2^60 cells from the origin; hashlife has no such limit")

// Set changes one cell.
func (e *Engine) Set(x, y *big.Int, alive bool) error {
	if x.BitLen() > 60 || y.BitLen() > 60 {
		return ErrFar
	}
	tileX, column := split(x.Int64())
	row, err := e.edit(tileX, y.Int64())
	if err != nil {
		return err
	}
	if *row &^= 1 << (margin + column); alive {
		*row |= 1 << (margin + column)
	}
	return nil
}

// Add brings spans of bits to life, which are placed relative to (x, y).
func (e *Engine) Add(x, y int64, spans iter.Seq[field.Span]) error {
	for span := range spans {
		tileX, column := split(x + span.X)
		for at := -column; at < 64*int64(len(span.Bits)); at, tileX = at+side, tileX+1 {
			if word := field.WordAt(span.Bits, at) << margin & inner; word != 0 {
				row, err := e.edit(tileX, y+span.Y)
				if err != nil {
					return err
				}
				*row |= word
			}
		}
	}
	return nil
}
