package film

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/internal/sys/pipeline"
	"github.com/life/life/internal/sys/stopwatch"
)

// A Pipeline encodes pictures on several threads while the next ones are being stepped. If there is no room for a copy
// of one, it encodes each straight from the cells, a row at a time.
type Pipeline struct {
	queue   *pipeline.Pipeline[slot] // nil if there is no room
	failure error                    // of a picture that was encoded straight from the cells
}

// A slot holds one picture that is in hand.
type slot struct {
	frame   Frame // whose rows are one of these two:
	bits    []uint64
	shades  []uint8
	encoded bytes.Buffer // of a film, until its turn comes
}

// encoderBytes is the memory of a compressor's tables and buffers.
const encoderBytes = 3 << 19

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

// NewPipeline returns a pipeline for as many pictures at once as there are threads for and room to spare.
// The caller has called [Kind.TakeRoom].
func (k Kind) NewPipeline(shot *Shot, room *mem.Room, threads int) (*Pipeline, error) {
	slotBytes := shot.copyBytes() + k.encodingBytes(shot)
	if k.video != nil && k.video.quality == Lossless { // a film's frame also waits, encoded, for its turn
		slotBytes += 4 * shot.pixels()
	} else if k.Still == nil {
		slotBytes += 2 * shot.pixels()
	}
	queue, err := pipeline.New[slot](room, slotBytes, threads)
	return &Pipeline{queue: queue}, err
}

// An encodeFunc makes the bytes of a picture. Those that it gives to w are part of a film.
type encodeFunc func(ctx context.Context, w io.Writer, f Frame) error

// AddFile has a picture saved as a file of its own. It returns the first error so far; after one, pictures are dropped.
func (p *Pipeline) AddFile(ctx context.Context, k Kind, name string, f Frame) error {
	return p.add(ctx, f, nil, func(ctx context.Context, _ io.Writer, f Frame) error { return k.save(ctx, name, false, f) })
}

// add has a picture encoded, waiting first if all threads are busy. What encode writes goes to film, in the order of
// the calls.
func (p *Pipeline) add(ctx context.Context, f Frame, film stream, encode encodeFunc) error {
	if p.queue == nil {
		if p.failure == nil {
			watch := stopwatch.Of(ctx)
			p.failure = cmp.Or(encode(ctx, timedStream{film, watch}, f.timed(watch)), f.Err())
		}
		return p.failure
	}
	return p.queue.Add(ctx, pipeline.Frame[slot]{
		Fill: func(s *slot) error { return s.fill(f) },
		Encode: func(ctx context.Context, s *slot) error {
			s.encoded.Reset()
			return encode(ctx, &s.encoded, s.frame)
		},
		InTurn: func(ctx context.Context, s *slot) error {
			_, err := s.encoded.WriteTo(timedStream{film, stopwatch.Of(ctx)})
			return err
		},
	})
}

// fill copies a picture.
func (s *slot) fill(f Frame) error {
	s.frame = Frame{Width: f.Width, Height: f.Height, Theme: f.Theme, Err: func() error { return nil }}
	if f.Bits == nil {
		s.shades = picture.Gather(s.shades, f.Shades, f.Width*f.Height)
		s.frame.Shades = slices.Chunk(s.shades, f.Width)
	} else {
		s.bits = picture.Gather(s.bits, f.Bits, field.Words(f.Width)*f.Height)
		s.frame.Bits = slices.Chunk(s.bits, field.Words(f.Width))
		s.frame.Shades = picture.Shades(s.frame.Bits, f.Width, 0, 255)
	}
	return f.Err()
}

// Wait returns when all pictures are done, with the first error.
func (p *Pipeline) Wait(ctx context.Context) error { return cmp.Or(p.failure, p.queue.Wait(ctx)) }

// A timedStream puts the time that a film takes over its bytes down to the right stage.
type timedStream struct {
	stream
	watch *stopwatch.Watch
}

func (t timedStream) Write(data []byte) (int, error) {
	defer t.watch.Enter(t.watch.Enter(t.stage()))
	return t.stream.Write(data)
}
