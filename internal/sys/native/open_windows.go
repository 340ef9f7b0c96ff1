//go:build (amd64 || arm64) && !nompi

package native

import (
	"fmt"

	"golang.org/x/sys/windows"
)

// Open loads one of the system's libraries. It does not look in the current folder, where anyone may have put one.
func Open(name string) (Library, error) {
	handle, err := windows.LoadLibraryEx(name, 0, windows.LOAD_LIBRARY_SEARCH_SYSTEM32)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", name, err)
	}
	return Library(handle), nil
}

// Symbol returns the address of a name, or 0 if the library lacks it.
func (l Library) Symbol(name string) uintptr {
	address, _ := windows.GetProcAddress(windows.Handle(l), name)
	return address
}

// SaveSignals has nothing to save on Windows.
func SaveSignals() (restore func()) { return func() {} }
