package film

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"hash/crc32"
	"io"
	"iter"
	"sync"

	"github.com/life/life/internal/kernel"
)

// A pngEncoder writes PNG. Go's own encoder needs the whole picture in memory, and takes many times as long.
type pngEncoder struct{ deflaters sync.Pool }

func newPNGEncoder() *pngEncoder {
	return &pngEncoder{sync.Pool{New: func() any { return new(deflater) }}}
}

// A chunkWriter makes one PNG chunk of each Write.
type chunkWriter struct {
	w    *bufio.Writer // it keeps the first error for Flush
	kind string
}

func (c chunkWriter) Write(data []byte) (int, error) {
	head := append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), c.kind...)
	_, _ = c.w.Write(head)
	_, _ = c.w.Write(data)
	sum := crc32.Update(crc32.ChecksumIEEE(head[4:]), crc32.IEEETable, data)
	if _, err := c.w.Write(binary.BigEndian.AppendUint32(nil, sum)); err != nil {
		return 0, err
	}
	return len(data), nil
}

func (e *pngEncoder) write(w io.Writer, f Frame) error {
	const indexedColour = 3
	depth := byte(8)
	if f.Bits != nil {
		depth = 1
	}
	file := bufio.NewWriter(w)
	_, _ = file.WriteString("\x89PNG\r\n\x1a\n")
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(f.Width)), uint32(f.Height))
	_, _ = chunkWriter{file, "IHDR"}.Write(append(header, depth, indexedColour, 0, 0, 0))
	_, _ = chunkWriter{file, "PLTE"}.Write(f.palette())

	d := e.deflaters.Get().(*deflater)
	defer e.deflaters.Put(d)
	if err := d.deflate(chunkWriter{file, "IDAT"}, pngRows(f)); err != nil {
		return err
	}
	_, _ = chunkWriter{file, "IEND"}.Write(nil)
	return cmp.Or(f.Err(), file.Flush())
}

// pngRows yields the rows of a frame as PNG has them, each behind the number of its filter.
func pngRows(f Frame) iter.Seq[[]byte] {
	const unfiltered = 0
	return func(yield func([]byte) bool) {
		line := []byte{unfiltered}
		if f.Bits == nil {
			f.Shades(func(row []uint8) bool {
				line = append(line[:1], row...)
				return yield(line)
			})
			return
		}
		var packer kernel.Packer
		f.Bits(func(row []uint64) bool {
			line = packer.Append(line[:1], row, int64(f.Width))
			return yield(line)
		})
	}
}
