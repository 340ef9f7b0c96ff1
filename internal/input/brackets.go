package input

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/life/life/internal/format"
	"github.com/life/life/internal/format/scan"
)

// The parts of a matrix in a program or a problem's text, as in `Input: board = np.array([[0, 1], [1, 0]])`.
const (
	spacing     = `[\s\x{a0}]*`
	declaration = `(?:[A-Za-z_][^=\n(){}]*=|[A-Za-z][\w \[\]]*:[\s\x{a0}]|(?i:input|output)\b:?)` + spacing
	quote       = `["'“”]?`
	// An opener is a bracket, with what builds the list in front of it: `[][]int{`, `new int[] {`, `vec![`, `array(`.
	opener = `(?:(?:\[\d*\])+[A-Za-z]\w*|[A-Za-z_][\w.:<>! ]*(?:(?:\[[\w,]*\])+\s*)?)?[\[{(]`

	maxDepth  = 8
	lookAhead = 512 // bytes: the longest of those parts
)

var (
	bracketsStart = regexp.MustCompile(`^` + quote + `\s*(?:[\[{]|` + declaration + quote + matlabStart +
		`|(?:` + declaration + quote + `)?` + opener + `(?:` + spacing + `(?://|#).*)*` + spacing + opener + `)`)
	atQuote       = regexp.MustCompile(`^` + quote)
	atDeclaration = regexp.MustCompile(`^` + declaration)
	atOpener      = regexp.MustCompile(`^` + opener)
	atRow         = regexp.MustCompile(`^[\[{]\s*[^\[{(\s]`)
	atArguments   = regexp.MustCompile(`^[^\[\]{}()]*`) // as in `, dtype=int8`
	problemLabel  = regexp.MustCompile(`(?i)^(input|output)\s*:`)
)

func startsBrackets(text string) bool {
	text = text[:min(len(text), lookAhead)]
	return strings.ContainsAny(text, "[{(") && bracketsStart.MatchString(text) // the first test is far quicker
}

// A bracketReader reads a matrix whose rows are lists: JSON, a literal of most languages, what NumPy and Go print, or
// one list to a line. MATLAB's single list is read too. It learns the notation from the text around the first cells.
type bracketReader struct {
	*Document
	out      *format.Spanner
	closers  []byte // of the brackets that are open
	between  []byte // the text since the last cell, less its comments
	declared bool   // words come before the matrix, so it is part of a longer text
}

func (d *Document) readBrackets() error {
	d.Matrix = true
	d.SetSpans(func(s *format.Spanner) error {
		r := &bracketReader{Document: d, out: s}
		if err := r.matrix(); err != nil {
			return err
		}
		return r.rest()
	})
	return nil
}

// next returns the next byte without reading it, or 0 at the end.
func (r *bracketReader) next() byte {
	if ahead := r.Ahead(1); len(ahead) > 0 {
		return max(ahead[0], 1)
	}
	return 0
}

func (r *bracketReader) take(text []byte) string {
	r.between = append(r.between, text...)
	r.Pass(text)
	return string(text)
}

// accept reads the next byte if it is one of some.
func (r *bracketReader) accept(characters string) {
	if strings.IndexByte(characters, r.next()) >= 0 {
		r.take(r.Ahead(1))
	}
}

// passQuote passes over a quotation mark, which is no part of the notation.
func (r *bracketReader) passQuote() { r.Pass(atQuote.Find(r.Ahead(utf8.UTFMax))) }

// space passes over white space and comments.
func (r *bracketReader) space() {
	for {
		char := r.next()
		switch {
		case char == ' ', char == '\t', char == '\n', char == '\x1a':
			r.Pass(r.Ahead(1))
		case char == "\u00a0"[0] && r.StartsWith("\u00a0"):
			r.Pass(r.Ahead(2))
			char = ' '
		case char == '#', char == '!', char == '%', char == '/' && r.StartsWith("//"):
			r.NextLine()
			r.between, char = bytes.TrimRight(r.between, " \t"), '\n'
		default:
			return
		}
		if len(r.between) < lookAhead && char != '\x1a' {
			r.between = append(r.between, char)
		}
	}
}

