package format

import (
	"bufio"
	"math/big"
	"strconv"
	"strings"

	"github.com/life/life/internal/field"
)

// readLife105 reads blocks of rows, each behind its position.
func (d *Document) readLife105(in *input) error {
	var runs []run
	var left, y int64
	for line := range in.lines {
		var err error
		switch {
		case line == "#P":
			left, y, err = d.lifPlace(in, "0 0")
		case strings.HasPrefix(line, "#P "), strings.HasPrefix(line, "#P\t"):
			left, y, err = d.lifPlace(in, line[2:])
		case strings.HasPrefix(line, "#"):
			err = d.lifComment(in, line)
		case line != "":
			if d.X == nil {
				d.X, d.Y = d.Corner()
			}
			err = pictureRow(in, line, func(x, length int64) { runs = append(runs, run{left + x, y, length}) })
			y++
		}
		if err != nil {
			return err
		}
	}
	d.setRuns(runs)
	return nil
}

// readLife106 reads one cell a line.
func (d *Document) readLife106(in *input) error {
	var runs []run
	for line := range in.lines {
		var err error
		if strings.HasPrefix(line, "#") {
			err = d.lifComment(in, line)
		} else if line != "" {
			cell := run{length: 1}
			cell.x, cell.y, err = d.lifPlace(in, line)
			if last := len(runs) - 1; last >= 0 && runs[last].y == cell.y && runs[last].x+runs[last].length == cell.x {
				runs[last].length++
			} else {
				runs = append(runs, cell)
			}
		}
		if err != nil {
			return err
		}
	}
	d.setRuns(runs)
	return nil
}

func (d *Document) lifComment(in *input, line string) error {
	switch {
	case line == "#N":
		d.setRule(in, "Life")
	case strings.HasPrefix(line, "#R"):
		d.setRule(in, line[2:])
	case !hasPrefixFold(line, "#Life"):
		return d.hashLine(in, line)
	}
	return nil
}

// lifPlace reads "x y". The first place in a file becomes the document's position, and all are measured from it.
func (d *Document) lifPlace(in *input, text string) (x, y int64, err error) {
	words := strings.Fields(text)
	if len(words) != 2 {
		return 0, 0, in.errorf("expected two coordinates, found %.30q", text)
	}
	var at [2]*big.Int
	for i, word := range words {
		if at[i], err = ParseBig(word); err != nil {
			return 0, 0, in.errorf("%w", err)
		}
	}
	if d.X == nil {
		d.X, d.Y = new(big.Int).Set(at[0]), new(big.Int).Set(at[1])
	}
	if max(at[0].Sub(at[0], d.X).BitLen(), at[1].Sub(at[1], d.Y).BitLen()) > 60 {
		return 0, 0, in.errorf("the pattern is more than 2^60 cells across")
	}
	return at[0].Int64(), at[1].Int64(), nil
}

func writeLife106(w *bufio.Writer, s State, bounds field.Window) error {
	_, err := w.WriteString("#Life 1.06\n")
	appendSum := func(text []byte, corner *big.Int, offset int64) []byte {
		if corner.BitLen() < 62 {
			return strconv.AppendInt(text, corner.Int64()+offset, 10)
		}
		return field.Plus(corner, offset).Append(text, 10)
	}
	for span := range s.Cells.Scan(bounds) {
		for x := range span.Cells() {
			line := append(appendSum(w.AvailableBuffer(), bounds.X, x), ' ')
			if _, err = w.Write(append(appendSum(line, bounds.Y, span.Y), '\n')); err != nil {
				return err
			}
		}
	}
	return err
}
