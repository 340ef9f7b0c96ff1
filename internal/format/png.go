package format

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"

	"github.com/life/life/fault"
	"github.com/life/life/internal/field"
)

// deflateRatio is a little above the best that PNG's compression can do.
const deflateRatio = 1100

const maxPNGPixels = 1 << 28

// Places in a PNG file.
const bitDepthAt, colourTypeAt, interlaceAt = 24, 25, 28

// ReadPNG reads a PNG image.
func (d *Decoder) ReadPNG() error {
	data, err := d.Whole()
	if err != nil {
		return err
	}
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return d.Errorf("%w", err)
	}
	d.Width, d.Height, d.Matrix, d.File.Streams = int64(config.Width), int64(config.Height), true, true
	if pixels := d.Width * d.Height; pixels > maxPNGPixels {
		return d.Errorf("the image has %dx%d pixels, and PNG is read up to 2^28; use PBM", d.Width, d.Height)
	} else if pixels*int64(data[bitDepthAt])/8 > deflateRatio*int64(len(data)) {
		return d.Errorf("the file is too short for its %dx%d pixels; is it cut short?", d.Width, d.Height)
	}
	if need := int64(len(data)) + d.Width*d.Height*pngBytesPerPixel(data); need > d.MemoryLimit() {
		return d.Errorf("%w", &fault.Memory{What: fmt.Sprintf("a PNG of %dx%d pixels", d.Width, d.Height), Need: float64(need), Limit: d.MemoryLimit()})
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return d.Errorf("%w", err)
	}
	d.Image = newImage(d.Invert)
	d.SetSpans(func(out *Spanner) error {
		colours := shades{isAlive: d.Image.IsAlive}
		row, pixels := make([]uint64, field.Words(config.Width)), []Colour(nil)
		for y := 0; y < config.Height && !out.stopped; y++ {
			switch picture := picture.(type) {
			case *image.Paletted:
				colours.packBytes(row, picture.Pix[y*picture.Stride:][:config.Width], func(index byte) Colour {
					return colourOf(picture.Palette[index].RGBA())
				})
			case *image.Gray:
				colours.packBytes(row, picture.Pix[y*picture.Stride:][:config.Width], func(grey byte) Colour {
					return colourOf(color.Gray{Y: grey}.RGBA())
				})
			case image.RGBA64Image: // as all of Go's images are
				for x := 0; x < config.Width; x += pieceCells {
					pixels = pixels[:0]
					for i := range min(config.Width-x, pieceCells) {
						pixels = append(pixels, colourOf(picture.RGBA64At(x+i, y).RGBA()))
					}
					colours.packColours(row[x/64:][:field.Words(len(pixels))], pixels)
				}
			}
			for i, word := range row {
				out.word(64*int64(i), int64(y), word)
			}
		}
		colours.noteLoss(d)
		return nil
	})
	return nil
}

// pngBytesPerPixel returns the memory that decoding takes.
func pngBytesPerPixel(file []byte) int64 {
	const grey, paletted = 0, 3
	size := int64(4)
	if file[colourTypeAt] == paletted || file[colourTypeAt] == grey && !bytes.Contains(file, []byte("tRNS")) {
		size = 1
	}
	if file[bitDepthAt] == 16 {
		size *= 2
	}
	if file[interlaceAt] != 0 { // each pass is an image of its own
		size *= 2
	}
	return size
}
