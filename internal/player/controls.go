package player

import (
	"errors"
	"math/big"
	"math/rand/v2"
	"time"

	"github.com/life/life/internal/format"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

// control queues a change that every viewer must see. If it fails, this viewer is told.
func (v *Viewer) control(change func(p *Player) error) {
	v.player.do(func() {
		if err := change(v.player); err != nil {
			v.note(Notice{err.Error(), true})
		}
		v.player.changed()
	})
}

// Toggle plays or pauses.
func (v *Viewer) Toggle() {
	v.control(func(p *Player) error {
		if p.running {
			p.pause()
			return nil
		}
		p.running, p.tick = true, time.Now()
		p.mark()
		return nil
	})
}

// Step pauses, and advances one generation.
func (v *Viewer) Step() {
	v.control(func(p *Player) error {
		if p.running {
			p.pause()
		}
		p.owed.Add(p.owed, big.NewInt(1))
		return nil
	})
}

// Faster doubles the speed some number of times, which may be negative.
func (v *Viewer) Faster(doublings int) {
	v.control(func(p *Player) error {
		if p.speed, p.tick = min(max(p.speed+doublings, 0), maxSpeed), time.Now(); p.running {
			p.owed.SetInt64(0)
		}
		return nil
	})
}

// Reset goes back to the pattern as it was loaded, under the present rule.
func (v *Viewer) Reset() {
	v.control(func(p *Player) error {
		if p.blank {
			return nil
		} else if p.start == nil {
			return errors.New("there was no memory to keep a copy of the start")
		}
		w, err := p.start.Clone(p.rule())
		if err == nil {
			p.replace(w)
		}
		return err
	})
}

// SetRule goes on with the same cells under another rule. The grid stays unless the rule names one.
func (v *Viewer) SetRule(text string) {
	v.control(func(p *Player) error {
		r, err := rule.Parse(text)
		if err != nil {
			return err
		}
		w, err := p.world.Clone(r)
		if err == nil {
			p.world.Close()
			p.world = w
		}
		return err
	})
}

// Clear starts again with no live cell.
func (v *Viewer) Clear() { v.control(func(p *Player) error { return p.sow(0, 1) }) }

// Soup starts again with random cells.
func (v *Viewer) Soup() { v.control(func(p *Player) error { return p.sow(0.37, 256) }) }

// sow begins a soup that fills the board, or else is a square of some side.
func (p *Player) sow(density float64, side int64) error {
	width, height := p.world.Rule.Grid().Size()
	if density == 0 || width == 0 || height == 0 || width > 1<<16 || height > 1<<16 {
		within := func(size int64) int64 {
			if size == 0 {
				return side
			}
			return min(size, side)
		}
		width, height = within(width), within(height)
	}
	w, err := p.world.Sibling(format.OfSoup(density, rand.Uint64(), width, height), p.rule())
	if err == nil {
		p.begin(w)
	}
	return err
}

// rule returns the present rule with its grid named, even if that is the plane.
func (p *Player) rule() rule.Rule {
	r := p.world.Rule
	if r.Grid().String() == "" {
		return r.On(rule.Plane())
	}
	return r
}

// begin makes a world the present one and the start.
func (p *Player) begin(w *world.World) {
	p.release()
	p.replace(w)
	if p.blank = w.Cells().Bounds().Empty(); !p.blank {
		p.keepStart()
	}
	for _, v := range p.viewers {
		v.fit()
	}
}

func (p *Player) keepStart() {
	p.start, _ = p.world.Clone(rule.Rule{}) // Reset explains if there is none
	p.blank = false
}

func (p *Player) replace(w *world.World) {
	if p.world != nil {
		p.world.Close()
	}
	p.world = w
	p.history++
	p.pause()
	for _, v := range p.viewers {
		v.forget()
	}
}

func (p *Player) release() {
	for _, w := range []*world.World{p.world, p.start} {
		if w != nil {
			w.Close()
		}
	}
	p.world, p.start = nil, nil
}
