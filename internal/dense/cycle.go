package dense

import (
	"math/big"
	"slices"

	"github.com/life/life/internal/mem"
)

// Every finite board ends in a cycle, and a small one often soon. A lap finds it by Brent's method: it keeps a copy of the
// cells, compares them with it after each pass, and takes a new copy each time the run has doubled. All whole laps of
// the cycle can then be left out.
type lap struct {
	start       mem.Array[uint64]
	age, maxAge int64 // generations since the copy
	period      int64 // once found
}

const (
	maxLapWords = 1 << 20 // the largest board that is copied
	minLapCells = 1e11    // the least work for which a lap is looked for
)

// SkipCycles lets [Board.Advance] leave out the laps of a cycle. The board's rate is then no measure of its speed.
func (b *Board) SkipCycles() { b.skipsCycles = true }

func (b *Board) allRows() []uint64 { return b.cells.S[:b.rowWords*int(b.Held.H)] }

// wholeLaps returns the most generations, up to a limit, after which the board is known to be as it is now.
// If it knows of no cycle and the limit is far off, it starts to look for one.
func (b *Board) wholeLaps(limit *big.Int) *big.Int {
	if b.lap.period > 0 {
		rest := new(big.Int).Mod(limit, big.NewInt(b.lap.period))
		return rest.Sub(limit, rest)
	}
	cells := b.allRows()
	far := limit.Cmp(big.NewInt(minLapCells/64/int64(len(cells)))) > 0
	if b.skipsCycles && far && b.lap.start.S == nil && len(cells) <= maxLapWords && b.lap.start.Resize(b.budget, len(cells)) == nil {
		copy(b.lap.start.S, cells)
	}
	return new(big.Int)
}

// noteLap is called after each pass.
func (b *Board) noteLap(generations int) {
	l := &b.lap
	if l.start.S == nil || l.period > 0 {
		return
	}
	if l.age += int64(generations); slices.Equal(l.start.S, b.allRows()) {
		l.period = l.age
	} else if l.age > l.maxAge {
		copy(l.start.S, b.allRows())
		l.age, l.maxAge = 0, 2*l.age
	}
}

// forgetLap is called when cells are changed from outside.
func (b *Board) forgetLap() {
	b.lap.start.Free(b.budget)
	b.lap = lap{}
}
