package hashlife

import (
	"errors"
	"math/big"

	"github.com/life/life/fault"
)

// A tree can have tens of thousands of levels, and a step then holds memory on all of them at once: each worker has
// some frames of Go's stack there, and its lists. This file keeps that within the budget.

const (
	// Up to this level lists have their full length. Above it, they share tallListBytes.
	shallowLevels = 128
	tallListBytes = 2 << 20
	// A square in a list has 44 more in the lists below it, and a collection copies most of them.
	listedBytes = 2 * 44 * 4
	// One level of one worker, with the shortest list. Go doubles a stack that is full, and so briefly holds two.
	levelBytes = 1536
	// Between steps the tree is counted, summed and saved, with a note on Go's heap for each of a level's many nodes.
	// That is given up to a quarter of the budget.
	notesBytes = 3 << 10
	// The part of all that which is left to the margin by which a process may exceed its limit.
	freeDepthBytes = 2 << 20
)

// listLengthAt returns the most squares of a level that are worked out together.
func (s *step) listLengthAt(level int) int {
	if level > shallowLevels {
		return s.tallListLength
	}
	return s.listLength
}

// prepareDepth sets the lengths of the lists for a root of some level, and takes the memory for that many levels. It keeps
// that until the engine is closed, as Go keeps the stacks.
func (e *Engine) prepareDepth(level int) error {
	e.listLength = int(min(max(e.tree.Room()/listBytes, 1), longestList))
	e.tallListLength = min(max(tallListBytes/(listedBytes*level*e.threads), 1), e.listLength)
	budget := e.spec.Budget
	need := int64(level)*int64(e.threads)*levelBytes + min(int64(level)*notesBytes, budget.Limit()/4)
	more := need - freeDepthBytes - e.depthBytes
	if more <= 0 {
		return nil
	}
	if err := budget.Retry(func() error { return budget.Take(more) }); err != nil {
		return &fault.Memory{Limit: budget.Limit()}
	}
	e.depthBytes += more
	return nil
}

// isVital reports whether a run cannot end unless a step of some generations fits into memory, cache and all.
//
// A pattern whose steps have become this long is regular, and what it lacks room for is the levels of its tree. Shorter
// or slower steps would only put that off, and there would be more of them than any machine can take.
func isVital(step, left *big.Int) bool {
	const longStep, tooManySteps = 128, 32 // as log2
	return step.BitLen() > longStep && left.BitLen() > step.BitLen()+tooManySteps
}

// mayShorten reports whether a step that failed with err is worth trying again with fewer generations.
func mayShorten(err error, step, left *big.Int) bool {
	return errors.Is(err, fault.ErrMemory) && step.BitLen() > 1 && !isVital(step, left)
}
