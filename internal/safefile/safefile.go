// Package safefile replaces files so that a failure at any moment leaves the old one as it was.
package safefile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// A File is being written under a temporary name, or none. A pipe or a device is written directly.
type File struct {
	file      *os.File
	name      string // as the user gave it
	target    string // where it goes in the end; empty if it is written directly
	temporary string
	unnamed   bool // it has no name yet, so even a killed process leaves nothing behind
}

// Create starts a file, and makes its folder if that is missing.
func Create(name string) (*File, error) {
	f := &File{name: name}
	return f, f.wrap(f.create())
}

func (f *File) create() (err error) {
	old, statErr := os.Stat(f.name)
	if statErr == nil && !old.Mode().IsRegular() {
		f.file, err = os.OpenFile(f.name, os.O_WRONLY, 0)
		return err
	}
	if statErr != nil && !errors.Is(statErr, fs.ErrNotExist) {
		return statErr
	}
	f.target = followLinks(f.name)
	folder := filepath.Dir(f.target)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	f.temporary = filepath.Join(folder, ".life-"+rand.Text()[:12]+".tmp")
	if f.file, f.unnamed = createUnnamed(folder); !f.unnamed {
		if f.file, err = os.OpenFile(f.temporary, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666); err != nil {
			return err
		}
	}
	if statErr == nil {
		_ = f.file.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	return nil
}

// followLinks returns the file that a name leads to, which need not exist, so that a link stays a link.
func followLinks(name string) string {
	for range 40 {
		next, err := os.Readlink(name)
		if err != nil {
			break
		}
		if folder, err := filepath.EvalSymlinks(filepath.Dir(name)); err == nil && !filepath.IsAbs(next) {
			next = filepath.Join(folder, next)
		}
		name = next
	}
	return name
}

// wrap names the file as the user did, and not by its temporary name.
func (f *File) wrap(err error) error {
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		err = path.Err
	} else if link, ok := errors.AsType[*os.LinkError](err); ok {
		err = link.Err
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", f.name, err)
	}
	return nil
}

func (f *File) Write(data []byte) (int, error) {
	n, err := f.file.Write(data)
	return n, f.wrap(err)
}

// Path returns a name by which another program can write the file.
func (f *File) Path() string {
	switch {
	case f.unnamed:
		return unnamedPath(f.file)
	case f.target == "":
		return f.name
	}
	return f.temporary
}

// Seekable reports whether it is a real file.
func (f *File) Seekable() bool { return f.target != "" }

// Commit puts the file in its place. If durable, it first waits until the data is on the disk.
func (f *File) Commit(durable bool) error {
	defer f.Discard()
	return f.wrap(f.commit(durable))
}

func (f *File) commit(durable bool) error {
	if f.target == "" {
		return f.file.Close()
	}
	if durable {
		if err := f.file.Sync(); err != nil {
			return err
		}
	}
	if f.unnamed {
		if err := giveName(f.file, f.temporary); err != nil {
			return err
		}
	}
	if err := f.file.Close(); err != nil {
		return err
	}
	if err := os.Rename(f.temporary, f.target); err != nil {
		return err
	}
	f.temporary = ""
	if folder, err := os.Open(filepath.Dir(f.target)); err == nil {
		if durable {
			_ = folder.Sync() // not every system can sync a folder; the old file or the new one survives either way
		}
		_ = folder.Close()
	}
	return nil
}

// Discard drops the file, unless it was committed.
func (f *File) Discard() {
	_ = f.file.Close() // it may be closed already
	if f.temporary != "" {
		_ = os.Remove(f.temporary) // it may never have had the name
	}
}

// Write makes a whole file.
func Write(name string, durable bool, write func(io.Writer) error) error {
	f, err := Create(name)
	if err != nil {
		return err
	}
	defer f.Discard()
	if err := write(f); err != nil {
		return err
	}
	return f.Commit(durable)
}

// Check reports whether a file could be written. It does not open a pipe, whose reader would take that for the end.
func Check(name string) error {
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return nil
	}
	f, err := Create(name)
	if err == nil {
		f.Discard()
	}
	return err
}
