package host

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/life/life/internal/state"
	"github.com/life/life/internal/ui/player"
)

// A Shelf is a place for drafts that outlasts their player. It holds one for each pattern.
type Shelf interface {
	// Wanted lists the drafts that it should hold now.
	Wanted(*player.Player) []player.Draft
	// Put replaces the pattern's draft by d, whose state is s.
	Put(d player.Draft, s state.State) error
	// Remove drops the draft of a pattern.
	Remove(pattern int)
	// SetBehind says whether there are edits that it has not been given yet.
	SetBehind(bool)
}

// A Keeper keeps a shelf up to date with a player.
type Keeper struct {
	host     *Host
	shelf    Shelf
	versions map[int]int // on the shelf, by pattern

	stop    context.CancelFunc
	stopped chan struct{}
}

// Keep starts to keep a shelf up to date. After an edit it waits for delay, which lets the next ones into the same draft.
// A host can have one keeper.
func (h *Host) Keep(shelf Shelf, delay time.Duration) *Keeper {
	ctx, stop := context.WithCancel(context.Background())
	k := &Keeper{host: h, shelf: shelf, versions: map[int]int{}, stop: stop, stopped: make(chan struct{})}
	go k.follow(ctx, delay)
	return k
}

// Stop ends the updates. The last edits may not be on the shelf yet.
func (k *Keeper) Stop() {
	k.stop()
	<-k.stopped
}

func (k *Keeper) follow(ctx context.Context, delay time.Duration) {
	// It owes a rest of some times as long as it wrote, so that a large pattern does not keep it busy. It need not take
	// a short one, so that one slow write does not hold up the next.
	const restFactor, shortRest = 10, 3 * time.Second
	defer close(k.stopped)
	hasFailed := false
	for rested := time.Now(); ; {
		select {
		case <-k.host.edited:
		case <-ctx.Done():
			return
		}
		k.shelf.SetBehind(true)
		select {
		case <-time.After(max(delay, time.Until(rested)-shortRest)):
		case <-ctx.Done():
			return
		}
		began := time.Now()
		err := k.Update()
		if err != nil && !hasFailed {
			k.host.Announce(player.Notice{Text: fmt.Sprintf("your edits have no recovery file, so save them: %v", err), IsError: true})
		}
		hasFailed = err != nil
		rested = time.Now().Add(max(time.Until(rested), 0) + restFactor*time.Since(began))
		k.shelf.SetBehind(hasFailed || len(k.host.edited) > 0)
	}
}

// Update puts each draft that has changed on the shelf, and removes those that are no more. Others may call it only
// after [Keeper.Stop].
func (k *Keeper) Update() error {
	var drafts []player.Draft
	err := k.host.Call(func(p *player.Player) error {
		drafts = k.shelf.Wanted(p)
		return nil
	})
	if err != nil {
		return err
	}
	for _, d := range drafts {
		if version, isKept := k.versions[d.Pattern]; isKept && version == d.Version {
			continue
		}
		switch failure := k.host.Export(d.State, func(s state.State) error { return k.shelf.Put(d, s) }); {
		case failure == nil:
			k.versions[d.Pattern] = d.Version
		case !errors.Is(failure, player.ErrGone):
			err = errors.Join(err, failure)
		}
	}
	for pattern := range k.versions {
		if !slices.ContainsFunc(drafts, func(d player.Draft) bool { return d.Pattern == pattern }) {
			k.shelf.Remove(pattern)
			delete(k.versions, pattern)
		}
	}
	return err
}
