// Package player runs a world for people who watch it and draw on it. The terminal and the browser are thin skins on it.
//
// One goroutine owns the world. Whatever a viewer wants is queued for it, and interrupts the step in progress, so input
// never waits for stepping and no edit is lost. Frames go the other way and are pulled: one is drawn only when a viewer
// has asked and something has changed. So a slow viewer drops frames, and a paused player sleeps.
package player

import (
	"context"
	"errors"
	"math/big"
	"sync/atomic"
	"time"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/spell"
	"github.com/life/life/internal/world"
)

// A speed is the log2 of the generations a second.
const (
	firstSpeed = 5
	tickSpeed  = 6 // above it the steps grow longer, and no more frequent
	maxSpeed   = 256
)

// A Player is a world that runs at a chosen speed.
type Player struct {
	commands  chan func()
	interrupt atomic.Pointer[context.CancelFunc] // ends the step in progress
	stop      context.CancelFunc
	stopped   chan struct{}

	// The rest belongs to the player's goroutine.
	world   *world.World
	start   *world.World // what Reset goes back to; nil if it was empty, or if there was no room for it
	blank   bool         // the world came empty, so the start is whatever is drawn before the first step
	viewers []*Viewer
	running bool
	speed   int
	owed    *big.Int // generations still to run before the next tick
	tick    time.Time
	history int // counts the times that the world was replaced

	rate           float64 // generations a second, as measured
	markTime       time.Time
	markGeneration *big.Int
}

// New takes over a world, and holds it paused.
func New(w *world.World) *Player {
	ctx, stop := context.WithCancel(context.Background())
	p := &Player{commands: make(chan func(), 1<<12), stop: stop, stopped: make(chan struct{}), speed: firstSpeed}
	p.begin(w)
	go p.loop(ctx)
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
	p.post(command)
	if cancel := p.interrupt.Load(); cancel != nil {
		(*cancel)()
	}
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

// Read holds the world still while read looks at it. All that was asked for earlier has been done by then.
func (p *Player) Read(read func(format.State) error) error {
	return p.call(func() error { return read(p.world.State()) })
}

// Load takes over another world in place of the present one.
func (p *Player) Load(w *world.World) error {
	return p.call(func() error {
		p.begin(w)
		return nil
	})
}

func (p *Player) loop(ctx context.Context) {
	defer close(p.stopped)
	defer p.release()
	for ctx.Err() == nil {
		for range len(p.commands) {
			(<-p.commands)()
		}
		wake := p.serveViewers()
		if now := time.Now(); p.running && p.owed.Sign() == 0 && !now.Before(p.tick) {
			p.owed = field.Pow2(max(p.speed-tickSpeed, 0))
			if p.tick = p.tick.Add(time.Second >> min(p.speed, tickSpeed)); p.tick.Before(now) { // it does not catch up
				p.tick = now
			}
		}
		if p.owed.Sign() > 0 {
			p.advance(ctx)
			continue
		}

		if p.running && (wake.IsZero() || p.tick.Before(wake)) {
			wake = p.tick
		}
		var alarm <-chan time.Time
		if !wake.IsZero() {
			alarm = time.After(time.Until(wake))
		}
		select {
		case command := <-p.commands:
			command()
		case <-alarm:
		case <-ctx.Done():
		}
	}
}

// advance runs some of the generations that are owed.
func (p *Player) advance(ctx context.Context) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if p.interrupt.Store(&cancel); len(p.commands) > 0 { // it came too early to interrupt
		return
	}
	if p.blank {
		p.keepStart()
	}
	n, err := p.world.Advance(ctx, p.owed)
	if err != nil {
		if ctx.Err() == nil {
			p.pause()
			p.announce(err)
		}
		return
	}
	p.owed.Sub(p.owed, n)
	if elapsed := time.Since(p.markTime); p.running && elapsed > time.Second/2 {
		p.rate = spell.Approximately(new(big.Int).Sub(p.world.Generation, p.markGeneration)) / elapsed.Seconds()
		p.mark()
	}
	p.changed()
}

func (p *Player) mark() { p.markTime, p.markGeneration = time.Now(), p.world.Generation }

func (p *Player) pause() { p.running, p.rate, p.owed = false, 0, new(big.Int) }

func (p *Player) changed() {
	for _, v := range p.viewers {
		v.stale = true
	}
}

func (p *Player) announce(err error) {
	for _, v := range p.viewers {
		v.note(Notice{err.Error(), true})
	}
}
