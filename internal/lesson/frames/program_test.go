package frames

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	. "github.com/life/life/internal/testkit"
)

// A board is rows of 0 and 1.
type board [][]byte

func boardOf(width, height int, cell func(y, x int) byte) board {
	b := make(board, height)
	for y := range b {
		for x := range width {
			b[y] = append(b[y], cell(y, x))
		}
	}
	return b
}

func soup(random *rand.Rand, width, height int) board {
	return boardOf(width, height, func(int, int) byte { return byte(random.IntN(100) / 63) })
}

// glider returns a board with one, which goes down and to the right from a place.
func glider(width, height, top, left int) board {
	return boardOf(width, height, func(y, x int) byte {
		if slices.Contains([][2]int{{0, 1}, {1, 2}, {2, 0}, {2, 1}, {2, 2}}, [2]int{y - top, x - left}) {
			return 1
		}
		return 0
	})
}

func (b board) wrapped(y, x int) byte { return b[(y+len(b))%len(b)][(x+len(b[0]))%len(b[0])] }
func (b board) clone() board          { return boardOf(len(b[0]), len(b), b.wrapped) }

// A part is the rows and columns of one rank, as half-open ranges.
type part struct{ top, bottom, left, right int }

// A program is Life as a student writes it: each part is copied into an array with a halo, and stepped there. It
// shares nothing with the diagnosis.
type program struct {
	rowCuts, columnCuts []int
	// halo returns what a part's halo has at a place. It is given all generations so far. By default it is right.
	halo        func(past []board, p part, y, x int) byte
	next        func(cell, neighbours byte) byte // by default Life
	skips       func(p part, y, x int) bool
	missesRight bool                      // the neighbour to the right is not counted
	inPlace     func(old, next byte) byte // what neighbours see of a cell that has had its turn; by default its old state
}

func (g program) step(past []board) board {
	now := past[len(past)-1]
	next := now.clone()
	rows, columns := slices.Concat([]int{0}, g.rowCuts, []int{len(now)}), slices.Concat([]int{0}, g.columnCuts, []int{len(now[0])})
	for i := range len(rows) - 1 {
		for j := range len(columns) - 1 {
			g.stepPart(past, part{rows[i], rows[i+1], columns[j], columns[j+1]}, next)
		}
	}
	return next
}

func (g program) stepPart(past []board, p part, next board) {
	local := boardOf(p.right-p.left+2, p.bottom-p.top+2, func(y, x int) byte {
		y, x = y+p.top-1, x+p.left-1
		if g.halo != nil && (y < p.top || y == p.bottom || x < p.left || x == p.right) {
			return g.halo(past, p, y, x)
		}
		return past[len(past)-1].wrapped(y, x)
	})
	for y := 1; y < len(local)-1; y++ {
		for x := 1; x < len(local[0])-1; x++ {
			cell, n := local[y][x], -local[y][x]
			for _, row := range local[y-1 : y+2] {
				n += row[x-1] + row[x] + row[x+1]
			}
			if g.missesRight {
				n -= local[y][x+1]
			}
			state := byte(0)
			switch {
			case g.skips != nil && g.skips(p, y+p.top-1, x+p.left-1):
				state = cell
			case g.next != nil:
				state = g.next(cell, n)
			case n == 3 || n == 2 && cell == 1:
				state = 1
			}
			next[y+p.top-1][x+p.left-1] = state
			if g.inPlace != nil {
				local[y][x] = g.inPlace(cell, state)
			}
		}
	}
}

// run returns the start and some more frames.
func (g program) run(start board, frames, every int) (sampled []board) {
	past := []board{start}
	for range frames * every {
		past = append(past, g.step(past))
	}
	for i := 0; i < len(past); i += every {
		sampled = append(sampled, past[i])
	}
	return sampled
}

func deadHalo([]board, part, int, int) byte { return 0 }

func boxHalo(past []board, _ part, y, x int) byte {
	if now := past[len(past)-1]; 0 <= y && y < len(now) && 0 <= x && x < len(now[0]) {
		return now[y][x]
	}
	return 0
}

// pgm returns a board as an image in which white is alive.
func pgm(b board) []byte {
	return netpbm(b, "P5\n%d %d\n255\n", "\x00", "\xff")
}

func netpbm(b board, header string, pixels ...string) []byte {
	data := fmt.Appendf(nil, header, len(b[0]), len(b))
	for _, cell := range slices.Concat(b...) {
		data = append(data, pixels[cell]...)
	}
	return data
}

// save writes frames into a new folder, and returns their pattern.
func save(t *testing.T, boards []board, encode func(board) []byte) string {
	pattern := filepath.Join(t.TempDir(), "%03d.img")
	for i, b := range boards {
		NoError(t, os.WriteFile(fmt.Sprintf(pattern, i), encode(b), 0o666))
	}
	return pattern
}

func verdictOn(t *testing.T, c *Check, boards []board) *Verdict {
	t.Helper()
	c.Pattern = save(t, boards, pgm)
	return Must(c.Run(t.Context()))(t)
}

func (v *Verdict) mistake() string {
	if v.Mistake == nil {
		return ""
	}
	return *v.Mistake
}
