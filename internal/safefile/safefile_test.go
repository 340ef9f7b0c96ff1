//go:build unix

package safefile

import (
	"errors"
	"io"
	"os"
	"strings"
	"syscall"
	"testing"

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
