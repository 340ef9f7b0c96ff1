package rulefile

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/life/life/fault"
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/internal/sys/spell"
)

// The limits of a rule. docs/rules.md lists them for users.
const (
	maxBytes       = 16 << 20
	maxLineBytes   = 64 << 10 // in a table or a tree
	maxVariables   = 1 << 17
	maxTransitions = 1 << 20 // with their repeated variables expanded; and in a list, their symmetries too
	maxWords       = 1 << 23 // of 32 bits, in a graph
	maxListBytes   = 64 << 20
	maxSteps       = 400_000_000 // of a graph: a few seconds

	// ample is the memory in which a rule at all of these limits can be read, garbage included.
	ample = 512 << 20
	// grace is what a rule may use beyond a memory limit, so that usual ones run under any.
	grace = 24 << 20
)

var errTooLarge = errors.New("the rule is too large: it expands past the limit, both as a decision diagram and as a list of transitions")

// A Loader reads rule files.
type Loader struct {
	Folders []string // in which [Loader.Find] looks first
	Memory  int64    // bounds the reading; 0 is the default limit
}

// MaxBytes returns the length of the longest rule file.
func (l Loader) MaxBytes() int { return l.room().share(maxBytes) }

func (l Loader) room() room { return room(cmp.Or(l.Memory, mem.Default())) }

// A room is a memory limit. In one that is less than ample, the limits of a rule shrink in proportion.
type room int64

func (r room) share(limit int) int {
	return int(int64(limit) * (min(int64(r), ample-grace) + grace) / ample)
}

// check returns an error if there is too much of something.
func (r room) check(n, limit int, what string) error {
	switch {
	case n <= r.share(limit):
		return nil
	case n <= limit:
		return r.tooLarge()
	}
	return fmt.Errorf("the rule is too large: it is past the limit of %d %s", limit, what)
}

func (r room) tooLarge() error {
	if r >= ample-grace {
		return errTooLarge
	}
	return fmt.Errorf("%w: the rule is too large to read within the limit of %s", fault.ErrMemory, spell.Bytes(float64(r)))
}
