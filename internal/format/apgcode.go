package format

import (
	"cmp"
	"iter"
	"math/bits"
	"strings"

	"github.com/life/life/internal/automaton"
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

// ApgValue returns the number that stands for a live state in an apgcode, which has a part for each bit of it.
// That is the state itself, except for the dying cells of Generations, which Catagolue numbers from the last.
func ApgValue(a automaton.Automaton, state uint8) uint16 {
	if state < 2 || !a.Decays() {
		return uint16(state)
	}
	return uint16(4*(a.States()-int(state)) - 2)
}

// apgcodeLayers reads one description for each bit of the cells' values, from the lowest.
func (d *Decoder) apgcodeLayers(runs *runList, layers []string) error {
	const maxLayers = field.MaxPlanes + 2 // the value of a dying cell has two bits more than a state
	if len(layers) > maxLayers {
		return d.Errorf("the apgcode has %d parts, and no rule needs more than %d", len(layers), maxLayers)
	}
	states := map[uint16]uint8{}
	for state := 1; state < d.States(); state++ {
		states[ApgValue(d.cellRule, uint8(state))] = uint8(state)
	}
	var places [][2]int64 // in the order in which they first appear
	values := map[[2]int64]uint16{}
	for bit, code := range layers {
		if (len(code)-len(strings.TrimRight(code, "y")))%2 == 1 {
			return d.Errorf("the apgcode ends in y, which needs a digit after it")
		}
		for at := range wechslerCells(code) {
			if len(layers) == 1 { // all cells are in state 1, so nothing need be kept
				d.addApgcodeCell(runs, at, 1)
				continue
			}
			if values[at] == 0 {
				places = append(places, at)
			}
			values[at] |= 1 << bit
		}
	}
	for _, at := range places {
		state := states[values[at]]
		switch {
		case state == 0 && d.cellRule.Decays():
			return d.Errorf("the apgcode has a cell of value %d, which stands for no state of the rule %.120v", values[at], d.cellRule)
		case state == 0:
			return d.lacks(int(values[at]))
		}
		d.addApgcodeCell(runs, at, state)
	}
	return nil
}

func (d *Decoder) addApgcodeCell(runs *runList, at [2]int64, state uint8) {
	for ; state != 0; state &= state - 1 {
		runs.addTo(bits.TrailingZeros8(state), at[0], at[1], 1)
	}
	d.Width, d.Height = max(d.Width, at[0]+1), max(d.Height, at[1]+1)
}

// wechslerCells yields the places of the cells in one part of an apgcode. Each y in it must have its digit.
func wechslerCells(code string) iter.Seq[[2]int64] {
	return func(yield func([2]int64) bool) {
		var x, y int64
		for i := 0; i < len(code); i++ {
			switch char := code[i]; char {
			case 'w', 'x':
				x += 2 + int64(char-'w')
			case 'y':
				i++
				x += 4 + int64(strings.IndexByte(apgDigits, code[i]))
			case 'z':
				x, y = 0, y+apgBandRows
			default:
				for rows := uint(strings.IndexByte(apgDigits, char)); rows != 0; rows &= rows - 1 {
					if !yield([2]int64{x, y + int64(bits.TrailingZeros(rows))}) {
						return
					}
				}
				x++
			}
		}
	}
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
