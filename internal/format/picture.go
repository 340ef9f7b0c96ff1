package format

import (
	"bufio"
	"regexp"
	"strconv"
	"strings"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/format/scan"
	"github.com/life/life/internal/state"
)

// A picture draws each cell as a character, and may start with its name. dblife is a picture whose cells may have counts
// before them.
const (
	LiveCells    = "Oo*X#"
	PictureCells = "." + LiveCells
	PictureName  = "!Name:"
)

// DblifeMove matches a line of commands that move the cursor. Golly reads it as an empty row, and so do we.
var DblifeMove = regexp.MustCompile(`^(-?\d*[kh@])+!?$`)

// IsHashRow reports whether a line that starts as a comment does could also be a row of a picture.
func IsHashRow(line string) bool {
	return strings.HasPrefix(scan.Trim(line), "#") && scan.Only(line, "#."+scan.Blanks)
}

// pictureRow gives the live cells of a line to live, and returns its width.
func (d *Decoder) pictureRow(line string, live func(x, length int64)) (x int64, err error) {
	cells := strings.ReplaceAll(scan.Trim(line), "\u00a0", " ")
	switch {
	case d.Layout.Counted && DblifeMove.MatchString(cells):
		return 0, nil
	case d.Layout.Spaced:
		cells = strings.Join(strings.Fields(cells), "")
	case !d.Layout.Dotted:
		x = int64(scan.Indent(line) - d.Layout.Indent)
	case !strings.HasPrefix(cells, "."):
		x = int64(max(scan.Indent(line)-d.Layout.Indent, 0))
	}
	if d.Layout.Dotted && (x > 0 || strings.Contains(cells, " ")) && !d.hasMixedBlanks {
		d.hasMixedBlanks = true
		d.Warn("the picture has both dots and blanks among its cells; both are read as dead")
	}
	for cells != "" && (cells != "!" || !d.Layout.Counted) {
		count := int64(1)
		if d.Layout.Counted && scan.IsDigit(cells[0]) && cells[0] != '0' {
			rest := strings.TrimLeft(cells, "0123456789")
			count, err = strconv.ParseInt(cells[:len(cells)-len(rest)], 10, 64)
			if err != nil || count > field.Reach-x || rest == "" {
				return 0, d.Errorf("expected a count up to 2^60 and its cell, found %.30q", cells)
			}
			cells = rest
		}
		if strings.IndexByte(LiveCells, cells[0]) >= 0 {
			live(x, count)
		} else if cells[0] != '.' && cells[0] != ' ' {
			return 0, d.Errorf("expected . for a dead cell or O for a live one, found %.1q in column %d", cells, x+1)
		}
		x, cells = x+count, cells[1:]
	}
	return x, nil
}

// ReadPicture reads plaintext and dblife, in some [Layout].
func (d *Decoder) ReadPicture() error {
	lastComment := d.Ended + d.Layout.Comments
	d.SetSpans(func(s *Spanner) error {
		var y int64
		for raw := range d.RawLines {
			var err error
			line := scan.Trim(raw)
			hashRow := d.Line > lastComment && IsHashRow(line) && (d.Layout.Live == "#" || strings.HasPrefix(line, "#."))
			switch {
			case y > 0 && startsPattern(line):
				d.More = true
				return nil
			case scan.IsComment(line) && !hashRow:
				err = d.pictureComment(line)
			case line == "":
				y += min(y, 1) // before the first row it is no row
			default:
				var width int64
				width, err = d.pictureRow(raw, func(x, length int64) { s.run(x, y, length) })
				y++
				d.Width, d.Height = max(d.Width, width), y
			}
			if err != nil || s.stopped {
				return err
			}
		}
		return nil
	})
	return nil
}

func (d *Decoder) pictureComment(line string) error {
	switch {
	case scan.HasPrefixFold(line, PictureName):
		return d.note('N', line[len(PictureName):])
	case scan.HasPrefixFold(line, "!Author:"):
		return d.note('O', line[len("!Author:"):])
	case line[0] == '!':
		return d.note('C', line[1:])
	}
	return d.hashLine(line)
}

func writePlaintext(w *bufio.Writer, s state.State, bounds field.Window) error {
	writeNotes(w, s.Meta, PictureName+" ", "!Author: ", "! ")
	if bounds.W == 0 {
		_, err := w.WriteString(".\n")
		return err
	}
	return writeGrid(w, s, bounds, LineNotation(".", "O", ""))
}
