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
	"github.com/life/life/internal/sys/crew"
	"github.com/life/life/internal/sys/mem"
)

// Means are what one process may use. What is 0 is left to the machine.
type Means struct {
	Threads int
	Memory  int64
}

// A cook needs the least for ordinary soups, and the most for any.
const leastMemory, mostMemory = 16 << 20, 128 << 20

// Cooks returns the number of threads that have enough memory, and the share of each.
func (m Means) Cooks() (threads int, share int64, err error) {
	memory := cmp.Or(m.Memory, mem.Default())
	if m.Threads < 0 || m.Memory < 0 {
		return 0, 0, errors.New("threads and memory cannot be negative")
	} else if memory < leastMemory {
		return 0, 0, &fault.Memory{What: "a census", Need: leastMemory, Limit: memory}
	}
	threads = int(min(int64(cmp.Or(m.Threads, runtime.GOMAXPROCS(0))), memory/leastMemory))
	return threads, min(memory/int64(threads), mostMemory), nil
}

// batchTime is how long a batch should take: long beside a trade, and short beside a person's patience.
const batchTime = 100 * time.Millisecond

// work has cooks trade batches until they get no more, the context ends or one fails.
func work(ctx context.Context, s Search, m Means, trade func(report) batch) error {
	threads, share, err := m.Cooks()
	if err != nil {
		return err
	}
	machine, err := kernel.Choose()
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	compiled := compile(machine, s.Rule)
	crew.Run(threads, func(int) {
		c := newCook(s, compiled, share)
		for b := trade(report{Want: 1}); b != (batch{}); {
			start := time.Now()
			t, err := c.tally(ctx, b, start.Add(2*batchTime))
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
