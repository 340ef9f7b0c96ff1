package input

import (
	"cmp"
	"iter"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/format/scan"
)

// cellValue reads a cell that is spelt as a number or a truth value, if it is one of some states.
func cellValue(text string, states int) (state uint8, ok bool) {
	switch {
	case len(text) == 1:
		return text[0] - '0', int(text[0]-'0') < min(states, 10)
	case strings.EqualFold(text, "false"):
		return 0, true
	case strings.EqualFold(text, "true"):
		return 1, true
	case len(text) > 1 && text[0] == '0' && scan.IsDigit(text[1]):
		return 0, false
	}
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || value < 0 || value >= float64(states) || value != math.Trunc(value) {
		return 0, false
	}
	return uint8(value), true
}

// cell is [cellValue], except that a learner's answer may also hold the codes of [Answers].
func (d *Document) cell(text string, states int) (state uint8, ok bool) {
	state, ok = cellValue(text, states)
	if ok || !d.isAnswer {
		return state, ok
	}
	code, err := strconv.ParseInt(text, 10, 8)
	return uint8(code), err == nil
}

// isBit reports whether a text is a cell of two states.
func isBit(text string) bool {
	_, ok := cellValue(text, 2)
	return ok
}

func (d *Document) badCell(text string, row, column int64) error {
	switch states := d.States(); {
	case text == "...":
		return d.Errorf("row %d has ... in place of cells; print the whole array", row)
	case states > 2:
		return d.Errorf("row %d, column %d holds %.30q; under this rule a cell is from 0 to %d", row, column, text, states-1)
	}
	hint := ""
	if _, isState := cellValue(text, automaton.MaxStates); isState {
		hint = ", unless a rule with more states is given"
	}
	return d.Errorf("row %d, column %d holds %.30q; a cell is 0 or 1%s", row, column, text, hint)
}

func (d *Document) ragged(row, cells, otherRow, otherCells int64) error {
	return d.Errorf("row %d has %d cells, but row %d has %d", row, cells, otherRow, otherCells)
}

// isSheetRow reports whether a line is meant as a row of a matrix. A mistake in it is then an error, and does not
// make it a title.
func isSheetRow(line string) bool {
	words := scan.Words(line)
	if len(words) == 0 {
		return false
	}
	cells, states := 0, 2
	if strings.ContainsAny(line, ",;\t") { // other numbers are as likely in a title
		states = 10
	}
	for _, word := range words {
		if _, ok := cellValue(word, states); ok {
			cells++
		}
	}
	unsigned := cmp.Or(strings.TrimPrefix(words[0], "-"), "-")
	numbers := scan.IsDigit(unsigned[0]) && !strings.ContainsFunc(strings.Join(words, ""), unicode.IsLetter)
	digits := len(words) == 1 && len(words[0]) > 1 && scan.Only(words[0][:2], "01")
	return 2*cells > len(words) || isBit(words[0]) && len(words) == 2 || numbers || digits || scan.IsSpreadsheetError(words[0])
}

// A sheet is a matrix with one row to a line, as spreadsheets and programs save it.
type sheet struct {
	separator string // "" if the cells are digits side by side
	// sparse is set if no cell is 0. Dead cells are then empty, and so empty rows and columns are part of the board.
	// Among zeros they are only what a spreadsheet leaves around a table.
	sparse bool
	margin int64 // the empty columns at the left that are not part of the board
}

func (s sample) sheet() sheet {
	rows := s.body()
	for i, row := range rows {
		rows[i], _ = scan.WithoutComment(row)
	}
	t := sheet{separator: separatorOf(rows)}
	if !t.delimited() {
		return t
	}
	t.sparse, t.margin = true, math.MaxInt64
	for _, row := range rows {
		for x, text := range t.cells(row) {
			if text != "" {
				state, ok := cellValue(text, automaton.MaxStates)
				t.sparse, t.margin = t.sparse && ok && state != 0, min(t.margin, x)
			}
		}
	}
	if t.sparse {
		t.margin = 0
	}
	return t
}

