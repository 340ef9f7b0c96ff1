package format

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"
	"strings"

	"github.com/life/life/internal/field"
)

const (
	apgDigits   = "0123456789abcdefghijklmnopqrstuvwxyz"
	apgBandRows = 5
)

// IsApgcode reports whether text is the code of a still life, an oscillator or a spaceship, as Catagolue writes them.
func IsApgcode(text string) bool {
	prefix, code, ok := strings.Cut(text, "_")
	return ok && len(prefix) > 2 && prefix[0] == 'x' && strings.ContainsAny(prefix[1:2], "spq") &&
		strings.Trim(prefix[2:], apgDigits[:10]) == "" && strings.Trim(code, apgDigits+"_") == ""
}

// ReadApgcode reads an apgcode.
func (d *Decoder) ReadApgcode() error {
	d.setRuns(func(runs *runList) error { return d.apgcodeCells(runs) })
	return nil
}

func (d *Decoder) apgcodeCells(runs *runList) error {
	for line := range d.Lines {
		if IsAside(line) {
			continue
		}
		if !IsApgcode(line) {
			return d.Errorf("expected an apgcode, found %.30q", line)
		}
		if d.Name != "" {
			d.More = true
			break
		}
		d.Name = line
		if err := d.apgcodeLayers(runs, strings.Split(line, "_")[1:]); err != nil {
			return err
		}
	}
	return nil
}

// apgcodeLayers reads one description for each bit of the state, from the lowest.
func (d *Decoder) apgcodeLayers(runs *runList, layers []string) error {
	if len(layers) > field.MaxPlanes {
		return d.Errorf("the apgcode has %d parts, and a state has at most %d bits", len(layers), field.MaxPlanes)
	}
	higher := map[[2]int64]int{} // the bits that a cell has in the layers done so far
	for plane, code := range slices.Backward(layers) {
		var x, y int64
		for ; code != ""; code = code[1:] {
			switch char := code[0]; char {
			case 'w', 'x':
				x += 2 + int64(char-'w')
			case 'y':
				if code = code[1:]; code == "" {
					return d.Errorf("the apgcode ends in y, which needs a digit after it")
				}
				x += 4 + int64(strings.IndexByte(apgDigits, code[0]))
			case 'z':
				x, y = 0, y+apgBandRows
			default:
				for rows := uint(strings.IndexByte(apgDigits, char)); rows != 0; rows &= rows - 1 {
					at := [2]int64{x, y + int64(bits.TrailingZeros(rows))}
					state := higher[at] | 1<<plane
					if state >= d.States() {
						return d.lacks(state)
					} else if plane > 0 {
						higher[at] = state
					}
					runs.addTo(plane, x, at[1], 1)
					d.Width, d.Height = max(d.Width, x+1), max(d.Height, at[1]+1)
				}
				x++
			}
		}
	}
	return nil
}

// Wechsler returns the part of an apgcode after the underscore, for cells inside a rectangle at the origin.
func Wechsler(width, height int64, cells iter.Seq2[int64, int64]) string {
	bands := (height + apgBandRows - 1) / apgBandRows
	columns := make([]uint8, bands*width)
	for x, y := range cells {
		columns[y/apgBandRows*width+x] |= 1 << (y % apgBandRows)
	}
	var code strings.Builder
	for band := range bands {
		if band > 0 {
			code.WriteByte('z')
		}
		gap := 0
		for _, column := range columns[band*width:][:width] {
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
	return cmp.Or(strings.TrimRight(code.String(), "z"), "0")
}
