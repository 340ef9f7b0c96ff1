package job

import (
	"context"

	"github.com/life/life/internal/field"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/pipeline"
	"github.com/life/life/internal/sys/safefile"
)

// patternFiles is one pattern file for each sample. Those that show every cell are written from copies, on other
// threads, if there is room.
type patternFiles struct {
	file     stateFile
	numbered numberedFiles
	copied   field.Rect                       // the cells that a slot of the pipeline is for
	pipeline *pipeline.Pipeline[field.Bitmap] // or nil
}

func (f *patternFiles) String() string                   { return f.file.name }
func (f *patternFiles) needsCanvas(picture.Options) bool { return f.file.format.Framed }
func (f *patternFiles) check(p *pass) error              { return f.file.check(p) }
func (f *patternFiles) secure(ctx context.Context) error { return f.pipeline.Wait(ctx) }

func (f *patternFiles) open(_ context.Context, p *pass) (err error) {
	s := p.state()
	if err := f.file.format.Check(s); err != nil {
		return named(f.file.name, err)
	}
	f.copied, f.pipeline = frameOf(s), nil
	if f.file.format.Framed && !f.copied.Empty() && !f.file.format.IsShared(s) {
		slotBytes := field.BitmapBytes(f.copied, s.Cells.Planes()) + format.WriterBytes
		f.pipeline, err = pipeline.New[field.Bitmap](p.room, slotBytes, p.world.Options().Threads)
	}
	return named(f.file.name, err)
}

// frameOf returns the board of a state, or else its frame if that holds all its cells and is near the origin.
func frameOf(s state.State) field.Rect {
	if board, finite := field.Board(s.Rule.Grid()); finite {
		return board
	}
	if frame, isNear := field.RectOf(s.Frame); isNear && !frame.Empty() && field.SameBox(s.Frame, s.Frame.Union(s.Cells.Bounds())) {
		return frame
	}
	return field.Rect{}
}

func (f *patternFiles) sample(ctx context.Context, p *pass) error {
	name, s := f.numbered.next(ctx, p), p.state()
	if name == "" {
		return nil
	}
	if f.pipeline == nil || frameOf(s) != f.copied || safefile.IsStream(name) { // several names may lead to one stream
		return f.file.format.Save(ctx, name, false, s)
	}
	return f.pipeline.Add(ctx, pipeline.Frame[field.Bitmap]{
		Fill: func(copied *field.Bitmap) error { return copied.Copy(s.Cells, f.copied) },
		Encode: func(ctx context.Context, copied *field.Bitmap) error {
			return f.file.format.Save(ctx, name, false, state.State{Meta: s.Meta, Frame: s.Frame, Cells: copied})
		},
	})
}

func (f *patternFiles) close(ctx context.Context, p *pass) error {
	err := f.pipeline.Wait(ctx)
	f.numbered.warnOfStrangers(p)
	return err
}
