package census

import (
	"math/bits"
	"unsafe"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/kernel/asm"
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/rule"
)

const (
	side   = kernel.TileSide
	margin = kernel.TileMargin
	round  = margin // the generations of one step

	across     = 64         // tiles, so that a row of them is the bits of a word
	stride     = across + 5 // tiles from one row to the next in memory, so that a column is spread over the cache
	arenaTiles = across * stride
	centre     = across/2*side + margin // where a soup starts, so that 16×16 cells wake one tile
)

// A tileSet has a bit for each tile of an arena.
type tileSet struct {
	rows [across]uint64
	any  uint64 // the rows that may have one
}

// A place is a tile's row and column.
type place struct{ x, y uint8 }

func (p place) index() uint32 { return uint32(p.y)*stride + uint32(p.x) }
func (p place) rect() field.Rect {
	return field.Rect{X: int64(p.x) * side, Y: int64(p.y) * side, W: side, H: side}
}

func (s *tileSet) all(yield func(place) bool) {
	for rows := s.any; rows != 0; rows &= rows - 1 {
		y := bits.TrailingZeros64(rows)
		for row := s.rows[y%across]; row != 0; row &= row - 1 {
			if !yield(place{uint8(bits.TrailingZeros64(row)), uint8(y)}) {
				return
			}
		}
	}
}

// bounds returns a rectangle that holds the tiles.
func (s *tileSet) bounds() field.Rect {
	var columns uint64
	for rows := s.any; rows != 0; rows &= rows - 1 {
		columns |= s.rows[bits.TrailingZeros64(rows)%across]
	}
	x, y := bits.TrailingZeros64(columns), bits.TrailingZeros64(s.any)
	return field.Rect{X: int64(x * side), Y: int64(y * side), W: int64((bits.Len64(columns) - x) * side), H: int64((bits.Len64(s.any) - y) * side)}
}

// A layer is cells for each tile of an arena. They lie in every other element, as do the copies that a kernel steps.
type layer []kernel.Tile

func (l layer) tile(p place) *kernel.Tile { return &l[2*p.index()] }

// words returns the rows of a tile in pairs, for work that does not care about their order.
func words(t *kernel.Tile) *[16]uint64 { return (*[16]uint64)(unsafe.Pointer(t)) }

// routines step any arena under one rule.
type routines struct {
	kernel *kernel.Kernel
	round  *kernel.Grid
	single [2]*kernel.Grid // one generation, from an even and from an odd one
}

func compile(m asm.Machine, r rule.Rule) *routines {
	k := kernel.For(m, r)
	return &routines{k, k.Grid(stride, round, false), [2]*kernel.Grid{k.Grid(stride, 1, false), k.Grid(stride, 1, true)}}
}

// An arena is a square of tiles that lie at fixed places. As in package tiles, each has two copies, and sleeps while
// nothing in it or its margin changes from one round to the next.
type arena struct {
	*routines
	order     [32]uint8
	rowStarts []uint32
	alarms    alarms
	frame     asm.Frame

	cells      []kernel.Tile
	copy       int // the one that holds the present generation
	generation int64
	awake      tileSet // for the next round
	touched    tileSet // those that were ever awake: all others are empty
	overflowed bool    // a tile at the edge woke, and the cells are no longer to be trusted

	jobs   []kernel.Job // of the last round
	places []place      // for each job
}

func newArena(r *routines) arena {
	k := r.kernel
	return arena{
		routines: r, order: k.TileOrder(), rowStarts: rowStarts(k.TileOrder()), alarms: alarmsOf(k.TileBorders()),
		cells: mem.Aligned[kernel.Tile](2 * arenaTiles), jobs: make([]kernel.Job, 0, arenaTiles), places: make([]place, 0, arenaTiles),
	}
}

// inside returns the cells that can be written without waking a tile at the edge.
func inside() field.Rect {
	return field.Rect{W: across * side, H: across * side}.Grown(-side - margin)
}

func (a *arena) now() layer    { return a.cells[a.copy:] }
func (a *arena) before() layer { return a.cells[1-a.copy:] }

// reset empties the arena, and goes back to generation 0.
func (a *arena) reset() {
	for p := range a.touched.all {
		clear(a.cells[2*p.index():][:2])
	}
	a.awake, a.touched, a.generation, a.overflowed = tileSet{}, tileSet{}, 0, false
}

