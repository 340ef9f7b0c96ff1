package player

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math/big"
	"math/rand/v2"
	"strings"

	"github.com/life/life/fault"
	"github.com/life/life/internal/automaton"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/input"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/rule"
)

// A Message is something that the user of a viewer wants.
type Message struct {
	Do    string      // a key of changes or of adjustments
	At    image.Point // a pixel, a distance or a size; X alone may be a state
	By    int         // a number of doublings, which may be negative
	Text  string
	Grain image.Point // of a screen
}

// changes are the messages whose effect every viewer sees.
var changes = map[string]func(v *Viewer, m Message) error{
	"toggle": func(v *Viewer, _ Message) error { return v.player.toggle() },
	"step":   func(v *Viewer, _ Message) error { return v.player.step(1) },
	"back":   func(v *Viewer, _ Message) error { return v.player.step(-1) },
	"goto":   func(v *Viewer, m Message) error { return v.player.goToTyped(m.Text) },
	"faster": func(v *Viewer, m Message) error { return v.player.speedUp(m.By) },
	"undo":   func(v *Viewer, _ Message) error { return v.player.retrace(&v.player.undo, &v.player.redo, "undo") },
	"redo":   func(v *Viewer, _ Message) error { return v.player.retrace(&v.player.redo, &v.player.undo, "redo") },
	"reset":  func(v *Viewer, _ Message) error { return v.player.reset() },
	"clear":  func(v *Viewer, _ Message) error { return v.player.clear() },
	"soup":   func(v *Viewer, _ Message) error { return v.player.soup() },
	"rule":   func(v *Viewer, m Message) error { return v.player.setTypedRule(m.Text) },
	"grid":   func(v *Viewer, m Message) error { return v.player.setTypedGrid(m.Text) },

	"draw":    func(v *Viewer, m Message) error { return v.startLine(m.At, v.usableInk()) },
	"erase":   func(v *Viewer, m Message) error { return v.startLine(m.At, 0) },
	"select":  func(v *Viewer, m Message) error { return v.startSelection(m.At) },
	"drag":    func(v *Viewer, m Message) error { return v.drag(m.At) },
	"release": func(v *Viewer, m Message) error { return v.endStroke(m.At) },
	"place":   func(v *Viewer, m Message) error { return v.placeFloat(m.At) },
	"delete":  func(v *Viewer, _ Message) error { return v.deleteSelection() },
	"scatter": func(v *Viewer, _ Message) error { return v.scatter() },
	"turn":    func(v *Viewer, _ Message) error { return v.orient(quad.Turn90) },
	"flipX":   func(v *Viewer, _ Message) error { return v.orient(quad.FlipX) },
	"flipY":   func(v *Viewer, _ Message) error { return v.orient(quad.FlipY) },
}

// adjustments are the messages that concern only their own viewer.
var adjustments = map[string]func(v *Viewer, m Message){
	"screen":    func(v *Viewer, m Message) { v.setScreen(m.At, m.Grain) },
	"look":      func(v *Viewer, m Message) { v.lookAt(m.Text) },
	"theme":     func(v *Viewer, m Message) { v.setTheme(m.Text) },
	"ink":       func(v *Viewer, m Message) { v.ink = max(uint8(m.At.X), 1) },
	"pan":       func(v *Viewer, m Message) { v.follows = false; v.pan(m.At) },
	"zoom":      func(v *Viewer, m Message) { v.zoomAtPointer(m.By, m.At) },
	"magnify":   func(v *Viewer, m Message) { v.magnify(m.By) },
	"fit":       func(v *Viewer, _ Message) { v.fit() },
	"follow":    func(v *Viewer, _ Message) { v.follows, v.keepsZoom = !v.follows, false },
	"selectAll": func(v *Viewer, _ Message) { v.deselect(); v.selection.box = v.bounds() },
	"letGo":     func(v *Viewer, _ Message) { v.dropStroke(); v.dropFloat() },
	"unpin":     func(v *Viewer, _ Message) { v.unpin() },
	"dismiss":   func(v *Viewer, _ Message) { v.dropFloat(); v.deselect() },
}

// IsKnown reports whether a viewer understands m.
func (m Message) IsKnown() bool { return changes[m.Do] != nil || adjustments[m.Do] != nil }

// Handle does what m asks for, which must be known. If that fails, the viewer's next frame says why.
func (v *Viewer) Handle(m Message) {
	if change := changes[m.Do]; change != nil {
		if err := change(v, m); err != nil {
			v.note(Notice{err.Error(), true})
		}
		v.player.redrawAll()
	} else {
		adjustments[m.Do](v, m)
	}
	v.hurry()
}

// HandleOnArrival is [Viewer.Handle], once the player is at the generation that it seeks. If it is stopped on the way,
// the message is dropped.
func (v *Viewer) HandleOnArrival(m Message) {
	if p := v.player; p.isSeeking() {
		p.onArrival = append(p.onArrival, func() { v.Handle(m) })
	} else {
		v.Handle(m)
	}
}

