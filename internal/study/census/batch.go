package census

import (
	"context"
	"time"

	"github.com/life/life/internal/study/objects"
)

// A kind is the count of one code, in the batch that a worker is at.
type kind struct {
	code          string
	maxPopulation int64 // of one such object
	Count
}

func (w *worker) kind(code string) *kind {
	k := w.kinds[code]
	if k == nil {
		k = &kind{code: code}
		w.kinds[code] = k
		w.remembered += entryBytes + int64(len(code))
	}
	return k
}

// entryBytes is about what an entry of one of the worker's maps takes.
const entryBytes = 128

func (w *worker) appendKinds(kinds []*kind, found []objects.Object) []*kind {
	for _, o := range found {
		k := w.kind(o.Code)
		k.maxPopulation = o.MaxPopulation
		kinds = append(kinds, k)
	}
	return kinds
}

// A batch is soups in a row, from First up to End.
type batch struct{ First, End int64 }

// tally runs the soups of a batch, or the first of them: it stops when its time is up, after an error, and after an
// unruly soup, so that a search can end at exactly that one.
func (w *worker) tally(ctx context.Context, b batch, until time.Time) (t Tally, err error) {
	if w.remembered+entryBytes*int64(len(w.islands)) > w.memory/8 {
		clear(w.islands)
		clear(w.kinds)
		w.remembered = 0
	}
	var seen []*kind
	for soup := b.First; soup < b.End; soup++ {
		var settledBy int64
		if settledBy, err = w.run(ctx, soup); err != nil {
			break
		}
		t.Soups++
		if settledBy > 0 {
			t.noteLifespan(Lifespan{soup, settledBy})
		}
		for _, k := range w.found {
			if k.Objects == 0 {
				seen = append(seen, k)
			}
			k.Objects++
			if n := len(k.Samples); n == 0 || n < maxSamples && k.Samples[n-1] != soup {
				k.Samples = append(k.Samples, soup)
			}
		}
		if len(w.found) == 1 && isUnruly(w.found[0].code) || ctx.Err() != nil || time.Now().After(until) {
			break
		}
	}
	t.Counts = make(map[string]Count, len(seen))
	for _, k := range seen {
		t.Counts[k.code], k.Count = k.Count, Count{}
	}
	return t, err
}
