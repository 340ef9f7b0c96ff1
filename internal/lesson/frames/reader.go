package frames

import (
	"context"
	"fmt"
	"image"
	"iter"
	"os"
	"runtime"

	"github.com/life/life/fault"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/format"
	"github.com/life/life/internal/input"
	"github.com/life/life/internal/sys/mem"
	"github.com/life/life/rule"
)

// A frame is a file that has been read.
type frame struct {
	cells   *bitmap
	oddness string // what is strange about the file, if anything
}

// A reader turns the images of a series into cells.
type reader struct {
	ctx     context.Context
	scale   int // the pixels on a side of a cell
	shading shading
	first   string      // the name of the first frame
	pixels  image.Point // its size, which all must have
	isArray bool        // it is NumPy's
}

// newReader returns a reader for images like the first of a series. It has no shading yet.
func newReader(ctx context.Context, first string, scale int) (reader, error) {
	const boardsHeld = 32 // at most, by a check and its diagnosis
	d, err := openImage(first)
	if err != nil {
		return reader{}, err
	}
	defer d.Close()
	width, height := d.Width/int64(scale), d.Height/int64(scale)
	if d.Width%int64(scale) != 0 || d.Height%int64(scale) != 0 {
		return reader{}, fmt.Errorf("%s has %dx%d pixels, which --scale %d does not divide", first, d.Width, d.Height, scale)
	}
	if need := boardsHeld * 8 * float64(field.Words(width)) * float64(height); need > float64(mem.Default()) {
		return reader{}, &fault.Memory{What: fmt.Sprintf("%s: a check of %dx%d cells", first, width, height), Need: need, Limit: mem.Default()}
	}
	return reader{ctx: ctx, scale: scale, first: first, pixels: image.Pt(int(d.Width), int(d.Height)), isArray: d.IsArray()}, nil
}

// openImage reads the header of an image, or of an array.
func openImage(name string) (*input.Document, error) {
	if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() && info.Size() == 0 {
		return nil, fmt.Errorf("%s is empty; is it cut short?", name)
	}
	d, err := input.Open(name, input.Options{})
	if err == nil && d.Image == nil && !d.IsArray() {
		d.Close()
		return nil, fmt.Errorf("%s is not a PBM, PGM, PPM or PNG image, nor a NumPy array", name)
	}
	return d, err
}

// size returns the width and the height of the board, in cells.
func (r reader) size() image.Point { return r.pixels.Div(r.scale) }

// read reads one frame. Of each cell it takes the pixel in the middle, which no grid line crosses.
func (r reader) read(name string) (f frame, err error) {
	d, err := openImage(name)
	if err != nil {
		return f, err
	}
	defer d.Close()
	if d.Width != int64(r.pixels.X) || d.Height != int64(r.pixels.Y) {
		return f, fmt.Errorf("%s is of another size: it has %dx%d pixels, and %s has %dx%d", name, d.Width, d.Height, r.first, r.pixels.X, r.pixels.Y)
	}
	if d.IsArray() {
		d.Image = new(format.Image) // its values say themselves which cells are alive
	}
	d.Image.IsAlive = func(c format.Colour) bool {
		if f.oddness == "" && r.shading.isStray(c) {
			f.oddness = fmt.Sprintf("%s has a third shade, %s, which is taken for alive", name, colourName(c))
		}
		return r.shading.isAlive(c)
	}
	f.cells = newBitmap(r.size().X, r.size().Y)
	err = d.File.Spans(rule.Rule{}, func(span field.Span) bool {
		r.place(span, f.cells)
		return r.ctx.Err() == nil
	})
	if err == nil && d.Image.HasSurplus {
		f.oddness = fmt.Sprintf("%s goes on after the %dx%d pixels of its header", name, d.Width, d.Height)
	}
	if r.ctx.Err() != nil {
		err = r.ctx.Err()
	}
	return f, err
}

// place puts the cells of a span of pixels into a bitmap.
func (r reader) place(span field.Span, cells *bitmap) {
	y, middle := int(span.Y)/r.scale, r.scale/2
	if r.scale == 1 {
		span.OrInto(cells.row(y))
	} else if int(span.Y)%r.scale == middle {
		for x := range span.Cells() {
			if int(x)%r.scale == middle {
				cells.set(y, int(x)/r.scale, 1)
			}
		}
	}
}

// readAll yields the frames of some files in order. It reads a few ahead on other threads, since reading a frame
// takes far longer than computing it.
func (r reader) readAll(files []file) iter.Seq2[frame, error] {
	const mostAhead, mostPixelsAhead = 8, 1 << 26 // a PNG is held whole while it is read
	ahead := min(runtime.GOMAXPROCS(0), mostAhead, 1+mostPixelsAhead/r.pixels.X/r.pixels.Y)
	type result struct {
		frame
		err error
	}
	return func(yield func(frame, error) bool) {
		var stop context.CancelFunc
		r.ctx, stop = context.WithCancel(r.ctx)
		defer stop()
		var pending []chan result
		for started := 0; started < len(files) || len(pending) > 0; pending = pending[1:] {
			for ; started < len(files) && len(pending) < ahead; started++ {
				name, done := files[started].name, make(chan result, 1)
				pending = append(pending, done)
				go func() {
					f, err := r.read(name)
					done <- result{f, err}
				}()
			}
			if next := <-pending[0]; !yield(next.frame, next.err) {
				return
			}
		}
	}
}
