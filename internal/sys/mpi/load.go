//go:build (linux || darwin) && (amd64 || arm64) && !nompi

package mpi

import (
	"fmt"
	"syscall"
	"unsafe"

	"github.com/ebitengine/purego"
)

// A library is a shared library that has been loaded.
type library uintptr

func openLibrary(name string) (library, error) {
	handle, err := purego.Dlopen(name, purego.RTLD_NOW|purego.RTLD_GLOBAL) // its plug-ins need its symbols
	return library(handle), err
}

// symbol returns 0 for a name that the library lacks.
func (l library) symbol(name string) uintptr {
	address, _ := purego.Dlsym(uintptr(l), name)
	return address
}

// call runs a C function that returns an int.
//
//go:uintptrescapes
func call(function uintptr, arguments ...uintptr) int32 {
	result, _, _ := purego.SyscallN(function, arguments...)
	return int32(result)
}

// saveSignals returns a function that puts Go's signal handlers back. Some builds of MPICH replace them.
func saveSignals() (restore func()) {
	sigaction := library(purego.RTLD_DEFAULT).symbol("sigaction")
	signals := []syscall.Signal{
		syscall.SIGSEGV, syscall.SIGBUS, syscall.SIGFPE, syscall.SIGILL, syscall.SIGABRT, syscall.SIGHUP, syscall.SIGUSR1,
	}
	saved := make([][32]uint64, len(signals)) // more room than any system's struct sigaction
	for i, signal := range signals {
		call(sigaction, uintptr(signal), 0, uintptr(unsafe.Pointer(&saved[i])))
	}
	return func() {
		for i, signal := range signals {
			call(sigaction, uintptr(signal), uintptr(unsafe.Pointer(&saved[i])), 0)
		}
	}
}

// yielder returns a function that lets another process have this core.
func yielder() func() {
	yield := library(purego.RTLD_DEFAULT).symbol("sched_yield")
	return func() { call(yield) }
}

// mapForGood returns memory outside Go's heap, which is never given back.
func mapForGood(size int) []byte {
	memory, err := syscall.Mmap(-1, 0, size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	if err != nil { // as Go does when its heap cannot grow
		panic(fmt.Errorf("no memory for a message of %d bytes: %w", size, err))
	}
	return memory
}
