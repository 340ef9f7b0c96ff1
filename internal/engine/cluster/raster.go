package cluster

import (
	"cmp"
	"errors"
	"math/big"
	"os"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/internal/sys/mpi"
)

// leastSharedBytes is the size of a file from which it pays to have every rank open it.
const leastSharedBytes = 4 << 20

// Shares implements [state.Sharer].
func (b *board) Shares(r field.Rect) bool {
	return r == b.Board && state.RasterBytes(r) >= b.cluster.leastSharedBytes
}

// WriteRaster implements [state.Sharer].
func (b *board) WriteRaster(r state.Raster) bool {
	_, ok := b.share(opWriteRaster, r)
	return ok
}

// ReadRaster implements [state.Sharer].
func (b *board) ReadRaster(r state.Raster) (field.Sum, bool) { return b.share(opReadRaster, r) }

// share has the ranks read or write a raster, once all have found it. Trouble with the file harms no part, so it is an
// answer like any other, and no error.
func (b *board) share(op operation, r state.Raster) (sum field.Sum, ok bool) {
	for _, step := range []operation{opFindRaster, op} {
		for _, answer := range b.ask(message{Op: step, Raster: &r}) {
			if !answer.Done {
				return 0, false
			}
			sum = sum.Plus(answer.Sum)
		}
	}
	return sum, b.Err() == nil
}

// A rasterShare is one rank's work on a raster.
//
// The parts of a row of ranks need not end at whole bytes, and a disk is fastest with long pieces. So each of those ranks
// takes a band of whole rows in the file, and they trade the blocks in which their parts and their bands cross:
//
//	         part 0    part 1
//	       ┌─────────┬─────────┐
//	band 0 │  stays  │  1 ▶ 0  │
//	band 1 │  0 ▶ 1  │  stays  │
//	       └─────────┴─────────┘
//
// A rank that cannot use the file still trades, or the others would wait for ever.
type rasterShare struct {
	*part
	state.Raster
	file    mpi.File
	failure error // of the file

	first, column int   // the rank that starts the row of ranks, and this one's place in that
	top, bandRows int64 // of the present bands
	sent, taken   [][]uint64
	packer        kernel.Packer
	row           []uint64
	bytes         []byte
}

// bandWords is about the size of a band, which stays in the cache on its way.
const bandWords = 1 << 15

// shareRaster reads or writes this rank's share of a raster. The error is that of the ranks, and not of the file.
func (p *part) shareRaster(op operation, r state.Raster) (answer message, err error) {
	columns := p.layout.Columns
	s := &rasterShare{
		part: p, Raster: r, first: p.rank / columns * columns, column: p.rank % columns,
		bandRows: max(bandWords/field.Words(r.Rect.W), 1), row: make([]uint64, field.Words(r.Rect.W)),
		sent: make([][]uint64, columns), taken: make([][]uint64, columns),
	}
	s.file, s.failure = p.transport.Open(r.Path, op == opWriteRaster)
	if now, err := os.Stat(r.Path); err != nil || !os.SameFile(now, p.found) {
		s.failure = errors.New("the file has been replaced since it was found")
	}
	var summer field.Summer
	for s.top = p.Owned.Y; s.top < p.Owned.Y+p.Owned.H && err == nil; s.top += int64(columns) * s.bandRows {
		if op == opWriteRaster {
			err = s.writeBands()
		} else {
			err = s.readBands(&summer)
		}
	}
	if s.failure == nil && r.Durable {
		s.failure = s.file.Sync()
	}
	if s.file != nil {
		s.failure = cmp.Or(s.failure, s.file.Close())
	}
	return message{Done: s.failure == nil, Sum: summer.Sum()}, err
}

// band returns the present band of the rank in a column.
func (s *rasterShare) band(column int) field.Rect {
	top := s.top + int64(column)*s.bandRows
	return field.Rect{X: s.Rect.X, Y: top, W: s.Rect.W, H: max(min(s.bandRows, s.Owned.Y+s.Owned.H-top), 0)}
}

