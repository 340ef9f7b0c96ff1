package kernel

import (
	"testing"

	"github.com/life/life/internal/kernel/asm"
	"github.com/life/life/rule"
)

// eachRound tries the shortest and the longest round of some rules, in each instruction set.
func eachRound(t *testing.T, passes func(k *Kernel, generations int, odd bool) bool) {
	for _, m := range append(Machines(), asm.AVX512().Interpreted(), asm.NEON().Interpreted()) {
		for _, name := range []string{"B3/S23", "B0124/S013", "345/2/4"} {
			k := New(m, For(m, rule.MustParse(name)).Rule)
			for generations, odd := range map[int]bool{1: true, TileMargin: false} {
				if !passes(k, generations, odd) || k.interpreted.Load() {
					t.Errorf("%s, %s, %d generations", m.Name, name, generations)
				}
			}
		}
	}
}

func TestGridStepsAsTilesDo(t *testing.T) {
	const stride = 9
	eachRound(t, func(k *Kernel, generations int, odd bool) bool {
		return k.gridPasses(k.Grid(stride, generations, odd), stride, k.Tiles(generations, odd))
	})
}

func TestManyTilesStepAsOneDoes(t *testing.T) {
	const jobs = ManyTiles + 3 // some are left over, however many go abreast
	eachRound(t, func(k *Kernel, generations int, odd bool) bool {
		tiles := k.Tiles(generations, odd)
		return k.stepsLike(tiles, jobs+2, jobs, func(jobs []Job, around []Around, cells []Tile) {
			tiles.Step(new(asm.Frame), jobs, around, cells, 0)
		})
	})
}
