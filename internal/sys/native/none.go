//go:build !(linux || darwin || windows) || !(amd64 || arm64) || nompi

package native

import "errors"

// Open always fails in this build, so the rest is never given a library.
func Open(string) (Library, error) {
	return 0, errors.New("this build of life can load no library")
}

// Symbol finds nothing.
func (Library) Symbol(string) uintptr { return 0 }

// Call has nothing to call.
func Call(uintptr, ...uintptr) int32 { panic("native: no library") }

// Bind has nothing to bind.
func Bind(any, uintptr) { panic("native: no library") }

// SaveSignals has nothing to save.
func SaveSignals() (restore func()) { return func() {} }
