package format

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math/big"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"

	"github.com/life/life/cells"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/safefile"
	"github.com/life/life/internal/spell"
	"github.com/life/life/rule"
)

// A State is a pattern that can be written.
type State struct {
	Meta
	Cells field.Field
	// Frame, if not empty, is a box around the cells, for formats that write dead cells too.
	Frame cells.Box
}

// Board returns the cells of a grid that is finite both ways.
func Board(g rule.Grid) (r field.Rect, finite bool) {
	r = field.Centred(g.Size())
	return r, !r.Empty()
}

// A Format is a way to write a pattern.
type Format struct {
	Extension string
	Whole     bool // it keeps the position, the generation and the rule
	Framed    bool // it writes every cell of the board, and not only the box of the live ones

	bytesPerLiveCell, bytesPerPlace float64 // roughly; both 0 for a format that can hold anything
	write                           func(*bufio.Writer, State, field.Window) error
	gzipped                         bool
}

func formats() []Format {
	return []Format{
		{Extension: ".rle", Whole: true, bytesPerLiveCell: 1, write: writeRLE},
		{Extension: ".mc", Whole: true, write: writeMacrocell},
		{Extension: ".pbm", Whole: true, Framed: true, bytesPerPlace: 0.125, write: writePBM},
		{Extension: ".cells", bytesPerPlace: 1, write: writePlaintext},
		{Extension: ".lif", bytesPerLiveCell: 10, write: writeLife106},
		{Extension: ".json", Framed: true, bytesPerPlace: 2, write: writeJSON},
		{Extension: ".txt", Framed: true, bytesPerPlace: 1, write: writeDigits},
	}
}

// Extensions lists the formats that can be written.
func Extensions() (list []string) {
	for _, f := range formats() {
		list = append(list, f.Extension)
	}
	return list
}

// ForName returns the format that a file's name asks for. Any can have ".gz" after it.
func ForName(name string) (Format, bool) {
	name, gzipped := strings.CutSuffix(strings.ToLower(name), ".gz")
	for _, f := range formats() {
		if f.gzipped = gzipped; f.Extension == filepath.Ext(name) {
			return f, true
		}
	}
	return Format{}, false
}

// Named is [ForName] with an error.
func Named(name string) (Format, error) {
	f, ok := ForName(name)
	if !ok {
		return f, fmt.Errorf("cannot tell what to write to %s: its name must end in one of %s", name, strings.Join(Extensions(), " "))
	}
	return f, nil
}

// Save replaces a file, in the format that its name asks for.
func Save(name string, s State) error {
	f, err := Named(name)
	if err != nil {
		return err
	}
	if err = safefile.Write(name, true, func(w io.Writer) error { return f.Write(w, s) }); errors.Is(err, ErrTooLarge) {
		return fmt.Errorf("%s: %w", name, err)
	}
	return err
}

// ErrTooLarge is the cause of refusing a pattern that a format cannot hold.
var ErrTooLarge = errors.New("a macrocell file (.mc) holds a pattern of any size")

// The largest files that are written. A finite board may have been chosen to fill a cluster; on the plane, a size
// like this is an accident.
const (
	maxBoardFileBytes = 1 << 44
	maxPlaneFileBytes = 1 << 36
	maxRowCells       = 1 << 32 // a row is held in memory
)

// window returns the rectangle to write, or why it cannot be written.
func (f Format) window(s State) (field.Window, error) {
	if f.bytesPerLiveCell == 0 && f.bytesPerPlace == 0 {
		return field.Window{}, nil
	}
	limit := float64(maxPlaneFileBytes)
	board, finite := Board(s.Rule.Grid())
	box := board.Box()
	if finite {
		limit = maxBoardFileBytes
	}
	if !finite || !f.Framed {
		box = s.Cells.Bounds()
	}
	if !finite && f.Framed {
		if box = box.Union(s.Frame); box.Empty() {
			box = cells.Rect(0, 0, 1, 1)
		}
	}
	w, ok := field.WindowOf(box)
	if !ok || max(w.W, w.H) > field.Reach || f.bytesPerPlace > 0 && (w.W > maxRowCells || float64(w.W)*float64(w.H)*f.bytesPerPlace > limit) {
		return w, fmt.Errorf("a pattern of %s x %s cells is too large for %s; %w", spell.Rough(box.Width), spell.Rough(box.Height), f.Extension, ErrTooLarge)
	}
	if f.bytesPerLiveCell > 0 && float64(w.W)*float64(w.H)*f.bytesPerLiveCell > limit {
		if population := s.Cells.Population(); population.Cmp(big.NewInt(int64(limit/f.bytesPerLiveCell))) > 0 {
			return w, fmt.Errorf("%s live cells are too many for %s; %w", spell.Rough(population), f.Extension, ErrTooLarge)
		}
	}
	return w, nil
}

// Check reports whether the format can hold the pattern.
func (f Format) Check(s State) error {
	_, err := f.window(s)
	return err
}

// DropsRule reports whether a file in this format would be read back under another rule or on another grid.
func (f Format) DropsRule(r rule.Rule) bool {
	if _, finite := Board(r.Grid()); finite && f.Framed && r.Grid() == rule.Box(r.Grid().Size()) {
		r = r.On(rule.Plane())
	}
	return !f.Whole && r.String() != rule.Rule{}.String()
}

// Write writes a pattern. It writes nothing if the format cannot hold it.
func (f Format) Write(w io.Writer, s State) error {
	window, err := f.window(s)
	if err != nil {
		return err
	}
	finish := func() error { return nil }
	if f.gzipped {
		packer := gzip.NewWriter(w)
		w, finish = packer, packer.Close
	}
	buffered := bufio.NewWriterSize(w, 64<<10)
	if err := f.write(buffered, s, window); err != nil {
		return err
	}
	if err := buffered.Flush(); err != nil {
		return err
	}
	return finish()
}
