package kernel

import (
	"math/bits"

	"github.com/life/life/rule"
)

// A table is a rule's next state for each neighbourhood. Bit 3·row + column of the index is a cell of the square.
type table [512]bool

const centreBit = 4

// tableOf tabulates a rule, with its inputs or its output inverted.
func tableOf(r rule.Rule, invertIn, invertOut bool) (t table) {
	for n := range t {
		var square [3][3]uint8
		for i := range 9 {
			if (n>>i&1 != 0) != invertIn {
				square[i/3][i%3] = 1
			}
		}
		t[n] = (r.Next(square) != 0) != invertOut
	}
	return t
}

// polynomial returns the terms for the counts circuit, if the table only counts neighbours.
//
// Let the square's nine cells add up to ones + 2·twos + 4·fours + 8·eights. The next state is the sum, modulo 2, of
// the 20 products of (1, twos, fours, twos·fours, eights) with (1, alive, ones, alive·ones), each taken or left out.
func (t *table) polynomial() (terms [20]vector, ok bool) {
	var next, seen [5][4]bool // by half the sum, and by alive + 2·ones
	for n, lives := range t {
		sum := bits.OnesCount(uint(n))
		half, corner := sum/2, n>>centreBit&1+sum%2*2
		if seen[half][corner] && next[half][corner] != lives {
			return terms, false
		}
		next[half][corner], seen[half][corner] = lives, true
	}
	// No live cell has a sum of 0, and no dead one of 9. Choosing those two cases well saves two terms.
	next[0][1] = next[0][0] != next[0][2] != next[0][3]
	next[4][2] = next[4][0] != next[4][1] != next[4][3]
	for i := range terms {
		taken := false // Möbius inversion: a term is the sum of the cases whose bits it contains
		for j := range i + 1 {
			taken = taken != (j&^i == 0 && next[j/4][j%4])
		}
		if taken {
			terms[i] = filled(^uint64(0))
		}
	}
	return terms, true
}
