// Package pattern reads and writes pattern files.
//
// It reads RLE, plaintext, Life 1.05 and 1.06, macrocell, MCell, apgcodes, JSON and 0/1 matrices, PBM, PGM and PNG,
// each also gzipped, and tells them apart by their content. docs/formats.md has the details and the limits.
package pattern

import (
	"io"
	"math/big"
	"slices"
	"strings"

	"github.com/life/life/cells"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

// A Pattern is cells, with a rule, a generation and what its file said about it. It never changes, so any goroutine
// may use it. The zero Pattern is empty.
type Pattern format.Snapshot

// Open returns the pattern in a file, a built-in pattern such as "glider", or that of an apgcode.
func Open(name string) (*Pattern, error) { return load(format.Open(name, format.ReadOptions{})) }

// Read returns the pattern that r holds. It never opens a file.
func Read(r io.Reader) (*Pattern, error) {
	return load(format.Read(r, "pattern", format.ReadOptions{}))
}

// Parse is [Read] for text, such as "bo$2bo$3o!" or "[[0,1],[1,0]]".
func Parse(text string) (*Pattern, error) { return Read(strings.NewReader(text)) }

// Builtins lists the names of the built-in patterns.
func Builtins() (names []string) {
	for _, c := range format.Classics() {
		names = append(names, c.Name)
	}
	return names
}

func load(d *format.Document, err error) (*Pattern, error) {
	if err != nil {
		return nil, err
	}
	defer d.Close()
	w, err := world.New(d, world.Options{Threads: 1}) // which puts the cells on their grid
	if err != nil {
		return nil, err
	}
	defer w.Close()
	snapshot, err := format.NewSnapshot(w.State(), d)
	return (*Pattern)(snapshot), err
}

func (p *Pattern) state() format.State { return (*format.Snapshot)(p).State() }

// Name returns the pattern's name, if its file gave one.
func (p *Pattern) Name() string { return p.state().Name }

// Author returns who found the pattern, if its file said.
func (p *Pattern) Author() string { return p.state().Author }

// Comments returns the file's other remarks, a line each.
func (p *Pattern) Comments() []string { return slices.Clone(p.state().Comments) }

// Warnings returns what was odd about the file, such as cells outside its own board.
func (p *Pattern) Warnings() []string { return slices.Clone((*format.Snapshot)(p).Warnings()) }

// Rule returns the rule, with the grid. A matrix or an image is a box of its own size.
func (p *Pattern) Rule() rule.Rule { return p.state().Rule }

// Generation returns the generation that the pattern was saved at.
func (p *Pattern) Generation() *big.Int { return new(big.Int).Set(p.state().Generation) }

// Population returns the number of live cells.
func (p *Pattern) Population() *big.Int { return p.state().Cells.Population() }

// Bounds returns the smallest box that holds the live cells.
func (p *Pattern) Bounds() cells.Box { return p.state().Cells.Bounds() }

// Write writes the pattern in the format of an extension: ".rle", ".mc" or ".pbm", which keep all of it, or ".cells",
// ".lif", ".json" or ".txt", which keep its cells. Each may be followed by ".gz". Only ".mc" holds any size.
func (p *Pattern) Write(w io.Writer, extension string) error {
	f, err := format.Named("." + strings.TrimPrefix(extension, "."))
	if err != nil {
		return err
	}
	return f.Write(w, p.state())
}

// Save writes a file in the format of its name's extension, as [Pattern.Write] lists them, and makes its folder.
// After a failure, any old file of that name is as it was.
func (p *Pattern) Save(name string) error { return format.Save(name, p.state()) }
