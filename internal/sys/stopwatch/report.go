package stopwatch

import (
	"fmt"
	"strings"
	"time"
)

// String names the stages that have taken a millisecond or more, in their order.
func (t Times) String() string {
	var parts []string
	for stage, name := range [...]string{
		Loading: "loading", Stepping: "stepping", Counting: "counting", Drawing: "drawing", Encoding: "encoding", Writing: "writing",
	} {
		if name != "" && t[stage] >= time.Millisecond {
			parts = append(parts, fmt.Sprintf("%.3f s %s", t[stage].Seconds(), name))
		}
	}
	return strings.Join(parts, ", ")
}

// Seconds are the times beside stepping, as the JSON summary has them.
type Seconds struct {
	Load   float64 `json:"load_seconds"`
	Count  float64 `json:"count_seconds"`
	Draw   float64 `json:"draw_seconds"`
	Encode float64 `json:"encode_seconds"`
	Write  float64 `json:"write_seconds"`
}

// Seconds returns the times for the JSON summary.
func (t Times) Seconds() Seconds {
	return Seconds{t[Loading].Seconds(), t[Counting].Seconds(), t[Drawing].Seconds(), t[Encoding].Seconds(), t[Writing].Seconds()}
}
