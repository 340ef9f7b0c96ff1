package format

import (
	"cmp"
	"slices"

	"github.com/life/life/internal/field"
)

// A spanner gathers runs of live cells, which come in reading order, into spans.
type spanner struct {
	yield   func(field.Span) bool
	stopped bool // yield wants no more
	x, y    int64
	length  int64 // up to the last live cell
	bits    [256]uint64
}

// maxGap is the number of dead cells at which a new span is cheaper than carrying them along.
const maxGap = 256

func (s *spanner) run(x, y, length int64) {
	const room = 64 * int64(len(s.bits))
	at := x - s.x
	if y != s.y || at < 0 || at > s.length+maxGap || at+length > room || s.length == 0 {
		s.flush()
		if s.x, s.y, at = x, y, 0; length > room/4 {
			s.stopped = s.stopped || !s.yield(field.Span{X: x, Y: y, Run: length})
			return
		}
	}
	field.Fill(s.bits[:], at, length)
	s.length = max(s.length, at+length)
}

func (s *spanner) flush() {
	if words := s.bits[:field.Words(s.length)]; len(words) > 0 {
		s.stopped = s.stopped || !s.yield(field.Span{X: s.x, Y: s.y, Bits: words})
		clear(words)
		s.length = 0
	}
}

// A run is live cells side by side.
type run struct{ x, y, length int64 }

// setRuns makes the document read as a list of runs, which may be in any order and may overlap.
func (d *Document) setRuns(runs []run) {
	slices.SortFunc(runs, func(a, b run) int { return cmp.Or(cmp.Compare(a.y, b.y), cmp.Compare(a.x, b.x)) })
	d.setSpans(func(s *spanner) error {
		for _, r := range runs {
			s.run(r.x, r.y, r.length)
		}
		return nil
	})
}

// setSpans makes the document read as the runs that read gives to a spanner.
func (d *Document) setSpans(read func(*spanner) error) {
	d.spans = func(yield func(field.Span) bool) error {
		s := &spanner{yield: yield}
		err := read(s)
		s.flush()
		return err
	}
}
