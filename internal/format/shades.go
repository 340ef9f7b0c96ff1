package format

import (
	"encoding/binary"
	"image/color"
	"math/bits"
	"slices"
)

// A Colour is a pixel's red, green, blue and alpha, in 16 bits each from the highest down.
// As in [color.Color], the first three are multiplied by alpha.
type Colour uint64

// The two colours of a PBM image.
const (
	Black Colour = 0xffff
	White Colour = 1<<64 - 1
)

func colourOf(red, green, blue, alpha uint32) Colour {
	return Colour(red)<<48 | Colour(green)<<32 | Colour(blue)<<16 | Colour(alpha)
}

// RGBA implements [color.Color].
func (c Colour) RGBA() (red, green, blue, alpha uint32) {
	return color.RGBA64{R: uint16(c >> 48), G: uint16(c >> 32), B: uint16(c >> 16), A: uint16(c)}.RGBA()
}

// Brightness returns how light the colour looks, from 0 to 1000 times its alpha.
func (c Colour) Brightness() uint32 {
	red, green, blue, _ := c.RGBA()
	return 299*red + 587*green + 114*blue
}

// An Image is what a decoder knows of an image, beyond its cells.
type Image struct {
	// IsAlive says which colours are live cells. It is asked at least once about each colour of the image.
	// A caller may replace it before the cells are read. A state that we saved does not use it.
	IsAlive func(Colour) bool
	// HasSurplus is set when the cells have been read, if the file goes on after the last pixel.
	HasSurplus bool
}

// newImage returns an image whose live cells are those less than half as bright as white, or with invert the others.
// A pixel that is more than half transparent is dead.
func newImage(invert bool) *Image {
	return &Image{IsAlive: func(c Colour) bool {
		_, _, _, alpha := c.RGBA()
		return alpha >= 0x8000 && (c.Brightness() < 500*alpha) != invert
	}}
}

// shades turns the pixels of one image into cells. It is fastest for an image of two colours, where no branch depends
// on which of them a pixel has: in a soup a processor could not predict that.
type shades struct {
	isAlive func(Colour) bool
	seen    []Colour  // the first three colours. With a third, the image holds more than dead and live cells
	first   [2]Colour // the first two; the same one twice until there are two
	cells   [2]uint64 // what those are: 1 for alive

	// For pixels of one byte:
	met    []byte      // the values so far, in the order in which they came
	isMet  [256]bool   // the same, as a set
	cellAt [256]uint64 // what each of them is
}

// cellOf returns 1 if a colour is alive, and else 0.
func (s *shades) cellOf(c Colour) (cell uint64) {
	if s.isAlive(c) {
		cell = 1
	}
	if len(s.seen) < 3 && !slices.Contains(s.seen, c) {
		for i := len(s.seen); i < len(s.first); i++ {
			s.first[i], s.cells[i] = c, cell
		}
		s.seen = append(s.seen, c)
	}
	return cell
}

// packColours fills words with the cells of some pixels.
func (s *shades) packColours(words []uint64, pixels []Colour) {
	if len(s.seen) == 0 {
		s.cellOf(pixels[0])
	}
	clear(words)
	for x, c := range pixels {
		which := 0
		if c == s.first[1] {
			which = 1
		}
		cell := s.cells[which]
		if c != s.first[which] {
			cell = s.cellOf(c)
		}
		words[x/64] |= cell << (x % 64)
	}
}

// packBytes is packColours for pixels of one byte each.
func (s *shades) packBytes(words []uint64, pixels []byte, colour func(byte) Colour) {
	for i := range words {
		piece := pixels[64*i : min(64*i+64, len(pixels))]
		if len(piece) == 64 && len(s.met) > 0 {
			a, b := s.met[0], s.met[min(1, len(s.met)-1)]
			if isB, ok := tellApart((*[64]byte)(piece), a, b); ok {
				words[i] = isB&-s.cellAt[b] | ^isB&-s.cellAt[a]
				continue
			}
		}
		var word uint64
		for x, pixel := range piece {
			if !s.isMet[pixel] {
				s.met = append(s.met, pixel)
				s.isMet[pixel], s.cellAt[pixel] = true, s.cellOf(colour(pixel))
			}
			word |= s.cellAt[pixel] << x
		}
		words[i] = word
	}
}

// tellApart returns a bit for each pixel that is not a, from the lowest bit up. It reports false unless all those are b.
// It takes eight pixels at a time.
func tellApart(pixels *[64]byte, a, b byte) (isB uint64, ok bool) {
	const (
		lowBits = 0x0101010101010101
		gather  = 0x0102040810204080 // a product with it has the low bits of eight bytes in its top byte
	)
	telling := bits.TrailingZeros8(a^b) % 8 // a bit in which a and b differ
	var strays uint64
	for i := range 8 {
		changes := binary.LittleEndian.Uint64(pixels[8*i:]) ^ lowBits*uint64(a)
		marks := changes >> telling & lowBits
		strays |= changes ^ marks*uint64(a^b)
		isB |= marks * gather >> 56 << (8 * i)
	}
	return isB, strays == 0
}

// noteLoss tells a decoder if its cells are not all of the image.
func (s *shades) noteLoss(d *Decoder) {
	if len(s.seen) > 2 {
		d.LeaveOut("more than two shades")
	}
}
