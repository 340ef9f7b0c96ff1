// Package recovery keeps a player's unsaved edits in files, so that they outlast the player however it ends.
//
// Each draft has one ordinary pattern file in the user's state folder. It is written soon after an edit, and removed
// once the edit is saved or undone. A player locks its own files, so that another neither names nor removes them.
package recovery

import (
	"crypto/rand"
	"errors"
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

// delay lets the rest of a stroke, or of some quick keys, into the same file.
const delay = time.Second

// A Keeper writes the drafts of one player.
type Keeper struct {
	updates  *host.Keeper
	folder   Folder
	files    map[int]*file // by pattern
	isEnding bool          // no later write can make up for one that fails
}

// A file holds one draft.
type file struct {
	stem   string // of its path, whose ending depends on the pattern's size
	path   string // "" while there is none
	unlock func()
}

// Keep starts to keep the drafts of a player in a folder.
func Keep(h *host.Host, folder Folder) *Keeper {
	k := &Keeper{folder: folder, files: map[int]*file{}}
	k.updates = h.Keep(k, delay)
	return k
}

// Close brings the files up to date for the last time, and returns their paths. The player must still be running.
func (k *Keeper) Close() (paths []string, err error) {
	k.updates.Stop()
	k.isEnding = true
	err = k.updates.Update()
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

// Wanted implements [host.Shelf].
func (*Keeper) Wanted(p *player.Player) []player.Draft { return p.Drafts() }

// Put implements [host.Shelf]. If the last write fails, the draft is rescued.
func (k *Keeper) Put(d player.Draft, s state.State) error {
	if k.files[d.Pattern] == nil {
		k.files[d.Pattern] = &file{unlock: func() {}}
	}
	err := k.write(k.files[d.Pattern], s)
	if err != nil && k.isEnding {
		_, where := job.Rescue(".", s)
		return errors.Join(err, where)
	}
	return err
}

// Remove implements [host.Shelf].
func (k *Keeper) Remove(pattern int) {
	k.files[pattern].moveTo("")
	k.files[pattern].unlock()
	delete(k.files, pattern)
}

// SetBehind implements [host.Shelf]. Nobody needs to know, since [Keeper.Close] catches up.
func (*Keeper) SetBehind(bool) {}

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
	const smallEnough = 1 << 20
	path := f.stem + format.Compact(s, smallEnough).Extension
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
