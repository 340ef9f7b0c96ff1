package format

import (
	"bufio"
	"strings"

	"github.com/life/life/internal/field"
)

const plaintextCells = ".Oo*X"

// pictureRow reads a row that is drawn with one character a cell.
func pictureRow(in *input, line string, live func(x, length int64)) error {
	for x := 0; x < len(line); {
		rest := strings.TrimLeft(line[x:], plaintextCells[1:])
		if length := len(line) - x - len(rest); length > 0 {
			live(int64(x), int64(length))
			x += length
		} else if line[x] == '.' {
			x++
		} else {
			return in.errorf("expected . for a dead cell or O for a live one, found %.1q in column %d", line[x:], x+1)
		}
	}
	return nil
}

func (d *Document) readPlaintext(in *input) error {
	d.setSpans(func(s *spanner) error {
		var y int64
		for line := range in.lines {
			var err error
			switch {
			case hasPrefixFold(line, "!Name:"):
				err = d.note(in, 'N', line[len("!Name:"):])
			case hasPrefixFold(line, "!Author:"):
				err = d.note(in, 'O', line[len("!Author:"):])
			case strings.HasPrefix(line, "!"):
				err = d.note(in, 'C', line[1:])
			case strings.HasPrefix(line, "#"):
				err = d.hashLine(in, line)
			case line == "":
				y += min(y, 1) // before the first row it is no row
			default:
				err = pictureRow(in, line, func(x, length int64) { s.run(x, y, length) })
				y++
				d.Width, d.Height = max(d.Width, int64(len(line))), y
			}
			if err != nil || s.stopped {
				return err
			}
		}
		return nil
	})
	return nil
}

func writePlaintext(w *bufio.Writer, s State, bounds field.Window) error {
	if s.writeNotes(w, "!Name: ", "!Author: ", "! "); bounds.W == 0 {
		_, err := w.WriteString(".\n")
		return err
	}
	return writeGrid(w, s, bounds, gridStyle{cells: [2]byte{'.', 'O'}, after: "\n"})
}
