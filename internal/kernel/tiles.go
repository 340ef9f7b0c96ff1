package kernel

import (
	"sync"

	"golang.org/x/sys/cpu"

	"github.com/life/life/internal/kernel/asm"
)

// A tile is TileSide cells square. With a margin from its eight neighbours it makes a square of 32.
const (
	TileSide    = 24
	TileMargin  = (32 - TileSide) / 2
	TileColumns = (1<<TileSide - 1) << TileMargin // its own, in a row of that square
)

// A Tile is a plane of a tile, in the middle of a dead square. Row y of the square is at [Kernel.TileOrder][y].
type Tile [32]uint32

// Around is the numbers of nine tiles in reading order, with the tile that they are around in the middle.
type Around [9]uint32

const self = 4 // in an [Around]

// A Job is a tile to step.
type Job struct {
	Tile    uint32
	Changed uint64 // what the step changed: see [Kernel.TileBorders]
}

// TileOrder returns where each row of a [Tile] lies.
func (k *Kernel) TileOrder() (order [32]uint8) {
	k.order(order[:])
	for y, lane := range order {
		order[y] = uint8(laneInMemory(int(lane)))
	}
	return order
}

// laneInMemory returns which uint32 a lane of 32 bits is. The lanes of a word count from its low end.
func laneInMemory(lane int) int {
	if cpu.IsBigEndian {
		return lane ^ 1
	}
	return lane
}

// TileBorders returns, for each of the tiles around one, the bits of [Job].Changed that are for cells in its margin.
//
// Changed has a bit for each byte of a vector. A margin is half a byte, and the other half is not the tile's own. So
// the first and last bytes of a row tell of its borders, as do the lanes of the first and last rows.
func (k *Kernel) TileBorders() (borders [9]uint64) {
	rows := [3][2]int{{0, TileMargin}, {0, TileSide}, {TileSide - TileMargin, TileSide}}
	for i := range borders {
		for y := rows[i/3][0]; y < rows[i/3][1]; y++ {
			borders[i] |= [3]uint64{0b0001, 0b1111, 0b1000}[i%3] << (4 * ((TileMargin + y) / k.squareVectors(32)))
		}
	}
	return borders
}

// Tiles steps tiles by some generations.
//
// A few are done one after another. Many are first all gathered, each with its margin into the copy that is to be
// written, so that the waits for their memory overlap. Then several are stepped abreast: where a tile is only two
// vectors, each instruction of one tile alone must wait for the one before.
type Tiles struct {
	few             *asm.Routine
	many            func() *asm.Routine // a small pattern never has it compiled
	planes, abreast int
}

// ManyTiles is the number of jobs from which [Tiles.Step] is at its best.
const ManyTiles = 64

// Tiles returns the routine for some generations from an even or an odd one. They must not reach beyond the margin.
func (k *Kernel) Tiles(generations int, odd bool) *Tiles { return k.tiles[k.phase(odd)][generations]() }

// Step does some jobs, each for another tile. A tile has two copies in cells, each of all its planes. Step reads copy 0
// or 1 of a tile and of those around it, and writes the tile's other copy.
func (t *Tiles) Step(f *asm.Frame, jobs []Job, around []Around, cells []Tile, from int) {
	if len(jobs) >= ManyTiles {
		groups := len(jobs) / t.abreast
		arguments := tileArguments(jobs, around, cells, from, t.planes)
		arguments.Numbers = [2]int{groups * t.abreast, groups}
		t.many().Run(f, &arguments)
		jobs = jobs[groups*t.abreast:]
	}
	if len(jobs) > 0 {
		arguments := tileArguments(jobs, around, cells, from, t.planes)
		arguments.Numbers[0] = len(jobs)
		t.few.Run(f, &arguments)
	}
}

func (k *Kernel) compileTiles(phase, generations int) *Tiles {
	const busyVectors = 8 // that keep a processor busy, and fit its registers
	vectors := k.squareVectors(32)
	gates := k.cost() * float64(vectors*generations)
	t := &Tiles{planes: k.Planes, abreast: max(min(busyVectors/(vectors*k.Planes), int(blockGates/(gates+1))), 1)}

	// The code of a large circuit would outgrow the processor's caches, were it written out for each generation.
	const loopFrom = 4 * blockGates
	loops := gates > loopFrom && len(k.Phases) == 1
	writeSteps := func(p *asm.Program, places []tilePlaces) {
		left := generations
		if loops {
			p.Repeat(asm.Fixed(generations), func() { p.Block(func(b *asm.Block) { k.writeInPlace(b, 32, places[0].result, phase) }) })
			left = 0
		}
		p.Block(func(b *asm.Block) { k.writeTiles(b, places, phase, left) })
	}

	writeFew := func(p *asm.Program) {
		eachJob(p, asm.Argument(0), 1, func() {
			at := k.followAround(p)
			if loops {
				p.Block(func(b *asm.Block) { k.writeGathering(b, at) })
				at.gathered = true
			}
			writeSteps(p, []tilePlaces{at})
		})
	}
	t.few = k.compile(writeFew, func(r *asm.Routine) bool { return k.tilesPass(&Tiles{few: r, planes: k.Planes}, phase, generations) })

	writeMany := func(p *asm.Program) {
		eachJob(p, asm.Argument(0), 1, func() {
			at := k.followAround(p)
			p.Block(func(b *asm.Block) { k.writeGathering(b, at) })
		})
		eachJob(p, asm.Argument(1), t.abreast, func() {
			places := k.followAbreast(p, t.abreast)
			for i := range places {
				places[i].gathered = true
			}
			writeSteps(p, places)
		})
	}
	t.many = sync.OnceValue(func() *asm.Routine {
		return k.compile(writeMany, func(r *asm.Routine) bool {
			tried := Tiles{t.few, func() *asm.Routine { return r }, t.planes, t.abreast}
			return k.stepsManyAsOne(&tried, ManyTiles)
		})
	})
	return t
}
