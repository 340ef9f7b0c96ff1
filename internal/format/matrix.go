package format

import (
	"bufio"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/life/life/internal/field"
)

const quotes = `"'`

func isJSON(start string) bool { return strings.HasPrefix(strings.TrimLeft(start, quotes+blanks), "[") }

func isMatrix(line string) bool {
	line = strings.TrimLeft(line, quotes+",; \t")
	return isJSON(line) || line != "" && isDigit(line[0]) || hasPrefixFold(line, "true") || hasPrefixFold(line, "false")
}

// isSpreadsheetError reports whether text starts with a formula's error, which would pass for a comment.
func isSpreadsheetError(text string) bool {
	return slices.ContainsFunc(strings.Fields("#N/A #DIV/0! #VALUE! #REF! #NAME? #NUM! #NULL!"), func(mark string) bool { return strings.HasPrefix(text, mark) })
}

// A matrixReader reads the rows of 0/1 matrices, in JSON or one to a line.
type matrixReader struct {
	in        *input
	json      bool
	separator string // between the cells of a line
	row       []uint8
	width     int
	rows      int
}

func newMatrixReader(in *input, start string) *matrixReader {
	for len(in.pending) > 0 && !isSpreadsheetError(in.pending[0]) { // comments
		in.next()
	}
	m := &matrixReader{in: in, json: isJSON(start)}
	if m.json {
		in.line++
	}
	return m
}

// read gives each row of one matrix to take.
func (m *matrixReader) read(take func(row []uint8)) error {
	m.rows = 0
	finishRow := func() error {
		if m.rows++; m.rows == 1 {
			m.width = len(m.row)
		}
		if len(m.row) == 0 {
			return m.in.errorf("row %d is empty", m.rows)
		} else if len(m.row) != m.width {
			return m.in.errorf("row %d has %d cells, but row 1 has %d", m.rows, len(m.row), m.width)
		}
		take(m.row)
		m.row = m.row[:0]
		return nil
	}
	read := m.readLines
	if m.json {
		read = m.readJSON
	}
	if err := read(finishRow); err != nil {
		return err
	}
	if m.rows == 0 {
		return m.in.errorf("the board has no rows")
	}
	return m.in.failed()
}

// cell adds a cell that is spelt as a number or a truth value.
func (m *matrixReader) cell(text string) error {
	value, err := 0.0, error(nil)
	switch {
	case text == "1", strings.EqualFold(text, "true"):
		value = 1
	case text != "0" && !strings.EqualFold(text, "false"):
		value, err = strconv.ParseFloat(text, 64)
	}
	if err != nil || value != 0 && value != 1 || len(text) > 1 && isDigit(text[0]) && isDigit(text[1]) {
		return m.in.errorf("row %d, column %d holds %.30q; a cell is 0 or 1", m.rows+1, len(m.row)+1, text)
	}
	m.row = append(m.row, uint8(value))
	return nil
}

func (m *matrixReader) readLines(finishRow func() error) error {
	gap := false
	for line := range m.in.lines {
		comment := strings.IndexByte(line, '#')
		commented := comment >= 0 && !isSpreadsheetError(line[comment:])
		if commented {
			line = line[:comment]
		}
		if line = strings.TrimRight(line, ",;"+blanks); strings.Trim(line, quotes+",;") == "" {
			gap = gap || m.rows > 0 && !commented
			continue
		}
		// Spreadsheets leave empty rows. Elsewhere a gap is more likely to separate two boards.
		if gap && strings.TrimSpace(m.separator) == "" && m.separator != "\t" {
			return m.in.errorf("there is a blank line inside the matrix, before row %d", m.rows+1)
		}
		for _, text := range m.split(line) {
			if err := m.cell(text); err != nil {
				return err
			}
		}
		if err := finishRow(); err != nil {
			return err
		}
	}
	return nil
}

// split returns the cells of a line, and notes what separates them.
func (m *matrixReader) split(line string) []string {
	for _, separator := range []string{";", "\t", ", ", ","} {
		if strings.Contains(line, separator) {
			m.separator = separator
			cells := strings.Split(line, strings.TrimSuffix(separator, " "))
			for i, text := range cells { // where commas do not separate, they are decimal points
				cells[i] = strings.Replace(strings.Trim(text, quotes+blanks), ",", ".", 1)
			}
			return cells
		}
	}
	cells := strings.Fields(strings.ReplaceAll(line, `"`, ""))
	if len(cells) > 1 {
		m.separator = " "
	} else if len(cells) == 1 && strings.Trim(cells[0], "0123456789") == "" {
		cells = strings.Split(cells[0], "")
	}
	return cells
}

// skip passes over white space and the given characters, and returns the next one without reading it; 0 at the end.
func (m *matrixReader) skip(characters string) byte {
	for {
		char, err := m.in.ReadByte()
		if err != nil {
			return 0
		}
		if m.in.endsLine(char) {
			m.in.line++
		}
		if strings.IndexByte(" \t\r\n\x1a", char) < 0 && strings.IndexByte(characters, char) < 0 {
			_ = m.in.UnreadByte()
			return max(char, 1)
		}
	}
}

