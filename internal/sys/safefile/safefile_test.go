//go:build unix

package safefile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	. "github.com/life/life/internal/testkit"
)

func writing(text string, result error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return errors.Join(err, result)
	}
}

func TestFailureLeavesTheOldFileAndNoLitter(t *testing.T) {
	t.Chdir(t.TempDir())
	NoError(t, Write("a/b/old", true, writing("kept", nil)))
	if err := Write("a/b/old", true, writing("half", io.ErrShortWrite)); !errors.Is(err, io.ErrShortWrite) {
		t.Errorf("the error is %v", err)
	}
	if text, files := Must(os.ReadFile("a/b/old"))(t), Must(os.ReadDir("a/b"))(t); string(text) != "kept" || len(files) != 1 {
		t.Errorf("the file holds %q, and the folder %v", text, files)
	}
	if err := Write("a/b/old/new", true, writing("", nil)); err == nil || !strings.Contains(err.Error(), "a/b/old/new") {
		t.Errorf("under a file: %v", err)
	}
}

func TestLinksAndPermissionsStay(t *testing.T) {
	t.Chdir(t.TempDir())
	NoError(t, os.WriteFile("private", nil, 0o600))
	NoError(t, os.Symlink("private", "link"))
	NoError(t, Write("link", true, writing("new", nil)))
	if info := Must(os.Stat("private"))(t); info.Size() != 3 || info.Mode() != 0o600 || Must(os.Readlink("link"))(t) != "private" {
		t.Errorf("the target has %d bytes and the mode %v", info.Size(), info.Mode())
	}
}

func TestPipeIsWrittenDirectly(t *testing.T) {
	t.Chdir(t.TempDir())
	NoError(t, syscall.Mkfifo("pipe", 0o600))
	written := make(chan error)
	go func() { written <- Write("pipe", true, writing("through", nil)) }()
	if text := Must(os.ReadFile("pipe"))(t); string(text) != "through" {
		t.Errorf("read %q", text)
	}
	NoError(t, <-written)
}

func TestReadOnlyFileIsRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	NoError(t, os.WriteFile("old", []byte("kept"), 0o444))
	for _, err := range []error{Check("old"), Write("old", true, writing("new", nil))} {
		if text := Must(os.ReadFile("old"))(t); !errors.Is(err, errReadOnly) || string(text) != "kept" {
			t.Errorf("the error is %v, and the file holds %q", err, text)
		}
	}
}

func TestOwnerStays(t *testing.T) {
	t.Chdir(t.TempDir())
	NoError(t, os.WriteFile("theirs", nil, 0o640))
	if os.Chown("theirs", 1234, 4321) != nil {
		t.Skip("only root can give a file away")
	}
	NoError(t, Write("theirs", true, writing("new", nil)))
	info := Must(os.Stat("theirs"))(t)
	if owner := info.Sys().(*syscall.Stat_t); owner.Uid != 1234 || owner.Gid != 4321 || info.Mode() != 0o640 || info.Size() != 3 {
		t.Errorf("it has %d bytes and the mode %v, and belongs to %d:%d", info.Size(), info.Mode(), owner.Uid, owner.Gid)
	}
}

func TestFileThatCannotBeReplacedIsCopiedOver(t *testing.T) {
	t.Chdir(t.TempDir())
	NoError(t, os.WriteFile("old", []byte("middling"), 0o666))
	before := Must(os.Stat("old"))(t)
	for _, want := range []string{"longer than before", "short", ""} {
		s := Must(stage("old"))(t)
		s.mustCopy = true
		Must(s.WriteString(want))(t)
		NoError(t, s.commit(true))
		s.discard()
		text, files := Must(os.ReadFile("old"))(t), Must(os.ReadDir("."))(t)
		if string(text) != want || len(files) != 1 || !os.SameFile(before, Must(os.Stat("old"))(t)) {
			t.Errorf("want %q: the file holds %q, and the folder %v", want, text, files)
		}
	}
}

func TestLinkToADescriptorAppends(t *testing.T) {
	t.Chdir(t.TempDir())
	log := Must(os.OpenFile("log", os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666))(t)
	defer log.Close()
	Must(log.WriteString("earlier "))(t)
	NoError(t, os.Symlink(fmt.Sprint("/dev/fd/", log.Fd()), "link"))
	NoError(t, Write("link", true, writing("later", nil)))
	if text := Must(os.ReadFile("log"))(t); string(text) != "earlier later" {
		t.Errorf("the log holds %q", text)
	}
}

func TestPublishedFileGrowsInItsPlace(t *testing.T) {
	t.Chdir(t.TempDir())
	f := Must(Create(t.Context(), "rows"))(t)
	defer f.Discard()
	for _, want := range []string{"a", "aa"} {
		NoError(t, writing("a", nil)(f))
		NoError(t, f.Publish())
		if text := Must(os.ReadFile("rows"))(t); string(text) != want {
			t.Errorf("it holds %q; want %q", text, want)
		}
	}
}

func TestOnlyAReaderThatStandsStillIsGivenUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		reader, writer := io.Pipe()
		defer reader.Close()
		go func() {
			piece := make([]byte, 64<<10)
			time.Sleep(time.Hour) // any wait is fine while the context lasts
			cancel()
			for range 10 {
				time.Sleep(patience / 2)
				_, _ = reader.Read(piece)
			}
		}()
		if n, err := Impatient(ctx, writer, nil).Write(make([]byte, 1<<20)); n != 10*64<<10 || !errors.Is(err, ErrStalled) {
			t.Errorf("%d bytes were written, and then: %v", n, err)
		}
	})
}

// shared starts the file a.pbm, and returns it with the name by which other hosts see it.
func shared(t *testing.T) (f *File, path string) {
	f = Must(Create(t.Context(), "a.pbm"))(t)
	t.Cleanup(f.Discard)
	f.Share(func(offered string) bool {
		path = offered
		return false
	})
	return f, path
}

func TestWhatAKillLeavesOfASharedFileGoesWithTheNext(t *testing.T) {
	t.Chdir(t.TempDir())
	killed, _ := shared(t)
	next, path := shared(t)
	NoError(t, os.WriteFile(path, []byte("new"), 0o666))
	if err := killed.Commit(true); err == nil {
		t.Error("the first writer has committed the second one's file")
	}
	NoError(t, next.Commit(true))
	if files := Must(os.ReadDir("."))(t); len(files) != 1 || string(Must(os.ReadFile("a.pbm"))(t)) != "new" {
		t.Errorf("the folder has %v", files)
	}
	dropped, _ := shared(t)
	dropped.Discard()
	if files := Must(os.ReadDir("."))(t); len(files) != 1 {
		t.Errorf("the folder has %v", files)
	}
	shared(t)
	NoError(t, Write("a.pbm", true, func(io.Writer) error { return nil })) // by one process
	if files := Must(os.ReadDir("."))(t); len(files) != 1 {
		t.Errorf("the folder has %v", files)
	}
}
