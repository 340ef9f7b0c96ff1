package kernel

import (
	"testing"

	"golang.org/x/sys/cpu"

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

func TestStripsStepAsTheRuleSays(t *testing.T) {
	eachRound(t, func(k *Kernel, generations int, odd bool) bool {
		if cpu.IsBigEndian && k.Machine.Lanes != asm.Interpreter().Lanes {
			return true // such a processor has only the interpreter's layout, whose windows start on a whole word
		}
		s := k.Strips(100)
		return s.passes(s.compile(generations, k.phase(odd)), generations, k.phase(odd))
	})
}

func TestManyTilesStepAsOneDoes(t *testing.T) {
	const jobs = ManyTiles + 3 // some are left over, however many go abreast
	eachRound(t, func(k *Kernel, generations int, odd bool) bool {
		return k.stepsManyAsOne(k.Tiles(generations, odd), jobs)
	})
}

// A lone cell dies, so a window that has one changes just there.
func TestStripsKnowHowFarAChangeReaches(t *testing.T) {
	for _, m := range append(Machines(), asm.AVX512().Interpreted(), asm.NEON().Interpreted()) {
		if cpu.IsBigEndian && m.Lanes != asm.Interpreter().Lanes {
			continue
		}
		s := Stepper{Strips: For(m, rule.MustParse("Life")).Strips(64)}
		for i := range 2 * TileSide * TileSide {
			x, y, band := i%TileSide, i/TileSide%TileSide, 2+i/(TileSide*TileSide)
			s.Cells, s.Copy = make([]uint32, 3*s.StripWords), 0
			s.Cells[s.StripWords+int(s.RowAt[band*BandRows+y])] = 1 << (TileMargin + x)
			windows := append(make([]Window, 0, 1+SpareWindows), Window{Start: s.StartOfStrip(1) + s.StartOfBand(band)})
			s.Round(windows)

			bands := Reach(0b111) << (y / BandRows)
			want := bands<<8 | 0b010<<24
			if x < TileMargin {
				want |= bands | 0b001<<24
			} else if x >= TileSide-TileMargin {
				want |= bands<<16 | 0b100<<24
			}
			if got := s.Reach(&windows[0]); got != want {
				t.Fatalf("%s: a cell at (%d, %d) from band %d reaches %#x; want %#x", m.Name, x, y, band, got, want)
			}
		}
	}
}
