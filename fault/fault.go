// Package fault has the errors of the library that a program may want to take apart, with [errors.As] or
// [errors.AsType]. They come wrapped, and one may wrap another: a [File] that is too large wraps a [Memory], and a
// pattern's [File] may wrap that of its rule.
package fault

import (
	"errors"
	"fmt"
	"math/big"

	"github.com/life/life/cells"
	"github.com/life/life/internal/sys/spell"
)

// A File error is a fault in a pattern file or a rule file.
type File struct {
	Name string // of the file, or what stands for one
	Line int    // from 1; or 0 if the fault is not in one line
	Err  error  // what is wrong
}

func (e *File) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %v", e.Name, e.Err)
	}
	return fmt.Sprintf("%s:%d: %v", e.Name, e.Line, e.Err)
}

// Unwrap returns what is wrong.
func (e *File) Unwrap() error { return e.Err }

// ErrUnknownRule is in the error for a name that is neither a known rule's nor, where one is looked for, a file's.
var ErrUnknownRule = errors.New("unknown name; write the rule in the form B3/S23")

// ErrMemory is what every [Memory] error wraps.
var ErrMemory = errors.New("not enough memory")

// A Memory error says that a memory limit is too low.
type Memory struct {
	What  string  // what does not fit; or "" for a pattern that has grown
	Need  float64 // in bytes, of which there may be more than an integer holds: at least this, or 0 if it is not known
	Limit int64   // in bytes
}

func (e *Memory) Error() string {
	if e.What == "" {
		return fmt.Sprintf("the pattern outgrew the memory limit of %s", spell.Bytes(float64(e.Limit)))
	}
	return fmt.Sprintf("%s needs %s of memory, and the limit is %s", e.What, spell.Bytes(e.Need), spell.Bytes(float64(e.Limit)))
}

// Unwrap returns [ErrMemory].
func (e *Memory) Unwrap() error { return ErrMemory }

// A Misfit error says that cells lie outside their grid.
type Misfit struct {
	What          string    // such as a file's name
	Bounds        cells.Box // of the cells; empty if that is not known
	Width, Height int64     // of the grid; 0 is unbounded
}

func (e *Misfit) Error() string {
	size := ""
	if b := e.Bounds; !b.Empty() {
		exceeds := func(length *big.Int, side int64) bool { return side > 0 && length.Cmp(big.NewInt(side)) > 0 }
		place := ""
		if !exceeds(b.Width, e.Width) && !exceeds(b.Height, e.Height) {
			place = fmt.Sprintf(" at %s,%s", spell.Rough(b.X), spell.Rough(b.Y))
		}
		size = fmt.Sprintf(" (%sx%s cells%s)", spell.Rough(b.Width), spell.Rough(b.Height), place)
	}
	return fmt.Sprintf("%s%s does not fit on a %dx%d board", e.What, size, e.Width, e.Height)
}

// A State error says that a cell is in a state that its rule lacks.
type State struct {
	State  int
	Rule   string
	States int // the rule has those from 0 to States−1
}

func (e *State) Error() string {
	return fmt.Sprintf("the rule %s has no state %d: its last is %d", e.Rule, e.State, e.States-1)
}

// A RuleDropped error says that a file was saved with all its cells, but in a format that cannot hold their rule or
// their grid. A program that wants only the cells can go on.
type RuleDropped struct {
	Name string // of the file
	Rule string // with its grid
}

func (e *RuleDropped) Error() string {
	return fmt.Sprintf("%s cannot hold the rule %s; .rle and .mc can", e.Name, e.Rule)
}
