package format

import (
	"math"
	"math/big"

	"github.com/life/life/internal/mem"
	"github.com/life/life/internal/quad"
)

// A Snapshot is a pattern on Go's heap, which never changes and needs no closing. The public Pattern is this type
// under another name, so that the library's other packages can convert it back.
type Snapshot struct {
	source   string
	meta     Meta
	frame    Frame
	tree     *quad.Tree
	warnings []string
}

// NewSnapshot copies a state. If it was read from a document, that is given too, and else nil.
func NewSnapshot(s State, from *Document) (*Snapshot, error) {
	store, err := quad.NewStore(mem.HeapBudget(math.MaxInt64))
	if err != nil {
		return nil, err
	}
	copied := OfState(s)
	snapshot := &Snapshot{source: copied.Source, meta: s.Meta, frame: Frame{X: new(big.Int), Y: new(big.Int)}}
	if from != nil {
		snapshot.source, snapshot.warnings = from.Source, from.Warnings
		if from.X == nil && s.Rule.Grid().String() == "" { // a board that it is put on later may still centre it
			snapshot.frame = from.Frame
		}
	}
	snapshot.tree, err = copied.Tree(store)
	return snapshot, err
}

// State returns the pattern, for writing.
func (s *Snapshot) State() State {
	if s.tree == nil { // a zero value is the empty pattern
		store, _ := quad.NewStore(mem.HeapBudget(math.MaxInt64)) // that budget does not run out
		return State{Meta: newDocument("").Meta, Cells: store.NewTree()}
	}
	return State{Meta: s.meta, Cells: s.tree}
}

// Document returns the pattern, for running.
func (s *Snapshot) Document() *Document {
	d := OfState(s.State())
	d.Source, d.Frame = s.source, s.frame
	return d
}

// Warnings returns what was odd about its file.
func (s *Snapshot) Warnings() []string { return s.warnings }
