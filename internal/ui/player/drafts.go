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
	latest   map[int]*run // for each pattern, by its ID: the run of its last edit that has not been undone
	versions int          // that there have been
	onEdit   func()
	saved    savedState
}

// A savedState is the state that was last saved, or else that the player started with.
type savedState struct {
	run        *run
	version    int
	generation *big.Int
}

// markEdited follows each change to the cells of the present run, or to its rule.
func (p *Player) markEdited() {
	p.versions++
	p.run.version, p.run.isUnsaved = p.versions, true
	p.updateDraft()
}

// updateDraft makes the present run its pattern's draft. Soups that were left unedited are given up: they cost one key.
func (p *Player) updateDraft() {
	maps.DeleteFunc(p.latest, func(_ int, r *run) bool { return r.isSoup })
	p.latest[p.run.patternID] = p.run
	p.onEdit()
}

// Drafts lists the drafts, oldest pattern first.
func (p *Player) Drafts() (list []Draft) {
	for _, origin := range slices.Sorted(maps.Keys(p.latest)) {
		if r := p.latest[origin]; r.isUnsaved {
			list = append(list, Draft{origin, r.version})
		}
	}
	return list
}

// Origin returns the last edit of the present pattern, saved or not, or if there is none, the pattern as it was opened,
// with version 0. It reports false if the player still has only the pattern that it started with.
func (p *Player) Origin() (Draft, bool) {
	r, ok := p.latest[p.run.patternID]
	if !ok {
		return Draft{}, false
	}
	return Draft{r.patternID, r.version}, true
}

// ErrGone says that a draft has had to make room in the memory, or has been given up since it was listed.
var ErrGone = errors.New("the player no longer has that pattern")

// State returns the draft, or a later version of it, from its player p. It is good until the next call of p.
func (d Draft) State(p *Player) (state.State, error) {
	switch r := p.latest[d.Pattern]; {
	case r != nil && r.start != nil:
		return r.start.State(), nil
	case r == p.run:
		return p.Present()
	}
	return state.State{}, ErrGone
}

// MarkSaved says that all of the present state is in a file.
func (p *Player) MarkSaved() {
	p.saved, p.run.isUnsaved = savedState{p.run, p.run.version, p.world.Generation}, false
	p.updateDraft()
}

// IsChanged reports whether the state is another than the one that was last saved, or that the player started with.
func (p *Player) IsChanged() bool {
	return p.run != p.saved.run || p.run.version != p.saved.version || p.isSeeking() || p.world.Generation.Cmp(p.saved.generation) != 0
}
