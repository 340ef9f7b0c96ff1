package player

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/naive"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

func drag(v *rig, from, to image.Point) {
	v.at("select", from)
	v.at("drag", to)
	v.at("release", to)
}

func mapped(cells naive.Cells, move func(x, y int64) (int64, int64)) naive.Cells {
	result := naive.Cells{}
	for cell, state := range cells {
		x, y := move(cell.X, cell.Y)
		result[naive.Cell{X: x, Y: y}] = state
	}
	return result
}

func TestSelectionTurnsFlipsAndMoves(t *testing.T) {
	for _, engine := range []string{"tiles", "hashlife"} {
		v := watchOrigin(t, world.Options{Rule: rule.MustParse("345/2/4"), Engine: engine})
		part, rest := naive.Soup(rand.New(rand.NewPCG(1, 1)), field.Rect{X: 2, Y: 3, W: 7, H: 4}, 4), naive.Cells{{X: -30}: 2}
		v.drawCells(part.With(rest))
		drag(v, pixel(8, 6), pixel(2, 3))
		v.do("turn") // to 4×7 cells at (3, 2)
		v.holds(rest.With(mapped(part, func(x, y int64) (int64, int64) { return 9 - y, x })), 0)
		for range 3 {
			v.do("turn")
		}
		v.do("flipX")
		drag(v, pixel(2, 3), pixel(4, 2))
		v.holds(rest.With(mapped(part, func(x, y int64) (int64, int64) { return 12 - x, y - 1 })), 0)
		v.do("delete")
		v.holds(rest, 0)
	}
}

func TestStampWrapsOnATorusAndNeverLosesACell(t *testing.T) {
	glider := naive.Glider().Moved(3, 2) // held by its middle, at the bottom right cell
	for grid, want := range map[string]naive.Cells{
		"T10,8":   mapped(glider, func(x, y int64) (int64, int64) { return (x+5)%10 - 5, (y+4)%8 - 4 }),
		"T10,0":   mapped(glider, func(x, y int64) (int64, int64) { return (x+5)%10 - 5, y }),
		"T10+3,8": {{X: 4, Y: 2}: 1, {X: -5, Y: 3}: 1, {X: -4, Y: -4}: 1, {X: -3, Y: -4}: 1, {X: -2, Y: -4}: 1},
		"P10,8":   {},
	} {
		v := watchOrigin(t, world.Options{Rule: rule.MustParse("Life:" + grid)})
		NoError(t, v.float("bo$2bo$3o!", true))
		v.at("place", pixel(4, 3))
		v.holds(want, 0)
	}
}

func TestGhostHasTheSizeOfItsCells(t *testing.T) {
	v := watchOrigin(t, world.Options{})
	NoError(t, v.float("64o15$o!", false))
	for zoom, want := range map[int]Samples{
		0:  {Columns: 64, Rows: 16, Corner: image.Pt(-32, -8)},
		-3: {Columns: 8, Rows: 2, Corner: image.Pt(-4, -1)},
	} {
		v.lookAtOrigin(zoom)
		if got := v.settled().Ghosts[0]; got.Columns != want.Columns || got.Rows != want.Rows || got.Corner != want.Corner {
			t.Errorf("at zoom %d it is %dx%d at %v", zoom, got.Columns, got.Rows, got.Corner)
		}
	}
}
