package format

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/klauspost/compress/gzip"

	"github.com/life/life/cells"
	"github.com/life/life/fault"
	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/safefile"
	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/rule"
)

// A Format is a way to write a pattern.
type Format struct {
	Extension string
	Whole     bool // it keeps the position, the generation and the rule
	Framed    bool // it writes every cell of the board, and not only the box of the live ones

	states                          int     // the most that it holds
	bytesPerLiveCell, bytesPerPlace float64 // roughly; both 0 for a format that can hold anything
	write                           func(*bufio.Writer, state.State, field.Window) error
	gzipped                         bool
}

func formats() []Format {
	const all = automaton.MaxStates
	return []Format{
		{Extension: ".rle", Whole: true, states: all, bytesPerLiveCell: 1, write: writeRLE},
		{Extension: ".mc", Whole: true, states: all, write: writeMacrocell},
		{Extension: ".pbm", Whole: true, Framed: true, states: 2, bytesPerPlace: 0.125, write: writePBM},
		{Extension: ".cells", states: 2, bytesPerPlace: 1, write: writePlaintext},
		{Extension: ".lif", states: 2, bytesPerLiveCell: 10, write: writeLife106},
		{Extension: ".json", Framed: true, states: all, bytesPerPlace: 2, write: writeJSON},
		{Extension: ".txt", Framed: true, states: 10, bytesPerPlace: 2, write: writeDigits},
		{Extension: ".npy", Framed: true, states: all, bytesPerPlace: 1, write: writeNpy},
	}
}

// Extensions lists the formats that can be written.
func Extensions() (list []string) {
	for _, f := range formats() {
		list = append(list, f.Extension)
	}
	return list
}

// Named returns the format that a file's name asks for. Any can have ".gz" after it.
func Named(name string) (Format, error) {
	plain, gzipped := strings.CutSuffix(strings.ToLower(name), ".gz")
	for _, f := range formats() {
		if f.Extension == filepath.Ext(plain) {
			f.gzipped = gzipped
			return f, nil
		}
	}
	return Format{}, fmt.Errorf("cannot tell what to write to %s: its name must end in one of %s", name, strings.Join(Extensions(), " "))
}

// Save replaces a file, in the format that its name asks for. If that cannot hold the rule, it writes the cells and
// returns [Format.Loss].
func Save(name string, s state.State) error {
	f, err := Named(name)
	if err != nil {
		return err
	}
	return cmp.Or(f.Save(context.Background(), name, true, s), f.Loss(name, s.Rule))
}

// Save replaces a file, as [safefile.WriteContext] does.
func (f Format) Save(ctx context.Context, name string, durable bool, s state.State) error {
	if err := s.Partial.Protect(name); err != nil {
		return err
	}
	if f.IsShared(s) {
		if file := stageShared(ctx, name, durable, s); file != nil {
			return file.Commit(durable)
		}
	}
	err := safefile.WriteContext(ctx, name, durable, func(w io.Writer) error { return f.Write(w, s) })
	if errors.Is(err, ErrTooLarge) || errors.Is(err, ErrStates) {
		return fmt.Errorf("%s: %w", name, err)
	}
	return err
}

// Loss returns a [fault.RuleDropped] if a file in this format would be read back under another rule or on another grid.
func (f Format) Loss(name string, r rule.Rule) error {
	if f.DropsRule(r) {
		return &fault.RuleDropped{Name: name, Rule: r.String()}
	}
	return nil
}

// ErrTooLarge is the cause of refusing a pattern that a format cannot hold.
var ErrTooLarge = errors.New("a macrocell file (.mc) holds a pattern of any size")

// ErrStates is the cause of refusing states that a format cannot hold.
var ErrStates = errors.New(".rle and .mc hold any number of states")

// ErrMarkings is [ErrStates] under a History or Super rule, whose live cells any format can hold.
var ErrMarkings = fmt.Errorf("%w", ErrStates)

// CheckRule reports whether the format can hold every state of a rule.
func (f Format) CheckRule(r rule.Rule) error {
	if a := automaton.Of(r); a.States() > f.states {
		cause := ErrStates
		if _, ok := a.Annotated(); ok {
			cause = ErrMarkings
		}
		return fmt.Errorf("%s holds %d states, and the rule %.120v has %d; %w", f.Extension, f.states, a, a.States(), cause)
	}
	return nil
}

// The largest files that are written. A finite board may have been chosen to fill a cluster; on the plane, a size
// like this is an accident.
const (
	maxBoardFileBytes = 1 << 44
	maxPlaneFileBytes = 1 << 36
	maxRowCells       = 1 << 32 // a row is held in memory
)

// window returns the rectangle to write, or why it cannot be written.
func (f Format) window(s state.State) (field.Window, error) {
	if err := f.CheckRule(s.Rule); err != nil && int(slices.Max(append(field.StatesOf(s.Cells), 0))) >= f.states {
		return field.Window{}, err
	}
	if f.bytesPerLiveCell == 0 && f.bytesPerPlace == 0 {
		return field.Window{}, nil
	}
	limit := float64(maxPlaneFileBytes)
	board, finite := field.Board(s.Rule.Grid())
	box := board.Box()
	if finite {
		limit = maxBoardFileBytes
	}
	if !finite || !f.Framed {
		box = s.Cells.Bounds()
	}
	if !finite && (f.Framed || s.IsUnplaced) {
		box = box.Union(s.Frame)
		if box.Empty() {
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
func (f Format) Check(s state.State) error {
	_, err := f.window(s)
	return err
}

// DropsRule reports whether a file in this format would be read back under another rule or on another grid.
func (f Format) DropsRule(r rule.Rule) bool {
	if field.Finite(r.Grid()) && f.Framed && r.Grid() == rule.Box(r.Grid().Size()) {
		r = r.On(rule.Plane())
	}
	return !f.Whole && r.String() != rule.Rule{}.String()
}

// WriterBytes is about the memory that it takes to write a format that is Framed, gzip included.
const WriterBytes = 3 << 19

// buffers serve file after file, since a run may write thousands in a second.
var buffers = sync.Pool{New: func() any { return bufio.NewWriterSize(nil, 256<<10) }}

// Write writes a pattern. It writes nothing if the format cannot hold it.
func (f Format) Write(w io.Writer, s state.State) error {
	window, err := f.window(s)
	if err != nil {
		return err
	}
	finish := func() error { return nil }
	if f.gzipped {
		packer := gzip.NewWriter(w)
		w, finish = packer, packer.Close
	}
	buffered := buffers.Get().(*bufio.Writer)
	defer buffers.Put(buffered)
	defer buffered.Reset(nil)
	buffered.Reset(w)
	if err := cmp.Or(f.write(buffered, s, window), s.Cells.Err()); err != nil {
		return err
	}
	if err := buffered.Flush(); err != nil {
		return err
	}
	return finish()
}
