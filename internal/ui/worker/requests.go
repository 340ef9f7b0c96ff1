//go:build js

package main

import (
	"context"
	"net/url"
	"syscall/js"

	"github.com/life/life/internal/sys/turns"
	"github.com/life/life/internal/ui/protocol"
)

// requests are those of the page. Each is answered by a goroutine of its own, which takes turns with the player.
type requests struct {
	template protocol.Request
	cancels  map[int]context.CancelFunc // by ID. It needs no lock, since no goroutine is ever interrupted here
}

func newRequests(template protocol.Request) *requests {
	return &requests{template, map[int]context.CancelFunc{}}
}

// take starts to answer a request, or cancels one.
func (rs *requests) take(message js.Value) {
	id := message.Get("id").Int()
	if message.Get("kind").String() == "cancel" {
		if cancel := rs.cancels[id]; cancel != nil {
			cancel()
		}
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	ctx, rs.cancels[id] = turns.Taking(ctx), cancel
	r, a := rs.template, &answer{ctx: ctx, id: id}
	r.Query, _ = url.ParseQuery(message.Get("query").String()) // the browser has encoded it
	r.Body, r.Answer = blobReader(message.Get("body")), a
	go func() {
		defer delete(rs.cancels, id)
		defer cancel()
		failure := ""
		if err := protocol.Routes()[message.Get("route").String()](ctx, r); err != nil {
			failure = err.Error()
		}
		post("end", map[string]any{"id": id, "name": a.name, "failure": failure}, nil)
	}()
}

// An answer goes to the page in pieces, so that a large one takes none of the worker's memory.
type answer struct {
	ctx  context.Context
	id   int
	name string
}

// Name implements [protocol.Answer].
func (a *answer) Name(file string) { a.name = file }

func (a *answer) Write(data []byte) (int, error) {
	if err := a.ctx.Err(); err != nil {
		return 0, err
	}
	post("piece", map[string]any{"id": a.id}, data)
	return len(data), nil
}