// open reads an opener, if one comes next.
func (r *bracketReader) open() (text string) {
	r.space()
	text = r.take(atOpener.Find(r.Ahead(lookAhead)))
	if text != "" {
		r.closers = append(r.closers, "]})"[strings.IndexByte("[{(", text[len(text)-1])])
	}
	return text
}

func (r *bracketReader) closer() string { return string(r.closers[len(r.closers)-1:]) }

// shut reads the end of the innermost list, if that comes next.
func (r *bracketReader) shut() bool {
	r.space()
	ok := r.next() == r.closers[len(r.closers)-1]
	if ok {
		r.take(r.Ahead(1))
		r.closers = r.closers[:len(r.closers)-1]
	}
	return ok
}

func (r *bracketReader) expected(what string) error {
	found, _, _ := bytes.Cut(r.Ahead(20), []byte("\n"))
	switch {
	case len(found) == 0:
		return r.Errorf("expected %s, but the text ends; is it cut short?", what)
	case bytes.HasPrefix(found, []byte("...")):
		return r.badCell("...", r.Height+1, 1)
	}
	return r.Errorf("expected %s, found %q", what, found)
}

func (r *bracketReader) matrix() error {
	r.space()
	r.passQuote()
	r.space()
	r.between = nil
	inObject, err := r.enterObject()
	if err != nil {
		return err
	}
	lead := r.take(atDeclaration.Find(r.Ahead(lookAhead)))
	if !inObject && (!strings.Contains(lead, "=") || problemLabel.MatchString(lead)) { // a label is not repeated in the answer
		r.between = nil
	}
	r.passQuote()
	rowOpener := ""
	for text := r.open(); text != ""; text = r.open() {
		rowOpener = text
		if len(r.closers) > maxDepth {
			return r.Errorf("the brackets are nested too deeply for a matrix")
		}
	}
	if rowOpener == "" {
		return r.expected("a bracket")
	}
	r.declared = lead != ""
	rowCloser, nested := r.closer(), len(r.closers) > 1
	rows := r.listsByLine
	if r.isMatlab() {
		rows = r.matlabRows
	} else if nested {
		rows = r.listOfLists
	}
	err = rows()
	if err == nil && inObject {
		err = r.leaveObject()
	}
	if err != nil {
		return err
	}
	r.notation.Close = string(r.between) + "\n"
	r.passQuote()
	r.completeNotation(rowOpener, rowCloser, nested)
	return nil
}

func (r *bracketReader) listOfLists() error {
	for {
		if err := r.row(r.shut); err != nil {
			return err
		}
		r.space()
		r.accept(",;")
		if r.shut() {
			break
		}
		if r.open() == "" {
			return r.expected("another row or " + r.closer())
		}
	}
	return r.shutAll()
}

// shutAll reads the end of what stands around the rows.
func (r *bracketReader) shutAll() error {
	for len(r.closers) > 0 {
		r.take(atArguments.Find(r.Ahead(lookAhead)))
		if !r.shut() {
			return r.expected(r.closer() + " after the rows")
		}
	}
	r.accept(";")
	return nil
}

// listsByLine reads rows that have no list around them. They end where they lie further apart than the first two.
func (r *bracketReader) listsByLine() error {
	for {
		if err := r.row(r.shut); err != nil {
			return err
		}
		r.accept(",")
		end := bytes.Clone(r.between)
		r.space()
		apart := r.Height > 1 && bytes.Count(r.between, []byte("\n")) > max(strings.Count(r.notation.Between, "\n"), 1)
		if apart || !atRow.Match(r.Ahead(lookAhead)) {
			r.between = end
			return nil
		}
		r.open()
	}
}

