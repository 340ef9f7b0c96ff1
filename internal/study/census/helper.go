package census

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"github.com/life/life/internal/input"
	"github.com/life/life/rule"
)

// A task is what a scheduler sends to a [Helper] in another process. The first starts it on a search. The helper answers each
// with the next report of any of its workers, and the task after that has the next batch for that worker. It answers with
// nothing when all its workers have stopped. Both travel as JSON, by whatever means the caller has.
type task struct {
	Rule           rule.Rule
	Symmetry, Seed string
	Resources      Resources
	Batch          *batch // nil in the first task, which has only the other fields
}

// First returns the task that starts a helper, who may use some resources.
func (s *Scheduler) First(r Resources) []byte {
	c := s.census
	text, _ := json.Marshal(task{c.Rule, c.Symmetry.String(), c.Seed, r, nil}) // it holds only numbers and text
	return text
}

// Next takes a helper's answer, and returns its next task, or nil if it has finished. A failure ends the search.
func (s *Scheduler) Next(answer []byte, failure error) []byte {
	var r report
	if failure == nil && answer == nil {
		return nil
	}
	if err := cmp.Or(failure, json.Unmarshal(answer, &r)); err != nil {
		s.close(err)
		return nil
	}
	text, _ := json.Marshal(task{Batch: new(s.trade(r))})
	return text
}

// A Helper works for a scheduler in another process.
type Helper struct {
	trades  chan trade // closed when the workers have stopped
	waiting trade      // the one whose report was the last answer
	err     error      // why they stopped
}

// A trade is a worker's report, and the way to give it its next batch.
type trade struct {
	report
	next chan batch
}

// Do does a task, and returns the answer for [Scheduler.Next].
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
	symmetry, err := input.ParseSymmetry(t.Symmetry)
	if err != nil {
		return err
	}
	h.trades = make(chan trade)
	go func() {
		defer close(h.trades)
		h.err = runWorkers(context.Background(), Search{Rule: t.Rule, Symmetry: symmetry, Seed: t.Seed}, t.Resources, func(r report) batch {
			next := make(chan batch)
			h.trades <- trade{r, next}
			return <-next
		})
	}()
	return nil
}
