package safefile

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// ErrBusy is the error for a file that another process has locked.
var ErrBusy = errors.New("another process is using it")

// Lock keeps other processes from locking a name, until unlock is called or this one ends. The file need not exist.
//
// A file is replaced each time that it is written, so the lock is on a hidden one beside it.
func Lock(name string) (unlock func(), err error) {
	target, _ := followLinks(name)
	path := filepath.Join(filepath.Dir(target), "."+filepath.Base(target)+".lock")
	for {
		lock := flock.New(path, flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666)) // NFS locks only what is writable
		locked, err := lock.TryLock()
		if err != nil {
			return nil, withoutPath(err)
		} else if !locked {
			return nil, ErrBusy
		}
		if !wasRemoved(lock) {
			return func() { release(lock) }, nil
		}
		_ = lock.Unlock() // and try the file that has its name now
	}
}

// wasRemoved reports whether the last holder of a lock removed its file after we had opened it.
func wasRemoved(lock *flock.Flock) bool {
	held, heldErr := lock.Stat()
	named, namedErr := os.Stat(lock.Path())
	return heldErr == nil && (namedErr != nil || !os.SameFile(held, named))
}

// release removes a lock's file before it lets go, so as never to remove another holder's. Windows removes no open
// file, which keeps that from happening too.
func release(lock *flock.Flock) {
	err := os.Remove(lock.Path())
	_ = lock.Unlock() // at the latest it ends with the process
	if err != nil {
		_ = os.Remove(lock.Path()) // one that is left does no harm
	}
}
