//go:build js

package main

import (
	"errors"
	"io"
	"syscall/js"
)

// post sends the page a message of some kind, with some fields and any bytes.
func post(kind string, fields map[string]any, data []byte) {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	fields["kind"], fields["bytes"] = kind, array.Get("buffer")
	js.Global().Call("postMessage", fields, []any{fields["bytes"]}) // which hands the bytes over, with no copy
}

// A blob is a file or a text that the browser holds.
type blob struct{ js.Value }

func blobReader(value js.Value) io.Reader {
	return io.NewSectionReader(blob{value}, 0, int64(value.Get("size").Float()))
}

// ReadAt implements [io.ReaderAt], for parts that lie within the blob.
func (b blob) ReadAt(data []byte, offset int64) (int, error) {
	array := js.Global().Call("readBlob", b.Call("slice", offset, offset+int64(len(data))))
	if array.IsNull() {
		return 0, errors.New("the browser can no longer read the file; has it changed?")
	}
	return js.CopyBytesToGo(data, array), nil
}
