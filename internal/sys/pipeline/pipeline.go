// Package pipeline finishes the frames of a run on other goroutines, while the next ones are being stepped. Only a few
// are in hand at a time, each in a slot whose memory serves frame after frame.
package pipeline

import (
	"context"
	"sync/atomic"

	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/internal/sys/stopwatch"
)

// A Pipeline has some slots, each with a value of type S. One goroutine adds frames to it.
type Pipeline[S any] struct {
	free    chan *S
	last    chan struct{} // closed when the latest frame is done
	failure atomic.Pointer[error]
	spent   atomic.Pointer[stopwatch.Times] // on the latest frame that is done
}

// maxBytes bounds the memory of all the slots.
const maxBytes = 512 << 20

// New returns a pipeline with two slots of some bytes for each thread, or as many as there is room to spare for.
// It returns nil if there is no room for one.
func New[S any](room *mem.Room, slotBytes int64, threads int) (*Pipeline[S], error) {
	slots := min(2*int64(threads), min(room.Plenty(), maxBytes)/slotBytes)
	if err := room.Take("the queue of frames", slots*slotBytes); err != nil || slots <= 0 {
		return nil, err
	}
	p := &Pipeline[S]{free: make(chan *S, slots), last: make(chan struct{})}
	for range slots {
		p.free <- new(S)
	}
	close(p.last)
	p.spent.Store(new(stopwatch.Times))
	return p, nil
}

// A Frame is the work on one slot.
type Frame[S any] struct {
	// Fill copies what the rest needs, before [Pipeline.Add] returns. Its time counts as drawing. If it fails, only this
	// frame is dropped, and only Add tells of it.
	Fill func(*S) error
	// Encode runs beside that of other frames.
	Encode func(context.Context, *S) error
	// InTurn, if set, runs when all earlier frames are done, unless one has failed.
	InTurn func(context.Context, *S) error
}

// Add starts the work on a frame, waiting first if no slot is free. It returns the first error so far; after one,
// frames are dropped. Each frame gets a context with a stopwatch of its own.
func (p *Pipeline[S]) Add(ctx context.Context, f Frame[S]) error {
	var slot *S
	p.await(ctx, func() { slot = <-p.free })
	err := p.err()
	if err == nil {
		watch := stopwatch.Of(ctx)
		stage := watch.Enter(stopwatch.Drawing)
		err = f.Fill(slot)
		watch.Enter(stage)
	}
	if err != nil {
		p.free <- slot
		return err
	}
	before, done := p.last, make(chan struct{})
	p.last = done
	go func() {
		watch := new(stopwatch.Watch)
		ctx := stopwatch.With(ctx, watch)
		watch.Enter(stopwatch.Encoding)
		err := f.Encode(ctx, slot)
		watch.Await(func() stopwatch.Times {
			<-before
			return stopwatch.Times{}
		})
		if err == nil && f.InTurn != nil && p.err() == nil {
			err = f.InTurn(ctx, slot)
		}
		p.note(err)
		watch.Enter(stopwatch.Other)
		p.spent.Store(&watch.Spent)
		close(done)
		p.free <- slot
	}()
	return nil
}

// Wait returns when all frames are done, with the first error. A nil Pipeline has none.
func (p *Pipeline[S]) Wait(ctx context.Context) error {
	if p == nil {
		return nil
	}
	p.await(ctx, func() { <-p.last })
	return p.err()
}

// await puts the time of wait down to the stages that the frames take.
func (p *Pipeline[S]) await(ctx context.Context, wait func()) {
	stopwatch.Of(ctx).Await(func() stopwatch.Times {
		wait()
		return *p.spent.Load()
	})
}

func (p *Pipeline[S]) note(err error) {
	if err != nil {
		p.failure.CompareAndSwap(nil, &err)
	}
}

func (p *Pipeline[S]) err() error {
	if err := p.failure.Load(); err != nil {
		return *err
	}
	return nil
}
