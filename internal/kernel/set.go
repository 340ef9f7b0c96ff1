package kernel

import (
	"fmt"
	"os"
	"strings"
)

// A Set is an instruction set, with the routines that were written for it.
type Set struct {
	Name  string
	Lanes int // words in a vector

	life, counts routines
	diagram      func(slots *Square, choices *choice, count int)
	lookUp       lookup // or nil
	transpose    func(matrix *uint64, masks *[6]vector)
}

type routines struct {
	rows   func(cells *uint64, rowBytes, rows int, c *constants)
	square func(dst, src *Square, generations int, c *constants)
}

// Sets returns the instruction sets that this processor can run, the fastest first.
func Sets() []*Set { return append(vectorSets(), portable()) }

// Choose returns the instruction set that the variable LIFE_KERNEL names, or else the fastest.
func Choose() (*Set, error) {
	wanted := os.Getenv("LIFE_KERNEL")
	var names []string
	for _, set := range Sets() {
		if wanted == "" || wanted == set.Name {
			return set, nil
		}
		names = append(names, set.Name)
	}
	return nil, fmt.Errorf("LIFE_KERNEL=%q: this processor runs %s", wanted, strings.Join(names, ", "))
}

// transposeMasks has, for each round of swaps, the bits whose column number has a 0 in that place.
var transposeMasks = [6]vector{
	filled(0x5555555555555555), filled(0x3333333333333333), filled(0x0f0f0f0f0f0f0f0f),
	filled(0x00ff00ff00ff00ff), filled(0x0000ffff0000ffff), filled(0x00000000ffffffff),
}

// Transpose takes each lane of the first 64 vectors as a matrix of 64×64 bits, and mirrors it in its diagonal.
func (s *Set) Transpose(vectors []uint64) { s.transpose(&vectors[:64*s.Lanes][0], &transposeMasks) }
