package format

import (
	"bufio"
	"cmp"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/format/scan"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/spell"
)

// LifHeader starts a file of Life 1.05 or 1.06.
const LifHeader = "#Life 1.0"

// IsLifBlock reports whether line gives the position of a block of Life 1.05.
func IsLifBlock(line string) bool {
	_, ok := tagged(scan.Trim(line), "#P")
	return ok
}

// Coordinates returns the numbers of a line, with whole ones such as "1.1e+01" spelt plainly.
func Coordinates(line string) []string {
	words := scan.Words(line)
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

// A lifReader reads Life 1.05, which has blocks of rows behind their positions, and Life 1.06 and bare lists, which
// have the x and y of a cell on each line. Files mix these, whatever their first line says.
type lifReader struct {
	*Decoder
	runs    *runList
	left, y int64 // of a block's next row
}

// ReadLif reads Life 1.05, Life 1.06, or a bare list of x and y.
func (d *Decoder) ReadLif() error {
	d.X, d.Y = d.Corner()
	for line := range d.RawLines {
		if IsLifBlock(line) || !IsAside(line) {
			d.Unread(line)
			break
		}
		if err := d.lifComment(scan.Trim(line)); err != nil {
			return err
		}
	}
	d.setRuns(func(runs *runList) error { return (&lifReader{Decoder: d, runs: runs}).read() })
	return nil
}

func (r *lifReader) read() error {
	for raw := range r.RawLines {
		var err error
		line := scan.Trim(raw)
		switch place, places := tagged(line, "#P"); {
		case scan.IsComment(line) && startsPattern(line):
			r.More = true
			return nil
		case places:
			r.left, r.y, err = r.place(cmp.Or(place, "0 0"))
		case IsAside(line):
			err = r.lifComment(line)
		case strings.ContainsAny(line[:1], PictureCells):
			if r.runs.x == nil {
				r.runs.x, r.runs.y = r.Corner()
			}
			_, err = r.pictureRow(raw, func(x, length int64) { r.runs.add(r.left+x, r.y, length) })
			r.y++
		default:
			err = r.cell(line)
		}
		if err != nil || r.runs.err != nil {
			return err
		}
	}
	return nil
}

func (d *Decoder) lifComment(line string) error {
	switch value, namesRule := tagged(line, "#R"); {
	case line == "#N":
		d.nameRule("Life")
	case namesRule:
		d.nameRule(value)
	case scan.IsComment(line) && !scan.HasPrefixFold(line, "#Life"):
		return d.hashLine(line)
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
	words := Coordinates(text)
	if len(words) != 2 {
		return 0, 0, r.Errorf("expected two coordinates, found %.30q", text)
	}
	var at [2]*big.Int
	for i, word := range words {
		at[i], err = spell.ParseBig(word)
		if err != nil {
			return 0, 0, r.Errorf("%w", err)
		}
	}
	if r.runs.x == nil {
		r.runs.x, r.runs.y = new(big.Int).Set(at[0]), new(big.Int).Set(at[1])
	}
	dx, dy := at[0].Sub(at[0], r.runs.x), at[1].Sub(at[1], r.runs.y)
	if max(dx.BitLen(), dy.BitLen()) > 60 {
		return 0, 0, r.Errorf("the pattern is more than 2^60 cells across")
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
