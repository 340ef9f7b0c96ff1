package kernel

import (
	"encoding/binary"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/kernel/asm"
	"github.com/life/life/internal/kernel/circuit"
)

// lookUp returns the function that stands in for the gates of a diagram that has too many. It takes the planes of each
// cell that the diagram asks for, spreads their bits out to one byte a cell, and gathers the planes of the answers.
func lookUp(d *automaton.Diagram) asm.Function {
	var empty [9]uint8
	quiet := d.Next(empty[:]) == 0
	return func(next, cells []asm.Vector, lanes int) {
		var room [9][automaton.Batch]uint8
		var states [automaton.Batch]uint8
		var around [9][]uint8
		planes := len(next)
		clear(next)
		for lane := range lanes {
			var live uint64
			for i := range cells {
				live |= cells[i][lane]
			}
			// Only the bytes of the word that have something near are looked up, side by side.
			var shifts [8]uint8
			count := 0
			for shift := 0; shift < 64; shift += 8 {
				if uint8(live>>shift) != 0 || !quiet {
					shifts[count], count = uint8(shift), count+1
				}
			}
			for i, cell := range d.Cells {
				for k, shift := range shifts[:count] {
					var eight uint64
					for plane := range planes {
						eight |= spread(uint8(cells[i*planes+plane][lane]>>shift)) << plane
					}
					binary.LittleEndian.PutUint64(room[cell][8*k:], eight)
				}
				around[cell] = room[cell][:]
			}
			d.NextAll(states[:8*count], &around)
			for k, shift := range shifts[:count] {
				eight := binary.LittleEndian.Uint64(states[8*k:])
				for plane := range next {
					next[plane][lane] |= gather(eight>>plane) << shift
				}
			}
		}
	}
}

const lowestBits = 0x0101010101010101

// spread puts each bit into a byte of its own.
func spread(eight uint8) uint64 {
	return (uint64(eight)*lowestBits&0x8040201008040201 + 0x7f*lowestBits) >> 7 & lowestBits
}

// gather returns the lowest bit of each byte.
func gather(eight uint64) uint64 { return eight & lowestBits * 0x0102040810204080 >> 56 }

// IsCostlyTable reports whether the rule is a table of so many gates that its code takes long to compile, and that small
// squares are better looked up.
func (k *Kernel) IsCostlyTable() bool {
	const costlyGates = 100
	return k.Diagram() != nil && k.cost() >= costlyGates
}

// LookedUp returns the kernel of the same table that looks each cell up. It is slow, but costs nothing to compile.
func (k *Kernel) LookedUp() *Kernel {
	r := k.Rule
	r.Phases = []Phase{{
		Next:    k.Phases[0].Next,
		Circuit: func(transposed bool) *circuit.Circuit { return circuit.LookingUp(k.Diagram(), transposed) },
	}}
	return New(asm.Interpreter(), r)
}

// Diagram returns the diagram of a rule that is a table of more than two states, or else nil.
func (k *Kernel) Diagram() *automaton.Diagram {
	if k.Planes == 1 || k.Wide() {
		return nil
	}
	return k.Phases[0].Circuit(false).Diagram
}
