package format

import (
	"bufio"
	"strconv"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/state"
)

// A Notation is a way to write every cell of a rectangle.
type Notation struct {
	Cells     [2]string // dead and alive; any other state is its number
	Open      string    // before the first cell
	Separator string    // between the cells of a row
	Between   string    // from the last cell of a row to the first of the next
	Close     string    // after the last cell
}

// LineNotation has one row to a line.
func LineNotation(dead, alive, separator string) Notation {
	return Notation{Cells: [2]string{dead, alive}, Separator: separator, Between: "\n", Close: "\n"}
}

// JSONNotation is a list of lists, with lineBreak between the rows.
func JSONNotation(lineBreak string) Notation {
	return Notation{Cells: [2]string{"0", "1"}, Open: "[[", Separator: ",", Between: "]," + lineBreak + "[", Close: "]]\n"}
}

// WriteRows writes a whole matrix of states.
func (g Notation) WriteRows(w *bufio.Writer, rows [][]uint8) (err error) {
	g.Close = printable(g.Close)
	_, _ = w.WriteString(printable(g.Open)) // the writer keeps its error
	for y, row := range rows {
		g.writeCells(w, 0, row)
		err = g.endRow(w, int64(y), int64(len(rows)))
	}
	return err
}

// writeCells writes a piece of a row, which starts at column x.
func (g Notation) writeCells(w *bufio.Writer, x int64, states []uint8) {
	text := w.AvailableBuffer()
	for i, state := range states {
		if g.Separator != "" && x+int64(i) > 0 {
			text = append(text, g.Separator...)
		}
		if state < 2 {
			text = append(text, g.Cells[state]...)
		} else {
			text = strconv.AppendUint(text, uint64(state), 10)
		}
	}
	_, _ = w.Write(text) // the writer keeps its error
}

// endRow writes what comes after row y.
func (g Notation) endRow(w *bufio.Writer, y, height int64) error {
	end := g.Between
	if y == height-1 {
		end = g.Close
	}
	_, err := w.WriteString(end)
	return err
}

func writeGrid(w *bufio.Writer, s state.State, window field.Window, style Notation) error {
	_, _ = w.WriteString(style.Open)
	var states [64]uint8
	for y, row := range field.PlaneRows(s.Cells, window) {
		for x := int64(0); x < window.W; x += 64 {
			row.States(int(x/64), &states)
			style.writeCells(w, x, states[:min(window.W-x, 64)])
		}
		if err := style.endRow(w, y, window.H); err != nil {
			return err
		}
	}
	return nil
}

func writeJSON(w *bufio.Writer, s state.State, window field.Window) error {
	return writeGrid(w, s, window, JSONNotation("\n "))
}

// TwoColumns is the comment that tells a matrix from a list of x and y.
const TwoColumns = "# a matrix of two columns"

// writeDigits puts blanks between the cells. Without them, NumPy, R and scanf would take each row for one number.
func writeDigits(w *bufio.Writer, s state.State, window field.Window) error {
	style := LineNotation("0", "1", " ")
	if window.W == 2 {
		style.Open = TwoColumns + "\n"
	}
	return writeGrid(w, s, window, style)
}
