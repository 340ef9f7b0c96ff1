//go:build js

// Worker is the player of the page that needs no server. It is built for WebAssembly, and runs in a browser's worker.
//
// It stands where `life play --web` does, with the same host and the same protocol. Only the transport differs:
// web/standalone/worker-link.js, at the other end, lists what goes to and fro.
package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime/debug"
	"syscall/js"

	"github.com/life/life/internal/input"
	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/ui/host"
	"github.com/life/life/internal/ui/player"
	"github.com/life/life/internal/ui/protocol"
	"github.com/life/life/internal/ui/setup"
	"github.com/life/life/internal/world"
)

func main() {
	inbox := make(chan js.Value, 1<<16) // the browser cannot wait for room in it
	js.Global().Call("receive", js.FuncOf(func(_ js.Value, arguments []js.Value) any {
		inbox <- arguments[0]
		return nil
	}))

	first := <-inbox
	playing, address := start(first)
	playing.Keep(shelf{}, 0) // at once, since a page can be closed at any time, and has no time to save then
	theme, _ := picture.ThemeNamed("lagoon")
	library, _ := protocol.NewLibrary(nil) // the built-in patterns
	session := protocol.NewSession(playing, theme)
	go func() { _ = session.SendFrames(context.Background(), newFrameWriter) }() // none of it can fail
	requests := newRequests(protocol.Request{Host: playing, Library: library, Session: session})

	switch resumesAt := first.Get("resumesAt").String(); {
	case resumesAt != "": // where the page was before a reload, which brings its own view
		session.Send(player.Message{Do: "goto", Text: resumesAt})
	case address.To != nil:
		session.Send(player.Message{Do: "goto", Text: address.To.String()})
		session.SendOnArrival(player.Message{Do: "fit"})
	}
	if address.Play {
		session.SendOnArrival(player.Message{Do: "toggle"})
	}

	for message := range inbox {
		if message.Type() != js.TypeString {
			requests.take(message)
			continue
		}
		m, err := protocol.ParseMessage([]byte(message.String()))
		if err != nil || !session.Take(m) {
			playing.Announce(player.Notice{Text: "the page has sent what is no command: " + message.String(), IsError: true})
		}
	}
}

// start makes the player that the page's first message describes. If that is in error, the player starts empty, and says why.
func start(message js.Value) (playing *host.Host, address *setup.Address) {
	mostMemory := int64(message.Get("mostMemory").Float())
	usualMemory := min(int64(message.Get("usualMemory").Float()), mostMemory)
	address, err := setup.ParseAddress(message.Get("fragment").String())
	var w *world.World
	if err == nil {
		address.Memory = min(cmp.Or(address.Memory, usualMemory), mostMemory)
		const ownBytes = 64 << 20                           // for the runtime and the frames
		debug.SetMemoryLimit(address.Memory/2*3 + ownBytes) // a page never gives memory back, so garbage must not gather
		if file := message.Get("file"); file.Truthy() {
			address.Stdin = blobReader(file)
		}
		w, err = address.World()
	}
	if err != nil {
		empty, _ := world.New(state.Soup(0, 0, 1, 1), world.Options{Memory: usualMemory}) // that takes hardly any
		playing = host.Start(empty, input.Options{Memory: usualMemory})
		playing.Announce(player.Notice{Text: fmt.Sprintf("The address cannot be opened: %v", err), IsError: true})
		return playing, new(setup.Address)
	}

	warnings := w.Warnings
	playing = host.Start(w, input.Options{Memory: address.Memory})
	for _, warning := range warnings {
		playing.Announce(player.Notice{Text: warning})
	}
	return playing, address
}

// A frameWriter sends the page a frame when it is closed.
type frameWriter struct{ bytes.Buffer }

func newFrameWriter() (io.WriteCloser, error) { return new(frameWriter), nil }

func (w *frameWriter) Close() error {
	post("frame", map[string]any{}, w.Bytes())
	return nil
}
