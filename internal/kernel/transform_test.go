package kernel

import (
	"math/bits"
	"slices"
	"testing"

	"github.com/life/life/internal/kernel/asm"
)

// A transform that fails its trial as machine code is interpreted in silence, so these tests also look at how it runs.
func checkCompiled(t *testing.T, m asm.Machine, routine transform) {
	t.Helper()
	if routine.IsInterpreted() && m.Name != asm.Interpreter().Name {
		t.Errorf("code for %s failed its trial", m.Name)
	}
}

func TestTurnMovesEveryCellAndBack(t *testing.T) {
	for _, m := range Machines() {
		for _, vectors := range []int{1, 2, 3, 4, 5, 8, 13, 16, 31, 32, 33, 63, 64, 65, 96, 127, 128, 200} {
			turn, row := TurnFor(m, vectors), randomWords(vectors*m.Lanes)
			plain, back := slices.Clone(row), slices.Repeat([]uint64{1}, len(row))
			turn.ToPlain(new(asm.Frame), plain, row)
			for at, word := range row {
				for k := range 64 {
					if cell := k*vectors + at/m.Lanes; plain[cell/64*m.Lanes+at%m.Lanes]>>(cell%64)&1 != word>>k&1 {
						t.Fatalf("%s, %d vectors: bit %d of word %d is lost", m.Name, vectors, k, at)
					}
				}
			}
			turn.FromPlain(new(asm.Frame), back, plain)
			if !slices.Equal(back, row) {
				t.Errorf("%s, %d vectors: the row does not come back", m.Name, vectors)
			}
			checkCompiled(t, m, turn.toPlain())
			checkCompiled(t, m, turn.fromPlain())
		}
	}
}

func TestSumsCountTheChosenCells(t *testing.T) {
	const vectors, times = 3, 31
	for _, m := range Machines() {
		for _, c := range []Choice{{1, 0}, {1, 1}, {3, 0}, {3, 5}, {3, 2}} {
			words := vectors * m.Lanes
			s, rows := SumsFor(m, vectors, c), randomWords(SumRows*c.Planes*words)
			digits := make([]uint64, SumDigits*s.Stride())
			for range times {
				s.Add(new(asm.Frame), digits, rows)
			}
			got, want := 0, 0
			for at, word := range digits {
				got += bits.OnesCount64(word) << (at / s.Stride())
			}
			for cell := range SumRows * 64 * words {
				var state uint8
				for plane := range c.Planes {
					state |= uint8(rows[(cell/64/words*c.Planes+plane)*words+cell/64%words]>>(cell%64)&1) << plane
				}
				if state != 0 && (c.State == 0 || c.State == state) {
					want += times
				}
			}
			if got != want {
				t.Errorf("%s, %+v: got %d, want %d", m.Name, c, got, want)
			}
			checkCompiled(t, m, s.routine)
		}
	}
}

func TestPackerPutsTheFirstCellInTheHighestBit(t *testing.T) {
	var p Packer
	for _, width := range []int64{1, 8, 63, 64, 65, 511, 512, 1000, 4099} {
		row := randomWords(int(width+63) / 64)
		row[len(row)-1] &= ^uint64(0) >> (-width & 63)
		want := make([]byte, 1+(width+7)/8)
		for x := range width {
			want[1+x/8] |= byte(row[x/64]>>(x%64)&1) << (7 - x%8)
		}
		packed, back := p.Append([]byte{0}, row, width), slices.Repeat([]uint64{1}, len(row))
		p.Unpack(back, packed[1:])
		if !slices.Equal(packed, want) || !slices.Equal(back, row) {
			t.Errorf("%d cells: got %x and back %x, want %x", width, packed, back, want)
		}
	}
}
