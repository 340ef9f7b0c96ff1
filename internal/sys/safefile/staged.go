package safefile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// A staged file is written under a temporary name, or none, and then takes the place of its target.
//
// Some files can be written but not replaced: one that is mounted on its own, one in a folder that is closed to us, and
// one whose owner we cannot give to a new file. The staged file is copied over those.
type staged struct {
	*os.File
	target    string
	temporary string
	unnamed   bool // it has no name yet, so even a killed process leaves nothing behind
	exists    bool // there is an old file
	mustCopy  bool
	shared    string // its name in place of the temporary one, while other hosts write it
}

var errReadOnly = errors.New("the file is read-only")

func stage(name string) (*staged, error) {
	s := new(staged)
	s.target, _ = followLinks(name)
	folder := filepath.Dir(s.target)
	old, err := os.Stat(name)
	if errors.Is(err, fs.ErrNotExist) {
		if err := os.MkdirAll(folder, 0o777); err != nil {
			return nil, err
		}
		return s, s.createIn(folder, 0o666)
	} else if err != nil {
		return nil, err
	}

	if err := checkWritable(s.target, old); err != nil {
		return nil, err
	}
	s.exists = true
	if err := s.createIn(folder, 0o600); err != nil {
		s.mustCopy = true
		if s.createIn(os.TempDir(), 0o600) != nil {
			return nil, err
		}
		return s, nil
	}
	s.mustCopy = giveOwner(s.File, old) != nil
	_ = s.Chmod(old.Mode().Perm()) // some file systems have no permissions
	return s, nil
}

// checkWritable asks the old file itself, since to replace it takes only the folder's leave.
func checkWritable(name string, old fs.FileInfo) error {
	if old.Mode().Perm()&0o222 == 0 { // that is meant even if the user is root
		return errReadOnly
	}
	file, err := os.OpenFile(name, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return file.Close()
}

func (s *staged) createIn(folder string, mode fs.FileMode) (err error) {
	s.temporary = filepath.Join(folder, ".life-"+rand.Text()[:12]+".tmp")
	s.File, s.unnamed = createUnnamed(folder, mode)
	if !s.unnamed {
		s.File, err = os.OpenFile(s.temporary, os.O_RDWR|os.O_CREATE|os.O_EXCL, mode)
	}
	return err
}

func (s *staged) path() string {
	if s.unnamed {
		return unnamedPath(s.File)
	}
	return s.temporary
}

// sharedName returns the name of the file while other hosts write it. A kill then leaves it behind, and it may be huge.
// So the name is the same for each write of the target, and the next one removes it.
func (s *staged) sharedName() string {
	return filepath.Join(filepath.Dir(s.target), "."+filepath.Base(s.target)+".life-part")
}

func (s *staged) removeLeftover() { _ = os.Remove(s.sharedName()) } // there is seldom one

// share gives the file its shared name, and lets other hosts see what it holds so far.
func (s *staged) share() error {
	path, err := filepath.Abs(s.sharedName())
	switch {
	case err != nil:
	case s.unnamed:
		err = giveName(s.File, path)
	default:
		err = os.Rename(s.temporary, path)
	}
	if err != nil {
		return err
	}
	s.shared, s.unnamed = path, false
	return s.Sync()
}

// unshare takes the file back to its temporary name.
func (s *staged) unshare() error {
	if s.shared == "" {
		return nil
	}
	path := s.shared
	s.shared = ""
	ours, ourErr := s.Stat()
	if named, err := os.Stat(path); err != nil || ourErr != nil || !os.SameFile(ours, named) {
		return errors.New("another job has begun to write it too")
	}
	return os.Rename(path, s.temporary)
}

func (s *staged) commit(durable bool) error {
	if err := s.unshare(); err != nil {
		return err
	}
	if durable {
		s.removeLeftover()
		if err := s.Sync(); err != nil {
			return err
		}
	}
	if s.unnamed && !s.exists && !durable && giveName(s.File, s.target) == nil { // half the work, for each of many frames
		s.temporary = ""
		return s.Close()
	}
	if s.unnamed {
		if err := giveName(s.File, s.temporary); err != nil {
			return err
		}
	}
	if err := s.Close(); err != nil {
		return err
	}
	if !s.mustCopy {
		if err := s.rename(durable); err == nil || !s.exists {
			return err
		}
	}
	if err := copyOver(s.target, s.temporary); err != nil {
		kept := s.temporary
		s.temporary = ""
		return fmt.Errorf("%w; what it should hold is in %s", withoutPath(err), kept)
	}
	return nil
}

func (s *staged) rename(durable bool) error {
	if err := os.Rename(s.temporary, s.target); err != nil {
		return err
	}
	s.temporary = ""
	if !durable {
		return nil
	}
	if folder, err := os.Open(filepath.Dir(s.target)); err == nil {
		_ = folder.Sync() // not every system can sync a folder; the old file or the new one survives either way
		_ = folder.Close()
	}
	return nil
}

// copyOver gives one file the contents of another. It first writes what lies beyond the old end, so that a full disk
// shows before any old byte is changed.
func copyOver(target, source string) error {
	from, err := os.Open(source)
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := os.OpenFile(target, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer to.Close()
	size, fromErr := from.Seek(0, io.SeekEnd)
	oldSize, toErr := to.Seek(0, io.SeekEnd)
	if err := cmp.Or(fromErr, toErr); err != nil {
		return err
	}
	copyRange := func(start, end int64) error {
		_, err := io.Copy(io.NewOffsetWriter(to, start), io.NewSectionReader(from, start, end-start))
		return err
	}
	shared := min(size, oldSize)
	if err := copyRange(shared, size); err != nil {
		return cmp.Or(to.Truncate(oldSize), err)
	}
	if err := copyRange(0, shared); err != nil {
		return err
	}
	return cmp.Or(to.Truncate(size), to.Sync())
}

func (s *staged) discard() {
	_ = s.unshare() // another job's file stays
	_ = s.Close()   // it may be closed already
	if s.temporary != "" {
		_ = os.Remove(s.temporary) // it may never have had the name
	}
}
