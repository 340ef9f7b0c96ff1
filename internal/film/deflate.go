package film

import (
	"bufio"
	"encoding/binary"
	"hash/adler32"
	"io"
	"iter"

	"github.com/klauspost/compress/flate"
)

// A deflater compresses the rows of a picture into the format of zlib, a band of them at a time.
//
// Deflate saves in two ways: it refers back to what it has seen, and it gives common bytes short codes. In a soup
// there is nothing to refer to. The search for it takes most of the time, and what it finds makes the file larger. So
// only a band in which much repeats is searched.
type deflater struct {
	searching, coding *flate.Writer
	out               *bufio.Writer
	band              []byte
	seen              [1 << 10]uint64 // the hashes of some earlier pieces of rows
}

const (
	bandBytes  = 128 << 10
	pieceBytes = 32 // fewer also repeat by chance
	// searchShare says that a band is searched if one of this many pieces has been seen before.
	searchShare = 8
)

// deflate writes one whole stream.
func (d *deflater) deflate(w io.Writer, rows iter.Seq[[]byte]) error {
	if d.out == nil {
		d.searching, _ = flate.NewWriter(nil, 2) // the levels are valid
		d.coding, _ = flate.NewWriter(nil, flate.HuffmanOnly)
		d.out = bufio.NewWriterSize(nil, 64<<10)
	}
	d.out.Reset(w)
	_, _ = d.out.WriteString("\x78\x01") // deflate, with a window of 32 KiB. The writer keeps its error
	d.band, d.seen = d.band[:0], [len(d.seen)]uint64{}
	var current *flate.Writer
	sum, pieces, repeats := adler32.New(), 0, 0
	writeBand := func() error {
		chosen := d.coding
		if repeats*searchShare >= pieces {
			chosen = d.searching
		}
		if chosen != current && current != nil {
			_ = current.Flush() // it ends on a whole byte, where the other can go on
		}
		if chosen != current {
			chosen.Reset(d.out)
		}
		_, _ = sum.Write(d.band) // a hash never fails
		_, err := chosen.Write(d.band)
		current, d.band, pieces, repeats = chosen, d.band[:0], 0, 0
		return err
	}
	for row := range rows {
		if len(d.band) >= bandBytes {
			if err := writeBand(); err != nil {
				return err
			}
		}
		d.band, pieces, repeats = append(d.band, row...), pieces+len(row)/pieceBytes, repeats+d.repeatsIn(row)
	}
	if err := writeBand(); err != nil {
		return err
	}
	_ = current.Close()
	_, _ = d.out.Write(sum.Sum(nil))
	return d.out.Flush()
}

// repeatsIn returns how many pieces of a row have been seen lately, and notes them all.
func (d *deflater) repeatsIn(row []byte) (repeats int) {
	const mixer = 0x9e3779b97f4a7c15
	for ; len(row) >= pieceBytes; row = row[pieceBytes:] {
		hash := uint64(1)
		for at := 0; at < pieceBytes; at += 8 {
			hash = (hash ^ hash>>32 ^ binary.LittleEndian.Uint64(row[at:])) * mixer
		}
		place := &d.seen[hash>>54]
		if *place == hash {
			repeats++
		}
		*place = hash
	}
	return repeats
}
