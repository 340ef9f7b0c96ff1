// Package testkit has what the tests of several packages need.
package testkit

import (
	"os"
	"os/exec"
	"testing"
	"time"
)

// Must takes the results of a call, and returns a function that gives the value or fails the test.
func Must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		NoError(t, err)
		return value
	}
}

// NoError fails the test on an error.
func NoError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Lacking skips a test that this machine cannot run. CI must run them all, so there the test fails.
func Lacking(t testing.TB, why string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatal(why)
	}
	t.Skip(why)
}

// Program returns the path of an outside program, which is the first of some names that is installed.
func Program(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Lacking(t, names[0]+" is not installed")
	return ""
}

// Eventually waits until check returns no error. Its patience is no speed target: it only keeps a test from hanging.
func Eventually(t testing.TB, check func() error) {
	t.Helper()
	err := check()
	for deadline := time.Now().Add(30 * time.Second); err != nil && time.Now().Before(deadline); err = check() {
		time.Sleep(10 * time.Millisecond)
	}
	NoError(t, err)
}
