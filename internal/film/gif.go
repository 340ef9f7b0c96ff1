package film

import (
	"bufio"
	"compress/lzw"
	"encoding/binary"
	"io"
	"math"
	"slices"

	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/sys/stopwatch"
)

// A gifStream writes a looping GIF one frame at a time; Go's own encoder needs them all in memory.
type gifStream struct {
	io.Writer
	fps float64
}

func appendSize(data []byte, f Frame) []byte {
	return binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16(data, uint16(f.Width)), uint16(f.Height))
}

func (g gifStream) encode(w io.Writer, f Frame, number int) error {
	const hasPalette, eightBits = 0x80, 7
	var data []byte
	if number == 0 {
		full := f
		full.Bits = nil
		data = append(append(appendSize([]byte("GIF89a"), f), hasPalette|eightBits<<4|eightBits, 0, 0), full.palette()...)
		data = append(data, "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"...) // loop for ever
	}

	// Delays are in hundredths of a second, and browsers slow down any that is under two.
	at := func(number int) float64 { return math.Round(100 * float64(number) / g.fps) }
	data = binary.LittleEndian.AppendUint16(append(data, 0x21, 0xf9, 4, 0), uint16(min(max(at(number+1)-at(number), 2), math.MaxUint16)))
	data = appendSize(append(data, 0, 0, 0x2c, 0, 0, 0, 0), f)
	codeBits, rows := 8, f.Shades
	if f.Bits != nil {
		data, codeBits, rows = append(append(data, hasPalette), f.palette()...), 2, picture.Shades(f.Bits, f.Width, 0, 1)
	} else {
		data = append(data, 0)
	}

	out := bufio.NewWriterSize(w, 64<<10) // it keeps the first error for Flush
	_, _ = out.Write(append(data, byte(codeBits)))
	blocks := bufio.NewWriterSize(blockWriter{out}, 16*maxBlock)
	packer := lzw.NewWriter(blocks, lzw.LSB, codeBits)
	for row := range rows {
		if _, err := packer.Write(row); err != nil {
			return err
		}
	}
	_ = packer.Close()
	_ = blocks.Flush()
	_ = out.WriteByte(0)
	return out.Flush()
}

const maxBlock = 255

// A blockWriter cuts data into GIF's blocks, which each start with their length.
type blockWriter struct{ out *bufio.Writer }

func (b blockWriter) Write(data []byte) (int, error) {
	for block := range slices.Chunk(data, maxBlock) {
		_ = b.out.WriteByte(byte(len(block))) // the next write fails too
		if _, err := b.out.Write(block); err != nil {
			return 0, err
		}
	}
	return len(data), nil
}

func (gifStream) stage() stopwatch.Stage { return stopwatch.Writing }

func (g gifStream) Close() error {
	_, err := g.Write([]byte{0x3b})
	return err
}
