package pipeline

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/internal/sys/stopwatch"
	. "github.com/life/life/internal/testkit"
)

func newPipeline(t *testing.T, slotBytes int64) *Pipeline[int] {
	room := mem.NewBudget(1 << 20).NewRoom()
	t.Cleanup(room.Close)
	return Must(New[int](room, slotBytes, 2))(t)
}

func TestFramesTakeTheirTurnsUntilOneFails(t *testing.T) {
	p, failure := newPipeline(t, 1), errors.New("the disk is full")
	var done []int
	for i := range 20 {
		_ = p.Add(t.Context(), Frame[int]{ // Wait tells too
			Fill: func(slot *int) error { *slot = i; return nil },
			Encode: func(_ context.Context, slot *int) error {
				for range 10 * (3 - *slot%4) { // so that later frames are ready first
					runtime.Gosched()
				}
				return map[int]error{9: failure}[*slot]
			},
			InTurn: func(_ context.Context, slot *int) error { done = append(done, *slot); return nil },
		})
	}
	if err := p.Wait(t.Context()); !errors.Is(err, failure) || !slices.Equal(done, []int{0, 1, 2, 3, 4, 5, 6, 7, 8}) {
		t.Errorf("%v, after %v", err, done)
	}
}

func TestThereIsNoPipelineWithoutRoom(t *testing.T) {
	if p := newPipeline(t, 1<<30); p != nil || p.Wait(t.Context()) != nil {
		t.Error("there is one")
	}
}

// The clock of the test moves only while all its goroutines wait.
func TestAWaitIsDividedAsTheFramesDivideTheirTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, watch := newPipeline(t, 1), new(stopwatch.Watch)
		ctx := stopwatch.With(t.Context(), watch)
		watch.Enter(stopwatch.Stepping)
		NoError(t, p.Add(ctx, Frame[int]{
			Fill: func(*int) error { return nil },
			Encode: func(ctx context.Context, _ *int) error {
				time.Sleep(6 * time.Second)
				stopwatch.Of(ctx).Enter(stopwatch.Writing)
				time.Sleep(2 * time.Second)
				return nil
			},
		}))
		time.Sleep(4 * time.Second)
		NoError(t, p.Wait(ctx))
		if got := watch.Spent.String(); got != "4.000 s stepping, 3.000 s encoding, 1.000 s writing" {
			t.Error(got)
		}
	})
}
