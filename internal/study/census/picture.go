package census

import (
	"context"
	"fmt"
	"strings"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/input"
	"github.com/life/life/internal/study/objects"
	"github.com/life/life/internal/world"
)

// A picture is SVG in which each cell is a short stroke. Its frames lie one below the other, as on a film, and the page's
// style pulls that past the view.
type picture struct {
	IsSoup         bool
	View           string
	Paths          [2]string // of the cells in state 1, and of the others
	Frames, Length int64     // of the film; the length is in cells
}

// cellsOf returns the cells of a document under the search's rule.
func (s Search) cellsOf(d *input.Document) ([]objects.Cell, error) {
	pattern, err := world.NewPattern(d.Source, world.Options{Rule: s.plainRule(), Memory: maxMemory})
	if err != nil {
		return nil, err
	}
	bounds, _ := field.RectOf(pattern.Tree().Bounds())
	return objects.AppendCells(nil, pattern.Tree(), bounds), nil
}

func (s Search) drawSoup(soup int64) (picture, error) {
	cells, err := s.cellsOf(s.Symmetry.Soup(s.id(soup)))
	p := draw([][]objects.Cell{cells})
	p.IsSoup = true
	return p, err
}

// drawObject returns a picture of the object that a code spells. It moves, unless its phases have too many cells.
func (s Search) drawObject(finder *objects.Finder, code string) (picture, error) {
	const maxCells, minTravel = 1 << 14, 4 // in all phases; and for a ship, before its film starts again
	d, err := input.Read(strings.NewReader(code), code, input.Options{})
	if err != nil {
		return picture{}, err
	}
	cells, err := s.cellsOf(d)
	if err != nil || len(cells) == 0 {
		return picture{}, err
	}
	frames := [][]objects.Cell{cells}
	if body, ok := finder.Body(context.Background(), cells, 0, maxCells/int64(len(cells))); ok {
		laps := int64(1)
		if body.Moves() {
			laps = max(minTravel/max(body.DX, -body.DX, body.DY, -body.DY), 1)
		}
		for t := int64(1); t < laps*body.Period; t++ {
			frames = append(frames, body.AppendAt(nil, t))
		}
	}
	return draw(frames), nil
}

// draw returns the picture of some frames. Small patterns all have one scale.
func draw(frames [][]objects.Cell) picture {
	const minSide, strokePercent = 10, 86
	var box field.Rect
	for _, cells := range frames {
		box = box.Union(objects.Bounds(cells))
	}
	width, height := max(box.W, minSide), max(box.H, minSide)
	pitch := 2 * max(width, height) // from one frame to the next, which is then out of sight
	var paths [2]strings.Builder
	var pens [2]struct{ xPercent, y int64 }
	for i, cells := range frames {
		for _, c := range cells {
			shade, x, y := min(c.State-1, 1), 100*(c.X-box.X), c.Y-box.Y+int64(i)*pitch
			pen := &pens[shade]
			fmt.Fprintf(&paths[shade], "m%g %dh.%d", float64(x-pen.xPercent)/100, y-pen.y, strokePercent)
			pen.xPercent, pen.y = x+strokePercent, y
		}
	}
	return picture{
		View:  fmt.Sprint(float64(box.W-width)/2, float64(box.H-height)/2, width, height),
		Paths: [2]string{paths[0].String(), paths[1].String()}, Frames: int64(len(frames)), Length: int64(len(frames)) * pitch,
	}
}