// row reads the cells of a list that has been opened, until readEnd has read its end.
func (r *bracketReader) row(readEnd func() bool) error {
	var x int64
	for ; !readEnd(); x++ {
		ahead := r.Ahead(40)
		if end := slices.IndexFunc(ahead, endsCell); end >= 0 {
			ahead = ahead[:end]
		}
		if len(ahead) == 0 {
			return r.expected("a cell or " + r.closer())
		}
		text := string(ahead)
		state, ok := r.cell(strings.Trim(text, scan.Quotes), r.States())
		if !ok {
			return r.badCell(text, r.Height+1, x+1)
		} else if state != 0 {
			r.out.Paint(x, r.Height, 1, state)
		}
		r.learn(x, text)
		r.Pass(ahead)
		r.space()
		r.accept(",")
		if x > 0 { // the notation is known
			x += r.digits(x + 1)
		}
	}
	r.Height++
	switch {
	case x == 0:
		return r.Errorf("row %d is empty", r.Height)
	case r.Height > 1 && x != r.Width:
		return r.ragged(r.Height, x, 1, r.Width)
	}
	r.Width = x
	return nil
}

// digits is the quick way through a large matrix. It reads the cells from column x on, for as long as each is one
// digit with a comma after it, and returns their number.
func (r *bracketReader) digits(x int64) (cells int64) {
	text, end, digits := r.Available(), 0, byte(min(r.States(), 10))
	for at := 0; at+1 < len(text); at++ {
		if text[at] == ' ' {
			continue
		}
		state := text[at] - '0'
		if state >= digits || text[at+1] != ',' {
			break
		}
		if state != 0 {
			r.out.Paint(x+cells, r.Height, 1, state)
		}
		at++
		cells, end = cells+1, at+1
	}
	r.Pass(text[:end])
	return cells
}

func endsCell(char byte) bool {
	return char == ',' || char == ';' || char <= ' ' || char == ']' || char == '}' || char == ')' || char == '#' || char == "\u00a0"[0]
}

// learn takes the text before a cell, and the cell's own, into the notation.
func (r *bracketReader) learn(x int64, cell string) {
	switch y := r.Height; {
	case y == 0 && x == 0:
		r.notation.Open, r.notation.Cells = string(r.between), spellings(cell)
	case y == 0 && x == 1:
		r.notation.Separator = string(r.between)
	case y == 1 && x == 0:
		r.notation.Between = string(r.between)
	}
	r.between = r.between[:0]
}

// spellings returns a dead and a live cell in the manner of one cell.
func spellings(cell string) [2]string {
	for _, both := range [][2]string{{"false", "true"}, {"False", "True"}, {"0.", "1."}, {"0.0", "1.0"}, {`"0"`, `"1"`}, {"'0'", "'1'"}} {
		if cell == both[0] || cell == both[1] {
			return both
		}
	}
	return [2]string{"0", "1"}
}

// completeNotation adds what a single row or column did not show.
func (r *bracketReader) completeNotation(rowOpener, rowCloser string, nested bool) {
	notation := &r.notation
	if notation.Separator == "" && nested && r.Height > 1 && !strings.Contains(notation.Between, ",") {
		notation.Separator = " "
	}
	notation.Separator = cmp.Or(notation.Separator, ",")
	if nested {
		notation.Between = cmp.Or(notation.Between, rowCloser+notation.Separator+rowOpener)
	} else {
		notation.Between = cmp.Or(notation.Between, rowCloser+"\n"+rowOpener)
	}
	if !r.declared && strings.Join(strings.Fields(notation.Open), "") == "[[" && strings.Contains(notation.Separator, ",") {
		*notation = format.JSONNotation("") // for other programs: one board to a line
	}
}

// rest looks for another matrix. Around a declared one, other text is passed over, and so is a problem's own answer.
func (r *bracketReader) rest() error {
	for skipped := false; ; skipped = true {
		r.space()
		ahead := string(r.Ahead(lookAhead))
		switch {
		case ahead == "":
			return r.Failed()
		case startsBrackets(ahead) && !scan.HasPrefixFold(ahead, "Output") && (!skipped || atDeclaration.MatchString(ahead)):
			r.More = true
			return nil
		case !r.declared || !skipped && strings.ContainsAny(ahead[:1], ",]})"):
			return r.expected("nothing after the matrix")
		}
		line, _ := r.NextLine()
		if !skipped {
			r.Warn(fmt.Sprintf("the text after the matrix is skipped: %.60q", line))
			r.LeaveOut("text after the matrix")
		}
	}
}
