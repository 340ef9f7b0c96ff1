//go:build !(linux || darwin) || !(amd64 || arm64) || nompi

package mpi

import "errors"

// In this build no library can be opened, so the rest is never reached.
type library struct{}

func openLibrary(string) (library, error) {
	return library{}, errors.New("this build of life has no MPI support")
}

func (library) symbol(string) uintptr { return 0 }
func call(uintptr, ...uintptr) int32  { panic("mpi: no library") }
func saveSignals() (restore func())   { return func() {} }
func yielder() func()                 { return func() {} }
func mapForGood(size int) []byte      { return make([]byte, size) }
