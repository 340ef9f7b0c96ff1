package film

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"sync/atomic"

	"github.com/life/life/internal/sys/mem"
)

// A Pipeline encodes frames on several threads while the next ones are being stepped. If there is no room for a copy of
// a frame, it encodes each straight from the cells, a row at a time.
type Pipeline struct {
	free    chan *slot    // with no capacity if there is no room
	last    chan struct{} // closed when the latest frame is done
	failure atomic.Pointer[error]
}

// A slot holds one frame that is in hand. Its memory serves frame after frame.
type slot struct {
	pixels  []uint8
	encoded bytes.Buffer
}

const (
	pipelineBytes = 512 << 20 // bounds the frames that are in hand at once
	encoderBytes  = 1 << 20   // a compressor's tables and buffers
)

// encodingBytes returns the memory that it takes to encode one picture of a shot.
func (k Kind) encodingBytes(shot *Shot) int64 {
	if k.video != nil {
		return encoderBytes + shot.pixels()/2 // the planes of colour
	}
	return encoderBytes
}

// TakeRoom takes the memory for making the pictures of a shot one at a time.
func (k Kind) TakeRoom(shot *Shot, room *mem.Room) error {
	return room.Take(fmt.Sprintf("a picture of %dx%d pixels", shot.Width, shot.Height), shot.bytes()+k.encodingBytes(shot))
}

// NewPipeline returns a pipeline for as many frames at once as there are threads for and room to spare.
// The caller has called [Kind.TakeRoom].
func (k Kind) NewPipeline(shot *Shot, room *mem.Room, threads int) (*Pipeline, error) {
	slotBytes := shot.pixels() + k.encodingBytes(shot)
	if k.Still == nil {
		slotBytes += 2 * shot.pixels() // a film's frame also waits, encoded, for its turn
	}
	slots := min(int64(threads)+1, min(room.Plenty(), pipelineBytes)/slotBytes)
	if err := room.Take("the queue of frames", slots*slotBytes); err != nil {
		return nil, err
	}
	p := &Pipeline{free: make(chan *slot, slots), last: make(chan struct{})}
	for range slots {
		p.free <- new(slot)
	}
	close(p.last)
	return p, nil
}

// Add has a frame encoded, waiting first if all threads are busy. What encode writes goes to out, in the order of the
// calls; out may be nil if it writes nothing there. Add returns the first error so far; after one, frames are dropped.
func (p *Pipeline) Add(f Frame, out io.Writer, encode func(io.Writer, Frame) error) error {
	if err := p.err(); err != nil {
		return err
	}
	if cap(p.free) == 0 {
		p.note(cmp.Or(encode(out, f), f.Err()))
		return p.err()
	}
	s := <-p.free
	s.pixels = slices.Grow(s.pixels[:0], f.Width*f.Height)
	for row := range f.Rows {
		s.pixels = append(s.pixels, row...)
	}
	readErr := f.Err()
	f.Rows, f.Err = slices.Chunk(s.pixels, f.Width), func() error { return readErr }
	before, done := p.last, make(chan struct{})
	p.last = done
	go func() {
		s.encoded.Reset()
		err := cmp.Or(encode(&s.encoded, f), readErr)
		<-before
		if err == nil && p.err() == nil {
			_, err = s.encoded.WriteTo(out)
		}
		p.note(err)
		close(done)
		p.free <- s
	}()
	return nil
}

// Wait returns when all frames are done, with the first error.
func (p *Pipeline) Wait() error {
	<-p.last
	return p.err()
}

func (p *Pipeline) note(err error) {
	if err != nil {
		p.failure.CompareAndSwap(nil, &err)
	}
}

func (p *Pipeline) err() error {
	if err := p.failure.Load(); err != nil {
		return *err
	}
	return nil
}
