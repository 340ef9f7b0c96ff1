package input

import (
	"bytes"

	"github.com/life/life/internal/format/scan"
	"github.com/life/life/internal/sys/lazy"
)

// MATLAB has all the cells in one list, where a semicolon or a line break ends a row: `[0 1; 1 0]`.

// matlabStart is such a list, up to the end of its first row.
const matlabStart = `\[\s*\d[^\[\]]*[;\n]`

var bareLineBreak = lazy.Regexp(`\d[ \t]*(%.*)?\n\s*\d`) // with no comma

// isMatlab reports whether the list that has just been opened holds several rows. Line breaks alone do not show that if
// another list follows: NumPy breaks long rows.
func (r *bracketReader) isMatlab() bool {
	if r.closer() != "]" {
		return false
	}
	reach := scan.BufferBytes
	if len(r.closers) > 1 { // it is most likely JSON, and filling the buffer for each of many boards would be slow
		reach = lookAhead
	}
	list, after, _ := bytes.Cut(r.Ahead(reach), []byte("]"))
	list, _, _ = bytes.Cut(list, []byte("#"))
	list, _, _ = bytes.Cut(list, []byte("//"))
	isAlone := len(r.closers) == 1 && !bytes.HasPrefix(bytes.TrimLeft(after, scan.Blanks+",\n"), []byte("["))
	return bytes.Contains(list, []byte(";")) || isAlone && bareLineBreak().Match(list)
}

// matlabRows reads the rows of a list that has been opened, and all that closes it.
func (r *bracketReader) matlabRows() error {
	for !r.shut() {
		isFirstCell := true
		err := r.row(func() bool {
			r.space()
			startsLine := bytes.Contains(r.between, []byte("\n")) && !isFirstCell
			isFirstCell = false
			return startsLine || r.next() == ';' || r.next() == ']'
		})
		if err != nil {
			return err
		}
		r.accept(";")
	}
	return r.shutAll()
}
