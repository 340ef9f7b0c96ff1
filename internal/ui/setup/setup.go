// Package setup makes the world that a user has chosen: by flags, or by the fields of the same names in a page's address.
package setup

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"

	"github.com/life/life/fault"
	"github.com/life/life/internal/input"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

// Choices say which pattern to run, on what board and with what means.
type Choices struct {
	world.Options
	Given func(flag string) bool // reports whether the user has set a flag

	Stdin   io.Reader // what the pattern "-" stands for, if anything
	Plane   bool
	Invert  bool
	Folders []string // of rule files
	Density float64  // these three are of a soup
	Seed    uint64
	Size    [2]int64

	ruleName string // of a rule that waits for the pattern
}

// A RuleError says that the chosen rule was not found, even beside the pattern.
type RuleError struct{ error }

// Unwrap returns the cause.
func (e RuleError) Unwrap() error { return e.error }

// Exclusive refuses more than one of some flags.
func Exclusive(isGiven func(flag string) bool, flags ...string) error {
	given := slices.DeleteFunc(flags, func(flag string) bool { return !isGiven(flag) })
	if len(given) > 1 {
		return fmt.Errorf("--%s and --%s cannot be used together", given[0], given[1])
	}
	return nil
}

// NamesGrid reports whether any choice says what the grid is.
func (c *Choices) NamesGrid() bool {
	return c.Plane || c.Fit != nil || c.Grid != rule.Grid{} || c.Rule.Grid() != rule.Grid{}
}

// Check finds choices that contradict each other, or the arguments: the name of a pattern, or none.
func (c *Choices) Check(arguments []string) error {
	for _, folder := range c.Folders {
		if info, err := os.Stat(folder); err != nil || !info.IsDir() {
			return fmt.Errorf("--rules takes a folder, and %q is none; --rule takes one rule file", folder)
		}
	}
	if c.Plane {
		c.Grid = rule.Plane()
	}
	none, suffix := rule.Grid{}, c.Rule.Grid()
	switch soup := c.Given("random"); {
	case suffix != none && (c.Fit != nil || c.Grid != none && c.Grid != suffix):
		return fmt.Errorf("the rule names the grid %s, and a flag names another", suffix.String()[1:])
	case soup && len(arguments) > 0:
		return fmt.Errorf("give either the pattern %s or --random, not both", arguments[0])
	case soup && !c.Given("size") && (c.Plane || c.Fit != nil || !c.NamesGrid()):
		return fmt.Errorf("--random needs a board to fill (--torus WxH or --box WxH), or a --size WxH")
	case !soup && (c.Given("seed") || c.Given("size")):
		return fmt.Errorf("--seed and --size describe a soup; add --random 0.37")
	case !soup && len(arguments) == 0:
		return ErrNoPattern
	}
	return nil
}

// ErrNoPattern says that neither a pattern nor a soup was chosen.
var ErrNoPattern = errors.New("name a pattern (a file, - for standard input, or a built-in such as glider), or give --random 0.37")

// Fallback returns the arguments for a player that was given no pattern: an empty grid if one is named, and else a gun.
func (c *Choices) Fallback() []string {
	if c.NamesGrid() {
		c.Size = [2]int64{1, 1} // a soup of density 0
		return nil
	}
	return []string{"gosper-gun"}
}

// ReadOptions returns the options for reading a pattern or a rule.
func (c *Choices) ReadOptions() input.Options {
	return input.Options{Invert: c.Invert, Stdin: c.Stdin, Rules: c.Folders, Memory: c.Memory}
}

// Document reads the header of a pattern. The first settles the rule in the options.
func (c *Choices) Document(name string) (*input.Document, error) {
	d, err := input.Open(name, c.ReadOptions())
	if err != nil {
		return nil, err
	}
	if err := c.findRuleFor(d); err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

// Open reads the pattern that the arguments name, or else makes the soup, and puts it in a world.
func (c *Choices) Open(arguments []string) (*world.World, error) {
	pattern := state.Soup(c.Density, c.Seed, c.Size[0], c.Size[1])
	if len(arguments) > 0 {
		document, err := c.Document(arguments[0])
		if err != nil {
			return nil, err
		}
		defer document.Close()
		pattern = document.Source
	}
	if c.Memory > 0 && cmp.Or(c.Rule, pattern.Rule).Source() != "" { // to read a table can take all of the limit
		debug.FreeOSMemory()
	}
	w, err := world.New(pattern, c.Options)
	if _, misfit := errors.AsType[*fault.Misfit](err); misfit && !c.NamesGrid() {
		return nil, fmt.Errorf("%w, with --torus, --box or --plane", err)
	} else if err != nil {
		return nil, err
	}
	return w, nil
}

// SetRule puts the rule that the user has named in the options. But a name may be that of a rule which comes with the
// pattern, so with one among the arguments they get only its grid, until the pattern is opened.
func (c *Choices) SetRule(text string, arguments []string) (err error) {
	var isPending bool
	c.Rule, isPending, err = c.ReadOptions().UserRule(text, len(arguments) > 0)
	if isPending {
		c.ruleName = text
	}
	return err
}

// findRuleFor settles a --rule that has waited for the pattern.
func (c *Choices) findRuleFor(d *input.Document) (err error) {
	if c.ruleName == "" {
		return nil
	}
	c.Rule, err = d.FindRule(c.ruleName)
	c.ruleName = ""
	if _, inFile := errors.AsType[*fault.File](err); err != nil && !inFile {
		return RuleError{err}
	}
	return err
}
