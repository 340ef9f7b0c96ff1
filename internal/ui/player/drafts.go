package player

import (
	"errors"
	"maps"
	"math/big"
	"slices"

	"github.com/life/life/internal/state"
)

// A Draft is a pattern as the user last edited it, which is not saved. Running it adds nothing that could be lost.
//
// Each pattern that the player has had may have one, so that to open another, or to clear, loses no drawing.
type Draft struct {
	Pattern int // which of them it is
	Version int // changes with each edit
}

// drafts are the edits that a player must not lose.
type drafts struct {
	latest   map[int]*run // for each pattern, by its origin: the run of its last edit that has not been undone
	versions int          // that there have been
	edited   chan struct{}
	saved    savedState
}

// A savedState is the state that was last saved, or else that the player started with.
type savedState struct {
	run        *run
	version    int
	generation *big.Int
}

// noteEdit follows each change to the cells of the present run, or to its rule.
func (p *Player) noteEdit() {
	p.versions++
	p.run.version, p.run.isUnsaved = p.versions, true
	p.noteRun()
}

// noteRun makes the present run its pattern's draft. Soups that were left unedited are given up: they cost one key.
func (p *Player) noteRun() {
	maps.DeleteFunc(p.latest, func(_ int, r *run) bool { return r.isSoup })
	p.latest[p.run.origin] = p.run
	select {
	case p.edited <- struct{}{}:
	default: // the last signal has not been taken yet
	}
}

// Edited returns a channel that has a signal when the drafts may have changed.
func (p *Player) Edited() <-chan struct{} { return p.edited }

// Drafts lists the drafts, oldest pattern first.
func (p *Player) Drafts() (list []Draft, err error) {
	err = p.call(func() error {
		for _, origin := range slices.Sorted(maps.Keys(p.latest)) {
			if r := p.latest[origin]; r.isUnsaved {
				list = append(list, Draft{origin, r.version})
			}
		}
		return nil
	})
	return list, err
}

// ErrGone says that a draft has had to make room in the memory, or has been given up since it was listed.
var ErrGone = errors.New("the player no longer has that pattern")

// ExportDraft is [Player.Export] for a draft, or for a later version of it.
func (p *Player) ExportDraft(d Draft, write func(state.State) error) error {
	return p.export(func() (state.State, error) {
		switch r := p.latest[d.Pattern]; {
		case r != nil && r.start != nil:
			return state.State{Meta: r.start.Meta, Cells: r.start.Cells()}, nil
		case r == p.run:
			return p.world.State(), nil
		}
		return state.State{}, ErrGone
	}, write)
}

// Save is [Player.Read] for writing a file. If write reports that it has kept all of the state, the edits count as saved.
func (p *Player) Save(write func(state.State) (whole bool)) error {
	return p.Read(func(s state.State) error {
		if write(s) {
			p.saved, p.run.isUnsaved = savedState{p.run, p.run.version, s.Generation}, false
			p.noteRun()
		}
		return nil
	})
}

// Changed reports whether the state is another than the one that was last saved, or that the player started with.
func (p *Player) Changed() (changed bool) {
	_ = p.Read(func(s state.State) error { // a player that has stopped has nothing to save
		changed = p.run != p.saved.run || p.run.version != p.saved.version || s.Generation.Cmp(p.saved.generation) != 0
		return nil
	})
	return changed
}
