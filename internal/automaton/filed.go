package automaton

import (
	"image/color"
	"slices"
	"strings"
	"unique"
	"unsafe"
)

// A File is what a rule file says.
type File struct {
	Name       string
	Source     string // the text of a .rule file that says it all again
	Diagram    *Diagram
	Isotropic  bool
	Colours    []color.RGBA // as a [Family] gives them
	StateNames []string     // from state 0 on; "" for one that has none
	Warning    string       // of a slip in the text, or ""
}

// Automaton returns the rule. Files with the same text give equal rules.
func (f *File) Automaton() Automaton {
	d := f.Diagram
	c := contents{source: f.Source, warning: f.Warning, states: d.States, cells: freeze(d.Cells), isotropic: f.Isotropic, colours: freeze(f.Colours)}
	c.stateNames = strings.Join(f.StateNames, "\n")
	for i, level := range d.Levels {
		c.levels[i] = freeze(level)
	}
	if d.List != nil {
		c.matches, c.results = freeze(d.List.Matches), freeze(d.List.Results)
	}
	if c.states == 2 {
		c.table = Tabulate(func(n Neighbourhood) bool { return d.Next(n.square()) != 0 })
	}
	return Automaton{name: f.Name, family: filed{unique.Make(c)}}
}

// Source returns the text of the rule's file, or "" if its name says all.
func (a Automaton) Source() string {
	if f, ok := a.family.(filed); ok {
		return f.Value().source
	}
	return ""
}

// Warning returns what was odd about the rule's file, or "".
func (a Automaton) Warning() string {
	if f, ok := a.family.(filed); ok {
		return f.Value().warning
	}
	return ""
}

// filed is the family of rules from files. The handle makes them cheap to compare, and lets go of those out of use.
type filed struct{ unique.Handle[contents] }

// contents is a [File] that is comparable.
type contents struct {
	source     string
	warning    string
	stateNames string // one to a line
	states     int
	cells      frozen[int]
	levels     [9]frozen[uint32]
	matches    frozen[uint64]
	results    frozen[uint32]
	table      Table // if it has two states
	isotropic  bool
	colours    frozen[color.RGBA]
}

func (f filed) States() int               { return f.Value().states }
func (filed) Reach() int                  { return 1 }
func (f filed) Isotropic() bool           { return f.Value().isotropic }
func (f filed) Colours() []color.RGBA     { return slices.Clone(f.Value().colours.view()) }
func (f filed) Next(square []uint8) uint8 { return f.Diagram().Next(square) }

func (f filed) bytes() int64 {
	c := f.Value()
	n := len(c.source) + len(c.matches) + len(c.results)
	for _, level := range c.levels {
		n += len(level)
	}
	return int64(n)
}

func (f filed) Diagram() *Diagram {
	c := f.Value()
	d := &Diagram{States: c.states, Cells: c.cells.view()}
	if c.results != "" {
		d.List = &List{c.matches.view(), c.results.view()}
		return d
	}
	d.Levels = make([][]uint32, len(d.Cells))
	for i := range d.Levels {
		d.Levels[i] = c.levels[i].view()
	}
	return d
}

type numeric interface {
	int | uint32 | uint64 | color.RGBA
}

// frozen holds the bytes of a slice, so that it can be compared and be a key.
type frozen[T numeric] string

func freeze[T numeric](values []T) frozen[T] {
	return frozen[T](unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(values[0]))))
}

// view returns the slice, which must not be changed. Go aligns a string's memory as it would the slice's.
func (f frozen[T]) view() []T {
	if f == "" {
		return nil
	}
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.StringData(string(f)))), len(f)/int(unsafe.Sizeof(*new(T))))
}

// square returns nine states in reading order.
func (n Neighbourhood) square() []uint8 {
	square := make([]uint8, 9)
	for i := range square {
		square[i] = uint8(n >> (8 - i) & 1)
	}
	return square
}
