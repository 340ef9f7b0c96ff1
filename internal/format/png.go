package format

import (
	"bytes"
	"image/color"
	"image/png"
	"io"
)

// deflateRatio is a little above the best that PNG's compression can do.
const deflateRatio = 1100

func (d *Document) readPNG(in *input, invert bool) error {
	data, _ := io.ReadAll(io.LimitReader(in, 8*maxPNGPixels-1)) // a failure is noted
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return in.errorf("%w", err)
	}
	d.Width, d.Height, d.Matrix, d.Streams = int64(config.Width), int64(config.Height), true, true
	const bitDepthAt = 24
	if pixels := d.Width * d.Height; pixels > maxPNGPixels {
		return in.errorf("the image has %dx%d pixels, and PNG is read up to 2^28; use PBM", d.Width, d.Height)
	} else if pixels*int64(data[bitDepthAt])/8 > deflateRatio*int64(len(data)) {
		return in.errorf("the file is too short for its %dx%d pixels; is it cut short?", d.Width, d.Height)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return in.errorf("%w", err)
	}
	d.setSpans(func(s *spanner) error {
		for y := range config.Height {
			for x := range config.Width {
				if pixel := picture.At(x, y); isOpaque(pixel) && isDark(pixel) != invert {
					s.run(int64(x), int64(y), 1)
				}
			}
		}
		return nil
	})
	return nil
}

func isOpaque(c color.Color) bool {
	_, _, _, alpha := c.RGBA()
	return alpha >= 0x8000
}

func isDark(c color.Color) bool {
	red, green, blue, alpha := c.RGBA() // the colours are multiplied by alpha
	return 299*red+587*green+114*blue < 500*alpha
}
