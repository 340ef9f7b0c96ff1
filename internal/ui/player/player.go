// Package player runs a world for people who watch it and edit it. The terminal and the browser are thin skins on it.
//
// A player is a machine with no goroutine, no clock and no transport of its own. Its host gives it [Message]s from its
// viewers, and calls [Player.Tick] to let time pass. So a test drives it without waiting. Package host is the host for a
// program with goroutines.
//
// Frames are pulled: one is drawn only when a viewer has asked and something has changed. So a slow viewer drops frames,
// and a paused player sleeps. What takes long, such as reading a file or writing one, is left to the host, in a world
// of its own.
//
// past.go explains how nothing is lost.
package player

import (
	"context"
	"time"

	"github.com/life/life/internal/input"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

// A Clock is a host's time.
type Clock struct {
	Now         func() time.Time
	WithTimeout func(context.Context, time.Duration) (context.Context, context.CancelFunc)
}

// A Player is a world that runs at a chosen speed, and remembers its past. It is not safe for concurrent use.
type Player struct {
	ctx       context.Context // gives up long edits when the host ends
	clock     Clock
	reading   input.Options // for the patterns and the rules that the user brings
	world     *world.World
	viewers   []*Viewer
	ruleFiles map[string]rule.Rule // that have come with patterns, by name in lower case
	pending   []Notice             // that wait for a viewer
	pace
	past
	drafts
}

// New takes over world w, and holds it paused. It calls onEdit whenever [Player.Drafts] may have changed.
func New(ctx context.Context, w *world.World, clock Clock, reading input.Options, onEdit func()) *Player {
	p := &Player{ctx: ctx, clock: clock, reading: reading, ruleFiles: map[string]rule.Rule{}}
	p.setWorld(w)
	p.speed, p.run = firstSpeed, new(run)
	p.drafts = drafts{latest: map[int]*run{}, onEdit: onEdit, saved: savedState{p.run, 0, w.Generation}}
	p.pause()
	return p
}

// Close frees the player's world and its past.
func (p *Player) Close() {
	p.forgetAll()
	p.forgetLayers(0)
	p.world.Close()
}

// Tick draws the frames that are due, and then runs the generations that are due, for a fraction of a second at most.
// The host ends ctx as soon as it has a message. Tick returns when it should be called again, which may be at once.
// The zero time says that there is nothing to do until the next message.
func (p *Player) Tick(ctx context.Context) (wake time.Time) {
	wake = p.serveViewers(ctx)
	now := p.clock.Now()
	p.oweNextStep(now)
	switch held := p.holdUntil(now); {
	case !held.IsZero():
		return earlier(wake, held)
	case p.owed.Sign() > 0:
		p.runOwed(ctx)
		return now
	case p.running:
		return earlier(wake, p.nextStep)
	}
	return wake
}

// State returns the present state, which is good until the next call. If the player is on its way to some generation,
// it gets two seconds to arrive.
func (p *Player) State() (state.State, error) {
	p.catchUp(2 * time.Second)
	return p.Present()
}

// Present is [Player.State] without the wait.
func (p *Player) Present() (state.State, error) { return p.world.State(), p.world.Cells().Err() }

// Announce tells all viewers something, or if there are none, the next one.
func (p *Player) Announce(n Notice) {
	if len(p.viewers) == 0 {
		p.pending = append(p.pending, n)
	}
	p.eachViewer(func(v *Viewer) { v.note(n) })
}

func (p *Player) eachViewer(do func(*Viewer)) {
	for _, v := range p.viewers {
		do(v)
	}
}

// redrawAll has every viewer get a new frame.
func (p *Player) redrawAll() { p.eachViewer(func(v *Viewer) { v.isStale = true }) }
