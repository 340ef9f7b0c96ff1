package census

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/life/life/internal/input"
	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/rule"
)

// A Desk hands out the soups of a search in batches, and adds up their tallies in order. So its census is at all times
// that of exactly the first soups.
type Desk struct {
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

	closed chan struct{}
	err    error
}

// NewDesk returns a desk that continues a census, until that has some soups in all.
func NewDesk(c *Census, soups int64) *Desk {
	d := &Desk{census: c, end: c.From + soups, waiting: map[int64]Tally{}, closed: make(chan struct{})}
	d.spare = []batch{{c.From + c.Soups, d.end}}
	d.unruly = c.unruly()
	d.closeIfOver()
	return d
}

// Take works on the census until it is complete, and for as long as others still help. If it ends early, with an
// error, the census is that of the soups so far.
func (d *Desk) Take(ctx context.Context, m Means) error {
	working, stop := context.WithCancel(ctx)
	go func() {
		<-d.closed
		stop()
	}()
	err := work(working, d.census.Search, m, d.trade)
	if err == nil {
		<-working.Done()
	}
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.close(cmp.Or(ctx.Err(), err))
	return d.err
}

func (d *Desk) close(err error) {
	if !d.isClosed() {
		d.err = err
		close(d.closed)
	}
}

func (d *Desk) isClosed() bool {
	select {
	case <-d.closed:
		return true
	default:
		return false
	}
}

// ErrExplodes ends a search in which too many soups never settle.
var ErrExplodes = errors.New("the rule explodes")

// A search ends when this many soups are unruly, and one in so many. Each takes as long as thousands of others.
const leastUnruly, unrulyOneIn = 8, 10

func (d *Desk) closeIfOver() {
	if c := d.census; d.unruly >= leastUnruly && d.unruly*unrulyOneIn >= c.Soups {
		d.close(fmt.Errorf("%w: %d of the first %s under %v grow or churn without end, so the search has stopped",
			ErrExplodes, d.unruly, spell.Plural(int(c.Soups), "soup"), c.Rule))
	} else if c.From+c.Soups >= d.end {
		d.close(nil)
	}
}

// A report is what a cook has done with its batch, and how many soups it wants next.
type report struct {
	Batch batch
	Tally Tally // of the first soups of the batch; the rest go back
	Want  int64
}

// trade takes a report, and returns the next batch. That is empty if there is no more to do.
func (d *Desk) trade(r report) (next batch) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if r.Batch != (batch{}) {
		d.out--
		d.accept(r)
	}
	if d.isClosed() || len(d.spare) == 0 || r.Want == 0 {
		return batch{}
	}
	d.out++
	left := &d.spare[0]
	fair := (d.end - left.First) / int64(2*d.out) // so that all finish at about the same time
	next = batch{left.First, min(left.End, left.First+max(min(r.Want, fair), 1))}
	if left.First = next.End; left.First == left.End {
		d.spare = d.spare[1:]
	}
	return next
}

func (d *Desk) accept(r report) {
	if rest := (batch{r.Batch.First + r.Tally.Soups, r.Batch.End}); rest.First < rest.End {
		d.spare = append(d.spare, rest)
		slices.SortFunc(d.spare, func(a, b batch) int { return cmp.Compare(a.First, b.First) })
	}
	if r.Tally.Soups > 0 {
		d.waiting[r.Batch.First] = r.Tally
	}
	for c := d.census; !d.isClosed(); d.closeIfOver() {
		next, ok := d.waiting[c.From+c.Soups]
		if !ok {
			return
		}
		delete(d.waiting, c.From+c.Soups)
		finds := c.findsIn(next)
		c.add(next)
		d.unruly += next.unruly()
		if d.Watch != nil {
			if err := d.Watch(finds); err != nil {
				d.close(err)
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

// A task is what a desk sends to a [Helper] in another process. The first starts it on a search. The helper answers each
// with the next report of any of its cooks, and the task after that has the next batch for that cook. It answers with
// nothing when all its cooks have stopped. Both travel as JSON, by whatever means the caller has.
type task struct {
	Rule, Symmetry, Seed string
	Means                Means
	Batch                *batch // nil in the first task, which has only the other fields
}

// First returns the task that starts a helper, who may use some means.
func (d *Desk) First(m Means) []byte {
	s := d.census.Search
	text, _ := json.Marshal(task{s.Rule.String(), s.Symmetry.String(), s.Seed, m, nil}) // it holds only numbers and text
	return text
}

// Next takes a helper's answer, and returns its next task, or nil if it has finished. A failure ends the search.
func (d *Desk) Next(answer []byte, failure error) []byte {
	var r report
	if failure == nil && answer == nil {
		return nil
	}
	if err := cmp.Or(failure, json.Unmarshal(answer, &r)); err != nil {
		d.mutex.Lock()
		defer d.mutex.Unlock()
		d.close(err)
		return nil
	}
	text, _ := json.Marshal(task{Batch: new(d.trade(r))})
	return text
}

// A Helper works for a desk in another process.
type Helper struct {
	trades  chan trade // closed when the cooks have stopped
	waiting trade      // the one whose report was the last answer
	err     error      // why they stopped
}

// A trade is a cook's report, and the way to give it its next batch.
type trade struct {
	report
	next chan batch
}

// Do does a task, and returns the answer for [Desk.Next].
func (h *Helper) Do(text []byte) (answer []byte, err error) {
	var t task
	if err := json.Unmarshal(text, &t); err != nil {
		return nil, fmt.Errorf("a rank runs another version of life: %w", err)
	}
	if t.Batch != nil {
		h.waiting.next <- *t.Batch
	} else if err := h.start(t); err != nil {
		return nil, err
	}
	var isAtWork bool
	h.waiting, isAtWork = <-h.trades
	if !isAtWork {
		return nil, h.err
	}
	return json.Marshal(h.waiting.report)
}

func (h *Helper) start(t task) error {
	r, ruleErr := rule.Parse(t.Rule)
	symmetry, err := input.ParseSymmetry(t.Symmetry)
	if err := cmp.Or(ruleErr, err); err != nil {
		return err
	}
	h.trades = make(chan trade)
	go func() {
		defer close(h.trades)
		h.err = work(context.Background(), Search{Rule: r, Symmetry: symmetry, Seed: t.Seed}, t.Means, func(r report) batch {
			next := make(chan batch)
			h.trades <- trade{r, next}
			return <-next
		})
	}()
	return nil
}