// separatorOf returns what stands between the cells of some rows. What stands around them counts only if no row has
// more than a single live cell, since it may be indentation.
func separatorOf(rows []string) string {
	inner := make([]string, len(rows))
	for i, row := range rows {
		inner[i] = strings.Trim(row, scan.Padding)
	}
	text := strings.Join(inner, "\n")
	if !slices.ContainsFunc(inner, func(row string) bool { return len(row) != 1 || row == "0" }) {
		text = strings.ReplaceAll(strings.Join(rows, "\n"), " ", "")
	}
	for _, separator := range []string{";", "\t", "|", ", ", ",", " ", "\u00a0"} {
		if strings.Contains(text, separator) {
			return separator
		}
	}
	return ""
}

// delimited reports whether a cell can be empty.
func (t sheet) delimited() bool { return strings.ContainsAny(t.separator, ";\t|,") }

var quotedDecimal = regexp.MustCompile(`"(\d),(\d+)"`)

// cells yields the column and the text of each cell of a line.
func (t sheet) cells(line string) iter.Seq2[int64, string] {
	if strings.Count(line, `"`) > 2 {
		line = quotedDecimal.ReplaceAllString(line, "$1.$2")
	}
	var texts iter.Seq[string]
	switch row := strings.Trim(line, scan.Padding); {
	case t.delimited():
		texts = strings.SplitSeq(line, t.separator[:1])
	case scan.Only(row, "0123456789"):
		texts = strings.SplitSeq(row, "")
	default:
		texts = strings.FieldsSeq(row)
	}
	return func(yield func(int64, string) bool) {
		var x int64
		for text := range texts {
			if text != "0" && text != "1" { // where commas do not separate, they are decimal points
				text = strings.Replace(strings.Trim(text, scan.Padding), ",", ".", 1)
			}
			if !yield(x, text) {
				return
			}
			x++
		}
	}
}

// A rowLength is the number of cells in one row, which counts from 1.
type rowLength struct{ row, cells int64 }

func (d *Document) readSheet() error {
	t := d.sample.sheet()
	d.Matrix, d.notation = true, format.LineNotation("0", "1", t.separator)
	d.SetSpans(func(s *format.Spanner) error { return d.sheetRows(t, s) })
	return nil
}

func (d *Document) sheetRows(t sheet, out *format.Spanner) error {
	states := d.States()
	var gap int64                               // the blank lines since the last row
	var longest rowLength                       // up to its last cell that is not empty
	shortest := rowLength{cells: math.MaxInt64} // with its empty cells
	for raw := range d.RawLines {
		line, commented := scan.WithoutComment(raw)
		if scan.Only(line, scan.Padding) && (commented || !t.sparse || !strings.Contains(line, t.separator[:1])) {
			if d.Height > 0 && !commented {
				gap++
			}
			continue
		}
		if gap > 0 && !t.delimited() { // it is more likely to separate two boards
			return d.Errorf("there is a blank line inside the matrix, before row %d", d.Height+1)
		}
		if t.sparse && t.separator == "\t" { // an editor has trimmed the empty rows
			d.Height += gap
		}
		d.Height, gap = d.Height+1, 0
		var width int64
		for x, text := range t.cells(line) {
			width = x + 1 - t.margin
			if text == "" {
				continue
			}
			state, ok := d.cell(text, states)
			switch {
			case !ok:
				return d.badCell(text, d.Height, x+1)
			case x < t.margin:
				return d.Errorf("row %d starts further left than the rows above it", d.Height)
			case state != 0:
				out.Paint(width-1, d.Height-1, 1, state)
			}
			if width > longest.cells {
				longest = rowLength{d.Height, width}
			}
		}
		if width < shortest.cells {
			shortest = rowLength{d.Height, width}
		}
		switch {
		case t.sparse:
			d.Width = max(d.Width, width)
		case shortest.cells >= longest.cells:
			d.Width = longest.cells
		case shortest.row == d.Height:
			return d.ragged(shortest.row, shortest.cells, longest.row, longest.cells)
		default:
			return d.ragged(longest.row, longest.cells, shortest.row, shortest.cells)
		}
	}
	if t.margin > 0 || shortest.cells > d.Width {
		d.Warn("the empty columns beside the matrix are left out; fill them with 0 to make them part of the board")
	}
	return nil
}
