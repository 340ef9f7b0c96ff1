package player

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"time"

	"github.com/life/life/fault"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/rule"
)

const soupDensity = 0.37

// control queues a change that every viewer must see. If it fails, this viewer is told.
func (v *Viewer) control(change func(p *Player) error) {
	v.player.do(func() {
		if err := change(v.player); err != nil {
			v.note(Notice{err.Error(), true})
		}
		v.player.changed()
		v.answer()
	})
}

// Toggle plays, or pauses, or stops on the way to a generation.
func (v *Viewer) Toggle() {
	v.control(func(p *Player) error {
		if p.running || p.seeking() {
			p.pause()
			return nil
		}
		p.remember(p.now())
		p.play()
		return nil
	})
}

// Step pauses, and goes some generations on, or back.
func (v *Viewer) Step(generations int64) {
	v.control(func(p *Player) error {
		if p.running {
			p.pause()
		}
		return p.seek(field.Plus(p.now().generation, generations))
	})
}

// GoTo goes to the generation that the user has typed.
func (v *Viewer) GoTo(text string) {
	v.control(func(p *Player) error {
		generation, err := p.ParseCount(text)
		if err != nil {
			return fmt.Errorf("generation %.40q: %w", text, err)
		}
		return p.seek(generation)
	})
}

// Faster doubles the speed some number of times, which may be negative.
func (v *Viewer) Faster(doublings int) {
	v.control(func(p *Player) error {
		p.speed, p.tick = min(max(p.speed+doublings, 0), maxSpeed), time.Now()
		if p.running {
			p.owed.SetInt64(0)
		}
		return nil
	})
}

// Undo takes back the last edit, step or stretch of running.
func (v *Viewer) Undo() {
	v.control(func(p *Player) error { return p.retrace(&p.undo, &p.redo, "undo") })
}

// Redo takes back an Undo.
func (v *Viewer) Redo() {
	v.control(func(p *Player) error { return p.retrace(&p.redo, &p.undo, "redo") })
}

// Reset goes back to the pattern as it was last edited or opened. Clear is no edit.
func (v *Viewer) Reset() {
	v.control(func(p *Player) error {
		p.seal()
		defer p.eachViewer((*Viewer).bringIntoView)
		return p.goTo(moment{p.resetRun(), p.resetRun().first})
	})
}

// SetRule goes on with the same cells under another rule. The grid stays unless the rule names one.
func (v *Viewer) SetRule(text string) {
	v.control(func(p *Player) error {
		r, err := format.FindRule(text, p.Loader())
		if err != nil {
			return err
		}
		return p.setRule(r)
	})
}

// SetGrid moves the cells to the middle of another grid, which is spelled as after a rule's colon.
func (v *Viewer) SetGrid(text string) {
	v.control(func(p *Player) error {
		named, err := rule.Parse("Life:" + text)
		if err != nil {
			return err
		}
		return p.setRule(p.world.Rule.On(named.Grid()))
	})
}

func (p *Player) setRule(r rule.Rule) error {
	old := p.world.Rule
	if r.Grid() == (rule.Grid{}) {
		r = r.On(old.Grid())
	}
	if r == old {
		return nil
	}
	err := p.change(func() error { return p.become(p.world.State(), r) })
	if lacking, ok := errors.AsType[*fault.State](err); ok {
		err = p.setRuleOfFewerStates(r, lacking)
	}
	if err != nil {
		return err
	}
	if r.Grid() != old.Grid() {
		p.eachViewer((*Viewer).deselect)
		p.eachViewer((*Viewer).fit)
	}
	return nil
}

// setRuleOfFewerStates clears the cells whose states a rule lacks, and goes on under it.
func (p *Player) setRuleOfFewerStates(r rule.Rule, lacking error) error {
	rest, err := p.world.KeptUnder(r)
	if err != nil {
		return fmt.Errorf("%w; %w", lacking, err)
	}
	cleared := new(big.Int).Sub(p.world.Cells().Population(), rest.State().Cells.Population())
	if err := p.change(func() error { return p.become(rest.State(), r) }); err != nil {
		return err
	}
	p.announce(Notice{Text: "the cells in states that this rule lacks (" + spell.Count(cleared) + ") are cleared; undo brings them back"})
	return nil
}

// Clear starts again with no live cell.
func (v *Viewer) Clear() {
	v.control(func(p *Player) error {
		cleared, nothing := p.resetRun(), blank(state.Meta{Rule: p.world.Rule, Generation: new(big.Int)})
		if err := p.begin(func() error { return p.world.Restore(nothing) }); err != nil {
			return err
		}
		p.run.first, p.run.cleared, p.run.start = nothing.Generation, cleared, &kept{Snapshot: nothing, run: p.run}
		for _, each := range p.viewers {
			if each.zoom < 0 { // nothing could be drawn
				each.fit()
			}
		}
		return nil
	})
}

// Soup starts again with random cells, which fill the board, or else a square.
func (v *Viewer) Soup() {
	const side, largestBoard = 256, 1 << 16
	within := func(size int64) int64 {
		if size == 0 {
			return side
		}
		return min(size, side)
	}
	v.control(func(p *Player) error {
		width, height := p.world.Rule.Grid().Size()
		if min(width, height) == 0 || max(width, height) > largestBoard {
			width, height = within(width), within(height)
		}
		soup := field.Soup{Rect: field.Centred(width, height), Density: soupDensity, Seed: rand.Uint64()}
		defer p.eachViewer((*Viewer).fit)
		err := p.begin(func() error { return p.world.Sow(soup) })
		if err == nil {
			p.run.isSoup = true
			p.noteEdit()
		}
		return err
	})
}