const soupDensity = 0.37

// toggle plays, or pauses, or stops on the way to a generation.
func (p *Player) toggle() error {
	if p.running || p.isSeeking() {
		p.pause()
	} else {
		p.pushUndo(p.here())
		p.play()
	}
	return nil
}

// step pauses, and goes some generations on, or back.
func (p *Player) step(generations int64) error {
	if p.running {
		p.pause()
	}
	return p.goToGeneration(field.Plus(p.here().generation, generations))
}

// goToTyped goes to the generation that the user has typed.
func (p *Player) goToTyped(text string) error {
	generation, err := spell.ParseCount(text)
	if err != nil {
		return fmt.Errorf("generation %.40q: %w", text, err)
	}
	return p.goToGeneration(generation)
}

// speedUp doubles the speed some number of times, which may be negative.
func (p *Player) speedUp(doublings int) error {
	p.speed, p.nextStep = min(max(p.speed+doublings, 0), maxSpeed), p.clock.Now()
	if p.running {
		p.owed.SetInt64(0)
	}
	return nil
}

// reset goes back to the pattern as it was last edited or opened. To clear is no edit.
func (p *Player) reset() error {
	p.endEdit()
	defer p.eachViewer((*Viewer).bringIntoView)
	from, to := p.run, p.resetRun()
	err := p.goTo(moment{to, to.first})
	if err == nil && to.patternID != from.patternID {
		p.updateDraft()
	}
	return err
}

// setTypedRule is [Player.setRule] for the rule that the user has typed.
func (p *Player) setTypedRule(text string) error {
	r, err := p.findRule(text)
	if err != nil {
		return err
	}
	return p.setRule(r)
}

// findRule returns the rule that the user has typed, which may be one that came with a pattern.
func (p *Player) findRule(text string) (rule.Rule, error) {
	name, _, _ := strings.Cut(text, ":")
	if known, ok := p.ruleFiles[strings.ToLower(strings.TrimSpace(name))]; ok {
		return input.OnGridOf(text, automaton.Of(known))
	}
	return p.reading.FindRule(text)
}

// setTypedGrid moves the cells to the middle of another grid, which is spelled as after a rule's colon.
func (p *Player) setTypedGrid(text string) error {
	named, err := rule.Parse("Life:" + text)
	if err != nil {
		return err
	}
	return p.setRule(p.world.Rule.On(named.Grid()))
}

// setRule goes on with the same cells under rule r. The grid stays unless r names one.
func (p *Player) setRule(r rule.Rule) error {
	old := p.world.Rule
	r = r.On(cmp.Or(r.Grid(), old.Grid()))
	if r == old {
		return nil
	}
	err := p.edit(func() error { return p.replaceWorld(p.world.State(), r) })
	if lacking, ok := errors.AsType[*fault.State](err); ok {
		err = p.setRuleOfFewerStates(r, lacking)
	}
	if err == nil && r.Grid() != old.Grid() {
		p.eachViewer((*Viewer).deselect)
		p.eachViewer((*Viewer).fit)
	}
	return err
}

// setRuleOfFewerStates clears the cells whose states rule r lacks, and goes on under it.
func (p *Player) setRuleOfFewerStates(r rule.Rule, lacking *fault.State) error {
	rest, err := p.world.KeptUnder(r)
	if err != nil {
		return fmt.Errorf("%s; %w", lacking.Error(), err)
	}
	cleared := new(big.Int).Sub(p.world.Cells().Population(), rest.Tree().Population())
	if err := p.edit(func() error { return p.replaceWorld(rest.State(), r) }); err != nil {
		return err
	}
	p.Announce(Notice{Text: "the cells in states that this rule lacks (" + spell.Count(cleared) + ") are cleared; undo brings them back"})
	return nil
}

// clear starts again with no live cell.
func (p *Player) clear() error {
	cleared, nothing := p.resetRun(), emptySnapshot(p.world.Rule)
	if err := p.startPattern(func() error { return p.world.Restore(nothing) }); err != nil {
		return err
	}
	p.run.first, p.run.resetsTo, p.run.start = nothing.Generation, cleared, &kept{Snapshot: nothing, run: p.run}
	for _, v := range p.viewers {
		if v.zoom < 0 { // nothing could be drawn
			v.fit()
		}
	}
	return nil
}

// soup starts again with random cells, which fill the board, or else a square.
func (p *Player) soup() error {
	const side, largestBoard = 256, 1 << 16
	width, height := p.world.Rule.Grid().Size()
	if min(width, height) == 0 || max(width, height) > largestBoard {
		width, height = min(cmp.Or(width, side), side), min(cmp.Or(height, side), side)
	}
	defer p.eachViewer((*Viewer).fit)
	soup := state.Soup(soupDensity, rand.Uint64(), width, height)
	soup.Rule = p.world.Rule
	err := p.startPattern(func() error { return p.world.Reset(soup) })
	if err == nil {
		p.run.isSoup = true
		p.markEdited()
	}
	return err
}
