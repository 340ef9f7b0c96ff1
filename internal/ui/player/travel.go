package player

import (
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/internal/world"
	"github.com/life/life/rule"
)

// briefly is how long a move may hold up the commands behind it. One that takes longer is watched, and can be stopped.
const briefly = 50 * time.Millisecond

// now returns the present moment, or the one that is being sought, and sees to it that it can be found again.
func (p *Player) now() moment {
	p.seal()
	if p.seeking() {
		return moment{p.run, new(big.Int).Add(p.world.Generation, p.owed)}
	}
	return moment{p.run, p.world.Generation}
}

// leave is now, for when the world is about to lose its state.
func (p *Player) leave() moment {
	m := p.now()
	if !p.isLarge() { // else the input would wait for it
		p.checkpointAfter(briefly / 2)
	}
	return m
}

// change edits the present cells. If they were on their way to some generation they stop, so Undo comes back to them.
func (p *Player) change(edit func() error) error {
	if p.seeking() {
		p.pause()
	}
	err := p.startRun(edit)
	if err == nil {
		p.noteEdit()
	}
	return err
}

// startRun makes an edit that can be undone. The edit is repeated if it lacked memory, and if it still does, whatever it
// has done is taken back.
func (p *Player) startRun(edit func() error) error {
	before := p.leave()
	if err := p.withRoom(edit); err != nil {
		if errors.Is(err, mem.ErrLimit) && p.nearest(before) != nil {
			err = errors.Join(err, p.restore(before))
		}
		return err
	}
	p.run = &run{previous: before.run, origin: before.run.origin}
	p.remember(before)
	p.dropTrails()
	return nil
}

// dropTrails keeps an erased cell from lingering as a trail, which fades only while the world runs.
func (p *Player) dropTrails() {
	if !p.running {
		p.eachViewer((*Viewer).forget)
	}
}

// begin is startRun for a pattern that has nothing to do with the last.
func (p *Player) begin(replace func() error) error {
	if err := p.startRun(replace); err != nil {
		return err
	}
	p.origins++
	p.run.previous, p.run.origin = nil, p.origins
	p.noteRun()
	p.pause()
	p.eachViewer(func(v *Viewer) {
		v.forget()
		v.deselect()
	})
	return nil
}

// goTo moves to a moment in a way that can be undone.
func (p *Player) goTo(to moment) error {
	if from := p.now(); !from.is(to) {
		p.remember(from)
	}
	return p.travel(to)
}

// travel pauses, and sets out for a moment.
func (p *Player) travel(to moment) error {
	wasSeeking, k := p.seeking(), p.nearest(to)
	present := p.world.Generation
	if to.run == p.run && to.generation.Cmp(present) >= 0 && (k == nil || k.Generation.Cmp(present) <= 0) {
		p.pause()
		p.owed.Sub(to.generation, present)
	} else {
		p.leave()
		if err := p.restore(to); err != nil {
			return err
		}
	}
	isFar := p.isLarge() && p.owed.Cmp(big.NewInt(1)) > 0
	if !wasSeeking && !isFar { // else this key, or each that repeats it, would wait in vain
		p.catchUp(briefly)
	}
	return nil
}

// restore puts the world at the snapshot that is nearest to a moment, and owes the rest of the way.
func (p *Player) restore(to moment) error {
	errLost := fmt.Errorf("there was no memory to keep the way back to generation %s", spell.Count(to.generation))
	if p.nearest(to) == nil {
		return errLost
	}
	p.pause()
	p.run, p.unsaved = to.run, 0 // whose start is then safe from withRoom
	err := p.withRoom(func() error {
		k := p.nearest(to)
		switch {
		case k == nil:
			return errLost
		case k.Rule == p.world.Rule:
			return p.world.Restore(k.Snapshot)
		}
		p.vacate()
		return p.become(state.State{Meta: k.Meta, Cells: k.Cells()}, rule.Rule{})
	})
	p.eachViewer((*Viewer).forget)
	if err != nil { // what is left is in no run, but Undo and Reset may do better later
		p.remember(to)
		p.run = &run{cleared: to.run, origin: to.run.origin}
		return err
	}
	p.owed.Sub(to.generation, p.world.Generation)
	return nil
}

// become replaces the world by one with some cells, under their own rule or another.
func (p *Player) become(s state.State, r rule.Rule) error {
	w, err := p.world.Sibling(s, r)
	if err == nil {
		p.world.Close()
		p.world = w
	}
	return err
}

// vacate gives up the memory of the world's cells, and of its board.
func (p *Player) vacate() {
	nothing := state.State{Meta: state.Meta{Generation: new(big.Int)}, Cells: field.Nothing{}}
	_ = p.world.Restore(blank(nothing.Meta)) // that takes no memory, and makes room for the next world
	_ = p.become(nothing, rule.Rule{})       // an empty one will do otherwise
}

// blank returns a snapshot of no cells, which takes no memory.
func blank(meta state.Meta) *world.Snapshot { return &world.Snapshot{Meta: meta, Snapshot: noCells{}} }

type noCells struct{}

func (noCells) Cells() field.Field { return field.Nothing{} }
func (noCells) Close()             {}

// retrace goes to the latest moment of one list, and puts the present on the other.
func (p *Player) retrace(from, onto *[]moment, verb string) error {
	present := p.leave()
	for len(*from) > 0 && (*from)[len(*from)-1].is(present) { // as after Play and Pause, with no step between
		*from = (*from)[:len(*from)-1]
	}
	if len(*from) == 0 {
		p.announce(Notice{Text: "there is nothing to " + verb})
		return nil
	}
	to, grid := (*from)[len(*from)-1], p.world.Rule.Grid()
	*from, *onto = (*from)[:len(*from)-1], append(*onto, present)
	err := p.travel(to)
	p.tidy()
	if err == nil {
		p.noteRun()
	}
	for _, v := range p.viewers {
		v.deselect()
		if to.run.origin != present.run.origin || grid != p.world.Rule.Grid() {
			v.bringIntoView()
		} else if box := p.world.Cells().Bounds(); !box.Empty() && !v.pixels(box).Overlaps(v.rectangle()) {
			v.bringIntoView()
		}
	}
	return err
}

// seek goes to a generation. One before the present run's start is in an earlier run.
func (p *Player) seek(generation *big.Int) error {
	r := p.now().run
	for r.first.Cmp(generation) > 0 {
		if r.previous == nil {
			return fmt.Errorf("this pattern starts at generation %s", spell.Count(r.first))
		}
		r = r.previous
	}
	return p.goTo(moment{r, generation})
}
