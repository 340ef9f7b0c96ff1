// Package safefile writes files so that a failure at any moment leaves the old one as it was, and so that a reader who
// has stopped reading cannot keep a program from ending.
package safefile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/life/life/internal/sys/stopwatch"
)

// A File is an output that is being written.
type File struct {
	name  string // as the user gave it
	to    destination
	watch *stopwatch.Watch
}

// A destination is one way for bytes to reach a name.
type destination interface {
	io.Writer
	commit(durable bool) error
	// discard may be called after commit, and more than once.
	discard()
}

// Create starts a file, and makes its folder if that is missing. The end of the context matters only to a stream: see
// [Await]. If it has a stopwatch, only that one's goroutine may use the file.
func Create(ctx context.Context, name string) (*File, error) {
	f := &File{name: name, watch: stopwatch.Of(ctx)}
	defer f.watch.Enter(f.watch.Enter(stopwatch.Writing))
	var err error
	if IsStream(name) {
		f.to = openStream(ctx, name)
	} else {
		f.to, err = stage(name)
	}
	return f, f.wrap(err)
}

// IsStream reports whether a name is written directly: a pipe, a device, or a descriptor such as /dev/stdout.
func IsStream(name string) bool {
	info, err := os.Stat(name)
	if err != nil || info.IsDir() {
		return false
	}
	_, isDescriptor := followLinks(name)
	return isDescriptor || !info.Mode().IsRegular()
}

// followLinks returns the file that a name leads to, which need not exist, so that a link stays a link.
// It stops at an open descriptor, behind which is a file that someone else is writing.
func followLinks(name string) (target string, isDescriptor bool) {
	for range 40 {
		folder, err := filepath.EvalSymlinks(filepath.Dir(name))
		if err != nil {
			break
		}
		if holdsDescriptors(folder) {
			return name, true
		}
		next, err := os.Readlink(name)
		if err != nil {
			break
		}
		if !filepath.IsAbs(next) {
			next = filepath.Join(folder, next)
		}
		name = next
	}
	return name, false
}

func holdsDescriptors(folder string) bool {
	return folder == "/dev/fd" || strings.HasPrefix(folder, "/proc/") && filepath.Base(folder) == "fd"
}

// wrap names the file as the user did, and not by its temporary name.
func (f *File) wrap(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", f.name, withoutPath(err))
}

func withoutPath(err error) error {
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		return path.Err
	}
	if link, ok := errors.AsType[*os.LinkError](err); ok {
		return link.Err
	}
	return err
}

func (f *File) Write(data []byte) (int, error) {
	defer f.watch.Enter(f.watch.Enter(stopwatch.Writing))
	n, err := f.to.Write(data)
	return n, f.wrap(err)
}

// Path returns a name by which another program can write the file and seek in it. A stream has none.
func (f *File) Path() (path string, ok bool) {
	if s, ok := f.to.(*staged); ok {
		return s.path(), true
	}
	return "", false
}

// Share has other processes write into the file. It calls write with an absolute path to it. If that reports false, it
// may give the file a name that other hosts can see too, and call again. It reports whether a call has succeeded.
func (f *File) Share(write func(path string) bool) bool {
	s, isStaged := f.to.(*staged)
	if !isStaged {
		return false
	}
	s.removeLeftover()
	if s.unnamed && write(s.path()) {
		return true
	}
	return s.share() == nil && write(s.shared)
}

// Publish puts what has been written so far in the file's place and on the disk. Later writes are appended there.
func (f *File) Publish() error {
	defer f.watch.Enter(f.watch.Enter(stopwatch.Writing))
	switch to := f.to.(type) {
	case published:
		return f.wrap(to.Sync())
	case *staged:
		if err := f.Commit(true); err != nil {
			return err
		}
		file, err := os.OpenFile(to.target, os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			return f.wrap(err)
		}
		f.to = published{file}
	}
	return nil
}

// A published file is in its place already, and grows there.
type published struct{ *os.File }

func (p published) commit(bool) error { return cmp.Or(p.Sync(), p.Close()) }
func (p published) discard()          { _ = p.Close() } // it may be closed already

// Commit puts the file in its place. If durable, it first waits until the data is on the disk.
func (f *File) Commit(durable bool) error {
	defer f.watch.Enter(f.watch.Enter(stopwatch.Writing))
	defer f.Discard()
	return f.wrap(f.to.commit(durable))
}

// Discard drops the file, unless it was committed.
func (f *File) Discard() { f.to.discard() }

// Write makes a whole file.
func Write(name string, durable bool, write func(io.Writer) error) error {
	return WriteContext(context.Background(), name, durable, write)
}

// WriteContext is [Write] with a context for [Create].
func WriteContext(ctx context.Context, name string, durable bool, write func(io.Writer) error) error {
	f, err := Create(ctx, name)
	if err != nil {
		return err
	}
	defer f.Discard()
	if err := write(f); err != nil {
		return err
	}
	return f.Commit(durable)
}

// Check reports whether a file could be written. It does not open a stream, whose reader would take that for the end.
func Check(name string) error {
	if IsStream(name) {
		return nil
	}
	f, err := Create(context.Background(), name)
	if err == nil {
		f.Discard()
	}
	return err
}
