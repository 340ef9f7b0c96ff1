//go:build (linux || darwin || windows) && (amd64 || arm64) && !nompi

package native

import "github.com/ebitengine/purego"

// Call runs a C function that returns an int.
//
//go:uintptrescapes
func Call(function uintptr, arguments ...uintptr) int32 {
	result, _, _ := purego.SyscallN(function, arguments...)
	return int32(result)
}

// Bind makes a variable, whose type is that of a function, call the C function at an address. It is slower than [Call],
// and takes numbers, strings, slices and pointers as they are.
func Bind(variable any, function uintptr) { purego.RegisterFunc(variable, function) }
