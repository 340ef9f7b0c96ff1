// Package render makes pictures and films of a universe.
//
// With no options a picture shows a finite board whole, and any other pattern with a small margin, at a size that is
// fit to watch. Zoomed out, a pixel is shaded by the density of its cells, and one live cell is enough to show.
// States have the colours of their rule, and the theme gives any that it lacks.
package render

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"math/big"
	"slices"
	"strings"

	"github.com/life/life"
	"github.com/life/life/cells"
	"github.com/life/life/internal/field"
	"github.com/life/life/internal/film"
	"github.com/life/life/internal/job"
	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/sys/seal"
	"github.com/life/life/internal/world"
)

// Options say what to show and how. All are optional.
type Options struct {
	View          cells.Box // the cells to show
	Scale         float64   // pixels a cell: 4, or 1.0/16 for 16 cells a pixel
	Width, Height int       // in pixels; the view is fitted into them
	Theme         string    // "paper" (black on white), "night", or "ember" or "lagoon", which show ages and trails

	Follow bool    // a film moves and zooms with the pattern
	FPS    float64 // a film's frames a second; by default 30, and 25 for GIF
	Every  uint64  // [Film] shows the generations that are multiples of this, and the last
	// Quality is that of an MP4 or a WebM: "fast", which is the default, "small" or "lossless".
	Quality string
}

func (o Options) picture() (picture.Options, error) {
	p := picture.Options{Box: o.View, Width: o.Width, Height: o.Height, Theme: o.Theme, Follow: o.Follow}
	if o.Scale != 0 {
		p.Scale = picture.DecimalScale(o.Scale)
	}
	switch {
	case o.Scale != 0 && (p.Scale == nil || o.Scale < 0):
		return p, fmt.Errorf("the scale %v is not a positive number", o.Scale)
	case min(o.Width, o.Height) < 0 || (o.Width == 0) != (o.Height == 0):
		return p, errors.New("the width and the height must both be positive, or both 0")
	case !(o.FPS >= 0 && o.FPS <= 1000):
		return p, fmt.Errorf("%v frames a second is not between 0 and 1000", o.FPS)
	case o.Quality != "" && !slices.Contains(film.Qualities(), o.Quality):
		return p, fmt.Errorf("unknown quality %q; the qualities are %s", o.Quality, strings.Join(film.Qualities(), ", "))
	}
	return p, nil
}

// with checks the options, and calls use while no other goroutine has the universe.
func (o Options) with(u *life.Universe, use func(*world.World, picture.Options) error) error {
	p, err := o.picture()
	if err != nil {
		return err
	}
	return seal.Get(u).Use(func(w *world.World) error { return use(w, p) })
}

// Image returns a picture of the universe.
func Image(u *life.Universe, o Options) (*image.Paletted, error) {
	var result *image.Paletted
	err := o.with(u, func(w *world.World, p picture.Options) error {
		shot, err := film.NewStill(w.State(), p, picture.Medium{Name: "an image", Watched: 1024, MaxSide: 1 << 24, MaxArea: 1 << 30})
		if err != nil {
			return err
		}
		frame := shot.Frame(w.State())
		result = &image.Paletted{Stride: frame.Width, Rect: image.Rect(0, 0, frame.Width, frame.Height), Pix: frame.Pixels()}
		for _, c := range frame.Theme.Palette {
			result.Palette = append(result.Palette, color.Color(c))
		}
		return frame.Err()
	})
	return result, err
}

// Film advances the universe by some generations and films it, in a steady frame that holds the pattern throughout.
// The name ends in ".gif", or in ".mp4" or ".webm", which need the program ffmpeg. A name such as "frames/%05d.png"
// gives one picture for each frame.
//
// If the context ends, the film up to there is kept. Other goroutines wait for the universe until Film returns.
func Film(ctx context.Context, name string, u *life.Universe, generations uint64, o Options) error {
	if _, ok := film.KindOf(name); !ok {
		return fmt.Errorf("cannot tell what film to write to %s: its name must end in .gif, .mp4 or .webm", name)
	}
	return o.with(u, func(w *world.World, p picture.Options) error {
		warn := func(message string) { w.Warnings = append(w.Warnings, message) }
		j, err := job.Plan(job.Options{
			Outputs: []string{name}, Every: new(big.Int).SetUint64(max(o.Every, 1)),
			Picture: p, FPS: o.FPS, Quality: o.Quality, Warn: warn,
		})
		if err != nil {
			return err
		}
		return j.Run(ctx, w, new(big.Int).Add(w.Generation, new(big.Int).SetUint64(generations)))
	})
}

// A GIF is a looping film that is written frame by frame, for a program that does its own stepping.
// Unless it has a view, it follows a pattern that is not on a finite board.
type GIF struct {
	writer  io.Writer
	options Options
	shot    *film.Shot
	movie   *film.Movie
}

// NewGIF starts a film. It is complete when it has been closed.
func NewGIF(w io.Writer, o Options) *GIF { return &GIF{writer: w, options: o} }

// Add appends a picture of the universe.
func (g *GIF) Add(u *life.Universe) error {
	return g.options.with(u, func(w *world.World, p picture.Options) error {
		if g.writer == nil {
			return errors.New("the GIF is closed")
		}
		if g.movie == nil {
			if err := g.start(w, p); err != nil {
				return err
			}
		}
		return g.movie.Add(context.Background(), g.shot.Frame(w.State()))
	})
}

func (g *GIF) start(w *world.World, p picture.Options) error {
	p.Follow = p.Follow || !field.Finite(w.Rule.Grid()) && p.Box.Empty()
	kind, _ := film.KindOf(".gif")
	shot, err := film.NewShot(w.State(), p, kind.Medium)
	if err != nil {
		return err
	}
	room := w.Budget().NewRoom() // the film may outlive the universe, so its limit only settles how many frames are in hand
	defer room.Close()
	if err := kind.TakeRoom(shot, room); err != nil {
		return err
	}
	pipeline, err := kind.NewPipeline(shot, room, w.Options().Threads)
	if err != nil {
		return err
	}
	g.shot, g.movie = shot, film.NewGIF(g.writer, g.options.FPS, pipeline)
	return nil
}

// Close finishes the film. It does not close the writer.
func (g *GIF) Close() error {
	if g.writer == nil {
		return nil
	}
	g.writer = nil
	if g.movie == nil {
		return errors.New("the GIF has no frame")
	}
	return g.movie.Close(context.Background())
}
