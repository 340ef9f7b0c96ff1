package census

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/life/life/internal/sys/spell"
)

// A Scheduler hands out the soups of a search in batches, and adds up their tallies in order. So its census is at all times
// that of exactly the first soups.
type Scheduler struct {
	// Watch, if set, is called whenever the census has grown, with what is new and rare in it. Other work waits for it,
	// and its error ends the search.
	Watch func(finds []Find) error

	mutex   sync.Mutex
	census  *Census
	end     int64
	spare   []batch         // not handed out, in order
	out     int             // batches that are
	waiting map[int64]Tally // for those before them, by first soup
	unruly  int64

	open  context.Context // ends with the search, whose error is its cause
	close context.CancelCauseFunc
}

// NewScheduler returns a scheduler that continues a census, until that has some soups in all.
func NewScheduler(c *Census, soups int64) *Scheduler {
	s := &Scheduler{census: c, end: c.From + soups, waiting: map[int64]Tally{}}
	s.open, s.close = context.WithCancelCause(context.Background())
	s.spare, s.unruly = []batch{{c.From + c.Soups, s.end}}, c.sum(isUnruly)
	s.closeIfOver()
	return s
}

// Take works on the census until it is complete, and for as long as others still help. If it ends early, with an
// error, the census is that of the soups so far.
func (s *Scheduler) Take(ctx context.Context, r Resources) error {
	defer context.AfterFunc(ctx, func() { s.close(ctx.Err()) })()
	if err := runWorkers(s.open, s.census.Search, r, s.trade); err != nil {
		s.close(err)
	}
	<-s.open.Done()
	s.mutex.Lock() // a helper's tally may be on its way in
	defer s.mutex.Unlock()
	if err := context.Cause(s.open); !errors.Is(err, errComplete) {
		return err
	}
	return nil
}

var errComplete = errors.New("the census is complete")

// ErrExplodes ends a search in which too many soups never settle.
var ErrExplodes = errors.New("the rule explodes")

// A search ends when this many soups are unruly, and one in so many. Each takes as long as thousands of others.
const leastUnruly, unrulyOneIn = 8, 10

func (s *Scheduler) closeIfOver() {
	if c := s.census; s.unruly >= leastUnruly && s.unruly*unrulyOneIn >= c.Soups {
		s.close(fmt.Errorf("%w: %d of the first %s under %v grow or churn without end, so the search has stopped",
			ErrExplodes, s.unruly, spell.Plural(int(c.Soups), "soup"), c.Rule))
	} else if c.From+c.Soups >= s.end {
		s.close(errComplete)
	}
}

// A report is what a worker has done with its batch, and how many soups it wants next.
type report struct {
	Batch batch
	Tally Tally // of the first soups of the batch; the rest go back
	Want  int64
}

// trade takes a report, and returns the next batch. That is empty if there is no more to do.
func (s *Scheduler) trade(r report) (next batch) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if r.Batch != (batch{}) {
		s.out--
		s.accept(r)
	}
	if s.open.Err() != nil || len(s.spare) == 0 || r.Want == 0 {
		return batch{}
	}
	s.out++
	left := &s.spare[0]
	fair := (s.end - left.First) / int64(2*s.out) // so that all finish at about the same time
	next = batch{left.First, min(left.End, left.First+max(min(r.Want, fair), 1))}
	if left.First = next.End; left.First == left.End {
		s.spare = s.spare[1:]
	}
	return next
}

func (s *Scheduler) accept(r report) {
	if rest := (batch{r.Batch.First + r.Tally.Soups, r.Batch.End}); rest.First < rest.End {
		s.spare = append(s.spare, rest)
		slices.SortFunc(s.spare, func(a, b batch) int { return cmp.Compare(a.First, b.First) })
	}
	if r.Tally.Soups > 0 {
		s.waiting[r.Batch.First] = r.Tally
	}
	for c := s.census; s.open.Err() == nil; s.closeIfOver() {
		next, ok := s.waiting[c.From+c.Soups]
		if !ok {
			return
		}
		delete(s.waiting, c.From+c.Soups)
		finds := c.findsIn(next)
		c.add(next)
		s.unruly += next.sum(isUnruly)
		if s.Watch != nil {
			if err := s.Watch(finds); err != nil {
				s.close(err)
			}
		}
	}
}

// A Find is something rare, and the soup that gave it.
type Find struct {
	Code string
	Soup int64
}

// What first turns up after so many soups is rare. New still lifes never stop coming, so they must also be large.
const rareAfter, rareStillLife = 1000, 30

// findsIn returns what is worth telling of the next soups: new rare objects, and the first soups that do not settle.
func (c *Census) findsIn(next Tally) (finds []Find) {
	for code, count := range next.Counts {
		known, cells := len(c.Counts[code].Samples), rareStillLife
		_, _ = fmt.Sscanf(code, "xs%d", &cells) // any other code leaves it as it is
		for i, soup := range count.Samples {
			if known+i == 0 && soup >= c.From+rareAfter && cells >= rareStillLife || known+i < maxSamples && !strings.HasPrefix(code, "x") {
				finds = append(finds, Find{code, soup})
			}
		}
	}
	slices.SortFunc(finds, func(a, b Find) int { return cmp.Or(cmp.Compare(a.Soup, b.Soup), cmp.Compare(a.Code, b.Code)) })
	return finds
}
