package film

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image/color"
	"io"
	"sync"

	"github.com/klauspost/compress/zlib"
)

func writePGM(w io.Writer, f Frame) error {
	var grey [256]uint8
	for shade, c := range f.Theme.Palette {
		grey[shade] = color.GrayModel.Convert(c).(color.Gray).Y
	}
	buffered, line := bufio.NewWriterSize(w, 64<<10), make([]byte, f.Width)
	fmt.Fprintf(buffered, "P5\n%d %d\n255\n", f.Width, f.Height)
	for row := range f.Rows {
		for x, shade := range row {
			line[x] = grey[shade]
		}
		if _, err := buffered.Write(line); err != nil {
			return err
		}
	}
	return cmp.Or(f.Err(), buffered.Flush())
}

// palette returns the frame's colours as red, green and blue bytes: only the two ends, if it has two tones.
func (f Frame) palette() (rgb []byte) {
	for shade, c := range f.Theme.Palette {
		if !f.TwoTone || shade == 0 || shade == 255 {
			rgb = append(rgb, c.R, c.G, c.B)
		}
	}
	return rgb
}

// A pngEncoder writes PNG. Go's own encoder needs the whole picture in memory, and takes ten times as long over one
// of two tones.
type pngEncoder struct{ packers sync.Pool }

func newPNGEncoder() *pngEncoder {
	return &pngEncoder{sync.Pool{New: func() any {
		packer, _ := zlib.NewWriterLevel(nil, 2) // the level is valid
		return packer
	}}}
}

// A chunkWriter makes one PNG chunk of each Write.
type chunkWriter struct {
	w    io.Writer
	kind string
}

func (c chunkWriter) Write(data []byte) (int, error) {
	chunk := append(binary.BigEndian.AppendUint32(make([]byte, 0, len(data)+12), uint32(len(data))), c.kind...)
	chunk = append(chunk, data...)
	if _, err := c.w.Write(binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))); err != nil {
		return 0, err
	}
	return len(data), nil
}

func (e *pngEncoder) write(w io.Writer, f Frame) error {
	const indexedColour, unfiltered = 3, 0
	depth := byte(8)
	if f.TwoTone {
		depth = 1
	}
	file := bufio.NewWriter(w) // it keeps the first error for Flush
	_, _ = file.WriteString("\x89PNG\r\n\x1a\n")
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(f.Width)), uint32(f.Height))
	_, _ = chunkWriter{file, "IHDR"}.Write(append(header, depth, indexedColour, 0, 0, 0))
	_, _ = chunkWriter{file, "PLTE"}.Write(f.palette())

	data, packer := bufio.NewWriterSize(chunkWriter{file, "IDAT"}, 64<<10), e.packers.Get().(*zlib.Writer)
	defer e.packers.Put(packer)
	packer.Reset(data)
	line := []byte{unfiltered}
	for row := range f.Rows {
		if f.TwoTone {
			line = packBits(line[:1], row)
		} else {
			line = append(line[:1], row...)
		}
		if _, err := packer.Write(line); err != nil {
			return err
		}
	}
	_ = packer.Close()
	_ = data.Flush()
	_, _ = chunkWriter{file, "IEND"}.Write(nil)
	return cmp.Or(f.Err(), file.Flush())
}

// packBits appends one bit for each shade of 0 or 255, from the highest bit of a byte down.
func packBits(packed []byte, shades []uint8) []byte {
	pack := func(eight []uint8) byte {
		return byte(binary.LittleEndian.Uint64(eight) & 0x0101010101010101 * 0x8040201008040201 >> 56)
	}
	for ; len(shades) >= 8; shades = shades[8:] {
		packed = append(packed, pack(shades))
	}
	if len(shades) > 0 {
		var rest [8]uint8
		copy(rest[:], shades)
		packed = append(packed, pack(rest[:]))
	}
	return packed
}
