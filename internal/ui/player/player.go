// Package player runs a world for people who watch it and edit it. The terminal and the browser are thin skins on it.
//
// One goroutine owns the world. Whatever a viewer wants is queued for it, and interrupts the step in progress, so input
// hardly waits for stepping and no edit is lost. Frames go the other way and are pulled: one is drawn only when a viewer
// has asked and something has changed. So a slow viewer drops frames, and a paused player sleeps. What takes long, such
// as reading a file or writing one, is done by the goroutine that asks for it, in a world of its own.
//
// past.go explains how nothing is lost.
package player

import (
	"context"
	"errors"
	"math/big"
	"sync"
	"sync/atomic"
	"time"

	"github.com/life/life/internal/format"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/world"
)

// Settings say how to read what the user brings.
type Settings struct {
	format.ReadOptions
	ParseCount func(text string) (*big.Int, error)
}

// A Player is a world that runs at a chosen speed, and remembers its past.
type Player struct {
	Settings

	commands  chan func()
	interrupt atomic.Pointer[context.CancelFunc] // ends the step in progress
	waiting   atomic.Int32                       // the commands that interrupt, and are not done
	progress  atomic.Pointer[time.Time]          // when the last of them was done, or the first came
	ctx       context.Context                    // ends with the player
	stop      context.CancelFunc
	stopped   chan struct{}
	reading   sync.Mutex // one pattern at a time, since each is lent much of the memory

	// The rest belongs to the player's goroutine.
	world   *world.World
	viewers []*Viewer
	pending []Notice // that wait for a viewer
	pace
	past
	drafts
}

// New takes over a world, and holds it paused.
func New(w *world.World, s Settings) *Player {
	p := &Player{Settings: s, commands: make(chan func(), 1<<12), stopped: make(chan struct{}), world: w}
	p.ctx, p.stop = context.WithCancel(context.Background())
	p.speed, p.run = firstSpeed, new(run)
	p.drafts = drafts{latest: map[int]*run{}, edited: make(chan struct{}, 1), saved: savedState{p.run, 0, w.Generation}}
	p.pause()
	go p.loop()
	return p
}

// Close stops the player and frees its world.
func (p *Player) Close() {
	p.stop()
	<-p.stopped
}

var errClosed = errors.New("the player has stopped")

// post queues a command that can wait for the end of a step.
func (p *Player) post(command func()) {
	select {
	case p.commands <- command:
	case <-p.stopped:
	}
}

// do queues a command that cannot.
func (p *Player) do(command func()) {
	if p.waiting.Load() == 0 {
		p.progress.Store(new(time.Now()))
	}
	p.waiting.Add(1)
	p.post(func() {
		command()
		p.progress.Store(new(time.Now()))
		p.waiting.Add(-1)
	})
	if cancel := p.interrupt.Load(); cancel != nil {
		(*cancel)()
	}
}

// Stalled returns how long commands have been waiting with none done: something takes long, or will never end.
func (p *Player) Stalled() time.Duration {
	if p.waiting.Load() == 0 {
		return 0
	}
	return time.Since(*p.progress.Load())
}

// call is do for a command whose end is awaited.
func (p *Player) call(command func() error) error {
	result := make(chan error, 1)
	p.do(func() { result <- command() })
	select {
	case err := <-result:
		return err
	case <-p.stopped:
		return errClosed
	}
}

// Read holds the world still while read looks at it. All that was asked for earlier has been done by then, except for a
// long way to some generation.
func (p *Player) Read(read func(state.State) error) error {
	return p.call(func() error {
		p.catchUp(2 * time.Second)
		return read(p.world.State())
	})
}

func (p *Player) loop() {
	defer close(p.stopped)
	defer func() {
		p.forgetAll()
		p.world.Close()
	}()
	for p.ctx.Err() == nil {
		for range 2 { // those that came during a slow command do not wait for a frame too, but a flood must
			for range len(p.commands) {
				(<-p.commands)()
			}
		}
		wake := p.serveViewers()
		p.beat(time.Now())
		switch held := p.holdUntil(time.Now()); {
		case !held.IsZero():
			wake = earlier(wake, held)
		case p.owed.Sign() > 0:
			p.interruptibly(p.payOwed)
			continue
		case p.running:
			wake = earlier(wake, p.tick)
		}

		var alarm <-chan time.Time
		if !wake.IsZero() {
			alarm = time.After(time.Until(wake))
		}
		select {
		case command := <-p.commands:
			command()
		case <-alarm:
		case <-p.ctx.Done():
		}
	}
}

// interruptibly does some work that the next command ends.
func (p *Player) interruptibly(work func(context.Context)) {
	ctx, cancel := context.WithCancel(p.ctx)
	defer cancel()
	p.interrupt.Store(&cancel)
	if len(p.commands) == 0 { // else one came too early to interrupt
		work(ctx)
	}
}

func (p *Player) changed() {
	for _, v := range p.viewers {
		v.stale = true
	}
}

// Announce tells all viewers something, or if there are none, the next one.
func (p *Player) Announce(n Notice) {
	p.post(func() {
		if len(p.viewers) == 0 {
			p.pending = append(p.pending, n)
		}
		p.announce(n)
	})
}

func (p *Player) announce(n Notice) {
	for _, v := range p.viewers {
		v.note(n)
	}
}