// set brings up to 24 cells of a row to life. The caller must then wake their tiles.
func (a *arena) set(x, y int64, cells uint32) {
	p, row, shifted := place{uint8(x / side), uint8(y / side)}, a.order[margin+y%side], uint64(cells)<<(margin+x%side)
	a.now().tile(p)[row] |= uint32(shifted) & kernel.TileColumns
	a.now().tile(place{p.x + 1, p.y})[row] |= uint32(shifted>>side) & kernel.TileColumns
}

// wake has the next round step the tiles that have some of a rectangle in them or in their margin.
func (a *arena) wake(r field.Rect) {
	first, last, columns := tilesOf(r.Grown(margin))
	for y := first; y <= last; y++ {
		a.awake.rows[y] |= columns
		a.touched.rows[y] |= columns
	}
	a.awake.any |= span(first, last)
	a.touched.any |= span(first, last)
}

// tilesOf returns the rows and the columns of the tiles that hold a rectangle, which lies in the arena.
func tilesOf(r field.Rect) (first, last uint, columns uint64) {
	return uint(r.Y) / side, uint(r.Y+r.H-1) / side, span(uint(r.X)/side, uint(r.X+r.W-1)/side)
}

// span returns the word with the bits from first to last.
func span(first, last uint) uint64 { return 2<<(last%64) - 1<<(first%64) }

// step runs the awake tiles for some generations. If that is not what the last step took, all must be awake.
func (a *arena) step(routine *kernel.Grid, generations int64) {
	a.generation += generations
	a.listJobs()
	if len(a.jobs) > 0 {
		routine.Step(&a.frame, a.jobs, a.cells, a.copy)
		a.copy = 1 - a.copy
		a.ring()
	}
}

// listJobs turns the awake tiles into jobs.
func (a *arena) listJobs() {
	const edges = 1 | 1<<(across-1)
	jobs, places := (*[arenaTiles]kernel.Job)(a.jobs[:arenaTiles]), (*[arenaTiles]place)(a.places[:arenaTiles])
	n, columns := 0, uint64(0)
	for rows := a.awake.any; rows != 0; rows &= rows - 1 {
		y := uint8(bits.TrailingZeros64(rows)) % across
		row := a.awake.rows[y]
		a.awake.rows[y], columns = 0, columns|row
		a.touched.rows[y] |= row
		for ; row != 0; row &= row - 1 {
			p := place{uint8(bits.TrailingZeros64(row)), y}
			jobs[n].Tile, places[n] = p.index(), p
			n++
		}
	}
	if (columns|a.awake.any)&edges != 0 {
		a.overflowed, n = true, 0
	}
	a.touched.any |= a.awake.any
	a.jobs, a.places, a.awake.any = a.jobs[:n], a.places[:n], 0
}

// alarms turn what a job changed into the tiles to wake: three bits for each of three rows.
type alarms struct {
	west, east       uint64
	northAt, southAt uint8 // where the byte starts that tells of the first rows, and that of the last
	byNorth          [256]uint8
	bySouth          [256]uint8
}

func alarmsOf(borders [9]uint64) alarms {
	s := alarms{west: borders[3], east: borders[5], northAt: uint8(bits.TrailingZeros64(borders[1])), southAt: uint8(bits.TrailingZeros64(borders[7]))}
	for changed := range uint64(256) {
		for i := range 3 {
			s.byNorth[changed] |= uint8(min(changed<<s.northAt&borders[i], 1)) << i
			s.bySouth[changed] |= uint8(min(changed<<s.southAt&borders[6+i], 1)) << i
		}
	}
	return s
}

// ring wakes the tiles that have a cell in their square which the jobs changed. That is a toss-up, so it does not branch.
func (a *arena) ring() {
	s, rows, woken := &a.alarms, &a.awake.rows, uint64(0)
	places := a.places[:len(a.jobs)]
	for i := range places {
		changed, x, y := a.jobs[i].Changed, (places[i].x-1)%across, places[i].y
		north, south := uint64(s.byNorth[uint8(changed>>(s.northAt%64))]), uint64(s.bySouth[uint8(changed>>(s.southAt%64))])
		some := -changed >> 63 // no mask has its highest bit set
		rows[(y-1)%across] |= north << x
		rows[y%across] |= (-(changed&s.west)>>63 + 2*some + 4*(-(changed&s.east)>>63)) << x
		rows[(y+1)%across] |= south << x
		woken |= -some & 7 << ((y - 1) % across)
	}
	a.awake.any = woken
}
