//go:build !linux

package film

import "io"

// widen does nothing: only Linux can change the size of a pipe.
func widen(io.Writer) {}
