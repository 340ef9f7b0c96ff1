package player

import (
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/life/life/fault"
	"github.com/life/life/internal/sys/spell"
	"github.com/life/life/rule"
)

// This file moves the player between the moments of its past, and starts the runs that edits lead to. See past.go.

// shortWait is how long a move may hold up the messages behind it. One that takes longer goes on between frames, where
// the user can watch it and stop it.
const shortWait = 50 * time.Millisecond

// here returns the present moment, or if the player is on its way to a generation, the moment at which it will arrive.
// It first ends the edit in progress, which fixes the run's first generation and takes a snapshot of its start.
func (p *Player) here() moment {
	p.endEdit()
	return moment{p.run, p.goal()}
}

// checkpointHere is [Player.here] for a world that is about to lose its state. It takes a snapshot if it would otherwise
// take long to run to this moment again, unless snapshots are slow too.
func (p *Player) checkpointHere() moment {
	m := p.here()
	if !p.snapshotsAreSlow() {
		p.checkpointIfSaving(shortWait / 2)
	}
	return m
}

// edit calls change, which alters the cells or their rule. That is the user's work: it can be undone, and must not be lost.
// A player that is on its way to a generation stops first, so that undo comes back to the cells that were changed.
func (p *Player) edit(change func() error) error {
	if p.isSeeking() {
		p.pause()
	}
	err := p.startRun(change)
	if err == nil {
		p.markEdited()
	}
	return err
}

// startPattern calls replace, which puts in a pattern that has nothing to do with the last one. That can be undone.
func (p *Player) startPattern(replace func() error) error {
	if err := p.startRun(replace); err != nil {
		return err
	}
	p.lastPatternID++
	p.run.previous, p.run.patternID = nil, p.lastPatternID
	p.updateDraft()
	p.pause()
	p.eachViewer((*Viewer).forgetTrails)
	p.eachViewer((*Viewer).deselect)
	return nil
}

// startRun calls change, which alters the world, and starts a new run from the result. If change lacks memory, it is called
// again when some of the past has been given up. If that does not help, the player sets out for where it was, if it still can.
func (p *Player) startRun(change func() error) error {
	before := p.checkpointHere()
	if err := p.withRoom(change); err != nil {
		if errors.Is(err, fault.ErrMemory) && p.nearest(before) != nil {
			err = errors.Join(err, p.restoreNearest(before))
		}
		return err
	}
	p.run = &run{previous: before.run, patternID: before.run.patternID}
	p.pushUndo(before)
	p.forgetLayers(pastLayerBytes)
	p.dropTrails()
	return nil
}

// dropTrails keeps an erased cell from lingering as a trail, which fades only while the world runs.
func (p *Player) dropTrails() {
	if !p.running {
		p.eachViewer((*Viewer).forgetTrails)
	}
}

// goToGeneration is [Player.goTo] for a generation. One from before the present run's start is in an earlier run.
func (p *Player) goToGeneration(generation *big.Int) error {
	r := p.here().run
	for r.first.Cmp(generation) > 0 {
		if r.previous == nil {
			return fmt.Errorf("this pattern starts at generation %s", spell.Count(r.first))
		}
		r = r.previous
	}
	return p.goTo(moment{r, generation})
}

// goTo is [Player.setOutFor] in a way that can be undone.
func (p *Player) goTo(to moment) error {
	from := p.here()
	if !p.isAhead(to) && p.nearest(to) == nil { // before anything is forgotten that could be redone
		return lostError(to)
	}
	if !from.is(to) {
		p.pushUndo(from)
	}
	return p.setOutFor(to)
}

// isAhead reports whether the world comes to a moment by running on.
func (p *Player) isAhead(m moment) bool {
	return m.run == p.run && m.generation.Cmp(p.world.Generation) >= 0
}

func lostError(m moment) error {
	return fmt.Errorf("there was no memory to keep the way back to generation %s", spell.Count(m.generation))
}

// setOutFor pauses, and starts on the way to a moment: from the present state, or from a snapshot if that is nearer.
// It may wait for shortWait to arrive. [Player.Tick] runs the generations that are still owed after that.
func (p *Player) setOutFor(to moment) error {
	wasSeeking, snapshot, present := p.isSeeking(), p.nearest(to), p.world.Generation
	if p.isAhead(to) && (snapshot == nil || snapshot.Generation.Cmp(present) <= 0) {
		p.seek(to.generation)
	} else {
		p.checkpointHere()
		if err := p.restoreNearest(to); err != nil {
			return err
		}
	}
	// If the last move has not arrived, or the board is so large that snapshots are slow, this one would not arrive in time.
	// To wait for it would then hold up each repeat of a key for nothing.
	isSlowToReach := p.snapshotsAreSlow() && p.owed.Cmp(big.NewInt(1)) > 0
	if !wasSeeking && !isSlowToReach {
		p.catchUp(shortWait)
	}
	return nil
}

// restoreNearest pauses, puts the world at the snapshot that is nearest to a moment, and owes the rest of the way.
func (p *Player) restoreNearest(to moment) error {
	if p.nearest(to) == nil {
		return lostError(to)
	}
	p.pause()
	p.run, p.sinceSnapshot = to.run, 0 // first, since withRoom never gives up the start of the present run
	err := p.withRoom(func() error {
		snapshot := p.nearest(to) // an earlier try may have given up the nearest one
		switch {
		case snapshot == nil:
			return lostError(to)
		case snapshot.Rule == p.world.Rule:
			return p.world.Restore(snapshot.Snapshot)
		}
		p.freeWorld()
		return p.replaceWorld(snapshot.State(), rule.Rule{}) // under the snapshot's own rule
	})
	p.eachViewer((*Viewer).forgetTrails)
	if err != nil { // the world is empty, and gets a run of its own; undo and reset can try for the moment again
		p.pushUndo(to)
		p.run = &run{resetsTo: to.run, patternID: to.run.patternID}
		return err
	}
	p.seek(to.generation)
	return nil
}

// retrace is undo or redo. It goes to the last moment of the list from, and puts the present on the list onto.
// If from is empty, it says that there is nothing to verb.
func (p *Player) retrace(from, onto *[]moment, verb string) error {
	present := p.checkpointHere()
	for len(*from) > 0 && (*from)[len(*from)-1].is(present) { // as after play and pause, with no step between
		*from = (*from)[:len(*from)-1]
	}
	if len(*from) == 0 {
		p.Announce(Notice{Text: "there is nothing to " + verb})
		return nil
	}
	to, grid := (*from)[len(*from)-1], p.world.Rule.Grid()
	*from, *onto = (*from)[:len(*from)-1], append(*onto, present)
	err := p.setOutFor(to)
	p.dropUnreachable()
	if err == nil {
		p.updateDraft()
	}
	isElsewhere := to.run.patternID != present.run.patternID || grid != p.world.Rule.Grid()
	for _, v := range p.viewers {
		v.retraceSelection(present, to)
		if isElsewhere {
			v.deselect()
		}
		if showsNoCell := !v.pixels(v.bounds()).Overlaps(v.rectangle()); isElsewhere || showsNoCell {
			v.bringIntoView()
		}
	}
	return err
}
