package player

import (
	"image"
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/naive"
	"github.com/life/life/internal/state"
	. "github.com/life/life/internal/testkit"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

func TestTurningARowSparesTheBlockBelowIt(t *testing.T) {
	v := watchOrigin(t, world.Options{})
	cells := naive.Drawn("ooooooo", "", "...oo", "...oo")
	v.drawCells(cells)
	drag(v, pixel(0, 0), pixel(6, 0))
	v.do("turn")
	v.do("turn")
	v.holds(cells, 0)
}

// A sheet is the selected cells as if on the plane, in a box.
type sheet struct {
	cells naive.Cells
	field.Rect
}

func (s sheet) turned() sheet {
	box := field.Rect{X: s.X + (s.W-s.H)/2, Y: s.Y + (s.H-s.W)/2, W: s.H, H: s.W}
	return sheet{mapped(s.cells, func(x, y int64) (int64, int64) { return box.X + s.H - 1 - (y - s.Y), box.Y + x - s.X }), box}
}

func (s sheet) flipped() sheet {
	return sheet{mapped(s.cells, func(x, y int64) (int64, int64) { return 2*s.X + s.W - 1 - x, y }), s.Rect}
}

func (s sheet) moved(dx, dy int64) sheet {
	return sheet{s.cells.Moved(dx, dy), field.Rect{X: s.X + dx, Y: s.Y + dy, W: s.W, H: s.H}}
}

// over returns the cells of a grid that has the sheet on top of others.
func (s sheet) over(others naive.Cells, g naive.Grid) naive.Cells {
	result := maps.Clone(others)
	for cell, state := range s.cells {
		at, _ := g.Locate(cell)
		result[at] = state
	}
	return result
}

func TestSelectionFloatsAboveTheRest(t *testing.T) {
	const width, height = 20, 16
	shifted := naive.Twisted(width, height)
	for i, g := range []naive.Grid{{}, naive.Torus(width, height), shifted[0], shifted[1]} {
		for _, spelling := range []string{"Life", "345/2/4"} {
			r, random := rule.MustParse(spelling+g.Spelling), rand.New(rand.NewPCG(uint64(i), 3))
			v := watchOrigin(t, world.Options{Rule: r, Engine: []string{world.Auto, "hashlife"}[i%2]})
			rest := naive.Soup(random, field.Rect{X: -width / 2, Y: -height / 2, W: width, H: height}, r.States())
			v.drawCells(rest)
			s := sheet{naive.Cells{}, field.Rect{X: 1, Y: 1, W: 7, H: 4}}
			for cell, state := range rest {
				if image.Pt(int(cell.X), int(cell.Y)).In(image.Rect(1, 1, 8, 5)) {
					s.cells[cell] = state
					delete(rest, cell)
				}
			}
			drag(v, pixel(1, 1), pixel(7, 4))

			past := []sheet{s}
			for range 60 {
				switch random.IntN(5) {
				case 0:
					v.do("turn")
					s = s.turned()
				case 1:
					v.do("flipX")
					s = s.flipped()
				case 2:
					if len(past) > 1 {
						v.do("undo")
						past = past[:len(past)-1]
					}
					s, past = past[len(past)-1], past[:len(past)-1]
				default: // by its middle, to any other cell of the board
					middle := naive.Cell{X: s.X + s.W/2, Y: s.Y + s.H/2}
					from, _ := g.Locate(middle)
					to := naive.Cell{X: random.Int64N(width) - width/2, Y: random.Int64N(height) - height/2}
					if to == from {
						continue
					}
					drag(v, pixel(from.X, from.Y), pixel(to.X, to.Y))
					s = s.moved(to.X-middle.X, to.Y-middle.Y)
				}
				past = append(past, s)
				v.holds(s.over(rest, g), 0)
			}
			v.do("delete")
			v.holds(rest, 0)
		}
	}
}

func TestSelectionThatIsPutDownIsPartOfTheRest(t *testing.T) {
	v := watchOrigin(t, world.Options{})
	v.drawCells(naive.Drawn("o..", "..o"))
	drag(v, pixel(-1, 0), pixel(0, 0))
	drag(v, pixel(0, 0), pixel(3, 1))
	if !v.settled().SelectionFloats {
		t.Error("it does not float")
	}
	v.do("dismiss")
	drag(v, pixel(2, 1), pixel(3, 1))
	v.do("delete")
	v.holds(naive.Cells{}, 0)
}

func TestSelectionDoesNotFallOffABox(t *testing.T) {
	v := watchOrigin(t, world.Options{Grid: rule.Box(10, 10)})
	v.drawCells(naive.Glider())
	drag(v, pixel(0, 0), pixel(2, 2))
	drag(v, pixel(0, 0), pixel(4, 0))
	if f := v.settled(); len(f.Notices) != 1 || !f.Notices[0].IsError {
		t.Errorf("the notices are %v", f.Notices)
	}
	v.holds(naive.Glider(), 0)
}

// runningGlider returns a viewer whose glider has run for some generations inside the selection, and runs on.
func runningGlider(t *testing.T) (v *rig, now naive.Cells, generation int) {
	v = watchOrigin(t, world.Options{})
	v.drawCells(naive.Glider())
	drag(v, pixel(-1, -1), pixel(20, 20))
	v.do("toggle")
	v.until(func(f *Frame) bool { return f.Generation.Int64() >= 5 })
	generation = int(v.player.world.Generation.Int64())
	return v, naive.Glider().Step(naive.Life(), naive.Grid{}, 0, generation), generation
}

func TestSelectionThatRunsLandsAsItWasPickedUp(t *testing.T) {
	v, shown, generation := runningGlider(t)
	v.at("select", pixel(0, 0))
	for range 10 {
		v.at("drag", pixel(-9, 0))
		v.next()
	}
	v.at("release", pixel(-9, 0))
	v.holds(shown.Moved(-9, 0), generation)
}

func TestCutTakesJustWhatItDeletes(t *testing.T) {
	v, shown, _ := runningGlider(t)
	shown.Check(t, Must(v.Cut(func(state.State) error { return nil }))(t).Cells)
	if f := v.settled(); f.Population.Sign() != 0 {
		t.Errorf("%v cells are left", f.Population)
	}
}

func TestPinnedStateStaysWhileTheWorldRunsOn(t *testing.T) {
	v, shown, generation := runningGlider(t)
	v.Pin()
	v.until(func(f *Frame) bool { return f.Generation.Int64() > int64(generation)+5 })
	shown.Check(t, Must(v.Pinned())(t).Cells)
}

func TestUndoKeepsTheSelection(t *testing.T) {
	v := watchOrigin(t, world.Options{})
	v.drawCells(naive.Glider())
	drag(v, pixel(0, 0), pixel(2, 2))
	v.do("delete")
	v.do("undo")
	v.at("ink", image.Pt(1, 0))
	v.do("flipY")
	v.holds(naive.Drawn("ooo", "..o", ".o."), 0)
}

func TestGhostShowsWhereAStampLands(t *testing.T) {
	for grid, at := range map[string]image.Point{"": pixel(-45, 0), ":T20,16": pixel(9, 7), ":T20+5,16": pixel(9, 7), ":T20,16-2": pixel(-10, -8)} {
		v := watchOrigin(t, world.Options{Rule: rule.MustParse("Life" + grid)})
		stamp := "bo$2bo$3o!"
		if grid == "" { // which is far wider than the screen
			stamp = "180o$o!"
		}
		NoError(t, v.float(stamp, false))
		before, shown := v.settled(), map[image.Point]bool{}
		for _, ghost := range before.Ghosts {
			for i, shade := range ghost.Shades {
				if p := at.Add(ghost.Corner).Add(image.Pt(i%ghost.Columns, i/ghost.Columns)); shade != 0 && p.In(before.Board.Intersect(v.rectangle())) {
					shown[p] = true
				}
			}
		}
		v.at("place", at)
		landed := map[image.Point]bool{}
		for cell := range naive.Of(v.player.world.Cells()) {
			if p := pixel(cell.X, cell.Y); p.In(v.rectangle()) {
				landed[p] = true
			}
		}
		if len(landed) == 0 || !maps.Equal(shown, landed) {
			t.Errorf("on Life%s it showed %v, and landed on %v", grid, shown, landed)
		}
	}
}
