//go:build !windows

package cli

import (
	"errors"
	"syscall"
)

// isClosedPipe reports whether a write failed because the reader of a pipe has gone.
func isClosedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }
