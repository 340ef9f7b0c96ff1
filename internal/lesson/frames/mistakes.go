package frames

import (
	"cmp"
	"slices"
	"strings"

	"github.com/life/life/internal/lesson"
	"github.com/life/life/rule"
)

// The names of the mistakes, as the JSON has them.
const (
	// These are also package lesson's.
	overwritten    = "overwritten"
	encodedMisread = "encoded-misread"
	selfCounted    = "self-counted"
	notInPlace     = "not-in-place"
	borderSkipped  = "border-skipped"
	wrapped        = "wrapped"
	notWrapped     = "not-wrapped"
	wrongRule      = "wrong-rule"

	halo          = "halo"
	corners       = "corners"
	askew         = "wrapped-askew"
	remainderLost = "remainder-lost"
	haloWritten   = "halo-written"
	headerSwapped = "header-swapped"
	scaled        = "scaled"
	miscounted    = "miscounted"
)

// cureFor returns the advice for a mistake in a program that has parts and two arrays, or "" if lesson's will do.
func cureFor(name string) string {
	return map[string]string{
		overwritten:   "Write the new generation into a second array, and swap the two after each step.",
		notInPlace:    "Swap the two arrays after each step, where the caller sees it, and write the one that has the new cells.",
		borderSkipped: "With a halo, the n rows of a part are 1 to n, and the loops must reach both.",
		wrapped:       "If a torus is meant, leave out --box.",
		notWrapped:    "Join opposite edges, and make the first and the last rank neighbours. If dead edges are meant, add --box fit.",
		corners:       "Exchange the columns first, and then rows that are two cells longer, which take the corners along.",
		askew:         "Bound or wrap the row and the column each by itself, before you make an index of them.",
		remainderLost: "When the parts do not divide the board, give each of the first few parts one line more.",
		haloWritten:   "Write only the cells inside the halo.",
		headerSwapped: "An image's header gives its width first: the columns, and then the rows.",
		miscounted:    "Write one frame after each step, from the array that has the new cells.",
	}[name]
}

// usualMistakes returns those of a serial step, as the check of a learner's function knows them.
func (e *evidence) usualMistakes() []lesson.Suspect {
	var exercise lesson.Exercise
	exercise.Rule, exercise.Wrap = e.rule.On(rule.Grid{}), e.law.wraps
	return exercise.Suspects()
}

// completed returns a finding with the usual words for its mistake, where it has none of its own.
func (e *evidence) completed(f finding) finding {
	f.cure = cmp.Or(f.cure, cureFor(f.name))
	for _, usual := range e.usualMistakes() {
		if usual.Key == f.name {
			f.what, f.cure = cmp.Or(f.what, usual.Name), cmp.Or(f.cure, usual.Cure)
		}
	}
	return f
}

// findUsualMistakes replays each of the usual mistakes. Their steps are made for small boards, and there are hundreds.
func (e *evidence) findUsualMistakes() (found findings) {
	const mostCells, leastWrong = 1 << 16, 8
	if e.start.area() > mostCells/e.widestApart || e.wrongCount < leastWrong {
		return nil
	}
	for _, usual := range e.usualMistakes() {
		if !found.has(usual.Key) && e.isExplainedBy(func(m *moment) *bitmap { return stepMatrix(m.now, usual.Step) }) {
			found = append(found, finding{name: usual.Key, what: strings.TrimRight(usual.Name+". "+usual.Detail, ". ")})
		}
	}
	return found
}

// stepMatrix returns what a step of matrices makes of a bitmap, or nil if that is of another size.
func stepMatrix(b *bitmap, step func(lesson.Matrix) lesson.Matrix) *bitmap {
	cells := make([]uint8, b.area())
	for y, x := range b.live {
		cells[y*b.width+x] = 1
	}
	next := step(slices.Collect(slices.Chunk(cells, b.width)))
	if len(next) != b.height {
		return nil
	}
	return bitmapOf(b.width, b.height, func(y, x int) uint { return uint(next[y][x]) })
}
