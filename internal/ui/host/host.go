// Package host drives a player in real time, for any number of goroutines.
//
// One goroutine owns the player. Whatever a viewer wants is queued for it, and interrupts the step in progress, so input
// hardly waits for stepping and no edit is lost. What takes long, such as reading a file or writing one, is done by the
// goroutine that asks for it, in a world of its own.
package host

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/life/life/internal/input"
	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/sys/turns"
	"github.com/life/life/internal/ui/player"
	"github.com/life/life/internal/world"
)

// A Host is a player with the goroutine that owns it.
type Host struct {
	player *player.Player // only commands may use it
	edited chan struct{}  // has a signal when the player's drafts may have changed

	commands  chan func()
	interrupt atomic.Pointer[context.CancelFunc] // ends the step in progress
	waiting   atomic.Int32                       // the commands that interrupt, and are not done
	progress  atomic.Pointer[time.Time]          // when the last of them was done, or the first came
	stop      context.CancelFunc
	stopped   chan struct{}
	reading   sync.Mutex // one pattern at a time, since each is lent much of the memory
}

// Start takes over world w, in a player that is paused.
func Start(w *world.World, reading input.Options) *Host {
	ctx, stop := context.WithCancel(context.Background())
	h := &Host{edited: make(chan struct{}, 1), commands: make(chan func(), 1<<12), stop: stop, stopped: make(chan struct{})}
	ctx = turns.Taking(ctx)
	clock := player.Clock{Now: time.Now, WithTimeout: func(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
		ctx, cancel := context.WithTimeout(ctx, limit)
		return turns.Taking(ctx), cancel
	}}
	h.player = player.New(ctx, w, clock, reading, func() { offer(h.edited, struct{}{}) })
	go h.loop(ctx)
	return h
}

// offer sends value, unless the one before it has not been taken yet.
func offer[T any](to chan<- T, value T) {
	select {
	case to <- value:
	default:
	}
}

// Close stops the player and frees its world.
func (h *Host) Close() {
	h.stop()
	<-h.stopped
}

func (h *Host) loop(ctx context.Context) {
	defer close(h.stopped)
	defer h.player.Close()
	for ctx.Err() == nil {
		for range 2 { // those that came during a slow command do not wait for a frame too, but a flood must
			for range len(h.commands) {
				(<-h.commands)()
			}
		}
		tick, interrupt := context.WithCancel(ctx)
		h.interrupt.Store(&interrupt)
		if h.waiting.Load() > 0 { // one came too early to interrupt
			interrupt()
		}
		wake := h.player.Tick(turns.Taking(tick))
		interrupt()
		var alarm <-chan time.Time
		if !wake.IsZero() && time.Until(wake) <= 0 {
			continue
		} else if !wake.IsZero() {
			alarm = time.After(time.Until(wake))
		}
		select {
		case command := <-h.commands:
			command()
		case <-alarm:
		case <-ctx.Done():
		}
	}
}

var errClosed = errors.New("the player has stopped")

// post queues a command that can wait for the end of a step.
func (h *Host) post(command func()) {
	select {
	case h.commands <- command:
	case <-h.stopped:
	}
}

// postNow queues a command that cannot.
func (h *Host) postNow(command func()) {
	if h.waiting.Load() == 0 {
		h.progress.Store(new(time.Now()))
	}
	h.waiting.Add(1)
	h.post(func() {
		command()
		h.progress.Store(new(time.Now()))
		h.waiting.Add(-1)
	})
	if interrupt := h.interrupt.Load(); interrupt != nil {
		(*interrupt)()
	}
}

// Call holds the player still while use has it. All that was asked for earlier has been done by then.
func (h *Host) Call(use func(*player.Player) error) error {
	result := make(chan error, 1)
	h.postNow(func() { result <- use(h.player) })
	select {
	case err := <-result:
		return err
	case <-h.stopped:
		return errClosed
	}
}

// Stalled returns how long commands have been waiting with none done: something takes long, or will never end.
func (h *Host) Stalled() time.Duration {
	if h.waiting.Load() == 0 {
		return 0
	}
	return time.Since(*h.progress.Load())
}

// Announce queues [player.Player.Announce].
func (h *Host) Announce(n player.Notice) { h.post(func() { h.player.Announce(n) }) }

// A Window is a viewer that any goroutine may use.
type Window struct {
	host   *Host
	viewer *player.Viewer // only commands may use it
	frames chan *player.Frame
}

// NewWindow is [player.Player.NewViewer].
func (h *Host) NewWindow(theme *picture.Theme, fitZoom int) *Window {
	w := &Window{host: h, frames: make(chan *player.Frame, 1)}
	h.postNow(func() { w.viewer = h.player.NewViewer(theme, fitZoom, func(f *player.Frame) { offer(w.frames, f) }) })
	return w
}

// Send queues a message and returns at once. Messages take effect in the order in which they are sent.
func (w *Window) Send(m player.Message) { w.host.postNow(func() { w.viewer.Handle(m) }) }

// SendOnArrival queues [player.Viewer.HandleOnArrival].
func (w *Window) SendOnArrival(m player.Message) {
	w.host.postNow(func() { w.viewer.HandleOnArrival(m) })
}

// Next waits until there is something new to show. One goroutine at a time may call it.
func (w *Window) Next(ctx context.Context) (*player.Frame, error) {
	w.host.post(func() { w.viewer.AskForFrame() })
	select {
	case frame := <-w.frames:
		return frame, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-w.host.stopped:
		return nil, errClosed
	}
}

// Close takes the window off its player.
func (w *Window) Close() { w.host.post(func() { w.viewer.Close() }) }
