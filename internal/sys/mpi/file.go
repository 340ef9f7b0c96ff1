package mpi

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unsafe"

	"github.com/life/life/internal/sys/native"
)

// A File is open through MPI-IO, which knows how to share it with other hosts on NFS, Lustre and their like.
type File interface {
	io.ReaderAt
	io.WriterAt
	io.Closer
	// Sync returns when what this rank has written is on the disk.
	Sync() error
}

type file struct {
	*Comm
	handle uintptr
}

// longestPath leaves room for what Open MPI appends to a path, in a buffer of 256 bytes.
const longestPath = 220

// Open opens a file that exists, to read it or also to write it.
//
// Each rank opens it by itself. A collective call could leave the others waiting for ever if it failed on one, and would
// gain nothing: the ranks gather whole rows on their own, and write them in long pieces that do not overlap.
func (c *Comm) Open(path string, writes bool) (File, error) {
	if len(path) > longestPath || strings.Contains(path, ":") { // ROMIO takes what is before a colon for a file system
		return nil, fmt.Errorf("MPI-IO cannot take the name %s", path)
	}
	mode, name := c.readOnly, append([]byte(path), 0)
	if writes {
		mode = c.readWrite
	}
	f := &file{Comm: c}
	open := c.Symbol("MPI_File_open")
	if open == 0 {
		return nil, fmt.Errorf("%s has no MPI-IO", c.name)
	}
	code := native.Call(open, c.self, uintptr(unsafe.Pointer(&name[0])), mode, c.noInfo, uintptr(unsafe.Pointer(&f.handle)))
	if code != 0 {
		return nil, failure(code)
	}
	return f, nil
}

func failure(code int32) error {
	if code != 0 {
		return fmt.Errorf("MPI-IO has failed, with error %d", code)
	}
	return nil
}

func (f *file) ReadAt(data []byte, offset int64) (done int, err error) {
	for piece := range slices.Chunk(data, longestPiece) {
		buffer := f.buffers.take(len(piece))
		err = f.transfer("MPI_File_read_at", buffer, offset+int64(done))
		copy(piece, buffer)
		f.buffers.give(buffer)
		if err != nil {
			break
		}
		done += len(piece)
	}
	return done, err
}

func (f *file) WriteAt(data []byte, offset int64) (done int, err error) {
	for piece := range slices.Chunk(data, longestPiece) {
		buffer := f.buffers.take(len(piece))
		copy(buffer, piece)
		err = f.transfer("MPI_File_write_at", buffer, offset+int64(done))
		f.buffers.give(buffer)
		if err != nil {
			break
		}
		done += len(piece)
	}
	return done, err
}

// transfer reads or writes one buffer. On a full disk, Open MPI reports success with a smaller count.
func (f *file) transfer(function string, buffer []byte, offset int64) error {
	var status [8]uint64 // more than any library's
	var count int32
	code := native.Call(f.Symbol(function), f.handle, uintptr(offset), uintptr(unsafe.Pointer(&buffer[0])), uintptr(len(buffer)),
		f.byteType, uintptr(unsafe.Pointer(&status)))
	if code != 0 {
		return failure(code)
	}
	native.Call(f.Symbol("MPI_Get_count"), uintptr(unsafe.Pointer(&status)), f.byteType, uintptr(unsafe.Pointer(&count)))
	if int(count) != len(buffer) {
		return fmt.Errorf("%s has done %d of %d bytes", function, count, len(buffer))
	}
	return nil
}

func (f *file) Sync() error { return failure(native.Call(f.Symbol("MPI_File_sync"), f.handle)) }

func (f *file) Close() error {
	return failure(native.Call(f.Symbol("MPI_File_close"), uintptr(unsafe.Pointer(&f.handle))))
}
