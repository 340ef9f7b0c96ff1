//go:build (linux || darwin) && (amd64 || arm64) && !nompi

package native

import (
	"syscall"
	"unsafe"

	"github.com/ebitengine/purego"
)

// Process stands for all the libraries that are loaded, the C library among them.
const Process = Library(purego.RTLD_DEFAULT)

// Open loads a library by its name or its path.
func Open(name string) (Library, error) {
	handle, err := purego.Dlopen(name, purego.RTLD_NOW|purego.RTLD_GLOBAL) // its plug-ins need its symbols
	return Library(handle), err
}

// Symbol returns the address of a name, or 0 if the library lacks it.
func (l Library) Symbol(name string) uintptr {
	address, _ := purego.Dlsym(uintptr(l), name)
	return address
}

// SaveSignals returns a function that puts Go's signal handlers back. Some builds of MPICH replace them, and so does
// the compiler inside many an OpenCL driver.
func SaveSignals() (restore func()) {
	sigaction := Process.Symbol("sigaction")
	signals := []syscall.Signal{
		syscall.SIGSEGV, syscall.SIGBUS, syscall.SIGFPE, syscall.SIGILL, syscall.SIGABRT,
		syscall.SIGHUP, syscall.SIGINT, syscall.SIGTERM, syscall.SIGUSR1,
	}
	saved := make([][32]uint64, len(signals)) // more room than any system's struct sigaction
	for i, signal := range signals {
		Call(sigaction, uintptr(signal), 0, uintptr(unsafe.Pointer(&saved[i])))
	}
	return func() {
		for i, signal := range signals {
			Call(sigaction, uintptr(signal), uintptr(unsafe.Pointer(&saved[i])), 0)
		}
	}
}
