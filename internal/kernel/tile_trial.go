package kernel

import (
	"math/rand/v2"
	"slices"

	"github.com/life/life/internal/kernel/asm"
)

// tilesPass tries a routine on the middle one of nine tiles, twice over.
func (k *Kernel) tilesPass(t *Tiles, phase, generations int) bool {
	want, order := k.randomPatch(32), k.TileOrder()
	cells, around := make([]Tile, 9*2*k.Planes), make([]Around, 9)
	around[4] = Around{0, 1, 2, 3, 4, 5, 6, 7, 8}
	want.eachRow(k.Planes, func(plane, y int, bits uint64) {
		y += TileSide - TileMargin
		for i, part := range [3]uint64{bits << TileSide, bits, bits >> TileSide} {
			cells[(y/TileSide*3+i)*2*k.Planes+plane][order[TileMargin+y%TileSide]] = uint32(part & TileColumns)
		}
	})
	for g := range generations {
		want = k.stepped(want, (phase+g)%len(k.Phases))
	}
	jobs := []Job{{Tile: 4}, {Tile: 4}}
	t.Step(new(asm.Frame), jobs, around, cells, 0)

	before, after := cells[4*2*k.Planes:], cells[(4*2+1)*k.Planes:]
	var changed uint64
	for i := range k.Planes * 32 * 4 {
		if plane, slot := i/128, laneInMemory(i/4%32); (before[plane][slot]^after[plane][slot])>>(i%4*8)&0xff != 0 {
			changed |= 1 << (i % k.Machine.Bytes())
		}
	}
	return jobs[1].Changed == changed && want.matches(k.Planes, TileMargin, func(plane, y int) uint64 { return uint64(after[plane][order[y]]) })
}

// stepsManyAsOne reports whether t does to a row of random tiles all at once what it does to them one by one.
// Its routine for few tiles must have passed its own trial.
func (k *Kernel) stepsManyAsOne(t *Tiles, tried int) bool {
	stride := tried + 2 // from one row of tiles to the next
	random, order, some := rand.New(rand.NewPCG(1, 2)), k.TileOrder(), make([]uint64, k.Planes*64)
	k.randomPatch(64).eachRow(k.Planes, func(plane, y int, bits uint64) { some[plane*64+y] = bits })
	cells, around := make([]Tile, 3*stride*2*k.Planes), make([]Around, 3*stride)
	jobs := make([]Job, tried)
	for i := range jobs {
		jobs[i].Tile = uint32(stride + 1 + i)
		for n := range len(Around{}) {
			tile, x, y := n/3*stride+n%3+i, random.IntN(32), random.IntN(32)
			around[jobs[i].Tile][n] = uint32(tile)
			for at := range k.Planes * TileSide {
				plane, row := at/TileSide, at%TileSide
				cells[tile*2*k.Planes+plane][order[TileMargin+row]] = uint32(some[plane*64+y+row]>>x) & TileColumns
			}
		}
	}
	wantJobs, want, f := slices.Clone(jobs), slices.Clone(cells), new(asm.Frame)
	for i := range wantJobs {
		t.Step(f, wantJobs[i:i+1], around, want, 0)
	}
	t.Step(new(asm.Frame), jobs, around, cells, 0)
	return slices.Equal(jobs, wantJobs) && slices.Equal(cells, want)
}