// list reads a JSON array, which may have a comma after its last item.
func (m *matrixReader) list(item func() error) error {
	expected := func(what string, found byte) error {
		if found == 0 {
			return m.in.errorf("expected %s in row %d, but the text ends; is it cut short?", what, m.rows+1)
		}
		return m.in.errorf("expected %s in row %d, found %q", what, m.rows+1, []byte{found})
	}
	if char := m.skip(""); char != '[' {
		return expected("[", char)
	}
	for {
		_, _ = m.in.Discard(1)
		if m.skip("") != ']' {
			if err := item(); err != nil {
				return err
			}
		}
		if char := m.skip(""); char == ']' {
			_, _ = m.in.Discard(1)
			return nil
		} else if char != ',' {
			return expected("a comma or ]", char)
		}
	}
}

func (m *matrixReader) readJSON(finishRow func() error) error {
	cell := func() error {
		ahead, _ := m.in.Peek(40)
		length := slices.IndexFunc(ahead, func(c byte) bool { return c <= ' ' || c == ',' || c == ']' })
		if length < 0 {
			length = len(ahead)
		}
		err := m.cell(string(ahead[:length]))
		_, _ = m.in.Discard(length)
		return err
	}
	m.skip(quotes)
	return m.list(func() error {
		if err := m.list(cell); err != nil {
			return err
		}
		return finishRow()
	})
}

// more reports whether anything follows a matrix.
func (m *matrixReader) more() bool { return m.skip(quotes) != 0 }

func (d *Document) readMatrix(in *input, start string) error {
	d.Matrix = true
	d.setSpans(func(s *spanner) error {
		m := newMatrixReader(in, start)
		err := m.read(func(row []uint8) {
			for x, state := range row {
				if state != 0 {
					s.run(int64(x), int64(m.rows-1), 1)
				}
			}
		})
		if d.Width, d.Height = int64(m.width), int64(m.rows); err == nil && m.more() {
			return in.errorf("more follows the matrix; a pattern is one matrix")
		}
		return err
	})
	return nil
}

// A Matrix is a board of 0 and 1, with the notation that it was written in.
type Matrix struct {
	Rows  [][]uint8
	style gridStyle
}

// Matrices yields the boards in a text: one as rows of digits, or any number in JSON.
func Matrices(r io.Reader, source string) iter.Seq2[Matrix, error] {
	return func(yield func(Matrix, error) bool) {
		in := newInput(r, source)
		start, err := in.preamble()
		if err != nil {
			yield(Matrix{}, err)
			return
		}
		reader := newMatrixReader(in, start)
		for first := true; first || reader.more(); first = false {
			var m Matrix
			err := reader.read(func(row []uint8) { m.Rows = append(m.Rows, slices.Clone(row)) })
			if m.style = digitsStyle(reader.separator); reader.json {
				m.style = jsonStyle("")
			}
			if !yield(m, err) || err != nil {
				return
			}
		}
	}
}

// Write writes the matrix in its own notation.
func (m Matrix) Write(w *bufio.Writer) error {
	var err error
	for y, row := range m.Rows {
		err = m.style.writeRow(w, int64(y), int64(len(row)), int64(len(m.Rows)), func(x int64) uint8 { return row[x] })
	}
	return err
}

// A gridStyle is a way to write every cell of a rectangle.
type gridStyle struct {
	cells                  [2]byte
	open, close            string // around all rows
	before, after, between string // around and between rows
	separator              string // between cells
}

func digitsStyle(separator string) gridStyle {
	return gridStyle{cells: [2]byte{'0', '1'}, separator: separator, after: "\n"}
}

func jsonStyle(lineBreak string) gridStyle {
	return gridStyle{[2]byte{'0', '1'}, "[", "]\n", "[", "]", "," + lineBreak, ","}
}

func (g gridStyle) writeRow(w *bufio.Writer, y, width, height int64, cell func(x int64) uint8) error {
	start, end := g.between, ""
	if y == 0 {
		start = g.open
	}
	if y == height-1 {
		end = g.close
	}
	_, _ = w.WriteString(start + g.before) // the writer keeps its error
	for x := range width {
		if x > 0 {
			_, _ = w.WriteString(g.separator)
		}
		_ = w.WriteByte(g.cells[cell(x)])
	}
	_, err := w.WriteString(g.after + end)
	return err
}

func writeGrid(w *bufio.Writer, s State, window field.Window, style gridStyle) error {
	for y, row := range field.Rows(s.Cells, window) {
		if err := style.writeRow(w, y, window.W, window.H, func(x int64) uint8 { return uint8(row[x/64] >> (x % 64) & 1) }); err != nil {
			return err
		}
	}
	return nil
}

func writeJSON(w *bufio.Writer, s State, window field.Window) error {
	return writeGrid(w, s, window, jsonStyle("\n "))
}

func writeDigits(w *bufio.Writer, s State, window field.Window) error {
	return writeGrid(w, s, window, digitsStyle(""))
}
