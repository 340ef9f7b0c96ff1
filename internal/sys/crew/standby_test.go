package crew

import (
	"runtime"
	"slices"
	"testing"
	"time"
)

// The pauses fall on both sides of the time at which workers leave.
func TestEachWorkerDoesEachJobOnce(t *testing.T) {
	var s Standby
	got, want := make([]int, 4), make([]int, 4)
	for i := range 400 {
		size := 1 + i%len(got)
		s.Run(size, func(worker int) { got[worker]++ })
		for worker := range size {
			want[worker]++
		}
		if !slices.Equal(got, want) {
			t.Fatalf("after job %d the workers have done %v, want %v", i, got, want)
		}
		for start := time.Now(); time.Since(start) < time.Duration(i%7)*moment/3; {
			runtime.Gosched()
		}
	}
}

func TestOnlyALongJobWakesWorkers(t *testing.T) {
	var s Standby
	if short, long := s.Size(8, 1e-6), s.Size(8, 1); short != 1 || long != 8 {
		t.Errorf("a short job gets %d workers, and a long one %d", short, long)
	}
}
