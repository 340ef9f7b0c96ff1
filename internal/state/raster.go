package state

import (
	"bytes"
	"io/fs"
	"os"

	"github.com/life/life/internal/field"
)

// A Raster is the pixels of a raw PBM image, in a file on a disk: rows of whole bytes, with eight cells to each from its
// highest bit down. Any row is at a place that can be told in advance, so many processes can read or write it at once.
type Raster struct {
	Path     string     // absolute
	Offset   int64      // of the first pixel
	Rect     field.Rect // the cells that it shows
	Inverted bool       // a bit is set for a dead cell
	Durable  bool       // writing waits until the pixels are on the disk

	// On another host the path may lead to another file. These tell it from the one that is meant.
	MarkAt   int64
	Mark     []byte // what it has there
	Modified int64  // its time in nanoseconds, if it is to be read
}

// RasterBytes returns the size of a raster of some cells.
func RasterBytes(r field.Rect) int64 { return (r.W + 7) / 8 * r.H }

// Find returns the raster's file, if its path leads to that on this host.
func (r Raster) Find() (info fs.FileInfo, isHere bool) {
	if info, err := os.Stat(r.Path); err != nil || !info.Mode().IsRegular() {
		return nil, false
	}
	file, err := os.Open(r.Path)
	if err != nil {
		return nil, false
	}
	defer file.Close()
	found := make([]byte, len(r.Mark))
	_, readErr := file.ReadAt(found, r.MarkAt)
	info, err = file.Stat() // which is fresh, even over a network, once the file is open
	if readErr != nil || err != nil {
		return nil, false
	}
	return info, bytes.Equal(found, r.Mark) && (r.Modified == 0 || r.Modified == info.ModTime().UnixNano())
}

// A Sharer is a board in parts, whose holders can each read and write their share of a [Raster] of the whole.
//
// Where they cannot, for whatever reason, the file is to be read or written in the usual way. That gives the same result,
// or else the better message.
type Sharer interface {
	// Shares reports whether a raster of some cells is worth a try.
	Shares(field.Rect) bool
	// WriteRaster reports whether it has written all the pixels.
	WriteRaster(Raster) bool
	// ReadRaster adds the live cells to the board, and returns their sum as if the raster's corner were the origin.
	// Unless it reports true, it has added only some.
	ReadRaster(Raster) (field.Sum, bool)
}
