package kernel

// The pieces from which the routines of [Tiles] are put together.

import (
	"unsafe"

	"github.com/life/life/internal/kernel/asm"
)

// The buffers of a routine.
const jobsBuffer, aroundBuffer, fromBuffer, toBuffer = 0, 1, 2, 3

func tileArguments(jobs []Job, around []Around, cells []Tile, from, planes int) asm.Arguments {
	return asm.Arguments{Buffers: [4]unsafe.Pointer{asm.Buffer(jobs), asm.Buffer(around), asm.Buffer(cells[from*planes:]), asm.Buffer(cells[(1-from)*planes:])}}
}

// Its pointers. Those below them are to tiles.
const job, result asm.Pointer = 9, 10

const tileBytes, jobBytes, changedAt = int(unsafe.Sizeof(Tile{})), int(unsafe.Sizeof(Job{})), int(unsafe.Offsetof(Job{}.Changed))

// tilePlaces are where a job reads and writes.
type tilePlaces struct {
	around          [len(Around{})]asm.Address
	result, changed asm.Address
	gathered        bool // the tile lies at result already, with its margin
}

func further(a asm.Address, bytes int) asm.Address { return a.Pointer.At(int(a.Offset) + bytes) }

// inTile returns where a vector lies in a copy of a tile, in bytes.
func (k *Kernel) inTile(plane, j int) int { return plane*tileBytes + j*k.Machine.Bytes() }

func (k *Kernel) bothCopies() int { return 2 * k.Planes * tileBytes }

// eachJob writes a loop over the jobs, which takes some at a time.
func eachJob(p *asm.Program, times asm.Number, abreast int, body func()) {
	p.Point(job, jobsBuffer)
	p.RepeatAbreast(times, asm.Fixed(abreast*jobBytes), []asm.Pointer{job}, body)
}

// followAround points at all that the next job needs.
func (k *Kernel) followAround(p *asm.Program) tilePlaces {
	at := tilePlaces{result: result.At(0), changed: job.At(changedAt)}
	p.Follow(result, aroundBuffer, job.At(0), int(unsafe.Sizeof(Around{})))
	for i := range at.around {
		p.Follow(asm.Pointer(i), fromBuffer, result.At(4*i), k.bothCopies())
		at.around[i] = asm.Pointer(i).At(0)
	}
	p.Follow(result, toBuffer, job.At(0), k.bothCopies())
	return at
}

// followAbreast points at the two copies of the tiles of the next few jobs, but not at the tiles around them.
func (k *Kernel) followAbreast(p *asm.Program, abreast int) []tilePlaces {
	places := make([]tilePlaces, abreast)
	for i := range places {
		before, after := asm.Pointer(2*i), asm.Pointer(2*i+1)
		p.Follow(before, fromBuffer, job.At(i*jobBytes), k.bothCopies())
		p.Follow(after, toBuffer, job.At(i*jobBytes), k.bothCopies())
		places[i].around[self], places[i].result, places[i].changed = before.At(0), after.At(0), job.At(i*jobBytes+changedAt)
	}
	return places
}

// stepSheets replaces some sheets by what they become. It writes each generation of all before the next of any.
func (k *Kernel) stepSheets(sheets []rowSheet, phase, generations int) {
	for g := range generations {
		for i, s := range sheets {
			sheets[i] = s.next(k.Phases[(phase+g)%len(k.Phases)].Circuit(false), nil)
		}
	}
}

// writeTiles steps some tiles abreast.
func (k *Kernel) writeTiles(b *asm.Block, tiles []tilePlaces, phase, generations int) {
	var sheets []rowSheet
	for _, at := range tiles {
		sheets = append(sheets, k.newRowSheet(b, 32, func(plane, j int) asm.Value {
			if at.gathered {
				return b.Load(further(at.result, k.inTile(plane, j)))
			}
			return k.gatherAround(b, at.around, plane, j)
		}))
	}
	k.stepSheets(sheets, phase, generations)
	for i, at := range tiles {
		var changed asm.Value
		for plane, vectors := range sheets[i].planes {
			for j, v := range vectors {
				var own asm.Vector
				for lane := range 2 * k.Machine.Lanes {
					own[lane/2] |= uint64(k.lanesOf(j, TileMargin, TileMargin+TileSide)>>lane&1) * TileColumns << (lane % 2 * 32)
				}
				v = b.And(v, b.Constant(own))
				offset := k.inTile(plane, j)
				b.Store(further(at.result, offset), v)
				changed = b.Or(changed, b.Xor(v, b.Load(further(at.around[self], offset))))
			}
		}
		b.StoreMask(at.changed, changed)
	}
}

// writeGathering puts a tile with its margin where its result is to go.
func (k *Kernel) writeGathering(b *asm.Block, at tilePlaces) {
	for plane := range k.Planes {
		for j := range k.squareVectors(32) {
			b.Store(further(at.result, k.inTile(plane, j)), k.gatherAround(b, at.around, plane, j))
		}
	}
}

// gatherAround returns vector j of a tile with its margin. The rows of the margin lie in the same vector of the tiles
// above and below, in one lane or in two that are side by side.
func (k *Kernel) gatherAround(b *asm.Block, around [len(Around{})]asm.Address, plane, j int) asm.Value {
	vectors, offset := k.squareVectors(32), k.inTile(plane, j)
	marginBytes := 4 * max(TileMargin/vectors, 1)
	var columns [3]asm.Value
	for i := range columns {
		north, middle, south := around[i], around[3+i], around[6+i]
		v := b.Load(further(middle, offset))
		v = b.Blend(v, b.Splat(further(north, offset+4*(TileSide/vectors)), marginBytes), k.lanesOf(j, 0, TileMargin))
		columns[i] = b.Blend(v, b.Splat(further(south, offset+4*(TileMargin/vectors)), marginBytes), k.lanesOf(j, TileMargin+TileSide, 32))
	}
	return b.Or(b.Or(b.Shift(columns[0], 32, -TileSide), columns[1]), b.Shift(columns[2], 32, TileSide))
}

// lanesOf returns a bit for each lane of vector j of a tile's square that holds a row from first up to end.
func (k *Kernel) lanesOf(j, first, end int) (lanes uint16) {
	for y, vectors := first, k.squareVectors(32); y < end; y++ {
		if y%vectors == j {
			lanes |= 1 << (y / vectors)
		}
	}
	return lanes
}
