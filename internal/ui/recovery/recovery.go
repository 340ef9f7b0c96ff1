// Package recovery keeps a player's unsaved edits in files, so that they outlast the player however it ends.
//
// Each draft has one ordinary pattern file in the user's state folder. It is written soon after an edit, and removed
// once the edit is saved or undone. A player locks its own files, so that another neither names nor removes them.
package recovery

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/life/life/internal/format"
	"github.com/life/life/internal/job"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/safefile"
	"github.com/life/life/internal/ui/host"
	"github.com/life/life/internal/ui/player"
)

const (
	// delay lets the rest of a stroke, or of some quick keys, into the same file.
	delay = time.Second
	// After writing, a keeper rests for this many times as long, so that a large pattern does not keep it busy.
	restFactor = 10
)

// A Keeper writes the drafts of one player.
type Keeper struct {
	folder Folder
	host   *host.Host
	files  map[int]*file // by pattern

	stop    context.CancelFunc
	stopped chan struct{}
}

// A file holds one draft.
type file struct {
	stem    string // of its path, whose ending depends on the pattern's size
	path    string // "" while there is none
	version int
	unlock  func()
}

// Keep starts to keep the drafts of a player in a folder.
func Keep(h *host.Host, folder Folder) *Keeper {
	ctx, stop := context.WithCancel(context.Background())
	k := &Keeper{folder: folder, host: h, files: map[int]*file{}, stop: stop, stopped: make(chan struct{})}
	go k.follow(ctx)
	return k
}

// follow brings the files up to date after each edit.
func (k *Keeper) follow(ctx context.Context) {
	defer close(k.stopped)
	hasFailed := false
	for rested := time.Now(); ; {
		select {
		case <-k.host.Edited():
		case <-ctx.Done():
			return
		}
		select {
		case <-time.After(max(delay, time.Until(rested))):
		case <-ctx.Done():
			return
		}
		began := time.Now()
		err := k.update(k.write)
		if err != nil && !hasFailed {
			k.host.Announce(player.Notice{Text: fmt.Sprintf("your edits have no recovery file, so save them: %v", err), IsError: true})
		}
		hasFailed, rested = err != nil, time.Now().Add(restFactor*time.Since(began))
	}
}

// Close brings the files up to date for the last time, and returns their paths. The player must still be running.
func (k *Keeper) Close() (paths []string, err error) {
	k.stop()
	<-k.stopped
	err = k.update(func(f *file, s state.State) error {
		if err := k.write(f, s); err != nil {
			_, where := job.Rescue(".", s)
			return errors.Join(err, where)
		}
		return nil
	})
	k.folder.prune(mostFiles - len(k.files))
	for _, f := range k.files {
		if f.path != "" {
			paths = append(paths, f.path)
		}
		f.unlock()
	}
	slices.Sort(paths)
	return paths, err
}

// update has write save each draft that has changed, and removes the files of those that are no more.
func (k *Keeper) update(write func(*file, state.State) error) error {
	var drafts []player.Draft
	err := k.host.Call(func(p *player.Player) error {
		drafts = p.Drafts()
		return nil
	})
	if err != nil {
		return err
	}
	for _, d := range drafts {
		if k.files[d.Pattern] == nil {
			k.files[d.Pattern] = &file{unlock: func() {}}
		}
		f := k.files[d.Pattern]
		if f.version == d.Version {
			continue
		}
		switch failure := k.host.Export(d.State, func(s state.State) error { return write(f, s) }); {
		case failure == nil:
			f.version = d.Version
		case !errors.Is(failure, player.ErrGone):
			err = errors.Join(err, failure)
		}
	}
	for pattern, f := range k.files {
		if !slices.ContainsFunc(drafts, func(d player.Draft) bool { return d.Pattern == pattern }) {
			f.moveTo("")
			f.unlock()
			delete(k.files, pattern)
		}
	}
	return err
}

// write replaces the file of a draft. One with no live cell needs none.
func (k *Keeper) write(f *file, s state.State) error {
	if s.Cells.Bounds().Empty() {
		f.moveTo("")
		return nil
	}
	if f.stem == "" {
		if err := os.MkdirAll(string(k.folder), 0o700); err != nil {
			return err
		}
		name := time.Now().Format(nameLayout) + strings.ToLower(rand.Text()[:4])
		f.stem = filepath.Join(string(k.folder), name)
		if unlock, err := safefile.Lock(f.stem); err == nil { // without a lock it is still the newest file
			f.unlock = unlock
		}
	}
	path := f.stem + endingFor(s)
	if err := format.Save(path, s); err != nil {
		return err
	}
	f.moveTo(path)
	return nil
}

// moveTo notes the draft's path, and removes any other file that it had.
func (f *file) moveTo(path string) {
	if f.path != "" && f.path != path {
		_ = os.Remove(f.path) // if it stays, it goes with the old ones
	}
	f.path = path
}

// endings are those of the formats that keep all of a state, with the one that most programs read first.
func endings() []string { return []string{".rle", ".mc", ".pbm"} }

// endingFor returns the ending of the smallest file for a state, or the first that is small enough.
func endingFor(s state.State) (best string) {
	const smallEnough = 1 << 20
	least := math.Inf(1)
	for _, ending := range endings() {
		f, _ := format.Named(ending)
		if outlook, err := f.Outlook(s); err == nil && (best == "" || outlook.Bytes < least) {
			best, least = ending, outlook.Bytes
		}
		if least <= smallEnough {
			break
		}
	}
	return best
}
