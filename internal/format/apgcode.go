package format

import (
	"strings"

	"github.com/life/life/internal/field"
)

const (
	apgDigits   = "0123456789abcdefghijklmnopqrstuvwxyz"
	apgBandRows = 5
)

// isApgcode reports whether text is the code of a still life, an oscillator or a spaceship, as Catagolue writes them.
func isApgcode(text string) bool {
	prefix, code, ok := strings.Cut(text, "_")
	return ok && len(prefix) > 2 && prefix[0] == 'x' && strings.ContainsAny(prefix[1:2], "spq") &&
		strings.Trim(prefix[2:], apgDigits[:10]) == "" && strings.Trim(code, apgDigits) == ""
}

func (d *Document) readApgcode(in *input) error {
	var runs []run
	for line := range in.lines {
		if line == "" || line[0] == '#' || line[0] == '!' {
			continue
		}
		if d.Name != "" || !isApgcode(line) {
			return in.errorf("expected one apgcode, found %.30q", line)
		}
		d.Name = line
		var x, y int64
		for _, code, _ := strings.Cut(line, "_"); code != ""; code = code[1:] {
			switch char := code[0]; char {
			case 'w', 'x':
				x += 2 + int64(char-'w')
			case 'y':
				if code = code[1:]; code == "" {
					return in.errorf("the apgcode ends in y, which needs a digit after it")
				}
				x += 4 + int64(strings.IndexByte(apgDigits, code[0]))
			case 'z':
				x, y = 0, y+apgBandRows
			default:
				for row := range int64(apgBandRows) {
					if strings.IndexByte(apgDigits, char)>>row&1 != 0 {
						runs = append(runs, run{x, y + row, 1})
						d.Width, d.Height = max(d.Width, x+1), max(d.Height, y+row+1)
					}
				}
				x++
			}
		}
	}
	d.setRuns(runs)
	return nil
}

// Wechsler returns the part of an apgcode after the underscore, for cells inside a rectangle at the origin.
func Wechsler(frame field.Rect, cells func(yield func(x, y int64) bool)) string {
	bands := (frame.H + apgBandRows - 1) / apgBandRows
	columns := make([]uint8, bands*frame.W)
	for x, y := range cells {
		columns[y/apgBandRows*frame.W+x] |= 1 << (y % apgBandRows)
	}
	var code strings.Builder
	for band := range bands {
		if band > 0 {
			code.WriteByte('z')
		}
		gap := 0
		for _, column := range columns[band*frame.W:][:frame.W] {
			if column == 0 {
				gap++
				continue
			}
			for ; gap >= 4; gap -= min(gap, 39) {
				code.WriteString("y" + apgDigits[min(gap, 39)-4:][:1])
			}
			code.WriteString([]string{"", "0", "w", "x"}[gap] + apgDigits[column:][:1])
			gap = 0
		}
	}
	return code.String()
}
