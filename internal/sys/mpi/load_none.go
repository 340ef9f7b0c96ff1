//go:build !(linux || darwin) || !(amd64 || arm64) || nompi

package mpi

import (
	"errors"
	"time"

	"github.com/life/life/internal/sys/native"
)

// In this build no library can be opened, so the rest is never reached.
func openLibrary(string) (native.Library, error) {
	return 0, errors.New("this build of life has no MPI support")
}

func yielder() func()              { return func() {} }
func sleeper() func(time.Duration) { return time.Sleep }
func mapForGood(size int) []byte   { return make([]byte, size) }
