package player

import (
	"context"
	"math/big"
	"time"

	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/sys/progress"
	"github.com/life/life/internal/sys/spell"
)

// A speed is the log2 of the generations a second.
const (
	firstSpeed = 5
	tickSpeed  = 6  // above it the steps grow longer, and no more frequent
	exactSpeed = 16 // above it a few generations more or less go unseen
	maxSpeed   = 256
)

// A pace says how a player's world moves on.
type pace struct {
	running   bool
	speed     int
	owed      *big.Int  // generations still to run: before the next step, or if it is paused, to reach the one asked for
	way       *big.Int  // what was owed when it set out for that one
	onArrival []func()  // what to do there
	early     int64     // generations that were run before they were due
	nextStep  time.Time // when it is due

	rate           float64 // generations a second, as measured
	markTime       time.Time
	markGeneration *big.Int
}

func (p *pace) pause() {
	p.running, p.onArrival = false, nil
	p.rate, p.owed, p.early = 0, new(big.Int), 0
}

// isSeeking reports whether it is on its way to some generation.
func (p *pace) isSeeking() bool { return !p.running && p.owed.Sign() > 0 }

// seek pauses, and owes the generations up to goal.
func (p *Player) seek(goal *big.Int) {
	p.pause()
	p.way = new(big.Int).Sub(goal, p.world.Generation)
	p.owed.Set(p.way)
}

// goal returns the generation that it is on its way to, or else the present one.
func (p *Player) goal() *big.Int {
	if p.isSeeking() {
		return new(big.Int).Add(p.world.Generation, p.owed)
	}
	return p.world.Generation
}

// progress returns how much of the way to the goal lies behind, from 0 to 1.
func (p *Player) progress() float64 {
	if !p.isSeeking() {
		return 1
	}
	return progress.Share(new(big.Int).Sub(p.way, p.owed), p.way, p.world.Status().Pricing == engine.PerNovelty)
}

// oweNextStep owes the next step, if its time has come.
func (p *pace) oweNextStep(now time.Time) {
	if !p.running || p.owed.Sign() > 0 || now.Before(p.nextStep) {
		return
	}
	p.owed = field.Pow2(max(p.speed-tickSpeed, 0))
	if p.speed > exactSpeed { // and HashLife is fastest at a power of two
		p.early = 0
	}
	paid := field.AtMost(p.owed, p.early)
	p.owed, p.early = field.Plus(p.owed, -paid), p.early-paid
	p.nextStep = p.nextStep.Add(time.Second >> min(p.speed, tickSpeed))
	if p.nextStep.Before(now) { // it does not catch up
		p.nextStep = now
	}
}

func (p *Player) play() {
	p.running, p.nextStep = true, p.clock.Now()
	p.mark()
}

func (p *Player) mark() { p.markTime, p.markGeneration = p.clock.Now(), p.world.Generation }

// runOwed runs some of the generations that are owed.
func (p *Player) runOwed(ctx context.Context) {
	wasSeeking := p.isSeeking()
	if n := p.advance(ctx, p.owed); n != nil {
		p.owed.Sub(p.owed, n)
		if n.Cmp(big.NewInt(1)) > 0 { // what was shown before a jump is no trail of what comes after
			p.dropTrails()
		}
	}
	if wasSeeking && !p.isSeeking() {
		p.arrive()
	}
}

// arrive shows at once that the player no longer seeks, and does what has waited for that.
func (p *Player) arrive() {
	p.eachViewer((*Viewer).hurry)
	due := p.onArrival
	p.onArrival = nil
	for _, do := range due {
		do()
	}
}

// catchUp seeks for some time at most, and lets nothing interrupt it.
func (p *Player) catchUp(patience time.Duration) {
	ctx, cancel := p.clock.WithTimeout(p.ctx, patience)
	defer cancel()
	for p.isSeeking() && ctx.Err() == nil {
		p.runOwed(ctx)
	}
}

// unfreeze runs a generation or two more, if a frame of the present one would show the commonest oscillators just as
// an earlier generation's frame did.
func (p *Player) unfreeze(ctx context.Context, shown *big.Int) {
	for range 3 {
		stride := new(big.Int).Sub(p.world.Generation, shown)
		divides := func(period int64) bool { return new(big.Int).Mod(stride, big.NewInt(period)).Sign() == 0 }
		frozen := stride.Sign() > 0 && (divides(2) || divides(3) && p.speed > exactSpeed)
		if !frozen || p.advance(ctx, big.NewInt(1)) == nil {
			return
		}
		p.early++
	}
}

// advance runs for a fraction of a second, and returns how many generations that was: nil if it failed, or was interrupted.
func (p *Player) advance(ctx context.Context, limit *big.Int) (n *big.Int) {
	if ctx.Err() != nil {
		return nil
	} else if !p.isDrawnOn() {
		p.endEdit()
	}
	start := p.clock.Now()
	err := p.withRoom(func() (err error) {
		n, err = p.world.Advance(ctx, limit)
		return err
	})
	p.sinceSnapshot += p.clock.Now().Sub(start)
	if err != nil {
		if ctx.Err() == nil {
			p.pause()
			p.Announce(Notice{err.Error(), true})
		}
		return nil
	}
	if ctx.Err() == nil { // else input is waiting
		p.checkpointIfSaving(checkpointGap)
	}
	if elapsed := p.clock.Now().Sub(p.markTime); p.running && elapsed > time.Second/2 {
		p.rate = spell.Approximately(new(big.Int).Sub(p.world.Generation, p.markGeneration)) / elapsed.Seconds()
		p.mark()
	}
	p.redrawAll()
	return n
}
