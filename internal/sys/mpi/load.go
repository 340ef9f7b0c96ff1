//go:build (linux || darwin) && (amd64 || arm64) && !nompi

package mpi

import (
	"fmt"
	"syscall"
	"time"

	"github.com/life/life/internal/sys/native"
)

func openLibrary(name string) (native.Library, error) { return native.Open(name) }

// yielder returns a function that lets another process have this core.
func yielder() func() {
	yield := native.Process.Symbol("sched_yield")
	return func() { native.Call(yield) }
}

// sleeper returns a function that sleeps for some microseconds. Go's own would take a millisecond.
func sleeper() func(time.Duration) {
	usleep := native.Process.Symbol("usleep")
	return func(d time.Duration) { native.Call(usleep, uintptr(d.Microseconds())) }
}

// mapForGood returns memory outside Go's heap, which is never given back.
func mapForGood(size int) []byte {
	memory, err := syscall.Mmap(-1, 0, size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	if err != nil { // as Go does when its heap cannot grow
		panic(fmt.Errorf("no memory for a message of %d bytes: %w", size, err))
	}
	return memory
}
