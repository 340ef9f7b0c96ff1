package frames

import (
	"fmt"
	"image"
	"strings"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/rule"
)

// The sizes of drawings, in characters.
const (
	wholeColumns, wholeRows     = 72, 48 // a board up to this size is drawn whole
	mapColumns, mapRows         = 64, 24
	closeUpColumns, closeUpRows = 40, 9
)

const cellsExplained = 4

// Report returns the verdict for people. It leaves out the problem, which is an error of its own.
func (v *Verdict) Report() string {
	var text strings.Builder
	say := func(format string, arguments ...any) {
		text.WriteString(spell.Printable(fmt.Sprintf(format, arguments...)) + "\n")
	}
	switch {
	case v.wrong != nil:
		say("Wrong at generation %d: %s has %s of %s cells wrong.", v.last.generation, v.last.name, count(v.WrongCells), count(v.got.area()))
	case v.Right:
		say("Right: all %d frames agree, from generation %d to %d.", v.Frames, v.first.generation, v.last.generation)
	case v.Frames > 1:
		say("The first %d frames agree, from generation %d to %d.", v.Frames, v.first.generation, v.last.generation)
	default:
		return ""
	}
	say("The start is %s: %s, under %v, in which %s is alive.", v.first.name, boardInWords(v.rule.Grid()), v.rule.On(rule.Grid{}), v.Alive)
	for _, note := range v.Notes {
		say("Note: %s.", strings.TrimSuffix(note, "?"))
	}
	if v.wrong != nil {
		v.draw(&text)
		v.explainCells(&text)
		text.WriteString("\n" + v.Diagnosis + "\n")
	}
	return text.String()
}

func boardInWords(g rule.Grid) string {
	width, height := g.Size()
	switch isTorus, isBox := shapeOf(g); {
	case isTorus:
		return fmt.Sprintf("a torus of %dx%d cells", width, height)
	case isBox:
		return fmt.Sprintf("a box of %dx%d cells", width, height)
	}
	return "the grid " + g.String()[1:]
}

// draw shows a small board whole. Of a large one it shows a map, and the cells around the first wrong one.
func (v *Verdict) draw(text *strings.Builder) {
	shown := image.Rect(0, 0, v.got.width, v.got.height)
	if shown.Dx() > wholeColumns || shown.Dy() > wholeRows {
		v.drawMap(text)
		top := max(min(v.Cells[0][0]-closeUpRows/2, shown.Dy()-closeUpRows), 0)
		left := max(min(v.Cells[0][1]-closeUpColumns/2, shown.Dx()-closeUpColumns), 0)
		shown = shown.Intersect(image.Rect(left, top, left+closeUpColumns, top+closeUpRows))
	}
	fmt.Fprintf(text, "\nColumns %d to %d. # should be dead, and ! should be alive; o and . are right.\n", shown.Min.X, shown.Max.X-1)
	for y := shown.Min.Y; y < shown.Max.Y; y++ {
		fmt.Fprintf(text, "%5d  ", y)
		for x := shown.Min.X; x < shown.Max.X; x++ {
			text.WriteByte(".o!#"[v.markAt(y, x)])
		}
		text.WriteByte('\n')
	}
}

// markAt returns 0 for a dead cell and 1 for a live one, or 2 more if that is wrong.
func (v *Verdict) markAt(y, x int) uint8 {
	if v.wrong == nil {
		return uint8(v.got.at(y, x))
	}
	return uint8(v.got.at(y, x) + 2*v.wrong.at(y, x))
}

// drawMap shows which blocks of the board have a wrong cell.
func (v *Verdict) drawMap(text *strings.Builder) {
	blockWidth, blockHeight := ceilDiv(v.got.width, mapColumns), ceilDiv(v.got.height, mapRows)
	fmt.Fprintf(text, "\nThe whole board. X is a block of %dx%d cells with a wrong one in it.\n", blockWidth, blockHeight)
	for top := 0; top < v.got.height; top += blockHeight {
		merged := make([]uint64, v.wrong.stride)
		for y := top; y < min(top+blockHeight, v.got.height); y++ {
			for i, word := range v.wrong.row(y) {
				merged[i] |= word
			}
		}
		line := []byte(strings.Repeat(".", ceilDiv(v.got.width, blockWidth)))
		for x := range field.SetBits(merged...) {
			line[x/blockWidth] = 'X'
		}
		fmt.Fprintf(text, "%5d  %s\n", top, line)
	}
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// explainCells says what the first wrong cells should be and, if the frame before is the generation before, why.
func (v *Verdict) explainCells(text *strings.Builder) {
	states := [2]string{"dead", "alive"}
	isTorus, isBox := shapeOf(v.rule.Grid())
	edges := law{wraps: isTorus}
	text.WriteString("\nRows and columns count from 0.\n")
	for _, cell := range v.Cells[:min(len(v.Cells), cellsExplained)] {
		y, x := cell[0], cell[1]
		fmt.Fprintf(text, "row %d, column %d should be %s", y, x, states[1-v.got.at(y, x)])
		if live := edges.around(v.before, y, x); v.apart == 1 && (isTorus || isBox) {
			fmt.Fprintf(text, ": it was %s, with %s", states[live.cell()], spell.Plural(live.neighbours(), "live neighbour"))
		}
		text.WriteByte('\n')
	}
	if v.WrongCells > cellsExplained {
		fmt.Fprintf(text, "and %s more\n", count(v.WrongCells-cellsExplained))
	}
}
