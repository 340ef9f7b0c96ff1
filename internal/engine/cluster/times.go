package cluster

import "fmt"

// Times say where the seconds of stepping have gone.
type Times struct {
	// Compute is the mean over the ranks that hold a part.
	Compute float64 `json:"compute_seconds"`
	// Communicate is for trading halos, and includes waiting for a slower rank.
	Communicate float64 `json:"communicate_seconds"`
	// Idle is for the ranks to wake for each request, and to report on it. That is long if an encoder has their cores.
	Idle float64 `json:"idle_seconds"`
}

// add divides the seconds that a request to step has taken, by the ranks' answers.
//
// A rank cannot tell a neighbour that is slow from one that has not begun. But the rank that began last has waited for
// none to begin, and it reports the least time.
func (t *Times) add(elapsed float64, answers []message) {
	computing, leastWhole, leastTrading := 0.0, elapsed, elapsed
	for _, answer := range answers {
		computing += answer.Computing / float64(len(answers))
		leastWhole, leastTrading = min(leastWhole, answer.Seconds), min(leastTrading, answer.Seconds-answer.Computing)
	}
	communicating := max(leastWhole-computing, leastTrading)
	t.Compute += computing
	t.Communicate += communicating
	t.Idle += max(elapsed-computing-communicating, 0)
}

func (t Times) String() string {
	return fmt.Sprintf("%.3f s computing, %.3f s communicating, %.3f s idle", t.Compute, t.Communicate, t.Idle)
}
