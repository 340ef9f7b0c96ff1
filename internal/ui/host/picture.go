package host

import (
	"context"
	"errors"
	"image"
	"image/color"
	"io"
	"math/big"

	"github.com/life/life/internal/film"
	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/state"
	"github.com/life/life/internal/sys/tint"
	"github.com/life/life/internal/ui/player"
	"github.com/life/life/internal/world"
)

// This file saves what a page shows: the samples of a frame, with the lines and the edge that screen.js draws over them.

// The inks, which are drawn over the cells.
const (
	lineInk = iota
	tenthLineInk
	outsideInk
	inkCount
)

// Inks returns the colours of a grid line, of every tenth one, and of all that lies outside the board.
func Inks(t *picture.Theme) [inkCount]color.RGBA {
	tinted := func(strength int) color.RGBA { return tint.Mix(t.Palette[0], tint.Hex(0x7f93ad), strength, 255) }
	return [...]color.RGBA{lineInk: tinted(32), tenthLineInk: tinted(72), outsideInk: tinted(40)}
}

// LinesFrom is the side of a cell, in pixels, from which there is room for grid lines.
const LinesFrom = 8

// A Filming says what to save of a view.
type Filming struct {
	Kind     film.Kind
	HasLines bool
	Frames   int      // of a GIF
	Stride   *big.Int // the generations between them
}

// Film saves the window's view as a picture, or as a film that runs on from it. It calls create when it knows the pattern.
func (w *Window) Film(ctx context.Context, o Filming, create func(state.Meta) io.Writer) error {
	var camera *player.Camera
	aim := func(*player.Player) (err error) {
		camera, err = w.viewer.Camera()
		return err
	}
	if o.Kind.Still != nil {
		if err := w.host.Call(aim); err != nil {
			return err
		}
		return o.Kind.Still(create(camera.Meta), shown(camera.Frame, o.HasLines))
	}
	start := func(p *player.Player) (state.State, error) {
		if err := aim(p); err != nil {
			return state.State{}, err
		}
		return p.Present()
	}
	return w.host.Borrow(start, func(copied *world.World) error {
		room, shot := copied.Budget().NewRoom(), &film.Shot{Width: camera.Size.X, Height: camera.Size.Y}
		defer room.Close()
		if err := room.Take("the picture", player.PixelBytes*int64(shot.Width)*int64(shot.Height)); err != nil {
			return err
		}
		pipeline, err := o.Kind.NewPipeline(shot, room, 1)
		if err != nil {
			return err
		}
		movie := film.NewGIF(create(copied.Meta), 0, pipeline)
		err = movie.Add(ctx, shown(camera.Frame, o.HasLines))
		for i := 1; i < o.Frames && err == nil; i++ {
			err = copied.Jump(ctx, o.Stride)
			if err == nil {
				camera.Shoot(copied.Cells())
				err = movie.Add(ctx, shown(camera.Frame, o.HasLines))
			}
		}
		return errors.Join(err, copied.Cells().Err(), movie.Close(ctx))
	})
}

// shown returns the pixels of a frame. The inks take the place of the faintest shades.
func shown(f player.Frame, hasLines bool) film.Frame {
	const firstInk = 1
	theme, shadeOf := *f.Theme, [256]uint8{}
	var others color.Palette
	for shade, c := range theme.Palette {
		shadeOf[shade] = uint8(shade)
		if shade >= firstInk+inkCount {
			others = append(others, c)
		}
	}
	for ink, c := range Inks(f.Theme) {
		shadeOf[firstInk+ink] = uint8(firstInk + inkCount + others.Index(theme.Palette[firstInk+ink]))
		theme.Palette[firstInk+ink] = c
	}

	// lineAt returns the ink, if any, of a column or a row of pixels. A line lies just before the cell that numbers it.
	side := f.SamplePixels()
	lineAt := func(pixel int, first *big.Int) (ink int, isLine bool) {
		if !hasLines || side < LinesFrom || (pixel+1)%side != 0 {
			return 0, false
		}
		cell := big.NewInt(int64((pixel + 1) / side))
		if cell.Mod(cell.Add(cell, first), big.NewInt(10)).Sign() == 0 {
			return tenthLineInk, true
		}
		return lineInk, true
	}
	columnShades := make([]uint8, f.Size.X) // 0 where there is no line
	for x := range columnShades {
		if ink, isLine := lineAt(x-f.Corner.X, f.Left); isLine {
			columnShades[x] = uint8(firstInk + ink)
		}
	}
	rows := func(yield func([]uint8) bool) {
		row := make([]uint8, f.Size.X)
		for y := range f.Size.Y {
			rowInk, isLine := lineAt(y-f.Corner.Y, f.Top)
			for x := range row {
				switch {
				case !image.Pt(x, y).In(f.Board):
					row[x] = firstInk + outsideInk
				case isLine:
					row[x] = uint8(firstInk + rowInk)
				case columnShades[x] != 0:
					row[x] = columnShades[x]
				default:
					row[x] = shadeOf[f.At(x, y)]
				}
			}
			if !yield(row) {
				return
			}
		}
	}
	return film.Frame{Width: f.Size.X, Height: f.Size.Y, Theme: &theme, Shades: rows, Err: func() error { return nil }}
}
