package crew

import (
	"sync"
	"sync/atomic"
	"time"
)

// A Standby is workers for jobs that may be short, such as one generation of a board. To wake a thread takes about as
// long as such a job. So after each job they stay awake for a moment, and a short job that comes later than that is
// done without them. The zero Standby is ready for use, by one goroutine.
type Standby struct {
	posts    []*post // of the workers from 1 on
	finished time.Time
}

const (
	moment   = 100 * time.Microsecond // that a worker stays awake
	shortJob = 4 * moment             // for one worker alone
)

// A post has the job of one worker. It has nil if the worker has left, and else [awake] between jobs.
type post struct{ atomic.Pointer[job] }

type job struct {
	work    func(worker int)
	pending atomic.Int64 // the workers that have not finished
	done    sync.WaitGroup
}

var awake = new(job)

// Size returns how many of some workers are worth having for a job, which would take one of them some seconds.
func (s *Standby) Size(most int, seconds float64) int {
	if most > 1 && seconds < shortJob.Seconds() && time.Since(s.finished) > moment {
		return 1
	}
	return most
}

// Run is [Run] with these workers.
func (s *Standby) Run(size int, work func(worker int)) {
	j := &job{work: work}
	j.pending.Add(int64(size - 1))
	j.done.Add(size - 1)
	for worker := 1; worker < size; worker++ {
		if len(s.posts) < worker {
			s.posts = append(s.posts, new(post))
		}
		if p := s.posts[worker-1]; p.Swap(j) == nil {
			go p.serve(worker)
		}
	}
	work(0)
	spinWhile(func() bool { return j.pending.Load() > 0 })
	j.done.Wait()
	s.finished = time.Now()
}

// serve does jobs until none comes in time.
func (p *post) serve(worker int) {
	for !p.CompareAndSwap(awake, nil) {
		j := p.Swap(awake)
		j.work(worker)
		j.done.Done()
		j.pending.Add(-1)
		spinWhile(func() bool { return p.Load() == awake })
	}
}

// spinWhile waits for a moment at most.
func spinWhile(isWaiting func() bool) {
	var start time.Time
	for isWaiting() {
		if start.IsZero() {
			start = time.Now()
		} else if time.Since(start) > moment {
			return
		}
	}
}
