package film

import "sync/atomic"

// A Pipeline runs jobs on several threads, and then the last step of each in the order in which they came.
type Pipeline struct {
	running chan struct{} // holds a token for each unfinished job
	last    chan struct{} // closed when the latest job has finished
	failure atomic.Pointer[error]
}

// pipelineBytes bounds the frames that are in hand at once.
const pipelineBytes = 256 << 20

// NewPipeline returns a pipeline for jobs that each hold some bytes.
func NewPipeline(threads int, jobBytes int64) *Pipeline {
	p := &Pipeline{running: make(chan struct{}, min(int64(threads)+1, max(pipelineBytes/max(jobBytes, 1), 1))), last: make(chan struct{})}
	close(p.last)
	return p
}

// Add starts a job, waiting first if all threads are busy. The job may return a step to run in order.
// Add returns the first error so far; after one, jobs are dropped.
func (p *Pipeline) Add(job func() (inOrder func() error, err error)) error {
	if err := p.err(); err != nil {
		return err
	}
	p.running <- struct{}{}
	before, done := p.last, make(chan struct{})
	p.last = done
	go func() {
		inOrder, err := job()
		<-before
		if err == nil && inOrder != nil && p.err() == nil {
			err = inOrder()
		}
		if err != nil {
			p.failure.CompareAndSwap(nil, &err)
		}
		close(done)
		<-p.running
	}()
	return nil
}

// Wait returns when all jobs have finished, with the first error.
func (p *Pipeline) Wait() error {
	<-p.last
	return p.err()
}

func (p *Pipeline) err() error {
	if err := p.failure.Load(); err != nil {
		return *err
	}
	return nil
}
