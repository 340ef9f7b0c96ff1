package format

import (
	"math/rand/v2"
	"testing"

	"github.com/life/life/internal/field"
)

func TestPackedPixelsAreThoseOfOneAtATime(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	grey := func(b byte) Colour { return 0x101 * colourOf(uint32(b), uint32(b), uint32(b), 0xff) }
	for range 2000 {
		palette := []byte{byte(random.Uint32()), byte(random.Uint32()), byte(random.Uint32())}[:1+random.IntN(3)]
		isAlive := newImage(random.IntN(2) == 0).IsAlive
		pixels, colours := make([]byte, 1+random.IntN(400)), []Colour(nil)
		for x := range pixels {
			pixels[x] = palette[random.IntN(min(len(palette), 2+random.IntN(100)/99))] // a third shade is rare
			colours = append(colours, grey(pixels[x]))
		}
		fromBytes, fromColours := make([]uint64, field.Words(len(pixels))), make([]uint64, field.Words(len(pixels)))
		(&shades{isAlive: isAlive}).packBytes(fromBytes, pixels, grey)
		(&shades{isAlive: isAlive}).packColours(fromColours, colours)
		for x, c := range colours {
			if (fromBytes[x/64]>>(x%64)&1 == 1) != isAlive(c) || fromBytes[x/64] != fromColours[x/64] {
				t.Fatalf("pixel %d of %v", x, pixels)
			}
		}
	}
}
