package turns

import (
	"context"
	"sync"
	"syscall/js"
	"time"
)

// turnLength is half a frame of a screen.
const turnLength = 8 * time.Millisecond

// Taking returns a context like ctx, whose Err and Done wait for the browser when a turn is over. A context that is
// derived from it does not, until it is given to Taking too. It then goes on with the same turn.
func Taking(ctx context.Context) context.Context {
	current, ok := ctx.Value(turnKey{}).(*turn)
	if !ok {
		current = &turn{began: time.Now()}
		ctx = context.WithValue(ctx, turnKey{}, current)
	}
	return taker{ctx, current}
}

type turnKey struct{}

type turn struct{ began time.Time }

type taker struct {
	context.Context
	*turn
}

func (t taker) Err() error {
	t.giveWayIfOver()
	return t.Context.Err()
}

func (t taker) Done() <-chan struct{} {
	t.giveWayIfOver()
	return t.Context.Done()
}

func (t *turn) giveWayIfOver() {
	if time.Since(t.began) > turnLength {
		<-eventLoop().wait()
		t.began = time.Now()
	}
}

// A queue is the goroutines that wait for the browser's event loop to come round. Each sends it a message, which goes
// behind those that have come meanwhile. A timer would do the same, but takes 4 ms, and far more in a hidden page.
type queue struct {
	port    js.Value
	waiting []chan struct{}
}

var eventLoop = sync.OnceValue(func() *queue {
	channel := js.Global().Get("MessageChannel").New()
	q := &queue{port: channel.Get("port1")}
	channel.Get("port2").Set("onmessage", js.FuncOf(func(js.Value, []js.Value) any {
		close(q.waiting[0])
		q.waiting = q.waiting[1:]
		return nil
	}))
	return q
})

func (q *queue) wait() <-chan struct{} {
	woken := make(chan struct{})
	q.waiting = append(q.waiting, woken)
	q.port.Call("postMessage", nil)
	return woken
}
