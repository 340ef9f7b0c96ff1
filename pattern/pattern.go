// Package pattern has patterns as values: read from files or made of cells, edited, compared and written.
//
// It reads RLE, plaintext, dblife, Life 1.05 and 1.06, lists of x and y, macrocell, MCell, apgcodes, matrices from
// programs and spreadsheets, PBM, PGM and PNG. Each may be gzipped, zipped or pasted with its code fence, and they are
// told apart by their content. docs/formats.md has the details and the limits.
package pattern

import (
	"io"
	"math/big"
	"slices"
	"strings"

	"github.com/life/life/cells"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/input"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/seal"
	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

// A Pattern is cells, with a rule, a generation and what its file said about it. It never changes, so any goroutine
// may use it. The zero Pattern is empty, and so is nil.
type Pattern struct {
	sealed //nolint:unused // see below
}

type sealed = seal.Box[world.Pattern] //nolint:unused // package seal reaches it through its promoted methods

// Open is [Options.Open] with no options.
func Open(name string) (*Pattern, error) { return Options{}.Open(name) }

// Read is [Options.Read] with no options.
func Read(r io.Reader) (*Pattern, error) { return Options{}.Read(r) }

// Parse is [Read] for text, such as "bo$2bo$3o!" or "[[0,1],[1,0]]".
func Parse(text string) (*Pattern, error) { return Read(strings.NewReader(text)) }

// Options say how to read a pattern. All are optional.
type Options struct {
	Rule        rule.Rule // in place of the file's. The file's grid stays, unless this rule names one. One of two states drops markings
	RuleFolders []string  // where to look for a rule that the file names, before the usual folders
	Memory      int64     // a limit in bytes, also for editing it; by default half of what the process may use
}

// Open returns the pattern in a file, a built-in pattern such as "glider", or that of an apgcode or of a soup's name
// such as "soup:C1:k_abc7". A rule that it names may lie beside the file.
func (o Options) Open(name string) (*Pattern, error) { return o.load(input.Open(name, o.reading())) }

// Read returns the pattern that r holds. It opens no file, except that of a rule in the folders for rules.
func (o Options) Read(r io.Reader) (*Pattern, error) {
	return o.load(input.Read(r, "pattern", o.reading()))
}

func (o Options) reading() input.Options {
	return input.Options{Rules: o.RuleFolders, Memory: o.Memory}
}

func (o Options) load(d *input.Document, err error) (*Pattern, error) {
	if err != nil {
		return nil, err
	}
	defer d.Close()
	return wrap(world.NewPattern(d.Source, world.Options{Rule: o.Rule, Memory: o.Memory}))
}

// Builtins lists the names of the built-in patterns.
func Builtins() (names []string) {
	for _, c := range input.Classics() {
		names = append(names, c.Name)
	}
	return names
}

func wrap(value world.Pattern, err error) (*Pattern, error) {
	if err != nil {
		return nil, err
	}
	p := new(Pattern)
	seal.Set(p, value)
	return p, nil
}

func (p *Pattern) value() world.Pattern {
	if p == nil {
		return world.Pattern{}
	}
	return seal.Get(p)
}

func (p *Pattern) state() state.State { return p.value().State() }

// Name returns the pattern's name, if its file gave one.
func (p *Pattern) Name() string { return p.state().Name }

// Author returns who found the pattern, if its file said.
func (p *Pattern) Author() string { return p.state().Author }

// Comments returns the file's other remarks, a line each.
func (p *Pattern) Comments() []string { return slices.Clone(p.state().Comments) }

// Warnings returns what the command would warn of: what was odd about the file, such as a missing end mark, and about the
// operations that have made the pattern, such as a turn under a rule that lacks that symmetry.
func (p *Pattern) Warnings() []string { return slices.Clone(p.value().Warnings) }

// Rule returns the rule, with the grid. A matrix or an image is a box of its own size.
func (p *Pattern) Rule() rule.Rule { return p.state().Rule }

// Generation returns the generation that the pattern was saved at.
func (p *Pattern) Generation() *big.Int { return new(big.Int).Set(p.state().Generation) }

// Population returns the number of live cells.
func (p *Pattern) Population() *big.Int { return p.state().Cells.Population() }

// Bounds returns the smallest box that holds the live cells.
func (p *Pattern) Bounds() cells.Box { return p.state().Cells.Bounds() }

// String returns the pattern as RLE, which [Parse] and other programs read. One of more than 10,000 cells is described
// in a line instead.
func (p *Pattern) String() string {
	const mostCells = 10_000
	var text strings.Builder
	if p.Population().Cmp(big.NewInt(mostCells)) > 0 || p.Write(&text, ".rle") != nil {
		return p.state().Describe()
	}
	return strings.TrimSuffix(text.String(), "\n")
}

// Write writes the pattern in the format of an extension: ".rle", ".mc" or ".pbm", which keep all of it, or ".cells",
// ".lif", ".json", ".txt" or ".npy", which keep its cells. Each may be followed by ".gz". Only ".mc" holds any size.
func (p *Pattern) Write(w io.Writer, extension string) error {
	f, err := format.Named("." + strings.TrimPrefix(extension, "."))
	if err != nil {
		return err
	}
	return f.Write(w, p.state())
}

// Save writes a file in the format of its name's extension, as [Pattern.Write] lists them, and makes its folder.
//
// If the format cannot hold the pattern's rule or grid, the cells are saved and the error is a *fault.RuleDropped.
// After any other error, an old file of that name is as it was. The pattern's own file is never replaced if it held more
// than was read, such as a second pattern.
func (p *Pattern) Save(name string) error { return format.Save(name, p.state()) }

// MarshalText returns the pattern as RLE, or as a macrocell file if it is large. So in JSON a pattern is one string,
// which keeps the cells, the rule with its file, the generation and the notes.
func (p Pattern) MarshalText() ([]byte, error) {
	const mostCells = 1 << 20 // beyond which RLE may be far longer than the tree that it spells out
	s, extension := p.state(), ".rle"
	if source := p.value().Source(); source.X == nil {
		s.Frame, s.IsUnplaced = cells.Rect(0, 0, source.Width, source.Height), true
	}
	if rle, _ := format.Named(extension); rle.Check(s) != nil || !s.IsUnplaced && p.Population().Cmp(big.NewInt(mostCells)) > 0 {
		extension = ".mc"
	}
	var text strings.Builder
	f, _ := format.Named(extension)
	err := f.Write(&text, s)
	return []byte(spell.Valid(text.String())), err
}

// UnmarshalText is the reverse of [Pattern.MarshalText], and takes any other text that [Parse] does.
// It is the only method that changes a pattern, so no other goroutine may be using p.
func (p *Pattern) UnmarshalText(text []byte) error {
	parsed, err := Parse(string(text))
	if err == nil {
		*p = *parsed
	}
	return err
}
