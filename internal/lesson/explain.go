package lesson

import (
	"fmt"
	"io"
	"strings"

	"github.com/life/life/board"
)

// stepExplained takes one step, and writes its stages to w, side by side.
func stepExplained(w io.Writer, rows Matrix, generation int64, options board.Options) error {
	before, neighbours, encoded := cloned(rows), cloned(rows), cloned(rows)
	options.Explain = func(row, column, count, code int) {
		neighbours[row][column], encoded[row][column] = uint8(count), uint8(code)
	}
	if err := board.Step(rows, options); err != nil {
		return err
	}
	var text strings.Builder
	width := max(2*len(rows[0])+3, 16)
	line := func(a, b, c, d string) { fmt.Fprintf(&text, "%-*s%-*s%-*s%s\n", width, a, width, b, width, c, d) }
	line(fmt.Sprint("generation ", generation), "neighbours", "encoded", fmt.Sprint("generation ", generation+1))
	for y := range rows {
		spaced := func(stage Matrix) string { return strings.Trim(fmt.Sprintf("%d", stage[y]), "[]") }
		line(spaced(before), spaced(neighbours), spaced(encoded), spaced(rows))
	}
	fmt.Fprintf(w, "%sencoded: %s\n\n", &text, []string{
		board.Bits:   "bit 0 is the old state and bit 1 the new: 0 stays dead, 1 dies, 2 is born, 3 lives on",
		board.States: "0 stays dead, 1 lives on, 2 dies, 3 is born",
		board.Copy:   "nothing needs encoding, because the old states are read from a copy",
	}[options.Method])
	return nil
}
