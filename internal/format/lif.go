package format

import (
	"bufio"
	"cmp"
	"math"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/state"
)

const lifHeader = "#Life 1.0"

func isLifBlock(line string) bool {
	_, ok := tagged(trim(line), "#P")
	return ok
}

// coordinates returns the numbers of a line, with whole ones such as "1.1e+01" spelt plainly.
func coordinates(line string) []string {
	words := sheetWords(line)
	for i, word := range words {
		if !strings.ContainsAny(word, ".eE") {
			continue
		}
		if n, err := strconv.ParseFloat(word, 64); err == nil && n == math.Trunc(n) && math.Abs(n) < 1<<53 {
			words[i] = strconv.FormatInt(int64(n), 10)
		}
	}
	return words
}

var pair = regexp.MustCompile(`^[-+]?(0|[1-9]\d*) [-+]?(0|[1-9]\d*)$`)

// isPairs reports whether a sample is a list of x and y. If all its numbers are 0 or 1, it is taken for a matrix.
func (s sample) isPairs() bool {
	plain := func(line string) string { return strings.Join(coordinates(line), " ") }
	return pair.MatchString(plain(s.first())) && slices.ContainsFunc(s.rows, func(line string) bool {
		line = plain(line)
		return pair.MatchString(line) && (len(line) > len("0 1") || !only(line, "01 "))
	})
}

// mayBePairs reports whether a matrix could as well be a list of x and y: it has two columns, and no row twice.
func (s sample) mayBePairs() bool {
	const mostPlaces = 4 // whose x and y are 0 or 1
	rows := s.body()
	if len(rows) > mostPlaces {
		return false
	}
	for i, row := range rows {
		if rows[i] = strings.Join(coordinates(row), " "); !pair.MatchString(rows[i]) || slices.Contains(rows[:i], rows[i]) {
			return false
		}
	}
	return true
}

// A lifReader reads Life 1.05, which has blocks of rows behind their positions, and Life 1.06 and bare lists, which
// have the x and y of a cell on each line. Files mix these, whatever their first line says.
type lifReader struct {
	*Document
	in      *input
	runs    *runList
	left, y int64 // of a block's next row
}

func (d *Document) readLif(in *input) error {
	d.X, d.Y = d.Corner()
	layout := in.sample.pictureLayout()
	for line := range in.rawLines {
		if isLifBlock(line) || !isAside(line) {
			in.unread(line)
			break
		}
		if err := d.lifComment(in, trim(line)); err != nil {
			return err
		}
	}
	d.setRuns(func(runs *runList) error { return (&lifReader{Document: d, in: in, runs: runs}).read(layout) })
	return nil
}

func (r *lifReader) read(layout pictureLayout) error {
	overruled := r.RuleErr != nil
	if r.kind == pairsKind && r.Planes() > 1 {
		r.Warn("its two columns are read as x and y; a matrix of states with two columns needs brackets")
	}
	for raw := range r.in.rawLines {
		var err error
		line := trim(raw)
		switch place, places := tagged(line, "#P"); {
		case isComment(line) && startsPattern(line):
			r.more = true
			return nil
		case places:
			r.left, r.y, err = r.place(cmp.Or(place, "0 0"))
		case isAside(line):
			err = r.lifComment(r.in, line)
		case strings.ContainsAny(line[:1], pictureCells):
			if r.runs.x == nil {
				r.runs.x, r.runs.y = r.Corner()
			}
			_, err = layout.row(r.in, raw, func(x, length int64) { r.runs.add(r.left+x, r.y, length) })
			r.y++
		default:
			err = r.cell(line)
		}
		if err != nil || r.runs.err != nil {
			return err
		}
	}
	if overruled {
		return nil
	}
	return r.RuleErr // of a rule among the cells, which nobody has seen yet
}

func (d *Document) lifComment(in *input, line string) error {
	switch value, namesRule := tagged(line, "#R"); {
	case line == "#N":
		d.setRule(in, "Life")
	case namesRule:
		d.setRule(in, value)
	case isComment(line) && !hasPrefixFold(line, "#Life"):
		return d.hashLine(in, line)
	}
	return nil
}

func (r *lifReader) cell(line string) error {
	x, y, err := r.place(line)
	if err == nil {
		r.runs.add(x, y, 1)
	}
	return err
}

// place reads "x y". All places are measured from the first.
func (r *lifReader) place(text string) (x, y int64, err error) {
	words := coordinates(text)
	if len(words) != 2 {
		return 0, 0, r.in.errorf("expected two coordinates, found %.30q", text)
	}
	var at [2]*big.Int
	for i, word := range words {
		at[i], err = ParseBig(word)
		if err != nil {
			return 0, 0, r.in.errorf("%w", err)
		}
	}
	if r.runs.x == nil {
		r.runs.x, r.runs.y = new(big.Int).Set(at[0]), new(big.Int).Set(at[1])
	}
	dx, dy := at[0].Sub(at[0], r.runs.x), at[1].Sub(at[1], r.runs.y)
	if max(dx.BitLen(), dy.BitLen()) > 60 {
		return 0, 0, r.in.errorf("the pattern is more than 2^60 cells across")
	}
	return dx.Int64(), dy.Int64(), nil
}

func writeLife106(w *bufio.Writer, s state.State, bounds field.Window) error {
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
