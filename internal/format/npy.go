package format

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/life/life/fault"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/lazy"
	"github.com/life/life/internal/sys/mem"
)

// NumPy's .npy is a magic string, a version, the length of a header, the header, and then the bytes of the array. The
// header is a dictionary in Python's notation:
//
//	{'descr': '|u1', 'fortran_order': False, 'shape': (21, 37), }
const (
	// NpyMagic starts the file.
	NpyMagic = "\x93NUMPY"

	npyAlignment      = 64 // of the first cell
	maxNpyHeaderBytes = 1 << 16
)

var (
	npyType    = lazy.Regexp(`['"]descr['"]\s*:\s*(?:['"]([<>|=]?)(\w)([^'"]*)['"]|\[)`)
	npyOrder   = lazy.Regexp(`['"]fortran_order['"]\s*:\s*(True|False)`)
	npyShape   = lazy.Regexp(`['"]shape['"]\s*:\s*\(([\d\sL,]*)\)`) // Python 2 wrote 21L
	npyNumbers = lazy.Regexp(`\d+`)
)

// An npy is an array that is being read.
type npy struct {
	*Decoder
	element
	byColumns bool // it is in Fortran's order
	bytes     []byte
}

// ReadNpy reads a NumPy array of two dimensions, whose values are states.
func (d *Decoder) ReadNpy() error {
	header, err := d.npyHeader()
	if err != nil {
		return err
	}
	kind, order, shape := npyType().FindStringSubmatch(header), npyOrder().FindStringSubmatch(header), npyShape().FindStringSubmatch(header)
	if kind == nil || order == nil || shape == nil {
		return d.Errorf("the header of the array is damaged: %.80q", strings.TrimSpace(header))
	}
	a := &npy{Decoder: d, byColumns: order[1] == "True"}
	var isNumber bool
	a.element, isNumber = elementOf(kind[1], kind[2], kind[3])
	if !isNumber {
		return d.Errorf("the array has the type %.30q, which is no plain number; save a.astype('uint8')", cmp.Or(kind[2]+kind[3], "record"))
	}
	sides := npyNumbers().FindAllString(shape[1], -1)
	if len(sides) != 2 {
		return d.Errorf("the array has the shape (%.60s); a board has two dimensions, rows and columns", strings.Join(sides, ", "))
	}
	d.Height, _ = strconv.ParseInt(sides[0], 10, 64) // too large a number gives the largest
	d.Width, _ = strconv.ParseInt(sides[1], 10, 64)
	if min(d.Width, d.Height) == 0 || max(d.Width, d.Height) > maxImageSide {
		return d.Errorf("a board cannot have %.30s rows and %.30s columns", sides[0], sides[1])
	}
	if info := d.File.Info; d.Disk != nil && float64(d.Width)*float64(d.Height)*float64(a.size) > float64(info.Size()) {
		return d.Errorf("the file is too short for its %d rows and %d columns; is it cut short?", d.Height, d.Width)
	}
	d.Matrix, d.File.Streams = true, true
	d.SetSpans(a.readCells)
	return nil
}

func (d *Decoder) npyHeader() (string, error) {
	read := func(count int) ([]byte, error) {
		data := make([]byte, count)
		if _, err := io.ReadFull(d.Reader, data); err != nil {
			return nil, d.Errorf("the file ends inside its header; is it cut short?")
		}
		return data, nil
	}
	start, err := read(len(NpyMagic) + 2)
	if err != nil {
		return "", err
	}
	version := start[len(NpyMagic)]
	if version < 1 || version > 3 {
		return "", d.Errorf("this is version %d of NumPy's format; expected 1, 2 or 3", version)
	}
	lengthBytes, err := read(2 * int(min(version, 2)))
	if err != nil {
		return "", err
	}
	length := binary.LittleEndian.Uint32(append(lengthBytes, 0, 0))
	if length > maxNpyHeaderBytes {
		return "", d.Errorf("the header has %d bytes, and that of a board has some hundred", length)
	}
	header, err := read(int(length))
	return string(header), err
}

func (a *npy) readCells(out *Spanner) (err error) {
	if a.byColumns {
		err = a.readColumns(out)
	} else {
		err = a.eachPiece(a.Height, a.Width, func(y, x int64, states []uint8) bool {
			out.states(x, y, states)
			return !out.stopped
		})
	}
	if err != nil || out.stopped {
		return err
	}
	a.More = a.StartsWith(NpyMagic)
	if rest, _ := a.Peek(1); len(rest) > 0 && !a.More {
		return a.Errorf("the file goes on after the %d rows and %d columns of its header", a.Height, a.Width)
	}
	return nil
}