// block returns where the part of one column crosses the band of another.
func (s *rasterShare) block(ofPart, ofBand int) field.Rect {
	return s.layout.part(s.first + ofPart).Intersect(s.band(ofBand))
}

// bandBytes returns room for this rank's band as the file has it, and its place there.
func (s *rasterShare) bandBytes() (room []byte, offset int64) {
	band := s.band(s.column)
	s.bytes = mem.Resized(s.bytes, int(state.RasterBytes(band)))
	return s.bytes, s.Offset + state.RasterBytes(field.Rect{W: band.W, H: band.Y - s.Rect.Y})
}

// trade sends each rank of the row its block, and takes one of some size from each. Each row of a block starts a new word.
func (s *rasterShare) trade(from func(column int) field.Rect) error {
	for column := range s.sent {
		if column == s.column {
			s.taken[column] = s.sent[column]
			continue
		}
		words := int(field.Words(from(column).W) * from(column).H)
		s.taken[column] = mem.Resized(s.taken[column], words)
		s.transport.Receive(s.first+column, rasterTag, bytesOf(s.taken[column]))
		s.transport.Send(s.first+column, rasterTag, bytesOf(s.sent[column]))
	}
	return s.transport.Wait()
}

// blockRow returns row i of the block that was taken from a column, relative to the board's corner.
func (s *rasterShare) blockRow(column int, block field.Rect, i int64) field.Span {
	across := field.Words(block.W)
	return field.Span{X: block.X - s.Rect.X, Y: block.Y + i - s.Rect.Y, Bits: s.taken[column][i*across:][:across]}
}

func (s *rasterShare) writeBands() error {
	for column := range s.sent {
		s.sent[column] = field.AppendRows(s.sent[column][:0], s.Cells(), s.block(s.column, column).Window())
	}
	if err := s.trade(func(column int) field.Rect { return s.block(column, s.column) }); err != nil || s.failure != nil {
		return err
	}
	packed, offset := s.bandBytes()
	packed = packed[:0]
	for i := range s.band(s.column).H {
		clear(s.row)
		for column := range s.taken {
			s.blockRow(column, s.block(column, s.column), i).OrInto(s.row)
		}
		packed = s.packer.Append(packed, s.row, s.Rect.W)
	}
	_, s.failure = s.file.WriteAt(packed, offset)
	return nil
}

func (s *rasterShare) readBands(summer *field.Summer) error {
	band := s.band(s.column)
	packed, offset := s.bandBytes()
	if s.failure == nil {
		_, s.failure = s.file.ReadAt(packed, offset)
	}
	for column := range s.sent {
		s.sent[column] = s.sent[column][:0]
	}
	for i := range band.H {
		clear(s.row) // after a failure it adds no cell
		if s.failure == nil {
			s.packer.Unpack(s.row, packed[i*((band.W+7)/8):])
			for at := 0; s.Inverted && at < len(s.row); at++ {
				s.row[at] = ^s.row[at]
			}
			field.Trim(s.row, band.W)
		}
		summer.Add(field.Span{Y: band.Y + i - s.Rect.Y, Bits: s.row})
		for column, words := range s.sent {
			block := s.block(column, s.column)
			words = append(words, make([]uint64, field.Words(block.W))...)
			piece := words[len(s.sent[column]):]
			field.Extract(piece, s.row, block.X-s.Rect.X)
			field.Trim(piece, block.W)
			s.sent[column] = words
		}
	}
	if err := s.trade(func(column int) field.Rect { return s.block(s.column, column) }); err != nil {
		return err
	}
	return s.Write(field.Set, big.NewInt(s.Rect.X), big.NewInt(s.Rect.Y), func(yield func(field.Span) bool) {
		for column := range s.taken {
			block := s.block(s.column, column)
			for i := range block.H {
				if !yield(s.blockRow(column, block, i)) {
					return
				}
			}
		}
	})
}
