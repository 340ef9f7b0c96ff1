package census

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/life/life/fault"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/kernel/asm"
	"github.com/life/life/internal/sys/crew"
	"github.com/life/life/internal/sys/mem"
)

// Resources are what one process may use. What is 0 is left to the machine.
type Resources struct {
	Threads int
	Memory  int64
}

// A worker needs minMemory for an ordinary soup, and never more than maxMemory.
const minMemory, maxMemory = 16 << 20, 128 << 20

// Workers returns the number of threads that have enough memory, and the share of each.
func (r Resources) Workers() (threads int, share int64, err error) {
	memory := cmp.Or(r.Memory, mem.Default())
	if r.Threads < 0 || r.Memory < 0 {
		return 0, 0, errors.New("threads and memory cannot be negative")
	} else if memory < minMemory {
		return 0, 0, &fault.Memory{What: "a census", Need: minMemory, Limit: memory}
	}
	threads = int(min(int64(cmp.Or(r.Threads, runtime.GOMAXPROCS(0))), memory/minMemory))
	return threads, min(memory/int64(threads), maxMemory), nil
}

// layout returns the layout of an arena for machine m, or nil if the search's rule reaches too far to have one.
func (s Search) layout(m asm.Machine) *kernel.Strips {
	if k := kernel.For(m, s.plainRule()); !k.Wide() {
		return k.Strips(rows)
	}
	return nil
}

// batchTime is how long a batch should take: long beside a trade, and short beside a person's patience.
const batchTime = 100 * time.Millisecond

// runWorkers runs batches of soups on each thread, until trade returns an empty one, the context ends or one fails.
func runWorkers(ctx context.Context, s Search, resources Resources, trade func(report) batch) error {
	threads, share, err := resources.Workers()
	if err != nil {
		return err
	}
	machine, err := kernel.Choose()
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	layout := s.layout(machine)
	crew.Run(threads, func(int) {
		w := newWorker(s, layout, share)
		for b := trade(report{Want: 1}); b != (batch{}); {
			start := time.Now()
			t, err := w.tally(ctx, b, start.Add(2*batchTime))
			if err != nil {
				stop(fmt.Errorf("%s: %w", s.SoupName(b.First+t.Soups), err))
			}
			r := report{Batch: b, Tally: t}
			if ctx.Err() == nil {
				r.Want = 1 + t.Soups*int64(batchTime)/int64(max(time.Since(start), batchTime/8))
			}
			b = trade(r)
		}
	})
	return context.Cause(ctx)
}