// eachPiece reads the array as some lines of a length, which are its rows or its columns. It visits the states of each
// line, a piece at a time, until visit returns false.
func (a *npy) eachPiece(lines, length int64, visit func(line, from int64, states []uint8) bool) error {
	piece := make([]uint8, min(length, pieceCells))
	for line := range lines {
		for from := int64(0); from < length; from += pieceCells {
			states := piece[:min(length-from, pieceCells)]
			a.bytes = mem.Resized(a.bytes, len(states)*a.size)
			if _, err := io.ReadFull(a.Reader, a.bytes); err != nil {
				return a.Errorf("the file ends before the last of its %d rows and %d columns; is it cut short?", a.Height, a.Width)
			}
			if i := a.toStates(states, a.bytes, a.States()); i >= 0 {
				row, column := line, from+int64(i)
				if a.byColumns {
					row, column = column, row
				}
				return a.badValue(row, column, a.value(a.bytes[i*a.size:]))
			}
			if !visit(line, from, states) {
				return nil
			}
		}
	}
	return nil
}

func (a *npy) badValue(row, column int64, value complex128) error {
	text := strconv.FormatFloat(real(value), 'g', -1, 64)
	if imag(value) != 0 {
		text = strconv.FormatComplex(value, 'g', -1, 128)
	}
	advice := fmt.Sprintf("under this rule a cell is from 0 to %d", a.States()-1)
	if a.States() == 2 {
		advice = "a cell is 0 or 1, unless a rule with more states is given"
	}
	return a.Errorf("the array has %s at [%d, %d]; %s", text, row, column, advice)
}

// readColumns holds an array that comes column by column, at one bit a cell for each plane, and then gives out its rows.
func (a *npy) readColumns(out *Spanner) error {
	planes := make([][]uint64, a.cellRule.Planes())
	if need, limit := float64(a.Width)*float64(a.Height)*float64(len(planes))/8, a.MemoryLimit(); 4*need > float64(limit) {
		const what = "an array in Fortran's order, which is held whole and may take a quarter of the limit,"
		return a.Errorf("%w; save np.ascontiguousarray(a)", &fault.Memory{What: what, Need: 4 * need, Limit: limit})
	}
	err := a.eachPiece(a.Width, a.Height, func(x, y int64, states []uint8) bool {
		first := x*a.Height + y
		for p, plane := range planes { // it grows only as far as the file really goes
			plane = append(plane, make([]uint64, field.Words(first+int64(len(states)))-int64(len(plane)))...)
			for i, state := range states {
				at := uint64(first) + uint64(i)
				plane[at/64] |= uint64(state>>p&1) << (at % 64)
			}
			planes[p] = plane
		}
		return true
	})
	piece := make([]uint8, min(a.Width, pieceCells))
	for y := int64(0); y < a.Height && err == nil && !out.stopped; y++ {
		for x := int64(0); x < a.Width; x += pieceCells {
			states := piece[:min(a.Width-x, pieceCells)]
			clear(states)
			for p, plane := range planes {
				for i := range states {
					at := uint64((x+int64(i))*a.Height + y)
					states[i] |= uint8(plane[at/64]>>(at%64)&1) << p
				}
			}
			out.states(x, y, states)
		}
	}
	return err
}

// writeNpy writes version 1.0 of the format, with a byte for each cell.
func writeNpy(w *bufio.Writer, s state.State, window field.Window) error {
	const start = NpyMagic + "\x01\x00"
	header := fmt.Sprintf("{'descr': '|u1', 'fortran_order': False, 'shape': (%d, %d), }", window.H, window.W)
	header += strings.Repeat(" ", -(len(start)+2+len(header)+1)&(npyAlignment-1)) + "\n"
	_, _ = w.Write(binary.LittleEndian.AppendUint16([]byte(start), uint16(len(header)))) // the writer keeps its error
	_, _ = w.WriteString(header)
	var states [64]uint8
	for _, row := range field.PlaneRows(s.Cells, window) {
		for x := int64(0); x < window.W; x += 64 {
			row.States(int(x/64), &states)
			if _, err := w.Write(states[:min(window.W-x, 64)]); err != nil {
				return err
			}
		}
	}
	return nil
}
