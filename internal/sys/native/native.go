// Package native loads shared libraries while the program runs, and calls their C functions, without cgo.
// So one binary serves machines with MPI or OpenCL and machines without.
//
// That takes a 64-bit x86 or ARM processor under Linux, macOS or Windows. The build tag nompi leaves it out, which
// gives a binary that needs no C library.
package native

// A Library is a shared library that has been loaded. It stays until the process ends.
type Library uintptr
