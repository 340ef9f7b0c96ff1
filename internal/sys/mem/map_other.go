//go:build !linux || race

package mem

import "errors"

// Only Linux can grow a mapping in place. Elsewhere all arrays are on Go's heap. So they are for the race detector,
// which sees no access to mapped memory, and would miss the order that an atomic one gives.
const canMap = false

func mapZeros(int) ([]byte, error)      { return nil, errors.ErrUnsupported }
func remap([]byte, int) ([]byte, error) { return nil, errors.ErrUnsupported }
func unmap([]byte)                      {}
