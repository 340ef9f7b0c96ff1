//go:build !unix && !windows && !(wasm && page)

package asm

import "errors"

func executable([]byte, int) (code *byte, free func(), err error) {
	return nil, nil, errors.ErrUnsupported
}
