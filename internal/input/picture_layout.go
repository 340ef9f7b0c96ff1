package input

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/life/life/internal/format"
	"github.com/life/life/internal/format/scan"
)

// pictureLayout guesses what the blanks and the # in a picture mean.
func (s sample) pictureLayout() format.Layout {
	l := format.Layout{Live: "O", Counted: s.hasComment("!")}
	above, leading := s.hashRows()
	rows := s.body()
	if at := slices.IndexFunc(rows, hasLiveCell); at >= 0 {
		l.Live = rows[at][strings.IndexAny(rows[at], format.LiveCells):][:1]
	} else if len(leading) > 0 || slices.ContainsFunc(s.rows, format.IsHashRow) {
		l.Live = "#"
	}
	l.Comments = above
	if l.Live == "#" {
		rows = slices.DeleteFunc(slices.Concat(leading, s.rows), func(line string) bool { return format.IsAside(line) && !format.IsHashRow(line) })
		if above > 0 && len(leading) > 0 && closesComment(rows[0], rows[1:]) {
			l.Comments, rows = above+slices.Index(s.comments[above:], rows[0])+1, rows[1:]
		}
	}
	rows = slices.DeleteFunc(rows, func(row string) bool { return !isDrawn(row) })
	l.Dotted = slices.ContainsFunc(rows, hasDot)
	l.Spaced = l.Dotted && isSpaced(rows)
	l.Indent = margin(rows, l.Dotted)
	return l
}

func hasDot(row string) bool { return strings.Contains(row, ".") }

// hashRows returns the last of the sample's comments, if they could be rows, and the number of lines down to the last
// # comment that could not.
func (s sample) hashRows() (above int, rows []string) {
	for i, line := range s.comments {
		if format.IsHashRow(line) {
			rows = append(rows, line)
		} else if strings.HasPrefix(scan.Trim(line), "#") {
			above, rows = i+1, nil
		}
	}
	return above, rows
}

// closesComment reports whether a line of # under a comment belongs to it: it does not fit the rectangle below.
func closesComment(line string, rows []string) bool {
	if hasDot(line) || len(rows) < 2 || !slices.ContainsFunc(rows, hasDot) {
		return false
	}
	misfit := func(row string) bool { return len(scan.Trim(row)) != len(scan.Trim(rows[0])) }
	return misfit(line) && !slices.ContainsFunc(rows, misfit)
}

// isSpaced reports whether there are blanks between all the cells of each row.
func isSpaced(rows []string) (spaced bool) {
	for _, row := range rows {
		cells := strings.Fields(row)
		if slices.ContainsFunc(cells, func(cell string) bool { return len(cell) > 1 }) {
			return false
		}
		spaced = spaced || len(cells) > 1
	}
	return spaced
}

// margin returns the indentation that all rows share. Among dots, the first row may have lost it in copying, and no
// blank before a dot is a cell.
func margin(rows []string, dotted bool) int {
	if len(rows) == 0 {
		return 0
	}
	shared, beforeDot := math.MaxInt, 0
	for i, row := range rows {
		if i > 0 || !dotted || len(rows) == 1 {
			shared = min(shared, scan.Indent(row))
		}
		if strings.HasPrefix(scan.Trim(row), ".") {
			beforeDot = max(beforeDot, scan.Indent(row))
		}
	}
	return max(shared, beforeDot)
}

var dblifeRow = regexp.MustCompile(`^([1-9]\d*)?[.Oo*](([1-9]\d*)?[.Oo*])*!?$`)

func hasLiveCell(row string) bool { return strings.ContainsAny(row, format.LiveCells) }

// isDrawn reports whether most of a line is cells. A mistake in it is then an error, and does not make it a title.
func isDrawn(line string) bool {
	balance := 0
	for _, char := range line {
		if strings.ContainsRune(format.PictureCells, char) {
			balance++
		} else if !strings.ContainsRune(scan.Blanks, char) {
			balance--
		}
	}
	return balance > 0
}

func (s sample) isDblife() bool {
	first := s.first()
	counted := !isBit(first) && !scan.Only(first, format.PictureCells) && dblifeRow.MatchString(first)
	return s.hasComment("!") && (counted || format.DblifeMove.MatchString(first))
}

// isPicture reports whether a sample is a picture. One with no live cell must show in some way that it is meant as one.
func (s sample) isPicture() bool {
	if len(s.rows) > 0 {
		first := s.first()
		alone := len(s.body()) == 1 && len(s.rows[0]) < sampleBytes && !slices.ContainsFunc(slices.Concat(s.comments, s.rows), format.IsHashRow)
		return isDrawn(first) && (hasLiveCell(first) || !alone || first == "." || s.hasComment(format.PictureName))
	}
	above, rows := s.hashRows()
	return len(rows) > 1 || len(rows) == 1 && (above == 0 || strings.Contains(rows[0], ".")) ||
		s.hasComment(format.PictureName) || scan.Trim(strings.Join(s.comments, "")) == "!"
}
