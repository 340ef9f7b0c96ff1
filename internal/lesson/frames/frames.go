// Package frames checks the images that another program has written, one for each generation, and names its mistake.
//
// A check is a stream. The first frame goes into an engine, and each later one is compared with what the engine makes
// of it, so only a few boards are held at a time.
//
//	series.go    the files, their generations, and a gap in their numbers
//	reader.go    an image to cells
//	shading.go   which colours are alive
//	stepper.go   the right answer
//	verdict.go   what was found; report.go and picture.go show it
//
// At the first wrong frame, the frames around it become the evidence for a diagnosis, which diagnosis.go explains.
package frames

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/life/life/internal/sys/safefile"
	"github.com/life/life/rule"
)

// A Check says which frames to check, and what they should show.
type Check struct {
	Pattern string    // their name, such as out/%04d.pgm
	Rule    rule.Rule // of two states and a range of one. If it names a grid, that must have the size of the frames
	// Fit makes the grid from the size of the frames, unless the rule names one. By default it is [rule.Torus].
	Fit     func(width, height int64) rule.Grid
	Every   int64  // the generations from frame to frame. With 0, the number of a frame is its generation
	Scale   int    // the pixels on a side of a cell; 0 means 1
	Picture string // if set, the PNG file in which the wrong cells are marked

	done, total atomic.Int64 // frames
}

// Poll returns the share of the frames that have been checked, and a line about it. Another goroutine may call it.
func (c *Check) Poll() (share float64, text string) {
	done, total := c.done.Load(), c.total.Load()
	return float64(done) / float64(max(total, 1)), fmt.Sprintf("frame %d of %d", done, total)
}

// Run checks the frames, as far as the first that is wrong, missing or unreadable. For the last two it returns an
// error, beside the verdict on the frames before.
func (c *Check) Run(ctx context.Context) (*Verdict, error) {
	v := new(Verdict)
	err := c.judge(ctx, v)
	if err != nil {
		v.Problem = err.Error()
	} else if c.Picture != "" {
		err = safefile.WriteContext(ctx, c.Picture, false, v.writePicture)
	}
	return v, err
}

// A run is a series that is ready to be compared with the right answers.
type run struct {
	series
	reader reader
	rule   rule.Rule // with its grid
	steps  *stepper
}

// judge fills in a verdict.
func (c *Check) judge(ctx context.Context, v *Verdict) (err error) {
	var r run
	if r.series, err = findSeries(c.Pattern, c.Every); err != nil {
		return err
	} else if len(r.files) < 2 {
		return r.gap
	}
	if err := c.checkPicture(r.series); err != nil {
		return err
	}
	c.total.Store(int64(len(r.files)))
	if r.reader, err = newReader(ctx, r.files[0].name, max(c.Scale, 1)); err != nil {
		return err
	}
	if r.rule, err = c.ruleFor(r.reader); err != nil {
		return err
	}
	if r.steps, err = newStepper(ctx, r.rule); err != nil {
		return err
	}
	defer r.steps.close()
	if r.reader.shading, err = chooseShading(r.reader, r.series, r.steps); err != nil {
		return err
	}
	v.describe(r)
	if err := c.compare(r, v); err != nil {
		return err
	} else if v.wrong == nil {
		v.Right = r.gap == nil
		return r.gap
	}
	v.noteError(r.gap)
	return diagnose(r, v)
}

// checkPicture returns an error if the picture could not be written, or would replace a frame.
func (c *Check) checkPicture(s series) error {
	switch {
	case c.Picture == "":
		return nil
	case !strings.EqualFold(filepath.Ext(c.Picture), ".png"):
		return fmt.Errorf("the picture is a PNG image, so its name must end in .png, which %s does not", c.Picture)
	case s.holds(c.Picture):
		return fmt.Errorf("%s is one of the frames; give the picture another name", c.Picture)
	}
	return safefile.Check(c.Picture)
}

// ruleFor returns the rule on the board that a reader's frames show.
func (c *Check) ruleFor(r reader) (rule.Rule, error) {
	width, height := int64(r.size().X), int64(r.size().Y)
	fitted := rule.Torus(width, height)
	if c.Fit != nil {
		fitted = c.Fit(width, height)
	}
	grid := cmp.Or(c.Rule.Grid(), fitted)
	if w, h := grid.Size(); w == 0 || h == 0 {
		return c.Rule, errors.New("frames show a whole board, but the rule's grid has no end")
	} else if w != width || h != height {
		return c.Rule, fmt.Errorf("the board has %dx%d cells, but %s shows %dx%d; 'fit' takes its size, and --scale the pixels of a cell", w, h, r.first, width, height)
	}
	return c.Rule.On(grid), nil
}

// compare goes through the frames until one is wrong.
func (c *Check) compare(r run, v *Verdict) error {
	var before *bitmap
	var isOdd, hasLife bool
	for f, err := range r.reader.readAll(r.files) {
		if err != nil {
			return err
		}
		if f.oddness != "" && !isOdd { // the frames of one program are odd in the same way
			isOdd = true
			v.note("%s", f.oddness)
		}
		index, wanted := v.Frames, f.cells
		v.last = r.files[index]
		if index > 0 {
			wanted = r.steps.after(before, r.apart(index))
		}
		if r.mayEndEarly && index == len(r.files)-1 && !wanted.equal(f.cells) {
			if generations, _ := r.steps.distance(before, f.cells, r.apart(index)); generations > 0 {
				wanted, v.last.generation = f.cells, r.files[index-1].generation+generations
				v.note("%s, the last frame, comes only %s after the one before", v.last.name, generationsInWords(generations))
			}
		}
		if r.steps.err != nil {
			return r.steps.err
		}
		v.Frames, v.got = index+1, f.cells
		c.done.Add(1)
		if !wanted.equal(f.cells) {
			v.setWrong(before, wanted)
			return nil
		}
		before, hasLife = wanted, hasLife || wanted.population() > 0
	}
	if !hasLife {
		v.note("no frame has a live cell, so this shows little; start from a soup")
	}
	return nil
}
